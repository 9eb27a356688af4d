"""Turns what the steps did into probe values and a failure mode."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from reprolens.comparison import reruns as compare
from reprolens.ecosystems.building.built import Built
from reprolens.model.blockers import Blocker
from reprolens.model.location import Location
from reprolens.model.outcome import Difference, Failure, Probe
from reprolens.model.subject import Subject
from reprolens.runner.ran import Ran
from reprolens.runner.withheld_files import gap_behind, stand_in_among
from reprolens.sandbox.diagnosis import as_failure, excused
from reprolens.sandbox.faults import NETWORK_HINT, InconclusiveError
from reprolens.sources.listing import Listing
from reprolens.text import plural


def excuse(runs: Sequence[Ran], built: Built, listing: Listing, subject: Subject) -> None:
    """Mark as inconclusive whatever may only follow from something that we withheld."""
    for index, ran in enumerate(runs):
        stand_in = stand_in_among(ran.files_read, listing, subject)
        if stand_in and not ran.failures:
            ran.failures.append(replace(as_failure(stand_in, "execute"), step=ran.step.path))
        for number, failure in enumerate(ran.failures):
            if failure.mode != "inconclusive" and (
                cause := _withheld(failure, ran, runs[:index], built)
                or gap_behind(failure, listing, subject, ran.trace.opened["miss"])
                or ("No module named" not in failure.message and stand_in)
            ):
                ran.failures[number] = excused(failure, cause)


def _withheld(failure: Failure, ran: Ran, earlier: Sequence[Ran], built: Built) -> InconclusiveError | None:
    lacks_data, lacks_module = failure.mode == "missing_data", failure.mode == "missing_module"
    if ran.wanted_code if lacks_module else ran.wanted_network:
        return InconclusiveError("no network", "It failed after a download did.", NETWORK_HINT)
    for other in earlier:
        step = other.step
        stopped = other.failure if other.failure and other.failure.mode == "inconclusive" else None
        # Of a documented command or a tool, we do not know all that it would have made.
        is_open_ended = bool(step.at) or step.kind not in ("script", "notebook") or step.language == "shell"
        has_read_its_work = not set(other.written).isdisjoint(ran.files_read)
        feeds = step.path in ran.step.after or has_read_its_work or (lacks_data and is_open_ended)
        if stopped and (not step.does_analysis or (feeds and not lacks_module)):
            return InconclusiveError(
                stopped.error, f"It depends on {step.path}, which did not finish.", stopped.hint
            )
        if other.wanted_network and lacks_data and (feeds or not other.failure):
            return InconclusiveError("no network", f"A download in {step.path} failed.", NETWORK_HINT)
    for item in built.left_out:
        if (lacks_module and item.may_provide(failure.subject, ran.step.language)) or (
            lacks_data and item.data
        ):
            return InconclusiveError(
                "build step left out", f"{item.what} may provide what is missing.", item.hint
            )
    return None


def first_failure(runs: Sequence[Ran]) -> Failure | None:
    """One real failure settles it, whatever else was cut short."""
    failures = [ran.failure for ran in runs if ran.failure]
    return min(failures, key=lambda failure: failure.mode == "inconclusive", default=None)


def execute_probe(runs: Sequence[Ran]) -> Probe:
    failure = first_failure(runs)
    if not runs or (failure and failure.mode == "inconclusive"):
        return Probe(None, failure.error if failure else "nothing to run")
    ended = sum(not ran.failure for ran in runs)
    return Probe(0 if failure else 100, f"{ended} of {plural(len(runs), 'step')} ended cleanly")


def notebooks_probe(runs: Sequence[Ran]) -> Probe:
    notebooks = [ran for ran in runs if ran.step.kind == "notebook"]
    known = [ran for ran in notebooks if not ran.failure or ran.failure.mode != "inconclusive"]
    if not known:
        return Probe(None, "none could be judged" if notebooks else "none was run")
    ended = sum(not ran.failure for ran in known)
    unknown = f"; {len(notebooks) - len(known)} inconclusive" if len(known) < len(notebooks) else ""
    return Probe(100 * ended / len(known), f"{ended} of {len(known)} ran to the end{unknown}")


def determinism_probe(rounds: Sequence[Sequence[Ran]]) -> tuple[Probe, list[Difference]]:
    """Over the steps that ran to the end in the first round, and were not cut short by us in a later one."""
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
            key = compare.Key("printed", first.step.path)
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
