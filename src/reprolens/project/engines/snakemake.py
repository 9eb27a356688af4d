"""What `snakemake` would run for some targets, were every one of them out of date."""

import re
from itertools import takewhile
from typing import Any

from reprolens.facts.plan import Absence
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import parse_commands
from reprolens.languages.shell.arguments import Arguments
from reprolens.model.location import Location
from reprolens.project.engines.expansion import MAX_DEPTH, MAX_JOBS, Expansion
from reprolens.project.engines.snakefile import FIELD, Rule, Snakefile, filled, flattened
from reprolens.project.layout import Layout, joined, relative
from reprolens.readers.paths import folder_of
from reprolens.readers.structured import as_dict, load_yaml

MAX_PATTERNS = 500
_NAMES = ("Snakefile", "snakefile", "workflow/Snakefile", "workflow/snakefile")


def _arguments(command: Command) -> Arguments:
    return Arguments(command.words[1:], words("plan", "snakemake_valued"))


def snakefile_of(command: Command, folder: str, layout: Layout) -> str | None:
    paths = (joined(folder, name) for name in _arguments(command).values("-s", "--snakefile") or _NAMES)
    return next(filter(layout.has_file, paths), None)


def expand_snakemake(command: Command, folder: str, layout: Layout) -> Expansion:
    found, arguments = Expansion(), _arguments(command)
    workdir = joined(folder, arguments.value("-d", "--directory") or "")

    def walk(path: str) -> bool:
        snakefile = Snakefile(path, layout, workdir, _settings(command, folder, layout))
        run = _Run(snakefile, found, uses_conda=arguments.has("--use-conda") or "conda" in command.words)
        defaults = [
            name for name, rule in snakefile.rules.items() if rule.texts("default_target") == ["True"]
        ]
        goals = [word for word in arguments.operands if "=" not in word and not word.isdigit()]
        for goal in goals or defaults or list(snakefile.rules)[:1]:
            if goal in snakefile.rules:
                run.job(snakefile.rules[goal], {}, 0)
            else:
                run.make(goal, command.at, 0)
        for absent, at in snakefile.absent:
            found.absences.append(
                Absence(absent, "settings" if absent.endswith(("ml", "json")) else "script", at)
            )
        return True

    path = snakefile_of(command, folder, layout)
    if path and not layout.files.attempt(path, walk):
        found.is_cut = True
    return found


def _settings(command: Command, folder: str, layout: Layout) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for name in _arguments(command).values("--configfile", "--configfiles"):
        if layout.has_file(path := joined(folder, name)):
            settings |= as_dict(load_yaml(layout.text(path)))
    if "--config" in command.words:
        given = command.words[command.words.index("--config") + 1 :]
        settings |= dict(word.split("=", 1) for word in takewhile(lambda word: "=" in word, given))
    return settings


def _wildcards(pattern: str, path: str) -> dict[str, str] | None:
    """Their values, where an output's pattern gives the path. Each takes as little as it can."""
    parts = FIELD.split(pattern)
    head, names, literals = parts[0], parts[1::2], parts[2::2]
    if not names or not path.startswith(head) or not path.endswith(literals[-1]) or None in names:
        return None
    values, position = {}, len(head)
    for index, (name, literal) in enumerate(zip(names, literals, strict=True), 1):
        end = len(path) - len(literal) if index == len(names) else path.find(literal, position + 1)
        if end <= position:
            return None
        values[name], position = path[position:end], end + len(literal)
    return values


class _Run:
    def __init__(self, snakefile: Snakefile, found: Expansion, *, uses_conda: bool) -> None:
        self.snakefile, self.layout, self.folder = snakefile, snakefile.layout, snakefile.folder
        self.found, self.uses_conda = found, uses_conda
        self.done: set[object] = set()
        outputs = [
            (joined("", text), rule) for rule in snakefile.rules.values() for text in rule.texts("output")
        ]
        self.exact = dict(reversed(outputs))
        self.patterns = [(text, rule) for text, rule in outputs if "{" in text or UNKNOWN in text]
        self.is_partial = snakefile.is_partial or len(self.patterns) > MAX_PATTERNS
        del self.patterns[MAX_PATTERNS:]

    def make(self, target: str, at: Location, depth: int) -> None:
        target = joined("", target) if "://" not in target else UNKNOWN
        if target in self.done or UNKNOWN in target or "{" in target or not self._admits(target, depth):
            return
        if target in self.exact:
            self.job(self.exact[target], {}, depth)
            return
        path = joined(self.folder, target)
        fitting = [(rule, _wildcards(text.replace(UNKNOWN, "{_}"), target)) for text, rule in self.patterns]
        makers = [(rule, values) for rule, values in fitting if values]
        # Snakemake uses a shipped file where the rule for it lacks its inputs, and it chooses among rules.
        is_sure = len(makers) == 1 and "_" not in makers[0][1] and not self.layout.may_have(path)
        if is_sure:
            self.job(*makers[0], depth)
        elif makers:
            self.found.makes.append(path)
        elif not self.layout.may_have(path) and not self.is_partial:
            self.found.absences.append(Absence(path if depth else target, "input" if depth else "target", at))

    def _admits(self, key: object, depth: int) -> bool:
        self.done.add(key)
        self.found.is_cut |= len(self.done) > 2 * MAX_JOBS or depth > MAX_DEPTH
        return not self.found.is_cut

    def job(self, rule: Rule, wildcards: dict[str, str], depth: int) -> None:
        key = (rule.name, *wildcards.values())
        if key in self.done or not self._admits(key, depth):
            return
        if inputs := rule.directives.get("input"):
            for text in inputs.texts:
                at = Location(rule.at.path, None, inputs.lines.get(text, inputs.at.line))
                self.make(filled(text, wildcards), at, depth + 1)
        for text in (*rule.texts("output"), *rule.texts("log")):
            self.found.makes.append(joined(self.folder, filled(text, wildcards, UNKNOWN)))
        self._check_environment(rule)
        if (shell := rule.directives.get("shell")) and self.found.has_room():
            for text in shell.texts:
                at = Location(rule.at.path, None, shell.lines.get(text, shell.at.line))
                code = filled(text, _fields(rule, wildcards), UNKNOWN).replace(UNKNOWN, "${_}")
                self._add_commands(parse_commands(code, at))
        for name in ("script", "notebook"):
            for text in rule.texts(name):
                self._add_script(filled(text, wildcards, UNKNOWN), rule.directives[name].at)

    def _add_commands(self, commands: tuple[Command, ...]) -> None:
        folder = self.folder
        for command in commands:
            if command.program == "cd":
                folder = joined(folder, command.words[-1])
            else:
                self.found.commands.append((command, folder))

    def _add_script(self, given: str, at: Location) -> None:
        path = joined(folder_of(at.path), given)
        if UNKNOWN not in path and "://" not in given:
            self.found.commands.append((Command((f"./{relative(path, self.folder)}",), at), self.folder))

    def _check_environment(self, rule: Rule) -> None:
        for given in rule.texts("conda"):
            path = joined(folder_of(rule.at.path), given)
            if given.endswith((".yml", ".yaml")) and "{" not in given and not self.layout.may_have(path):
                at = rule.directives["conda"].at
                self.found.absences.append(Absence(path, "environment", at, self.uses_conda))


def _fields(rule: Rule, wildcards: dict[str, str]) -> dict[str, str]:
    """The values of {input}, {output.table}, {params[0]} and the like in a rule's shell code."""
    fields = {f"wildcards.{name}": value for name, value in wildcards.items()}
    for name in ("input", "output", "params", "log", "threads"):
        if directive := rule.directives.get(name):
            values: dict[str, Any] = {name: directive.values}
            values |= {f"{name}.{key}": value for key, value in directive.named.items()}
            values |= {f"{name}[{index}]": text for index, text in enumerate(directive.texts[:20])}
            for key, value in values.items():
                fields[key] = filled(" ".join(flattened(value)), wildcards, UNKNOWN)
    return {key: value if re.search(r"\S", value) else UNKNOWN for key, value in fields.items()}
