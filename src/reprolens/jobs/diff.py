"""Compares two reports."""

import os
from collections import Counter
from collections.abc import Callable, Hashable
from pathlib import Path

import msgspec

from reprolens.errors import ReprolensError
from reprolens.model.blockers import Blocker
from reprolens.model.diff import Change, Diff
from reprolens.model.report import Report
from reprolens.scoring.formulas import tidy
from reprolens.scoring.report import rescore
from reprolens.scoring.rubric import RubricSource, load_rubric
from reprolens.text import decode

ReportSource = Report | str | os.PathLike[str]
MAX_REPORT_BYTES = 256 * 2**20


class _Versioned(msgspec.Struct):
    schema: int


def load_report(source: ReportSource) -> Report:
    """A report saved with `--format json`."""
    if isinstance(source, Report):
        return source
    try:
        with Path(source).open("rb") as file:
            data = file.read(MAX_REPORT_BYTES + 1)
        if len(data) > MAX_REPORT_BYTES:
            raise ReprolensError(
                f"{source} is larger than {MAX_REPORT_BYTES >> 20} MiB, the limit for a report."
            )
        text = decode(data)
        if (schema := msgspec.json.decode(text, type=_Versioned).schema) > 1:
            raise ReprolensError(f"{source} has schema {schema}: it needs a newer reprolens.")
        return msgspec.json.decode(text, type=Report)
    except OSError as error:
        raise ReprolensError(f"Cannot read {source}: {error.strerror}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise ReprolensError(f"{source} is not a report from `check --format json`: {error}") from error


def diff(old: ReportSource, new: ReportSource, *, rubric: RubricSource = None) -> Diff:
    """What got better and worse. With a `rubric`, both reports are first scored by it."""
    before, after = load_report(old), load_report(new)
    if rubric is not None:
        loaded = load_rubric(rubric)
        before, after = rescore(before, loaded), rescore(after, loaded)
    metrics = [
        Change(name, before.readiness.metrics[name].score, metric.score)
        for name, metric in after.readiness.metrics.items()
        if name in before.readiness.metrics
    ]
    unread_before = {item.path for item in before.unread}
    fixed, new_blockers = _unmatched(_active(before), _active(after))
    return Diff(
        same_rubric=before.rubric.sha256 == after.rubric.sha256,
        readiness=Change("readiness", before.readiness.score, after.readiness.score),
        unclamped=Change("unclamped", tidy(before.readiness.unclamped), tidy(after.readiness.unclamped)),
        risk=Change("risk", before.forecast.known_risk, after.forecast.known_risk),
        outcome=Change("outcome", _outcome_score(before), _outcome_score(after)),
        metrics=tuple(change for change in metrics if change.old != change.new),
        new_blockers=tuple(new_blockers),
        fixed_blockers=tuple(fixed),
        newly_unread=tuple(item for item in after.unread if item.path not in unread_before),
        newly_unknown=before.forecast.covers_plan and not after.forecast.covers_plan,
        results=(_verdict(before), _verdict(after)),
    )


def _outcome_score(report: Report) -> float | None:
    return report.outcome.score if report.outcome else None


def _verdict(report: Report) -> str | None:
    return report.results.verdict if report.results else None


def _active(report: Report) -> list[Blocker]:
    return [blocker for blocker in report.blockers if blocker.waived is None]


def _unmatched(old: list[Blocker], new: list[Blocker]) -> tuple[list[Blocker], list[Blocker]]:
    """A blocker stays the same one when its line moves, and when its file is renamed."""
    identities: list[Callable[[Blocker], Hashable]] = [
        lambda blocker: (blocker.rule, blocker.subject, blocker.path),
        lambda blocker: (blocker.rule, blocker.subject),
    ]
    for identity in identities:
        old, new = _without(old, new, identity), _without(new, old, identity)
    return old, new


def _without(
    these: list[Blocker], those: list[Blocker], identity: Callable[[Blocker], Hashable]
) -> list[Blocker]:
    spare = Counter(map(identity, those))
    left = []
    for blocker in these:
        spare[identity(blocker)] -= 1
        if spare[identity(blocker)] < 0:
            left.append(blocker)
    return left
