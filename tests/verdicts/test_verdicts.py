"""Small artifacts, each with the verdict that it must get. The YAML files of this folder hold them.

A case has a `name`, `files`, and any of these.

From `check`:
  at           places (path, or path:line) where a likely blocker, or a repeat of one, stands
  clean        there is no likely blocker
  first        the place of the blocker that a run meets first
  forecast     the modes that are acceptable;  as_declared: the same, without the common stack
  steps        the paths of the plan, in order;  command: text that one of their commands holds
  inputs       path -> status;  needs: kinds that the plan needs;  exhibits: label -> the step that makes it
  personal     columns that are named as personal data;  hidden: text that no format shows
From `run`:
  outcome      the modes that are acceptable as declared;  repaired: the mode after repair
  failed_at    the place of a failure
  determinism  whether that probe is 100
  results      the verdicts that are acceptable;  claims: value as printed -> status
From `fix --write`:
  keeps        path -> text that the file still holds
"""

import json
from pathlib import Path

import pytest
import yaml
from support import cli, program

import reprolens
from reprolens.reports.render import FORMATS

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("*.yaml"))
    for case in yaml.load(path.read_text(), yaml.CSafeLoader)
]
FROM_CHECK = "at clean first forecast as_declared steps command inputs needs exhibits personal hidden"
FROM_RUN = "outcome repaired failed_at determinism results claims"


def cases_with(keys):
    chosen = [case for case in CASES if case.keys() & set(keys.split())]
    return pytest.mark.parametrize("case", chosen, ids=[case["name"] for case in chosen])


def places(item):
    """Each way in which a case may name its place."""
    return {item["path"], f"{item['path']}:{item['line']}"}


def test_every_case_expects_something_that_is_checked():
    known = {*FROM_CHECK.split(), *FROM_RUN.split(), "keeps"}
    assert [case["name"] for case in CASES if not set() < case.keys() - {"name", "files"} <= known] == []


@cases_with(FROM_CHECK)
def test_check(case, artifact):
    checked = reprolens.check(artifact(case["files"]))
    report = json.loads(reprolens.render(checked, "json"))
    forecast, inventory = report["forecast"], report["inventory"]
    likely = [item for item in report["blockers"] if item["confidence"] != "low"]
    found = {place for item in likely for each in (item, *item["repeats"]) for place in places(each)}
    assert set(case.get("at", [])) <= found
    if case.get("clean"):
        assert likely == []
    if "first" in case:
        assert case["first"] in places(report["blockers"][forecast["first"]])
    if "forecast" in case:
        assert forecast["mode"] in case["forecast"]
    if "as_declared" in case:
        assert forecast["as_declared"] in case["as_declared"]
    if "steps" in case:
        assert [step["path"] for step in inventory["steps"]] == case["steps"]
    if "command" in case:
        assert case["command"] in "\n".join(" ".join(step["command"]) for step in inventory["steps"])
    assert case.get("inputs", {}).items() <= {(item["path"], item["status"]) for item in inventory["inputs"]}
    assert set(case.get("needs", [])) <= {need["kind"] for need in inventory["needs"]}
    traced = {(exhibit["label"], step) for exhibit in inventory["exhibits"] for step in exhibit["steps"]}
    assert case.get("exhibits", {}).items() <= traced
    if "personal" in case:
        assert {item["column"] for item in report["personal_data"]} == set(case["personal"])
    if "hidden" in case:
        assert [name for name in FORMATS if case["hidden"] in reprolens.render(checked, name)] == []


@cases_with(FROM_RUN)
def test_run(case, artifact):
    program("bwrap")
    options = [] if "determinism" in case else ["--runs=1"]
    report = json.loads(cli("run", artifact(case["files"]), "--format=json", *options).stdout)
    outcome = report["outcome"]
    if "outcome" in case:
        assert outcome["mode"] in case["outcome"], outcome
    if "failed_at" in case:
        assert case["failed_at"] in {place for failure in outcome["failures"] for place in places(failure)}
    if "repaired" in case:
        assert report["repaired"]["outcome"]["mode"] == case["repaired"], report["repaired"]
    if "determinism" in case:
        assert (outcome["probes"]["determinism"]["score"] >= 100) == case["determinism"]
    if "results" in case:
        assert report["results"]["verdict"] in case["results"], report["results"]
    if "claims" in case:
        assert case["claims"].items() <= {(c["value"], c["status"]) for c in report["results"]["claims"]}


@cases_with("keeps")
def test_fix(case, artifact):
    program("bwrap")
    folder = artifact(case["files"])
    assert cli("fix", folder, "--write").exit_code in (0, 1)
    assert {
        path: text for path, text in case["keeps"].items() if text not in (folder / path).read_text()
    } == {}
