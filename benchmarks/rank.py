"""Time `reprolens rank` on a large seeded table, beside a loop over pymcdm on the same table.

    python benchmarks/rank.py [--papers 100000] [--draws 10000] [--raters 1] [--method wsm]

Times are CPU seconds on one thread. pymcdm must be installed; the dev extra has it.
"""

import argparse
import csv
import os
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy loads, here and in the commands started below.

import numpy as np
from check import REPROLENS, Timing, timed

from reprolens.scoring.paper_rubric import load_paper_rubric

CRITERIA = load_paper_rubric().criteria
TOPS = np.array([rule.max for rule in CRITERIA.values()])
DISAGREEMENT = 0.05


def write_table(path: Path, papers: int, raters: int) -> np.ndarray:
    """Uniform levels. Each further rater draws one level in twenty anew. Returns the mean levels."""
    random = np.random.default_rng(0)
    first = random.integers(TOPS + 1, size=(papers, len(TOPS)))
    others = [
        np.where(
            random.random(first.shape) < DISAGREEMENT, random.integers(TOPS + 1, size=first.shape), first
        )
        for _ in range(raters - 1)
    ]
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "rater", *CRITERIA])
        for rater, levels in enumerate([first, *others]):
            writer.writerows([f"P{at}", f"R{rater}", *row] for at, row in enumerate(levels.tolist()))
    return np.mean([first, *others], axis=0)


def run_rank(*arguments: object) -> Timing:
    timing = timed([REPROLENS, "rank", *map(str, arguments)])
    if timing.status:
        sys.exit("reprolens rank failed")
    return timing


def time_pymcdm(levels: np.ndarray, method: str, draws: int) -> tuple[float, float]:
    """CPU seconds a draw for the scores alone, and for the scores and their ranks."""
    from pymcdm.methods import TOPSIS, WSM

    body = (WSM if method == "wsm" else TOPSIS)(normalization_function=lambda column, cost: column)
    random = np.random.default_rng(0)
    matrix, types = levels / TOPS, np.ones(len(TOPS))
    scoring = ranking = 0.0
    for _ in range(draws):
        weights = random.uniform(0.8, 1.2, len(TOPS))
        start = time.process_time()
        scores = body(matrix, weights / weights.sum(), types, validation=False)
        scored = time.process_time()
        body.rank(scores)
        scoring, ranking = scoring + scored - start, ranking + time.process_time() - start
    return scoring / draws, ranking / draws


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--papers", type=int, default=100_000)
    parser.add_argument("--draws", type=int, default=10_000)
    parser.add_argument("--raters", type=int, default=1)
    parser.add_argument("--method", choices=["wsm", "topsis"], default="wsm")
    parser.add_argument("--peer-draws", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "ratings.csv")
        levels = write_table(table, options.papers, options.raters)
        common = [table, "--method", options.method, "-o", Path(folder, "out.json")]
        without = run_rank(*common, "--draws", 0).cpu
        _, seconds, megabytes, _ = run_rank(*common, "--draws", options.draws)
    scoring, ranking = time_pymcdm(levels, options.method, options.peer_draws)
    print(f"{options.papers:,} papers, {len(np.unique(levels, axis=0)):,} profiles, {options.draws:,} draws")
    print(f"reprolens: {seconds:.2f} s ({without:.2f} s with no draws), peak {megabytes:.0f} MB")
    print(f"pymcdm:    {scoring * 1e3:.1f} ms a draw for scores, {ranking * 1e3:.1f} ms with ranks")
    for label, spent in [("the whole command", seconds), ("the draws alone", seconds - without)]:
        each = spent / options.draws
        print(
            f"{label}: {each * 1e3:.3f} ms a draw; {scoring / each:.0f}x and {ranking / each:,.0f}x as fast"
        )


if __name__ == "__main__":
    main()
