"""Puts the documented steps in order, and adds the evident ones where documents are silent."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from reprolens.facts.plan import PlanStep
from reprolens.languages.shell import unwrap
from reprolens.project.layout import is_outside, joined
from reprolens.project.plan.documented import Candidate, DocumentReader
from reprolens.project.plan.evident import Evident
from reprolens.project.plan.graph import ScriptGraph, is_compiling, is_named, is_notebook
from reprolens.project.plan.ordering import producers_first, producers_of
from reprolens.project.plan.script_steps import in_one_session, script_step
from reprolens.readers.paths import folder_of, name_of, suffix_of


def arrange(
    chosen: list[Candidate], documents: list[DocumentReader], main: tuple[str, ...], evident: Evident
) -> list[PlanStep]:
    """`main` holds the paths of the main README's documents."""
    named = list(dict.fromkeys(path for document in documents for path in document.named))
    analysing = {item.section for item in chosen if item.step.does_analysis}
    complete = [item for item in chosen if not item.step.lacks]
    # A section on building or on the data may stand below the one on running.
    first = [item.step for item in complete if item.section not in analysing]
    rest = [item.step for item in complete if item.section in analysing]
    told = [item for item in chosen if item.step.does_analysis and item.source != "described"]
    if not told:
        found = [step for step in evident.steps(named) if step.path not in _paths(first)]
        rest = _with_evident(rest, found, named, evident)
    elif all(item.section.path not in main for item in told):
        rest += _in_other_parts({folder_of(item.section.path) for item in told}, named, evident)
    else:
        rest = _under_master(rest, named, evident, is_typed=any(item.source == "typed" for item in told))
    if told:
        rest += _notebooks_beside([item.step for item in told], rest, named, evident)
    makers = producers_of(rest, evident.programs)
    if all(item.source == "collective" for item in told):
        rest = list(producers_first(rest, makers))
    steps = _with_build([*first, *_with_producers(rest, makers)], evident, is_documented=bool(told))
    if any(document.shares_session for document in documents):
        steps = list(_with_shared_session(steps))
    return steps if any(step.kind != "preparation" for step in steps) else []


def _paths(steps: list[PlanStep]) -> set[str]:
    return {step.path for step in steps}


def _with_evident(
    described: list[PlanStep], found: list[PlanStep], named: list[str], evident: Evident
) -> list[PlanStep]:
    """A workflow or master script stands alone. Other scripts go in the README's order."""
    if len(found) == 1 and (found[0].kind == "workflow" or found[0].path == evident.master):
        return found
    if len(described) > 2 and 2 * len(described) >= len(found):
        # The README accounts for the results, so a script that it never names counts only for what it makes.
        makers = producers_of(found, evident.programs, unshipped=True)
        needed = {*named, *(maker for step in described for maker in makers.get(step.path, ()))}
        found = [step for step in found if step.path in needed]
    steps = list({step.path: step for step in (*found, *described)}.values())
    if any(name_of(step.path)[0].isdigit() for step in steps):
        return steps
    rank = {path: number for number, path in enumerate(named)}
    return sorted(steps, key=lambda step: rank.get(step.path, len(rank)))


def _in_other_parts(folders: set[str], named: list[str], evident: Evident) -> list[PlanStep]:
    """The evident steps outside the folders that have instructions, where those are the lesser part."""
    heads = tuple(f"{folder}/" for folder in folders)
    found = evident.steps(named)
    outside = [step for step in found if not step.path.startswith(heads)]
    return outside if len(outside) > max(2, 2 * (len(found) - len(outside))) else []


def _under_master(
    steps: list[PlanStep], named: list[str], evident: Evident, *, is_typed: bool
) -> list[PlanStep]:
    """A master script that the README names takes the place of the steps that it starts."""
    master = evident.master
    if master is None or master not in named or master in _paths(steps):
        return steps
    started = evident.graph.reached_from([master], imports=False)
    place = next((index for index, step in enumerate(steps) if step.path in started), None if is_typed else 0)
    if place is None:
        return steps
    step = script_step(master, evident.programs, "The README names it, and it starts the other scripts.")
    return [*steps[:place], step, *(later for later in steps[place:] if later.path not in started)]


def _notebooks_beside(
    told: list[PlanStep], steps: list[PlanStep], named: list[str], evident: Evident
) -> list[PlanStep]:
    """Notebooks that the README gives no order to run, where it gives one for no notebook and no master.

    If it only shows how to use a tool, they are the analysis. Otherwise a notebook follows the steps where it
    reads what they write, or the README names it and its name says that it makes results.
    """
    started = {call.script for step in steps for call in step.calls if call.script}
    started |= evident.graph.reached_from(started, imports=False)
    if any(map(is_notebook, started)) or any(
        step.kind == "workflow" or step.path == evident.master for step in (*told, *steps)
    ):
        return []
    reason = "Undocumented: a notebook."
    notebooks = [script_step(path, evident.programs, reason) for path in evident.meant_by("notebooks", "")]
    makers = producers_of([*steps, *notebooks], evident.programs)
    shows_tool = all(step.kind == "command" or evident.is_in_package(step.path) for step in told)
    chosen = [
        step
        for step in notebooks
        if shows_tool
        or makers[step.path].keys() & started
        or (step.path in named and is_named(step.path, "last_stage"))
    ]
    return list(producers_first(chosen, producers_of(chosen, evident.programs)))


def _with_producers(steps: list[PlanStep], makers: dict[str, dict[str, str]]) -> Iterator[PlanStep]:
    earlier: set[str] = set()
    for step in steps:
        after = tuple(path for path in makers[step.path] if path in earlier)
        yield replace(step, after=after) if after else step
        earlier.add(step.path)


def _with_build(steps: list[PlanStep], evident: Evident, *, is_documented: bool) -> list[PlanStep]:
    """Compiled code is built before the step that starts its program, or where it is all that there is."""
    kinds = {step.kind for step in steps}
    if "build" in kinds or not evident.has_compiled_code:
        return steps
    needing = (index for index, step in enumerate(steps) if _starts_unbuilt_program(step, evident.graph))
    place = next(needing, None)
    if place is not None:
        build = evident.build(steps[place].folder)
    else:
        is_due = not is_documented and kinds.isdisjoint(("notebook", "workflow"))
        build, place = evident.build(evident.layout.home) if is_due else None, 0
    return [*steps[:place], build, *steps[place:]] if build else steps


def _starts_unbuilt_program(step: PlanStep, graph: ScriptGraph) -> bool:
    commands = [unwrap(command) for command in graph.commands_of([step])]
    if step.kind == "workflow" or any(map(is_compiling, commands)):
        return False
    started = (joined(step.folder, command.words[0]) for command in commands if "/" in command.words[0])
    programs = (path for path in started if suffix_of(path) in ("", "out", "exe", "x"))
    return any(not is_outside(path) and not graph.layout.has_file(path) for path in programs)


def _with_shared_session(steps: list[PlanStep]) -> Iterator[PlanStep]:
    def is_plain_r(step: PlanStep) -> bool:
        has_arguments = any(call.arguments for call in step.calls)
        return suffix_of(step.path) == "r" and len(step.calls) == 1 and not step.absent and not has_arguments

    for is_r, group in groupby(steps, key=is_plain_r):
        run = list(group)
        yield from [in_one_session(run)] if is_r and len(run) > 1 else run
