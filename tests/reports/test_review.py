import re
import shutil

import pytest
from msgspec.structs import replace
from support import ROOT, cli

import reprolens
from reprolens.model.outcome import EnvironmentUsed, Failure, Outcome, Probe, StepResult
from reprolens.model.repair import Repair, Repaired, Request
from reprolens.model.results import Claim, Results

DRAFT = ROOT / "examples" / "tides-draft.zip"
VENUE = """\
title: TideConf review
sections:
  - title: Ours
    items:
      - {ask: Pinned, evidence: [dep_pinning], need: required, change: "Pin {{7*7}} <b>all</b>."}
      - {ask: Inputs exist, evidence: [missing-input]}
      - {ask: Has a section on tides, headings: [tide]}
      - {ask: It is interesting}
    decide: whether to accept it.
    choices: [yes, no]
"""


@pytest.fixture(scope="module")
def draft():
    return reprolens.check(DRAFT)


def changes(review):
    _, required, suggested = re.split(r"### (?:Required|Suggested) changes", review)
    return required, suggested


@pytest.mark.parametrize("template", ["acm", "data-editors", "ml"])
@pytest.mark.parametrize("source", [DRAFT, ROOT / "examples" / "tides"], ids=["draft", "sound"])
def test_each_item_has_evidence_or_is_left_to_a_person(source, template):
    review = cli("check", source, "--template", template).stdout
    items = re.findall(r"^#### (.+)\n\n(.*)", review, re.M)
    assert len(items) >= 10
    assert [title for title, body in items if not body.startswith("- ")] == []
    # Nothing ran, so nothing may say that it runs or that its results came out.
    assert not re.search(r"^#### (Exercisable|.*code runs|.*came out again): yes", review, re.M)
    assert "every decision is the reviewer's" in review
    assert not re.search(r"--\w|reprolens (run|check|explain)", review)


def test_it_ends_with_the_changes_to_ask_for(draft):
    required, suggested = changes(reprolens.render(draft, "review"))
    assert all(blocker.fix in required for blocker in draft.blockers if blocker.confidence == "high")
    assert "LICENSE" in required
    assert "CITATION.cff" in suggested


def test_a_sound_artifact_is_asked_for_nothing(tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "tides", tmp_path / "tides")
    (folder / "LICENSE").write_text("Anyone may use this.\n")
    required, _ = changes(reprolens.render(reprolens.check(folder), "review"))
    assert required.strip() == "None follow from these checks."


def test_a_run_decides_what_is_required(draft):
    def outcome(mode, *failures):
        steps = (StepResult(path="fit.ipynb", kind="notebook", mode=mode),)
        used = EnvironmentUsed(sandbox="bubblewrap", interpreters={"python": "3.12"})
        return Outcome(50, 1, mode, {"execute": Probe(0)}, "", failures, steps, environment=used)

    failure = Failure(probe="execute", mode="missing_module", error="E", message="m", hint="Try --repair.")
    repair = Repair(kind="add-package", subject="tabulate", message="Added.", path="r.txt", proof="proved")
    claim = Claim(value="81.4", quote="", status="contradicted", path="README.md", line=9, found="63.0")
    report = replace(
        draft,
        outcome=outcome("missing_module", failure),
        repaired=Repaired(outcome=outcome("success"), repairs=(repair,)),
        results=Results(verdict="differs", summary="0 of 1 numbers", rung="repaired", claims=(claim,)),
    )
    review = reprolens.render(report, "review")
    required, suggested = changes(review)
    assert "#### Exercisable: partly" in review
    assert "Declare tabulate in `r.txt`." in required
    assert "81.4 (we got 63.0)" in required
    # It was foreseen, but the repaired copy ran to the end without a change to it.
    assert "letter case" in suggested
    assert "--repair" not in review


def test_each_cause_is_asked_for_once_and_our_options_never(draft):
    path = next(blocker for blocker in draft.blockers if blocker.rule == "missing-input")
    at = {"path": path.path, "cell": path.cell, "line": path.line}
    failure = Failure(probe="execute", mode="missing_data", error="OSError", message="No such file", **at)
    failed = Outcome(10, 1, "missing_data", {}, failures=(failure,))
    limit = Failure(
        probe="install", mode="inconclusive", error="limit", message="Slow.", hint="Raise --timeout."
    )
    stopped = Outcome(None, 0, "inconclusive", {}, "Slow. Raise --timeout.", (limit,))
    for repaired in (
        Repaired(outcome=failed, left=(Request(subject="x", message=path.fix, **at),)),
        Repaired(outcome=stopped),
    ):
        review = reprolens.render(replace(draft, outcome=failed, repaired=repaired), "review")
        assert "".join(changes(review)).count(path.fix) == changes(review)[0].count(path.fix) == 1
        assert "--timeout" not in review


def test_a_path_from_a_configuration_file_counts_against_portability(artifact):
    code = "import json\nopen(json.load(open('settings.json'))['data'])\n"
    report = reprolens.check(artifact({"fit.py": code, "settings.json": '{"data": "/home/zoe/a.csv"}'}))
    assert "#### The code does not depend on its authors' machine: no" in reprolens.render(report, "review")


def test_restricted_data_is_no_fault_to_fix(draft):
    lacking = replace(draft.blockers[-1], rule="missing-input", kind="restricted", fix="Apply for it.")
    report = replace(draft, blockers=(lacking,), forecast=replace(draft.forecast, first=0, because=(0,)))
    review = reprolens.render(report, "review", template="data-editors")
    assert "Not without restricted data" in review
    assert "Apply for it." not in "".join(changes(review))


def test_a_venue_s_template_is_data(draft, tmp_path):
    (tmp_path / "venue.yaml").write_text(VENUE, encoding="utf-16")
    review = reprolens.render(draft, "review", template=tmp_path / "venue.yaml")
    assert review.startswith("## TideConf review")
    assert "#### Inputs exist: no" in review
    assert "#### It is interesting\n\n- **TO JUDGE:**" in review
    assert "whether to accept it. (yes / no)" in review
    assert "Pin {{7\\*7}} &lt;b&gt;all&lt;/b&gt;." in review
    assert "LICENSE" in changes(review)[1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("dep_pinning", "dep_pining", "Did you mean dep_pinning?"),
        ("need: required", "need: vital", "sections 1.items 1.need"),
        ("headings", "headngs", "unknown field `headngs`"),
        ("title: TideConf review", "title: !!python/object/apply:os.getcwd []", "not valid YAML"),
    ],
)
def test_a_bad_template_is_refused_before_the_work(tmp_path, old, new, message):
    (tmp_path / "venue.yaml").write_text(VENUE.replace(old, new))
    result = cli("check", tmp_path / "absent", "--template", tmp_path / "venue.yaml")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr


def test_a_review_that_may_hold_judgements_is_never_replaced(tmp_path):
    output = tmp_path / "review.md"
    assert [cli("check", DRAFT, "--template", "ml", "-o", output).exit_code for _ in range(2)] == [0, 2]
    assert output.read_text().startswith("## Code review")
    assert cli("check", DRAFT, "--template", "ml", "--format", "json").exit_code == 2


def test_a_saved_report_is_not_named_after_the_folder_that_it_is_shown_in(artifact, tmp_path, monkeypatch):
    monkeypatch.chdir(artifact({"fit.py": "print(1)\n"}))
    cli("check", ".", "-o", tmp_path / "tides.json")
    monkeypatch.chdir(tmp_path)
    assert cli("show", "tides.json").stdout.startswith("tides\n")


def test_a_saved_report_gives_the_same_review(tmp_path):
    cli("check", DRAFT, "-o", tmp_path / "saved.json")
    saved = cli("show", tmp_path / "saved.json", "--format", "review").stdout
    assert saved == cli("check", DRAFT, "--format", "review").stdout
