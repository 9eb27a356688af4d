"""Plays a run's file accesses, in order, against what the artifact ships."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from reprolens.checks.blockers.analysis.disk import Made, Shipped, is_absolute, is_telling, locate
from reprolens.facts.code import FOLLOWED, RETURN, Access, Script
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.readers.literals import machine_path
from reprolens.readers.paths import folder_of, name_of

_MAX_NESTING = 4
_MAX_NESTED_ACCESSES = 5_000
_WILDCARDS = str.maketrans(dict.fromkeys("*?[", UNKNOWN))


class Visit(NamedTuple):
    """One access, with its path from the artifact's root."""

    access: Access
    path: str
    cwd: str
    status: Literal["shipped", "made", "absent", "no-folder"]
    maker: Access | None = None
    doubts: int = 0
    """1 where something earlier may have made files that we cannot name; 2 where that is likely."""


class Run(Struct):
    script: Script
    start: str
    step: int | None = None
    """Its index in the plan. None for a script that is judged alone, with its arguments unknown."""
    visits: list[Visit] = []
    products: list[tuple[str, Access]] = []
    started: list[str] = []
    """The artifact's scripts that it runs."""
    satisfied: set[tuple[Location, str]] = set()

    @property
    def failures(self) -> list[Visit]:
        return [v for v in self.visits if v.status in ("absent", "no-folder") and not v.access.guarded]


class Disk:
    """What has been made so far. The steps of a plan share one."""

    def __init__(self) -> None:
        self.made: Made[Access] = Made()
        self.perhaps: Made[Access] = Made()
        """Not known to be there, and not known to be absent."""
        self.doubts = 0

    def doubt(self, level: int = 1) -> None:
        self.doubts = max(self.doubts, level)


class Player:
    def __init__(
        self, run: Run, shipped: Shipped, scripts: dict[str, Script], disk: Disk | None = None
    ) -> None:
        self.run, self.shipped, self.scripts = run, shipped, scripts
        self.disk = disk or Disk()
        self.cwd = run.start
        self.lost: tuple[str, ...] = ()
        """The absent folder that the run tried to enter, which explains all that is absent below it."""
        self.nested: list[str] = []
        self.spare = _MAX_NESTED_ACCESSES

    def play(self, accesses: Iterable[Access], start: str) -> None:
        for access in accesses:
            if "://" in access.path or not access.path:
                continue
            given = access.path.translate(_WILDCARDS) if access.action in ("read", "list") else access.path
            path = locate(given, self.cwd, start)
            if access.action == "chdir" and access.source == RETURN:
                self.cwd = path
            elif self.lost and path.startswith(self.lost):
                continue
            elif access.action == "chdir":
                self._change_folder(access, path)
            elif access.action in ("read", "list", "run"):
                self._read(access, path)
            elif access.action != "remove":
                self._make(access, path)
            if access.action == "run":
                self._run(access, path)

    def _visit(self, visit: Visit) -> None:
        if visit.status in ("shipped", "made"):
            self.run.satisfied.add((visit.access.at, visit.access.path))
        if not self.nested:
            self.run.visits.append(visit)

    def _read(self, access: Access, path: str) -> bool | None:
        """Whether the path is there; None where that cannot be known."""
        if UNKNOWN in path:
            folder = folder_of(path.partition(UNKNOWN)[0])
            is_pattern = access.action == "list" and UNKNOWN not in access.path
            if not folder or not (is_pattern or machine_path(folder + "/")):
                return None
            path = folder
        if maker := self.disk.made.maker_of(path):
            self._visit(Visit(access, path, self.cwd, "made", maker))
        elif self.shipped.has(path):
            self._visit(Visit(access, path, self.cwd, "shipped"))
        elif self.disk.perhaps.maker_of(path):
            self.run.satisfied.add((access.at, access.path))
            return True
        elif self._may_be_outside(path):
            return None
        else:
            self._visit(Visit(access, path, self.cwd, "absent", None, self.disk.doubts))
            return False
        return True

    def _may_be_outside(self, path: str) -> bool:
        """A path of the system, a folder above, or a way back in through the artifact's own name."""
        if is_absolute(path):
            top = path.replace("\\", "/").lstrip("/~").partition("/")[0].lower()
            return not machine_path(path) and (
                path[0] != "/" or top in words("blockers", "system_folders") or not top
            )
        if path.startswith("../") and not path.startswith("../../"):
            again = path[3:].partition("/")[2]
            is_named = path.split("/")[1].lower() not in words("blockers", "usual_folders")
            return is_named and (self.shipped.has(again) if again else "." not in path[3:])
        return not path.strip("./")

    def _change_folder(self, access: Access, path: str) -> None:
        is_there = self._read(access, path) if UNKNOWN not in path else None
        if is_there is False and (access.guarded or not access.certain):
            return
        if is_there is False and is_absolute(path):
            self.lost = (path + "/",)
            self.cwd = self._meant_by(path)
        elif is_there is False:
            self.lost, self.cwd = (path + "/",), UNKNOWN
        elif access.certain and (is_there or is_absolute(path) or not path.strip("./")):
            self.cwd = path
        else:
            self.cwd = UNKNOWN

    def _meant_by(self, private: str) -> str:
        """The shipped folder that stands for one on the author's disk, so that the run can be followed on."""
        named = self.shipped.by_name.get(name_of(private.replace("\\", "/").rstrip("/")).lower(), ())
        folders = [path for path in named if path in self.shipped.listing.folders]
        return folders[0] if len(folders) == 1 else UNKNOWN if folders else self.run.start

    def _make(self, access: Access, path: str) -> None:
        action, disk = access.action, self.disk
        sure = disk.made if is_telling(path) else disk.perhaps
        if action == "unpack":
            if access.source:
                self._read(access, locate(access.source, self.cwd, self.run.start))
            sure.add_folder(path, access)
            disk.perhaps.add(f"{path}/{UNKNOWN}".lstrip("/"), access)
        elif action == "touch":
            self._touch(access, path)
        elif action == "mkdir":
            if not access.parents:
                self._check_folder(access, path)
            sure.add_folder(path, access)
        elif action == "download" and name_of(path) == UNKNOWN:
            disk.perhaps.add_folder(path, access)
            disk.perhaps.add(path, access)
        elif not path.strip(UNKNOWN + "/") or path == locate(UNKNOWN, self.cwd, ""):
            disk.doubt()
        else:
            self._check_folder(access, path)
            sure.add(path, access)
        if action != "touch":
            self.run.products.append((path, access))

    def _touch(self, access: Access, path: str) -> None:
        if access.path.startswith(UNKNOWN) and not access.path.strip(UNKNOWN + "/"):
            self.disk.doubt()
        elif access.inferred and machine_path(path) and machine_path(path) == path[:300]:
            self._read(access, path)
        elif not self.shipped.has(path):
            self.disk.perhaps.add_folder(path, access)
            self.disk.perhaps.add(path + UNKNOWN, access)
        elif path not in self.shipped.files:
            self.disk.doubt()

    def _check_folder(self, access: Access, path: str) -> None:
        folder = folder_of(path.partition(UNKNOWN)[0])
        if not folder or self.shipped.has(folder) or self._may_be_outside(folder):
            return
        unsure = self.disk.perhaps.maker_of(folder)
        if self.disk.made.may_hold(folder):
            self.run.satisfied.add((access.at, access.path))
        elif unsure and unsure.action == "unpack" and "/" in folder and self.shipped.has(folder_of(folder)):
            # An archive seldom adds a folder for outputs to one that is shipped.
            self._visit(Visit(access, folder, self.cwd, "no-folder", None, max(self.disk.doubts, 1)))
        elif self.disk.perhaps.may_hold(folder):
            self.run.satisfied.add((access.at, access.path))
        else:
            self._visit(Visit(access, folder, self.cwd, "no-folder", None, self.disk.doubts))

    def _run(self, access: Access, path: str) -> None:
        script, caller = self.scripts.get(path), self.scripts.get(access.at.path)
        if script is None:
            self.disk.doubt(2 if self.shipped.has(path) or self.disk.made.maker_of(path) else 1)
            return
        if script is self.run.script or path in self.nested:
            return
        self.run.started.append(path)
        if access.source == FOLLOWED:
            return
        if caller is None or caller.language == "shell":  # The arguments that it passes are not followed.
            self.disk.doubt()
        self.spare -= len(script.accesses)
        if access.source is None and len(self.nested) < _MAX_NESTING and self.spare > 0:
            cwd = self.cwd
            self.cwd = folder_of(path) if script.notebook else cwd
            self.nested.append(path)
            self.play(script.accesses, self.cwd)
            self.nested.pop()
            self.cwd = cwd
