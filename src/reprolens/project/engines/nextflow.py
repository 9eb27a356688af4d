"""What `nextflow run` would run: the scripts of its processes, and the files that it opens."""

import re

from reprolens.facts.plan import Absence, AbsenceRole
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.languages.shell import parse_commands
from reprolens.model.location import Location
from reprolens.project.engines.expansion import Expansion
from reprolens.project.layout import Layout, joined
from reprolens.readers.paths import folder_of

MAX_INCLUDES = 200
# No Python library parses Nextflow. Its comments and strings are told apart, and the few forms that name
# a file are known by the words before a string.
_TOKEN = re.compile(
    r"""//[^\n]*+ | /\*(?s:.*?)(?:\*/|\Z)
    | \"\"\"(?P<long>(?s:.*?))(?:\"\"\"|\Z) | '''(?P<raw>(?s:.*?))(?:'''|\Z)
    | "(?P<double>(?:[^"\\\n]|\\.)*+)"? | '(?P<single>[^'\n]*+)'? | (?P<brace>[{}])
    | \b(?:fromPath|file)\(\s*+params\.(?P<parameter>\w++)(?=\s*+[,)])""",
    re.VERBOSE,
)
_REFERENCE = re.compile(r"(?<!\\)\$(?:\{([^{}]*+)\}|([A-Za-z_][\w.]*\w))|!\{[^{}]*+\}")
_LEAD = re.compile(r"(?:\b(from|conda|template|fromPath|file)\b\(?|\bparams\.(\w+) *=)\s*$")
_PROJECT = ("projectDir", "baseDir", "workflow.projectDir")


def workflow_of(command: Command, folder: str, layout: Layout) -> str | None:
    given = [word for word in command.words[1:] if word.endswith(".nf")] or ["main.nf"]
    is_local = given != ["main.nf"] or not {".", "./", "main.nf"}.isdisjoint(command.words)
    return path if is_local and layout.has_file(path := joined(folder, given[0])) else None


def expand_nextflow(command: Command, folder: str, layout: Layout) -> Expansion:
    found = Expansion()
    if path := workflow_of(command, folder, layout):
        reader = _Reader(command, folder, folder_of(path), layout, found)
        reader.read(path)
    return found


class _Reader:
    def __init__(self, command: Command, folder: str, project: str, layout: Layout, found: Expansion) -> None:
        self.folder, self.project, self.layout, self.found = folder, project, layout, found
        self.uses_conda = any("conda" in word for word in command.words)
        pairs = zip(command.words, command.words[1:], strict=False)
        self.given = {name[2:]: value for name, value in pairs if name.startswith("--")}
        self.is_configured = "-params-file" in command.words or "-c" in command.words
        self.settings = (
            layout.text(config) if layout.has_file(config := joined(project, "nextflow.config")) else ""
        )
        self.parameters: dict[str, str] = {}
        self.included: set[str] = set()

    def read(self, path: str) -> None:
        self.included.add(path)
        text, line, counted, level = self.layout.text(path), 1, 0, 0
        for token in _TOKEN.finditer(text):
            line, counted = line + text.count("\n", counted, token.start()), token.start()
            at, kind = Location(path, None, line), token.lastgroup
            if kind == "brace":
                level += 1 if token[0] == "{" else -1
            elif kind == "parameter":
                self._open(self._parameter(token[kind]), at, level)
            elif kind in ("long", "raw"):
                self._script(token[kind], at)
            elif kind and (lead := _LEAD.search(text[max(0, token.start() - 60) : token.start()])):
                value = self._filled(token[kind]) if kind == "double" else token[kind]
                if lead[2]:
                    self.parameters.setdefault(lead[2], value)
                else:
                    self._named(lead[1], value, at, level)

    def _parameter(self, name: str) -> str:
        """The command line wins over the settings, which are not read, and they over the script."""
        is_set_elsewhere = self.is_configured or name in self.settings
        return self.given.get(name) or (UNKNOWN if is_set_elsewhere else self.parameters.get(name, UNKNOWN))

    def _filled(self, text: str) -> str:
        def value(match: re.Match[str]) -> str:
            name = match[1] or match[2] or ""
            if name in _PROJECT:
                return f"//{self.project or '.'}"
            return self._parameter(name[7:])[:1000] if name.startswith("params.") else UNKNOWN

        return _REFERENCE.sub(value, text[:50_000])

    def _named(self, use: str, given: str, at: Location, level: int) -> None:
        near = folder_of(at.path)
        if use == "from" and given.startswith("."):
            base = joined(near, given)
            path = next(filter(self.layout.has_file, (base, f"{base}.nf", f"{base}/main.nf")), None)
            if path is None:
                self._require(base, "script", at)
            elif len(self.included) >= MAX_INCLUDES:
                self.found.is_cut = True
            elif path not in self.included:
                self.read(path)
        elif use == "template":
            places = [joined(folder, f"templates/{given}") for folder in (near, self.project)]
            if not any(map(self.layout.may_have, places)):
                self._require(places[0], "script", at)
        elif use == "conda" and given.endswith((".yml", ".yaml")):
            if not self.layout.may_have(joined(near, given)):
                self._require(joined(self.folder, given), "environment", at, certain=self.uses_conda)
        elif use == "fromPath":
            self._open(given, at, level)

    def _open(self, given: str, at: Location, level: int) -> None:
        """Deeper than the workflow's own block, it stands under a condition."""
        if given and "://" not in given and not any(mark in given for mark in "*?{["):
            self._require(joined(self.folder, given), "input", at, certain=level <= 1)

    def _require(self, path: str, role: AbsenceRole, at: Location, *, certain: bool = True) -> None:
        if not self.layout.may_have(path):
            self.found.absences.append(Absence(path, role, at, certain))

    def _script(self, code: str, at: Location) -> None:
        """Each process runs in a new folder, to which Nextflow copies its inputs."""
        if "\n" in code and not code.lstrip().startswith("#!") and self.found.has_room():
            shell = self._filled(code).replace(UNKNOWN, "${_}").replace("\\$", "$").replace("\\\\", "\\")
            for command in parse_commands(shell, at):
                if self.layout.has_file(own := joined(self.project, f"bin/{command.words[0]}")):
                    command = Command((f"//{own}", *command.words[1:]), command.at)
                self.found.commands.append((command, UNKNOWN))
