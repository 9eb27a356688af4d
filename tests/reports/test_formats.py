import hashlib
import html
import io
import json
import os
import pty
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pyromark
import pytest
import rdflib
from click import unstyle
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from rich.cells import cell_len
from support import ROOT, absent, cli, program

import reprolens
from reprolens.reports.document import Table
from reprolens.reports.render import FORMATS
from reprolens.reports.spreadsheet import Sheet, to_xlsx
from reprolens.reports.writers import markdown
from reprolens.reports.writers.terminal import write_blocks
from reprolens.text import printable

NASTY = "<img src=x onerror=alert(1)>[a](b) *c*|`d\x1b[2J\x9b @team"
FILES = {
    f"{NASTY}.py": f"import lmfit\nopen({NASTY + '.csv'!r})\n",
    "a b.ipynb": {"cells": ["x = 1", "print(depth)"]},
    f"{NASTY}.ipynb": "{",
    "README.md": f"# Tides\n\n## Data {NASTY}\n\n```\n{NASTY}\n```\n",
}
GITHUB = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH


@pytest.fixture
def folder(artifact):
    return artifact(FILES)


def rendered(folder, format_):
    result = cli("check", folder, "--format", format_, "--verbose")
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.parametrize("format_", FORMATS)
def test_no_format_lets_an_escape_reach_a_terminal(folder, format_):
    text = reprolens.render(reprolens.check(folder), format_, verbose=True)
    assert "\x1b[2J" not in text
    assert "\x9b" not in text


def test_json_has_the_fixed_names_and_fits_its_schema(folder):
    report = json.loads(rendered(folder, "json"))
    jsonschema.validate(report, json.loads(cli("schema").stdout))
    assert {"schema", "tool", "subject", "rubric", "unread", "outcome", "composite", "paper"} <= set(report)
    assert {"score", "before_penalties", "penalties", "categories", "metrics"} <= set(report["readiness"])
    assert len(report["readiness"]["metrics"]) == 26
    assert {"rule", "mode", "subject", "path", "cell", "line", "confidence", "fix"} <= set(
        report["blockers"][0]
    )


def test_terminal_report_puts_blockers_first_and_fits_two_screens(artifact):
    text = cli(
        "check", artifact({f"s{n}.py": f"open('{n}.csv')\nimport pack{n}\n" for n in range(40)})
    ).stdout
    assert text.index("missing-input") < text.index("Readiness") < text.index("Changes that raise it most")
    assert "not proof that the work runs" in text
    assert len(text.splitlines()) <= 100


@pytest.mark.parametrize("format_", ["terminal", "markdown", "html"])
def test_reports_say_what_the_forecast_assumes(folder, format_):
    assumes = reprolens.check(folder).forecast.assumes
    assert assumes[1:] in " ".join(rendered(folder, format_).split())


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_reaches_a_terminal_unless_no_color_is_set(no_color, coloured):
    reader, writer = pty.openpty()
    command = [sys.executable, "-m", "reprolens", "check", ROOT / "examples" / "tides"]
    with subprocess.Popen(command, stdout=writer, env=os.environ | {"NO_COLOR": no_color}) as process:
        os.close(writer)
        start = os.read(reader, 200)
        process.kill()
    os.close(reader)
    assert (b"\x1b[" in start) == coloured


@pytest.mark.parametrize("format_", ["markdown", "review"])
def test_markdown_keeps_users_text_as_text(folder, format_):
    page = pyromark.html(rendered(folder, format_), options=GITHUB)
    assert "&lt;img src=x onerror=alert(1)&gt;[a](b) *c*|" in page
    assert not any(markup in page for markup in ("<img", "<a ", "<em>c"))


@given(st.text("a1 \n.-+=#*_`~|\\[]()<>!&;:/").filter(str.strip))
def test_any_text_survives_markdown_in_a_cell_and_alone(raw):
    ignored = str.maketrans("", "", "` ")
    for source, tag in (markdown.table(["head"], [[raw]]), "td"), (markdown.inline(raw), "p"):
        (shown,) = re.findall(f"<{tag}>(.*)</{tag}>", pyromark.html(source, options=GITHUB))
        shown = re.sub("</?code>", "", shown)
        assert "<" not in shown
        assert html.unescape(shown).translate(ignored) == printable(raw).translate(ignored)


def test_a_workbook_holds_no_time_of_writing():
    with zipfile.ZipFile(io.BytesIO(to_xlsx([Sheet("S", ["a"], [[1]])]))) as workbook:
        years = {str(member.date_time[0]).encode() for member in workbook.infolist()}
        years |= set(re.findall(rb"(\d{4})-\d\d-\d\dT", workbook.read("docProps/core.xml")))
    assert years == {b"1980"}


def test_a_terminal_s_columns_line_up_and_fit_the_screen(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    rows = [("潮汐", "1", "word " * 30), ("tides", "22", "short")]
    text = unstyle(write_blocks([Table(["Name", ">Count", "Note"], rows)]))
    header, wide, *_, last = text.splitlines()
    assert max(map(cell_len, text.splitlines())) <= 60
    assert cell_len(wide.partition("word")[0]) == header.index("Note") == last.index("short")
    assert text.count("word") == 30


def test_sarif_locates_blockers_and_lists_unread_files(folder):
    (run,) = json.loads(rendered(folder, "sarif"))["runs"]
    result = next(result for result in run["results"] if result["ruleId"] == "undefined-name")
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%20b.ipynb"
    assert result["message"]["text"].startswith("Cell 2, line 1")
    assert len(run["tool"]["driver"]["rules"]) >= 10
    warning, unread = run["invocations"][0]["toolExecutionNotifications"]
    assert "no all-clear" in warning["message"]["text"]
    assert len(unread["locations"]) == 1


def test_sarif_counts_paths_from_the_repository_s_root(artifact):
    root = artifact({"study/fit.py": "open('gone.csv')\n"})
    subprocess.run([program("git"), "init", "-q", root], check=True)
    for checked in root, root / "study":
        ((result,),) = (run["results"] for run in json.loads(rendered(checked, "sarif"))["runs"])
        assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "study/fit.py"


def test_sarif_keeps_a_notebook_s_alerts_apart_and_opens_none_for_a_waiver(artifact):
    report = reprolens.check(artifact({"a.ipynb": {"cells": [f"open('{name}.csv')" for name in "abc"]}}))
    first, *others = report.blockers
    report = replace(report, blockers=(replace(first, waived="It is private."), *others))
    (run,) = json.loads(reprolens.render(report, "sarif"))["runs"]
    hashes = {result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]}
    assert len(hashes) == len(run["results"]) == 2


def test_sarif_fits_the_standard_schema(folder):
    schema = os.environ.get("SARIF_SCHEMA") or absent(
        "the SARIF 2.1.0 schema (name its file in SARIF_SCHEMA)"
    )
    validator = jsonschema.Draft7Validator(json.loads(Path(schema).read_bytes()))
    validator.validate(json.loads(rendered(folder, "sarif")))


def test_badge_shows_the_score():
    report = reprolens.check(ROOT / "examples" / "tides")
    badge = ElementTree.fromstring(reprolens.render(report, "badge"))
    assert badge.get("aria-label") == f"readiness {report.readiness.score:.0f}/100"


@pytest.mark.filterwarnings("ignore:ConjunctiveGraph is deprecated")
def test_prov_says_who_scored_which_files_with_which_rubric(folder):
    graph = rdflib.Graph().parse(data=rendered(folder, "prov"), format="json-ld")
    query = """SELECT ?tool ?rubric ?digest WHERE {
        ?report prov:wasGeneratedBy ?scoring; prov:wasDerivedFrom/prov:hadMember ?file.
        ?scoring prov:wasAssociatedWith/sdo:name ?tool;
            prov:qualifiedAssociation/prov:hadPlan/sdo:name ?rubric.
        ?file sdo:name "README.md"; sdo:sha256 ?digest }"""
    (row,) = graph.query(query, initNs={"prov": rdflib.PROV, "sdo": rdflib.SDO})
    digest = hashlib.sha256((folder / "README.md").read_bytes()).hexdigest()
    assert [str(value) for value in row] == ["reprolens", "default", digest]


def test_a_missing_output_folder_is_refused_before_the_work(folder, tmp_path):
    result = cli("check", folder, "--output", tmp_path / "nowhere" / "report.json")
    assert result.exit_code == 2
    assert "does not exist" in result.stderr


def test_a_suffix_of_a_format_that_is_not_offered_is_refused(folder, tmp_path):
    assert cli("check", folder, "--output", tmp_path / "report.pdf").exit_code == 2
    assert not (tmp_path / "report.pdf").exists()


def test_an_input_is_never_overwritten(tmp_path):
    archive = Path(shutil.copy(ROOT / "examples" / "tides-draft.zip", tmp_path))
    before = archive.read_bytes()
    assert cli("check", archive, "--output", archive).exit_code == 2
    assert archive.read_bytes() == before


def test_a_baseline_is_replaced_only_by_a_new_baseline(folder, tmp_path):
    old = tmp_path / "old.json"
    cli("check", folder, "--output", old)
    again = "check", folder, "--baseline", old, "--output", old
    assert [cli(*again).exit_code, cli(*again, "--format", "html").exit_code] == [0, 2]


@pytest.mark.parametrize("name", ["README.md", "fit.py"])
def test_a_file_of_the_artifact_is_never_overwritten(artifact, name):
    files = {"README.md": "# Tides, checked with reprolens 0.1.0\n", "fit.py": "print(1)\n"}
    folder = artifact(files)
    assert "file of the artifact" in cli("check", folder, "--output", folder / name).stderr
    assert (folder / name).read_text() == files[name]


@pytest.mark.parametrize("format_", [name for name in FORMATS if name != "review"])
def test_an_earlier_report_inside_the_artifact_is_replaced(artifact, format_):
    folder = artifact({"fit.py": "print(1)\n"})
    for _ in range(2):
        assert cli("check", folder, "--format", format_, "--output", folder / "report").exit_code == 0


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (["rubric", "show"], "ours.yaml"),
        (["study", "sample", ROOT / "examples" / "study-papers.csv"], "to-rate.csv"),
    ],
)
def test_a_file_that_was_written_to_be_edited_keeps_its_edits(tmp_path, command, name):
    output = tmp_path / name
    assert [cli(*command, "--output", output).exit_code for _ in range(2)] == [0, 0]
    output.write_text("An afternoon's work")
    assert cli(*command, "--output", output).exit_code == 2
    assert output.read_text() == "An afternoon's work"


def test_explain_takes_either_spelling_and_suggests_a_near_one():
    assert "Weighs 25% of Environment" in cli("explain", "Dep-Pinning").stdout
    assert "missing_data" in cli("explain", "missing_input").stdout
    assert "Did you mean dep_pinning" in cli("explain", "pinning").stderr
