"""Plays each script's file accesses against what the artifact ships."""

from typing import Literal, NamedTuple

from msgspec import Struct

from reprolens.checks.blockers.analysis.disk import Made, Shipped, is_absolute, is_outside, locate
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Access, Script
from reprolens.facts.shared import shared
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.readers.literals import is_url, machine_path
from reprolens.readers.paths import folder_of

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
    murky: bool = False
    """Something earlier in the run may have made files that we cannot name."""


class Run(Struct):
    script: Script
    start: str
    visits: list[Visit] = []
    products: list[tuple[str, Access]] = []
    started: list[str] = []
    """The artifact's scripts that it runs."""
    satisfied: set[tuple[Location, str]] = set()

    @property
    def failures(self) -> list[Visit]:
        return [v for v in self.visits if v.status in ("absent", "no-folder") and not v.access.guarded]


class _Player:
    def __init__(self, run: Run, shipped: Shipped, scripts: dict[str, Script]) -> None:
        self.run, self.shipped, self.scripts = run, shipped, scripts
        self.cwd = run.start
        self.made: Made[Access] = Made()
        self.murky = False
        self.lost: tuple[str, ...] = ()
        """The absent folder that the run tried to enter, which explains all that is absent below it."""
        self.nested: list[str] = []
        self.spare = _MAX_NESTED_ACCESSES

    def play(self, script: Script, start: str) -> None:
        for access in script.accesses:
            if is_url(access.path) or "://" in access.path or not access.path:
                continue
            given = access.path.translate(_WILDCARDS) if access.action in ("read", "list") else access.path
            path = locate(given, self.cwd, start)
            if self.lost and path.startswith(self.lost):
                continue
            if access.action == "chdir":
                self._change_folder(access, path)
            elif access.action in ("read", "list", "run"):
                self._read(access, path)
            elif access.action != "remove":
                self._make(access, path)
            if access.action == "run" and access.source is None:
                self._run(script, path)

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
        if maker := self.made.maker_of(path):
            self._visit(Visit(access, path, self.cwd, "made", maker))
        elif self.shipped.has(path):
            self._visit(Visit(access, path, self.cwd, "shipped"))
        elif self._may_be_outside(path):
            return None
        else:
            self._visit(Visit(access, path, self.cwd, "absent", None, self.murky))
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
        self.lost = (path + "/",) if is_there is False else self.lost
        self.cwd = path if is_there and access.certain else UNKNOWN
        if is_there is None and not path.strip("./") and access.certain:
            self.cwd = path

    def _make(self, access: Access, path: str) -> None:
        action = access.action
        if action == "unpack":
            if access.source:
                self._read(access, locate(access.source, self.cwd, self.run.start))
            self.made.add_folder(path, access)
            self.made.add(f"{path}/{UNKNOWN}".lstrip("/"), access)
        elif action == "touch":
            self._touch(access, path)
        elif action == "mkdir" or (action == "download" and path.rpartition("/")[2] == UNKNOWN):
            self.made.add_folder(path, access)
        elif not path.strip(UNKNOWN + "/") or path == locate(UNKNOWN, self.cwd, ""):
            self.murky = True
        else:
            self._check_folder(access, path)
            self.made.add(path, access)
        if action != "touch":
            self.run.products.append((path, access))

    def _touch(self, access: Access, path: str) -> None:
        if access.path.startswith(UNKNOWN) and not access.path.strip(UNKNOWN + "/"):
            self.murky = True
        elif access.inferred and machine_path(path) and machine_path(path) == path[:300]:
            self._read(access, path)
        elif self.shipped.has(path):
            self.murky |= path not in self.shipped.files
        else:
            self.made.add_folder(path, access)
            self.made.add(path + UNKNOWN, access)

    def _check_folder(self, access: Access, path: str) -> None:
        folder = folder_of(path.partition(UNKNOWN)[0])
        if not folder or self.shipped.has(folder) or self._may_be_outside(folder):
            return
        if self.made.maker_of(folder):
            self.run.satisfied.add((access.at, access.path))
        else:
            self._visit(Visit(access, folder, self.cwd, "no-folder", None, self.murky))

    def _run(self, caller: Script, path: str) -> None:
        script = self.scripts.get(path)
        self.murky = self.murky or script is None or caller.language == "shell"
        if script is None or script is self.run.script or path in self.nested:
            return
        self.run.started.append(path)
        self.spare -= len(script.accesses)
        if len(self.nested) < _MAX_NESTING and self.spare > 0:
            cwd = self.cwd
            self.cwd = folder_of(path) if script.notebook else cwd
            self.nested.append(path)
            self.play(script, self.cwd)
            self.nested.pop()
            if script.language != caller.language or script.language == "shell":
                self.cwd = cwd


@shared
def shipped_files(facts: Facts) -> Shipped:
    return Shipped(facts.listing)


@shared
def file_runs(facts: Facts) -> dict[str, Run]:
    """A notebook starts in its own folder. A script starts there or above, wherever it fares best."""
    shipped, scripts = shipped_files(facts), facts.script_at
    runs = {}
    for script in facts.scripts:
        start = folder_of(script.path)
        best: Run | None = None
        while script.accesses:
            run = Run(script, start)
            _Player(run, shipped, scripts).play(script, start)
            if best is None or _badness(run, shipped) < _badness(best, shipped):
                best = runs[script.path] = run
            if not start or script.notebook or not best.failures:
                break
            start = folder_of(start)
    return runs


def _badness(run: Run, shipped: Shipped) -> tuple[int, int, int]:
    """Failures, those outside the artifact, and then how much of their paths is missing."""
    paths = [visit.path for visit in run.failures]
    missing = sum(path.count("/") - shipped.first_absent(path).count("/") for path in paths)
    return len(paths), sum(map(is_outside, paths)), missing


@shared
def failed_visits(facts: Facts) -> list[tuple[Run, Visit]]:
    """What fails in a script's own run, unless it succeeds where another script runs or imports it."""
    runs = file_runs(facts).values()
    excused = {key for run in runs for key in run.satisfied if key[0].path != run.script.path}
    return [
        (run, visit)
        for run in runs
        for visit in run.failures
        if run.script.notebook or (visit.access.at, visit.access.path) not in excused
    ]


@shared
def products(facts: Facts) -> Made[list[tuple[str, Access]]]:
    """What each script would make, with the scripts that make it."""
    makers: dict[str, list[tuple[str, Access]]] = {}
    for run in file_runs(facts).values():
        for path, access in run.products:
            if access.action == "unpack" and access.source and path:
                path = f"{path}/{UNKNOWN}"
            elif access.action == "unpack" or not _is_telling(path):
                continue
            makers.setdefault(path, []).append((run.script.path, access))
    made: Made[list[tuple[str, Access]]] = Made()
    for path, found in makers.items():
        (made.add_folder if found[0][1].action == "mkdir" else made.add)(path, found)
    return made


def _is_telling(path: str) -> bool:
    """A pattern such as 'data/?.csv' would claim too much."""
    name = path.rpartition("/")[2]
    return UNKNOWN not in name or len(name.partition(".")[0].replace(UNKNOWN, "")) >= 3


def made_elsewhere(facts: Facts, run: Run, path: str) -> tuple[str, Access] | None:
    """Another script that makes the path, or else this one."""
    makers = products(facts).maker_of(path) or []
    return next((maker for maker in makers if maker[0] != run.script.path), makers[0] if makers else None)
