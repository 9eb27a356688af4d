import csv
import json
import re
from itertools import count

import pytest
from support import ROOT, cli

from reprolens.cli import study as command
from reprolens.reports.json import to_json
from reprolens.reports.render import write
from reprolens.reports.study import study_document


def _example(name):
    with (ROOT / "examples" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def scores():
    return _example("study-scores.csv")


@pytest.fixture
def papers():
    return _example("study-papers.csv")


@pytest.fixture
def table(tmp_path):
    """Write rows of dicts as a new CSV file and return it."""
    numbers = count(1)

    def write(rows, delimiter=",", encoding="utf-8", title=""):
        path = tmp_path / f"table{next(numbers)}.csv"
        with path.open("w", encoding=encoding, newline="") as file:
            file.write(title)
            writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write


@pytest.fixture
def study():
    """A study as JSON. JSON writes NaN as null, so the record and the other formats are searched for it."""

    def run(*arguments):
        shown = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(command, "to_json", lambda result: shown.append(result) or to_json(result))
            result = cli("study", *arguments, "--format", "json")
        assert result.exit_code == 0, result.stderr
        document = study_document(shown[0])
        for text in (repr(shown[0]), write(document, verbose=True), write(document, "html")):
            assert not re.search(r"\b(nan|inf)\b", text)
        return json.loads(result.stdout)

    return run


@pytest.fixture
def refusal():
    def run(*arguments):
        result = cli("study", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr

    return run
