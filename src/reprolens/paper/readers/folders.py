"""Tells a folder of papers from the folder of one paper's LaTeX sources."""

import os
import posixpath
from collections.abc import Iterable
from pathlib import Path

from reprolens.paper.readers.paper_file import SUFFIXES, WORD_PROCESSORS
lazy from reprolens.sources.listing import list_folder


def papers_in(named: Iterable[str | os.PathLike[str]]) -> list[str]:
    """Each paper once, with a folder of papers replaced by them."""
    papers: dict[str, str] = {}
    for name in [os.fspath(item) for item in named]:
        inside = _papers_inside(Path(name)) if os.path.isdir(name) else []
        for path in [os.path.join(name, path) for path in inside] or [name]:
            papers.setdefault(os.path.realpath(path), path)
    return list(papers.values())


def _papers_inside(folder: Path) -> list[str]:
    listing = list_folder(folder)
    files = [
        path
        for path in sorted([*listing.files, *listing.links, *(item.path for item in listing.unread)])
        if path.lower().endswith(SUFFIXES + WORD_PROCESSORS)
        and not any(part.startswith((".", "__MACOSX")) for part in path.split("/"))
        and not posixpath.basename(path).lower().startswith(("readme", "license", "licence"))
    ]
    projects = {path.partition("/")[0] for path in files if path.lower().endswith(".tex")}
    if any(name.lower().endswith(".tex") for name in projects):
        return []
    if not projects:
        return files
    # A PDF in a folder beside LaTeX sources is a figure.
    papers = sorted(projects.union(path for path in files if "/" not in path))
    return papers if len(papers) > 1 else []
