"""Bytes into text, and users' text into something safe to show."""

from functools import cache

lazy from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_BIDI_AND_SEPARATORS = [*range(0x2028, 0x202F), *range(0x2066, 0x206A)]


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32 with a byte-order mark, or Windows-1252. Line ends are kept."""
    # No sample to judge and no limit on mess: the first encoding that fits wins, in microseconds.
    best = from_bytes(
        data,
        steps=1,
        chunk_size=0,
        threshold=float("inf"),
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    return str(best)


def printable(text: str) -> str:
    """One line in which no character can drive a terminal or reorder what is shown."""
    return text if text.isprintable() else text.translate(_escapes())


@cache
def _escapes() -> dict[int, str]:
    codes = [*range(0x20), *range(0x7F, 0xA0), *_BIDI_AND_SEPARATORS, *range(0xD800, 0xE000)]
    return {code: chr(code).encode("unicode_escape").decode() for code in codes} | {ord("\t"): "    "}


def plural(count: int, noun: str, nouns: str | None = None) -> str:
    """'1 file', '2 files'."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"
