"""Which of an artifact's scripts start or load which others, and which are programs at all."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from reprolens.facts.code import Script
from reprolens.facts.plan import PlanStep
from reprolens.facts.shell import Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.project.layout import MAX_NAMESAKES, is_in, joined
from reprolens.project.programs import Programs
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of


def is_notebook(path: str) -> bool:
    return suffix_of(path) in words("plan", "notebook_suffixes")


def is_code(path: str) -> bool:
    return is_notebook(path) or suffix_of(path) in table("plan")["scripts"]


def is_named(path: str, key: str) -> bool:
    """Whether a file's name holds a term of one of the plan's lists."""
    return name_phrase(stem_of(path)).has(key, "plan")


def is_named_for_whole_run(path: str) -> bool:
    """'run_all' and '00_master' are. 'reproduce_figure2' and 'batch_norm' name a part."""
    phrase = name_phrase(stem_of(path))
    rest = set(phrase.without("whole_run", "plan").tokens) - words("plan", "whole_run")
    is_part = stem_of(path).rstrip("0123456789") != stem_of(path)
    return phrase.has("whole_run", "plan") and not is_part and rest <= words("plan", "whole_run_objects")


def does_work(script: Script) -> bool:
    """When it is started. A master script may do nothing but start others."""
    starts_several = sum(item.action == "run" for item in script.accesses) > 1
    return script.runs_at_top_level or script.has_main_guard or starts_several


def is_compiler(program: str) -> bool:
    compilers = words("plan", "compilers")
    return program in compilers or program.rstrip("0123456789").rstrip("-") in compilers


def is_compiling(command: Command) -> bool:
    is_builder = command.program in table("plan")["builders"] or command.program == "make"
    return is_builder or is_compiler(command.program) or "build_ext" in command.words


class ScriptGraph:
    def __init__(self, programs: Programs) -> None:
        self.programs, self.scripts, self.layout = programs, programs.scripts, programs.layout

    @cached_property
    def _imports(self) -> dict[str, list[str]]:
        return {path: list(dict.fromkeys(self._imported_by(script))) for path, script in self.scripts.items()}

    def _imported_by(self, script: Script) -> Iterator[str]:
        near = folder_of(script.path)
        for item in script.imports if script.language == "python" else ():
            if not item.level and item.module.partition(".")[0] not in self.programs.modules:
                continue
            for module in (item.module, *(f"{item.module}.{name}" for name in item.names[:20])):
                tail = f"{module.strip('.').replace('.', '/')}.py"
                beside = joined(near, "../" * max(item.level - 1, 0) + tail)
                namesakes = self.layout.files.named(name_of(tail).lower())[:MAX_NAMESAKES]
                found = (
                    [beside]
                    if beside in namesakes
                    else [p for p in namesakes if f"/{p}".endswith(f"/{tail}")]
                )
                yield from (path for path in found[:3] if path != script.path)

    @cached_property
    def imported(self) -> frozenset[str]:
        """Tests import scripts too, which makes no library of them."""
        users = (path for path, script in self.scripts.items() if not script.has_tests)
        return frozenset(target for path in users for target in self._imports[path])

    def started_by(self, path: str) -> list[str]:
        return self.programs.steps_of(path)

    def reached_from(self, paths: Iterable[str], *, imports: bool) -> set[str]:
        """The scripts that these start, at any depth, and with `imports` the modules that they load."""
        reached: set[str] = set()
        pending = list(paths)
        while pending:
            path = pending.pop()
            fresh = {*self.started_by(path), *(self._imports.get(path, ()) if imports else ())} - reached
            reached |= fresh
            pending += fresh
        return reached

    def commands_of(self, steps: list[PlanStep]) -> Iterator[Command]:
        """Those of the steps themselves, and of the scripts that they start."""
        yield from (call.command for step in steps if step.command for call in step.calls)
        own = {call.script for step in steps for call in step.calls if call.script}
        for path in sorted((own | self.reached_from(own, imports=False)) & self.scripts.keys()):
            yield from self.scripts[path].commands

    def is_program(self, path: str) -> bool:
        """Whether running the file would do something. Code that was not read is taken to."""
        script = self.scripts.get(path)
        if script is None:
            return is_code(path)
        if script.notebook:
            return script.notebook.code_cells > 0
        is_library = path in self.imported and not script.has_main_guard
        return does_work(script) and not is_library

    def is_upkeep(self, path: str) -> bool:
        """It installs, tests, typesets or opens a container. A test.py with options evaluates a model."""
        script = self.scripts.get(path)
        if script and script.has_tests and script.options and not is_in(path, "tests"):
            return False
        return self.programs.is_upkeep(path) or self.is_typesetting(path) or self._opens_container(path)

    def _opens_container(self, path: str) -> bool:
        script = self.scripts.get(path)
        programs = (
            {command.program for command in script.commands}
            if script and script.language == "shell"
            else set()
        )
        is_named_so = name_phrase(stem_of(path)).has("containers", "plan")
        return is_named_so and not programs.isdisjoint(words("plan", "containers"))

    def is_typesetting(self, path: str) -> bool:
        beside = self.layout.inside(folder_of(path))
        return is_named(path, "typesetting") and any(name.endswith((".cls", ".bib")) for name in beside)
