"""Ratings of papers, from one rater or several, matched by paper id."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.model.paper import NOT_APPLICABLE
from reprolens.model.ranking import Grounds
from reprolens.ranking.corrections import Row, apply_corrections, is_machine
from reprolens.ranking.levels import Levels, mean_level
from reprolens.readers.tables import Table, TableFile, name_key
from reprolens.readers.tables.cells import Cell, as_number, as_text, column_letters
from reprolens.readers.tables.table import shorten
from reprolens.text import plural

ID_NAMES = ("id", "Paper id", "Paper number", "Paper no", "Submission id", "Submission", "Paper", "DOI")
TITLE_NAMES = ("title", "Paper title")
RATER_NAMES = ("rater", "Rater id", "Rater name", "Reviewer", "Reviewer id", "Annotator", "Judge", "Coder")
_ROW_NUMBER_NAMES = ("Number", "No", "Nr", "#", "Name")
_SUMMARY_ROWS = frozenset({"total", "totals", "grandtotal", "subtotal", "sum", "mean", "average", "median"})
_LABELLED_LEVEL = re.compile(r"\s*(\d) ?[-–—:=(] ?[^\W\d]{2}[^?]*$")
"""As a form's choices read: '2 - released'."""
_LEVEL = re.compile(r"\d+([.,]\d+)?")
_NO_AND_YES = {"no": 0.0, "n": 0.0, "false": 0.0, "yes": 1.0, "y": 1.0, "true": 1.0}
_NOT_APPLICABLE = re.compile(r"(?i)(?:n ?/ ?a|n\. ?a\.?|not[ _-]applicable|does not apply)\.?")
"""A bare NA is not among these: R and pandas write it for a missing value."""

_Origin = tuple[Table, int, list[int], list[int]]
"""A table, its id column, and the paper and the rater of each row."""


class Scale(Struct, frozen=True):
    """One criterion as a column: its headings, and the wording of each level from 0 up."""

    name: str
    aliases: tuple[str, ...]
    levels: tuple[str, ...]
    optional: bool = False

    def headings(self) -> list[str]:
        return [name_key(heading) for heading in (self.name, *self.aliases) if heading]


class Ratings(Struct):
    """Papers in the order of first appearance. Levels are in the order of the scales; None is a blank."""

    ids: list[str] = []
    titles: list[str] = []
    raters: list[str] = []
    given: list[dict[int, Levels]] = []
    """For each paper, the levels from each of its raters, by that rater's place in `raters`."""
    notes: list[str] = []
    """What the user should know about how the input was read."""
    corrected: dict[int, tuple[Levels, ...]] = {}
    """By the paper's place: its rows without the proposals that a person replaced."""
    grounds: dict[int, dict[str, Grounds]] = {}
    """By the paper's place, for tables that hold proposals or quotes."""

    def counted(self) -> list[tuple[Levels, ...]]:
        """For each paper, the rows of levels that its score comes from."""
        return [self.corrected.get(at) or tuple(rows.values()) for at, rows in enumerate(self.given)]

    def means(self) -> list[Levels]:
        """Each paper's mean levels over the raters who gave one."""
        known: dict[tuple[Levels, ...], Levels] = {}
        means = []
        for rows in self.counted():
            if len(rows) > 1 and rows not in known:
                known[rows] = tuple(map(mean_level, zip(*rows, strict=True)))
            means.append(known[rows] if len(rows) > 1 else rows[0])
        return means

    def take_out_unrated(self, weighed: Sequence[bool]) -> list[tuple[str, str]]:
        """Remove the papers that have no level on a criterion with weight, and give their ids and titles."""
        means = self.means()
        rated = {
            levels: any(
                counts and level not in (None, NOT_APPLICABLE)
                for counts, level in zip(weighed, levels, strict=True)
            )
            for levels in set(means)
        }
        if all(rated.values()):
            return []
        unrated = [(self.ids[at], self.titles[at]) for at, levels in enumerate(means) if not rated[levels]]
        kept = [at for at, levels in enumerate(means) if rated[levels]]
        self.ids, self.titles = [self.ids[at] for at in kept], [self.titles[at] for at in kept]
        self.given = [self.given[at] for at in kept]
        self.corrected = {new: self.corrected[at] for new, at in enumerate(kept) if at in self.corrected}
        self.grounds = {new: self.grounds[at] for new, at in enumerate(kept) if at in self.grounds}
        return unrated


def read_ratings(
    paths: Sequence[str | os.PathLike[str]], scales: Sequence[Scale], sheets: Sequence[str] = ()
) -> Ratings:
    """Each file, chosen sheet, or value in a rater column is one rater."""
    return ratings_in(open_tables(paths, rating_headings(scales), sheets), scales)


def rating_headings(scales: Sequence[Scale]) -> list[str]:
    return [*ID_NAMES, *TITLE_NAMES, *(key for scale in scales for key in scale.headings())]


def open_tables(
    paths: Sequence[str | os.PathLike[str]], headings: Sequence[str], sheets: Sequence[str] = ()
) -> dict[str, Table]:
    """The tables by the name of their rater: the sheet's, else the file's."""
    if not paths:
        raise ReprolensError("Name at least one table.")
    for path, count in Counter(map(os.path.realpath, paths)).items():
        if count > 1:
            raise ReprolensError(f"{Path(path).name} is named twice, which would count its rater twice.")
    files = [TableFile(path, headings) for path in paths]
    for sheet in sheets:
        if not any(file.match_sheet(sheet) for file in files):
            next((file for file in files if file.sheets), files[0]).table(sheet)  # Raises, with the list.
    chosen: list[tuple[str, Table]] = []
    for file in files:
        names = [name for name in dict.fromkeys(map(file.match_sheet, sheets)) if name]
        stem = Path(file.label).stem
        chosen += [(name if len(names) > 1 else stem, file.table(name)) for name in names]
        chosen += [] if names else [(stem, file.table())]
    uses = Counter(name for name, _ in chosen)
    return {name if uses[name] == 1 else table.label: table for name, table in chosen}


def ratings_in(tables: dict[str, Table], scales: Sequence[Scale]) -> Ratings:
    """Rows that are no papers, such as totals, are dropped from the tables too."""
    ratings = Ratings()
    papers: dict[str, int] = {}
    raters: dict[str, int] = {}
    origins: list[_Origin] = []
    retitled: dict[int, None] = {}
    remarks: dict[tuple[int, int], tuple[str, ...]] = {}
    with_proposals = {name for name, table in tables.items() if any(_quote_columns(table, scales))}
    for table_rater, table in tables.items():
        # Beside proposals, a table may hold only the criteria that it corrects.
        corrects = bool(with_proposals) and table_rater not in with_proposals
        columns = _criterion_columns(table, scales, corrects)
        title_at, rater_at = table.find(*TITLE_NAMES), table.find(*RATER_NAMES)
        id_at = id_column(table, [*columns, rater_at], ratings.notes)
        _drop_remarks(table, id_at, [at for at in columns if at is not None], ratings.notes)
        ids = _filled(table, id_at, "the paper has no id.")
        titles = table.texts(title_at) if title_at is not None and title_at != id_at else [""] * len(ids)
        names = [table_rater] * len(ids)
        if rater_at is not None and any(table.texts(rater_at)):
            names = _filled(table, rater_at, "the rater is not named.")
        rater_of = {name: _place(raters, name, ratings.raters) for name in dict.fromkeys(names)}
        levels = zip(
            *(_levels(table, at, scale) for at, scale in zip(columns, scales, strict=True)), strict=True
        )
        shared: dict[Levels, Levels] = {}
        paper_column = [papers.setdefault(key, len(papers)) for key in map(identity, ids)]
        rater_column = list(map(rater_of.__getitem__, names))
        origins.append((table, id_at, paper_column, rater_column))
        if table_rater in with_proposals:
            quoted = _quote_columns(table, scales)
            texts = ([""] * len(ids) if at is None else table.texts(at) for at in quoted)
            remarks.update(
                zip(zip(paper_column, rater_column, strict=True), zip(*texts, strict=True), strict=True)
            )
        for row, (paper, rater, given) in enumerate(zip(paper_column, rater_column, levels, strict=True)):
            given = shared.setdefault(given, given)
            if paper == len(ratings.given):
                ratings.given.append({rater: given})
                ratings.ids.append(ids[row])
                ratings.titles.append(titles[row])
            elif rater in ratings.given[paper]:
                raise _repeated(origins, row, ids[row], names[row] if rater_at is not None else None)
            else:
                ratings.given[paper][rater] = given
                title = ratings.titles[paper] = ratings.titles[paper] or titles[row]
                if titles[row] not in ("", title) and name_key(titles[row]) != name_key(title):
                    retitled[paper] = None
    if remarks or any(map(is_machine, ratings.raters)):
        _correct(ratings, [scale.name for scale in scales], remarks)
    alone = [at for at, by_rater in enumerate(ratings.given) if len(by_rater) == 1] if len(tables) > 1 else []
    split = [at for at, by_rater in enumerate(ratings.given) if len(by_rater) > 1 and _splits(ratings, at)]
    doubts = [
        ("Only one rater has", [at for at in alone if at not in ratings.grounds]),
        ("Raters give different titles to", [*retitled]),
        ("Raters differ on what is n/a in", split),
    ]
    for doubt, places in doubts:
        if places:
            ratings.notes.append(f"{doubt} {some_papers([ratings.ids[at] for at in places])}")
    return ratings


def some_papers(ids: Sequence[str]) -> str:
    """'5 papers: a, b, c, ...'."""
    return f"{plural(len(ids), 'paper')}: {', '.join(map(shorten, ids[:3]))}{', ...' * (len(ids) > 3)}"


def _correct(ratings: Ratings, names: list[str], remarks: dict[tuple[int, int], tuple[str, ...]]) -> None:
    for paper, by_rater in enumerate(ratings.given):
        rows = [
            Row(ratings.raters[rater], levels, remarks.get((paper, rater), ("",) * len(names)))
            for rater, levels in by_rater.items()
        ]
        ratings.corrected[paper], ratings.grounds[paper] = apply_corrections(names, rows)


def _splits(ratings: Ratings, paper: int) -> bool:
    rows = ratings.corrected.get(paper) or ratings.given[paper].values()
    if not any(NOT_APPLICABLE in row for row in rows):
        return False
    columns = ({*column} - {None} for column in zip(*rows, strict=True))
    return any(NOT_APPLICABLE in levels and len(levels) > 1 for levels in columns)


def identity(name: str) -> str:
    """Ids and raters match in any case and spacing, and a workbook's 7 is a text file's 7.0."""
    if name.isalnum() and name.isascii():
        return name.lower()
    if not name.isascii():
        name = unicodedata.normalize("NFC", name)
    if name.endswith(".0") and name[:-2].isdigit():
        return name[:-2]
    return " ".join(name.casefold().split())


def _place(places: dict[str, int], name: str, names: list[str]) -> int:
    place = places.setdefault(identity(name), len(names))
    if place == len(names):
        names.append(name)
    return place


def id_column(table: Table, taken: list[int | None], notes: list[str]) -> int:
    for names in (ID_NAMES, _ROW_NUMBER_NAMES, TITLE_NAMES):
        if (found := table.find(*names)) is not None:
            return found
    first = next(at for at, heading in enumerate(table.header) if heading or any(table.texts(at)))
    if first in taken:
        return table.column("id")
    notes.append(f"{table.label}: no column 'id', so the papers go by column {column_letters(first)}")
    return first


def _quote_columns(table: Table, scales: Sequence[Scale]) -> list[int | None]:
    return [table.find(f"{scale.name} quote") for scale in scales]


def _criterion_columns(table: Table, scales: Sequence[Scale], some_will_do: bool) -> list[int | None]:
    columns: list[int | None] = []
    for scale in scales:
        found = sorted({at for key in scale.headings() if (at := table.find(key)) is not None})
        if len(found) > 1:  # 'Code' may hold links beside the levels in 'Code availability'.
            found = [at for at in found if _holds_levels(table, at)] or found
        if len(found) > 1:
            raise table.clash(found[0], found[1])
        columns.append(found[0] if found else None)
    if some_will_do and any(at is not None for at in columns):
        return columns
    if missing := [s.name for s, at in zip(scales, columns, strict=True) if at is None and not s.optional]:
        raise ReprolensError(
            f"{table.label}: no column for {', '.join(missing)}. {table.list_columns()}\n"
            "A criterion that nobody rated needs an empty column. `reprolens rank --template` has them all."
        )
    return columns


def _holds_levels(table: Table, column: int) -> bool:
    return any(map(_LEVEL.fullmatch, table.texts(column)))


def _drop_remarks(table: Table, id_at: int, columns: list[int], notes: list[str]) -> None:
    """Totals, and lines of text under or between the papers."""
    dropped = []
    for at, (paper_id, row) in enumerate(zip(table.texts(id_at), table.rows, strict=True)):
        if paper_id and row[columns[0]] != "":
            if not paper_id[-1].isdigit() and is_summary(paper_id):
                dropped.append(at)
            continue
        texts = [text for text in map(as_text, row) if text]
        cells = [as_text(row[column]) for column in columns]
        prose = len(texts) == 1 and _is_prose(texts[0], table.header[id_at])
        subheader = at == 0 and not any(map(_LEVEL.fullmatch, cells))  # Such as '0-3'.
        if prose or is_summary(texts[0]) or (not paper_id and (subheader or not any(cells))):
            dropped.append(at)
    if dropped:
        rows = ", ".join(str(table.row_numbers[at]) for at in dropped[:8]) + ", ..." * (len(dropped) > 8)
        notes.append(f"{table.label}: skipped {plural(len(dropped), 'row')} of totals or remarks: row {rows}")
        table.drop(set(dropped))
    if not table.rows:
        raise ReprolensError(f"{table.label}: no papers under the header.")


def is_summary(text: str) -> bool:
    return len(text) < 14 and name_key(text) in _SUMMARY_ROWS


def _is_prose(text: str, id_heading: str) -> bool:
    """A remark has several words. Where papers go by their titles, it must also open like one."""
    if re.match(r"[#*(]\s*\D|(notes?|source|exported|generated)\b.*[:\d]", text, re.IGNORECASE):
        return True
    return len(text.split()) > 3 and name_key(id_heading) not in {"title", "papertitle", "paper", "name"}


def _filled(table: Table, column: int, problem: str) -> list[str]:
    texts = table.texts(column)
    if "" in texts:
        raise table.error(texts.index(""), column, problem)
    return texts


def _levels(table: Table, column: int | None, scale: Scale) -> list[float | None]:
    if column is None:
        return [None] * len(table)
    top = len(scale.levels) - 1
    words = {name_key(wording): float(level) for level, wording in enumerate(scale.levels)}
    words = (_NO_AND_YES if top == 1 else {}) | {key: at for key, at in words.items() if not key.isdigit()}

    def read(cell: Cell) -> float | None:
        if isinstance(cell, bool):
            cell = str(cell)
        if isinstance(cell, str) and name_key(cell) in words:
            return words[name_key(cell)]
        if isinstance(cell, str) and _NOT_APPLICABLE.fullmatch(as_text(cell)):
            return NOT_APPLICABLE
        if isinstance(cell, str) and (labelled := _LABELLED_LEVEL.match(cell)):
            cell = labelled[1]
        try:
            # No level reaches a thousand, so a comma is always decimal.
            level = as_number(cell.replace(",", ".") if isinstance(cell, str) else cell)
        except ValueError as error:
            raise ValueError(
                f"{error}; {scale.name} has levels 0 to {top}, n/a, or a blank for unknown"
            ) from error
        if level is None:
            return None
        if abs(level - round(level)) < 1e-12:  # A formula's 2.0000000000000004.
            level = float(round(level))
        if not 0 <= level <= top:
            raise ValueError(f"is out of range: {scale.name} has levels 0 to {top}")
        return level

    return table.convert(column, read)


def _repeated(origins: list[_Origin], row: int, paper_id: str, rater: str | None) -> ReprolensError:
    table, id_at, papers, raters = origins[-1]
    earlier, earlier_id_at, earlier_row = next(
        (one, column, at)
        for one, column, *places in origins
        for at, pair in enumerate(zip(*places, strict=True))
        if pair == (papers[row], raters[row])
    )
    where = f"cell {earlier.address(earlier_row, earlier_id_at)}" + (
        "" if earlier is table else f" of {earlier.label}"
    )
    remedy = f" for rater '{shorten(rater)}'." if rater else ". For several raters, add a column 'rater'."
    return table.error(row, id_at, f"the id '{shorten(paper_id)}' repeats {where}{remedy}")
