"""The state of a reader's shell as a document's lines are typed: its folder and its variables."""

import re
import shlex
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from reprolens.facts.project import Section
from reprolens.facts.shell import UNKNOWN
from reprolens.project.layout import MAX_NAMESAKES, is_outside, joined, relative
from reprolens.project.plan.placeholders import stands_for_value, variables_in
from reprolens.project.programs import Programs
from reprolens.project.terms import Phrase
from reprolens.readers.paths import folder_of, name_of, shallow_first

MAX_VARIABLES = 100
MAX_VALUE = 2000
_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
_BRINGING = re.compile(
    r"(?i)\b(?:(?<!env )(?<!conda )create|sav(?:e|ing)|paste|write|download|cat|nano|vim?|touch)"
    r"(?: \(?[a-z]++:?){0,6}?:? \W?([\w-]++\.\w++)"
)
_HERE = re.compile(r"\$PWD\b|\$\{PWD\}|\$\(pwd\)|`pwd`")


class Terminal:
    def __init__(self, programs: Programs, start: str, sections: list[Section]) -> None:
        """`start` is the folder of the document whose sections are given."""
        self.layout, self.start = programs.layout, start
        self.folder: str | None = start
        """None in a folder that is no part of the artifact."""
        self.is_sure = True
        """False in a clone that may be another project's."""
        self.may_hold_more = False
        """Files have been fetched or unpacked that cannot be named."""
        self.made: set[str] = set()
        self.unfilled: dict[str, str] = {}
        """Variables that were set to a placeholder."""
        self._values: dict[str, tuple[str, str]] = {}
        self._earlier = start
        self._sections = sections
        self._clones = list(dict.fromkeys(_clones(sections)))
        self._names = {_plain(name) for name in (*programs.names, self.layout.files.listing.root.name)}

    def new_section(self) -> None:
        """A reader may start at any heading. The last folder is still tried where the first lacks a file."""
        self._earlier = self._earlier if self.folder in (None, self.start) else self.folder
        self.folder, self.is_sure = self.start, True

    def suggest(self, folder: str) -> None:
        """A sentence says to go there. The document's own folder is still tried after it."""
        if self.folder == self.start:
            self.folder = folder

    def places(self) -> list[str]:
        """The folders in which a path of the document may be meant, likeliest first."""
        places = (self.folder, self._earlier, self.start, self.layout.home, "")
        return list(dict.fromkeys(place for place in places if place is not None))

    def change_folder(self, given: str) -> None:
        self._earlier, before = self.folder or self._earlier, self._earlier
        if given == "-":
            self.folder = before
        elif self.folder is None and not given.strip("./"):
            self.folder, self.is_sure = self.start, False
        else:
            self.folder = self._folder_named(given.replace("\\", "/").rstrip("/"))

    def _folder_named(self, given: str) -> str | None:
        parts = given.split("/")
        is_other_clone = parts[0] in self._clones and not self.is_own(parts[0]) and len(self._clones) > 1
        if is_other_clone and not self.layout.has_folder(parts[0]):
            return None
        for place in self.places() if self.folder is not None else ():
            if self.layout.has_folder(path := joined(place, given)) or path in self.made:
                return path
        # The path may begin outside, as in `cd ~/work/project/code`.
        for count in range(min(len(parts), 20)):
            tail = "/".join(parts[count:])
            ending = (folder for folder in self.layout.by_folder if f"/{folder}".endswith(f"/{tail}"))
            if found := min(ending, key=shallow_first, default=None):
                return found
        if self.is_own(parts[-1]) or UNKNOWN in parts[-1] or stands_for_value(given):
            return self.layout.home
        if self._clones == parts[-1:]:
            self.is_sure = False
            return self.layout.home
        return None

    def is_own(self, name: str) -> bool:
        return _plain(name).removesuffix("main").removesuffix("master") in self._names

    def find(self, given: str, context: str) -> tuple[str, str] | None:
        """The working folder from which a path leads to a shipped file, and that file.

        Where several have the name, the words around the command, its `context`, may name the folder.
        """
        for place in self.places():
            if self.layout.has_file(path := joined(place, given)):
                return self._arrive(place), path
        tail = joined("", given)
        above = tail.count("../")
        tail = tail.replace("../", "")
        namesakes = self.layout.files.named(name_of(tail).lower())[:MAX_NAMESAKES]
        if not (fitting := [path for path in namesakes if f"/{path}".endswith(f"/{tail}")]):
            return None
        path = self.likeliest(fitting, context)
        folder = path.removesuffix(tail).rstrip("/")
        if above:  # Any folder at that depth would do.
            depth = len(folder.split("/")) + above - (not folder)
            below = (name for name in self.layout.by_folder if name and joined(name, given) == path)
            folder = next((name for name in below if name.count("/") + 1 == depth), folder)
        return self._arrive(folder), path

    def _arrive(self, folder: str) -> str:
        self.folder, self.is_sure = folder, True
        return folder

    def likeliest(self, paths: list[str], context: str) -> str:
        said = f" {' '.join(Phrase(context).tokens)} " if len(paths) > 1 else ""
        near = self.folder or self._earlier

        def rank(path: str) -> tuple[bool, bool, bool, tuple[int, str]]:
            name = " ".join(Phrase(name_of(folder_of(path))).tokens)
            is_named = f" {name} " in said or (folder_of(path) == self.start and not said.strip())
            return not is_named, folder_of(path) != near, not path.startswith(self.start), shallow_first(path)

        return min(paths, key=rank)

    def assign(self, text: str) -> bool:
        """Whether the statement only sets variables, which are then kept."""
        try:
            parts = shlex.split(_HERE.sub("$PWD", text).removeprefix("export "))
        except ValueError:
            return False
        found = [_ASSIGNMENT.fullmatch(part) for part in parts]
        if not all(found):
            if unknown := re.fullmatch(r"(?:export )?(\w+)=(\$\(.*\)|<.*>)", text):
                self._values.pop(unknown[1], None)
                self.unfilled[unknown[1]] = unknown[2]
            return bool(unknown)
        for name, value in (match.groups() for match in found if match):
            self._assign(name, value)
        return True

    def _assign(self, name: str, value: str) -> None:
        lacking = [self.unfilled[other] for other in variables_in(value) if other in self.unfilled]
        for other in set(variables_in(value)) & self._values.keys():
            value = re.sub(rf"\$\{{{other}\}}|\${other}\b", lambda _, key=other: self._values[key][0], value)  # type: ignore[misc]
        self._values.pop(name, None)
        self.unfilled.pop(name, None)
        if lacking or stands_for_value(value) or "$(" in value or "`" in value or len(value) > MAX_VALUE:
            self.unfilled[name] = next(iter(lacking), value[:MAX_VALUE])
        elif len(self._values) < MAX_VARIABLES:
            self._values[name] = value, self.folder or ""

    def variables(self, folder: str) -> dict[str, str]:
        """For a command in `folder`. $PWD was meant where the variable was set."""
        return {
            name: value if at == folder else value.replace("$PWD", f"$PWD/{relative(at, folder)}")
            for name, (value, at) in self._values.items()
        }

    def source(self, script: str) -> None:
        """Keep the variables that a script of settings sets."""
        for line in script.split("\n")[:1000]:
            if "=" in line and line[:1].isalpha() and len(line) <= MAX_VALUE:
                self.assign(line.partition(" #")[0].strip())

    def is_brought(self, path: str) -> bool:
        """Whether the document has the reader fetch a file of this name, or write it."""
        return name_of(path) in self._brought

    @cached_property
    def _brought(self) -> set[str]:
        names: set[str] = set()
        names.update(match[1] for section in self._sections for match in _BRINGING.finditer(section.heading))
        blocks = [block for section in self._sections for block in section.blocks]
        for before, block in pairwise([*blocks[:1], *blocks]):
            names.update(
                name_of(link.target.partition("?")[0]) for link in block.links if "://" in link.target
            )
            names.update(match[1] for match in _BRINGING.finditer(block.text))
            if (
                block.text.startswith("#!") or "\n#!" in block.text
            ):  # A script is shown in full, under its name.
                names.update(re.findall(r"[\w-]++\.\w++", before.text[-300:] + " " + block.text[:100]))
        return names

    def note_made(self, path: str) -> None:
        self.may_hold_more |= UNKNOWN in path
        self.made.update(_with_folders_above(path))


def _with_folders_above(path: str) -> Iterator[str]:
    while path and not is_outside(path):
        yield path
        path = folder_of(path)


def _clones(sections: list[Section]) -> Iterator[str]:
    """The folders that the document's `git clone` lines make."""
    statements = (item for section in sections for block in section.blocks for item in block.statements)
    for command in (command for statement in statements for command in statement.commands):
        if command.words[:2] == ("git", "clone"):
            yield name_of(command.words[-1].rstrip("/")).removesuffix(".git")


def _plain(name: str) -> str:
    return "".join(Phrase(name.rpartition("__")[2]).tokens)
