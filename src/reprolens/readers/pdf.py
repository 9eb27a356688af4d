"""The lines of a PDF's pages, in reading order. Call it in the worker process."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

lazy from pypdfium2 import PdfDocument, PdfiumError, PdfPage, raw

from reprolens.errors import UnreadableError
from reprolens.readers.pdf_damage import damaged_streams, is_cut_short

MAX_PAGES = 2_000
MAX_CHARACTERS = 10_000_000
LONGEST_HEADING = 90
_MAX_BOOKMARKS = 2_000
_SHORTEST_MEASURED = 8
_BOLD_FONT = re.compile(rb"(?i:bold|medi|black|heavy|demi)|BX|SFSX|TB\b|[-+]B\b")
_GUTTER = 11.0
"""Points. No space between words is as wide."""


class Page(NamedTuple):
    """`sizes` has the type size of each line, or 0 where it is not known."""

    lines: list[str]
    sizes: list[float]
    links: Sequence[tuple[str, str]] = ()
    """Each link's words and address."""
    scanned: bool = False
    bold: frozenset[int] = frozenset()
    """The indexes of the short lines that are bold from end to end."""
    bookmarks: Sequence[tuple[str, int]] = ()
    """The entries of the file's outline that lead to this page, each with its depth from 1."""


def read_pages(path: str) -> tuple[list[Page], int]:
    """The pages, and how many of the file's streams are damaged."""
    try:
        with PdfDocument(path) as document:
            encrypted = raw.FPDF_GetSecurityHandlerRevision(document) >= 0
            return _pages(document, path), 0 if encrypted else damaged_streams(path)
    except PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("it is encrypted. Save a copy that opens without a password") from None
        raise UnreadableError("it is a damaged or incomplete PDF. Download or export it again") from None


def _pages(document: PdfDocument, path: str) -> list[Page]:
    if len(document) > MAX_PAGES:
        raise UnreadableError(f"it has more than {MAX_PAGES:,} pages, the limit")
    if not raw.FPDF_DocumentHasValidCrossReferenceTable(document) and is_cut_short(path):
        raise PdfiumError("cut short")
    pages = []
    characters = 0
    bookmarks = _bookmarks(document)
    for index, page in enumerate(document):
        pages.append(_PageReader(document, page).read()._replace(bookmarks=bookmarks[index]))
        page.close()
        characters += sum(map(len, pages[-1].lines))
        if characters > MAX_CHARACTERS:
            raise UnreadableError(f"it has more than {MAX_CHARACTERS:,} characters, the limit")
    return pages


def _bookmarks(document: PdfDocument) -> defaultdict[int | None, list[tuple[str, int]]]:
    by_page = defaultdict(list)
    for bookmark in islice(document.get_toc(), _MAX_BOOKMARKS):
        if destination := bookmark.get_dest():
            with suppress(UnicodeError):
                by_page[destination.get_index()].append((bookmark.get_title(), bookmark.level + 1))
    return by_page


class _Line(NamedTuple):
    text: str
    start: int
    """In UTF-16 units from the top of the page, as PDFium counts."""


def _is_measurable(text: str) -> bool:
    """A very short line is mostly a raised or lowered sign, unless it is one word, as a heading may be."""
    return len(text) >= _SHORTEST_MEASURED or (len(text) > 3 and text.isalpha() and text[0].isupper())


class _PageReader:
    def __init__(self, document: PdfDocument, page: PdfPage) -> None:
        self.document, self.page = document, page
        self.text_page = page.get_textpage()
        self.handle = self.text_page.raw
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.matrix = raw.FS_MATRIX()
        self.font_name = ctypes.create_string_buffer(128)

    def read(self) -> Page:
        text = self.text_page.get_text_range(errors="replace")
        lines, start = [], 0
        # PDFium joins a line that ends in a hyphen to the next, which may be a footnote.
        for line in re.sub("\ufffe(?=\\d+ ?[A-Zhw]\\D)", "\ufffe\r\n", text).split("\r\n"):
            lines.append(_Line(line.replace("\n", " "), start))
            start += len(line.encode("utf-16-le")) // 2 + (0 if line.endswith("\ufffe") else 2)
        lines = self._by_column(lines)
        sizes = [self._size(line) if _is_measurable(line.text) else 0.0 for line in lines]
        bold = frozenset(index for index, line in enumerate(lines) if self._is_bold(line))
        scanned = len(text) < 400 and self._scanned()
        return Page([line.text for line in lines], sizes, self._links(), scanned, bold)

    def _is_bold(self, line: _Line) -> bool:
        text = line.text.rstrip()
        if not 3 < len(text) < LONGEST_HEADING or text[0].islower() or text[-1] in ".,;":
            return False
        for offset in (len(text) - 1, 0):
            index = self._character(line.start + offset)
            self.font_name.value = b""
            raw.FPDFText_GetFontInfo(self.handle, index, self.font_name, len(self.font_name), None)
            if not _BOLD_FONT.search(self.font_name.value):
                return False
        return True

    def _character(self, offset: int) -> int:
        return int(raw.FPDFText_GetCharIndexFromTextIndex(self.handle, offset))

    def _left(self, offset: int) -> float:
        raw.FPDFText_GetCharOrigin(self.handle, self._character(offset), self.x, self.y)
        return self.x.value

    def _size(self, line: _Line) -> float:
        middle = len(line.text) // 2
        index = self._character(line.start + middle + (line.text[middle] == " "))
        raw.FPDFText_GetMatrix(self.handle, index, self.matrix)
        return float(round(raw.FPDFText_GetFontSize(self.handle, index) * abs(self.matrix.d), 1))

    def _by_column(self, lines: list[_Line]) -> list[_Line]:
        """Most programs write one column and then the next. Some write across both, row by row."""
        middle = self.page.get_width() / 2
        long = [line for line in lines if len(line.text) > 25]
        if len(long) < 3:
            return lines
        samples = list(pairwise(long))[:: max(1, len(long) // 8)]
        across = sum(
            len(self._halves(line, middle)) == 2
            or (self._left(line.start) < middle - _GUTTER) != (self._left(after.start) < middle - _GUTTER)
            for line, after in samples
        )
        if across <= len(samples) / 2:
            return lines
        halves = [half for line in lines if line.text for half in self._halves(line, middle)]
        return sorted(halves, key=lambda half: self._left(half.start) >= middle - _GUTTER)

    def _halves(self, line: _Line, middle: float) -> list[_Line]:
        """The line, cut where it jumps the gutter."""
        low, high = 0, len(line.text)
        while low < high:
            probe = (low + high) // 2
            low, high = (probe + 1, high) if self._left(line.start + probe) < middle else (low, probe)
        cut = line.text.find(" ", max(0, low - 1)) + 1
        left = line.text[:cut].rstrip()
        if not left or cut == len(line.text) or cut > low + 1:
            return [line]
        if self._left(line.start + cut) - self._left(line.start + len(left) - 1) < 1.5 * _GUTTER:
            return [line]
        return [_Line(left, line.start), _Line(line.text[cut:], line.start + cut)]

    def _links(self) -> list[tuple[str, str]]:
        links: list[tuple[str, str]] = []
        position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
        while raw.FPDFLink_Enumerate(self.page.raw, position, link) and len(links) < 200:
            action = raw.FPDFLink_GetAction(link)
            if not action or raw.FPDFAction_GetType(action) != raw.PDFACTION_URI:
                continue
            address = ctypes.create_string_buffer(2048)
            raw.FPDFAction_GetURIPath(self.document.raw, action, address, len(address))
            raw.FPDFLink_GetAnnotRect(link, box)
            bottom, top = sorted((box.bottom, box.top))
            # Through the middle only, or the box catches letters of the lines above and below.
            inset = min((top - bottom) / 3, 4)
            words = self.text_page.get_text_bounded(box.left, bottom + inset, box.right, top - inset)
            links.append((words.strip(), address.value.decode(errors="replace")))
        return links

    def _scanned(self) -> bool:
        width, height = self.page.get_size()
        for image in self.page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=1):
            left, bottom, right, top = image.get_bounds()
            if (right - left) * (top - bottom) > 0.8 * width * height:
                return True
        return False
