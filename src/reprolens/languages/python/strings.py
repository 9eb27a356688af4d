"""Hands a file's string literals, with the names that receive them, to the shared collector."""

import re
from itertools import accumulate

from reprolens.languages.python.source import Source
from reprolens.readers.literals import Literals, meaning_of

# A path, address, file name, token or setting has one of these. Prose and labels, most strings, have none.
_IS_TELLING = re.compile(
    r"""/|\\[^nt]|:\\|\.[A-Za-z]\w{0,9}["']|=["']?[^\s"'%{]{6}|--\w*(?:pass|tok|key|sec)"""
)
_SHORTEST_TOKEN = 20
_SECRET_WORDS = re.compile(r"pass|pw|secret|token|key|credential|auth")
_RECEIVER = re.compile(r"""(\w+)["']?\]?[ \t]*(?::[ \t]*(?:str[ \t]*=)?|=)[ \t(]*[rRuUbB]?\Z""")
_GIVES = (*"=:", "= ", ": ", "= b", "= r", "= u", "=b", "=r", "= (")
_SHORTEST_SECRET = 8


def collect_strings(source: Source, docstrings: set[int], literals: Literals) -> None:
    text, mask = source.text, source.mask
    for parts, first in zip(source.parts, source.cell_starts, strict=False):
        if len(parts) == 1:
            continue
        starts = list(accumulate(map(len, parts), initial=first))
        for token, code, start in zip(parts[1::2], parts[::2], starts[1::2], strict=False):
            if len(token) < 5 or token[0] == "#" or start in docstrings:
                continue
            name = ""
            if len(token) >= _SHORTEST_SECRET and code.endswith(_GIVES):
                before = text[max(0, start - 40) : start]
                if _SECRET_WORDS.search(before.lower()) and (receiver := _RECEIVER.search(before)):
                    name = receiver[1]
            if name or _IS_TELLING.search(token) or (len(token) > _SHORTEST_TOKEN and _has_long_word(token)):
                value = token.strip(token[0])
                if len(token) - len(value) > 2 and _stands_alone(mask, start, start + len(token)):
                    continue
                if "\\" in value and mask[start - 1] not in "rR":
                    value = value.replace("\\\\", "\\")
                if meaning := meaning_of(value, name):
                    literals.record(meaning, source.at(start))


def _has_long_word(token: str) -> bool:
    return max(map(len, token.split())) >= _SHORTEST_TOKEN


def _stands_alone(mask: str, start: int, end: int) -> bool:
    """A triple-quoted string that is a statement of its own serves as a comment."""
    before = mask[max(0, start - 200) : start].rstrip("rRuU \t")
    return before.endswith("\n") and not before.rstrip().endswith((*"(,[{=+\\",)) and mask[end] in "\n "
