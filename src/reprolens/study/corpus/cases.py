"""Scored artifacts with their outcomes, from a table or a store."""

import os
from array import array
from collections.abc import Sequence
from math import nan
from operator import itemgetter

import numpy as np
from msgspec import Struct

from reprolens.collection.export import table_columns, table_rows
from reprolens.collection.store import open_store
from reprolens.errors import ReprolensError
from reprolens.readers.tables import Table, read_table
from reprolens.readers.tables.cells import Cell, as_number, as_text
from reprolens.scoring.rubric import Rubric, RubricSource, load_rubric
from reprolens.study import labels
from reprolens.study.measures import Floats
from reprolens.text import plural

_SQLITE = b"SQLite format 3\0"


class Cases(Struct, kw_only=True):
    """Columns with one entry for each artifact. An unknown number is NaN."""

    source: str
    rubric: Rubric
    label: str
    modes: list[str | None]
    metrics: dict[str, Floats]
    categories: dict[str, Floats] = {}
    """Only those for which no metric is given."""
    figures: dict[str, Floats]
    """What else is known, of: rrs, risk, notebooks (the percentage that ran), ros and rcs."""
    forecasts: list[str]
    notes: list[str] = []


def read_cases(
    path: str | os.PathLike[str],
    rubric: RubricSource,
    sheet: str | None,
    label: str | None,
    positive: Sequence[str],
) -> Cases:
    if _is_store(path):
        if sheet is not None:
            raise ReprolensError(f"{path} is a store, which has no sheets.")
        return _from_store(path, rubric, label, positive)
    rules = load_rubric(rubric)
    expected = [*rules.metrics, *(f"sub_{name}" for name in rules.metrics), *rules.categories]
    table = read_table(path, sheet, [*expected, *labels.headings("mode"), label or ""])
    return _from_table(table, rules, label, positive)


def _is_store(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):  # A pipe can be read only once.
        return False
    with open(path, "rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE


def _from_store(
    path: str | os.PathLike[str], rubric: RubricSource, label: str | None, positive: Sequence[str]
) -> Cases:
    if label not in (None, "label", "mode"):
        raise ReprolensError(
            "For a store, --label is 'label' (what the batch was given) or 'mode' (its runs)."
        )
    outcomes: dict[str, list[str]] = {"label": [], "mode": []}
    forecasts, numbers = [], array("d")
    with open_store(path, rubric=rubric) as store:
        rules = store.rubric
        wanted = ("label", "mode", "forecast", "risk", "outcome", "composite", *rules.metrics)
        pick = itemgetter(*map(list(table_columns(store)).index, wanted))
        for given, mode, forecast, *scores in map(pick, table_rows(store)):
            outcomes["label"].append(given or "")
            outcomes["mode"].append(mode or "")
            forecasts.append(forecast or "")
            numbers.extend([nan if score is None else score for score in scores])
    offered = {name: texts for name, texts in outcomes.items() if label in (None, name) and any(texts)}
    if not offered:
        raise ReprolensError(
            f"The store {path} holds no outcomes{f' under {label!r}' if label else ''}. "
            "Give `reprolens batch` a table with a column 'label', or run some with `reprolens triage`."
        )
    heading, modes = _first_outcomes(offered, positive, os.fspath(path))
    risk, ros, rcs, *metrics = np.array(numbers).reshape(len(modes), -1).T
    return Cases(
        source=os.fspath(path),
        rubric=rules,
        label=heading,
        modes=modes,
        metrics=dict(zip(rules.metrics, metrics, strict=True)),
        figures={"risk": risk} | ({"ros": ros, "rcs": rcs} if heading == "mode" else {}),
        forecasts=forecasts,
    )


def _from_table(table: Table, rubric: Rubric, label: str | None, positive: Sequence[str]) -> Cases:
    notes = labels.drop_totals(table)
    if not table.rows:
        raise ReprolensError(f"{table.label}: no artifacts under the header.")
    metrics = {
        name: _numbers(table, at, 100)
        for name in rubric.metrics
        if (at := table.find(name, f"sub_{name}")) is not None
    }
    categories = {}
    for letter in rubric.categories:
        members = [name for name, rule in rubric.metrics.items() if rule.category == letter]
        if not any(name in metrics for name in members):
            if (at := table.find(letter, f"cat_{letter}_raw")) is None:
                raise ReprolensError(
                    f"{table.label}: no scores for category {letter}. It needs a column for each metric "
                    f"({', '.join(members)}), or one named {letter}. {table.list_columns()}"
                )
            categories[letter] = _numbers(table, at, 100)
        elif absent := [name for name in members if name not in metrics]:
            notes.append(f"No column for {', '.join(absent)}: category {letter} is the mean of the rest.")
    if "seed_management" not in metrics:
        notes.append("With no column for seed_management, its penalty is never applied.")
    if not any((column > 1).any() for column in (metrics | categories).values()) and len(table) > 1:
        raise ReprolensError(f"{table.label}: no score is above 1. Scores run from 0 to 100.")

    named = (
        [table.column(label)]
        if label
        else [*map(table.find, labels.headings("mode") + labels.headings("label"))]
    )
    offered = {table.header[at]: texts for at in named if at is not None and any(texts := table.texts(at))}
    if not offered:
        raise ReprolensError(
            f"{table.label}: no outcomes were found. Name their column with --label. {table.list_columns()}"
        )
    heading, modes = _first_outcomes(offered, positive, table.label)
    wanted = {"rrs": (labels.headings("score"), 100), "risk": (["risk"], 1)}
    if heading == "mode":  # As `reprolens export` writes a store's own runs.
        wanted |= {"ros": (["outcome"], 100), "rcs": (["composite"], 100)}
    figures = {
        name: _numbers(table, at, top)
        for name, (names, top) in wanted.items()
        if (at := table.find(*names)) is not None
    }
    at = table.find("forecast")
    return Cases(
        source=table.label,
        rubric=rubric,
        label=heading,
        modes=modes,
        metrics=metrics,
        categories=categories,
        figures=figures | _notebooks(table),
        forecasts=[""] * len(table)
        if at is None
        else table.convert(at, lambda c: labels.spelling(as_text(c))),
        notes=notes,
    )


def _first_outcomes(
    offered: dict[str, list[str]], positive: Sequence[str], where: str
) -> tuple[str, list[str | None]]:
    """A label may be a cohort's name, with the outcomes in the next column on offer."""
    errors = []
    for heading, texts in offered.items():
        try:
            return heading, labels.read_modes(texts, heading, positive, where)
        except ReprolensError as error:
            errors.append(error)
    raise errors[0]


def _numbers(table: Table, column: int, top: float) -> Floats:
    def read(cell: Cell) -> float:
        # No score reaches a thousand, so a comma is always decimal.
        number = as_number(
            cell.replace(",", ".").removesuffix("%" * (top == 100)) if isinstance(cell, str) else cell
        )
        if number is not None and not 0 <= number <= top + 1e-9:
            raise ValueError(f"is not from 0 to {top:g}")
        return nan if number is None else number

    return np.array(table.convert(column, read), dtype=float)


def _notebooks(table: Table) -> dict[str, Floats]:
    passed_at, run_at = (table.find(*labels.headings(f"notebooks_{kind}")) for kind in ("passed", "run"))
    if passed_at is None or run_at is None:
        return {}
    passed, run = (np.array(table.numbers(at), dtype=float) for at in (passed_at, run_at))
    for row in np.flatnonzero((passed > run) | (passed < 0))[:1].tolist():
        raise table.error(
            row, passed_at, f"{passed[row]:g} of {plural(int(run[row]), 'notebook')} cannot pass."
        )
    return {"notebooks": 100 * passed / np.where(run > 0, run, nan)}
