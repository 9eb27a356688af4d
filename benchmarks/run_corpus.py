"""Run each artifact of a list as a plain `run` would, and count how far they get, by the list's labels."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

import click

from reprolens import Limits, Report, RunOptions, load_report, render, run

COLUMNS = ("tried", "as declared", "to the end", "going", "past imports", "conclusive", "as forecast")


def counts_of(report: Report) -> dict[str, bool]:
    declared = report.outcome
    furthest = (report.repaired and report.repaired.outcome) or declared
    stops = [furthest.failures[step.failure] for step in furthest.steps if step.failure is not None]
    began = bool(furthest.steps) and all(step.seconds for step in furthest.steps)
    return {
        "tried": True,
        "as declared": declared.mode == "success",
        "to the end": furthest.mode == "success",
        "going": began and all(stop.error == "time limit" for stop in stops),
        "past imports": began and all(stop.mode != "missing_module" for stop in stops),
        "conclusive": declared.mode != "inconclusive",
        "as forecast": declared.mode == report.forecast.as_declared,
    }


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--by", default="failure_mode", show_default=True, help="The column of LABELS to count by.")
@click.option("--results", required=True, type=click.Path(path_type=Path), help="Kept here, and resumed.")
@click.option("--timeout", default=30, show_default=True, help="Seconds for each step.")
@click.option("--total-timeout", default=240, show_default=True, help="Seconds for each artifact.")
def main(corpus: Path, labels: Path, by: str, results: Path, timeout: int, total_timeout: int) -> None:
    """LABELS is a CSV file with the column repo (in CORPUS as owner__name), and perhaps script."""
    results.mkdir(parents=True, exist_ok=True)
    limits = Limits(seconds=timeout, total_seconds=total_timeout)
    table: dict[str, Counter[str]] = defaultdict(Counter)
    with open(labels, newline="") as file:
        for row in csv.DictReader(file):
            folder, script = corpus / row["repo"].replace("/", "__"), row.get("script")
            kept = results / f"{folder.name}{f'--{script}' if script else ''}.json"
            if folder.is_dir() and not kept.exists():
                named = sorted(path for path in folder.rglob("*") if path.name == script)
                only = tuple(path.relative_to(folder).as_posix() for path in named[:1])
                kept.write_text(render(run(folder, RunOptions(limits=limits, only=only, runs=1)), "json"))
            if kept.exists():
                table[row[by]].update(name for name, holds in counts_of(load_report(kept)).items() if holds)
    print(f"| {by} | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    for label, counts in sorted(table.items()):
        print(f"| {label} | {' | '.join(str(counts[name]) for name in COLUMNS)} |")


if __name__ == "__main__":
    main()
