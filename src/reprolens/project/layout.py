"""Where things lie in an artifact, and what the names of folders say about them."""

import fnmatch
import re
from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from posixpath import join, normpath, relpath

from reprolens.facts.code import ROOT
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.project.terms import name_phrase, unnumbered
from reprolens.readers.paths import folder_of, name_of, shallow_first, stem_of
from reprolens.readers.project_files import ProjectFiles

_BY_NAME = ("tests", "docs", "tooling")
_BY_WORD = ("data", "results", "examples")
MAX_NAMESAKES = 200
MAX_WILDCARDS = 8


@lru_cache(maxsize=4096)
def role_of_name(name: str) -> frozenset[str]:
    phrase = name_phrase(name)
    if phrase.has("code_folders", "layout") and len(phrase.tokens) > 1 and "and" not in phrase.tokens:
        return frozenset(["examples"] * phrase.has("examples", "layout"))
    if phrase.has("data_work", "layout") and phrase.tokens[0] == "data" and "and" not in phrase.tokens:
        return frozenset(["results"] * phrase.has("results", "layout"))
    return frozenset(
        [role for role in _BY_NAME if name.lower() in words("layout", role)]
        + [role for role in _BY_WORD if phrase.has(role, "layout")]
        + ["results"] * (name.lower() in words("layout", "whole_results"))
    )


@lru_cache(maxsize=4096)
def folder_roles(folder: str) -> frozenset[str]:
    """Of 'tests', 'docs', 'tooling', 'data', 'results' and 'examples', those of it or a folder above it."""
    return _roles(unnumbered(folder))


@lru_cache(maxsize=4096)
def _roles(folder: str) -> frozenset[str]:
    above, _, name = folder.rpartition("/")
    return role_of_name(name) | _roles(above) if folder else frozenset()


def is_in(path: str, *roles: str) -> bool:
    return not folder_roles(folder_of(path)).isdisjoint(roles)


def is_chore(path: str) -> bool:
    """A file that looks after the code: tests, packaging, documentation, releases."""
    return is_in(path, "tests", "docs", "tooling") or name_phrase(stem_of(path)).has("chores", "layout")


def _is_content(name: str) -> bool:
    """A folder such as 'data' is a part of a project. 'data_and_code' may be all of it."""
    return bool(role_of_name(name)) and not name_phrase(name).has("code_folders", "layout")


def joined(folder: str, path: str) -> str:
    """A path from the artifact's root, which is ''. It may be absolute, lead outside, or hold UNKNOWN."""
    if path.startswith(ROOT):
        folder, path = "", path.lstrip("/")
    normal = normpath(path if path.startswith(("~", UNKNOWN)) else join(folder, path))
    if UNKNOWN in folder + path and UNKNOWN not in normal and path[:1] != "/":
        return UNKNOWN
    return "" if normal == "." else normal


def relative(path: str, folder: str) -> str:
    return relpath(f"/{path}", f"/{folder}")


def is_outside(path: str) -> bool:
    """Of a joined path: it leads out of the artifact, or cannot be known."""
    return path.startswith(("/", "~", "../")) or path == ".." or UNKNOWN in path or path[1:2] == ":"


class Layout:
    def __init__(self, files: ProjectFiles) -> None:
        self.files = files
        self.by_folder: dict[str, list[str]] = defaultdict(list)
        for path in files.paths:
            self.by_folder[path.rpartition("/")[0]].append(path)

    @cached_property
    def home(self) -> str:
        """The project's top folder. An archive often wraps it in another."""
        home = ""
        tops = {folder for folder in self.by_folder if not folder.startswith(".")}
        while all(name_of(path).lower().startswith((".", "licen")) for path in self.by_folder.get(home, ())):
            below = {folder[len(home) :].lstrip("/").partition("/")[0] for folder in tops - {home}}
            if len(below) != 1 or _is_content(only := below.pop()):
                break
            home = join(home, only)
        return home

    def inside(self, folder: str) -> list[str]:
        return self.by_folder.get(folder, [])

    @cached_property
    def _files(self) -> frozenset[str]:
        return frozenset(self.files.listing.files)

    def has_file(self, path: str) -> bool:
        return path in self._files

    def has_namesake(self, path: str) -> bool:
        """Whether a file of this name lies anywhere, in borrowed code too."""
        return name_of(path) in self._names

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(map(name_of, self.files.listing.files))

    def has_folder(self, path: str) -> bool:
        return not path or path in self.files.listing.folders

    @cached_property
    def _doors(self) -> frozenset[str]:
        """Links, submodules and what could not be listed. Anything may lie behind one."""
        listing = self.files.listing
        modules = (self.text(path) for path in self.files.named(".gitmodules") if path in self.top)
        paths = [joined(self.home, path) for text in modules for path in re.findall(r"path *= *(.*\S)", text)]
        return frozenset([*listing.links, *(item.path for item in listing.unread), *paths])

    def may_have(self, path: str) -> bool:
        """False only where the artifact plainly lacks a file or folder."""
        if self.has_file(path) or self.has_folder(path) or is_outside(path):
            return True
        while path and path not in self._doors:
            path = folder_of(path)
        return bool(path)

    def matching(self, pattern: str) -> list[str]:
        """The files that a shell's wildcards would give."""
        above, _, name = pattern.rpartition("/")
        if pattern.count("*") > MAX_WILDCARDS:
            return []
        folders = [above]
        if "*" in above:
            folders = [f for f in fnmatch.filter(self.by_folder, above) if f.count("/") == above.count("/")]
        return [
            path for folder in folders for path in self.inside(folder) if fnmatchcase(name_of(path), name)
        ]

    @cached_property
    def top(self) -> list[str]:
        return self.inside("") + (self.inside(self.home) if self.home else [])

    def is_filled(self, path: str) -> bool:
        """It holds more than a line end, or only this copy of the artifact lacks its content."""
        return self.files.listing.size(path) > 2 or path in self.files.listing.hollow

    def text(self, path: str) -> str:
        """Empty where the file could not be read, which is recorded."""
        return self.files.attempt(path, self.files.text) or ""

    def find(self, given: str, near: str = "") -> str | None:
        """The file that a document or script in the folder `near` most likely means by `given`."""
        given = given.replace("\\", "/")
        namesakes = self.files.named(name_of(given).lower())
        if len(namesakes) < 2:
            return next(iter(namesakes), None)
        exact = normpath(join(near, given))
        if exact in namesakes:
            return exact
        tail = "/" + given.rpartition(UNKNOWN)[2].lstrip("./")
        return min(
            namesakes[:MAX_NAMESAKES],
            key=lambda path: (not f"/{path}".endswith(tail), shallow_first(path)),
        )
