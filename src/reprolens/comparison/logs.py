"""Compares two texts by the numbers that their lines hold."""

import re
from collections import Counter
from difflib import SequenceMatcher
from typing import NamedTuple

from reprolens.comparison.clock import DURATION, TIME, Clock
from reprolens.comparison.normalise import as_left_on_screen, steady_log, without_identifiers
from reprolens.comparison.numbers import NUMBER, plain
from reprolens.comparison.tally import Tally
from reprolens.text import plural

_MAX_ALIGNED = 3000
_WORD = re.compile(r"[^\W\d_]\w*|[<>]")
_MACHINE = re.compile(
    r"(?<![\w.])v?\d+\.\d+\.\d+[\w.+-]*|(?<![\w/.])(?:[A-Z]:\\|/(?=[\w.-]+/))[^\s'\",;)]+|\bmemory usage: .*"
)
"""Versions, absolute paths and the like."""
_TYPE_NAMES = re.compile(r"\b(?:np\.\w+(?=\()|dtype(?:=|: )\S+|Name: \w+,|[uL](?=['\"]))|(?<=\d)L\b")
_NO_RESULT = re.compile(
    r"^\W*<[\w.]+[ :>].*(?<=>)\W*$|^\W*<[A-Za-z][\w.]+>\W*$|^\W*Text\(.*"
    r"|.*\b[A-Z]\w*Warning\b.*|.*warnings\.warn.*"
    r"|^Populating the interactive.*|^Requirement already.*|^\W*<a list of .*"
)
"""Objects' default descriptions, and what libraries say of themselves."""


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(_WORD.findall(NUMBER.sub(" ", self.text)))

    @property
    def numbers(self) -> list[str]:
        return [plain(token) for token in NUMBER.findall(self.text)]

    @property
    def shape(self) -> tuple[tuple[str, ...], int]:
        return self.words, len(self.numbers)


def holds_result(text: str) -> bool:
    """Whether it has a number that is no timing."""
    lines = steady_log(text[:100_000], None).split("\n")
    return any(NUMBER.search(_MACHINE.sub("", line)) for line in lines if not _NO_RESULT.match(line))


def compare_text(shipped: str, regenerated: str, clock: Clock, tally: Tally, *, is_log: bool) -> None:
    """A log's wording changes with its libraries, so there only a line that keeps its words can differ."""
    old, new = _lines(shipped, regenerated, clock, tally, is_log)
    tally.values += sum(len(NUMBER.findall(line.text)) for line in new)
    if len(old) == len(new):
        changed = [(a, b) for a, b in zip(old, new, strict=True) if a.text != b.text]
        old, new = [a for a, _ in changed], [b for _, b in changed]
    old, new = _without_shared(old, new, tally)
    shapes = [line.shape for line in old], [line.shape for line in new]
    if shapes[0] == shapes[1] or max(len(old), len(new)) > _MAX_ALIGNED:
        blocks = [("equal" if shapes[0] == shapes[1] else "replace", 0, len(old), 0, len(new))]
    else:
        blocks = [*SequenceMatcher(None, *shapes, autojunk=False).get_opcodes()]
        if _says_the_same(old, new, tally):
            return
    for action, start, end, new_start, new_end in blocks:
        before, after = old[start:end], new[new_start:new_end]
        if action == "equal":
            for a, b in zip(before, after, strict=True):
                # Bare rows of numbers cannot be paired once lines have come or gone.
                if len(blocks) == 1 or b.words or not is_log:
                    _compare_line(a, b, tally)
        elif not _says_the_same(before, after, tally):
            _note_rewording(before, after, tally, is_log)


def _lines(
    shipped: str, regenerated: str, clock: Clock, tally: Tally, is_log: bool
) -> tuple[list[_Line], list[_Line]]:
    """Only our run's clock is known. So a shipped line loses its times unless ours keeps them as data."""
    old, new = (as_left_on_screen(text) for text in (shipped, regenerated))
    as_data = set()
    ours = steady_log(new, clock).split("\n")
    for index, bare in enumerate(steady_log(new, None).split("\n")):
        if TIME in ours[index] or DURATION in ours[index]:
            ours[index] = bare
            tally.excuse("timings")
        elif bare != ours[index]:
            as_data.add(_Line(0, bare).shape)
    pairs = zip(without_identifiers(old).split("\n"), steady_log(old, None).split("\n"), strict=True)
    theirs = [raw if as_data and _Line(0, bare).shape in as_data else bare for raw, bare in pairs]
    kept = []
    for lines in (theirs, ours):
        if is_log:
            lines = [_TYPE_NAMES.sub("", _MACHINE.sub("…", line)) for line in lines]
        numbered = (_Line(number, " ".join(line.split())) for number, line in enumerate(lines, 1))
        kept.append([line for line in numbered if line.text and not (is_log and _NO_RESULT.match(line.text))])
    return kept[0], kept[1]


def _without_shared(old: list[_Line], new: list[_Line], tally: Tally) -> tuple[list[_Line], list[_Line]]:
    """A line that says what its numbers are means the same wherever it stands, if it is the only such."""
    counts = [Counter(line.text for line in lines) for lines in (old, new)]
    shared = {text for text, count in counts[0].items() if count == counts[1][text] and _WORD.search(text)}
    kinds = Counter(_label(line.text) for line in new)
    shared = {text for text in shared if len(old) != len(new) or kinds[_label(text)] == 1}
    if len(old) == len(new) and shared:
        if not all(map(NUMBER.search, shared)):
            return old, new
        tally.excuse("the order of lines")
    return [a for a in old if a.text not in shared], [b for b in new if b.text not in shared]


def _label(text: str) -> str:
    """The line up to its last number."""
    return text[: max((found.start() for found in NUMBER.finditer(text)), default=len(text))]


def _compare_line(old: _Line, new: _Line, tally: Tally) -> None:
    if new.text.startswith("{") and sorted(re.split(r"[{},] ?", old.text)) == sorted(
        re.split(r"[{},] ?", new.text)
    ):
        return  # A set or dictionary in another order.
    for index, (before, after) in enumerate(zip(old.numbers, NUMBER.finditer(new.text), strict=True)):
        if before != after[0] and tally.numbers_moved(before, plain(after[0])):
            label = new.text[max(0, after.start() - 40) : after.start()].strip(" :=,")
            place = (" ".join(new.words[:8]), new.number, index)
            tally.move(place, f"line {new.number}", label, before, plain(after[0]))


def _says_the_same(old: list[_Line], new: list[_Line], tally: Tally) -> bool:
    """Lines that are only wrapped or punctuated in another way."""
    words, numbers = (
        [[x for line in lines for x in getattr(line, part)] for lines in (old, new)] for part in _PARTS
    )
    if words[0] != words[1] or len(numbers[0]) != len(numbers[1]):
        return False
    for index, (before, after) in enumerate(zip(*numbers, strict=True)):
        if before != after and tally.numbers_moved(before, after):
            tally.move(
                ("", new[0].number, index), f"from line {new[0].number}", f"number {index + 1}", before, after
            )
    return True


_PARTS = ("words", "numbers")


def _note_rewording(old: list[_Line], new: list[_Line], tally: Tally, is_log: bool) -> None:
    is_swap = len(old) == len(new) and (not is_log or all(map(_swaps_a_word, old, new, strict=False)))
    if is_swap:
        for a, b in zip(old, new, strict=True):
            tally.move(("", b.number, "words"), f"line {b.number}", "", a.text, b.text)
    elif not is_log:
        place = f"at line {(new or old)[0].number}"
        tally.mismatch = (
            tally.mismatch or f"It has {plural(len(new), 'line')} {place}, where {len(old)} were shipped"
        )
    elif not any(line.numbers for line in old) and not (old and new):
        tally.excuse("lines that were added or say no number")
    else:
        tally.doubt = tally.doubt or f"It is worded in another way, from “{(old or new)[0].text[:60]}” on"


def _swaps_a_word(old: _Line, new: _Line) -> bool:
    """As 'best model: forest' for 'best model: ridge', or 'loss nan' for 'loss 0.3'."""
    before, after = old.text.split(), new.text.split()
    return len(before) == len(after) > 1 and before[:-1] == after[:-1] and "…" not in new.text
