"""The artifacts named by a list, a table or a folder of deposits."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from reprolens.errors import ReprolensError
from reprolens.model.collection import Entry
from reprolens.readers.tables import Table, TableFile, name_key
from reprolens.readers.tables.cells import MISSING, as_text
from reprolens.readers.tables.file import read_input
from reprolens.readers.tables.layout import ROWS_SEARCHED
from reprolens.sources.listing import is_bookkeeping
from reprolens.sources.names import ARCHIVE_SUFFIXES, UNOPENED_SUFFIXES, absolute
from reprolens.text import decode

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
LIST_SUFFIXES = (".txt", ".list", *TABLE_SUFFIXES)
SOURCE_HEADINGS = ("source", "artifact", "path", "folder", "url", "link", "doi", "repository", "repo")
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_SEPARATORS = re.compile(r"[,;\t|]")


def read_entries(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    source_column: str | None = None,
    paper_column: str | None = None,
    label_column: str | None = None,
) -> Iterator[Entry]:
    """From a list with one source a line, a table with a header, or a folder's subfolders and archives.

    Relative paths count from the file's folder, or else the working one. The path '-' is standard input.
    """
    path = os.fspath(path)
    is_folder = os.path.isdir(path)
    found = (
        _in_folder(path) if is_folder else _in_file(path, sheet, source_column, paper_column, label_column)
    )
    if (first := next(found, None)) is None:
        problem = "holds no subfolder or archive" if is_folder else "names no source"
        raise ReprolensError(f"{'Standard input' if path == '-' else path} {problem}.")
    return chain([first], found)


def _in_file(
    path: str,
    sheet: str | None,
    source_column: str | None,
    paper_column: str | None,
    label_column: str | None,
) -> Iterator[Entry]:
    label, base = ("standard input", "") if path == "-" else (path, os.path.dirname(path))
    data = read_input(path, label)
    text = "\0" if data.startswith((b"PK\x03\x04", b"%PDF")) else decode(data)
    if not (sheet or source_column or paper_column or label_column or _is_table(text, path, base)):
        return (Entry(absolute(line, base)) for line in _lines(text))
    headings = (source_column,) if source_column else SOURCE_HEADINGS
    with TemporaryDirectory() as folder:  # A pipe cannot be read a second time.
        if path == "-" or not os.path.isfile(path):
            Path(path := os.path.join(folder, "table")).write_bytes(data)
        file = TableFile(path, [*headings, paper_column or "paper", label_column or "label"])
    file.label = label
    table = file.table(sheet)
    found = table.column(source_column) if source_column else _source_column(table)
    papers, labels = (
        [""] * len(table) if column is None else table.texts(column)
        for column in (
            table.column(paper_column) if paper_column else table.find("paper"),
            table.column(label_column) if label_column else table.find("label", "failure_mode"),
        )
    )
    if "" in (sources := table.texts(found)):
        raise table.error(sources.index(""), found, "the source is blank.")
    return (
        Entry(
            absolute(source, base),
            None if paper.casefold() in MISSING else absolute(paper, base),
            mark or None,
        )
        for source, paper, mark in zip(sources, papers, labels, strict=True)
    )


def _source_column(table: Table) -> int:
    """Beside `repository`, a `doi` or `url` may well be the paper's, so of several none is guessed."""
    if (named := table.find("source")) is not None:
        return named
    found = {column for column in map(table.find, SOURCE_HEADINGS) if column is not None}
    if len(found) == 1:
        return found.pop()
    problem = "several columns could hold the sources" if found else "no column 'source'"
    raise ReprolensError(f"{table.label}: {problem}. Name it with --source-column. {table.list_columns()}")


def _lines(text: str) -> Iterator[str]:
    for found in re.finditer(r"[^\r\n\x1a]+", text):
        line = as_text(found[0])
        if line and not line.startswith("#"):
            yield line[1:-1] if line[0] == line[-1] == '"' else line


def _is_table(text: str, path: str, base: str) -> bool:
    """A list has no header, and its lines may hold commas. A folder may well be called 'artifact'."""
    if "\0" in text:
        return True
    top = list(islice(_lines(text), ROWS_SEARCHED))
    unknown = [line for line in top if not os.path.exists(os.path.join(base, line))]
    if path.lower().endswith(TABLE_SUFFIXES) and any(map(_SEPARATORS.search, unknown)):
        return True
    cells = (cell for line in unknown for cell in _SEPARATORS.split(line) if "/" not in cell)
    return any(name_key(cell) in SOURCE_HEADINGS for cell in cells)


def _in_folder(folder: str) -> Iterator[Entry]:
    # Deposits that cannot be opened are taken too, so that they are counted as errors and not passed over.
    suffixes = ARCHIVE_SUFFIXES + UNOPENED_SUFFIXES + _COMPRESSED
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                is_hidden = entry.name.startswith(".") or is_bookkeeping(entry.name)
                if not is_hidden and (entry.is_dir() or entry.name.lower().endswith(suffixes)):
                    yield Entry(os.path.abspath(entry.path))
    except OSError as error:
        raise ReprolensError(f"Cannot read {folder}: {error.strerror or error}") from error
