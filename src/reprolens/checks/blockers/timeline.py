"""When a run of the plan meets a place in the artifact, if it ever does."""

from bisect import bisect_right
from collections import defaultdict

from reprolens.facts.artifact import Facts
from reprolens.facts.code import Import
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared
from reprolens.model.location import Location

type Moment = tuple[int, float, int, int]
"""The step, the place among its events, and the cell and line."""
INSTALLATION = -1
"""The step before all others."""
_BEFORE_EVENTS = -1.0


class Timeline:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._events: dict[tuple[Location | None, Location], Moment] = {}
        self._entered: dict[str, tuple[int, float]] = {}
        self._imported: set[str] = set()
        self._places: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        """For each file, the cell, line and index of its events in the first step that enters it."""
        for trace in facts.traces:
            new = set(trace.files) - self._entered.keys()
            for index, event in enumerate(trace.events):
                via = getattr(event, "via", None) or event.at
                moment = (trace.step, index, 0, 0)
                for key in ((via, event.at), (via, via), (None, event.at)):
                    self._events.setdefault(key, moment)
                if isinstance(event, Import) and event.found:
                    self._imported.add(event.found)
                    self._entered.setdefault(event.found, (trace.step, index + 0.25))
                if via.path in new:
                    self._entered.setdefault(via.path, (trace.step, index - 0.75))
                    self._places[via.path].append((via.cell or 0, via.line or 0, index))
            for path in new:
                self._entered.setdefault(
                    path, (trace.step, len(trace.events) if path != trace.files[0] else 0)
                )
        if not facts.plan.steps:  # With nothing to run, any script may be the one that a reader uses.
            self._entered = {script.path: (number, 0) for number, script in enumerate(facts.scripts)}
        for places in self._places.values():
            places.sort()
        for number, step in enumerate(facts.plan.steps):
            self._entered.setdefault(step.path, (number, _BEFORE_EVENTS))
            self._imported -= {step.path, *(call.script for call in step.calls)}
            for at in filter(None, (step.at, *(call.command.at for call in step.calls))):
                self._events.setdefault((None, at), (number, _BEFORE_EVENTS, 0, at.line or 0))

    def enters(self, path: str) -> bool:
        return path in self._entered

    def moment_of(self, finding: Finding, *, installs: bool, parses: bool) -> Moment | None:
        """`installs`: it stops the installation. `parses`: it stops its file before the first statement."""
        at, via = finding.at, finding.via
        if installs and at.path not in self._facts.script_at:
            return INSTALLATION, 0, 0, at.line or 0
        if moment := self._events.get((via, at)):
            return moment
        if finding.in_function:
            return None
        place = via or at
        # A finding with `via` belongs to a run of that file itself, and not to one that imports it.
        if place.path not in self._entered or (via and via.path in self._imported):
            return None
        step, index = self._entered[place.path]
        cell, line = place.cell or 0, place.line or 0
        earlier = bisect_right(self._places[place.path], (cell, line, -1))
        if earlier and not (parses and place.cell is None):
            index = self._places[place.path][earlier - 1][2] + 0.5
        return step, index, cell, line


@shared
def timeline(facts: Facts) -> Timeline:
    return Timeline(facts)
