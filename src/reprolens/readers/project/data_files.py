"""Data that is committed, read, fetched or tracked."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import islice

from reprolens.readers.facts.code import Mention, Script
from reprolens.readers.facts.project import Task, Workflow
from reprolens.readers.facts.shell import UNKNOWN
from reprolens.readers.project.layout import (
    Layout,
    folder_of,
    folder_roles,
    is_in,
    name_of,
    stem_of,
    suffix_of,
)
from reprolens.readers.project.terms import name_phrase
from reprolens.readers.shell import download_of, parse_commands
from reprolens.readers.vocabulary import table, words
from reprolens.results.location import Location

MAX_LISTED = 100
"""Enough for evidence. Each costs a look at the file's size."""


def is_data_name(path: str, *, is_read: bool = False) -> bool:
    suffix = suffix_of(path)
    if name_phrase(stem_of(path)).has("not_data_names", "layout") or name_of(path)[0] == ".":
        return False
    if suffix in words("literals", "data_suffixes") and suffix not in words("layout", "weak_data_suffixes"):
        return True
    if is_read:
        return suffix not in words("layout", "not_data_suffixes") | words("literals", "config_suffixes")
    is_named = is_in(path, "data") or name_phrase(stem_of(path)).is_about_data
    if suffix in words("literals", "data_suffixes"):
        return is_named
    is_other = suffix not in words("layout", "not_data_suffixes") | words("literals", "config_suffixes")
    return is_other and bool(suffix) and is_in(path, "data")


def committed(layout: Layout) -> tuple[str, ...]:
    """Results and fixtures of tests are not inputs. Data folders come first."""
    roles = {folder: folder_roles(folder) for folder in layout.by_folder}
    folders = [
        folder
        for folder, its in roles.items()
        if its.isdisjoint(("tests", "docs", "tooling")) and ("results" not in its or "data" in its)
    ]
    folders.sort(key=lambda folder: "data" not in roles[folder])
    paths = (path for folder in folders for path in layout.inside(folder) if is_data_name(path))
    return tuple(islice(filter(layout.is_filled, paths), MAX_LISTED))


def read_by(layout: Layout, scripts: Iterable[Script], data_files: tuple[str, ...]) -> tuple[Mention, ...]:
    found: dict[str, Mention] = {}
    tried: set[tuple[str, str]] = set()
    for script in scripts:
        near = folder_of(script.path)
        written = {name_of(item.path) for item in script.accesses if item.action in ("write", "download")}
        reads = [(item.path, item.at, True) for item in script.accesses if item.action in ("read", "list")]
        reads += [
            (item.source, item.at, True)
            for item in script.accesses
            if item.action == "unpack" and item.source
        ]
        for given, at, is_read in (*reads, *((name.text, name.at, False) for name in script.file_names)):
            if (near, given) in tried or name_of(given) in written:
                continue
            tried.add((near, given))
            path = layout.find(given, near) or _first_match(given, data_files)
            if path and path not in found and is_data_name(path, is_read=is_read) and layout.is_filled(path):
                found[path] = Mention(path, at)
                if len(found) == MAX_LISTED:
                    return tuple(found.values())
    return tuple(found.values())


def _first_match(given: str, paths: tuple[str, ...]) -> str | None:
    """For a pattern, a folder, or a path of which more than the suffix is known."""
    parts = [part for part in given.replace("\\", "/").replace("*", UNKNOWN).split("/") if part.strip(".\1")]
    pattern = re.sub(r"\{[^{}]*\}|%\d*[sd]", UNKNOWN, "/".join(parts[-2:]))
    if UNKNOWN not in pattern:
        folder = f"/{name_of(pattern)}/"
        return next((path for path in paths if folder in f"/{path}"), None) if pattern else None
    known = [piece for piece in pattern.split(UNKNOWN) if piece.strip("/")]
    if not known or (len(known) == 1 and known[0][0] == "." and "*" not in given):
        return None
    wildcard = "*" + "*".join(piece.replace("[", "?") for piece in known) + "*"
    return next(
        (path for path in paths if known[0] in f"/{path}" and fnmatchcase(f"/{path}", wildcard)), None
    )


def downloads_of(layout: Layout, tasks: Iterable[Task], workflows: Iterable[Workflow]) -> Iterator[Mention]:
    """Those in recipes of tasks and rules of workflows."""
    commands = [command for task in tasks for command in task.commands]
    clients = "|".join(["wget", "curl", "aws s3", "gsutil", *table("shell")["data_clients"]])
    for path in dict.fromkeys(item.at.path for item in workflows if not item.at.path.endswith(".py")):
        text = layout.text(path)
        for number, line in enumerate(text.split("\n"), 1):
            if match := re.search(rf"""^[^#]{{0,200}}?\b((?:{clients}) .*?)["', \\]*$""", line[:1000]):
                written = re.sub(r"\$?\{[^{}]*\}", "${_}", match[1])
                commands += parse_commands(written, Location(path, None, number))
            elif (
                "download.file(" in line.partition("#")[0]
                or "HTTP.remote(" in line
                or "storage.http(" in line
            ):
                yield Mention("remote input", Location(path, None, number))
    yield from filter(None, map(download_of, commands))


def tracked(layout: Layout) -> Iterator[Mention]:
    files = layout.files
    for path in islice([*files.with_suffix(".dvc"), *files.named("dvc.lock")], MAX_LISTED):
        if "outs:" in (text := layout.text(path)) and "path:" in text:
            yield Mention("DVC", Location(path))
    for path in files.named("config"):
        if path.endswith(".datalad/config") and "id" in layout.text(path):
            yield Mention("DataLad", Location(path))
    for path in files.named(".gitattributes"):
        for number, line in enumerate(layout.text(path).split("\n"), 1):
            pattern = line.partition(" ")[0]
            if "filter=lfs" in line and line[0] != "#" and is_data_name(pattern.replace("*", "x")):
                is_used = (
                    files.with_suffix(f".{suffix_of(pattern)}") if "*" in pattern else layout.find(pattern)
                )
                if is_used:
                    yield Mention("Git LFS", Location(path, None, number))
                    break


def read_by_rules(layout: Layout, rules: Iterable[str], data_files: tuple[str, ...]) -> tuple[Mention, ...]:
    """Data that Makefiles, workflows and files of parameters name."""
    for rule in rules if data_files else ():
        text = layout.text(rule)
        for path in data_files:
            if (offset := text.find(name_of(path))) >= 0:
                return (Mention(path, Location(rule, None, text.count("\n", 0, offset) + 1)),)
    return ()
