"""The sections of the artifact report, in order. Each is a function that gives a Section, or None."""

from collections.abc import Callable

from reprolens.model.report import Report
from reprolens.reports.document import Section
from reprolens.reports.papers import report as paper
from reprolens.reports.sections import (
    blockers,
    logs,
    personal_data,
    plan,
    readiness,
    repairs,
    results,
    run,
    unread,
)

SECTIONS: tuple[Callable[[Report], Section | None], ...] = (
    results.section,
    run.section,
    repairs.section,
    blockers.section,
    personal_data.section,
    plan.section,
    results.exhibits_section,
    readiness.section,
    paper.section,
    unread.section,
    logs.section,
)
