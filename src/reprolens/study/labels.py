"""Real outcomes as people write them: failure modes, or a yes and a no."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import get_close_matches

from reprolens.errors import ReprolensError
from reprolens.knowledge.vocabulary import table as knowledge
from reprolens.knowledge.vocabulary import words
from reprolens.ranking.ratings import is_summary
from reprolens.readers.tables import Table
from reprolens.readers.tables.cells import MISSING, as_number, as_text
from reprolens.readers.tables.table import shorten
from reprolens.text import plural

SUCCESS, FAILURE = "success", "failure"
MIN_ROWS, MIN_OF_EACH = 10, 2
_LIKE_A_SLIP = 0.85


def headings(kind: str) -> list[str]:
    return list(knowledge("study")[f"{kind}_columns"])


def spelling(text: str) -> str:
    """One form for 'Install dep' and 'install_dep', and for 1 and 1.0. A blank or the like is ''."""
    folded = unicodedata.normalize("NFKC", text).strip().casefold()
    if folded in MISSING:
        return ""
    with suppress(ValueError):
        return as_text(as_number(folded) or 0.0)
    return re.sub(r"[\W_]+", "_", folded).strip("_") or folded


def yes_or_no(key: str) -> bool | None:
    return True if key in words("study", "yes") else False if key in words("study", "no") else None


def read_modes(texts: Sequence[str], heading: str, positive: Sequence[str], where: str) -> list[str | None]:
    """Each text as `success` or the name of a way to fail. An unknown outcome is None."""
    keys = {text: spelling(text) for text in dict.fromkeys(texts)}
    chosen = set(map(spelling, positive))
    seen = set(keys.values()) - {""} - (words("study", "undecided") - chosen)
    failures = words("study", "no") | words("study", FAILURE)
    if absent := [typed for typed in positive if spelling(typed) not in seen]:
        raise ReprolensError(f"{where}: '{heading}' never holds '{absent[0]}'. It holds {listed(texts)}.")
    if not chosen:
        chosen = seen & words("study", SUCCESS)
        for slip in get_close_matches(SUCCESS, seen - chosen - failures, 1, _LIKE_A_SLIP):
            raise ReprolensError(
                f"{where}: '{slip}' in '{heading}' may be a slip for success. Correct it, or name each good "
                "outcome with --positive VALUE."
            )
        # A 1 is no success among other numbers, nor under a heading such as 'failed'.
        plain = seen <= failures | chosen | words("study", "yes")
        if plain and not re.search("fail|error", heading, re.IGNORECASE):
            chosen = seen - failures
        elif not chosen and not (plain and seen <= words("study", FAILURE)):
            raise ReprolensError(
                f"{where}: no value in '{heading}' is known to mean success. It holds {listed(texts)}. "
                "A study needs both successes and failures; name the good outcome with --positive VALUE."
            )

    def mode(key: str) -> str | None:
        if key not in seen:
            return None
        return SUCCESS if key in chosen else FAILURE if key in failures or key == SUCCESS else key

    by_text = {text: mode(key) for text, key in keys.items()}
    return list(map(by_text.__getitem__, texts))


def read_truths(table: Table, column: int, positive: Sequence[str]) -> list[bool | None]:
    """Unless the good outcome is named, a word that is neither a yes nor a no is refused as a slip."""
    texts = table.texts(column)
    if not positive:
        known = {""}.union(*(words("study", key) for key in ("yes", "no", SUCCESS, FAILURE, "undecided")))
        if odd := next((text for text in dict.fromkeys(texts) if spelling(text) not in known), None):
            raise table.error(
                texts.index(odd),
                column,
                f"'{shorten(odd)}' is neither yes nor no. The column holds {listed(texts)}. "
                "Correct the cell, or name the good outcome with --positive VALUE.",
            )
    modes = read_modes(texts, table.header[column], positive, table.label)
    return [None if mode is None else mode == SUCCESS for mode in modes]


def label_column(table: Table, given: str | None) -> int:
    if given:
        return table.column(given)
    found = sorted({at for name in headings("label") if (at := table.find(name)) is not None})
    if len(found) != 1:
        problem = "several columns may hold the outcome" if found else "no column of outcomes was found"
        raise ReprolensError(f"{table.label}: {problem}. Name it with --label COLUMN. {table.list_columns()}")
    return found[0]


def drop_totals(table: Table) -> list[str]:
    """Drop the rows of totals or means under a table, and return a note if there were any."""
    end = len(table)
    while end and is_summary(next(filter(None, map(as_text, table.rows[end - 1])))):
        end -= 1
    dropped = set(range(end, len(table)))
    table.drop(dropped)
    return [f"Left out: {plural(len(dropped), 'row')} of totals at the end."] if dropped else []


def require_both(where: str, positives: int, rows: int, least_of_each: int = MIN_OF_EACH) -> None:
    """Refuse data from which nothing can be learned."""
    if rows and positives in (0, rows):
        kind = "a success" if positives else "a failure"
        raise ReprolensError(
            f"{where}: every known outcome is {kind} ({plural(rows, 'row')}). With one class only there is "
            "nothing to tell apart: a study needs both successes and failures."
        )
    least = max(MIN_ROWS, 4 * least_of_each)
    if rows < least or min(positives, rows - positives) < least_of_each:
        raise ReprolensError(
            f"{where}: too few rows with a known outcome ({plural(positives, 'success', 'successes')} and "
            f"{plural(rows - positives, 'failure')}). This study needs {least}, with {least_of_each} of each."
        )


def cautions(positives: int, rows: int, unlabelled: int) -> list[str]:
    notes = [f"Left out: {plural(unlabelled, 'row')} with no known outcome."] if unlabelled else []
    if (rarer := min(positives, rows - positives)) < 15:
        notes.append(f"The rarer outcome has only {rarer} rows, so every figure is rough.")
    return notes


def listed(texts: Iterable[str], most: int = 8) -> str:
    """The commonest values, for a message."""
    names = [shorten(text) for text, _ in Counter(filter(None, texts)).most_common(most + 1)]
    return ", ".join(names[:most]) + ", ..." * (len(names) > most) or "nothing"


def several(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given
