"""Data that is committed, and the code that reads it."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from reprolens.facts.code import Mention, Script
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.project.layout import Layout, folder_roles, is_in
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of

MAX_LISTED = 20
"""Enough for evidence. Each costs a look at the file's size."""
MAX_SEARCHED = 300
"""Files against which patterns and unfinished paths are tried. Whole names are looked up among all."""


@cache
def _never_data() -> frozenset[str]:
    return words("layout", "not_data_suffixes") | words("literals", "config_suffixes")


def is_data_name(path: str, *, is_read: bool = False) -> bool:
    suffix = suffix_of(path)
    if suffix in _never_data() or name_of(path)[:1] == ".":
        return False
    is_known = suffix in words("literals", "data_suffixes")
    is_plain = is_known and suffix not in words("layout", "weak_data_suffixes")
    if not (is_plain or is_read or (suffix and is_in(path, "data")) or (is_known and "ata" in path)):
        return False
    name = name_phrase(stem_of(path))
    return not name.has("not_data_names", "layout") and (
        is_plain or is_read or is_in(path, "data") or name.is_about_data
    )


def committed(layout: Layout) -> list[str]:
    """Results and fixtures of tests are not inputs. Data folders come first."""
    roles = {folder: folder_roles(folder) for folder in layout.by_folder}
    folders = [
        folder
        for folder, its in roles.items()
        if its.isdisjoint(("tests", "docs", "tooling")) and ("results" not in its or "data" in its)
    ]
    folders.sort(key=lambda folder: "data" not in roles[folder])
    paths = (
        path for folder in folders for path in islice(filter(is_data_name, layout.inside(folder)), MAX_LISTED)
    )
    return list(islice(paths, MAX_SEARCHED))


def read_by(layout: Layout, scripts: list[Script], data_files: list[str]) -> tuple[Mention, ...]:
    found: dict[str, Mention] = {}
    tried: set[tuple[str, str]] = set()
    listed = "".join(f"\n/{path}" for path in data_files) + "\n"
    for script in scripts:
        near = folder_of(script.path)
        written = {name_of(item.path) for item in script.accesses if item.action in ("write", "download")}
        for given, at, is_read in _paths_in(script):
            if (near, given) in tried or name_of(given) in written:
                continue
            tried.add((near, given))
            path = layout.find(given, near) or (_first_match(given, listed, near) if data_files else None)
            # A fixture of the tests may only share its name with what the code reads.
            if not path or path in found or (is_in(path, "tests") and "test" not in given):
                continue
            if is_data_name(path, is_read=is_read) and layout.is_filled(path):
                found[path] = Mention(path, at)
        if len(found) >= 5:
            break
    return tuple(found.values()) or _quoted(layout, scripts)


def _paths_in(script: Script) -> Iterator[tuple[str, Location, bool]]:
    """Each with whether it is surely opened."""
    for item in script.accesses:
        if item.action in ("read", "list", "touch"):
            yield item.path, item.at, item.action == "read"
        elif item.action == "unpack" and item.source:
            yield item.source, item.at, True
    yield from ((name.text, name.at, False) for name in script.file_names)


def _quoted(layout: Layout, scripts: list[Script]) -> tuple[Mention, ...]:
    """A file in an instrument's own format, whose name the code in its folder quotes."""
    for script in scripts[:MAX_LISTED]:
        for path in layout.inside(folder_of(script.path))[:MAX_SEARCHED]:
            suffix = suffix_of(path)
            if not suffix or suffix in words("literals", "data_suffixes") or suffix in _never_data():
                continue
            if (at := quoted_in(script, path)) and "config" not in path and layout.is_filled(path):
                return (Mention(path, at),)
    return ()


def quoted_in(script: Script, path: str) -> Location | None:
    """Where code, and not a comment, has the name of a file at the end of a string."""
    for cell, code in script.text.items():
        offset = max(code.find(f"{name_of(path)}'"), code.find(f'{name_of(path)}"'))
        if offset >= 0 and "#" not in code[code.rfind("\n", 0, offset) + 1 : offset]:
            return Location(script.path, cell, code.count("\n", 0, offset) + 1)
    return None


def _first_match(given: str, listed: str, near: str) -> str | None:
    """For a pattern, a folder, or a path known by more than its suffix. `listed` has a path a line."""
    parts = [part for part in given.replace("\\", "/").replace("*", UNKNOWN).split("/") if part.strip(".\1")]
    pattern = "/".join(parts[-2:])
    if "{" in pattern or "%" in pattern:
        pattern = re.sub(r"\{[^{}]*\}|%\d*[sd]", UNKNOWN, pattern)
    known = [piece for piece in pattern.split(UNKNOWN) if piece.strip("/")]
    if len(known) == 1 and known[0][0] == ".":  # '*.tif' fits files anywhere, so only those nearby count.
        known = [f"/{near}", *known] if "*" in given else []
    if not known:
        return None
    if UNKNOWN not in pattern:
        known = [f"/{name_of(pattern)}/"]
    if not all(piece in listed for piece in known):
        return None
    return next((line[1:] for line in listed.split("\n") if all(piece in line for piece in known)), None)


def read_by_rules(layout: Layout, rules: Iterable[str], data_files: list[str]) -> tuple[Mention, ...]:
    """Data that Makefiles, workflows and files of parameters name."""
    for rule in rules if data_files else ():
        text = layout.text(rule)
        for path in data_files:
            if (offset := text.find(name_of(path))) >= 0 and layout.is_filled(path):
                return (Mention(path, Location(rule, None, text.count("\n", 0, offset) + 1)),)
    return ()
