"""Traces the figures and tables of a paper that the user names."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.facts.artifact import Facts
from reprolens.model.report import Report
from reprolens.project.exhibits.article import Float, find_article, floats_of
from reprolens.project.exhibits.labels import labels_in_prose
from reprolens.project.exhibits.tracing import trace_exhibits
from reprolens.readers.paths import suffix_of
from reprolens.readers.pdf_tables import read_pdf_tables
from reprolens.sources.archive import Archive
from reprolens.sources.listing import Listing, list_folder
from reprolens.workers import run_limited

_MAX_ARCHIVE = 2**30


def with_exhibits_of(paper: str | os.PathLike[str], report: Report, facts: Facts) -> Report:
    """A paper that cannot be read changes nothing here: rating it has said why."""
    try:
        with opened_paper(Path(paper)) as (listing, main):
            floats = _captioned(listing.root / main) if suffix_of(main) == "pdf" else floats_of(listing, main)
    except ReprolensError:
        return report
    known = {item.label for item in report.inventory.exhibits if item.caption}
    if not floats or (known == {item.label for item in floats} and not any(item.files for item in floats)):
        return report  # The artifact ships this paper's source, which also names the files.
    return replace(report, inventory=replace(report.inventory, exhibits=trace_exhibits(facts, floats)))


def _captioned(pdf: Path) -> list[Float]:
    captions = run_limited(read_pdf_tables, os.fspath(pdf))[1]
    return [
        Float(labels[0], caption.split(maxsplit=2)[-1].lstrip(".:|–— "))
        for caption in captions
        if (labels := labels_in_prose(caption[:12]))
    ]


@contextmanager
def opened_paper(path: Path) -> Iterator[tuple[Listing, str]]:
    """The folder that holds a paper, unpacked if need be, and its main file."""
    with ExitStack() as stack:
        if path.is_dir():
            listing = list_folder(path)
        elif path.suffix.lower() in (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz"):
            listing = stack.enter_context(Archive(os.fspath(path), path).open(limit=_MAX_ARCHIVE)).listing
        else:
            path = path.resolve()
            listing = Listing(path.parent, (path.name,), frozenset(), {}, ())
        documents = [
            name for name in listing.files if suffix_of(name) in ("tex", "pdf", "md")
        ] or listing.files
        main = documents[0] if len(documents) == 1 else find_article(listing, documents, or_pdf=True)
        if main is None:
            raise ReprolensError("its main file could not be told. Name that file")
        yield listing, main
