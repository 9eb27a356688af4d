"""Python text with its strings and comments told apart, so that its structure can be found cheaply.

Building a syntax tree costs twenty times as much as this, so trees are built only for the statements that
matter. Keywords, brackets and indentation in the mask are exact, in Python 2 and 3 alike.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from string import ascii_letters, digits

from msgspec import Struct

from reprolens.model.location import Location

WORD = ascii_letters + digits + "_"
_STRING_OR_COMMENT = re.compile(
    r"""(\#[^\n]*
    |\"\"\"[^"]*+(?<!\\)\"\"\"  # The usual docstring is found sooner by this than by the next.
    |\"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:\"\"\"|\\?\Z)
    |'''(?:[^'\\]++|\\.|'(?!''))*+(?:'''|\\?\Z)
    |"(?:[^"\\\n]++|\\.)*+"?
    |'(?:[^'\\\n]++|\\.)*+'?)""",
    re.VERBOSE | re.DOTALL,
)
_BRACKET = re.compile(r"[][(){}]")
_INDENT = re.compile(r"[ \t\f]*")
_LONGEST_LOOK_BACK = 400


class Lexed(Struct, gc=False):
    text: str
    mask: str
    """As long as the text. Each string is a run of double quotes, and each comment a run of spaces."""
    parts: list[str]
    """Code and tokens (strings or comments) in turn, starting and ending with code."""


def lex(text: str) -> Lexed:
    parts = _STRING_OR_COMMENT.split(text)
    masked = parts.copy()
    masked[1::2] = [(" " if token[0] == "#" else '"') * len(token) for token in parts[1::2]]
    return Lexed(text, "".join(masked), parts)


@cache
def _line_indented_at_most(indent: int) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t]{{0,{indent}}}+[^\s)\]}}]")


class Source:
    """A script, or the cells of a notebook end to end. The text begins and ends with a newline."""

    def __init__(self, path: str, cells: Sequence[tuple[Lexed, Location]]) -> None:
        self.path = path
        self.origins = [at for _, at in cells]
        self.parts = [lexed.parts for lexed, _ in cells]
        self.text = "\n".join(["", *(lexed.text for lexed, _ in cells), ""])
        self.mask = "\n".join(["", *(lexed.mask for lexed, _ in cells), ""])
        self.cell_starts = list(accumulate([len(lexed.text) + 1 for lexed, _ in cells], initial=1))
        self._counted = (0, 1, 0)
        self._searched: dict[int, tuple[int, int | None]] = {}
        """By indent, the last line asked about and its header, so that a long block is searched once."""
        self.recovering: dict[int, bool] = {}
        """By its start, whether a `try` carries on without a module or name."""

    def at(self, position: int) -> Location:
        index = max(bisect_right(self.cell_starts, position, hi=len(self.origins)) - 1, 0)
        # Places are mostly asked for in order, so lines are counted on from the last one.
        last_index, last_position, lines = self._counted
        if index != last_index or position - self.cell_starts[index] < last_position - position:
            last_position, lines = self.cell_starts[index], 0
        if position >= last_position:
            lines += self.text.count("\n", last_position, position)
        else:
            lines -= self.text.count("\n", position, last_position)
        self._counted = (index, position, lines)
        first = self.origins[index]
        return Location(self.path, first.cell, (first.line or 1) + lines)

    def indent(self, line_start: int) -> int:
        return _INDENT.match(self.mask, line_start).end() - line_start  # type: ignore[union-attr]

    def line_start(self, position: int) -> int:
        return self.mask.rfind("\n", 0, position) + 1

    def opened(self, start: int, end: int) -> int:
        """How many more brackets open than close in a span."""
        count = self.mask[start:end].count
        return count("(") + count("[") + count("{") - count(")") - count("]") - count("}")

    def block_end(self, line_start: int, limit: int | None = None) -> int:
        """The start of the next statement that is indented no deeper than this one."""
        limit = len(self.mask) if limit is None else limit
        depth, counted = 0, line_start
        for match in _line_indented_at_most(self.indent(line_start)).finditer(self.mask, line_start, limit):
            end = match.start()
            if self.mask.startswith(("def ", "class "), match.end() - 1):  # Never inside brackets.
                return end + 1
            depth += self.opened(counted, end)
            counted = end
            if depth <= 0 and self.mask[end - 1] != "\\":
                return end + 1
        return limit

    def closing(self, bracket: int) -> int:
        """The position after the bracket that closes the one at `bracket`."""
        depth = 0
        for match in _BRACKET.finditer(self.mask, bracket):
            depth += 1 if match[0] in "([{" else -1
            if depth == 0:
                return match.end()
        return len(self.mask)

    def dotted_before(self, position: int) -> str:
        """The chain of names and dots that ends at `position`."""
        before = self.mask[max(0, position - 120) : position]
        return before[len(before.rstrip(WORD + ".")) :]

    def find_word(self, word: str) -> Iterator[int]:
        """Each position of `word` in code. It may begin with a dot."""
        mask = self.mask
        position = mask.find(word)
        while position >= 0:
            end = position + len(word)
            if mask[end] not in WORD and (word[0] == "." or mask[position - 1] not in WORD + "."):
                yield position
            position = mask.find(word, end)

    def headers_above(self, position: int) -> Iterator[tuple[int, str]]:
        """The start and masked text of each line that opens a block around `position`, innermost first."""
        mask = self.mask
        start = self.line_start(position)
        indent = self.indent(start)
        own = mask[start + indent : min(position, start + _LONGEST_LOOK_BACK)]
        if own.startswith(("try", "if ", "except", "else", "def ", "with ")) and ":" in own:
            yield start, own
        floor = self.cell_starts[bisect_right(self.cell_starts, position, hi=len(self.origins)) - 1]
        while indent and start > floor:
            found = self._shallower_line(floor, start, indent)
            if found is None:
                return
            start, indent = found, self.indent(found)
            yield start, mask[start + indent : mask.find("\n", start)]

    def _shallower_line(self, floor: int, start: int, indent: int) -> int | None:
        searched, found = self._searched.get(indent, (0, None))
        if not floor <= searched <= start:
            searched, found = floor, None
        pattern, reach = _line_indented_at_most(indent - 1), _LONGEST_LOOK_BACK
        begin = start
        while begin >= searched:
            begin = max(searched - 1, start - reach)
            if lines := [match.start() for match in pattern.finditer(self.mask, begin, start)]:
                found = lines[-1] + 1
                break
            reach *= 4
        self._searched[indent] = (start, found)
        return found
