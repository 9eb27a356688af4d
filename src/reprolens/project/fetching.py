"""Data that tasks and workflows download, or that a tracker such as DVC fetches."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from reprolens.facts.code import Mention
from reprolens.facts.project import Task, Workflow
from reprolens.knowledge.vocabulary import table
from reprolens.languages.shell import download_of, parse_commands
from reprolens.model.location import Location
from reprolens.project.data_files import MAX_LISTED, is_data_name
from reprolens.project.hosts import place_of
from reprolens.project.layout import Layout
from reprolens.project.lines import logical_lines
from reprolens.readers.literals import urls_in
from reprolens.readers.paths import suffix_of

_REMOTE_INPUTS = (
    "download.file(",
    "HTTP.remote(",
    "FTP.remote(",
    "storage.http(",
    "storage(",
    "urlretrieve(",
    "://",
)


def downloads_of(layout: Layout, tasks: Iterable[Task], workflows: Iterable[Workflow]) -> list[Mention]:
    """Those in recipes of tasks and rules of workflows."""
    commands = (command for task in tasks for command in task.commands)
    found = list(islice(filter(None, map(download_of, commands)), MAX_LISTED))
    for path in dict.fromkeys(item.at.path for item in workflows if not item.at.path.endswith(".py")):
        found += islice(_downloads_in_rules(path, layout.text(path)), MAX_LISTED)
    return found


def _downloads_in_rules(path: str, text: str) -> Iterator[Mention]:
    clients = [
        "wget ",
        "curl ",
        "aws s3 ",
        "gsutil ",
        *(f"{name} " for name in table("shell")["data_clients"]),
    ]
    marks = [mark for mark in (*clients, *_REMOTE_INPUTS) if mark in text]
    for number, line in logical_lines(text) if marks else ():
        line = line[:2000].partition("# ")[0]
        mark = next((mark for mark in marks if mark in line), None)
        if mark in _REMOTE_INPUTS and (mark != "://" or _is_staged(path, line)):
            yield Mention(next(iter(urls_in(line)), "a remote input"), Location(path, None, number))
        elif mark and mark != "://" and not line.lstrip().startswith(("#", "//")):
            written = re.sub(r"\$?\{[^{}]*\}", "${_}", line[line.index(mark) :]).rstrip(", ")
            if written[-1] in "\"'" and written.count(written[-1]) % 2:
                written = written[:-1]  # The end of the string that holds the command.
            yield from filter(None, map(download_of, parse_commands(written, Location(path, None, number))))


def _is_staged(path: str, line: str) -> bool:
    """Nextflow fetches any input that is given as an address."""
    is_live = path.endswith(".nf") and not line.lstrip().startswith(("//", "*"))
    return is_live and any((place := place_of(url)) and place.is_data for url in urls_in(line))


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
