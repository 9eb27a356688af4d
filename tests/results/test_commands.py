"""The options of `run` that are about results."""

import json

import pytest
from support import cli, program

from reprolens.project.exhibits.labels import labels_in_name, labels_in_prose

FILES = {
    "README.md": "Figure 9 is a sketch.\n\n```\npython prepare.py\npython table1.py\npython table2.py\n```\n",
    "prepare.py": "open('n.txt', 'w').write('4')\n",
    "table1.py": "open('results/table1.csv', 'w').write(f'm,x\\na,{1 / int(open(\"n.txt\").read())}\\n')\n",
    "table2.py": "open('results/table2.csv', 'w').write('m,x\\n<b>,0.12\\n')\n",
    "results/table1.csv": "m,x\na,0.25\n",
    "results/table2.csv": "m,x\n<b>,0.95\n",
}


def test_only_runs_what_an_exhibit_needs_and_keeps_what_it_made(artifact, tmp_path):
    program("bwrap")
    options = "--runs=1", "--format=json", "--require-reproduced", "--outputs", tmp_path / "kept"
    result = cli("run", artifact(FILES), "--only", "table 1", *options)
    report = json.loads(result.stdout)
    assert [step["path"] for step in report["outcome"]["steps"]] == ["prepare.py", "table1.py"]
    assert (result.exit_code, report["results"]["verdict"]) == (0, "reproduced")
    assert (tmp_path / "kept/run-1/files/results/table1.csv").read_text() == "m,x\na,0.25\n"


def test_a_result_that_drifts_fails_the_gate_and_is_marked_on_the_page(artifact):
    program("bwrap")
    result = cli("run", artifact(FILES), "--runs=1", "--format=html", "--require-reproduced")
    assert result.exit_code == 1
    assert (
        "1 of 2 tables came out" in result.stdout
        and "-0.83" in result.stdout
        and "&lt;b&gt;" in result.stdout
    )


def test_what_cannot_work_is_refused_before_the_run(artifact):
    program("bwrap")
    folder = artifact(FILES)
    for options, said in (
        (
            ["--only", "Figure 9"],
            "No step was found that makes Figure 9. These can be run: Table 1, Table 2.",
        ),
        (["--outputs", folder / "kept"], "inside the artifact"),
        (["--outputs", folder.parent], "is not empty"),
    ):
        result = cli("run", folder, *options)
        assert result.exit_code == 2 and said in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("read", "text", "labels"),
    [
        (labels_in_prose, "Figs. 2b and 4-6", "Figure 2, Figure 4, Figure 5, Figure 6"),
        (labels_in_prose, "Supplementary Table 3, Table A1.", "Table S3, Table A1"),
        (labels_in_prose, "config 3, stable 2, figure1.py, table 2020", ""),
        (labels_in_name, "plotFig03b.py", "Figure 3"),
        (labels_in_name, "figures_2_and_3.R", "Figure 2, Figure 3"),
        (labels_in_name, "config1_stable2.py", ""),
    ],
)
def test_labels(read, text, labels):
    assert ", ".join(read(text)) == labels
