"""Steps that start a workflow engine, a task runner or a build."""

from collections.abc import Iterator

from reprolens.facts.plan import Absence, Call, PlanStep, StepKind
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.shell import download_of, parse_commands
from reprolens.languages.shell.arguments import Arguments
from reprolens.model.location import Location
from reprolens.project.engines.expansion import MAX_DEPTH, Expansion
from reprolens.project.engines.make import expand_make, goals_of, makefile_of
from reprolens.project.engines.nextflow import expand_nextflow, workflow_of
from reprolens.project.engines.snakemake import expand_snakemake, snakefile_of
from reprolens.project.layout import Layout, joined
from reprolens.project.plan.calls import call_of
from reprolens.project.plan.graph import ScriptGraph, is_code, is_compiler, is_compiling
from reprolens.project.plan.script_steps import kind_of
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import folder_of, name_of, suffix_of
from reprolens.readers.structured import as_dict, as_strings, line_of, load_yaml

MAX_WORK = 1_000_000
"""For all the commands that are followed through rules: the bytes of their files, and 100 for each call."""


def _dvc_file(command: Command, folder: str, layout: Layout) -> str | None:
    path = joined(folder, "dvc.yaml")
    return path if command.words[1:2] in (("repro",), ("exp",)) and layout.has_file(path) else None


def _expand_dvc(command: Command, folder: str, layout: Layout) -> Expansion:
    found, path = Expansion(), joined(folder, "dvc.yaml")
    stages = as_dict(layout.files.attempt(path, lambda path: load_yaml(layout.files.text(path))), "stages")
    for name, stage in stages.items():
        inside = joined(folder, "".join(as_strings(as_dict(stage).get("wdir"))))
        for line in as_strings(as_dict(stage).get("cmd")):
            commands = parse_commands(line, Location(path, None, line_of(name)))
            found.commands += [(command, inside) for command in commands]
        found.makes += [joined(inside, output) for output in as_strings(as_dict(stage).get("outs"))]
    return found


_ENGINES = {
    "make": (makefile_of, expand_make),
    "snakemake": (snakefile_of, expand_snakemake),
    "nextflow": (workflow_of, expand_nextflow),
    "dvc": (_dvc_file, _expand_dvc),
}


class Workflows:
    def __init__(self, graph: ScriptGraph) -> None:
        self.graph, self.programs, self.layout = graph, graph.programs, graph.layout
        self.absences: dict[tuple[str, str], list[Absence]] = {}
        """By the folder and the command of their step."""
        self.cut: set[str] = set()
        """The files whose rules were not all followed."""
        self._spare = MAX_WORK

    def file_of(self, command: Command, folder: str) -> str | None:
        """The file of rules that a command would work from in this folder."""
        if command.program in _ENGINES:
            return _ENGINES[command.program][0](command, folder, self.layout)
        if "tar_make" in "".join(command.words[1:3]):
            return path if self.layout.has_file(path := joined(folder, "_targets.R")) else None
        tasks = self.programs.tasks_of(command)
        return next((task.at.path for task in tasks if folder_of(task.at.path) == folder), None)

    def step(self, command: Command, text: str, folder: str, reason: str) -> PlanStep | None:
        """None where the target only tidies, tests, installs, publishes or typesets."""
        path = self.file_of(command, folder)
        goals = goals_of(command) if command.program in ("make", "just", "task", "poe", "pixi") else []
        if path is None or (goals and all(map(_is_chore, goals[command.program == "pixi" :]))):
            return None
        found = self._expand(command, folder, path)
        self._spare -= 100 * len(found.commands)
        calls = [call_of(inner, inside, {}, self.layout) for inner, inside in found.commands]
        engine = "targets" if name_of(path) == "_targets.R" else command.program
        if engine == "targets":
            calls = [Call(command, folder, script=path)]
        kind = self._kind(calls, found) if engine not in ("snakemake", "nextflow") else "workflow"
        if found.is_cut:
            self.cut.add(path)
        if kind is None:
            return None
        self.absences[folder, text] = found.absences
        return PlanStep(
            path=path,
            kind=kind,
            language=engine,
            command=text,
            folder=folder,
            reason=reason,
            calls=tuple(calls),
            makes=tuple(dict.fromkeys(found.makes)),
        )

    def _expand(self, command: Command, folder: str, path: str) -> Expansion:
        if self._spare < 0:
            return Expansion(is_cut=True)
        self._spare -= self.layout.files.listing.size(path) + 5000
        if command.program in _ENGINES:
            return _ENGINES[command.program][1](command, folder, self.layout)
        return Expansion([(inner, folder) for inner in self._of_tasks(command, set(), 0)])

    def _of_tasks(self, command: Command, seen: set[str], depth: int) -> Iterator[Command]:
        runner = command.words[: 1 + (command.program == "pixi")]
        for task in self.programs.tasks_of(command):
            if task.name not in seen and depth < MAX_DEPTH:
                seen.add(task.name)
                for need in task.needs:
                    yield from self._of_tasks(Command((*runner, need), command.at), seen, depth + 1)
                yield from task.commands

    def _kind(self, calls: list[Call], found: Expansion) -> StepKind | None:
        programs = {call.command.program for call in calls}
        scripts = [call.script for call in calls if call.script and not self.graph.is_upkeep(call.script)]
        if any(kind_of(path, self.programs) in ("script", "notebook") for path in scripts):
            return "workflow"
        if any(self.programs.is_analysis(call.command) for call in calls if not call.script):
            return "workflow"
        if any(is_compiling(call.command) for call in calls):
            return "build"
        if scripts or any(download_of(call.command) for call in calls):
            return "download"
        if programs & words("plan", "typesetters") or any(
            map(self.programs.is_setup, (c.command for c in calls))
        ):
            return None
        has_other_work = programs - words("documents", "housekeeping") - words("plan", "not_programs")
        makes_files = any("." in name_of(path) for path in found.makes)
        return "workflow" if has_other_work or makes_files or found.absences or found.is_cut else None


def _is_chore(goal: str) -> bool:
    phrase = name_phrase(goal)
    is_named = phrase.has("chores", "layout") or phrase.has("tidying", "plan")
    return is_named and "." not in goal and not phrase.has("run_tasks", "layout")


def built_by(command: Command, folder: str, layout: Layout) -> tuple[str, list[str]] | None:
    """For a compiler or a builder: the file that it works from, and what it makes."""
    program, given = command.program, command.words[1:]
    if is_compiler(program):
        arguments = Arguments(given, ("-o", "-I", "-L", "-D"))
        sources = [word for word in arguments.operands if suffix_of(word) and not is_code(word)]
        first = next((joined(folder, source) for source in sources), None)
        made = joined(
            folder, arguments.value("-o") or ("a.out" if not arguments.has("-c") else f"{UNKNOWN}.o")
        )
        return (next(iter(layout.matching(first)), first), [made]) if first else None
    if "setup.py" in given[:1] and any(word.startswith("build") for word in given) and "install" not in given:
        return joined(folder, "setup.py"), []
    if program not in table("plan")["builders"] or not {"install", "--install", "test", "get"}.isdisjoint(
        given
    ):
        return None
    arguments = Arguments(
        given, ("-B", "-S", "-G", "-D", "--build", "--manifest-path", "--config", "--target")
    )
    source = arguments.value("-S") or "".join(arguments.operands[-1:] if program == "cmake" else ())
    source = folder_of(arguments.value("--manifest-path") or command.words[0]) or source
    output = arguments.value("-B", "--build") or {"cargo": "target", "mvn": "target"}.get(program, "")
    path = joined(joined(folder, source), table("plan")["builders"][program])
    return path, [joined(folder, f"{output or '.'}/{UNKNOWN}")]
