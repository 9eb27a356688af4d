"""Stata and SPSS data. Their reader is in C and may crash on a damaged file, so a worker runs this."""

from datetime import date

lazy import pyreadstat

from reprolens.checks.personal_data.identifiers import SAMPLE_ROWS, Column
from reprolens.errors import UnreadableError


def read_columns(path: str) -> list[Column]:
    read = pyreadstat.read_dta if path.lower().endswith(".dta") else pyreadstat.read_sav
    # Headings and identifiers are nearly all ASCII, and older files do not say how the rest is encoded.
    try:
        data, about = read(path, row_limit=SAMPLE_ROWS, output_format="dict", encoding="latin1")
    except Exception:  # Its message may quote a value.
        raise UnreadableError("damaged, or in another format") from None
    return [
        Column(
            name,
            [_text(value) for value in values if value is not None and value == value],
            about.column_names_to_labels.get(name) or "",
        )
        for name, values in data.items()
    ]


def _text(value: str | float | date) -> str:
    return str(value).strip().removesuffix(".0")
