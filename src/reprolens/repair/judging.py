"""Tells how far a run got, what it proves, and what is left for the author."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from reprolens.model.blockers import Blocker
from reprolens.model.location import Location
from reprolens.model.outcome import Failure, Outcome
from reprolens.model.repair import Repair, Request
from reprolens.repair.draft import Claim

_END = (2**62, 0)


def _stops(outcome: Outcome) -> dict[str, Failure]:
    return {f.step: f for f in reversed(outcome.failures) if f.step and f.probe in ("execute", "notebooks")}


def _reached(outcome: Outcome) -> dict[str, tuple[int, int]]:
    """The cell and line at which each step stopped."""
    stops = _stops(outcome)

    def place(path: str) -> tuple[int, int]:
        stop = stops.get(path)
        return (stop.cell or 0, stop.line or 0) if stop and stop.path == path else (0, 0)

    return {step.path: _END if step.mode == "success" else place(step.path) for step in outcome.steps}


def ended(outcome: Outcome) -> set[str]:
    return {step.path for step in outcome.steps if step.mode == "success"}


def is_installed(outcome: Outcome) -> bool:
    return bool(outcome.environment and outcome.environment.interpreters)


def progress_of(outcome: Outcome) -> tuple[int, ...]:
    """Greater for a run that got further."""
    stops = [place for place in _reached(outcome).values() if place != _END]
    past_imports = sum(step.mode != "missing_module" for step in outcome.steps)
    cells, lines = sum(cell for cell, _ in stops), sum(line for _, line in stops)
    return len(ended(outcome)), is_installed(outcome), past_imports, cells, lines


def is_worse(outcome: Outcome, declared: Outcome) -> bool:
    """Whether something that worked as declared works no more."""
    # An install that we cut short says nothing against it, unless a step that ended is at stake.
    is_broken = is_installed(declared) and outcome.mode == "install_dep"
    if is_broken or not ended(declared) <= ended(outcome):
        return True
    now, stops = _reached(outcome), _stops(outcome)
    return any(
        now[path][0] < cell and path in stops and stops[path].mode != "inconclusive"
        for path, (cell, _) in _reached(declared).items()
        if path in now
    )


def judged(claims: Iterable[Claim], outcome: Outcome | None) -> tuple[Repair, ...]:
    if outcome is None:
        return tuple(item.repair for item in claims)
    reached = _reached(outcome)

    def is_passed(at: Location) -> bool:
        return reached.get(at.path, (0, 0)) > (at.cell or 0, at.line or _END[0] - 1)

    def is_proved(item: Claim) -> bool:
        if item.past is not None:
            return any(map(is_passed, item.past))
        used = outcome.environment.files if outcome.environment else ()
        is_elsewhere = item.repair.kind.endswith("-requirement") and item.repair.path not in used
        return is_installed(outcome) and not is_elsewhere

    return tuple(replace(item.repair, proof="proved" if is_proved(item) else "not-proved") for item in claims)


def left_to_author(
    asked: Iterable[Request], blockers: Sequence[Blocker], outcome: Outcome | None
) -> tuple[Request, ...]:
    """Our own questions, the blockers that remain, and the failures that none of these explains."""
    reached = _reached(outcome) if outcome else {}

    def is_passed(path: str | None, cell: int | None) -> bool:
        return reached.get(path or "") == _END or bool(cell and cell < reached.get(path or "", (0, 0))[0])

    left = {item.subject: item for item in asked if not is_passed(item.path, item.cell)}
    confirmed = set(outcome.confirmed) if outcome else set()
    for index, blocker in enumerate(blockers):
        if index in confirmed or (blocker.likely and not is_passed(blocker.path, blocker.cell)):
            message = f"{blocker.message.rstrip('.')}. {blocker.fix}"
            at = Request(
                subject=blocker.subject,
                message=message,
                path=blocker.path,
                cell=blocker.cell,
                line=blocker.line,
            )
            left.setdefault(blocker.subject, at)
    places = {(item.path, item.cell, item.line) for item in left.values()}
    for failure in outcome.failures if outcome else ():
        is_known = failure.subject in left or (failure.path, failure.cell, failure.line) in places
        if failure.mode != "inconclusive" and not is_known:
            left[failure.subject or failure.message] = Request(
                subject=failure.subject or failure.error,
                message=f"The run stops here. {failure.error}: {failure.message}",
                path=failure.path,
                cell=failure.cell,
                line=failure.line,
            )
    return tuple(left.values())
