"""What an earlier release saved from our examples still opens, with nothing lost."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest
import yaml
from support import cli

import reprolens
from reprolens.reports.render import FORMATS

HERE = Path(__file__).parent


def holds(now, saved):
    """Later releases may add fields."""
    if isinstance(saved, dict):
        return all(key in now and holds(now[key], value) for key, value in saved.items())
    if isinstance(saved, list):
        return len(now) == len(saved) and all(map(holds, now, saved, strict=False))
    return now == saved


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.json")))
def test_a_saved_report_opens_whole_and_scores_the_same(name):
    report = reprolens.load_report(HERE / name)
    assert holds(json.loads(msgspec.json.encode(report)), json.loads((HERE / name).read_bytes()))
    assert all(reprolens.render(report, format_, verbose=True) for format_ in FORMATS)
    rescored = reprolens.diff(report, report, rubric="default")
    assert rescored.readiness.new == report.readiness.score


@pytest.mark.parametrize(
    ("name", "digest"), [("readiness-0.1.0.yaml", "db9fc542"), ("paper-0.1.0.yaml", "63737ae1")]
)
def test_a_saved_rubric_opens_whole_and_keeps_its_hash(name, digest):
    shown = json.loads(cli("rubric", "show", HERE / name, "--format", "json").stdout)
    assert holds(shown, yaml.safe_load((HERE / name).read_bytes()))
    assert f"sha256 {digest}" in cli("rubric", "validate", HERE / name).stdout


def test_a_store_of_format_1_is_read_untouched_and_upgraded_whole_by_a_write(tmp_path, artifact):
    store = Path(shutil.copy(HERE.parent / "collection" / "format-1.db", tmp_path))
    saved = store.read_bytes()
    with reprolens.open_store(store) as opened:
        rows, report = list(opened.rows()), opened.report("tides")
    assert store.read_bytes() == saved
    assert reprolens.batch([artifact({"a.py": "print(1)\n"})], store, workers=1).scored == 1
    with reprolens.open_store(store) as opened:
        assert [row for row in opened.rows() if row in rows] == rows
        assert opened.report("tides") == report
