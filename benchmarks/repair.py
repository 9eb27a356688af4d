"""Repair a seeded draw of small repositories that fail as declared, beside pipreqs in the same sandbox."""

import csv
import json
import random
import re
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import msgspec
from msgspec.structs import replace

from reprolens.artifact.reader import read_artifact
from reprolens.checks.blockers.inventory import inventory
from reprolens.ecosystems.building.recipe import choose_recipe
from reprolens.facts.shared import sharing
from reprolens.jobs.run import Limits, RunOptions, run
from reprolens.model.outcome import Outcome
from reprolens.repair import fix
from reprolens.sources import open_source

LARGEST, MOST_NOTEBOOKS = 30 * 2**20, 3
BEFORE_IMPORTS = ("install_dep", "missing_module")


class Case(NamedTuple):
    folder: Path
    day: date
    options: RunOptions
    outcomes: dict[str, dict]


def small_repositories(corpus: Path, labels: Path, seed: int) -> Iterator[tuple[Path, date, tuple[str, ...]]]:
    """In the order of the seed, each with the day of its commit and its Python notebooks."""
    with open(labels, newline="") as file:
        rows = list(csv.DictReader(file))
    random.Random(seed).shuffle(rows)
    for row in rows:
        folder = corpus / row["repo"].replace("/", "__")
        if not folder.is_dir() or sum(path.lstat().st_size for path in folder.rglob("*")) > LARGEST:
            continue
        with open_source(folder) as opened:
            facts = read_artifact(opened.listing)
        # Solving for conda alone outlasts the time limits.
        if choose_recipe(facts, ()).of("conda"):
            continue
        with sharing():
            steps = inventory(facts).steps
        notebooks = tuple(s.path for s in steps if s.language == "python" and s.path.endswith(".ipynb"))
        if 1 <= len(notebooks) <= MOST_NOTEBOOKS:
            yield folder, date.fromisoformat(row["commit_date"]), notebooks


def may_run(folder: Path, notebooks: tuple[str, ...]) -> bool:
    """One of the notebooks imports nothing undeclared."""
    with open_source(folder) as opened:
        facts = read_artifact(opened.listing)
    return any(
        all(item.guarded or facts.imports.origin(script, item) != "undeclared" for item in script.imports)
        for script in facts.scripts
        if script.path in notebooks
    )


def kept(path: Path, make: Callable[[], object]) -> dict:
    if not path.exists():
        started = time.monotonic()
        path.write_bytes(msgspec.json.encode(make()))
        print(f"{path.stem}: {time.monotonic() - started:.0f} s", file=sys.stderr)
    return json.loads(path.read_bytes())


def as_declared(folder: Path, options: RunOptions) -> Outcome | None:
    # What fails at install or imports does so early.
    limits = replace(options.limits, total_seconds=options.limits.seconds)
    return run(folder, replace(options, limits=limits)).outcome


def with_pipreqs(command: str, folder: Path, options: RunOptions) -> Outcome | None:
    printed = subprocess.run([*shlex.split(command), folder], capture_output=True, text=True, check=True)
    return run(folder, replace(options, requirements=tuple(printed.stdout.split()))).outcome


def with_fix(folder: Path, options: RunOptions) -> object:
    return fix(folder, options).report


def is_past_imports(outcome: dict) -> bool:
    """Installed, and no notebook stopped at a missing module, or before a cell had ended."""

    def is_early(failure: dict) -> bool:
        is_cut_short = failure["error"] == "time limit" and (failure["cell"] or 0) <= 1
        is_import = failure["mode"] == "missing_module" or bool(
            re.search("ModuleNotFoundError|ImportError", failure["message"])
        )
        never_began = failure["mode"] == "inconclusive" and not failure["cell"]
        return is_import or is_cut_short or never_began

    return bool(outcome["steps"]) and not any(map(is_early, outcome["failures"]))


def ended(outcome: dict) -> set[str]:
    return {step["path"] for step in outcome["steps"] if step["mode"] == "success"}


def print_table(title: str, cases: list[Case]) -> None:
    notebooks = sum(len(case.options.only) for case in cases)
    print(f"\n{title}: {len(cases)} repositories, {notebooks} notebooks")
    for case in cases:
        print(
            case.folder.name, *(f"{way}: {found['mode']}" for way, found in case.outcomes.items()), sep="\t"
        )
    print("| | Past install and imports | Notebooks that run to the end | That stopped running |")
    print("|---|---|---|---|")
    rows = [case.outcomes for case in cases]
    for way in rows[0] if rows else ():
        past = sum(is_past_imports(row[way]) for row in rows)
        lost = sum(len(ended(row["declared"]) - ended(row[way])) for row in rows)
        print(f"| {way} | {past} | {sum(len(ended(row[way])) for row in rows)} | {lost} |")


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--results", required=True, type=click.Path(path_type=Path), help="Kept here, and resumed.")
@click.option("--pipreqs", metavar="COMMAND", help="Prints the requirements of the folder that follows it.")
@click.option("--pipreqs-python", default="3.11", show_default=True, help="'own' for each repository's own.")
@click.option("--fix/--no-fix", "repairing", default=True)
@click.option("--count", default=40, show_default=True, help="Failing repositories to draw.")
@click.option(
    "--running", "wanted", default=10, show_default=True, help="Draw on until so many ran as declared."
)
@click.option("--seed", default=10, show_default=True)
@click.option("--timeout", default=60, show_default=True, help="Seconds for each notebook.")
@click.option("--workers", default=1, show_default=True, help="Repairs at a time. The draw runs alone.")
def main(
    corpus: Path,
    labels: Path,
    results: Path,
    pipreqs: str | None,
    pipreqs_python: str,
    repairing: bool,
    count: int,
    wanted: int,
    seed: int,
    timeout: int,
    workers: int,
) -> None:
    """LABELS is a CSV file with the columns repo (owner/name) and commit_date."""
    results.mkdir(parents=True, exist_ok=True)
    limits = Limits(seconds=timeout, install_seconds=4 * timeout, total_seconds=5 * timeout)
    failing: list[Case] = []
    running: list[Case] = []
    for folder, day, notebooks in small_repositories(corpus, labels, seed):
        if len(failing) == count and not may_run(folder, notebooks):
            continue
        options = RunOptions(limits=limits, only=notebooks, runs=1, imports=False, tests=False)
        declared = kept(results / f"{folder.name}.declared.json", partial(as_declared, folder, options))
        case = Case(folder, day, options, {"declared": declared})
        if declared["mode"] in BEFORE_IMPORTS and len(failing) < count:
            failing.append(case)
        elif ended(declared):
            running.append(case)
        if len(failing) == count and len(running) >= wanted:
            break
    with ProcessPoolExecutor(workers) as pool:

        def submit(case: Case, name: str, make: Callable[[Path, RunOptions], object], **changes) -> Future:
            path = results / f"{case.folder.name}.{name}.json"
            return pool.submit(kept, path, partial(make, case.folder, replace(case.options, **changes)))

        python = None if pipreqs_python == "own" else pipreqs_python
        theirs = [
            (case, submit(case, f"pipreqs-{pipreqs_python}", partial(with_pipreqs, pipreqs), python=python))
            for case in (failing if pipreqs else ())
        ]
        ours = [
            (case, submit(case, "fix", with_fix, as_of=case.day))
            for case in ((*failing, *running) if repairing else ())
        ]
        for case, future in theirs:
            case.outcomes["pipreqs"] = future.result()
        for case, future in ours:
            case.outcomes["fix"] = future.result()["after"]["outcome"]
    print_table("Failed as declared at install or imports", failing)
    print_table("Others met on the way, in which a notebook ran as declared", running)


if __name__ == "__main__":
    main()
