"""Chooses the version of Python."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta

from reprolens.ecosystems.versions import admits
from reprolens.errors import UnreadableError
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Runtime
from reprolens.knowledge.vocabulary import table
from reprolens.sandbox.faults import InconclusiveError

# Compiled packages have wheels for a new Python only some months after its release.
_SETTLING = timedelta(days=240)
_UNDATED = "3.11"
_CELL_TIME = re.compile(rb'"(?:iopub\.execute_input|start_time|end_time)": *"(20\d\d-[01]\d-[0-3]\d)')


def releases(language: str = "python") -> dict[str, date]:
    return {series: date.fromisoformat(day) for series, day in table("interpreters")[language].items()}


def current_on(day: date, language: str) -> str:
    """The newest series of that day, or else the oldest that we know."""
    known = releases(language)
    return max(
        (series for series in known if known[series] <= day), key=known.__getitem__, default=next(iter(known))
    )


def series_of(version: str) -> str:
    return ".".join(version.split(".")[:2])


def choose_python(
    facts: Facts, declared: Sequence[Runtime], day: date | None, as_of: date | None
) -> tuple[str, str]:
    """A series such as '3.9', and why: declared, else recorded in the notebooks, else fitting the date."""
    runtimes = [runtime for runtime in declared if runtime.language == "python"]
    allowed = list(releases())
    for runtime in sorted(runtimes, key=lambda item: not item.specifier.startswith("==")):
        fitting = [series for series in allowed if admits(runtime.specifier, series)]
        if not fitting and len(allowed) == len(releases()):
            raise InconclusiveError(
                "interpreter unavailable",
                f"{runtime.at.path} asks for Python {runtime.specifier}, which reprolens cannot provide.",
                "Choose another with --python.",
            )
        allowed = fitting or allowed
    if len(allowed) == 1:
        return allowed[0], f"declared in {runtimes[0].at.path}"
    within = f", within what {runtimes[0].at.path} allows" if runtimes else ""
    recorded = Counter(
        series_of(script.notebook.language_version)
        for script in facts.scripts
        if script.language == "python" and script.notebook and script.notebook.language_version
    )
    for series, _ in recorded.most_common():
        if series in ("3.3", "3.4", "3.5") and "3.6" in allowed:
            return "3.6", f"the nearest to {series}, which the notebooks record{within}"
        if series in allowed and (as_of is None or releases()[series] <= as_of):
            return series, f"recorded in the notebooks{within}"
    modern = [series for series in allowed if series != "2.7"]
    limit = day - _SETTLING if day else releases()[_UNDATED]
    settled = [series for series in modern if releases()[series] <= limit]
    reason = f"current on {day}" if day else "the default, since the artifact has no date"
    return (settled[-1] if settled else modern[0]), reason + within


def date_in_notebooks(facts: Facts) -> date | None:
    """The last day on which a cell was run, where the notebooks record that."""
    days = []
    for script in facts.scripts:
        if script.path.lower().endswith(".ipynb"):
            try:
                found = _CELL_TIME.findall(facts.listing.read(script.path, 2**24, head=True))
                days += [date.fromisoformat(max(found).decode())] if found else []
            except UnreadableError, ValueError:
                continue
    return max(days, default=None)
