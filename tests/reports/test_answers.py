"""The lines that every report opens with, and the counts under them."""

import csv
import io
import json
import re
import shutil
from pathlib import Path

import pytest
from click import unstyle
from msgspec.structs import replace
from support import ROOT, cli, write_files

import reprolens
from reprolens.model.inventory import Need
from reprolens.model.location import Location
from reprolens.model.outcome import Failure, Log, Outcome, Probe, Reach, StepResult
from reprolens.model.repair import Repair, Repaired, Request
from reprolens.model.results import Results

DOCUMENTS = ["terminal", "markdown", "html", "review"]
UNREAD = {"main.f90": "program main\nend program\n", "README.md": "# Tides\n"}


def text_of(report, format_="terminal", **options):
    text = unstyle(reprolens.render(report, format_, **options))
    text = re.sub(r"<style>.*?</style>|</?(?:b|code|span)\b[^>]*>|\*\*|`|\\", "", text, flags=re.S)
    return " ".join(text.split())


def ran(mode, log="", **failure):
    failures = [Failure(probe="execute", mode=mode, step="fit.ipynb", **failure)] if failure else []
    steps = (StepResult(path="fit.ipynb", kind="notebook", mode=mode),)
    return Outcome(
        50, 1, mode, {"execute": Probe(0)}, "", tuple(failures), steps, logs=(Log("fit.ipynb", log),)
    )


@pytest.fixture(scope="module")
def draft():
    return reprolens.check(ROOT / "examples" / "tides-draft.zip")


@pytest.mark.parametrize("format_", [*DOCUMENTS, "sarif", "prov"])
def test_every_format_names_the_first_failure_with_its_place_and_fix(draft, format_):
    first, text = draft.blockers[draft.forecast.first or 0], text_of(draft, format_)
    opening = text[text.index("Will it run?") : text.index("Same results?")]
    assert all(part in opening for part in ("Probably not", first.path, first.message, first.fix))


def test_the_first_failure_comes_first_whatever_its_confidence(draft):
    *others, last = draft.blockers
    blockers = (*others, replace(last, confidence="medium", message="The real cause."))
    forecast = replace(draft.forecast, as_declared=last.mode, first=len(others))
    text = text_of(replace(draft, blockers=blockers, forecast=forecast)).partition("Blockers")[2]
    assert text.index("The real cause.") < text.index(others[0].message)


def test_undeclared_packages_are_one_item_and_other_code_is_set_apart(draft):
    one = next(blocker for blocker in draft.blockers if blocker.rule == "undeclared-import")
    packages = [replace(one, subject=f"p{n}", replacement=f"p{n}") for n in range(11)]
    in_r = replace(one, subject="lme4", fix_in="DESCRIPTION", message="lme4 is undeclared.")
    aside = replace(one, rule="syntax-error", on_plan=False, message="An old script.")
    report = replace(
        draft, blockers=(*packages, in_r, aside), forecast=replace(draft.forecast, because=(0,), first=0)
    )
    text = text_of(report)
    assert "2 in the steps to run, 1 in other code" in text
    assert text.count("[undeclared-import]") == 2
    assert "p9 and p10 to requirements.txt" in text
    assert "An old script." not in text
    assert "An old script." in text_of(report, verbose=True)


@pytest.mark.parametrize("format_", DOCUMENTS)
def test_a_check_certifies_nothing_and_gives_no_bare_risk(format_):
    text = text_of(reprolens.check(ROOT / "examples" / "tides"), format_)
    assert "No failure is foreseen. That is not proof. Nothing was run." in text
    assert "Risk" not in text


@pytest.mark.parametrize("files", [UNREAD, {"README.md": "# Tides\n"}], ids=["unread code", "no code"])
def test_no_format_clears_what_was_not_read(artifact, tmp_path, files):
    folder = artifact(files)
    report = reprolens.check(folder)
    for format_ in (*DOCUMENTS, "sarif", "prov"):
        text = text_of(report, format_, verbose=False)
        assert "Cannot tell" in text
        assert not re.search(r"No failure|none found|Portability\W*100", text)
        assert ("main.f90" in text) == ("main.f90" in files)
    (run,) = json.loads(reprolens.render(report, "sarif"))["runs"]
    assert (run["properties"]["risk"], run["invocations"][0]["executionSuccessful"]) == (None, False)
    assert '"risk"' not in reprolens.render(report, "prov")
    assert "code not read" in reprolens.render(report, "badge")

    cli("batch", folder, "--store", tmp_path / "store.db", "--workers", "1")
    (row,) = csv.DictReader(io.StringIO(cli("export", tmp_path / "store.db", "--format", "csv").stdout))
    assert [row[name] for name in ("forecast", "risk", "blockers", "C")] == ["unknown", "", "", ""]
    assert "Not known" in cli("summary", tmp_path / "store.db").stdout


@pytest.mark.parametrize("format_", DOCUMENTS)
def test_code_that_was_partly_read_is_said_beside_the_forecast(draft, format_):
    report = replace(draft, forecast=replace(draft.forecast, not_read=("2 files in C",)))
    assert re.search("Not read: 2 files in C.*What fails first?", text_of(report, format_))


def test_a_limit_on_following_the_code_is_said_where_it_decides(draft):
    limited = replace(draft.forecast, not_followed=("A limit.",))
    text = text_of(replace(draft, forecast=limited))
    assert text.index("A limit.") > text.index("Blockers")
    text = text_of(replace(draft, forecast=replace(limited, mode="unknown", covers_plan=False)))
    assert text.index("A limit.") < text.index("What fails first?")
    assert "No code to run" not in text


def test_a_run_says_on_which_rung_it_ended(draft):
    failed = ran("missing_module", error="ModuleNotFoundError", message="No tabulate", subject="tabulate")
    repair = Repair(kind="add-package", subject="tabulate", message="Added.", path="requirements.txt")
    assert "Yes, as declared" in text_of(replace(draft, outcome=ran("success")))

    results = Results(verdict="partly", summary="7 of 9 figures", rung="repaired")
    repaired = Repaired(outcome=ran("success"), repairs=(repair,))
    text = text_of(replace(draft, outcome=failed, repaired=repaired, results=results))
    assert "Only after repair" in text
    assert "No tabulate Fix: Add tabulate to requirements.txt." in text
    assert "Partly, after repair: 7 of 9 figures." in text


@pytest.mark.parametrize("format_", DOCUMENTS)
def test_a_repaired_copy_that_still_fails_shows_its_log(draft, format_):
    again = ran(
        "missing_data",
        f"{Path.home()}/.pyenv: the last words",
        error="FileNotFoundError",
        message="No x.csv",
        subject="x.csv",
    )
    repaired = Repaired(outcome=again, left=(Request(subject="x.csv", message="Supply x.csv."),))
    text = text_of(replace(draft, outcome=ran("missing_module"), repaired=repaired), format_)
    assert all(part in text for part in ("It still fails", "Fix: Supply x.csv.", "~/.pyenv: the last words"))


def test_a_success_names_the_steps_that_it_left_out(draft):
    steps = (*draft.inventory.steps, replace(draft.inventory.steps[0], path="plot.py", shell="", command=()))
    report = replace(draft, outcome=ran("success"), inventory=replace(draft.inventory, steps=steps))
    assert "In part: 1 step ran to the end." in text_of(report)
    assert "Not run: plot.py." in text_of(report)


def test_a_step_that_was_stopped_says_how_far_it_got_and_what_started_it(draft):
    inside = {"command": "python train.py", "started_at": Location("run.sh", line=2)}
    stopped = ran("inconclusive", error="time limit", message="60 s", **inside)
    reach = Reach(at=Location("train.py", line=88), imports_passed=True, inputs_read=3)
    outcome = replace(stopped, steps=(replace(stopped.steps[0], reach=reach),))
    opening = text_of(replace(draft, outcome=outcome)).partition("Same results?")[0]
    assert "It ran as python train.py, from run.sh:2." in opening
    assert "as far as train.py:88: its imports passed, 3 inputs read, 0 files written." in opening
    assert "What may fail?" in opening


def test_needs_stand_in_the_opening(draft):
    needs = (Need("gpu", "A GPU", "train.py", 4),)
    text = text_of(replace(draft, inventory=replace(draft.inventory, needs=needs)))
    assert "What does it need? A GPU (train.py:4)." in text


def test_a_table_gives_language_licence_and_first_failure(tmp_path):
    files = {"fit.py": "print(1)\n", "LICENSE": "Anyone may use this.\n"}
    sources = [
        write_files(tmp_path / "a", files),
        shutil.copy(ROOT / "examples" / "tides-draft.zip", tmp_path),
    ]
    cli("batch", *sources, "--store", tmp_path / "store.db", "--workers", "1")
    sound, draft = csv.DictReader(io.StringIO(cli("export", tmp_path / "store.db", "--format", "csv").stdout))
    assert (sound["licence"], sound["first_failure"], sound["results"]) == ("LICENSE", "", "")
    assert "Python" in sound["language"]
    assert draft["first_failure"].startswith("fit.ipynb:cell 1:2: tabulate")
