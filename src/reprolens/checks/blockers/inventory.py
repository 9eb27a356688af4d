"""For reviewers: what to run and in what order, and where each input comes from."""

import re
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from reprolens.checks.blockers.analysis.entry_points import entry_points
from reprolens.checks.blockers.analysis.files import Run, Visit, failed_visits, file_runs, made_elsewhere
from reprolens.checks.blockers.analysis.imports import loaded_by_others
from reprolens.checks.blockers.analysis.wording import shown
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.model.inventory import Input, Inventory, Step
from reprolens.readers.contents import is_lfs_pointer
from reprolens.readers.literals import is_url
from reprolens.readers.paths import folder_of

_NUMBER = re.compile(r"\d+")


def inventory(facts: Facts) -> Inventory:
    entries = entry_points(facts)
    taken = {step.path for step in entries}
    steps = [step for step in _in_order(facts) if step.path not in taken]
    inputs: dict[str, Input] = {}
    for item in _inputs(facts):
        if item.path not in inputs or (item.status == "missing" != inputs[item.path].status):
            inputs[item.path] = item
    return Inventory((*entries, *steps), tuple(sorted(inputs.values(), key=lambda item: item.path)))


def _is_step(facts: Facts, script: Script) -> bool:
    if script.notebook:
        return script.notebook.code_cells > 0
    is_library = script.path in loaded_by_others(facts) and not script.has_main_guard
    return script.runs_at_top_level and not (
        is_library or script.has_tests or script.path.endswith("__init__.py")
    )


def _in_order(facts: Facts) -> Iterator[Step]:
    """What makes a file comes before what reads it. Then the README's order holds, and then the names'."""
    scripts = {script.path: script for script in facts.scripts if _is_step(facts, script)}
    needs: dict[str, dict[str, str]] = {path: {} for path in scripts}
    for run, visit in failed_visits(facts):
        maker = made_elsewhere(facts, run, visit.path)
        if maker and maker[0] in scripts and run.script.path in scripts and maker[0] != run.script.path:
            needs[run.script.path].setdefault(maker[0], visit.path)
    named = {path: n for n, path in enumerate(dict.fromkeys(run.target for run in facts.project.readme.runs))}
    keys = {
        path: (named.get(path, len(named)), not scripts[path].notebook, _natural(path), path)
        for path in scripts
    }
    for path in _sorted_by_needs(needs, keys):
        script, reason = (
            scripts[path],
            "It is a notebook." if scripts[path].notebook else "It does work when run.",
        )
        if needs[path]:
            first, made = next(iter(needs[path].items()))
            reason = f"It needs {shown(made)}, which {first} makes."
        elif path in named:
            reason = "The README says to run it."
        runs = file_runs(facts)
        folder = runs[path].start if path in runs else folder_of(path)
        after = tuple(needs[path])
        yield Step(
            path, "notebook" if script.notebook else "script", script.language, reason, (), after, folder
        )


def _natural(path: str) -> str:
    return _NUMBER.sub(lambda digits: digits[0].zfill(12), path.lower())


def _sorted_by_needs(
    needs: dict[str, dict[str, str]], keys: dict[str, tuple[int, bool, str, str]]
) -> Iterator[str]:
    waiting = {path: len(makers) for path, makers in needs.items()}
    readers: dict[str, list[str]] = {path: [] for path in needs}
    for path, makers in needs.items():
        for maker in makers:
            readers[maker].append(path)
    ready = [keys[path] for path, count in waiting.items() if not count]
    heapify(ready)
    by_name = iter(sorted(keys.values()))
    while waiting:
        # Where scripts need one another, the first by name goes first.
        path = (heappop(ready) if ready else next(by_name))[-1]
        if waiting.pop(path, None) is not None:
            yield path
            for reader in [reader for reader in readers[path] if reader in waiting]:
                waiting[reader] -= 1
                if not waiting[reader]:
                    heappush(ready, keys[reader])


def _inputs(facts: Facts) -> Iterator[Input]:
    failed = {id(visit) for _, visit in failed_visits(facts)}
    for run in file_runs(facts).values():
        for visit in run.visits:
            is_input = (
                visit.access.action in ("read", "list", "unpack", "touch") and visit.status != "no-folder"
            )
            if is_input and visit.path and (visit.status != "absent" or id(visit) in failed):
                yield _input(facts, run, visit)
        for access in run.script.accesses:
            if access.action == "read" and is_url(access.path):
                yield Input(shown(access.path), "downloaded", access.at, shown(access.path))


def _input(facts: Facts, run: Run, visit: Visit) -> Input:
    path, at = shown(visit.path), visit.access.at
    if visit.status == "shipped":
        return Input(path, "missing" if is_lfs_pointer(facts.listing, visit.path) else "shipped", at)
    maker = (visit.maker.at.path, visit.maker) if visit.maker else made_elsewhere(facts, run, visit.path)
    if maker is None or (not visit.maker and maker[0] == run.script.path):
        return Input(path, "missing", at)
    script, access = maker
    if access.action == "download":
        return Input(
            path,
            "downloaded",
            at,
            shown(access.source) if is_url(access.source or "") and access.source else script,
        )
    return Input(path, "generated", at, script)
