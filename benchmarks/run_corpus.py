"""Run a seeded draw of small repositories, and compare the failure modes with a study's labels."""

import csv
import json
import random
import traceback
from collections import Counter
from pathlib import Path

import click
import msgspec

from reprolens import check
from reprolens.jobs.run import Limits, RunOptions, run

MODES = ("success", "install_dep", "missing_module", "missing_data", "code_error")


def notebooks_of(folder: Path) -> list[str]:
    paths = [path for path in folder.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts]
    return sorted(
        path.relative_to(folder).as_posix() for path in paths if path.is_file() and path.stat().st_size
    )


def is_small(folder: Path) -> bool:
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    return size <= 30 * 2**20 and 1 <= len(notebooks_of(folder)) <= 3


def draw(corpus: Path, labels: Path, each: int, seed: int) -> list[tuple[Path, dict[str, str]]]:
    with open(labels, newline="") as file:
        rows = [(corpus / row["repo"].replace("/", "__"), row) for row in csv.DictReader(file)]
    random.Random(seed).shuffle(rows)
    small = [(folder, row) for folder, row in rows if folder.is_dir() and is_small(folder)]
    by_mode = [[pair for pair in small if pair[1]["failure_mode"] == mode][:each] for mode in MODES]
    return [pair for group in zip(*by_mode, strict=False) for pair in group]


def outcome_of(folder: Path, options: RunOptions, kept: Path) -> dict:
    if not kept.exists():
        try:
            kept.write_bytes(msgspec.json.encode(run(folder, options).outcome))
        except Exception:
            return {"mode": "internal error", "reason": traceback.format_exc(), "failures": []}
    return json.loads(kept.read_bytes())


def print_table(pairs: list[tuple[str, str]]) -> None:
    counts = Counter(pairs)
    columns = [*MODES, "inconclusive", "internal error"]
    print(f"\n| Label | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for label in MODES:
        print(f"| {label} | {' | '.join(str(counts[label, mode]) for mode in columns)} |")
    judged = [(label, mode) for label, mode in pairs if mode in MODES]
    same = sum(label == mode for label, mode in judged)
    runs_or_not = sum((label == "success") == (mode == "success") for label, mode in judged)
    print(f"Of {len(judged)} conclusive in {len(pairs)}: same mode {same}, same on success {runs_or_not}")


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--results", required=True, type=click.Path(path_type=Path), help="Kept here, and resumed.")
@click.option("--each", default=8, show_default=True, help="Repositories for each label.")
@click.option("--seed", default=1, show_default=True)
@click.option("--timeout", default=60, show_default=True, help="Seconds for each notebook.")
def main(corpus: Path, labels: Path, results: Path, each: int, seed: int, timeout: int) -> None:
    """LABELS is a CSV file with the columns repo (owner/name) and failure_mode."""
    results.mkdir(parents=True, exist_ok=True)
    limits = Limits(seconds=timeout, install_seconds=2 * timeout, total_seconds=4 * timeout)
    pairs = []
    for folder, row in draw(corpus, labels, each, seed):
        # The study ran every notebook once, and nothing else.
        readable = {step.path for step in check(folder).inventory.steps}
        only = tuple(path for path in notebooks_of(folder) if path in readable)
        options = RunOptions(limits=limits, only=only, runs=1, imports=False, tests=False)
        outcome = outcome_of(folder, options, results / f"{folder.name}.json")
        cause = outcome["reason"] or "".join(f"{f['error']}: {f['message']}" for f in outcome["failures"][:1])
        print(row["repo"], row["failure_mode"], outcome["mode"], cause[:300], sep="\t", flush=True)
        pairs.append((row["failure_mode"], outcome["mode"]))
    print_table(pairs)


if __name__ == "__main__":
    main()
