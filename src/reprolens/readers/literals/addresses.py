"""Addresses, file names, and whether a download is data."""

import re
from functools import cache
from typing import Literal

from reprolens.knowledge.vocabulary import words

FileKind = Literal["data", "config"]
_SCHEMES = ("http://", "https://", "ftp://", "ftps://", "sftp://", "s3://", "gs://", "rsync://", "hf://")
_ARCHIVES = (".zip", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar")
_NOT_IN_NAMES = re.compile("[\n<>|=,;\"']")
MAX_NAME = 300


def is_url(text: str) -> bool:
    return text[:8].lower().startswith(_SCHEMES)


@cache
def _url() -> re.Pattern[str]:
    return re.compile("(?:" + "|".join(_SCHEMES) + r""")[^\s"'<>`\\]{1,2000}""")


def urls_in(text: str) -> list[str]:
    return [url.rstrip(".,;:)]") for url in _url().findall(text)] if "://" in text else []


def file_kind(name: str) -> FileKind | None:
    """Whether `name` reads as the name of a data file or of a configuration file."""
    stem, _, suffix = name.rpartition(".")
    if not stem or len(name) > MAX_NAME or (kind := _kinds().get(suffix.lower())) is None:
        return None
    if "://" in stem or stem.count(" ") > 4 or _NOT_IN_NAMES.search(stem):
        return None
    if suffix.lower() == "json":
        is_config = any(map(stem.lower().__contains__, words("literals", "config_stems")))
        return "config" if is_config else "data"
    return kind


@cache
def _kinds() -> dict[str, FileKind]:
    kinds: tuple[FileKind, ...] = ("data", "config")
    return {suffix: kind for kind in kinds for suffix in words("literals", f"{kind}_suffixes")}


def is_data_download(address: str) -> bool:
    """False for installers, packages, source code and notification services. Anything else is data."""
    address = address.lower()[:2000].partition("#")[0].partition("?")[0].rstrip("/")
    host, _, path = address.partition("://")[2].partition("/") if "://" in address else ("", "", address)
    name = path.rpartition("/")[2]
    suffix = name.rpartition(".")[2] if "." in name else ""
    if suffix in words("literals", "tool_suffixes") or name.startswith("requirements"):
        return False
    if any(tool in host for tool in words("literals", "tool_hosts")):
        return False
    if suffix in words("literals", "data_suffixes") and not name.endswith(_ARCHIVES):
        return True
    parts = set(re.split(r"[^a-z0-9]+", path))
    if parts & words("literals", "data_words"):
        return True
    if parts & words("literals", "tool_words"):
        return False
    if host.removeprefix("www.") in words("literals", "code_hosts") and not parts & {"raw", "blob"}:
        return "releases" in parts and name.endswith(_ARCHIVES) and not _is_versioned(name)
    return not (name.endswith(_ARCHIVES) and _is_versioned(name))


def _is_versioned(name: str) -> bool:
    """As in samtools-1.9.tar.bz2."""
    return re.search(r"(?:^|-|_v)v?(?:\d{1,3}\.\d|\0\.(?:tar|tgz))", name) is not None
