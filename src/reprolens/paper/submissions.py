"""Papers with their artifacts: from a table of submissions, or from the links in the papers."""

import os
from collections.abc import Collection, Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from reprolens.errors import ReprolensError
from reprolens.model.paper import Criterion
from reprolens.paper.clause import is_repository
from reprolens.paper.cues import word_list
from reprolens.paper.readers.folders import papers_in
from reprolens.paper.readers.paper_file import TABLES
lazy from reprolens.readers.tables import TableFile
lazy from reprolens.readers.tables.cells import MISSING
lazy from reprolens.sources.names import absolute

_PAPER_NAMES = ("paper", "Paper file", "file", "pdf", "manuscript", "path")
_ARTIFACT_NAMES = ("artifact", "artefact", "Artifact URL", "repository", "repo", "source", "Code URL")
_ID_NAMES = ("id", "Paper id", "Submission id", "Submission", "Paper number", "Number")


class Submission(NamedTuple):
    paper: str
    artifact: str | None = None
    id: str = ""


def is_table(path: str | os.PathLike[str]) -> bool:
    return os.fspath(path).lower().endswith(TABLES) and not os.path.isdir(path)


def submissions_in(named: Iterable[str | os.PathLike[str]]) -> list[Submission]:
    """Those of the tables, and then each other paper that is named or lies in a named folder."""
    paths = [os.fspath(item) for item in named]
    listed = [submission for path in filter(is_table, dict.fromkeys(paths)) for submission in _read(path)]
    seen = {os.path.realpath(submission.paper) for submission in listed}
    others = papers_in(path for path in paths if not is_table(path))
    return listed + [Submission(path) for path in others if os.path.realpath(path) not in seen]


def _read(path: str) -> list[Submission]:
    """Paths count from the table's folder."""
    table = TableFile(path, [*_PAPER_NAMES, *_ARTIFACT_NAMES, *_ID_NAMES]).table()
    if (paper_at := table.find(*_PAPER_NAMES)) is None:
        raise ReprolensError(
            f"{table.label}: no column 'paper' with each paper's file. {table.list_columns()}\n"
            "For a table of ratings, use `reprolens rank`."
        )
    artifact_at, id_at = table.find(*_ARTIFACT_NAMES), table.find(*_ID_NAMES)
    artifacts, ids = ([""] * len(table) if at is None else table.texts(at) for at in (artifact_at, id_at))
    base = os.path.dirname(path)
    submissions = []
    seen: set[tuple[int, str]] = set()
    for row, (paper, artifact, id_) in enumerate(zip(table.texts(paper_at), artifacts, ids, strict=True)):
        if not paper:
            raise table.error(row, paper_at, "the paper's file is not named.")
        has_artifact = artifact.casefold() not in {*MISSING, "none", "no"}
        found = Submission(absolute(paper, base), absolute(artifact, base) if has_artifact else None, id_)
        for column, key in ((paper_at, found.paper), (id_at, id_.casefold())):
            if column is not None and key:
                if (column, key) in seen:
                    raise table.error(row, column, "it repeats an earlier row.")
                seen.add((column, key))
        submissions.append(found)
    return submissions


def linked_artifact(code: Criterion, hosts: Collection[str]) -> tuple[str | None, list[str]]:
    """The address at which the paper releases its code, if it may be fetched, and all that it gives.

    A paper is untrusted, so its address must be on a public host of repositories, or on one of `hosts`.
    """
    links = [link for quote in code.evidence for link in quote.links] if code.level else []
    allowed = word_list("artifact", "repository_hosts") | {host.lower() for host in hosts}
    addresses = list(dict.fromkeys(map(_as_url, links)))
    addresses.sort(key=lambda url: not is_repository(url))
    return next((url for url in addresses if _host(url) in allowed), None), addresses


def _as_url(link: str) -> str:
    if link.lower().startswith("doi:"):
        return f"https://doi.org/{link[4:].strip()}"
    return link if "://" in link else f"https://{link}"


def _host(url: str) -> str:
    """With its port. It is empty unless the address is plain HTTP that every parser reads alike."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    is_plain = parts.scheme in ("http", "https") and "\\" not in url
    return parts.netloc.lower().removeprefix("www.") if is_plain else ""
