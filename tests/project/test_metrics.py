"""What holds for every metric: documentation, bounded evidence, and advice that is true."""

import msgspec
import pytest

import reprolens
from reprolens.checks.readiness import METRICS

BARE = {"fit.py": "import numpy\nprint(numpy.random.rand())\n", "plot.py": "print(2)\n"}
SECRET = "q7Vt2mZx9LpR4wKd"


def test_every_metric_of_the_rubric_is_measured_and_documented(artifact):
    assert reprolens.check(artifact(BARE)).readiness.metrics.keys() == METRICS.keys()
    assert len(METRICS) == 26
    assert all(metric.doc for metric in METRICS.values())


def test_evidence_is_bounded_and_says_how_much_is_left_out(artifact):
    files = {f"s{number}.py": "ROOT = '/home/lab7/tide'\n" for number in range(50)}
    evidence = reprolens.check(artifact(files)).readiness.metrics["no_absolute_paths"].evidence
    assert len(evidence) == 21
    assert evidence[-1].message == "and 31 more"


@pytest.mark.parametrize(
    ("metric", "change"),
    [
        ("data_description", {"DATA.md": "The level of one gauge. " * 20}),
        ("data_pointer", {"README.md": "The data are at https://doi.org/10.5281/zenodo.1.\n"}),
        ("data_acquisition_script", {"get.sh": "wget https://zenodo.org/records/1/files/levels.csv\n"}),
        ("workflow_orchestration", {"Snakefile": "rule all:\n    shell: 'python fit.py'\n"}),
        ("usage_examples", {"README.md": "# T\n\n`python fit.py`\n"}),
        (
            "install_instructions",
            {"README.md": "# T\n\n`pip install -r requirements.txt`\n", "requirements.txt": "numpy\n"},
        ),
        ("execution_entry_point", {"run.sh": "python fit.py\n"}),
        ("expected_outputs", {"results/fit.csv": "a,b\n1,2\n"}),
        ("seed_management", {"fit.py": "import numpy\nnumpy.random.seed(0)\nprint(numpy.random.rand())\n"}),
    ],
)
def test_following_advice_reaches_what_it_promises(artifact, metric, change):
    advice = reprolens.check(artifact(BARE)).readiness.metrics[metric].advice
    after = reprolens.check(artifact(BARE | change)).readiness.metrics
    for name, measures in advice.reaches.items():
        assert {key: after[name].measures.get(key) for key in measures} == measures


def test_a_secret_in_a_command_or_a_file_is_never_quoted(artifact):
    files = {
        "README.md": f"# T\n\n`python fit.py --password {SECRET}`\n\nData: https://a.org/x.csv?token={SECRET}\n",
        ".env": f"DB_PASSWORD={SECRET}\n",
    }
    report = reprolens.check(artifact(BARE | files))
    assert report.readiness.metrics["no_hardcoded_credentials"].score < 100
    assert SECRET[:8] not in msgspec.json.encode(report).decode()
