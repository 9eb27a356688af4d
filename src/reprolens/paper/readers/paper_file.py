"""Chooses the reader for what the user named, and refuses what holds no readable paper."""

import os
import posixpath
import re
from pathlib import Path
lazy import gzip
lazy import zlib
lazy from tempfile import TemporaryDirectory

from reprolens.errors import ReprolensError, UnreadableError
from reprolens.model.location import Unread
from reprolens.paper.readers.document import Format, Paper, Place, Table
from reprolens.paper.readers.flow import clean
from reprolens.paper.readers.text_tables import text_tables
from reprolens.paper.readers.typeset import set_pages
from reprolens.readers.pdf import Page, read_pages
from reprolens.text import decode, plural
from reprolens.workers import run_limited
lazy from reprolens.paper.readers.latex import read_latex
lazy from reprolens.paper.readers.markdown import read_markdown
lazy from reprolens.readers.pdf_tables import read_pdf_tables
lazy from reprolens.sources.archive import Archive
lazy from reprolens.sources.listing import Listing, list_folder
lazy from reprolens.sources.unpacking import NotAnArchiveError

MAX_TEXT = 8 * 2**20
MAX_ARCHIVE = 2**30
MARKDOWN = (".md", ".markdown", ".qmd", ".rmd")
ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz")
SUFFIXES = (".pdf", ".tex", ".txt", *MARKDOWN, *ARCHIVES)
_FORMATS = "Give a PDF, LaTeX sources, Markdown or plain text"
WORD_PROCESSORS = (".doc", ".docx", ".odt", ".rtf", ".pages", ".epub")
TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_DOCUMENT = re.compile(r"^[^%\n]{0,200}\\begin\s*\{document\}", re.MULTILINE)
_MAX_TABLE_PAGES = 40
# A caption, or a row of headings that is no sentence.
_SETTINGS = re.compile(
    r"^(?:Table|TABLE) .{0,80}(?i:parameter|setting|configuration|set-?up|training)"
    r"|^(?=[^.,]*$)(?:.{0,60} )?"
    r"(?:(?:Hyper-?p|P)arameters?|Learning [Rr]ate|Batch [Ss]ize|Epochs|Optimi[sz]er)\b"
)
_ENGLISH = frozenset("the of and to is are we for with that this on by from our was were at be it".split())  # noqa: SIM905


def read_paper(path: str | os.PathLike[str]) -> Paper:
    """A PDF, a LaTeX file, folder or archive, Markdown or plain text."""
    if re.match(r"https?://|doi:|arxiv:", os.fspath(path), re.IGNORECASE):
        raise UnreadableError(f"Cannot rate {path}: papers are read offline. Download it, and name the file.")
    try:
        paper = _read(Path(path))
        _require_english(paper)
    except OSError as error:
        raise UnreadableError(f"Cannot read {path}: {error.strerror or error}.") from error
    except UnreadableError as error:
        raise UnreadableError(f"Cannot rate {path}: {str(error).rstrip('.')}.") from error
    return paper


def _read(path: Path) -> Paper:
    if path.is_dir():
        return _read_folder(list_folder(path))
    if path.exists() and not path.is_file():
        raise UnreadableError("it is not a regular file")
    with path.open("rb") as file:
        head = file.read(1024)
        suffix = path.suffix.lower()
        if not head:
            raise UnreadableError("it is empty")
        if suffix in WORD_PROCESSORS:
            raise UnreadableError(f"{suffix} files are not read. Export it as a PDF")
        if suffix in TABLES:
            raise UnreadableError("it is a table, not a paper. For ratings, use `reprolens rank`")
        if _is_archive(head):
            return _read_archive(path)
        if head.lstrip().startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in head):
            return _read_pdf(path)
        if head.lstrip().lower().startswith((b"<!doctype html", b"<html", b"<?xml")):
            raise UnreadableError(f"it is a web page, perhaps from a download that failed. {_FORMATS}")
        if suffix == ".pdf":
            raise UnreadableError("it is named as a PDF but is not one. Download or export it again")
        data = head + file.read(MAX_TEXT)
    if len(data) > MAX_TEXT:
        raise UnreadableError(f"it has more than {MAX_TEXT // 2**20} MiB of text, the limit")
    text = decode(data)
    if "\0" in text:
        raise UnreadableError(f"it is not text. {_FORMATS}")
    if suffix == ".tex" or (suffix not in MARKDOWN and _DOCUMENT.search(text)):
        path = path.resolve()
        return run_limited(read_latex, path.parent, path.name)
    return _read_text(re.sub(r"\r\n?", "\n", text), "markdown" if suffix in MARKDOWN else "text")


def _read_text(text: str, format_: Format) -> Paper:
    if format_ == "markdown":
        return run_limited(read_markdown, clean(text))
    # pdftotext and its kin end each page with a form feed.
    sheets = [sheet.split("\n") for sheet in text.rstrip().split("\f")]
    paged = len(sheets) > 1
    flow = set_pages([Page(lines, [0.0] * len(lines)) for lines in sheets], paged=paged, lined=True)
    return Paper(
        flow.title,
        "text",
        len(sheets) if paged else None,
        flow.finish(),
        tables=tuple(text_tables(clean(text))),
    )


def _read_pdf(path: Path) -> Paper:
    pages, damaged = run_limited(read_pages, os.fspath(path.resolve()))
    blank = [
        number
        for number, page in enumerate(pages, 1)
        if page.scanned or not any(map(str.isalnum, "".join(page.lines)))
    ]
    if len(blank) > len(pages) / 2 or not pages:
        which = "it has" if len(blank) == len(pages) else f"{len(blank)} of its {len(pages)} pages have"
        raise UnreadableError(f"{which} no text, as in a scan. Run it through OCR first, or give its sources")
    flow = set_pages(pages, paged=True, lined=False)
    unread = [Unread(f"page {n}", "it has no text") for n in blank if n < len(pages) or pages[-1].scanned]
    if damaged:
        unread.append(
            Unread(f"{plural(damaged, 'part')} of the file", "damaged; download or export it again")
        )
    return Paper(flow.title, "pdf", len(pages), flow.finish(), tuple(unread), _pdf_tables(path, pages))


def _pdf_tables(path: Path, pages: list[Page]) -> tuple[Table, ...]:
    """Finding cells is slow, so it is done only on the pages that may hold a table of settings."""
    wanted = [number for number, page in enumerate(pages, 1) if any(map(_SETTINGS.search, page.lines))]
    if not wanted:
        return ()
    try:
        printed, _ = run_limited(read_pdf_tables, os.fspath(path.resolve()), wanted[:_MAX_TABLE_PAGES])
    except UnreadableError:  # Their text is in the sentences all the same.
        return ()
    return tuple(Table(table, Place(table.page)) for table in printed)


def _read_archive(path: Path) -> Paper:
    try:
        with Archive(os.fspath(path), path).open(limit=MAX_ARCHIVE) as source:
            return _read_folder(source.listing)
    except NotAnArchiveError:
        return _read_gzipped(path)
    except ReprolensError as error:
        raise UnreadableError(str(error)) from error


def _read_gzipped(path: Path) -> Paper:
    """arXiv serves a paper of one source file as that file, gzipped."""
    try:
        with gzip.open(path) as file:
            data = file.read(MAX_TEXT + 1)
    except gzip.BadGzipFile, EOFError, zlib.error:
        raise UnreadableError("it is a damaged archive, or none") from None
    if len(data) > MAX_TEXT or _is_archive(data):
        raise UnreadableError(
            "it unpacks to another archive, or to more than a paper's text. Unpack it first"
        )
    with TemporaryDirectory(prefix="reprolens-") as folder:
        (inner := Path(folder, path.stem.removesuffix(".tar"))).write_bytes(data)
        return _read(inner)


def _is_archive(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"\x1f\x8b", b"\xfd7zXZ", b"BZh9")) or head[257:262] == b"ustar"


def _read_folder(listing: Listing) -> Paper:
    files = [path for path in listing.files if not posixpath.basename(path).startswith((".", "__"))]
    sources = {p: decode(listing.read(p, MAX_TEXT, head=True)) for p in files if p.lower().endswith(".tex")}
    if mains := [path for path, source in sources.items() if _DOCUMENT.search(source)]:
        # Beside the paper there may be a cover letter, a template or a figure of its own.
        papers = {main: run_limited(read_latex, listing.root, main) for main in _likeliest(mains, sources)}
        return max(papers.values(), key=lambda paper: len(paper.sentences))
    for suffixes in ((".tex",), (".pdf",), (".txt", *MARKDOWN)):
        found = [path for path in files if path.lower().endswith(suffixes)]
        if len(found) == 1:
            return _read(listing.root / found[0])
        if found:
            shown = ", ".join(found[:3]) + (", ..." if len(found) > 3 else "")
            raise UnreadableError(f"it holds several papers or parts ({shown}). Name the files themselves")
    raise UnreadableError(f"it holds no paper. {_FORMATS}")


def _likeliest(mains: list[str], sources: dict[str, str]) -> list[str]:
    return sorted(mains, key=lambda path: ("abstract" not in sources[path], path.count("/"), path))[:5]


def _require_english(paper: Paper) -> None:
    """The rules know only English: any other text would score low whatever it said."""
    step = len(paper.sentences) // 200 + 1
    sample = " ".join(sentence.text for sentence in paper.sentences[::step]).lower()
    words = [word for word in sample.split() if not word[0].isdigit()]
    if not any(map(str.isalpha, sample)):
        raise UnreadableError("it has no text")
    if len(sample) > 150 and sum(word in _ENGLISH for word in words) < 0.04 * len(words):
        raise UnreadableError("its text is not English, or its fonts are garbled and it needs OCR")
