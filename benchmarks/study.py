"""Measure the time and memory of each `reprolens study` command on a large, made-up table.

    python benchmarks/study.py [--rows 100000] [corpus] [ratings] [factors]

Times are CPU seconds on one thread. It fails if a command takes 2 GB or more.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from reprolens.scoring.paper_rubric import load_paper_rubric
from reprolens.scoring.rubric import load_rubric

LIMIT_MB = 2000
FAILURES = ("install_dep", "missing_module", "missing_data", "code_error")


def corpus(rows: int, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Nearly every artifact has a score of its own, which is the slowest case."""
    care = random.normal(size=rows)
    columns = {
        name: (45 + 15 * care + 35 * random.normal(size=rows)).clip(0, 100).round(2)
        for name in load_rubric().metrics
    }
    succeeded = care + 2 * random.normal(size=rows) > 1.5
    return {"failure_mode": np.where(succeeded, "success", random.choice(FAILURES, rows)), **columns}


def ratings(rows: int, random: np.random.Generator) -> dict[str, np.ndarray]:
    levels = {
        name: random.integers(rule.max + 1, size=rows) for name, rule in load_paper_rubric().criteria.items()
    }
    return {**levels, "reproduced": (sum(levels.values()) + 3 * random.normal(size=rows) > 8).astype(int)}


def factors(rows: int, random: np.random.Generator) -> dict[str, np.ndarray]:
    """Ten binary and ten continuous features. A noisy label makes the forest's trees as large as they get."""
    columns: dict[str, np.ndarray] = {f"has_{at}": random.integers(2, size=rows) for at in range(10)}
    columns |= {f"amount_{at}": random.normal(size=rows).round(3) for at in range(10)}
    odds = columns["has_0"] + columns["amount_0"] / 2 + random.logistic(size=rows)
    return {**columns, "reproduced": (odds > 1).astype(int)}


def measure(*arguments: object) -> tuple[float, float]:
    """CPU seconds and peak megabytes of one command."""
    command = [sys.executable, "-m", "reprolens", "study", *map(str, arguments)]
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "LOKY_MAX_CPU_COUNT"), "1")
    _, status, usage = os.wait4(subprocess.Popen(command, env=os.environ | one_thread).pid, 0)
    if status:
        sys.exit("reprolens study failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    makers = {make.__name__: make for make in (corpus, ratings, factors)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("studies", nargs="*", default=list(makers))
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    peaks = []
    with tempfile.TemporaryDirectory() as folder:
        for name in options.studies:
            columns = makers[name](options.rows, np.random.default_rng(0))
            with (table := Path(folder, f"{name}.csv")).open("w", newline="") as file:
                writer = csv.writer(file)
                writer.writerow(["id", *columns])
                writer.writerows(zip(range(options.rows), *columns.values(), strict=True))
            seconds, peak = measure(name, table, "--output", table.with_suffix(".html"))
            print(f"study {name}: {options.rows:,} rows, {seconds:.1f} s, {peak:.0f} MB", flush=True)
            peaks.append(peak)
    if max(peaks) >= LIMIT_MB:
        sys.exit(f"The limit is {LIMIT_MB} MB.")


if __name__ == "__main__":
    main()
