"""Turns what the tasks did into probe values and a failure mode."""

import re
from collections.abc import Sequence

from reprolens.comparison import reruns as compare
from reprolens.ecosystems.building.built import Built, LeftOut
from reprolens.knowledge.package_tables import canonical, providers, pypi_name
from reprolens.model.blockers import Blocker
from reprolens.model.location import Location
from reprolens.model.outcome import Difference, Failure, Probe
from reprolens.model.report import Report
from reprolens.runner.rounds import Ran
from reprolens.runner.withheld_files import gap_behind
from reprolens.sandbox.diagnosis import excused
from reprolens.sandbox.faults import NETWORK_HINT, InconclusiveError
from reprolens.sources.listing import Listing
from reprolens.text import plural


def excuse(runs: Sequence[Ran], built: Built, listing: Listing, report: Report) -> None:
    """Mark as inconclusive the failures that may only follow from something that we withheld."""
    for index, ran in enumerate(runs):
        if ran.failure and ran.failure.mode != "inconclusive":
            cause = _withheld(ran.failure, ran, runs[:index], built) or gap_behind(
                ran.failure, listing, report
            )
            ran.failure = excused(ran.failure, cause) if cause else ran.failure


def _withheld(failure: Failure, ran: Ran, earlier: Sequence[Ran], built: Built) -> InconclusiveError | None:
    lacks_data = failure.mode == "missing_data"
    if ran.wanted_code if failure.mode == "missing_module" else ran.wanted_network:
        return InconclusiveError("no network", "It failed after a download did.", NETWORK_HINT)
    for other in earlier:
        stopped = other.failure if other.failure and other.failure.mode == "inconclusive" else None
        feeds = other.task.name in ran.task.after or (lacks_data and other.task.kind == "entry_point")
        if stopped and feeds and failure.mode != "missing_module":
            return InconclusiveError(
                stopped.error, f"It depends on {other.task.name}, which did not finish.", stopped.hint
            )
        if other.wanted_network and lacks_data and (feeds or not other.failure):
            return InconclusiveError("no network", f"A download in {other.task.name} failed.", NETWORK_HINT)
    for item in built.left_out:
        if (failure.mode == "missing_module" and _may_provide(item, failure.subject, ran.task.language)) or (
            lacks_data and item.data
        ):
            return InconclusiveError(
                "build step left out", f"{item.what} may provide what is missing.", item.hint
            )
    return None


def _may_provide(item: LeftOut, module: str, language: str) -> bool:
    if item.modules == "named":
        top = module.partition(".")[0]
        return pypi_name(item.named) in (canonical(top), *providers(top))
    return item.modules == "any" or language != "python"


def deciding(runs: Sequence[Ran]) -> list[Ran]:
    """The entry points; without one, every notebook; without those, the scripts."""
    for kind in ("entry_point", "notebook"):
        if chosen := [ran for ran in runs if ran.task.kind == kind]:
            return chosen
    return list(runs)


def first_failure(runs: Sequence[Ran]) -> Failure | None:
    """One real failure settles it, whatever else was cut short."""
    failures = [ran.failure for ran in runs if ran.failure]
    return min(failures, key=lambda failure: failure.mode == "inconclusive", default=None)


def execute_probe(runs: Sequence[Ran]) -> Probe:
    failure = first_failure(runs)
    if not runs or (failure and failure.mode == "inconclusive"):
        return Probe(None, failure.error if failure else "nothing to run")
    noun = runs[0].task.kind.replace("_", " ")
    return Probe(
        0 if failure else 100,
        f"{sum(not r.failure for r in runs)} of {plural(len(runs), noun)} ended cleanly",
    )


def notebooks_probe(runs: Sequence[Ran]) -> Probe:
    notebooks = [r for r in runs if r.task.kind == "notebook" or not r.task.command]
    known = [ran for ran in notebooks if not ran.failure or ran.failure.mode != "inconclusive"]
    if not known:
        return Probe(None, "none could be judged" if notebooks else "none was run")
    ended = sum(not ran.failure for ran in known)
    unknown = f"; {len(notebooks) - len(known)} inconclusive" if len(known) < len(notebooks) else ""
    return Probe(100 * ended / len(known), f"{ended} of {len(known)} ran to the end{unknown}")


def determinism_probe(rounds: Sequence[Sequence[Ran]]) -> tuple[Probe, list[Difference]]:
    """Over the tasks that ran to the end in the first round, and were not cut short by us in a later one."""
    compared = 0
    changed: list[Difference] = []
    for first, *later in zip(*rounds, strict=False):
        if first.failure or any(ran.failure and ran.failure.mode == "inconclusive" for ran in later):
            continue
        keys = set(first.outputs).union(*(ran.outputs for ran in later))
        found: dict[compare.Key, Difference] = {}
        for ran in reversed(later):
            found |= compare.differences(first.outputs, ran.outputs, "rerun")
        if failure := first_failure(later):
            said = f"{failure.error}: {failure.message}"
            key = compare.Key("printed", first.task.name)
            keys.add(key)
            found[key] = Difference(
                against="rerun", kind="printed", path=key.path, expected="ran to the end", found=said
            )
        compared += len(keys)
        changed += found.values()
    if not compared:
        return Probe(None, "no outputs to compare"), []
    equal = compared - len(changed)
    detail = f"{equal} of {plural(compared, 'output')} equal over {len(rounds)} runs"
    return Probe(100 * equal / compared, detail), changed


def confirmed(blockers: Sequence[Blocker], failures: Sequence[Failure]) -> tuple[int, ...]:
    real = [failure for failure in failures if failure.mode != "inconclusive"]
    return tuple(i for i, blocker in enumerate(blockers) if any(_confirms(f, blocker) for f in real))


def _confirms(failure: Failure, blocker: Blocker) -> bool:
    places = {Location(blocker.path, blocker.cell, blocker.line), *blocker.repeats}
    at = Location(failure.path or "", failure.cell, failure.line)
    same_place = bool(failure.line) and (at in places or failure.raised_at in places)
    ours, theirs = failure.subject.lower(), blocker.subject.lower()
    if failure.mode != blocker.mode:
        return same_place and bool(ours) and ours in theirs
    if not ours:
        return same_place
    if failure.mode == "missing_data":
        return same_place or ours.removeprefix("./") == theirs.removeprefix("./")
    if failure.mode == "code_error":
        same_cell = any((place.path, place.cell) == (at.path, at.cell) for place in places)
        return same_place or (same_cell and theirs.rpartition(".")[2] == ours)
    named = re.match(r"[\w.-]*", theirs)
    return ours == theirs or f"{named[0] if named else ''}.".startswith(f"{ours}.")
