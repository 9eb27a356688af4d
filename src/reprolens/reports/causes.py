"""Blockers as a reader counts them: one item for each cause, sorted by whether the plan meets it."""

from collections.abc import Sequence

from msgspec import Struct

from reprolens.model.blockers import Blocker
from reprolens.model.report import Report
from reprolens.reports.charts import Tone
from reprolens.reports.document import Finding
from reprolens.reports.wording import listed, where
from reprolens.text import plural

_LABELS: dict[str, tuple[str, Tone]] = {
    "high": ("Blocker", "poor"),
    "medium": ("Likely blocker", "fair"),
    "low": ("Doubt", "muted"),
}


class Causes(Struct, frozen=True):
    on_plan: list[Finding]
    """In the order in which a run meets them."""
    elsewhere: list[Finding]
    doubts: list[Finding]
    waived: list[Finding]
    first: Finding | None
    """What is foreseen to fail first."""
    restricted: frozenset[str]
    """The places that stop for want of restricted data, which is no fault of the authors'."""

    @property
    def count(self) -> str:
        """'2 in the steps to run, 5 in other code, 1 doubt'."""
        counts = [
            f"{len(self.on_plan):,} in the steps to run" if self.on_plan else "",
            f"{len(self.elsewhere):,} in other code" if self.elsewhere else "",
            plural(len(self.doubts), "doubt") if self.doubts else "",
            f"{len(self.waived):,} waived" if self.waived else "",
        ]
        return ", ".join(filter(None, counts))


def causes_of(report: Report) -> Causes:
    first = _first(report)
    confirmed = set(report.outcome.confirmed if report.outcome else ())
    groups: dict[object, list[int]] = {}
    for index in sorted(range(len(report.blockers)), key=lambda index: index != first):
        blocker = report.blockers[index]
        together = blocker.rule == "undeclared-import" and blocker.waived is None
        key = (blocker.fix_in, blocker.on_plan, blocker.likely) if together else index
        groups.setdefault(key, []).append(index)

    lists: dict[str, list[Finding]] = {"on_plan": [], "elsewhere": [], "doubts": [], "waived": []}
    opening = None
    for members in groups.values():
        blockers = [report.blockers[index] for index in members]
        finding = as_finding(blockers, confirmed=not confirmed.isdisjoint(members))
        lists[_standing(blockers[0])].append(finding)
        if members[0] == first:
            opening = finding
    restricted = frozenset(where(blocker) for blocker in report.blockers if blocker.kind == "restricted")
    return Causes(**lists, first=opening, restricted=restricted)


def _standing(blocker: Blocker) -> str:
    if blocker.waived is not None:
        return "waived"
    return "doubts" if not blocker.likely else "on_plan" if blocker.on_plan else "elsewhere"


def _first(report: Report) -> int | None:
    forecast = report.forecast
    if forecast.as_declared is not None:
        return forecast.first
    # Reports from before 0.3.0 name only the weightiest blockers.
    return next((at for at in forecast.because if report.blockers[at].mode == forecast.mode), None)


def as_finding(blockers: Sequence[Blocker], confirmed: bool = False) -> Finding:
    """One blocker, or the undeclared packages of one environment."""
    blocker, *others = blockers
    label, tone = _LABELS[blocker.confidence] if blocker.waived is None else ("Waived", "muted")
    message, fix = _undeclared(blockers) if others else (blocker.message, blocker.fix)
    return Finding(
        label=label,
        tone=tone,
        message=message,
        place=where(blocker),
        source=blocker.rule,
        excerpt=blocker.excerpt,
        line=blocker.line,
        subject=blocker.subject,
        fix=fix,
        tags=["Confirmed by the run"] * confirmed,
        note="" if blocker.waived is None else f"The author's reason: {blocker.waived}",
        also=[f"{where(other)} ({other.subject})" for other in others] or list(map(str, blocker.repeats)),
    )


def _undeclared(blockers: Sequence[Blocker]) -> tuple[str, str]:
    names = [blocker.subject for blocker in blockers]
    packages = list(dict.fromkeys(blocker.replacement for blocker in blockers if blocker.replacement))
    if unknown := [blocker.subject for blocker in blockers if not blocker.replacement]:
        packages.append(f"whatever provides {', '.join(unknown)}")
    message = f"{len(names):,} packages are used but not declared: {listed(names, 12)}."
    if not (target := blockers[0].fix_in):
        return message, f"{blockers[0].fix} Do the same for {listed(names[1:])}."
    return message, f"Add {listed(packages)} to {target}."
