"""Turns an IPython cell into plain Python with the same line numbers, as IPython does before running it."""

import re
import tokenize
from contextlib import suppress
from textwrap import dedent

from reprolens.knowledge.vocabulary import words

MAGIC = "__magic__"
"""`%cd data` becomes `__magic__('cd', 'data', '')`. A shell escape is named '!', a cell magic '%%x'."""
_ESCAPE = re.compile(
    r"([ \t]*+)(?:([\w.,*()\[\] ]+?=[ \t]*+)(?=!|%[A-Za-z]))?(!!?|%%?)[ \t]*+(.*)", re.DOTALL
)
_MAY_ESCAPE = re.compile(r"(?:^|=)[ \t]*+[%!?]|\?[ \t]*$", re.MULTILINE)
_HELP = re.compile(r"([ \t]*+)(?:\?.*|[%\w.*\[\]()]++ *\?\??\s*)")
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d*\]:| *\.{3,}:)(?: |$)", re.MULTILINE)
_AUTOMAGIC = re.compile(r"([a-z_]+)(?:[ \t]++(?![=,(]|[-+*/]=).*)?")
_TIMING_OPTIONS = re.compile(r"(?:-[nrplsTD] ?\w+ +|-[a-z] +)*")


def plain_python(text: str) -> str:
    code = text.lstrip()
    blank = text[: len(text) - len(code)]
    if indent := blank.rpartition("\n")[2]:
        text = "\n".join([line.removeprefix(indent) for line in text.split("\n")])
    above = "\n" * blank.count("\n")
    if code.startswith((">>>", "In [")):
        text = _PROMPT.sub("", text)
    elif code.startswith("%%"):
        line, _, body = code.partition("\n")
        name, _, arguments = line.strip().partition(" ")
        if name[2:] not in words("python", "python_cell_magics"):
            return above + _call(name, arguments, body)
        return f"{above}{_call(name, arguments)}\n{plain_python(dedent(body))}"
    elif (word := _AUTOMAGIC.fullmatch(code.rstrip())) and word[1] in words("python", "automagics"):
        text = f"{above}%{code}"
    return _without_escapes(text) if _MAY_ESCAPE.search(text) else text


def _call(name: str, arguments: str, body: str = "") -> str:
    return f"{MAGIC}({name!r}, {arguments!r}, {body!r})"


def _without_escapes(text: str) -> str:
    """Python's tokenizer asks for one line at a time, so we know which lines begin a statement."""
    waiting, done = text.split("\n")[::-1], []
    begins_statement = True

    def next_line() -> str:
        nonlocal begins_statement
        if not waiting:
            return ""
        line = waiting.pop()
        if begins_statement and _ESCAPE.match(line):
            while line.endswith("\\") and waiting:
                line += "\n" + waiting.pop()
            line, *blanks = _escape_as_call(line).split("\n")
            waiting.extend(blanks)
        elif begins_statement and (question := _HELP.fullmatch(line)):
            line = question[1] + "pass"
        done.append(line)
        begins_statement = begins_statement and line.lstrip()[:1] in ("", "#")
        return line + "\n"

    while waiting:  # After an error, start afresh at the next line.
        begins_statement = True
        with suppress(tokenize.TokenError, SyntaxError):
            for token in tokenize.generate_tokens(next_line):
                begins_statement |= token.type == tokenize.NEWLINE
    return "\n".join(done)


def _escape_as_call(line: str) -> str:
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
        timed = indent + target + statement
        return (_escape_as_call(timed) if statement[0] in "!%" else timed) + below
    return indent + target + _call("%%" + name if sign == "%%" else name, arguments.strip()) + below
