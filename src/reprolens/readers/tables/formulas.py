"""Formulas that were written by a program and never worked out, which would read as a blank or as 0."""

import io
import re
import zipfile

_UNSAVED = rb'<c r="(\w+)"[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v>%b</v>)?</c>'
_MARKED = rb'<c r="\1" t="str"><v>#formula with no saved value</v></c>'


def with_unsaved_formulas_marked(data: bytes) -> bytes:
    """The xlsx file with a text in each such cell, so that it is an error wherever a number is needed."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    # XlsxWriter puts 0 for each result, and asks for a new calculation. A spreadsheet drops that on saving.
    never_calculated = b'fullCalcOnLoad="1"' in parts.get("xl/workbook.xml", b"")
    unsaved = re.compile(_UNSAVED % (b"0?" if never_calculated else b""))

    def mark(cell: re.Match[bytes]) -> bytes:
        is_empty_text = b' t="str"' in cell[0] and not never_calculated
        return cell[0] if is_empty_text else cell.expand(_MARKED)

    marked = {name: unsaved.sub(mark, part) for name, part in parts.items() if "worksheets/" in name}
    if all(part == parts[name] for name, part in marked.items()):
        return data
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name, part in (parts | marked).items():
            copy.writestr(name, part)
    return file.getvalue()
