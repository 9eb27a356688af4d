"""What the plan cannot do without. None of it is a fault of the artifact's."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import get_args

from reprolens.facts.artifact import Facts
from reprolens.facts.plan import PlanStep
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.facts.trace import Resource
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.shell import unwrap
from reprolens.model.inventory import Input, Need, NeedKind
from reprolens.model.location import Location

MAX_OF_KIND = 3
_OPENINGS: dict[NeedKind, str] = {"gpu": "The code insists on a GPU", "network": "The steps use the network"}
_LONG = re.compile(r"(?i)hour|day|week|\d ?h(?:rs?)?\b")
_SUDO = re.compile(r"(?:^|[\s;&|(])sudo\s")


def needs(facts: Facts, inputs: list[Input]) -> tuple[Need, ...]:
    found = [*_data(facts, inputs), *_resources(facts), *_software(facts), *_root(facts)]
    stated = [need for need in facts.project.stated_needs if need.kind != "data"]
    # A step of minutes is not worth a word beside one of hours.
    long = [need for need in stated if need.kind == "time" and _LONG.search(need.message)]
    found += [need for need in stated if need.kind != "time" or need in long or not long]
    counts: Counter[str] = Counter()
    kept = []
    distinct: dict[tuple[str, str], Need] = {}
    for need in found:
        distinct.setdefault((need.kind, need.message), need)
    for need in distinct.values():
        counts[need.kind] += 1
        if counts[need.kind] <= MAX_OF_KIND:
            kept.append(need)
    return tuple(sorted(kept, key=lambda need: get_args(NeedKind).index(need.kind)))


def _need(kind: NeedKind, message: str, at: Location) -> Need:
    return Need(kind, message, at.path, at.line, at.cell)


def _place(step: PlanStep) -> Location:
    return step.at or Location(step.path)


def _data(facts: Facts, inputs: list[Input]) -> Iterator[Need]:
    statuses = {item.status for item in inputs}
    for item in inputs:
        if item.status == "restricted" and (restriction := facts.project.data.restriction_on(item.path)):
            yield _need("data", f"Access to the data is restricted: {restriction.route}", restriction.at)
    # A README may tell where data came from that it also ships, or that the code fetches.
    if "missing" in statuses or not (statuses or facts.project.data.files or facts.project.data.downloads):
        yield from (need for need in facts.project.stated_needs if need.kind == "data")
        for restriction in facts.project.data.restrictions[:1] if not statuses else ():
            yield _need("data", f"Access to the data is restricted: {restriction.route}", restriction.at)


def _resources(facts: Facts) -> Iterator[Need]:
    """One need for each kind, at its first use."""
    uses = [event for trace in facts.traces for event in trace.events if isinstance(event, Resource)]
    for step in facts.plan.steps:
        if step.kind == "download" and step.at and step.at.path == step.path and step.calls:
            uses.append(Resource("network", step.calls[0].command.program, step.at))
    for kind, opening in _OPENINGS.items():
        if certain := [use for use in uses if use.kind == kind and use.certain]:
            hosts = (use.subject.split("/")[2] if "://" in use.subject else use.subject for use in certain)
            first, *others = dict.fromkeys(name.rpartition("@")[2].replace(UNKNOWN, "…") for name in hosts)
            named = ", ".join([first, *others[:2]]) + (" and others" if others[2:] else "")
            yield _need(kind, f"{opening}: {named}", certain[0].at)


def _commands(facts: Facts) -> Iterator[Command]:
    yield from (
        call.command for step in facts.plan.steps if step.at or step.kind == "workflow" for call in step.calls
    )
    for trace in facts.traces:
        yield from (event for event in trace.events if isinstance(event, Command) and event.certain)


def _software(facts: Facts) -> Iterator[Need]:
    programs, packages = table("plan")["licensed_programs"], table("plan")["licensed_packages"]
    for step in facts.plan.steps:
        if name := programs.get(step.language):
            other = " (Octave runs some of it)" if step.language == "matlab" else ""
            yield _need("software", f"The code is for {name}, which needs a licence{other}.", _place(step))
    languages = {step.language for step in facts.plan.steps}
    for command in _commands(facts):
        program = unwrap(command).program.lower().partition("-")[0]
        if program in programs and program not in languages:
            yield _need("software", f"A step calls {programs[program]}, which needs a licence.", command.at)
        if command.program in words("plan", "schedulers"):
            yield _need("software", f"A step calls {command.program}, which needs a cluster.", command.at)
    entered = [
        *(call.script for call in facts.plan.calls),
        *(path for trace in facts.traces for path in trace.files),
    ]
    for script in filter(None, map(facts.script_at.get, dict.fromkeys(filter(None, entered)))):
        for item in script.imports:
            name = packages.get(item.module.partition(".")[0].lower())
            if name and not item.guarded and not item.deferred and not item.level:
                yield _need("software", f"The code uses {name}, which needs a licence.", item.at)


def _root(facts: Facts) -> Iterator[Need]:
    places = [_place(step) for step in facts.plan.steps if _SUDO.search(step.command)]
    with_sudo: dict[tuple[str, int | None], set[int]] = {}
    for command in _commands(facts):
        at = command.at
        if (at.path, at.cell) not in with_sudo:
            text = script.text.get(at.cell, "") if (script := facts.script_at.get(at.path)) else ""
            lines = enumerate(text.split("\n") if "sudo" in text else (), 1)
            with_sudo[at.path, at.cell] = {number for number, line in lines if re.search(r"\bsudo ", line)}
        if at.line in with_sudo[at.path, at.cell] and not command.guarded:
            places.append(at)
    return (_need("privilege", "A step calls sudo, so it needs root.", at) for at in places)
