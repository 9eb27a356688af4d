"""The order of steps that no document orders: what makes a file comes before what reads it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from reprolens.facts.plan import PlanStep
from reprolens.facts.shell import UNKNOWN
from reprolens.project.layout import joined
from reprolens.project.programs import Programs
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import name_of, stem_of

MAX_PATTERNS = 200


def natural(path: str) -> str:
    """A key by which step2 comes before step10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.lower())


def by_name(path: str) -> tuple[int, str]:
    """A key by which preparing comes before fitting, and that before plotting. Numbers in names win."""
    name = name_phrase(stem_of(path))
    if any(part[:1].isdigit() for part in path.split("/")):
        return 1, natural(path)
    stages = {"last_stage": 4, "late_stage": 3, "early_stage": 0}
    return next((rank for key, rank in stages.items() if name.has(key, "plan")), 2), natural(path)


def producers_of(
    steps: list[PlanStep], programs: Programs, *, unshipped: bool = False
) -> dict[str, dict[str, str]]:
    """For each step's path: the other steps that write a file which it reads, each with that file."""
    writers: dict[str, list[str]] = defaultdict(list)
    for step in steps:
        for path in _paths(step, programs, ("write", "download")):
            writers[path].append(step.path)
    patterns = [(path.split(UNKNOWN), path) for path in writers if UNKNOWN in path and _is_telling(path)]
    found: dict[str, dict[str, str]] = {step.path: {} for step in steps}
    for step in steps:
        for path in _paths(step, programs, ("read", "list")):
            if step.path in writers.get(path, ()) or not _is_telling(path):
                continue
            if unshipped and programs.layout.has_file(path):
                continue
            fitting = (
                key
                for parts, key in patterns[:MAX_PATTERNS]
                if path.startswith(parts[0]) and _holds(path, parts)
            )
            for maker in writers.get(path if path in writers else next(fitting, ""), [])[:1]:
                if maker != step.path:
                    found[step.path].setdefault(maker, path)
    return found


def _paths(step: PlanStep, programs: Programs, actions: tuple[str, ...]) -> Iterator[str]:
    script = programs.scripts.get(step.path)
    accesses = (item for item in (script.accesses if script else ()) if item.action in actions)
    return iter({joined(step.folder, item.path.replace("*", UNKNOWN)): None for item in accesses})


def _is_telling(path: str) -> bool:
    """A pattern such as 'data/?.csv' would claim too much."""
    name = name_of(path)
    return UNKNOWN not in name or len(name.partition(".")[0].replace(UNKNOWN, "")) >= 3


def _holds(path: str, parts: list[str]) -> bool:
    return all(part in path for part in parts) and path.endswith(parts[-1])


def producers_first(steps: list[PlanStep], makers: dict[str, dict[str, str]]) -> Iterator[PlanStep]:
    """Otherwise they keep their order, which also decides among steps that need one another."""
    waiting = {index: len(makers[step.path]) for index, step in enumerate(steps)}
    readers: dict[str, list[int]] = defaultdict(list)
    for index, step in enumerate(steps):
        for maker in makers[step.path]:
            readers[maker].append(index)
    ready = [index for index, count in waiting.items() if not count]
    heapify(ready)
    in_order = iter(range(len(steps)))
    while waiting:
        index = heappop(ready) if ready else next(in_order)
        if waiting.pop(index, None) is not None:
            yield steps[index]
            for reader in (reader for reader in readers.pop(steps[index].path, ()) if reader in waiting):
                waiting[reader] -= 1
                if not waiting[reader]:
                    heappush(ready, reader)
