"""Paths as code gives them: joining them, taking them apart and finding them in the artifact."""

import posixpath

from reprolens.facts.code import ROOT, START
from reprolens.facts.shell import UNKNOWN
from reprolens.flow.values import Value, as_text, bounded


def joined(*parts: Value) -> str | None:
    """An absolute part discards those before it."""
    path = ""
    for part in map(as_text, parts):
        if not path or part.startswith(("/", START)) or part[1:3] in (":\\", ":/"):
            path = part
        else:
            path += part if path.endswith("/") else "/" + part
    return bounded(path)


def parent(path: str, default: str = ".") -> str | None:
    """`default` is for a bare name."""
    head, tail = posixpath.split(path)
    if UNKNOWN in tail:
        return None
    if tail in ("..", START) or path == ROOT or (tail == "." and head):
        return joined(path, "..")
    return ROOT + "." if head == ROOT else head or default


def base_name(path: str) -> str | None:
    name = posixpath.basename(path)
    return None if name in ("", ".", "..", START) or UNKNOWN in name else name


def is_absolute(path: str) -> bool:
    """On some machine's disk, as opposed to the artifact."""
    return not path.startswith(ROOT) and (path.startswith(("/", "~", "\\\\")) or path[1:2] == ":")


def inside(path: str, start: str) -> str | None:
    """The path from the artifact's root, for a run that began in `start`. None where it leads outside."""
    if is_absolute(path):
        return None
    if path.startswith(ROOT):
        path, start = path.lstrip("/"), ""
    elif path.startswith(START):
        path = path[1:].lstrip("/")
    normal = posixpath.normpath(f"{start}/{path}" if start else path)
    return None if normal == ".." or normal.startswith("../") else "" if normal == "." else normal
