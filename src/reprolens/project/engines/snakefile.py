"""The rules of a Snakefile. Its Python is evaluated only as far as it builds names from constants."""

import ast
import re
import warnings
from collections.abc import Iterator
from itertools import islice, product
from textwrap import dedent
from typing import Any

from msgspec import Struct

from reprolens.errors import UnreadableError
from reprolens.facts.shell import UNKNOWN
from reprolens.model.location import Location
from reprolens.project.engines.expansion import MAX_JOBS
from reprolens.project.layout import Layout, joined
from reprolens.readers.paths import folder_of
from reprolens.readers.structured import as_dict, load_yaml

MAX_INCLUDES = 100
MAX_VALUE = 10_000
MAX_EVALUATED = 200_000
"""Nodes and names that one workflow may take to evaluate."""
FIELD = re.compile(r"\{\{|\}\}|\{\s*+([\w.\[\]]++)(?:[,:](?:[^{}]|\{\d*+,?\d*+\})*+)?\}")
_HEADER = re.compile(r"([ \t]*+)(?:rule|checkpoint)(?: +(\w+))? *:")
_DIRECTIVE = re.compile(r"([ \t]*+)(\w+) *:")
_WRAPPERS = ("temp", "protected", "directory", "touch", "ancient", "report", "pipe", "str", "Path", "list")


class Directive(Struct):
    """Such as `input:`. A value is text, a list of values, or UNKNOWN."""

    at: Location
    values: list[Any] = []
    named: dict[str, Any] = {}
    lines: dict[str, int] = {}
    """The line of each text."""

    @property
    def texts(self) -> list[str]:
        return flattened(self.values)


class Rule(Struct):
    name: str
    at: Location
    directives: dict[str, Directive]

    def texts(self, directive: str) -> list[str]:
        return self.directives[directive].texts if directive in self.directives else []


def flattened(value: Any) -> list[str]:
    pending = [value]
    texts: list[str] = []
    for _ in range(2 * MAX_JOBS):  # Lists that hold each other twice over would never end.
        if not pending:
            return texts
        item = pending.pop()
        if isinstance(item, list | dict):
            pending += reversed(list(item)[:MAX_JOBS])
        else:
            texts.append(str(item))
    return [*texts, UNKNOWN]


def filled(text: str, values: dict[str, str], otherwise: str | None = None) -> str:
    """With a value for each {field}. One that has none becomes `otherwise`, or else stays."""

    def value(match: re.Match[str]) -> str:
        return values.get(match[1], otherwise or match[0]) if match[1] else match[0][0]

    return FIELD.sub(value, text[:MAX_VALUE], count=200)[: 10 * MAX_VALUE]


class Snakefile:
    def __init__(self, path: str, layout: Layout, folder: str, config: dict[str, Any]) -> None:
        """`folder` is where Snakemake runs, and `config` holds the settings of the command line."""
        self.layout, self.folder = layout, folder
        self.rules: dict[str, Rule] = {}
        self.absent: list[tuple[str, Location]] = []
        """The settings and included files that are not there."""
        self.is_partial = False
        """It may have rules that were not read."""
        self._overrides = config
        self._names: dict[str, Any] = {"config": dict(config)}
        self._included = {path}
        self._spare = MAX_EVALUATED
        self._read(path)

    def _read(self, path: str) -> None:
        lines = self.layout.files.text(path).split("\n")
        for number, chunk in _chunks(lines, 1):
            at = Location(path, None, number)
            if self._spare <= 0:
                raise UnreadableError(f"its rules name more than {MAX_EVALUATED:,} things, the limit")
            if _HEADER.match(chunk[0]):
                self._add_rule(chunk, at)
            elif (directive := _DIRECTIVE.match(chunk[0])) and directive[2] not in ("else", "try"):
                self._top_directive(directive[2], self._directive(chunk, at))
            else:
                self._statement(chunk, at)

    def _add_rule(self, chunk: list[str], at: Location) -> None:
        header = _HEADER.match(chunk[0])
        name = (header and header[2]) or str(at.line)
        rule = self.rules[name] = Rule(name, at, {})
        for number, part in _chunks(chunk[1:], (at.line or 1) + 1):
            if (directive := _DIRECTIVE.match(part[0])) and directive[2] != "run":
                rule.directives[directive[2]] = self._directive(part, Location(at.path, None, number))

    def _top_directive(self, name: str, directive: Directive) -> None:
        self.is_partial |= name == "workdir"
        for given in directive.texts if name in ("include", "configfile") else ():
            path = joined(folder_of(directive.at.path) if name == "include" else self.folder, given)
            if UNKNOWN in path or not self.layout.has_file(path) or len(self._included) > MAX_INCLUDES:
                self.is_partial = True
                if not self.layout.may_have(path):
                    self.absent.append((path, directive.at))
            elif name == "configfile":
                settings = self.layout.files.attempt(
                    path, lambda path: load_yaml(self.layout.files.text(path))
                )
                self._names["config"] = {
                    **as_dict(self._names["config"]),
                    **as_dict(settings),
                    **self._overrides,
                }
            elif path not in self._included:
                self._included.add(path)
                self._read(path)

    def _statement(self, chunk: list[str], at: Location) -> None:
        text = "\n".join(chunk)
        match _parsed(text, "exec"):
            case ast.Module(body=[ast.Assign(targets=[ast.Name(id=name)], value=value)]):
                self._names[name] = self._value(value)
            case ast.Module(body=[ast.FunctionDef() | ast.Import() | ast.ImportFrom()]):
                pass
            case _:
                # A condition, a loop or a call may change any variable that it names, and may hold rules.
                for name in re.findall(
                    r"(\w++)(?:\.(?:append|extend|update)|(?:\[[^\]\n]*+\])* *\+?=[^=])", text
                ):
                    self._names.pop(name, None)
                self.is_partial |= bool(
                    re.search(r"\b(?:rule|checkpoint|include|module|subworkflow)\b", text)
                )

    def _directive(self, chunk: list[str], at: Location) -> Directive:
        code = "\n".join(chunk).partition(":")[2]
        match _parsed(f"f({code}\n)", "eval"):
            case ast.Expression(body=ast.Call(args=positional, keywords=keywords)):
                directive = Directive(at)
                for name, node in [
                    *((None, node) for node in positional),
                    *((k.arg, k.value) for k in keywords),
                ]:
                    directive.values.append(value := self._value(node))
                    texts = flattened(value)
                    self._spare -= len(texts)
                    directive.lines |= dict.fromkeys(texts, (at.line or 1) + node.lineno - 1)
                    if name:
                        directive.named[name] = value
                return directive
        return Directive(at, [UNKNOWN])

    def _value(self, node: ast.expr) -> Any:
        self._spare -= 1
        match node if self._spare > 0 else None:
            case ast.Constant(value=str() | int() | float() as value):
                return value
            case ast.Name(id=name):
                return self._names.get(name, UNKNOWN)
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return [self._value(item) for item in items]
            case ast.JoinedStr(values=parts):
                return _text("".join(_text(self._value(part)) for part in parts))
            case ast.FormattedValue(value=inner, format_spec=None):
                return self._value(inner)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                a, b = self._value(left), self._value(right)
                if isinstance(a, list) or isinstance(b, list):
                    return flattened([a, b])
                return _text(a + b) if isinstance(a, str) and isinstance(b, str) else UNKNOWN
            case ast.Subscript(value=holder, slice=key):
                return as_dict(self._value(holder)).get(_text(self._value(key)), UNKNOWN)
            case ast.Attribute(value=ast.Attribute(value=ast.Name(id="rules"), attr=name), attr="output"):
                return self.rules[name].texts("output") if name in self.rules else UNKNOWN
            case ast.Call(func=ast.Name(id=name), args=[first, *_]) if name in _WRAPPERS:
                return self._value(first)
            case ast.Call(func=ast.Name(id="expand"), args=[patterns], keywords=keywords):
                return self._expanded(flattened(self._value(patterns)), keywords)
            case ast.Call(func=ast.Name(id="multiext"), args=[base, *suffixes]):
                return [_text(self._value(base)) + _text(self._value(suffix)) for suffix in suffixes]
            case ast.Call(func=ast.Attribute(attr="join", value=ast.Attribute(attr="path")), args=parts):
                return _text("/".join(_text(self._value(part)).rstrip("/") for part in parts))
        return UNKNOWN

    def _expanded(self, patterns: list[str], keywords: list[ast.keyword]) -> list[str]:
        choices = {keyword.arg or "": flattened(self._value(keyword.value)) for keyword in keywords}
        combinations = islice(product(patterns, *choices.values()), max(0, min(MAX_JOBS, self._spare)))
        names = [
            filled(pattern, dict(zip(choices, values, strict=True))) for pattern, *values in combinations
        ]
        self._spare -= len(names) + sum(map(len, names)) // 100
        return names


def _text(value: Any) -> str:
    return str(value) if isinstance(value, str | int | float) and len(str(value)) <= MAX_VALUE else UNKNOWN


def _parsed(code: str, mode: str) -> ast.AST | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(dedent(code), mode=mode)
        except SyntaxError, ValueError:
            return None


def _chunks(lines: list[str], first: int) -> Iterator[tuple[int, list[str]]]:
    """Each line at the outermost indentation, by number, with the deeper lines that follow it."""
    chunk: list[str] = []
    margin, start, is_quoted = None, first, False
    for number, line in enumerate(lines, first):
        code = line.lstrip()
        if not is_quoted and code and code[0] not in "#)]}":
            indent = len(line) - len(code)
            margin = indent if margin is None else margin
            if indent <= margin:
                if chunk:
                    yield start, chunk
                chunk, start = [], number
        is_quoted ^= bool((line.count('"""') + line.count("'''")) % 2)
        if margin is not None:
            chunk.append(line)
    if chunk:
        yield start, chunk
