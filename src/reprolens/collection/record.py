"""What passes between the store and the workers."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reprolens.model.collection import Entry, ErrorKind, Row
from reprolens.model.report import Report
from reprolens.sources.names import shown

_MAX_ERROR_CHARACTERS = 1000


class Fingerprint(Struct, frozen=True, array_like=True):
    """What a result was made from. While this stays the same, so would the result."""

    source: str
    paper: str
    tool: str
    content: str = ""
    """Set once it has been run, so that the outcome outlasts a copy or a touch. See `Origin.content_id`."""

    def matches(self, other: Fingerprint | None) -> bool:
        return other is not None and replace(other, content=self.content) == self


class Queued(Struct, frozen=True):
    """An artifact to work on, and what the store has on it."""

    entry: Entry
    fingerprint: Fingerprint | None
    error_kind: ErrorKind | None


class Record(Struct, frozen=True):
    """With no fingerprint, the next batch tries the artifact again."""

    row: Row
    fingerprint: Fingerprint | None = None
    report: bytes | None = None
    """As JSON, so that workers do the encoding and not the one driver."""
    gains: dict[str, float] = {}

    def with_error(self, kind: ErrorKind, message: str) -> Record:
        message = shown(message)[:_MAX_ERROR_CHARACTERS]
        return replace(self, row=replace(self.row, error_kind=kind, error=message))


def unscored(entry: Entry, fingerprint: Fingerprint | None = None, seconds: float = 0) -> Record:
    return Record(Row(shown(entry.source), entry.label, entry.paper, seconds=round(seconds, 3)), fingerprint)


def with_report(record: Record, report: Report) -> Record:
    active = [blocker.rule for blocker in report.blockers if blocker.likely]
    outcome, paper = report.outcome, report.paper
    row = replace(
        record.row,
        commit=report.subject.commit,
        date=report.subject.date,
        readiness=report.readiness.score,
        categories={key: category.score for key, category in report.readiness.categories.items()},
        risk=report.forecast.known_risk,
        forecast=report.forecast.mode,
        blockers=len(active),
        rules=tuple(sorted(set(active))),
        steps=len(report.inventory.steps),
        unread=len(report.unread),
        outcome=outcome.score if outcome else None,
        mode=outcome.mode if outcome else None,
        repaired=report.repaired.outcome.mode if report.repaired and report.repaired.outcome else None,
        results=report.results.verdict if report.results else None,
        composite=report.composite.score,
        paper_low=paper.wsm.low if paper else None,
        paper_high=paper.wsm.high if paper else None,
        paper_verdict=paper.verdict if paper else None,
    )
    gains = {fix.metric: fix.gain for fix in report.readiness.fixes}
    return Record(row, record.fingerprint, msgspec.json.encode(report), gains)
