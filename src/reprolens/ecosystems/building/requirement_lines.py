"""Writes requirements anew from their parsed parts, so that no text of the artifact's reaches uv."""

import re
from collections.abc import Iterable

from packaging import requirements
from packaging.utils import canonicalize_name

from reprolens.facts.environment import Requirement
from reprolens.sandbox.faults import InstallError

_ARCHIVE = re.compile(r"\.(whl|zip|tgz|tbz|txz|tlz|tar(\.\w+)?)$", re.I)


def parse(text: str) -> requirements.Requirement:
    try:
        parsed = requirements.Requirement(text)
    except requirements.InvalidRequirement, RecursionError:
        parsed = None
    # uv would read a name such as x.whl as a path, and ${NAME} as one of the user's variables.
    if not parsed or _ARCHIVE.search(parsed.name) or not text.isprintable() or re.search(r"[$\\]", text):
        raise InstallError("InvalidRequirement", f"Not a valid requirement: {text[:200]}", text[:200])
    parsed.name = canonicalize_name(parsed.name)
    return parsed


def index_line(text: str) -> str:
    """A requirement that names no address."""
    parsed = parse(text)
    if parsed.url or re.search(r"\s-|#", str(parsed)):
        raise InstallError("InvalidRequirement", f"Not a requirement on an index: {text[:200]}", parsed.name)
    return str(parsed)


def line_of(item: Requirement) -> str:
    extras = f"[{','.join(item.extras)}]" if item.extras else ""
    marker = f"; {item.marker}" if item.marker else ""
    hashes = [digest for digest in item.hashes if re.fullmatch(r"sha\d+:[0-9a-f]+", digest)]
    line = index_line(f"{item.name}{extras}{item.specifier}{marker}")
    return line + "".join(f" --hash={digest}" for digest in hashes)


def index_lines(items: Iterable[Requirement]) -> list[str]:
    return [line_of(item) for item in items if item.ecosystem == "pypi" and not item.url]


def without_hashes(lines: Iterable[str]) -> list[str]:
    return [line.partition(" --hash")[0] for line in lines]


def name_in(line: str) -> str:
    return re.split(r"[^\w.-]", line)[0]
