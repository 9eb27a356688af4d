"""Compares a run with what the artifact ships and its paper claims."""

import os
from collections.abc import Sequence

from reprolens.comparison.recording import Recording
from reprolens.facts.artifact import Facts
from reprolens.model.report import Report
from reprolens.model.results import Results, Rung


def results_of(
    facts: Facts,
    report: Report,
    recordings: Sequence[Recording],
    *,
    rung: Rung = "as_declared",
    paper: str | os.PathLike[str] | None = None,
    only: Sequence[str] = (),
    seconds: float = 600,
) -> Results:
    """`recordings` has the first run and then its reruns. `seconds` is the time that comparing may take."""
    return Results(verdict="not_checked", summary="nothing was compared", rung=rung)
