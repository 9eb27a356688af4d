"""Works out what a careful reader would run."""

import re
from itertools import groupby

from msgspec.structs import replace

from reprolens.facts.plan import Plan, PlanStep
from reprolens.facts.project import Readme, Section, Task, Workflow
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import unwrap
from reprolens.project.layout import is_in
from reprolens.project.plan.absences import absent_dependency_files, settle_absences
from reprolens.project.plan.arrangement import arrange
from reprolens.project.plan.documented import MAX_INSTRUCTIONS, Candidate, DocumentReader
from reprolens.project.plan.evident import Evident
from reprolens.project.plan.graph import ScriptGraph
from reprolens.project.plan.selection import select
from reprolens.project.plan.workflow_steps import Workflows
from reprolens.project.programs import Programs
from reprolens.project.readme_files import is_companion, is_readme
from reprolens.readers.paths import folder_of, name_of

MAX_STEPS = 1000


def read_plan(
    readmes: tuple[Readme, ...], programs: Programs, engines: tuple[Workflow, ...], tasks: tuple[Task, ...]
) -> Plan:
    """The main README comes first."""
    graph = ScriptGraph(programs)
    workflows = Workflows(graph)
    evident = Evident(workflows, engines, tasks)
    documents, candidates = _read_documents(readmes, evident)
    chosen = select(candidates, graph)
    steps = arrange(chosen, documents, readmes[0].paths, evident)
    left_out = []
    for document in documents:
        if document.spare <= 0:
            left_out.append(f"Only the first {MAX_INSTRUCTIONS:,} commands of {document.path} were read.")
    if len(steps) > MAX_STEPS:
        left_out.append(f"Only the first {MAX_STEPS:,} of {len(steps):,} steps are in the plan.")
    steps, absences = settle_absences(steps[:MAX_STEPS], workflows)
    absences[:0] = [item for document in documents for item in absent_dependency_files(document)]
    # The README of a subfolder often came with borrowed code, and tells of files that were left behind.
    absences = [
        item if _is_central(item.at.path, readmes) else replace(item, certain=False) for item in absences
    ]
    return Plan(
        steps=tuple(steps),
        incomplete=tuple(item.step for item in chosen if item.step.lacks)[:MAX_STEPS],
        installs=tuple(line for document in documents for line in document.installs),
        programs=_programs_called(steps, graph),
        absences=tuple(dict.fromkeys(absences)),
        left_out=(
            *left_out,
            *(f"The rules of {path} were followed only in part." for path in sorted(workflows.cut)),
        ),
        lacks_steps=bool(left_out),
    )


def _is_central(path: str, readmes: tuple[Readme, ...]) -> bool:
    return _is_code_folder(folder_of(path)) or not any(path in readme.paths for readme in readmes[1:])


def _is_code_folder(folder: str) -> bool:
    return folder.lower() in words("plan", "code_folders")


def _read_documents(
    readmes: tuple[Readme, ...], evident: Evident
) -> tuple[list[DocumentReader], list[Candidate]]:
    """Where the main README gives steps, another adds only commands, and only if the main one leads to it."""
    main, *others = readmes
    documents = _read(main, evident)
    if documents and _gives_steps(documents[0].candidates):
        # The other pages of a manual show what can be done, and not what to do.
        documents[1:] = [it for it in documents[1:] if _is_instructions(it.path)]
    candidates = [item for document in documents for item in document.candidates]
    has_steps = _gives_steps(candidates)
    said = "\n".join([*(block.text for block in main.blocks), *(f"{link.target}/" for link in main.links)])
    for readme in others:
        folder = folder_of(readme.paths[0])
        is_named = _names_folder(said, name_of(folder)) and not evident.is_borrowed(readme.paths[0])
        if not has_steps or _is_code_folder(folder) or is_named:
            for document in _read(readme, evident):
                found = [item for item in document.candidates if not has_steps or item.source == "typed"]
                is_for_plan = _is_code_folder(folder) or is_in(document.path, "data")
                candidates += found if is_for_plan or any(item.step.does_analysis for item in found) else []
                documents.append(document)
    return documents, candidates


def _is_instructions(path: str) -> bool:
    return (
        is_companion(path)
        or is_readme(path)
        or any(map(path.lower().__contains__, words("plan", "step_pages")))
    )


def _gives_steps(candidates: list[Candidate]) -> bool:
    return any(item.step.does_analysis and item.source != "described" for item in candidates)


def _read(readme: Readme, evident: Evident) -> list[DocumentReader]:
    def read(sections: list[Section]) -> DocumentReader | None:
        return evident.layout.files.attempt(sections[0].at.path, lambda _: DocumentReader(sections, evident))

    by_document = groupby(readme.sections, key=lambda section: section.at.path)
    return list(filter(None, (read(list(sections)) for _, sections in by_document)))


def _names_folder(text: str, name: str) -> bool:
    pattern = rf"(?<![\w-]){re.escape(name)}(?:/(?![\w.])|\W? (?:sub)?(?:folder|directory))"
    return name in text and bool(re.search(pattern, text))


def _programs_called(steps: list[PlanStep], graph: ScriptGraph) -> frozenset[str]:
    names = {step.language for step in steps if step.kind in ("workflow", "build")} - {"targets", "shell"}
    for command in graph.commands_of(steps):
        names.update((command.words[0], unwrap(command).words[0]))
    is_shipped = graph.layout.files.named
    return frozenset(
        name for name in names if re.fullmatch(r"\w[\w.+-]*", name) and not is_shipped(name.lower())
    )
