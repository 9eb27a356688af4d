"""Paths that exist only on one machine."""

import re
from functools import cache

from reprolens.knowledge.vocabulary import words

MAX_SHOWN = 300


_START = r"""(/[\w.-]{1,40}/|~\w{0,32}[/\\]|[A-Za-z]:[/\\]|\\\\[A-Za-z][\w.-]{2,60}\\[\w$]{2,60}\\)"""


@cache
def _starts() -> re.Pattern[str]:
    """The start of an absolute path as a word of a command. Its first character is quick to scan for."""
    return re.compile(r"""[\s="']""" + _START)


@cache
def _prefixes(key: str) -> tuple[str, ...]:
    return tuple(words("literals", key))


def machine_path(text: str) -> str | None:
    """The path in `text` that leads to a home folder, a drive letter or a site's disk, if there is one."""
    if "/" not in text and "\\" not in text:
        return None
    text = text.removeprefix("file://").removeprefix("sqlite:///")
    for match in _starts().finditer(f" {text}"):
        start = match.start()
        path = text[start : start + MAX_SHOWN].partition("\n")[0]
        if start:
            path = path.split(None, 1)[0].partition('"')[0].partition("'")[0]
        if _is_machine_specific(path, inside_text=start > 0):
            return path
    return None


def _is_machine_specific(path: str, inside_text: bool) -> bool:
    if path[0] == "/":
        return _is_site_path(path.lower())
    if path[0] == "~":
        folder = path.replace("\\", "/").split("/")[1]
        return folder[:1].isalnum() and folder.lower() not in words("literals", "portable_in_home")
    if path[0] == "\\":
        return True
    rest = path[3:].lstrip("\\")
    # "x:\n" and "n:\t%d" are labels, in readers that leave escapes as they are written.
    if path[2] == "\\" and rest[:1] in ("n", "t", "s", "d") and not rest[1:3].isalpha():
        return False
    if not rest:
        return path[0].isupper() and not inside_text
    return rest[0].isalnum() or rest[0] in "_\0"


def _is_site_path(path: str) -> bool:
    if path.startswith(_prefixes("machine_prefixes")):
        return True
    _, root, *below = path.split("/")
    if path.startswith(_prefixes("portable_prefixes")):
        return False
    named = root.rstrip("0123456789_-")
    if root not in words("literals", "machine_roots") and named not in words("literals", "machine_roots"):
        if len(below) < 3 or root in words("literals", "system_roots"):
            return False
        return root.startswith("mnt") or any(
            folder.rstrip("0123456789").endswith(_prefixes("site_endings")) for folder in (root, *below[:2])
        )
    if root in words("literals", "shallow_roots"):
        return len(below) > 1 and below[0][:1] not in ("", "<", ":", "{")
    return not below[0].startswith(("<", ":", "."))
