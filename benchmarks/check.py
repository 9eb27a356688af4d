"""Time `reprolens check` beside peers, on the same folders in one run.

A peer is a command that you have installed. With --loop it gets every folder as arguments and scores them in
one process. With --each it is started once per folder, which takes the place of {}.
"""

import os
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click

REPROLENS = str(Path(sys.executable).with_name("reprolens"))
LIBRARY_LOOP = "import sys, reprolens\nfor folder in sys.argv[1:]: reprolens.check(folder)"
SECONDS_PER_FOLDER = 120


class Timing(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    status: int


def timed(command: list[str]) -> Timing:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    cpu = usage.ru_utime + usage.ru_stime
    return Timing(time.perf_counter() - start, cpu, usage.ru_maxrss / 1024, process.returncode)


def named_commands(given: tuple[str, ...]) -> dict[str, list[str]]:
    return {name: shlex.split(command) for name, _, command in (peer.partition("=") for peer in given)}


def time_loops(folders: list[str], peers: dict[str, list[str]], repeats: int) -> None:
    runs: dict[str, list[Timing]] = {}
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as scratch:
            commands = {
                "reprolens, library": [sys.executable, "-c", LIBRARY_LOOP],
                "reprolens batch, 2 workers": [REPROLENS, "batch", "--workers=2", f"--store={scratch}/s.db"],
                **peers,
            }
            for name, command in commands.items():
                runs.setdefault(name, []).append(timed([*command, *folders]))
    best = {name: min(timings) for name, timings in runs.items()}
    print(f"All {len(folders)} folders in one command, best of {repeats}")
    for name, timing in best.items():
        ratios = "".join(f"  {best[peer].wall / timing.wall:.2f}x {peer}" for peer in peers if peer != name)
        failed = f"  FAILED with status {timing.status}" if timing.status else ""
        print(f"  {name:<28}{timing.wall:7.1f} s {timing.cpu:7.1f} s CPU{ratios}{failed}")


def time_each(folders: list[str], peers: dict[str, list[str]]) -> None:
    commands = {"reprolens": [REPROLENS, "check", "{}"], **peers}
    runs: dict[str, list[Timing]] = {name: [] for name in commands}
    for folder in folders:
        for name, command in commands.items():
            filled = [word.replace("{}", folder) for word in command]
            runs[name].append(timed(["timeout", str(SECONDS_PER_FOLDER), *filled]))
    print(f"One command for each of {len(folders)} folders, start-up included, cut at {SECONDS_PER_FOLDER} s")
    for name, timings in runs.items():
        walls = [timing.wall for timing in timings]
        print(
            f"  {name:<12} median {statistics.median(walls):6.3f} s, total {sum(walls):7.1f} s, "
            f"slowest {max(walls):6.1f} s, peak {max(timing.megabytes for timing in timings):5.0f} MB, "
            f"{sum(timing.status != 0 for timing in timings)} with a non-zero status"
        )


@click.command(help=__doc__)
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--loop", multiple=True, metavar="NAME=COMMAND")
@click.option("--each", multiple=True, metavar="NAME=COMMAND")
@click.option("--sample", type=int, help="A seeded draw of this many folders.")
@click.option("--repeats", default=3, show_default=True)
def main(
    corpus: Path, loop: tuple[str, ...], each: tuple[str, ...], sample: int | None, repeats: int
) -> None:
    folders = sorted(str(folder.resolve()) for folder in corpus.iterdir() if folder.is_dir())
    if sample:
        folders = random.Random(0).sample(folders, sample)
    if loop:
        time_loops(folders, named_commands(loop), repeats)
    if each or not loop:
        time_each(folders, named_commands(each))


if __name__ == "__main__":
    main()
