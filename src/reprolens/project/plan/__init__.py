"""Works out what a careful reader would run."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from reprolens.facts.plan import Plan, PlanStep
from reprolens.facts.project import Readme, Task, Workflow
from reprolens.facts.shell import Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import unwrap
from reprolens.project.layout import is_outside, joined
from reprolens.project.plan.absences import absent_dependency_files, settle_absences
from reprolens.project.plan.documented import MAX_INSTRUCTIONS, Candidate, DocumentReader
from reprolens.project.plan.evident import Evident
from reprolens.project.plan.graph import ScriptGraph
from reprolens.project.plan.ordering import producers_first, producers_of
from reprolens.project.plan.script_steps import in_one_session, script_step
from reprolens.project.plan.selection import select
from reprolens.project.plan.workflow_steps import Workflows
from reprolens.project.programs import Programs
from reprolens.readers.paths import folder_of, name_of, suffix_of

MAX_STEPS = 1000


def read_plan(
    readmes: tuple[Readme, ...], programs: Programs, engines: tuple[Workflow, ...], tasks: tuple[Task, ...]
) -> Plan:
    """The main README comes first."""
    workflows = Workflows(ScriptGraph(programs))
    evident = Evident(workflows, engines, tasks)
    documents, candidates = _read_documents(readmes, workflows, evident)
    chosen = select(candidates, workflows.graph)
    steps = _completed(chosen, [path for document in documents for path in document.named], evident)
    if any(document.shares_session for document in documents):
        steps = list(_with_shared_session(steps))
    left_out = [f"The rules of {path} were followed only in part." for path in sorted(workflows.cut)]
    left_out += [
        f"Only the first {MAX_INSTRUCTIONS:,} commands and scripts of {document.path} were read."
        for document in documents
        if document.spare <= 0
    ]
    if len(steps) > MAX_STEPS:
        left_out.append(f"Only the first {MAX_STEPS:,} of {len(steps):,} steps are in the plan.")
    steps, absences = settle_absences(steps[:MAX_STEPS], workflows)
    installs = [line for document in documents for line in document.installs]
    return Plan(
        steps=tuple(steps),
        incomplete=tuple(item.step for item in chosen if item.step.lacks)[:MAX_STEPS],
        installs=tuple(installs),
        programs=_programs_called(steps, workflows.graph),
        absences=tuple(dict.fromkeys([*absent_dependency_files(installs, programs.layout), *absences])),
        left_out=tuple(left_out),
    )


def _read_documents(
    readmes: tuple[Readme, ...], workflows: Workflows, evident: Evident
) -> tuple[list[DocumentReader], list[Candidate]]:
    """Where the main README gives steps, a subfolder's adds to them only if the main one leads to it."""
    documents: list[DocumentReader] = []
    candidates: list[Candidate] = []
    has_steps = False
    for readme in readmes:
        is_main = readme is readmes[0]
        if has_steps and not _leads_to(readmes[0], folder_of(readme.paths[0])):
            continue
        for _, sections in groupby(readme.sections, key=lambda section: section.at.path):
            documents.append(document := DocumentReader(list(sections), workflows, evident))
            found = [
                replace(item, section=item.section + 10**6 * len(documents)) for item in document.candidates
            ]
            candidates += [item for item in found if not has_steps or item.source == "typed"]
        has_steps |= is_main and any(
            item.step.does_analysis and item.source != "described" for item in candidates
        )
    return documents, candidates


def _leads_to(readme: Readme, folder: str) -> bool:
    named = re.compile(
        rf"(?<![\w-]){re.escape(name_of(folder))}(?:/(?![\w.])|\W? (?:sub)?(?:folder|directory))"
    )
    is_linked = any(link.target.strip("./").endswith(folder) for link in readme.links)
    return (
        folder.lower() in words("plan", "code_folders")
        or is_linked
        or any(named.search(b.text) for b in readme.blocks)
    )


def _completed(chosen: list[Candidate], named: list[str], evident: Evident) -> list[PlanStep]:
    """The documented steps in the order of running, with what is evident where the documents are silent."""
    programs = evident.programs
    analysing = {item.section for item in chosen if item.step.does_analysis}
    building = {item.section for item in chosen if item.step.kind in ("build", "download")}
    chosen = [
        item for item in chosen if item.step.kind != "preparation" or _prepares(item, analysing | building)
    ]
    # A section on building or on the data may stand below the one on running.
    first = [item.step for item in chosen if item.section not in analysing and not item.step.lacks]
    rest = [item.step for item in chosen if item.section in analysing and not item.step.lacks]
    is_silent = all(item.source == "described" or not item.step.does_analysis for item in chosen)
    if is_silent:
        rest = _with_evident(
            rest, [step for step in evident.steps(named) if step.path not in _paths(first)], named, evident
        )
    elif (master := evident.master()) and master in named and master not in _paths(rest):
        step = script_step(master, programs, "The README names it, and it starts the other scripts.")
        if evident.graph.reached_from([master], imports=False) & _paths(rest):
            candidates = [Candidate(step, "told"), *(Candidate(item, "told") for item in rest)]
            rest = [item.step for item in select(candidates, evident.graph)]
    makers = producers_of(rest, programs)
    if all(item.source in ("described", "collective") or not item.step.does_analysis for item in chosen):
        rest = list(producers_first(rest, makers))
    steps = [*first, *_with_producers(rest, makers)]
    if not any(step.kind == "build" for step in steps):
        needing = next((step for step in steps if _starts_unbuilt_program(step, evident.graph)), None)
        is_compiled_alone = is_silent and not any(step.kind in ("notebook", "workflow") for step in steps)
        if (needing or is_compiled_alone) and (
            build := evident.build(needing.folder if needing else programs.layout.home)
        ):
            steps.insert(steps.index(needing) if needing else len(first), build)
    return steps if any(step.kind != "preparation" for step in steps) else []


def _prepares(item: Candidate, working: set[int]) -> bool:
    """In a section with no other step, only unpacking and making folders are plainly for the analysis."""
    return item.section in working or item.step.calls[0].command.program not in (
        "chmod",
        "cp",
        "mv",
        "ln",
        "touch",
    )


def _paths(steps: list[PlanStep]) -> set[str]:
    return {step.path for step in steps}


def _with_evident(
    described: list[PlanStep], found: list[PlanStep], named: list[str], evident: Evident
) -> list[PlanStep]:
    """A workflow or master script stands alone. Other scripts go in the README's order."""
    if len(found) == 1 and (found[0].kind == "workflow" or found[0].path == evident.master()):
        return found
    rank = {path: number for number, path in enumerate(dict.fromkeys(named))}
    steps = list(({step.path: step for step in found} | {step.path: step for step in described}).values())
    is_numbered = any(name_of(step.path)[0].isdigit() for step in steps)
    return steps if is_numbered else sorted(steps, key=lambda step: rank.get(step.path, len(rank)))


def _with_producers(steps: list[PlanStep], makers: dict[str, dict[str, str]]) -> Iterator[PlanStep]:
    earlier: set[str] = set()
    for step in steps:
        after = tuple(path for path in makers[step.path] if path in earlier)
        yield replace(step, after=after) if after else step
        earlier.add(step.path)


def _with_shared_session(steps: list[PlanStep]) -> Iterator[PlanStep]:
    def is_plain_r(step: PlanStep) -> bool:
        return (
            suffix_of(step.path) == "r" and not step.absent and not any(call.arguments for call in step.calls)
        )

    for is_r, group in groupby(steps, key=is_plain_r):
        run = list(group)
        yield from [in_one_session(run)] if is_r and len(run) > 1 else run


def _commands_of(step: PlanStep, graph: ScriptGraph) -> Iterator[Command]:
    """Its own, and those of the scripts that it starts."""
    yield from (call.command for call in step.calls if step.command)
    own = {call.script for call in step.calls if call.script}
    for path in sorted(own | graph.reached_from(own, imports=False)):
        yield from graph.scripts[path].commands if path in graph.scripts else ()


def _starts_unbuilt_program(step: PlanStep, graph: ScriptGraph) -> bool:
    if step.kind == "workflow":
        return False
    commands = [unwrap(command) for command in _commands_of(step, graph)]
    if any(command.program in ("make", "cmake", "cargo", "gcc", "g++") for command in commands):
        return False
    started = (joined(step.folder, command.words[0]) for command in commands if "/" in command.words[0])
    return any(
        not is_outside(path)
        and suffix_of(path) in ("", "out", "exe", "x")
        and not graph.layout.has_file(path)
        for path in started
    )


def _programs_called(steps: list[PlanStep], graph: ScriptGraph) -> frozenset[str]:
    names = {
        step.language for step in steps if step.kind in ("workflow", "build") and step.language != "targets"
    }
    for step in {step.path + step.command[:20]: step for step in steps}.values():
        for command in _commands_of(step, graph):
            names.update((command.words[0], unwrap(command).words[0]))
    return frozenset(
        name
        for name in names
        if re.fullmatch(r"\w[\w.+-]*", name) and not graph.layout.files.named(name.lower())
    )
