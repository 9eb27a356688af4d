"""Reads an output file as values. No format that can hold code, such as a pickle, is ever loaded."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, Literal

lazy import numpy as np
lazy from scipy.io import loadmat

from reprolens.comparison.normalise import MAX_UNPACKED, decompressed, is_text
from reprolens.comparison.tables import Grid
from reprolens.errors import UnreadableError
from reprolens.knowledge.vocabulary import words
from reprolens.model.results import OutputKind
from reprolens.readers.markup_tables import html_tables, latex_tables, markdown_tables
from reprolens.readers.paths import stem_of, suffix_of
from reprolens.readers.printed_table import PrintedTable
from reprolens.readers.structured import load_yaml
from reprolens.readers.tables.cells import as_text
from reprolens.text import decode
lazy from reprolens.readers.tables.workbook import Workbook

Format = Literal["picture", "delimited", "workbook", "tree", "markup", "arrays", "log", "text", "other"]
_FORMATS: tuple[Format, ...] = ("picture", "delimited", "workbook", "tree", "markup", "arrays", "log", "text")
_MAX_MARKUP = 2**21
_NUMERIC_LINE = re.compile(r"[-+\d.eEnaifNI \t,;]*")


def format_of(path: str) -> Format:
    suffix = suffix_of(stem_of(path) if suffix_of(path) in words("results", "compressed") else path)
    return next((name for name in _FORMATS if suffix in words("results", f"{name}_suffixes")), "other")


def kind_of(path: str) -> OutputKind:
    format_ = format_of(path)
    if format_ in ("log", "text"):
        return "text"
    return "figure" if format_ == "picture" else "file" if format_ == "other" else "table"


def unpacked(path: str, data: bytes) -> tuple[str, bytes]:
    """The name and content of what a compressed file holds."""
    if suffix_of(path) in words("results", "compressed"):
        return stem_of(path), decompressed(data)
    return path, data


def as_string(data: bytes) -> str:
    text = decode(data)
    if not is_text(text[:8192].encode(errors="replace")):
        raise UnreadableError("it is not text")
    return text.replace("\r\n", "\n") if "\n" in text else text.replace("\r", "\n")


def holds_only_numbers(text: str) -> bool:
    """As numpy.savetxt writes. Such a file is a table, whatever its name."""
    lines = [line for line in text[:20_000].split("\n")[:-1] if not line.startswith("#")]
    return len(lines) > 2 and all(map(_NUMERIC_LINE.fullmatch, lines[1:]))


def delimited_grid(text: str) -> Grid:
    unquoted = re.sub(r'"[^"\n]*"', "x", text[:200_000]).split("\n")[:50]
    sample = [line for line in unquoted if line.strip() and not line.startswith("#")]
    # A separator stands equally often in most lines. Semicolons come first: their numbers may hold commas.
    steadiness = {mark: Counter(filter(None, (line.count(mark) for line in sample))) for mark in "\t;,|"}
    best = max(steadiness, key=lambda mark: max(steadiness[mark].values(), default=0))
    separator = best if steadiness[best].total() > 0.6 * len(sample) else None

    def rows() -> Iterator[list[str]]:
        csv.field_size_limit(MAX_UNPACKED)
        lines = (found[0] for found in re.finditer(r"(?m)^(?!#|```)[^\n]*\n?", text))
        if separator is None:
            return map(str.split, lines)
        if separator == ";":
            lines = (re.sub(r"(?<=\d),(?=\d)", ".", line) for line in lines)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)

    return Grid("", rows)


def workbook_grids(data: bytes) -> list[Grid]:
    book = Workbook("the workbook", data)
    return [_grid(name, [list(map(as_text, row)) for row in book.rows(name)]) for name in book.names]


def printed_tables(path: str, text: str) -> list[PrintedTable]:
    if len(text) > _MAX_MARKUP:
        return []
    suffix = suffix_of(path)
    return (latex_tables if suffix == "tex" else markdown_tables if suffix == "md" else html_tables)(text)


def printed_grids(tables: list[PrintedTable]) -> list[Grid]:
    return [
        _grid(f"table {number}", [table.headings, *table.rows[table.body_starts :]])
        for number, table in enumerate(tables, 1)
    ]


def _grid(name: str, rows: list[list[str]]) -> Grid:
    return Grid(name, lambda: rows)


def leaves(path: str, text: str) -> dict[tuple[str, ...], str]:
    """Each value of a JSON or YAML file, as text, by the keys that lead to it."""
    if suffix_of(path) in ("yaml", "yml"):
        tree: Any = load_yaml(text)
    elif suffix_of(path) == "json" and not re.match(r"\{.*\}\n\{", text):
        tree = json.loads(text, parse_float=str)
    else:
        tree = [json.loads(line, parse_float=str) for line in text.split("\n") if line.strip()]
    return dict(_leaves(tree, ()))


def _leaves(tree: Any, keys: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(tree, dict | list):
        for key, branch in tree.items() if isinstance(tree, dict) else enumerate(tree, 1):
            yield from _leaves(branch, (*keys, str(key)))
    else:
        yield keys, "null" if tree is None else str(tree)


def arrays(path: str, data: bytes) -> dict[str, np.ndarray]:
    if suffix_of(path) == "mat":
        found = {
            name: value for name, value in loadmat(io.BytesIO(data)).items() if not name.startswith("__")
        }
    elif isinstance(loaded := np.load(io.BytesIO(data), allow_pickle=False), np.ndarray):
        found = {"": loaded}
    elif sum(member.file_size for member in loaded.zip.infolist()) > MAX_UNPACKED:
        raise UnreadableError(f"it unpacks to more than the limit of {MAX_UNPACKED >> 20} MiB")
    else:
        found = dict(loaded)
    if any(not isinstance(array, np.ndarray) or array.dtype.hasobject for array in found.values()):
        raise UnreadableError("it holds objects, which are not loaded")
    return {
        f"{name} {field}".strip(): array[field] if field else array
        for name, array in found.items()
        for field in array.dtype.names or [""]
    }
