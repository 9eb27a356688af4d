"""Each case is a tiny artifact that stands for a kind of input."""

import pytest
import yaml
from support import ROOT

import reprolens

CASES = yaml.load((ROOT / "tests" / "cases.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)


def cases_with(*keys):
    chosen = [case for case in CASES if case.keys() & set(keys)]
    return pytest.mark.parametrize("case", chosen, ids=[case["name"] for case in chosen])


@cases_with("metrics", "unread")
def test_metrics(case, artifact):
    report = reprolens.check(artifact(case["files"]))
    expected = case.get("metrics", {})
    assert {name: report.readiness.metrics[name].score for name in expected} == pytest.approx(expected)
    assert set(case.get("unread", [])) <= {item.path for item in report.unread}


@cases_with("blockers", "no_blockers")
def test_blockers(case, artifact):
    rules = {blocker.rule for blocker in reprolens.check(artifact(case["files"])).blockers}
    assert set(case.get("blockers", [])) <= rules
    assert not rules & set(case.get("no_blockers", []))
