"""Functions and classes of a script, parsed only when something calls them."""

import ast
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from reprolens.languages.python.flow.values import Class, Function, Scope, Span, Value
from reprolens.languages.python.source import Source
from reprolens.languages.python.syntax import try_parse
from reprolens.model.location import Location

_TOP_LEVEL = re.compile(r"\n(?:(?:async +)?(def|class)[ \t]+(\w+)|@)")
_METHOD = re.compile(r"\n([ \t]++)(?:async +)?def[ \t]+(\w+)")
_BASES = re.compile(r"class[ \t]+\w+ *\(([\w\s,]*)")
_CALLED_BACKWARDS = re.compile(r"\((\w+)")
_WORD = re.compile(r"\w+")
_MAX_BASES = 16


class Definition(Struct):
    kind: str
    name: str
    span: Span

    def value(self, scope: Scope) -> Value:
        return _function(scope, self.span) if self.kind == "def" else Class(scope, self.span)


def top_level(source: Source) -> Iterator[Definition | Span]:
    """A script's definitions, and the stretches of other statements between them."""
    done = 1
    while match := _TOP_LEVEL.search(source.mask, done - 1):
        start = match.start() + 1
        if source.mask[done:start].strip(' \t\n"'):
            yield Span(source, done, start)
        done = source.block_end(start)
        if match[1]:
            yield Definition(match[1], match[2], Span(source, start, done))
    if source.mask[done:].strip(' \t\n"'):
        yield Span(source, done, len(source.mask))


def called_names(mask: str) -> set[str]:
    # Searching from each bracket to the name before it is far quicker than from every letter.
    return {name[::-1] for name in set(_CALLED_BACKWARDS.findall(mask[::-1]))}


def parsed(function: Function) -> tuple[ast.FunctionDef | ast.AsyncFunctionDef, Location] | None:
    span = function.code
    if not isinstance(span, Span):
        return span
    function.code = None
    source = span.source
    text, at = source.text[span.start : source.block_end(span.start, span.end)], source.at(span.start)
    if text[0].isspace():
        outer = try_parse("if 1:\n" + text)
        body = outer[0].body if outer and isinstance(outer[0], ast.If) else None
        at = Location(at.path, at.cell, (at.line or 1) - 1)
    else:
        body = try_parse(text)
    if body and isinstance(body[0], (ast.FunctionDef, ast.AsyncFunctionDef)):
        function.code = (body[0], at)
    return function.code


def unknown_keywords(function: Function, keywords: Iterable[str]) -> list[str]:
    """Those that it does not take. A decorator may take any."""
    code = function.code
    if function.is_decorated or code is None:
        return []
    if isinstance(code, Span):
        mask = code.source.mask
        signature = mask[code.start : code.source.closing(mask.find("(", code.start))]
        taken = set(_WORD.findall(signature))
        takes_any = "**" in signature
    else:
        declared = code[0].args
        taken = {parameter.arg for parameter in (*declared.args, *declared.kwonlyargs)}
        takes_any = declared.kwarg is not None
    return [] if takes_any else [word for word in keywords if word not in taken and word != "**"]


def _function(scope: Scope, span: Span) -> Function:
    mask = span.source.mask
    above = mask[max(0, span.start - 400) : span.start].rstrip()
    return Function(scope, span, is_decorated="@" in above.rpartition("\n\n")[2])


def member(kind: Class, name: str) -> Value:
    pending = [kind]
    for _ in range(_MAX_BASES):
        if not pending:
            break
        current = pending.pop(0)
        if current.span:
            _list_members(current, current.span)
        if name in current.members:
            return current.members[name]
        if not all(isinstance(base, Class) for base in current.bases[:-1]):
            break  # A base that we cannot see may define it first.
        pending += [base for base in current.bases if isinstance(base, Class)]
    return None


def _list_members(kind: Class, span: Span) -> None:
    kind.span = None
    mask = span.source.mask
    if bases := _BASES.match(mask, span.start):
        kind.bases = [kind.scope.names.get(name) for name in bases[1].replace(",", " ").split()]
    methods = list(_METHOD.finditer(mask, span.start, span.end))
    own = [match for match in methods if match[1] == methods[0][1]]
    for match, end in zip(own, [*(later.start() + 1 for later in own[1:]), span.end], strict=False):
        kind.members.setdefault(match[2], _function(kind.scope, Span(span.source, match.start() + 1, end)))
