"""Spend sandbox time where it pays: choose from a store, and run the most promising first."""

import time
from collections.abc import Iterator
from contextlib import closing
from itertools import takewhile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reprolens.collection.batch import DEFAULT_MEMORY, DEFAULT_TIMEOUT, Progress
from reprolens.collection.pool import Cluster, drive, open_pool
from reprolens.collection.record import Record, with_report
from reprolens.collection.store import Store, StorePath, decode_report, open_store
from reprolens.collection.worker_pool import Job
from reprolens.collection.writer import Writer, open_writer
from reprolens.model.collection import Entry, Row, Tally
from reprolens.sandbox.options import RunOptions
from reprolens.workers import Limits

# Those that were tried in vain come last, so that they never keep others from a turn.
_BEST_FIRST = (
    "error_kind IS 'run' OR mode IS 'inconclusive', forecast IS NOT 'success', forecast IS NOT 'unknown', "
    "risk, readiness DESC, source"
)
_HAS_RULE = "instr(' ' || rules || ' ', ' ' || ? || ' ')"


class Selection(Struct, frozen=True, kw_only=True):
    """All of the conditions must hold. Within a tuple, any one value will do."""

    min_score: float = 0
    max_score: float = 100
    max_risk: float = 1
    forecasts: tuple[str, ...] = ()
    blockers: tuple[str, ...] = ()
    """Rules, such as 'missing-input'."""
    without_blockers: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    again: bool = False
    """Include those that have been run to a conclusion."""


def select(store: StorePath, selection: Selection | None = None, *, top: int | None = None) -> list[Row]:
    """What `triage` would run: by forecast (success, unknown, the rest), then risk, then readiness."""
    with open_store(store) as opened:
        return list(_chosen(opened, selection or Selection(), top))


def triage(
    store: StorePath,
    selection: Selection | None = None,
    *,
    top: int | None = None,
    budget: float | None = None,
    options: RunOptions | None = None,
    workers: int | None = None,
    scheduler: Cluster | str | None = None,
    progress: Progress | None = None,
) -> list[Row]:
    """Run the `top` artifacts in the sandbox, and store each outcome. Returns their rows as they ended.

    After `budget` seconds no more are started. One runs at a time, unless `workers` or a cluster say more.
    """
    options = options or RunOptions()
    deadline = time.monotonic() + (float("inf") if budget is None else budget)
    # The run keeps its own limits. Ours is for a worker that hangs in spite of them.
    limits = Limits(options.limits.total_seconds + DEFAULT_TIMEOUT, DEFAULT_MEMORY)
    ran = []
    with (
        closing(open_pool(workers or (None if scheduler else 1), scheduler)) as pool,
        open_writer(store) as writer,
    ):
        chosen = _chosen(writer, selection or Selection(), top)
        tally = Tally(writer.enqueue(Entry(row.source) for row in chosen))
        in_time = takewhile(lambda _: time.monotonic() < deadline, writer.queue())
        job = Job("execute", (msgspec.json.encode(writer.rubric), options), limits)
        for results in drive(pool, in_time, job, tally.total, ahead=False):
            records = [_settle(writer, record) for _, record in results if record]
            writer.add(records)
            writer.save()
            ran += [record.row for record in records]
            tally.failed += sum(record.row.error_kind == "run" for record in records)
            tally.scored = len(ran) - tally.failed
            if progress:
                progress(tally)
    return ran


def _chosen(store: Store, selection: Selection, top: int | None) -> Iterator[Row]:
    conditions = ["steps > 0", "readiness BETWEEN ? AND ?", "coalesce(risk, 1) <= ?"]
    values: list[object] = [selection.min_score, selection.max_score, selection.max_risk]
    for negation, test, wanted in (
        ("", "forecast = ?", selection.forecasts),
        ("", _HAS_RULE, selection.blockers),
        ("NOT ", _HAS_RULE, selection.without_blockers),
        ("", "label = ? COLLATE NOCASE", selection.labels),
    ):
        if wanted:
            conditions.append(f"{negation}({' OR '.join([test] * len(wanted))})")
            values += wanted
    if not selection.again:
        conditions.append("(mode IS NULL OR mode = 'inconclusive')")
    return store.select(" AND ".join(conditions), values, _BEST_FIRST, top)


def _settle(writer: Writer, new: Record) -> Record:
    """The run's report takes the place of the stored one, but for its paper."""
    old = writer.record(new.row.source)
    if old is None or old.report is None:
        return new
    if new.report is None:
        return old.with_error("run", new.row.error or "")
    report = replace(decode_report(new.report), paper=decode_report(old.report).paper)
    in_vain = report.outcome if report.outcome and report.outcome.mode == "inconclusive" else None
    if in_vain and old.row.mode not in (None, "inconclusive"):
        return old.with_error("run", f"{in_vain.reason} The earlier outcome is kept.")
    new = with_report(replace(new, row=replace(new.row, seconds=old.row.seconds)), report)
    if new.fingerprint and not new.fingerprint.matches(old.fingerprint):
        # The next batch rates the paper afresh.
        new = replace(new, fingerprint=replace(new.fingerprint, paper=""))
    if old.row.error_kind == "paper":
        return new.with_error("paper", old.row.error or "")
    return new.with_error("run", in_vain.reason) if in_vain else new
