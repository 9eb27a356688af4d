"""What a command has to do with the project: it sets it up, runs it, or neither."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

from reprolens.ecosystems.install_commands import read_installs
from reprolens.facts.code import Script
from reprolens.facts.environment import Environment
from reprolens.facts.project import Task
from reprolens.facts.shell import Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.shell import module_run_by, script_run_by, unwrap
from reprolens.languages.shell.arguments import Arguments
from reprolens.languages.shell.programs import plain_name
from reprolens.project.layout import MAX_NAMESAKES, Layout, is_in
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of


class Programs:
    def __init__(self, layout: Layout, scripts: tuple[Script, ...], environment: Environment) -> None:
        self.layout = layout
        self.scripts = {script.path: script for script in scripts}
        self._tasks: dict[tuple[str, str], list[Task]] = {}
        self._own: dict[str, bool] = {}
        self._installers: dict[str, bool] = {}
        self._steps: dict[str, list[str]] = {}
        self._targets: dict[tuple[tuple[str, ...], str], str | None] = {}
        self.packages = {
            name_of(folder_of(path)).lower()
            for path in layout.files.named("__init__.py")
            if path.count("/") <= 2 + bool(layout.home) and not is_in(path, "tests", "docs", "examples")
            if f"{folder_of(folder_of(path))}/__init__.py" not in self.scripts
        } - {"src", "utils", "scripts", "lib", "tools", "code", ""}
        self.consoles = {name.lower() for m in environment.manifests for name in m.console_scripts}
        self.names = {m.project_name.lower() for m in environment.manifests if m.project_name}
        self.names |= {name.replace("_", "-") for name in self.packages}

    def add_title(self, title: str) -> None:
        """'Tidefit' and 'Tidefit: harmonic fits' name the project; 'Jupyter notebooks for ...' does not."""
        self._own.clear()
        if named := re.match(r"\W*([A-Za-z][\w.-]+)\W*?(?:$|:| (?:[-(]|–|—|v?\d))", title):
            name = named[1].lower().removesuffix(".jl")
            if name not in words("documents", "programs"):
                self.names.add(name.replace("_", "-"))
            # 'Tidefit-RT' may be published under the name of its folder of modules, 'tidefit'.
            if (first := re.split(r"[-_.]", name)[0]) != name and first in self.modules:
                self.names.add(first)

    @cached_property
    def modules(self) -> set[str]:
        """The names by which the project's Python code can be imported."""
        paths = [path for path in self.scripts if path.endswith(".py")]
        return {stem_of(path) for path in paths} | {part for p in paths for part in p.split("/")[:-1]}

    def is_own(self, word: str) -> bool:
        """Whether a word that starts a command names one of the project's programs."""
        if word not in self._own:
            self._own[word] = self._is_own(word)
        return self._own[word]

    def _is_own(self, word: str) -> bool:
        name = word.lower()
        if name in words("documents", "housekeeping") or name in words("documents", "programs"):
            return False
        if (
            name in self.consoles
            or name in self.names
            or name.replace("_", "-").partition("-")[0] in self.names
        ):
            return "." not in name.removesuffix(".py").removesuffix(".exe")
        namesakes = self.layout.files.named(name, f"{name}.py", f"{name}.sh")[:MAX_NAMESAKES]
        return any(path in self.scripts and name_of(path).startswith(word) for path in namesakes)

    def target_of(self, command: Command) -> str | None:
        """The artifact's file that a command starts."""
        if command.words[0] in _idle():
            return None
        key = (command.words, folder_of(command.at.path))
        if key not in self._targets:
            self._targets[key] = self._find_target(unwrap(command), key[1])
        return self._targets[key]

    def _find_target(self, command: Command, near: str) -> str | None:
        if command.program in words("documents", "housekeeping") and command.program not in ("source", "."):
            return None
        if (module := module_run_by(command)) and module.partition(".")[0] in self.modules:
            path = module.replace(".", "/")
            for given in (f"{path}/__main__.py", f"{path}.py"):
                if (found := self.layout.find(given, near)) and f"/{found}".endswith(f"/{given}"):
                    return found
        suffixes = _runnable()
        script = script_run_by(command) or next((w for w in command.words if w.endswith(suffixes)), None)
        return self.layout.find(script, near) if script else None

    def is_analysis(self, command: Command) -> bool:
        """Whether it runs the project's own work, and not its set-up, tests or documentation."""
        if command.words[0] in _idle():
            return False
        if tasks := self.tasks_of(command) or self.tasks_of(unwrap(command)):
            return any(task.analysis for task in tasks)
        command = unwrap(command)
        name = plain_name(command)
        if target := self.target_of(command):
            return not self.is_upkeep(target) and (name not in ("source", ".") or bool(self.steps_of(target)))
        if module := module_run_by(command):
            top = module.partition(".")[0]
            return top in words("automation", "runners") or top.lower() in self.packages
        if name in words("automation", "runners") or command.words[:2] in _WORKFLOW_VERBS:
            return "install" not in command.words[1:2] and "--version" not in command.words
        if command.words[0].startswith(("./", "../", "bin/", "build/", "target/")) and not suffix_of(name):
            return not name_phrase(name).has("chores", "layout") and name not in _BUILDERS
        return self.is_own(command.program) and command.words[1:2] not in (("install",), ("--version",))

    def is_upkeep(self, path: str) -> bool:
        """A script that installs, tests or packages."""
        script = self.scripts.get(path)
        name = name_phrase(stem_of(path))
        if name_of(path).lower() in _BUILDERS or is_in(path, "tests") or (script and script.has_tests):
            return True
        return name.has("upkeep", "layout") or (self.installs(path) and not self.steps_of(path))

    def installs(self, path: str) -> bool:
        if path not in self._installers:
            script = self.scripts.get(path)
            is_candidate = script and not script.notebook and _is_short(script)
            self._installers[path] = bool(script and is_candidate and self._install(script.commands))
        return self._installers[path]

    @staticmethod
    def _install(commands: Iterable[Command]) -> bool:
        return any(install.whole or install.packages for install in read_installs(commands))

    def steps_of(self, path: str) -> list[str]:
        """The other scripts and notebooks of the project that a script runs, in order."""
        script = self.scripts.get(path)
        if script is None or path in self._steps:
            return self._steps.get(path, [])
        near = folder_of(path)
        found = [self.target_of(command) for command in script.commands if command.words[0] != "source"]
        found += [self.layout.find(item.path, near) for item in script.accesses if item.action == "run"]
        self._steps[path] = [
            step for step in dict.fromkeys(found) if step and step in self.scripts and step != path
        ]
        return self._steps[path]

    def add_tasks(self, tasks: Iterable[Task]) -> None:
        for task in tasks:
            for name in (task.name, "") if task.default else (task.name,):
                self._tasks.setdefault((task.runner, name), []).append(task)

    def tasks_of(self, command: Command) -> list[Task]:
        """The targets that `make all` or the like starts. Files nearest the top come first."""
        runner = command.program
        if runner not in ("make", "just", "task", "poe") and command.words[:2] != ("pixi", "run"):
            return []
        given = Arguments(command.words[1 + (runner == "pixi") :], ("-C", "-f", "-j", "-e")).operands
        names = [name for name in given if "=" not in name] or [""]
        return [task for name in names for task in self._tasks.get((runner, name), ())[:5]]

    def is_setup(self, command: Command) -> bool:
        """Whether a command installs or builds something."""
        if read_installs([command]):
            return True
        if tasks := self.tasks_of(command):
            is_other = any(
                task.analysis or name_phrase(task.name).has("not_setup", "layout") for task in tasks
            )
            return not is_other or any(self._install(task.commands) for task in tasks)
        if target := self.target_of(command):
            is_named = (
                name_phrase(stem_of(target)).has("installers", "layout") and "test" not in command.words
            )
            return self.installs(target) or is_named
        if command.program == "make":
            return command.words[1:2] in ((), ("install",))
        if command.words[:2] in (("cargo", "build"), ("meson", "setup")):
            return True
        is_other_installer = command.words[1:2] == ("install",) and command.program not in (
            "git",
            "pre-commit",
        )
        return is_other_installer or command.program in ("cmake", "configure")


_WORKFLOW_VERBS = (
    ("dvc", "repro"),
    ("dvc", "exp"),
    ("mlflow", "run"),
    ("quarto", "render"),
    ("calkit", "run"),
    ("cargo", "run"),
)
_BUILDERS = ("setup.py", "configure", "bootstrap", "autogen.sh", "gradlew", "conf.py", "activate")


@cache
def _runnable() -> tuple[str, ...]:
    suffixes = [*words("shell", "script_suffixes"), "R", "Rmd", "smk", "nf", "cwl", "wdl", "do", "jar"]
    return tuple(f".{suffix}" for suffix in suffixes)


@cache
def _idle() -> frozenset[str]:
    """Programs that never start another."""
    launchers = {name.partition(" ")[0] for name in table("shell")["launchers"]}
    return words("documents", "housekeeping") - launchers - {"source", "."}


def _is_short(script: Script) -> bool:
    """An R or Julia analysis often installs its packages first. That does not make it an installer."""
    is_named = name_phrase(stem_of(script.path)).has("installers", "layout")
    return is_named or (script.language == "shell" or script.lines <= 10)
