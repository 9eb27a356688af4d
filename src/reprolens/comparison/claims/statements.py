"""The result numbers that a document states, in its tables and its sentences."""

import re
from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from reprolens.comparison.claims.terms import cites, is_quoted, strong_metrics, term_list, terms, vocabulary
from reprolens.comparison.numbers import NUMBER, plain, significant_digits
from reprolens.project.exhibits.labels import labels_in_prose
from reprolens.readers.printed_table import PrintedTable, is_value

_SPREAD = re.compile(r"\s?%?\s?\(?(?:±|\+/?-|\\pm)\s?(\d*\.?\d+)")
_POWER = re.compile(r"\s?[×x·*]\s?10\s?\^?\{?\(?([-−]\d{1,2}|(?<=[\^{(])\d{1,2})")
_REFERENCE = re.compile(
    r"(?i)(?:\b(?:sec(?:tion)?s?|fig(?:ure)?s?|tab(?:le)?s?|eq(?:uation|n)?s?|appendix|chapter|theorem|lemma|step"
    r"|algorithm|version|v|python|cuda|ubuntu"
    r"|matlab|page|pp?|vol|arxiv|doi|top)\.?[ ~(:-]{0,2}|§ ?|[<>≤≥±/@^] ?|[A-Za-z]-|\])$"
)
_NO_RESULT_AFTER = re.compile(
    r"(?i)(?!\s?[×x]\s?10)\s?%?\s?(?:confidence|credible|CI\b|of the (?:data|samples|images|train)"
    r"|for (?:train|test|valid)"
    r"|[GMK]i?B\b|GHz|hours?\b|h\b|min(?:ute)?s?\b|sec(?:ond)?s?\b|days?\b|epochs?\b|times\b"
    r"|[x×/:-]\s?\d|-[a-z]|[A-Za-z]\w*\d)"
)
_CLAUSE_END = re.compile(r";|\b(?:while|whereas|but|compared|versus|vs|against)\b")
_ROUGHLY = re.compile(
    r"(?i)(?:about|around|approx\w*\.?|roughly|nearly|almost"
    r"|over|under|above|below|least|most|than|up to|~|≈)\s?$"
)


class Statement(Struct, frozen=True, kw_only=True):
    value: str
    """As printed."""
    number: str
    """As `float` reads it."""
    percent: bool = False
    spread: float = 0.0
    """What follows its ±."""
    quote: str
    path: str
    page: int | None = None
    line: int | None = None
    exhibit: str | None = None
    group: int
    """Those of one table or sentence share it."""
    row: str = ""
    column: str = ""
    """In a sentence, the name of the quantity."""
    context: str = ""
    """The caption or the sentence."""
    in_table: bool = False
    rough: bool = False
    certain: bool = True
    """Unless it is plainly a result, it counts as a claim only where the run gives the same quantity."""


def _printed(text: str, found: re.Match[str]) -> tuple[str, str, bool, float]:
    """The value, the number, whether it is in per cent, and its spread."""
    value, rest = found[0].rstrip(".").lstrip("+"), text[found.end() :]
    power, spread = _POWER.match(rest), _SPREAD.match(rest)
    number = plain(value) + (f"e{plain(power[1])}" if power and "e" not in value.lower() else "")
    percent = bool(
        re.match(r"\s?(?:%|per ?cent)", rest[spread.end() if spread and "%" not in spread[0] else 0 :])
    )
    return value, number, percent, float(spread[1]) if spread else 0.0


def _has(text: str, kind: str) -> bool:
    return not vocabulary(kind).isdisjoint(term_list(text))


def _is_year(number: str) -> bool:
    return bool(re.fullmatch(r"(?:1[89]|20)\d\d", number))


def table_statements(table: PrintedTable, path: str, group: int) -> Iterator[Statement]:
    headings, body = table.headings, table.rows[table.body_starts :]
    lead = " ".join(table.caption.split()[:14])
    is_about_other = _has(lead, "about_settings") or _has(lead, "timing") or "time" in terms(lead)
    names_metric = not strong_metrics().isdisjoint(term_list(f"{lead} {' '.join(headings)}"))
    if not body or (is_about_other and not names_metric and terms(lead).isdisjoint(("result", "estimate"))):
        return
    if _has(headings[0], "about_settings") and not any(_has(heading, "metrics") for heading in headings):
        return
    exhibit = next(iter(label for label in labels_in_prose(table.caption) if label.startswith("Table")), None)
    if not table.caption.startswith(("Table", "TABLE")) and len(labels_in_prose(table.caption)) > 1:
        exhibit = None
    naming = list(
        takewhile(lambda n: _names_rows(headings[n], [row[n] for row in body], n), range(len(headings)))
    )
    columns = [n for n in range(len(naming), len(headings)) if not _is_setting(headings[n])]
    columns = [n for n in columns if not is_quoted(headings[n])] or columns
    is_of_results = bool(exhibit) or _has(table.caption, "metrics") or "result" in terms(table.caption)
    all_cite = all(is_quoted(" ".join(row[: len(naming)])) for row in body)
    names = [""] * len(naming)
    for index, row in enumerate(body, table.body_starts):
        # A name that spans rows is printed once.
        names = [row[n] or (names[n] if n < len(naming) - 1 else "") for n in naming]
        name = " ".join(filter(None, names))
        if (is_quoted(name) and not all_cite) or (
            _is_setting(name) and not any(_has(h, "metrics") for h in headings)
        ):
            continue
        for n in columns:
            if not is_value(row[n]) or row[n][0] in "<>" or not (found := NUMBER.search(row[n])):
                continue
            value, number, percent, spread = _printed(row[n], found)
            is_metric = _has(f"{name} {headings[n]}", "metrics")
            is_small_count = "." not in value and len(value) < 2
            if ((_is_year(number) or is_small_count) and not is_metric) or _NO_RESULT_AFTER.match(
                row[n], found.end()
            ):
                continue
            yield Statement(
                value=value,
                number=number,
                percent=percent or "%" in headings[n] + name,
                spread=spread,
                quote=f"{', '.join(filter(None, [name, headings[n]]))}: {row[n]}"[:300],
                path=path,
                page=table.page,
                line=table.lines[index] if table.lines else None,
                exhibit=exhibit,
                group=group,
                row=name,
                column=headings[n],
                context=table.caption,
                in_table=True,
                rough=row[n][0] in "~≈" or bool(re.match(r"%?\s*[|/–-]?\s*[-−–]?\d", row[n][found.end() :])),
                certain=(is_metric or (is_of_results and "." in value))
                and bool(table.caption or not table.page),
            )


def _names_rows(heading: str, cells: list[str], index: int) -> bool:
    filled = [cell for cell in cells if any(map(str.isalnum, cell))]
    if sum(map(is_value, filled)) < 0.5 * len(filled) or _is_setting(heading):
        return True
    return index == 0 and not _has(heading, "metrics")


def _is_setting(label: str) -> bool:
    """Or a timing, which depends on the machine."""
    said = term_list(label)
    if vocabulary("settings").isdisjoint(said) and vocabulary("timing").isdisjoint(said):
        return terms(label) - {"s", "ms", "train", "test", "min", "h", "sec", "inference"} == {"time"}
    return strong_metrics().isdisjoint(said)


def sentence_statements(
    text: str, path: str, group: int, *, page: int | None = None, line: int | None = None
) -> Iterator[Statement]:
    numbers = list(NUMBER.finditer(text))
    if len(numbers) > max(4, 0.3 * len(text.split())) or len(text) > 1500:
        return  # A table, run together as a sentence.
    for found in numbers:
        before = _CLAUSE_END.split(text[: found.start()])[-1]
        after = _CLAUSE_END.split(text[found.end() :])[0]
        value, number, percent, spread = _printed(text, found)
        if (
            _REFERENCE.search(before)
            or re.search(r"(?:\+/?-|[×x·] ?(?:10\^?)?) ?$", before)
            or not before + after.strip(". ")
        ):
            continue
        if _NO_RESULT_AFTER.match(after) or (_is_year(number) and not percent) or cites(f"{before} {after}"):
            continue
        nearby = [*term_list(re.split(r"[\d,.()]", after)[0])[:3]]
        nearby = [
            *takewhile(lambda word: word not in vocabulary("joining"), nearby),
            *term_list(before)[::-1][:10],
        ]
        telling = vocabulary("metrics") | vocabulary("settings") | vocabulary("timing") | {"time"}
        metric = next((word for word in nearby if word in telling), "")
        is_whole = "." not in value and not percent
        if (metric and metric not in vocabulary("metrics")) or (is_whole and significant_digits(number) < 3):
            continue
        if _has(before, "choosing") and not _has(before, "reporting"):
            continue
        yield Statement(
            value=value,
            number=number,
            percent=percent,
            spread=spread,
            quote=_around(" ".join(text.split()), value),
            path=path,
            page=page,
            line=line and line + text.count("\n", 0, found.start()),
            group=group,
            column=metric,
            context=text,
            rough=bool(_ROUGHLY.search(before)),
            certain=not is_whole and _plainly_reports(metric, nearby, before),
        )


def _plainly_reports(metric: str, nearby: list[str], before: str) -> bool:
    """`nearby` are the words around the number, the nearest first."""
    if not metric or re.search(r"(?:\b\w|\w_\w+) ?= ?$|\b(?:between|within|by|further)\W+$", before):
        return False
    if metric in strong_metrics():
        return nearby.index(metric) <= 7
    return nearby.index(metric) <= 4 and not vocabulary("reporting").isdisjoint(nearby[:7])


def _around(sentence: str, value: str) -> str:
    start = max(0, sentence.find(value) - 200)
    return "…" * bool(start) + sentence[start : start + 300] + "…" * (len(sentence) > start + 300)
