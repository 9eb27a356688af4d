"""Which columns of a table look like direct identifiers, by their headings and a sample of their values."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate

from msgspec import Struct

from reprolens.knowledge.vocabulary import table, words
from reprolens.model.personal_data import IdentifierKind
from reprolens.readers.tables.cells import MISSING

SAMPLE_ROWS = 200
_MAX_HEADING = 200
_MAX_VALUE = 100
_EMAIL = r"[\w.+'-]{1,64}@(?:[\w-]{1,63}\.){1,5}[A-Za-z]{2,20}"
_OCTET = r"(?:25[0-5]|2[0-4]\d|1?\d?\d)"
_LOCAL_NETWORK = r"0\.|10\.|127\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\."
_WORKER = r"A(?=[A-Z]*\d)[A-Z\d]{9,20}"
_MONTH = r"(?:\d\d?|[^\W\d]{3,10}\.?)"
_VALUES: dict[IdentifierKind, str] = {
    "email": _EMAIL,
    "ip_address": rf"(?!{_LOCAL_NETWORK})(?:{_OCTET}\.){{3}}{_OCTET}"
    rf"|[23][\da-f]{{3}}(?::[\da-f]{{0,4}}){{3,7}}",
    "worker_id": rf"{_WORKER}|[\da-f]{{24}}",
    "national_id": r"\d{3}-?\d\d-?\d{4}",
    "phone": r"(?!\d+\.\d+$)[+(]{0,2}(?:\d[-. ()/]{0,3}){7,15}",
    "birth_date": rf"(?:\d{{1,4}}[-./ ]?{_MONTH}[-./ ]|\d\d?[^\W\d]{{3}}|[^\W\d]{{3,10}}\.? \d\d?,? )"
    r"\d{1,4}(?:[ T][\d:.+Z]+)?|(?:19|20)\d\d[01]\d[0-3]\d"
    r"|[1-4]\d{4}",  # A spreadsheet's count of days.
    "position": r"-?\d{1,3}[.,]\d{3,}(?:[ ,;]+-?\d+\.?\d*)*",
    "name": r"[^\W\d_]{2,}(?:[-'’., ]{1,2}[^\W\d_]+){0,5}\.?",
}
_PHRASE = re.compile(r"[^\W\d_]{2}[\w .'-]*")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")


class Column(Struct):
    heading: str
    values: Sequence[str]
    label: str = ""
    """The longer description that Stata, SPSS and survey tools keep."""


def may_name_identifiers(headings: str) -> bool:
    """A quick look at text that holds a table's headings, which rules out most files."""
    terms = frozenset().union(*map(_terms, set(_PHRASE.findall(headings))))
    named = {kind for kind, telling in _headings().items() if not terms.isdisjoint(telling)}
    is_about_people = _has(terms, "people") or _has(terms, "about_people")
    return bool(named - {"position"}) or (is_about_people and (bool(named) or _has(terms, "any_name")))


def may_hold_email(sample: bytes) -> bool:
    return re.search(rb"@(?<=\w@)[a-zA-Z\d-]{2,40}\.[a-zA-Z]{2}", sample) is not None


def identifiers_in(columns: Sequence[Column]) -> Iterator[tuple[str, IdentifierKind]]:
    """The name to show for each such column, and its kind."""
    terms = [_terms(column.heading) | _terms(column.label) for column in columns]
    all_terms = frozenset().union(*terms)
    kinds = [_kind(column, own, is_about_people=False) for column, own in zip(columns, terms, strict=True)]
    if _has(all_terms, "animals"):
        kinds = [None if kind in ("birth_date", "name") else kind for kind in kinds]
    elif (any(kinds) or _has(all_terms, "about_people")) and not _has(all_terms, "specimens"):
        kinds = [_kind(column, own, is_about_people=True) for column, own in zip(columns, terms, strict=True)]
    has_header = not any(_is_value(column.heading) for column in columns)
    for number, (column, kind) in enumerate(zip(columns, kinds, strict=True), 1):
        if kind:
            is_telling = not _terms(column.heading).isdisjoint(_headings()[kind])
            is_heading = has_header or (is_telling and re.fullmatch(r"[\w ]{1,40}", column.heading))
            is_shown = is_heading and column.heading and not _is_value(column.heading)
            yield column.heading[:_MAX_HEADING] if is_shown else f"column {number}", kind


def _is_value(heading: str) -> bool:
    """In a file without a header, the first row is data."""
    return "@" in heading or re.search(r"\d[-./:]\d|\d{5}|^-?\d+$", heading[:_MAX_HEADING]) is not None


@lru_cache(maxsize=10_000)
def _terms(heading: str) -> frozenset[str]:
    """Its words, and each run of up to three of them written as one."""
    found = [word.lower() for word in _WORD.findall(heading[:_MAX_HEADING])]
    return frozenset(run for start in range(len(found)) for run in accumulate(found[start : start + 3]))


def _has(terms: frozenset[str], key: str) -> bool:
    return not terms.isdisjoint(words("personal-data", key))


@cache
def _headings() -> dict[IdentifierKind, frozenset[str]]:
    return {kind: frozenset(text.split()) for kind, text in table("personal-data")["headings"].items()}


def _kind(column: Column, terms: frozenset[str], *, is_about_people: bool) -> IdentifierKind | None:
    of_person = _has(terms, "people")
    for kind in _VALUES:
        is_named = not terms.isdisjoint(_headings()[kind])
        if kind == "position":
            is_named = is_named and (of_person or is_about_people)
        elif kind == "name":
            is_bare = (
                is_about_people and terms <= words("personal-data", "any_name") | {"full"} and bool(terms)
            )
            is_named = is_named or is_bare or _is_name_of_person(terms)
            is_named = is_named and not _has(terms, "credits")
        # An e-mail address is one under any heading.
        if (is_named or kind == "email") and _are_of_kind(column.values, kind, is_named=is_named):
            return kind
    return None


def _is_name_of_person(terms: frozenset[str]) -> bool:
    """As in `respondent_name`, but not in `student_school_name`."""
    return any(
        not terms.isdisjoint((person + name, name + person, f"{name}of{person}", f"{person}s{name}"))
        for name in terms & words("personal-data", "any_name")
        for person in terms & words("personal-data", "people")
    )


def _are_of_kind(values: Sequence[str], kind: IdentifierKind, *, is_named: bool) -> bool:
    """One value in every row is a placeholder or the author's own, and identifies no one in the data."""
    if not is_named and "@" not in "".join(values):
        return False
    given = [value for value in values if value.lower() not in MISSING]
    fitting = [value for value in given if len(value) <= _MAX_VALUE and re.fullmatch(_VALUES[kind], value)]
    if kind == "birth_date" and len(fitting) > 10 and len({value[4:10] for value in fitting}) == 1:
        return False  # Only the year was kept.
    if (
        kind == "phone"
        and len({len(value) for value in fitting if value.isdecimal() and value[0] != "0"}) > 3
    ):
        return False  # Counts, such as those of mobile subscriptions, vary in length.
    return 2 * len(fitting) >= len(given) > 0 and len(set(fitting)) >= min(2, len(given))
