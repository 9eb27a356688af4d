"""The lines of pip's requirements files, which conda files and packaging metadata can also hold or name."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from msgspec.structs import replace

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.specs import inside
from reprolens.facts.environment import IndexOption, Problem
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of

MAX_INCLUDES = 100
_LONG_NAMES = {
    "-r": "--requirement",
    "-c": "--constraint",
    "-e": "--editable",
    "-i": "--index-url",
    "-f": "--find-links",
}
_SETTINGS = frozenset(
    {"--index-url", "--extra-index-url", "--find-links", "--no-index", "--trusted-host", "--pre"}
    | {"--no-binary", "--only-binary", "--prefer-binary", "--require-hashes", "--use-feature"}
)


def logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, with continuations joined and without comments or blanks."""
    pending: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if "#" in line:
            line = re.split(r"(?:^|\s)#", line, maxsplit=1)[0]
        pending.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            if joined := "".join(pending).strip():
                yield number - len(pending) + 1, joined
            pending = []


def read_lines(draft: Draft, path: str, group: str | None = None, constraint: bool = False) -> None:
    for number, line in logical_lines(draft.files.text(path)):
        read_line(draft, line, Location(path, None, number), group, constraint)


def read_line(
    draft: Draft, line: str, at: Location, group: str | None = None, constraint: bool = False
) -> None:
    option = None
    if parts := line.startswith("-") and re.match(r"(--[\w-]+|-\w)[\s=]*(.*)", line):
        option, value = _LONG_NAMES.get(parts[1], parts[1]), parts[2].strip("'\"")
        # pip takes any start of an option's name, and '--requirements' is not one.
        if len(option) > 4 and "--requirement".startswith(option):
            include(draft, value, at, group, constraint)
        elif option in ("--constraint", "--constraints"):
            include(draft, value, at, group, constraint=True)
        elif settings := [name for name in sorted(_SETTINGS) if name.startswith(option)]:
            draft.index_options.append(IndexOption(option if option in settings else settings[0], value, at))
        elif option != "--editable":
            draft.problems.append(Problem("invalid-line", line[:200], at))
        if option != "--editable":
            return
        line = value if re.search(r"[/.:]", value) else f"./{value}"
    text, _, options = line.replace("\t", " ").partition(" --")
    if found := draft.parse_pip(text, at):
        if options or option:
            hashes = tuple(re.findall(r"hash[= ](\w+:\w+)", options))
            found = replace(found, editable=bool(option), hashes=hashes, hashed=bool(hashes))
        if constraint:
            draft.constraints.append(found)
        else:
            draft.add(found, group)


def include(
    draft: Draft, target: str, at: Location, group: str | None = None, constraint: bool = False
) -> None:
    """Read the file that the line at `at` names, if it is in the artifact."""
    if "://" in target or "$" in target:
        draft.complete = False
        return
    listing = draft.files.listing
    path = inside(folder_of(at.path), target.removeprefix("file:"))
    path = listing.links.get(path or "", path)
    if path is None or not is_file(draft, path):
        draft.complete = False
        draft.problems.append(Problem("outside-include" if path is None else "missing-include", target, at))
    elif len(draft.includes) >= MAX_INCLUDES:
        draft.complete = False
    elif path != draft.path and path not in draft.includes:
        draft.includes[path] = None
        if draft.files.attempt(path, draft.files.text) is None:
            draft.complete = False
        else:
            read_lines(draft, path, group, constraint)


def is_file(draft: Draft, path: str) -> bool:
    files = draft.files.listing.files
    index = bisect_left(files, path)
    return files[index : index + 1] == (path,)
