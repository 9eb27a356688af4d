"""Tells how far a run got, and what is left for the author."""

from collections.abc import Iterable, Sequence

from reprolens.model.blockers import Blocker
from reprolens.model.outcome import Failure, Outcome
from reprolens.model.repair import Request

_END = (2**62, 0)
_Step = tuple[str, str]
"""Its path and its command, since one script may be run with several."""


def _stops(outcome: Outcome) -> dict[_Step, Failure]:
    steps = (step for step in outcome.steps if step.failure is not None)
    return {(step.path, step.command): outcome.failures[step.failure or 0] for step in steps}


def _reached(outcome: Outcome) -> dict[_Step, tuple[int, int]]:
    """The cell and line at which each step stopped."""
    stops = {
        step: (stop.cell or 0, (stop.line or 0) if stop.path == step[0] else 0)
        for step, stop in _stops(outcome).items()
    }
    return {(step.path, step.command): _END for step in outcome.steps} | stops


def _ended(outcome: Outcome) -> set[_Step]:
    return {step for step, place in _reached(outcome).items() if place == _END}


def is_installed(outcome: Outcome) -> bool:
    return bool(outcome.environment and outcome.environment.interpreters)


def progress_of(outcome: Outcome) -> tuple[int, ...]:
    """Greater for a run that got further."""
    stops = [place for place in _reached(outcome).values() if place != _END]
    past_imports = sum(step.mode != "missing_module" for step in outcome.steps)
    at_work = sum(step.reach is not None for step in outcome.steps)
    absent = sum(len(step.reach.absent) for step in outcome.steps if step.reach)
    cells, lines = sum(cell for cell, _ in stops), sum(line for _, line in stops)
    return len(_ended(outcome)), is_installed(outcome), past_imports, at_work, -absent, cells, lines


def is_worse(outcome: Outcome, declared: Outcome) -> bool:
    """Whether something that worked as declared works no more."""
    # An install that we cut short says nothing against it, unless a step that ended is at stake.
    is_broken = is_installed(declared) and outcome.mode == "install_dep"
    if is_broken or not _ended(declared) <= _ended(outcome):
        return True
    now, stops = _reached(outcome), _stops(outcome)
    return any(
        now[path][0] < cell and path in stops and stops[path].mode != "inconclusive"
        for path, (cell, _) in _reached(declared).items()
        if path in now
    )


def left_to_author(
    asked: Iterable[Request], blockers: Sequence[Blocker], outcome: Outcome | None
) -> tuple[Request, ...]:
    """Our own questions, the blockers that remain, and the failures that none of these explains."""
    places_reached = (
        sorted(_reached(outcome).items(), key=lambda item: item[1], reverse=True) if outcome else []
    )
    reached = {path: place for (path, _), place in places_reached}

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
