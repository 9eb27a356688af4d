"""What a reader would run where no document says: a workflow, a master script, or each script."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from reprolens.facts.code import Script
from reprolens.facts.plan import PlanStep
from reprolens.facts.project import Task, Workflow
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.shell import parse_commands
from reprolens.model.location import Location
from reprolens.project.layout import is_in, joined, relative
from reprolens.project.plan.calls import call_of
from reprolens.project.plan.graph import is_code, is_named, is_named_for_whole_run, is_notebook
from reprolens.project.plan.ordering import by_name, producers_of
from reprolens.project.plan.script_steps import script_step
from reprolens.project.plan.workflow_steps import Workflows, built_by
from reprolens.project.terms import Phrase, name_phrase
from reprolens.readers.paths import folder_of, name_of, shallow_first, stem_of

_UNDOCUMENTED = "Undocumented: "


class Evident:
    def __init__(self, workflows: Workflows, engines: tuple[Workflow, ...], tasks: tuple[Task, ...]) -> None:
        self.workflows, self.engines, self.tasks = workflows, engines, tasks
        self.graph, self.programs, self.layout = workflows.graph, workflows.programs, workflows.layout

    @cached_property
    def _candidates(self) -> list[str]:
        """The programs that nothing else starts. Old copies and helpers count only as a last resort."""
        graph, files = self.graph, self.layout.files
        suffixes = [
            f".{suffix}" for suffix in (*table("plan")["scripts"], *words("plan", "notebook_suffixes"))
        ]
        unread = [path for path in files.with_suffix(*suffixes) if path not in graph.scripts]
        typesetting = [path for path in graph.scripts if graph.is_typesetting(path)]
        of_article = graph.reached_from(typesetting, imports=True)
        paths = [
            path for path in (*graph.scripts, *unread) if path not in of_article and self._may_be_step(path)
        ]
        paths = paths or [path for path, script in graph.scripts.items() if self._is_loose(script)]
        for is_less_likely in (self.is_borrowed, _is_set_aside, self._is_in_library):
            paths = [path for path in paths if not is_less_likely(path)] or paths
        started = {target for path in paths for target in graph.started_by(path)}
        return sorted([path for path in paths if path not in started] or paths, key=by_name)

    def _may_be_step(self, path: str) -> bool:
        is_hidden = "/." in f"/{path}" or name_of(path) in ("__init__.py", "conftest.py")
        if is_hidden or is_in(path, "tests", "tooling") or not self.graph.is_program(path):
            return False
        if is_notebook(path):
            return (
                not (is_in(path, "docs") and not path.endswith(".ipynb"))
                and stem_of(path).lower() != "readme"
            )
        name = name_phrase(stem_of(path))
        is_chore = name.has("chores", "layout") and not name.has("analyses", "plan")
        return not (is_chore or is_in(path, "docs") or self.graph.is_upkeep(path))

    def _is_loose(self, script: Script) -> bool:
        """Code that only assigns or asserts shows no work, but where it defines nothing it is no library."""
        is_unused = script.path not in self.graph.imported and not self.graph.is_upkeep(script.path)
        is_plain = (
            script.lines and not (script.public_definitions or script.notebook) and is_code(script.path)
        )
        is_at_top = folder_of(script.path) == self.layout.home and name_of(script.path)[0].isalnum()
        return bool(is_plain) and is_unused and is_at_top

    def _is_in_library(self, path: str) -> bool:
        if is_notebook(path):
            return False
        folder = folder_of(path)
        is_helper = name_phrase(stem_of(path)).has("helpers", "layout") or path in self.graph.imported
        in_package = self.is_in_package(path)
        in_tools = not words("plan", "library_folders").isdisjoint(folder.lower().split("/"))
        return in_tools or ((is_helper or in_package) and not _is_named_as_step(path))

    def is_borrowed(self, path: str) -> bool:
        """Whether it lies in a copy of another project."""
        return bool(self._borrowed) and path.startswith(self._borrowed)

    @cached_property
    def _borrowed(self) -> tuple[str, ...]:
        """Below the top, a folder with a licence of its own, unless it is the usual one for the code."""
        licensed = {
            folder_of(path) for path in self.layout.files.named_with("licen", "copying") if not is_code(path)
        }
        folders = (folder for folder in licensed if folder not in ("", self.layout.home))
        own = words("plan", "code_folders")
        return tuple(f"{folder}/" for folder in folders if name_of(folder).lower() not in own)

    def is_in_package(self, path: str) -> bool:
        return f"{folder_of(path)}/__init__.py" in self.graph.scripts

    def meant_by(self, sentence: str, start: str) -> list[str]:
        """The files that 'run the notebooks in figures/' or 'run the scripts in order' means."""
        phrase = Phrase(sentence)
        paths = [path for path in self._candidates if path.startswith(start)]
        paths = [path for path in paths if is_notebook(path) == ("notebooks" in phrase.tokens)]
        said = re.findall(
            r"([\w.-]++)(?:/|\W? (?:sub)?(?:folder|director))|(?:folder|directory|in) \W?([\w.-]++)", sentence
        )
        folders = {"".join(pair).strip(".") for pair in said}
        inside = [path for path in paths if not folders.isdisjoint(folder_of(path).split("/"))]
        return inside or (paths if "notebooks" in phrase.tokens or phrase.has("in_order") else [])

    def steps(self, named: list[str]) -> list[PlanStep]:
        """`named` are the scripts that a README names."""
        if workflow := next(filter(None, self._workflow_steps()), None):
            return [workflow]
        if master := self.master:
            return [
                script_step(
                    master,
                    self.programs,
                    _UNDOCUMENTED + "it looks like the master script.",
                )
            ]
        notebook, script = "a notebook.", "a script that nothing else starts."
        return [
            script_step(path, self.programs, _UNDOCUMENTED + (notebook if is_notebook(path) else script))
            for path in self._chosen(named)
        ]

    @cached_property
    def master(self) -> str | None:
        for path in sorted(self._candidates, key=shallow_first):
            is_entry = name_phrase(stem_of(path)).tokens in (["main"], ["run"])
            if not (is_entry or is_named_for_whole_run(path)) or is_notebook(path):
                continue
            # One among the scripts of several parts is the master of its part only.
            others = [other for other in self._candidates if other != path and not is_notebook(other)]
            inside = sum(other.startswith(folder_of(path)) for other in others)
            twins = [other for other in others if name_of(other) == name_of(path)]
            is_alone = all(other.count("/") > path.count("/") for other in twins) and 2 * inside >= len(
                others
            )
            is_read = path in self.graph.scripts
            if is_alone and (not is_entry or not is_read or len(self.graph.started_by(path)) > 1):
                return path
        return None

    def _chosen(self, named: list[str]) -> list[str]:
        paths, scripts = self._candidates, self.graph.scripts
        notebooks = [path for path in paths if is_notebook(path)]
        exported = {stem_of(path) for path in notebooks}
        paths = [path for path in paths if is_notebook(path) or stem_of(path) not in exported]
        if notebooks:
            paths = [path for path in paths if is_notebook(path) or not self.is_in_package(path)]
        entries = [path for path in paths if name_phrase(stem_of(path)).tokens in (["main"], ["run"])]
        loaded = self.graph.reached_from(entries, imports=True)
        paths = [path for path in paths if path not in loaded or path in entries]
        if not notebooks and not entries:
            return paths
        # Beside notebooks or a main script, another script is a step only where something shows that it is.
        chosen = {*notebooks, *entries}
        for path in paths:
            takes_options = path in scripts and scripts[path].options is not None
            if not takes_options and (path in named or _is_named_as_step(path)):
                chosen.add(path)
        makers = producers_of(
            [script_step(path, self.programs, "") for path in paths], self.programs, unshipped=True
        )
        pending = list(chosen)
        while pending:
            fresh = makers[pending.pop()].keys() - chosen
            chosen |= fresh
            pending += fresh
        return [path for path in paths if path in chosen]

    def _workflow_steps(self) -> Iterator[PlanStep | None]:
        home = self.layout.home
        for workflow in self.engines:
            text = table("plan")["workflow_commands"].get(workflow.engine)
            if workflow.default and text:
                given = relative(workflow.at.path, home)
                yield self._started(
                    text.replace("{}", given), workflow.at.path, home, "the default workflow."
                )
        names = ["reproduce", "replicate", "all", "run", "results", "figures", "analysis"]
        tops = (home, joined(home, "code"), joined(home, "src"))
        tasks = [task for task in self.tasks if task.analysis and folder_of(task.at.path) in tops]
        tasks = [task for task in tasks if task.name in names or task.default]
        for task in sorted(
            tasks, key=lambda task: names.index(task.name) if task.name in names else len(names)
        ):
            text = f"{task.runner}{' run' * (task.runner == 'pixi')} {task.name}"
            step = self._started(
                text, task.at.path, folder_of(task.at.path), f"its target {task.name} starts scripts."
            )
            yield step if step and step.does_analysis else None

    def _started(self, text: str, path: str, folder: str, reason: str) -> PlanStep | None:
        commands = parse_commands(text, Location(path))
        return self.workflows.step(commands[0], text, folder, _UNDOCUMENTED + reason) if commands else None

    @cached_property
    def has_compiled_code(self) -> bool:
        return bool(self.layout.files.with_suffix(*words("plan", "compiled_suffixes")))

    def build(self, near: str) -> PlanStep | None:
        """The build of the compiled code in this folder, above it, or in the usual folder for sources."""
        above = [near]
        while above[-1]:
            above.append(folder_of(above[-1]))
        reason = _UNDOCUMENTED + "the build of the compiled code."
        for folder in (*above, *(joined(self.layout.home, name) for name in ("", "src", "code", "source"))):
            for text in ("make", "cmake -B build && cmake --build build", "cargo build --release"):
                commands = parse_commands(text, Location(joined(folder, "Makefile")))
                step = self.workflows.step(commands[0], text, folder, reason)
                if step and step.kind == "build":
                    return step
                path, makes = built_by(commands[0], folder, self.layout) or ("", [])
                if self.layout.has_file(path):
                    calls = [
                        call_of(replace(c, at=Location(path)), folder, {}, self.layout) for c in commands
                    ]
                    return PlanStep(
                        path=path,
                        kind="build",
                        language=commands[0].program,
                        command=text,
                        folder=folder,
                        reason=reason,
                        calls=tuple(calls),
                        makes=tuple(makes),
                    )
        return None


def _is_set_aside(path: str) -> bool:
    return any(name_phrase(part).has("set_aside", "plan") for part in (*path.split("/")[:-1], stem_of(path)))


def _is_named_as_step(path: str) -> bool:
    name = name_phrase(stem_of(path))
    return name_of(path)[0].isdigit() or (is_named(path, "analyses") and not name.has("helpers", "layout"))
