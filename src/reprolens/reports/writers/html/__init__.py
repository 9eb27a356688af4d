"""A document as one web page that makes no requests, or as a fragment for a notebook."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reprolens.reports.document import Document, Span, Table, Text, pieces, plain
from reprolens.reports.numbers import number, whole
from reprolens.reports.writers.html import data_table, scales
from reprolens.text import plural, printable
from reprolens.version import __version__

_QUOTED = re.compile(r"`([^`]+)`")
_LONG_CELL, _SHORT_CODE, _FEW_COLUMNS = 28, 30, 3


def write(document: Document) -> str:
    return _environment().get_template("page.html").render(document=document)


def write_fragment(document: Document) -> str:
    """It has no scripts and no ids, and its styles reach only its own element."""
    return _environment().get_template("fragment.html").render(document=document)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,
    )
    environment.filters.update(
        text=_text, lines=_lines, underlined=_underlined, number=number, plural=plural, base64=_base64
    )
    environment.tests["wordy"] = _is_wordy
    environment.globals.update(
        version=__version__, assets=_assets, digest=_digest, scales=scales, encode=data_table.encode,
        whole=whole, kind_of=lambda block: type(block).__name__,
    )  # fmt: skip
    return environment


def _shown(value: object) -> object:
    """Escaping stops markup, but not the characters that reorder or hide what is shown."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return data_table.one_line(value)
    return "" if value is None else value


def _text(text: Text) -> Markup:
    return Markup().join(map(_piece, pieces(text)))


def _piece(piece: str | Span) -> Markup:
    if isinstance(piece, str):
        parts = _QUOTED.split(data_table.one_line(piece))
        return Markup().join(Markup("<code>%s</code>") % p if at % 2 else p for at, p in enumerate(parts))
    if piece.style == "code":
        # A table would squeeze even a short path until it broke.
        tag = '<code class="whole">%s</code>' if len(piece.text) <= _SHORT_CODE else "<code>%s</code>"
        return Markup(tag) % printable(piece.text)
    element = {"strong": "b", "mark": "mark"}.get(piece.style, "span")
    classes = f"{piece.style} {piece.tone or ''}".strip()
    return Markup('<{0} class="{1}">{2}</{0}>').format(element, classes, _piece(piece.text))


def _lines(text: str) -> list[str]:
    return [printable(line) for line in text.rstrip().splitlines()]


def _underlined(excerpt: str, subject: str) -> Markup:
    """The first whole mention of the thing at fault is marked."""
    found = re.search(rf"(?<!\w){re.escape(subject)}(?!\w)", excerpt) if subject else None
    if not found:
        return Markup("%s") % printable(excerpt)
    parts = excerpt[: found.start()], found[0], excerpt[found.end() :]
    return Markup("%s<u>%s</u>%s") % tuple(map(printable, parts))


def _is_wordy(table: Table) -> bool:
    """Whether a phone should show each row as a block. A grid of many short cells scrolls instead."""
    widths = [
        max(len(plain(cell)) for cell in column) for column in zip(table.header, *table.rows, strict=True)
    ]
    return max(widths) > _LONG_CELL or (len(widths) <= _FEW_COLUMNS and sum(widths) > _LONG_CELL)


def _assets(*names: str) -> Markup:
    return Markup("".join((Path(__file__).with_name("assets") / name).read_text("utf-8") for name in names))


def _base64(data: bytes) -> str:
    return b64encode(data).decode()


def _digest(text: str) -> Markup:
    return Markup("'sha256-%s'") % _base64(sha256(text.encode()).digest())
