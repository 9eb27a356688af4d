"""Agreement of the paper rules with labels, and their speed beside raw text extraction.

    python benchmarks/papers.py LABELS.csv PAPERS

LABELS.csv has the columns set, source_repo and path, and the labels below or `trains`.
Each paper lies in
PAPERS/<set>/<owner>__<name>/<path>.
"""

import argparse
import csv
import random
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import pypdfium2

from reprolens.errors import ReprolensError
from reprolens.jobs.paper import rate_paper
from reprolens.model.paper import PaperReport
from reprolens.scoring.agreement import cohen_kappa
from reprolens.workers import stop_idle_workers

# Label: the criterion, and the level from which it counts as yes. None compares all three levels.
LABELS = {
    "own_code": ("code", 2),
    "open_data": ("data", 2),
    "setup_described": ("hyperparameters", 1),
    "hyperparameters": ("hyperparameters", None),
    "training": ("training", None),
}
RAW = "import sys, pypdfium2; [p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(sys.argv[1])]"
Pairs = Sequence[tuple[int, int]]


def kappa(pairs: Pairs, weights: str = "linear") -> float:
    """With two levels, the weights make no difference."""
    value: float | None = getattr(cohen_kappa(Counter(pairs)), weights)
    return float("nan") if value is None else value


def interval(pairs: Pairs) -> str:
    generator = random.Random(0)
    draws = sorted(k for _ in range(1000) if (k := kappa(generator.choices(pairs, k=len(pairs)))) == k)
    return f"{draws[len(draws) // 40]:.2f} to {draws[-len(draws) // 40]:.2f}" if draws else ""


def level_of(report: PaperReport | None, criterion: str) -> int:
    """A refused paper counts as 0 and an unknown level as its floor, so that neither is left out."""
    rated = report.criteria[criterion] if report else None
    return 0 if rated is None else int(rated.at_least if rated.level is None else rated.level)


def report_agreement(rows: list[dict[str, str]], files: list[Path], show: bool) -> list[PaperReport | None]:
    reports: list[PaperReport | None] = []
    for file in files:
        try:
            reports.append(rate_paper(file))
        except ReprolensError as error:
            print(error, file=sys.stderr)
            reports.append(None)
    print(f"{len(files)} papers, {reports.count(None)} refused")
    for label, (criterion, cut) in LABELS.items():
        pairs = []
        for row, report in zip(rows, reports, strict=True):
            if row.get(label):
                level = level_of(report, criterion)
                pairs.append((int(row[label]), level if cut is None else int(level >= cut)))
                if show and pairs[-1][0] != pairs[-1][1]:
                    print(f"  {label} is {row[label]}, {criterion} is {level}: {row['path']}")
        if pairs:
            kind = f"linear weights; quadratic {kappa(pairs, 'quadratic'):.3f}" if cut is None else ""
            print(f"{label:16} n={len(pairs):<4} kappa {kappa(pairs):.3f} ({interval(pairs)})  {kind}")
    trains = [
        (int(row["trains"]), int(not report.criteria["training"].not_applicable))
        for row, report in zip(rows, reports, strict=True)
        if report and row.get("trains")
    ]
    if trains:
        print(f"{'trains':16} n={len(trains):<4} kappa {kappa(trains):.3f}, {trains.count((1, 0))} wrong n/a")
    return reports


def extract(file: Path) -> None:
    with pypdfium2.PdfDocument(file) as document:
        for page in document:
            page.get_textpage().get_text_range()


def cost(work: Callable[[Path], object], files: list[Path]) -> tuple[float, list[float]]:
    """CPU seconds in all, those of child processes included, and wall seconds for each file."""

    def spent() -> float:
        stop_idle_workers()  # a child's time is counted only once it has ended
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    before, walls = spent(), []
    for file in files:
        start = time.perf_counter()
        work(file)
        walls.append(time.perf_counter() - start)
    return spent() - before, walls


def compare(
    name: str, raw: Callable[[Path], object], rate: Callable[[Path], object], files: list[Path]
) -> None:
    (raw_cpu, raw_walls), (cpu, walls) = cost(raw, files), cost(rate, files)
    ratios = [ours / theirs for ours, theirs in zip(walls, raw_walls, strict=True)]
    print(
        f"{name}: {len(files)} PDFs, {1000 * cpu / len(files):.0f} ms CPU each, {cpu / raw_cpu:.2f}x raw;"
        f" wall time {sum(walls) / sum(raw_walls):.2f}x, median paper {statistics.median(ratios):.2f}x"
    )


def python(*arguments: str) -> Callable[[Path], object]:
    return lambda file: subprocess.run(
        [sys.executable, *arguments, file], stdout=subprocess.DEVNULL, check=True
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("labels", type=Path)
    parser.add_argument("papers", type=Path)
    parser.add_argument("--disagreements", action="store_true", help="list the papers that differ")
    parser.add_argument("--no-speed", action="store_true")
    options = parser.parse_args()
    with options.labels.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    files = [
        options.papers / row["set"] / row["source_repo"].replace("/", "__") / row["path"] for row in rows
    ]
    rated = report_agreement(rows, files, options.disagreements)
    if not options.no_speed:
        pdfs = [file for file, report in zip(files, rated, strict=True) if report and report.format == "pdf"]
        compare("rate_paper()", extract, rate_paper, pdfs)
        compare("reprolens paper", python("-c", RAW), python("-m", "reprolens", "paper"), pdfs[::10])


if __name__ == "__main__":
    main()
