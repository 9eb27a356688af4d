"""Hands a file's string literals, with the names that receive them, to the shared collector."""

import re
from itertools import accumulate

from reprolens.readers.literals import Literals, may_matter
from reprolens.readers.python.source import Source

_RECEIVER = re.compile(r"""(\w+)["']?\]?[ \t]*(?::[ \t]*(?:str[ \t]*=)?|=)[ \t(]*[rRuUbB]?\Z""")
_SECRET_WORDS = ("pass", "pw", "secret", "token", "key", "credential", "auth")
_SHORTEST = 5


def collect_strings(source: Source, docstrings: set[int], literals: Literals) -> None:
    text, mask = source.text, source.mask
    for (lexed, _), first in zip(source.cells, source.cell_starts, strict=False):
        parts = lexed.parts
        starts = list(accumulate(map(len, parts), initial=first))
        for token, start in zip(parts[1::2], starts[1::2], strict=False):
            if len(token) < _SHORTEST or token[0] == "#" or start in docstrings:
                continue
            name = ""
            if len(token) > 7 and " " not in token[8:]:
                name = _secret_receiver(text[max(0, start - 40) : start])
            if name or may_matter(token):
                value = token.strip(token[0])
                if len(token) - len(value) > 2 and _stands_alone(mask, start, start + len(token)):
                    continue
                if "\\" in value and mask[start - 1] not in "rR":
                    value = value.replace("\\\\", "\\")
                literals.add(value, source.at(start), name)


def _secret_receiver(before: str) -> str:
    lower = before.lower()
    for word in _SECRET_WORDS:
        if word in lower:
            match = _RECEIVER.search(before)
            return match[1] if match else ""
    return ""


def _stands_alone(mask: str, start: int, end: int) -> bool:
    """A triple-quoted string that is a statement of its own serves as a comment."""
    before = mask[max(0, start - 200) : start].rstrip("rRuU \t")
    return before.endswith("\n") and not before.rstrip().endswith((*"(,[{=+\\",)) and mask[end] in "\n "
