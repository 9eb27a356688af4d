"""Score many artifacts into a store, doing only what an earlier run has left to do."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing

import msgspec
from msgspec.structs import replace

from reprolens.collection.pool import Cluster, drive, open_pool
from reprolens.collection.record import Fingerprint, Queued, Record, with_report
from reprolens.collection.store import StorePath, decode_report
from reprolens.collection.worker_pool import Job
from reprolens.collection.writer import Writer, open_writer
from reprolens.errors import ReprolensError
from reprolens.model.collection import Entry, Tally
from reprolens.scoring.report import with_outcome
from reprolens.scoring.rubric import RubricSource, load_rubric
from reprolens.sources.names import absolute, shown
from reprolens.workers import Limits

DEFAULT_TIMEOUT = 600.0
DEFAULT_MEMORY = 4 * 2**30
_RUN_BY = "This run was made by reprolens"

Named = Entry | str | os.PathLike[str]
Progress = Callable[[Tally], None]


def batch(
    sources: Iterable[Named] | None,
    store: StorePath,
    *,
    rubric: RubricSource = None,
    workers: int | None = None,
    scheduler: Cluster | str | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    memory: int = DEFAULT_MEMORY,
    retry_errors: bool = False,
    rescan: bool = False,
    prune: bool = False,
    progress: Progress | None = None,
) -> Tally:
    """Check each source that is new or has changed. A failure is recorded, and the rest go on.

    With `sources` None, those in the store are looked at again. A `rubric` other than the store's rescores
    what is stored. `timeout` (seconds) and `memory` (bytes) are for each artifact. `prune` removes from the
    store all that `sources` does not name.
    """
    if isinstance(sources, str | os.PathLike):
        sources = [sources]
    wanted = None if rubric is None else load_rubric(rubric)
    with (
        closing(open_pool(workers, scheduler)) as pool,
        open_writer(store, wanted, create=sources is not None) as writer,
    ):
        tally = Tally(writer.enqueue(writer.entries() if sources is None else map(_entry, sources)))
        if prune:
            if sources is None or not tally.total:
                raise ReprolensError("To prune a store, name the sources that are to stay in it.")
            tally.removed = writer.prune()
        tally.rescored = writer.adopt_rubric()
        redo = "all" if rescan else "errors" if retry_errors else ""
        job = Job("scan", (msgspec.json.encode(writer.rubric), redo), Limits(timeout, memory))
        for results in drive(pool, writer.queue(), job, tally.total):
            writer.add(filter(None, (_settle(writer, *result) for result in results)))
            for result in results:
                _count(tally, *result)
            if progress:
                progress(tally)
        return tally


def rescore_store(store: StorePath, rubric: RubricSource) -> int:
    """Bring a store to another rubric, without reading any artifact. Returns how many reports changed."""
    with open_writer(store, load_rubric(rubric)) as writer:
        return writer.adopt_rubric()


def _entry(named: Named) -> Entry:
    entry = named if isinstance(named, Entry) else Entry(os.fspath(named))
    if not entry.source.strip():
        raise ReprolensError("A source's name is empty.")
    return Entry(absolute(entry.source), shown(absolute(entry.paper)) if entry.paper else None, entry.label)


def _count(tally: Tally, queued: Queued, new: Record | None) -> None:
    if new and new.row.error_kind:
        tally.failed += 1
    elif new:
        tally.scored += 1
    elif queued.error_kind in (None, "run", "stale"):
        tally.unchanged += 1
    else:
        tally.failed_before += 1


def _settle(writer: Writer, queued: Queued, new: Record | None) -> Record | None:
    """What to store, given what was stored before. `new` is None where the artifact is unchanged."""
    if new is None:
        old = writer.record(shown(queued.entry.source)) if queued.error_kind == "stale" else None
        return old and replace(old, row=replace(old.row, error_kind=None, error=None))
    old = writer.record(new.row.source)
    if not old or not old.report or not old.fingerprint or _has_changed(old.fingerprint, new):
        return new
    # The artifact is not known to have changed, so what was found out about it is not thrown away.
    if new.report is None:
        # A paper's error gives way to this one, so the paper must be tried again.
        fingerprint = replace(old.fingerprint, paper="") if old.row.error_kind == "paper" else old.fingerprint
        message = f"{new.row.error} The earlier report is kept."
        return replace(old, fingerprint=fingerprint).with_error("stale", message)
    if old.row.mode is None:
        return new
    before, now = decode_report(old.report), decode_report(new.report)
    outcome = before.outcome
    if outcome and before.blockers != now.blockers:
        outcome = replace(outcome, confirmed=())
    if outcome and outcome.environment and before.tool.version != now.tool.version:
        notes = outcome.environment.notes
        if not any(note.startswith(_RUN_BY) for note in notes):
            notes = (*notes, f"{_RUN_BY} {before.tool.version}.")
            outcome = replace(outcome, environment=replace(outcome.environment, notes=notes))
    now = replace(now, repaired=before.repaired, results=before.results)
    return with_report(new, with_outcome(now, outcome, writer.rubric))


def _has_changed(old: Fingerprint, new: Record) -> bool:
    if new.fingerprint is None:
        return False
    if old.content and new.fingerprint.content:
        return new.fingerprint.content != old.content
    if old.content and new.report is None:  # It may only have been copied, and a run is dear.
        return False
    return new.fingerprint.source != old.source
