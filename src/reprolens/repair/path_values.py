"""Tells whether a string reaches nothing but calls that open files. Only such a string may be edited."""

import re
from collections.abc import Collection
from functools import cache

from reprolens.facts.artifact import Facts
from reprolens.model.location import Location
from reprolens.repair.expressions import Expression, expressions_of

_JOINS = frozenset(
    "join joinpath format str Path PurePath abspath normpath realpath expanduser resolve "  # noqa: SIM905
    "paste paste0 file.path sprintf normalizePath path.expand here (".split()
)
# Their results do not hold the path, as those of a glob do.
FILE_CALL = re.compile(
    r"(?i)open|read|load|import|from|parse|source|scan|save|write|dump|export|^to_|file$|dataset$|^vroom|"
    r"^(?:listdir|chdir|setwd|pdf|png|jpeg|tiff|svg|sink)$"
)
_ONLY_TESTS_OR_MAKES = re.compile(r"(?:(?:file|dir)\.)?(?:exists|create)$|isfile$|isdir$|mkdir$|makedirs$")
_SEES_ALL_NAMES = re.compile(r"\b(?:globals|locals|vars|eval|exec|mget)\(|(?<![.\w])get\(")
_PATH_KEYWORDS = re.compile(r"(?i)file|path|name|^(?:io|con|dsn|fp|f|dir|input)$")


class PathValues:
    def __init__(self, facts: Facts, accesses: Collection[Location]) -> None:
        """`accesses` are the lines at which the code is known to use a file."""
        self._facts, self._accesses = facts, accesses
        self._expressions = cache(lambda path: expressions_of(facts.script_at[path]))

    def is_only_a_path(self, at: Location, value: str, literal: str) -> bool:
        """Of every such string on the line, which is written as `literal`."""
        if (expressions := self._expressions(at.path)) is None:
            line = self._facts.script_at[at.path].text.get(at.cell, "").split("\n")[(at.line or 1) - 1]
            call = re.search(rf"([\w.]+)\( *[a-z]?['\"]{re.escape(literal)}['\"] *[,)]", line)
            return bool(call and FILE_CALL.search(call[1]) and at in self._accesses)
        strings = [e for e in expressions if e.kind == "string" and e.at == at and e.text in (value, literal)]
        return bool(strings) and all(self._ends_in_files(string, set()) for string in strings)

    def path_argument(self, at: Location) -> tuple[Expression, Expression] | None:
        """The one file call on this line with its path, if that can be worked out twice without harm."""
        calls = (e for e in self._expressions(at.path) or () if e.kind == "call" and e.at == at)
        found = [
            (call, call.parts[0])
            for call in calls
            if FILE_CALL.search(call.text) and call.parts and _is_plain(call.parts[0])
            if not call.parts[0].keyword or _PATH_KEYWORDS.search(call.parts[0].keyword)
        ]
        return found[0] if len(found) == 1 else None

    def calls_of(self, path: str, names: Collection[str]) -> list[Expression]:
        return [e for e in self._expressions(path) or () if e.kind == "call" and e.text in names]

    def _ends_in_files(self, value: Expression, seen: set[tuple[str, str]]) -> bool:
        while (user := value.parent) and _is_join(user):
            value = user
        if not user:
            return False
        if user.kind == "assign":
            is_statement = not user.parent or user.parent.kind != "assign"
            return is_statement and self._name_ends_in_files(user.text, value.at.path, seen)
        if user.kind != "call":
            return False
        every = self._expressions(value.at.path) or ()
        if defined := [e for e in every if e.kind == "function" and e.text == user.text]:
            names = [name for name in defined[0].parameters if name not in ("self", "cls")]
            position = user.parts.index(value)
            name = value.keyword or "".join(names[position : position + 1])
            return len(defined) == 1 and name in names and self._name_ends_in_files(name, value.at.path, seen)
        if _ONLY_TESTS_OR_MAKES.match(user.text):
            return True
        is_the_path = _PATH_KEYWORDS.search(value.keyword) if value.keyword else value in user.parts[:2]
        return bool(FILE_CALL.search(user.text) and is_the_path and {user.at, value.at} & {*self._accesses})

    def _name_ends_in_files(self, name: str, path: str, seen: set[tuple[str, str]]) -> bool:
        """Every use of the name counts, in any scope, and in any file that may share it."""
        if (path, name) in seen:
            return True
        seen.add((path, name))
        word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        for other in self._sharing_names_with(path):
            code = "\n".join(self._facts.script_at[other].text.values())
            if not word.search(code):
                continue
            if (expressions := self._expressions(other)) is None or _SEES_ALL_NAMES.search(code):
                return False
            # In a shell line or a template, a name is used where no expression shows it.
            if re.search(rf"(?m)^\s*[!%].*{word.pattern}|`r [^`]*{word.pattern}", code):
                return False
            for item in expressions:
                is_in_template = item.kind == "string" and f"{{{name}" in item.text and not _is_f_string(item)
                is_used = item.kind == "name" and item.text == name
                if is_in_template or (is_used and not self._ends_in_files(item, seen)):
                    return False
        return True

    def _sharing_names_with(self, path: str) -> list[str]:
        """Any R file may run in the same session. A Python file's names are seen by those that name it."""
        own = self._facts.script_at[path]
        stem = path.rpartition("/")[2].partition(".")[0]
        return [
            script.path
            for script in self._facts.scripts
            if script.language == own.language
            and (
                script is own
                or (own.language == "r" and self._shares_session(script.path, path))
                or any(stem in text for text in script.text.values())
            )
        ]

    def _shares_session(self, one: str, other: str) -> bool:
        scripts = self._facts.script_at
        groups = [{script.path, *script.included} for script in scripts.values()]
        groups += [{call.script or "" for call in step.calls} for step in self._facts.project.plan.steps]
        return any({one, other} <= group for group in groups)


def _is_join(item: Expression) -> bool:
    return item.kind == "join" or (item.kind == "call" and item.text in _JOINS)


def _is_f_string(string: Expression) -> bool:
    return bool(string.parent and string.parent.kind == "join" and len(string.parent.parts) > 1)


def _is_plain(item: Expression) -> bool:
    """It calls nothing that could have an effect."""
    return all(e.kind != "call" or _is_join(e) or e.text in ("$", "[", "[[") for e in item.walk())
