"""Turns an IPython cell into plain Python with the same line numbers, as IPython does before running it."""

import re
from textwrap import dedent

from msgspec import Struct

from reprolens.knowledge.vocabulary import words
from reprolens.languages.python.source import Lexed, lex

MAGIC = "__magic__"
"""`%cd data` becomes `__magic__(3)`, where 3 is its place in the notebook's list of magics."""
_ESCAPE = re.compile(
    r"([ \t]*+)(?:([\w.,*()\[\] ]+?=[ \t]*+)(?=!|%[A-Za-z]))?(!!?|%%?)[ \t]*+(.*)", re.DOTALL
)
_MAY_ESCAPE = re.compile(r"[\n=][ \t]*+[%!]")
_HELP = re.compile(r"([ \t]*+)(?:\?.*|[%\w.*\[\]()]++ *\?\??\s*)")
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d*\]:| *\.{3,}:)(?: |$)", re.MULTILINE)
_AUTOMAGIC = re.compile(r"([a-z_]+)(?:[ \t]++(?![=,(]|[-+*/]=).*)?")
_TIMING_OPTIONS = re.compile(r"(?:-[nrplsTD] ?\w+ +|-[a-z] +)*")


class Magic(Struct):
    name: str
    """'!' for a shell escape; a cell magic keeps its '%%'."""
    arguments: str
    body: str = ""


def plain_python(text: str, magics: list[Magic]) -> Lexed:
    """The cell as Python. Its magics are added to `magics`."""
    code = text.lstrip()
    if not code:
        return lex(text)
    blank = text[: len(text) - len(code)]
    if blank and blank[-1] != "\n":
        text = _unindented(text, blank.rpartition("\n")[2])
    above = "\n" * blank.count("\n")
    if code.startswith((">>>", "In [")):
        text = _PROMPT.sub("", text)
    elif code.startswith("%%"):
        line, _, body = code.partition("\n")
        name, _, arguments = line.strip().partition(" ")
        if name[2:] not in words("python", "python_cell_magics"):
            return lex(above + _call(magics, Magic(name, arguments, body)))
        inner = plain_python(dedent(body), magics)
        return lex(f"{above}{_call(magics, Magic(name, arguments))}\n{inner.text}")
    elif (word := _AUTOMAGIC.fullmatch(code.rstrip())) and word[1] in words("python", "automagics"):
        text = f"{above}%{code}"
    lexed = lex(text)
    mask = lexed.mask
    if "?" in mask or (("%" in mask or "!" in mask) and _MAY_ESCAPE.search("\n" + mask)):
        plain = _without_escapes(lexed, magics)
        return lexed if plain == text else lex(plain)
    return lexed


def _unindented(text: str, indent: str) -> str:
    return "\n".join([line.removeprefix(indent) for line in text.split("\n")])


def _call(magics: list[Magic], magic: Magic) -> str:
    magics.append(magic)
    return f"{MAGIC}({len(magics) - 1})"


def _without_escapes(lexed: Lexed, magics: list[Magic]) -> str:
    text, mask = lexed.text, lexed.mask
    lines = []
    start = depth = 0
    while start <= len(text):
        end = _line_end(mask, start)
        masked = mask[start:end]
        if depth <= 0 and _ESCAPE.match(masked):
            end = _line_end(text, start)
            lines.append(_escape_as_call(text[start:end], magics))
        elif depth <= 0 and "?" in masked and (question := _HELP.fullmatch(masked)):
            lines.append(question[1] + "pass")
        else:
            lines.append(text[start:end])
            depth += sum(map(masked.count, "([{")) - sum(map(masked.count, ")]}"))
        start = end + 1
    return "\n".join(lines)


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    while end > 0 and text[end - 1] == "\\":
        end = text.find("\n", end + 1)
    return len(text) if end < 0 else end


def _escape_as_call(line: str, magics: list[Magic]) -> str:
    match = _ESCAPE.match(line)
    if not match:
        return line
    indent, target, sign, rest = match.groups("")
    below = "\n" * rest.count("\n")
    rest = rest.replace("\\\n", " ")
    name, _, arguments = ("!", "", rest) if sign[0] == "!" else rest.replace("\t", " ").partition(" ")
    if sign == "%" and line.startswith(" ", match.end(3)):
        name = " " + name
    if name in ("time", "timeit") and (statement := _TIMING_OPTIONS.sub("", arguments.strip(), count=1)):
        is_escape = statement[0] in "!%"
        return (
            _escape_as_call(indent + target + statement, magics) if is_escape else indent + target + statement
        ) + below
    return (
        indent
        + target
        + _call(magics, Magic("%%" + name if sign == "%%" else name, arguments.strip()))
        + below
    )
