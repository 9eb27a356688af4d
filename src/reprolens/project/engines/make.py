"""What `make` would run for some targets, were every one of them out of date."""

from collections import defaultdict

from msgspec.structs import replace

from reprolens.facts.plan import Absence
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.languages.shell import parse_commands
from reprolens.languages.shell.arguments import Arguments
from reprolens.model.location import Location
from reprolens.project.engines.expansion import MAX_DEPTH, MAX_JOBS, Expansion
from reprolens.project.engines.make_variables import SHELL_UNKNOWN, stem_in
from reprolens.project.engines.makefile import Makefile, Rule
from reprolens.project.layout import Layout, joined
from reprolens.readers.paths import folder_of, name_of, stem_of

MAX_RECURSION = 20
"""Makefiles that are read for one command."""
MAX_PATTERN_RULES = 100
_NAMES = ("GNUmakefile", "makefile", "Makefile")
_COMPILED = (".c", ".cc", ".cpp", ".C", ".f", ".F", ".f90", ".s", ".o")
"""Make has rules of its own for these."""


def _arguments(command: Command) -> Arguments:
    return Arguments(command.words[1:], ("-C", "-f", "--directory", "--file", "-I", "-o", "-W"))


def goals_of(command: Command) -> list[str]:
    return [word for word in _arguments(command).operands if "=" not in word and not word.isdigit()]


def makefile_of(command: Command, folder: str, layout: Layout) -> str | None:
    arguments = _arguments(command)
    folder = joined(folder, arguments.value("-C", "--directory") or "")
    paths = (joined(folder, name) for name in arguments.values("-f", "--file") or _NAMES)
    return next(filter(layout.has_file, paths), None)


def expand_make(command: Command, folder: str, layout: Layout) -> Expansion:
    found = Expansion()
    _follow(command, folder, layout, found, set())
    return found


def _follow(command: Command, folder: str, layout: Layout, found: Expansion, seen: set[object]) -> None:
    path, arguments = makefile_of(command, folder, layout), _arguments(command)
    if path is None or (command.words, folder) in seen:
        return
    if len(seen) >= MAX_RECURSION:
        found.is_cut = True
        return
    seen.add((command.words, folder))
    folder = joined(folder, arguments.value("-C", "--directory") or "")
    overrides = dict(word.split("=", 1) for word in arguments.operands if "=" in word)

    def walk(path: str) -> bool:
        makefile = Makefile(path, layout, overrides, folder)
        run = _Run(makefile, found, seen)
        for goal in goals_of(command) or filter(None, [makefile.default]):
            run.make(goal, command.at, 0)
        return True

    if not layout.files.attempt(path, walk):
        found.is_cut = True


class _Run:
    def __init__(self, makefile: Makefile, found: Expansion, seen: set[object]) -> None:
        self.makefile, self.layout, self.found, self.seen = makefile, makefile.layout, found, seen
        self.done: set[str] = set()
        self.has_run_code = False
        """An earlier recipe ran a program, which may have made files that no rule names."""
        self.explicit: dict[str, list[Rule]] = defaultdict(list)
        self.patterns = [rule for rule in makefile.rules if "%" in rule.targets[0] and rule.recipe]
        del self.patterns[MAX_PATTERN_RULES:]
        for rule in makefile.rules:
            for target in rule.targets:
                self.explicit[joined("", target)].append(rule)
        self.phony = {name for rule in self.explicit.get(".PHONY", ()) for name in rule.needs}

    def make(self, target: str, at: Location, depth: int) -> None:
        target = joined("", target)
        if target in self.done or SHELL_UNKNOWN in target or UNKNOWN in target:
            return
        if len(self.done) >= MAX_JOBS or depth > MAX_DEPTH:
            self.found.is_cut = True
            return
        self.done.add(target)
        rules = [_with_stem(rule, rule.pattern, target) for rule in self.explicit.get(target, ())]
        if not any(rule.recipe for rule in rules) and target not in self.phony:
            rules += self._by_pattern(target)
        if not rules:
            self._lacks_rule(target, at, is_goal=not depth)
            return
        maker = next((rule for rule in reversed(rules) if rule.recipe), rules[0])
        rules.sort(key=lambda rule: rule is not maker)
        for rule in rules:
            for need in (*rule.needs, *rule.order_only):
                self.make(need, rule.at, depth + 1)
        self._run(maker, target, [need for rule in rules for need in rule.needs])

    def _by_pattern(self, target: str) -> list[Rule]:
        """The first rule whose inputs can be had, or else the first that fits."""
        fitting = []
        for rule in self.patterns:
            for pattern in rule.targets[:5]:
                if "/" not in pattern and "/" in target:
                    # A pattern without a folder fits in any folder, and its inputs lie there too.
                    pattern, inside = f"{folder_of(target)}/{pattern}", f"{folder_of(target)}/"
                    rule = replace(
                        rule, needs=[inside + need if "%" in need else need for need in rule.needs]
                    )
                if stem_in(pattern, target):
                    fitting.append(_with_stem(rule, pattern, target))
        usable = [rule for rule in fitting if all(map(self._can_be_had, rule.needs))]
        if usable or self._is_shipped(target):
            return usable[:1]
        return [rule for rule in fitting if rule.pattern != "%"][:1]

    def _can_be_had(self, name: str) -> bool:
        return name in self.explicit or self._is_shipped(name)

    def _is_shipped(self, name: str) -> bool:
        return self.layout.may_have(joined(self.makefile.folder, name))

    def _lacks_rule(self, target: str, at: Location, *, is_goal: bool) -> None:
        source = target.removesuffix(name_of(target)) + stem_of(target)
        is_compiled = any(self._can_be_had(source + suffix) for suffix in _COMPILED)
        if is_compiled and not self._is_shipped(target):
            self.found.makes.append(joined(self.makefile.folder, target))
            self.found.commands.append((Command(("cc", "-o", target), at), self.makefile.folder))
        is_odd = target in self.phony or target.startswith(("-l", "/")) or any(c in target for c in "*?[$\\")
        if not (self._is_shipped(target) or is_compiled or is_odd or self.makefile.is_partial):
            path = target if is_goal else joined(self.makefile.folder, target)
            self.found.absences.append(
                Absence(path, "target" if is_goal else "input", at, not self.has_run_code)
            )

    def _run(self, rule: Rule, target: str, needs: list[str]) -> None:
        for line, at in self.makefile.recipe_of(rule, target, needs):
            if not self.found.has_room():
                return
            folder = self.makefile.folder
            for command in parse_commands(line, at):
                if command.program == "cd":
                    folder = joined(folder, command.words[-1])
                elif command.program == "make":
                    _follow(command, folder, self.layout, self.found, self.seen)
                else:
                    self.found.commands.append((command, folder))
                self.has_run_code |= command.program not in ("cd", "echo", "mkdir", "rm", "cc", "gcc", "g++")
        if rule.recipe and target not in self.phony:
            self.found.makes.append(joined(self.makefile.folder, target))


def _with_stem(rule: Rule, pattern: str, target: str) -> Rule:
    stem = stem_in(pattern, target) if pattern else None
    if stem is None:
        return rule
    return replace(rule, needs=[need.replace("%", stem, 1) for need in rule.needs], pattern=pattern)
