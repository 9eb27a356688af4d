"""Rewrites the syntax that only Python 2 has. Code that parses after this, and not before, is Python 2."""

import re
from collections.abc import Iterator
from functools import cache

from reprolens.languages.python.source import Lexed

Edit = tuple[int, int, str]


@cache
def _old_syntax() -> re.Pattern[str]:
    return re.compile(
        r"""\b(?:(?P<statement>print|exec|raise)\b[ \t]*+(?P<target>>>)?
          |except\b(?:[\w. \t]++|\([^()]*+\))++(?P<comma>,)
          |(?P<octal>0)(?<![.eE]0)(?<![eE][-+]0)\d++(?![.eEjJ])
          |(?:\d++|0[xX][\da-fA-F]++)(?P<long>[lL])\b
          |(?P<raw>[uU])[rR]"
          |lambda[ ]*+(?P<unpacking>\([\w, ()]*+)(?=:)
          |(?P<keyword>async)(?=[ ]*+[=,)]))
        |(?P<unequal><>)|(?P<backticks>`[^`\n]++`)""",
        re.VERBOSE,
    )


@cache
def _statement_part() -> re.Pattern[str]:
    return re.compile(r"[][(){};]|\\\n|\n")


def modernise(lexed: Lexed) -> str:
    pieces, done = [], 0
    for start, end, replacement in sorted(_edits(lexed)):
        pieces += [lexed.text[done:start], replacement]
        done = max(done, end)
    text = "".join([*pieces, lexed.text[done:]])
    return text.expandtabs(8) if "\t" in text else text


def _edits(lexed: Lexed) -> Iterator[Edit]:
    simple = {"comma": " as ", "octal": "0o", "long": "", "raw": "", "unequal": "!=", "keyword": "async_"}
    wrapped_up_to = 0
    for match in _old_syntax().finditer(lexed.mask):
        kind = match.lastgroup or ""
        if match["statement"]:
            if match.start() >= wrapped_up_to:
                wrapped_up_to = _statement_end(lexed.mask, match.end())
                yield from _as_call(lexed.mask, match, wrapped_up_to)
        elif kind == "backticks":
            yield match.start(), match.start() + 1, "repr("
            yield match.end() - 1, match.end(), ")"
        elif kind == "unpacking":
            yield *match.span(kind), " " + match[kind].replace("(", "").replace(")", "")
        else:
            yield *match.span(kind), simple[kind]


def _as_call(mask: str, match: re.Match[str], end: int) -> Iterator[Edit]:
    """`print x, y` becomes `print(x, y)`, and `raise E, text` becomes `raise(E, text)`."""
    rest = mask[match.end() : end].rstrip()
    before = mask[max(0, match.start() - 200) : match.start()].rstrip(" \t")
    if rest and before[-1:] in ("", "\n", ";", ":") and rest[0] not in "=.,":
        is_call = rest[0] == "(" and rest[-1] == ")" and "=" in rest
        if not is_call and (match["statement"] != "raise" or " from " not in rest):
            yield match.end("statement"), match.end(), "("
            yield match.end() + len(rest), match.end() + len(rest), ")"


def _statement_end(mask: str, start: int) -> int:
    depth = 0
    for match in _statement_part().finditer(mask, start):
        if match[0] in "([{":
            depth += 1
        elif match[0] in ")]}":
            depth -= 1
        elif depth <= 0 and match[0] in ";\n":
            return match.start()
    return len(mask)
