"""Repair a seeded draw of small repositories that fail as declared, beside pipreqs in the same sandbox."""

import csv
import json
import random
import re
import shlex
import subprocess
from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path

import click
import msgspec
from msgspec.structs import replace

from reprolens.blockers.inventory import inventory
from reprolens.blockers.runs.shared import sharing
from reprolens.jobs.run import Limits, RunOptions, run
from reprolens.outcome.environment.recipe import choose_recipe
from reprolens.readers.artifact import read_artifact
from reprolens.results.outcome import Outcome
from reprolens.sources import open_source

LARGEST, MOST_NOTEBOOKS = 30 * 2**20, 3
BEFORE_IMPORTS = ("install_dep", "missing_module")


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


def kept(path: Path, make: Callable[[], object]) -> dict:
    if not path.exists():
        path.write_bytes(msgspec.json.encode(make()))
    return json.loads(path.read_bytes())


def as_declared(folder: Path, options: RunOptions) -> Outcome | None:
    return run(folder, options).outcome


def with_pipreqs(command: str, folder: Path, options: RunOptions) -> Outcome | None:
    printed = subprocess.run([*shlex.split(command), folder], capture_output=True, text=True, check=True)
    return run(folder, replace(options, requirements=tuple(printed.stdout.split()))).outcome


def with_fix(folder: Path, options: RunOptions) -> object:
    from reprolens.repair import fix

    return fix(folder, options).report


def is_past_imports(outcome: dict) -> bool:
    """Installed, and no notebook stopped at a missing module, or was cut short before a cell had ended."""

    def is_early(failure: dict) -> bool:
        is_cut_short = failure["error"] == "time limit" and (failure["cell"] or 0) <= 1
        is_import = failure["mode"] == "missing_module" or bool(
            re.search("ModuleNotFoundError|ImportError", failure["message"])
        )
        return is_import or is_cut_short or failure["error"] == "kernel failed"

    return bool(outcome["steps"]) and not any(map(is_early, outcome["failures"]))


def ended(outcome: dict) -> set[str]:
    return {step["path"] for step in outcome["steps"] if step["mode"] == "success"}


def print_totals(title: str, rows: list[dict[str, dict]], notebooks: int) -> None:
    print(f"\n{title}: {len(rows)} repositories, {notebooks} notebooks")
    print("| | Past install and imports | Notebooks that run to the end | That stopped running |")
    print("|---|---|---|---|")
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
@click.option("--seed", default=10, show_default=True)
@click.option("--timeout", default=60, show_default=True, help="Seconds for each notebook.")
def main(
    corpus: Path,
    labels: Path,
    results: Path,
    pipreqs: str | None,
    pipreqs_python: str,
    repairing: bool,
    count: int,
    seed: int,
    timeout: int,
) -> None:
    """LABELS is a CSV file with the columns repo (owner/name) and commit_date."""
    results.mkdir(parents=True, exist_ok=True)
    limits = Limits(seconds=timeout, install_seconds=4 * timeout, total_seconds=5 * timeout)
    # What fails at install or imports does so early.
    screening = replace(limits, total_seconds=timeout)
    failing: list[dict[str, dict]] = []
    running: list[dict[str, dict]] = []
    totals = {True: 0, False: 0}
    for folder, day, notebooks in small_repositories(corpus, labels, seed):
        options = RunOptions(limits=limits, only=notebooks, runs=1, imports=False, tests=False)
        stem = f"{results}/{folder.name}"
        row = {
            "declared": kept(
                Path(f"{stem}.declared.json"),
                partial(as_declared, folder, replace(options, limits=screening)),
            )
        }
        fails = row["declared"]["mode"] in BEFORE_IMPORTS
        if fails and pipreqs:
            theirs = replace(options, python=None if pipreqs_python == "own" else pipreqs_python)
            path = Path(f"{stem}.pipreqs-{pipreqs_python}.json")
            row["pipreqs"] = kept(path, partial(with_pipreqs, pipreqs, folder, theirs))
        if fails or ended(row["declared"]):
            if repairing:
                repair = kept(
                    Path(f"{stem}.fix.json"), partial(with_fix, folder, replace(options, as_of=day))
                )
                row["fix"] = repair["after"]["outcome"]
            (failing if fails else running).append(row)
            totals[fails] += len(notebooks)
        print(
            folder.name, *(f"{way}: {outcome['mode']}" for way, outcome in row.items()), sep="\t", flush=True
        )
        if len(failing) == count:
            break
    print_totals("Failed as declared at install or imports", failing, totals[True])
    print_totals("Others met on the way, in which a notebook ran as declared", running, totals[False])


if __name__ == "__main__":
    main()
