"""A Jupyter notebook's cells and metadata, in nbformat 3 or 4. Outputs are skipped, not decoded."""

import re
from typing import Any, NamedTuple
lazy import json

import msgspec
from msgspec import Raw, Struct

from reprolens.errors import UnreadableError
from reprolens.facts.code import Mention
from reprolens.languages.registry import BY_NAME
from reprolens.model.location import Location
from reprolens.text import decode

MAX_NOTEBOOK_BYTES = 128 * 2**20
MIN_EXPLANATION = 10
_Scalar = str | float | bool | None
"""What a field may hold in a notebook that a program has written carelessly."""


class _Output(Struct, gc=False):
    output_type: Any = None
    ename: Any = None
    evalue: Any = None


class _CellMetadata(Struct, gc=False):
    tags: Any = None


class _Cell(Struct, gc=False):
    cell_type: Any = None
    source: Any = None
    input: Any = None
    execution_count: Any = None
    prompt_number: Any = None
    language: Any = None
    metadata: _CellMetadata | list[Raw] | _Scalar = None
    outputs: list[_Output | list[Raw] | _Scalar] | dict[str, Raw] | _Scalar = None


class _Worksheet(Struct):
    cells: list[_Cell | _Scalar] | None = None


class _Metadata(Struct):
    kernelspec: Any = None
    language_info: Any = None
    language: Any = None


class _File(_Worksheet):
    worksheets: list[_Worksheet] | None = None
    metadata: _Metadata | list[Raw] | _Scalar = None


_DECODER = msgspec.json.Decoder(_File)


class Cells(NamedTuple):
    language: str
    code: list[tuple[str, Location]]
    prose: list[Mention]
    counts: list[tuple[int, int]]
    has_outputs: bool
    saved_errors: list[Mention]
    kernel: str | None
    language_version: str | None
    may_fail: set[Location]
    """The cells that are meant to raise an error."""


def read_notebook(path: str, data: bytes) -> Cells:
    file = _decode(data)
    if file.cells is None and file.worksheets is None:
        raise UnreadableError("not a notebook: it has no cells")
    cells = file.cells or [cell for sheet in file.worksheets or () for cell in sheet.cells or ()]
    code, prose, counts, errors = [], [], [], []
    may_fail = set()
    has_outputs = False
    cell_language = None
    for number, cell in enumerate(cells, 1):
        if not isinstance(cell, _Cell) or not (text := _text(cell.source or cell.input)).strip():
            continue
        at = Location(path, number, 1)
        if cell.cell_type in ("markdown", "heading"):
            prose.append(Mention(text, at))
        elif cell.cell_type == "code" or (cell.cell_type != "raw" and cell.outputs is not None):
            code.append((text, at))
            if _is_expected(cell):
                may_fail.add(at)
            cell_language = cell_language or cell.language
            if type(count := cell.execution_count or cell.prompt_number) is int:
                counts.append((number, count))
            for output in cell.outputs if isinstance(cell.outputs, list) else ():
                if isinstance(output, _Output) and output.output_type not in ("error", "pyerr"):
                    has_outputs = True
                elif isinstance(output, _Output) and not _is_expected(cell):
                    errors.append(
                        Mention(f"{output.ename}: {str(output.evalue)[:2000]}", Location(path, number))
                    )
    metadata = file.metadata if isinstance(file.metadata, _Metadata) else _Metadata()
    kernel, version = _field(metadata.kernelspec, "name"), _field(metadata.language_info, "version")
    language = _language(metadata, cell_language)
    return Cells(language, code, prose, counts, has_outputs, errors, kernel, version, may_fail)


def _decode(data: bytes) -> _File:
    if not data or data.isspace():
        raise UnreadableError("an empty file, not a notebook")
    try:
        try:
            return _DECODER.decode(data)
        except msgspec.DecodeError, UnicodeDecodeError:
            # Another encoding, or the NaN and lone surrogates that Jupyter writes and reads.
            text = json.dumps(json.loads(decode(data), parse_constant=str), ensure_ascii=False)
            return _DECODER.decode(text.encode(errors="replace"))
    except msgspec.ValidationError as error:
        raise UnreadableError("not a notebook: its JSON has another shape") from error
    except ValueError as error:
        cause = "it holds merge conflict marks" if b"\n<<<<<<< " in data else "its JSON is broken"
        line = f" (line {error.lineno})" if hasattr(error, "lineno") else ""
        raise UnreadableError(f"not a valid notebook: {cause}{line}") from error


def _text(source: object) -> str:
    if isinstance(source, list):
        source = "".join([line for line in source if isinstance(line, str)])
    if not isinstance(source, str):
        return ""
    if "\r" in source or "\0" in source:
        source = source.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "?")
    return source


def _is_expected(cell: _Cell) -> bool:
    tags = cell.metadata.tags if isinstance(cell.metadata, _CellMetadata) else None
    return isinstance(tags, list) and "raises-exception" in tags


def _field(record: Any, name: str) -> str | None:
    value = record.get(name) if isinstance(record, dict) else None
    return value if isinstance(value, str) and value else None


def _language(metadata: _Metadata, of_cells: Any) -> str:
    stated = _field(metadata.kernelspec, "language") or _field(metadata.language_info, "name")
    old = next((name for name in (metadata.language, of_cells) if isinstance(name, str)), None)
    return kernel_language(stated, old or _field(metadata.kernelspec, "name"))


def kernel_language(stated: str | None, kernel: str | None) -> str:
    """A kernel may bear any name, and is then taken to be Python's."""
    language = BY_NAME.get(re.split(r"[^a-z]", (stated or kernel or "").lower())[0])
    return language.name if language else "other" if stated else "python"
