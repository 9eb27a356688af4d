"""The same practice, written in the many ways that people write it, gets the same score."""

from pathlib import Path

import pytest
import yaml

KINDS = yaml.load(Path(__file__).with_name("kinds.yaml").read_text(encoding="utf-8"), yaml.CSafeLoader)
USUAL = {"fit.py": "import numpy\nprint(1)\n", "plot.py": "print(2)\n", "requirements.txt": "numpy\n"}


@pytest.mark.parametrize("kind", KINDS, ids=[kind["name"] for kind in KINDS])
def test_scores(kind, scores):
    found = scores(kind["files"] if kind.get("bare") else USUAL | kind["files"])
    assert {name: found[name] for name in kind["metrics"]} == kind["metrics"]
