"""Time a scientific-stack notebook from nothing to its result, against venv, pip and nbconvert.

Each side runs once first, so that its cache is warm. The notebook is the benchmark's own.
"""

import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click

REQUIREMENTS = "numpy\npandas\nmatplotlib\nscikit-learn\n"
CELLS = (
    "import matplotlib.pyplot as plt, numpy as np, pandas as pd\n"
    "from sklearn.linear_model import LinearRegression",
    "table = pd.DataFrame({'x': np.arange(100)})\ntable['y'] = 2 * table.x\ntable.describe()",
    "print(LinearRegression().fit(table[['x']], table.y).coef_)\nplt.plot(table.x, table.y);",
)


def write_artifact(folder: Path) -> None:
    cell = {"cell_type": "code", "metadata": {}, "execution_count": None, "outputs": []}
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    cells = [cell | {"source": source} for source in CELLS]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells}
    (folder / "analysis.ipynb").write_text(json.dumps(notebook))
    (folder / "requirements.txt").write_text(REQUIREMENTS)


def reprolens(folder: Path, runs: int) -> tuple[float, float]:
    series = f"{sys.version_info.major}.{sys.version_info.minor}"
    words = ["-m", "reprolens", "run", f"--runs={runs}", f"--python={series}", "--require-success"]
    return timed([[sys.executable, *words]], folder)


def by_hand(folder: Path) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as env:
        python = f"{env}/bin/python"
        convert = ["nbconvert", "--to=notebook", "--execute", f"--output-dir={env}", "analysis.ipynb"]
        commands = [
            [sys.executable, "-m", "venv", env],
            [python, "-m", "pip", "install", "-r", "requirements.txt", "nbconvert", "ipykernel"],
            [python, "-m", *convert],
        ]
        return timed(commands, folder)


def timed(commands: list[list[str]], folder: Path) -> tuple[float, float]:
    """Wall and CPU seconds."""
    started, used = time.perf_counter(), sum(os.times()[2:4])
    for command in commands:
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    wall = time.perf_counter() - started
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    return wall, sum(os.times()[2:4]) - used


@click.command(help=__doc__)
@click.option("--repeats", default=3, show_default=True)
@click.option("--warm-up/--no-warm-up", default=True)
def main(repeats: int, warm_up: bool) -> None:
    # PR_SET_CHILD_SUBREAPER: a sandbox's first process outlives bubblewrap, and its CPU time must count.
    ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as scratch:
        write_artifact(folder := Path(scratch))
        sides = {
            "venv, pip, nbconvert": lambda: by_hand(folder),
            "reprolens run --runs 1": lambda: reprolens(folder, 1),
            "reprolens run (three runs)": lambda: reprolens(folder, 3),
        }
        rounds = [{name: side() for name, side in sides.items()} for _ in range(repeats + warm_up)]
    best = {name: min(times[name] for times in rounds[warm_up:]) for name in sides}
    peer = best["venv, pip, nbconvert"]
    for name, (wall, cpu) in best.items():
        print(f"{name:28}{wall:7.1f} s{peer[0] / wall:6.1f}x   CPU{cpu:7.1f} s{peer[1] / cpu:6.1f}x")


if __name__ == "__main__":
    main()
