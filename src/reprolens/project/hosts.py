"""What kind of place an address or an accession leads to."""

import re
from functools import cache, lru_cache
from itertools import islice

from msgspec import Struct

from reprolens.facts.project import PointerKind
from reprolens.knowledge.vocabulary import table, words
from reprolens.readers.literals import file_kind
from reprolens.readers.paths import suffix_of

_DOI = r"\b(10\.\d{4,5})/[^\s\"'<>]{2,200}"
_LISTS: tuple[tuple[str, PointerKind | None, bool], ...] = (
    ("not_databases", None, False),
    ("never", None, False),
    ("data_archives", "archive", True),
    ("archives", "archive", False),
    ("datasets", "database", True),
    ("databases", "database", False),
    ("code_hosts", "code_host", False),
)


class Place(Struct, frozen=True):
    kind: PointerKind
    is_data: bool
    """The address shows by itself that it leads to data."""
    is_known: bool = True


@lru_cache(maxsize=1024)
def place_of(address: str) -> Place | None:
    """None for what is never data: papers, manuals, packages, badges."""
    address = address.lower()
    host, _, path = address.rpartition("://")[2].partition("/")
    host, path = host.rpartition("@")[2].partition(":")[0], path.partition("#")[0]
    if ("doi.org" in host or "://" not in address) and (doi := re.search(_DOI, address)):
        return _place_of_doi(doi[1])
    if "badge" in path or "://" not in address or not host[:1].isalnum():
        return None
    labels, folders = host.split(".")[-6:], path.partition("?")[0].split("/", 3)[:3]
    if not words("data-hosts", "package_labels").isdisjoint(labels):
        return None
    hosts = [".".join(labels[index:]) for index in range(len(labels))]
    names = {"/".join([name, *folders[:depth]]) for name in hosts for depth in range(3)}
    file = path.partition("?")[0].removesuffix("/content")
    is_file = file_kind(file.rpartition("/")[2]) == "data" and _is_data_file(file)
    if labels[0] in words("data-hosts", "archive_labels"):
        return Place("archive", bool(path))
    for key, kind, is_data in _LISTS:
        if not names.isdisjoint(words("data-hosts", key)):
            if kind == "archive" and not path:
                return None  # An archive's home page is no record.
            is_record = kind == "database" and bool(accessions_in(path.upper()))
            return Place(kind, (is_data and bool(path)) or is_file or is_record) if kind else None
    return Place("other_url", is_file or address.startswith(("s3://", "gs://")))


def _place_of_doi(prefix: str) -> Place | None:
    if prefix in words("data-hosts", "paper_dois"):
        return None
    is_data = prefix in words("data-hosts", "data_dois")
    return Place("archive", is_data, is_data or prefix in words("data-hosts", "archive_dois"))


def _is_data_file(path: str) -> bool:
    inner = suffix_of(path.removesuffix(".gz").removesuffix(".bz2"))
    if inner in words("layout", "image_suffixes"):
        return False
    return "data" in path or (bool(inner) and inner not in words("layout", "weak_data_suffixes"))


@cache
def _accessions() -> re.Pattern[str]:
    return re.compile(r"(?<![A-Za-z0-9])(?:" + "|".join(table("data-hosts")["accessions"].split()) + ")")


@cache
def _hint() -> re.Pattern[str]:
    """What every accession holds. Few characters start it, so it is many times quicker to seek."""
    return re.compile(r"[0-9](?:(?<=[A-Z]{3}[0-9]|[A-Z]{2}[_:-][0-9]|syn[0-9]|phs0|.ds0)|(?<=ds0)|DN)")


def accessions_in(text: str, limit: int = 50) -> list[re.Match[str]]:
    if _hint().search(text) or "PDB" in text or "TCGA-" in text:
        return list(islice(_accessions().finditer(text), limit))
    return []


def dois_in(text: str) -> list[re.Match[str]]:
    """Those that are typed without a resolver's address."""
    found = re.finditer(_DOI, text) if "10." in text else ()
    return [match for match in found if text[max(0, match.start() - 1)] not in "/="]
