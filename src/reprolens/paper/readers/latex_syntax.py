"""pylatexenc, set up for papers."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

lazy from pylatexenc.latex2text import LatexNodes2Text
lazy from pylatexenc.latexwalker import LatexWalker, get_default_latex_context_db
lazy from pylatexenc.macrospec import MacroSpec

from reprolens.errors import UnreadableError

DEFINE = "reprolensdefine"
"""Stands where a macro was defined, with the definition's index as its argument."""
_ARGUMENTS = {
    "href": "{{", "url": "{", "thanks": "{", "footnotetext": "[{", "caption": "*[{", "paragraph": "*[{",
    "title": "[{", "icmltitle": "{", "subfile": "{", "import": "*{{", "subimport": "*{{", "todo": "[{",
    DEFINE: "{", "newif": "{", "ifundef": "{{{", "ifdef": "{{{",
    "cref": "{", "Cref": "{", "autoref": "{", "parencite": "*[[{",
    "textcite": "*[[{", "autocite": "*[[{", "bibliographystyle": "{", "hypersetup": "{", "bibitem": "[{",
    "multicolumn": "{{{", "multirow": "[{{{", "resizebox": "*{{{", "scalebox": "{{",
}  # fmt: skip
_ADDRESS_OR_COMMENT = re.compile(r"\\(?:url|href)\s*\{[^{}\n]*\}|\\.|%.*")
_DISABLED = re.compile(r"\\begin\{comment\}.*?(?:\\end\{comment\}|\Z)", re.DOTALL)
CONDITION = re.compile(r"if(?!(?:f|thenelse|(?:cs)?(?:un)?def|toggle|bool|str[a-z]+|blank)\b)[a-zA-Z@]*")
"""The name of a macro that opens a branch for \\fi to close. The others take their branches in braces."""
_CONDITIONAL = re.compile(rf"\\({CONDITION.pattern}|else|fi)(?![a-zA-Z])")
_DEFINITION = re.compile(
    r"\\(?:[ge]?def|(?:new|renew|provide|DeclareRobust)[cC]ommand|(?P<environment>(?:re)?newenvironment))\*?\s*"
    r"\{?\s*\\?(?P<name>[a-zA-Z@*]+)\s*\}?\s*(?P<slots>(?:#\d)*)(?:\[(?P<count>\d)\])?"
    r"(?:\[(?P<default>[^\[\]]*)\])?[\s%]*(?=\{)"
)
_DRAWING = re.compile(r"\\begin\{((?:tikz)?picture|axis|filecontents\*?|minted)\}.*?\\end\{\1\}", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]")
_BARE_INPUT = re.compile(r"\\input[ \t]+([\w./-]+)")


def without_disabled(source: str) -> str:
    """The source with the same lines, less what TeX would skip, in the forms that pylatexenc knows."""
    source = _ADDRESS_OR_COMMENT.sub(_protect, re.sub(r"\r\n?", "\n", source))
    source = _without_iffalse(_DISABLED.sub(lambda found: _blank(found[0]), source))
    return _BARE_INPUT.sub(r"\\input{\1}", source).partition(r"\end{document}")[0]


class Macro(NamedTuple):
    name: str
    arguments: int
    body: str


def without_definitions(source: str, macros: list[Macro]) -> str:
    """Move definitions to `macros` unparsed, since a body may open an environment and not close it."""
    parts, done = [], 0
    while found := _DEFINITION.search(source, done):
        end = _group_end(source, found.end())
        body, count = source[found.end() + 1 : end - 1], int(found["count"] or len(found["slots"]) // 2)
        if found["default"] is not None:  # the first argument is optional: take its default
            body, count = filled(body, [found["default"], *(f"#{n}" for n in range(1, count))]), count - 1
        if found["environment"]:
            end = _group_end(source, end)
        else:
            macros.append(Macro(found["name"], count, body))
        mark = "" if found["environment"] else rf"\{DEFINE}{{{len(macros) - 1}}}"
        parts += [source[done : found.start()], mark, _blank(source[found.start() : end])]
        done = end
    return "".join(parts) + source[done:]


def without_drawings(source: str) -> str:
    """They are in languages of their own, whose braces need not match."""
    return _DRAWING.sub(lambda found: _blank(found[0]), source)


def filled(body: str, values: list[str]) -> str:
    return re.sub(r"#([1-9])", lambda slot: "".join(values[int(slot[1]) - 1 : int(slot[1])]), body)


def _group_end(source: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(source, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if brace[0] == "}" and depth <= 0:
            return brace.end()
    raise UnreadableError("a macro's definition is never closed")


def _protect(found: re.Match[str]) -> str:
    """Empty a comment. In an address, `%`, `~` and `&` are ordinary characters."""
    if found[0].startswith("%"):
        return "%"
    if len(found[0]) == 2:
        return found[0]
    return re.sub(r"(?<!\\)([%&])", r"\\\1", found[0]).replace("~", r"\textasciitilde ")


def _blank(text: str) -> str:
    return "%\n" * text.count("\n")


def _without_iffalse(source: str) -> str:
    parts, kept, skipped, depth = [], 0, 0, 0
    for found in _CONDITIONAL.finditer(source):
        if not depth:
            if found[1] == "iffalse":
                skipped, depth = found.start(), 1
        elif found[1] == "fi" or (found[1] == "else" and depth == 1):
            depth -= 1
            if not depth:
                parts += [source[kept:skipped], _blank(source[skipped : found.end()])]
                kept = found.end()
        elif found[1] != "else":
            depth += 1
    return "".join(parts) + source[kept:]


@cache
def _context() -> Any:
    context = get_default_latex_context_db()
    macros = [MacroSpec(name, arguments) for name, arguments in _ARGUMENTS.items()]
    context.add_context_category("papers", macros=macros, prepend=True)
    return context


@lru_cache(maxsize=512)
def nodes_of(source: str) -> list[Any]:
    return list(LatexWalker(source, latex_context=_context(), tolerant_parsing=True).get_latex_nodes()[0])


@cache
def _converter() -> Any:
    return LatexNodes2Text()


def symbol(node: Any) -> str:
    """What a sign such as `\\alpha`, `\\%` or an accent prints. Empty for a macro that holds text."""
    name = getattr(node, "macroname", "")
    if name in ("\\", "newline", "and"):
        return " "
    if name == "textasciitilde":
        return "~"
    if name == "maketitle" or (len(name) > 1 and node.nodeargd and node.nodeargd.argnlist):
        return ""
    try:
        return str(_converter().node_to_text(node))
    except AttributeError, IndexError, TypeError:  # The converter counts on arguments that are not there.
        return ""
