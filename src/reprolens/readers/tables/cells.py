"""What one cell holds, as text, as a name or as a number."""

import datetime
import re
import unicodedata
from itertools import repeat
from math import isfinite
from typing import cast

Cell = object
"""Text, or in a workbook also a number, a truth value or a date."""

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n", "unknown", "?", "-", "--", "–", "—", "."}
)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_INVISIBLE = " \t\r\n\xa0\u2007\u202f\u3000\u200b\u200e\u200f\ufeff"
_GUARD = re.compile("'[-=+@\\t\\r\\n]|=\"")
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?")
_PLAIN = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]{1,20})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([ ,.'’])\d{3})(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")


def as_text(cell: Cell) -> str:
    """Trimmed text. A workbook's 271.0 is '271', and the guards that keep text from being a formula go."""
    if isinstance(cell, str):
        text = cell.strip(_INVISIBLE)
        if text.startswith("'") and text[1:].startswith(FORMULA_STARTS):
            return text[1:]
        return text[2:-1] if text.startswith('="') and text.endswith('"') and text.count('"') == 2 else text
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else repr(cell)
    return str(cell)


def as_texts(cells: list[Cell]) -> list[str]:
    """`as_text` for a column, in bulk where it is all text and has no guards."""
    if set(map(type, cells)) == {str}:
        texts = cast("list[str]", cells)
        if not _GUARD.search("".join(texts)):
            return list(map(str.strip, texts, repeat(_INVISIBLE)))
    return list(map(as_text, cells))


def name_key(name: str) -> str:
    """A heading without case, spaces and punctuation: 'Paper_ID' and 'paper id' are one."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded.strip()


def heading_keys(heading: str) -> tuple[str, str]:
    """A heading's key, and its key without a remark such as '(0-3)' or '[points]' at the end."""
    short = re.split(r"[(\[]", heading, maxsplit=1)[0] if heading.endswith((")", "]")) else heading
    return name_key(heading), name_key(short)


def as_number(cell: Cell, decimal_mark: str | None = None) -> float | None:
    """None for a blank. The ValueError for anything else that is no number reads on from the cell's text.

    `decimal_mark` settles 1,234 and 1.234. Without it a point is decimal, and 1,234 is refused.
    """
    if isinstance(cell, str) and decimal_mark != "," and _PLAIN.fullmatch(cell):
        return float(cell) + 0.0
    if isinstance(cell, int | float) and isfinite(cell):
        return float(cell)
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        raise ValueError(
            "is a date, not a number. Spreadsheets turn 1/3 or 1.5 into one: retype it as =1/3 or =3/2"
        )
    text = unicodedata.normalize("NFKC", as_text(cell)).replace("−", "-").replace("⁄", "/").removeprefix("'")
    if text.casefold() in MISSING:
        return None
    if grouped := _GROUPED.fullmatch(text):
        mark = grouped[1]
        lone = mark in ",." and sum(not c.isdigit() for c in text.lstrip("+-")) == 1
        if lone and mark == "," and decimal_mark is None:
            raise ValueError(
                f"could be {text.replace(',', '.')} or {text.replace(',', '')}: write one of those"
            )
        if not lone or mark != (decimal_mark or "."):
            text = text.replace(mark, "")
    text = text.replace(",", ".")
    if _NUMBER.fullmatch(text) and isfinite(number := float(text)):
        return number + 0.0  # No negative zero.
    raise ValueError("is not a number")


def decimal_mark_of(texts: set[str]) -> str | None:
    """The mark that these cells use, going by those that can be read one way only."""
    telling = re.compile(r"[+-]?[\d.,]{0,30}([.,])(?:\d{1,2}|\d{4,})|[+-]?0([.,])\d{3}")
    marks = {found[1] or found[2] for text in texts if (found := telling.fullmatch(text.strip()))}
    return marks.pop() if len(marks) == 1 else None


def column_letters(column: int) -> str:
    """0 is A, 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)
