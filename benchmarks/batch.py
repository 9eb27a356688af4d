"""Time `reprolens batch`: against a library loop and with more workers, and on very many small artifacts."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import psutil
from check import LIBRARY_LOOP, REPROLENS, Timing, timed

from reprolens import ReprolensError
from reprolens.collection.store import open_store

PACKAGES = ("numpy", "pandas", "scipy", "matplotlib", "seaborn", "statsmodels", "xarray", "networkx")


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--repeats", default=1, show_default=True)
def scaling(corpus: Path, repeats: int) -> None:
    """Every folder in CORPUS: in a library loop, with one worker and with two. Whole commands are timed."""
    folders = sorted(str(folder.resolve()) for folder in corpus.iterdir() if folder.is_dir())
    runs: dict[str, list[Timing]] = {}
    print(f"{len(folders)} folders, best of {repeats}, load {os.getloadavg()[0]:.1f} at the start")
    for _ in range(repeats):
        with tempfile.TemporaryDirectory() as scratch:
            commands = {
                f"{workers} at once": [REPROLENS, "batch", f"-j{workers}", f"--store={scratch}/{workers}.db"]
                for workers in (2, 1)
            } | {"library loop": [sys.executable, "-c", LIBRARY_LOOP]}
            for name, command in commands.items():
                timing = timed([*command, *folders])
                if timing.status:
                    raise click.ClickException(f"{name} ended with status {timing.status}")
                runs.setdefault(name, []).append(timing)
            size = os.path.getsize(f"{scratch}/1.db")
    two, one, loop = map(min, runs.values())
    for name, timing, ratio in (
        ("library loop", loop, ""),
        ("one worker", one, f", {one.wall / loop.wall:.2f} of the loop's time"),
        ("two workers", two, f", {one.wall / two.wall:.2f} times as fast as one"),
    ):
        print(f"  {name:<12} {timing.wall:6.1f} s, {timing.cpu:6.1f} s CPU{ratio}")
    print(f"  store        {size / len(folders) / 1000:6.1f} kB an artifact")


@main.command()
@click.option("--count", default=100_000, show_default=True)
@click.option("--workers", default=2, show_default=True)
@click.option("--keep", type=click.Path(path_type=Path), help="Make the artifacts here, or find them here.")
def many(count: int, workers: int, keep: Path | None) -> None:
    """Small generated artifacts: the rate and the driver's memory by tenths, then reading the store."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, store = (keep or Path(scratch)) / str(count), Path(scratch, "store.db")
        for number in range(count):
            generate(folder / f"deposit-{number:07}", random.Random(number))
        command = [REPROLENS, "batch", f"--from={folder}", f"--store={store}", f"-j{workers}", "--quiet"]
        print(f"{count:,} artifacts, {workers} workers, load {os.getloadavg()[0]:.1f} at the start")
        watch(command, store, count)
        print(f"  store {store.stat().st_size / count / 1000:.2f} kB an artifact")
        for name, again in {
            "rerun, nothing changed": command,
            "summary": [REPROLENS, "summary", str(store)],
            "export jsonl": [REPROLENS, "export", str(store)],
            "export parquet": [REPROLENS, "export", str(store), "--format=parquet"],
        }.items():
            timing = timed(again)
            failed = f", FAILED with status {timing.status}" if timing.status else ""
            cost = f"{timing.wall:6.1f} s, {timing.cpu:5.1f} s CPU, {timing.megabytes:4.0f} MB"
            print(f"  {name:<24}{cost}{failed}", flush=True)


def generate(folder: Path, chance: random.Random) -> None:
    """A README, requirements and a script. They vary, and about half have a blocker."""
    if (folder / "run.py").exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    used = chance.sample(PACKAGES, 3)
    pins = [name + chance.choice(["", f">={chance.randrange(2)}.{chance.randrange(9)}"]) for name in used]
    data = chance.choice(["https://example.org/", "https://example.org/", "/home/me/"]) + f"{folder.name}.csv"
    (folder / "README.md").write_text(f"# Study {chance.random():.6f}\n\n## Usage\n\n    python run.py\n")
    (folder / "requirements.txt").write_text("\n".join(["pandas", *pins[: chance.choice([2, 3, 3])]]) + "\n")
    imports = "".join(f"import {name}\n" for name in used)
    (folder / "run.py").write_text(f"{imports}import pandas as pd\n\nprint(pd.read_csv({data!r}).mean())\n")


def watch(command: list[str], store: Path, count: int) -> None:
    started = marked = time.perf_counter()
    stored_then, tenth, cpu_then = 0, 1, [0.0, 0.0]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        driver = psutil.Process(process.pid)
        while tenth <= 10 and process.poll() is None:
            time.sleep(0.5)
            try:
                with open_store(store) as opened:
                    stored = len(opened)
            except ReprolensError:
                continue
            if stored >= count * tenth / 10:
                now, new = time.perf_counter(), stored - stored_then
                own = driver.cpu_times()  # Its third and fourth figures are of workers that have ended.
                living = sum(sum(worker.cpu_times()[:2]) for worker in driver.children())
                cpu = [sum(own[:2]), sum(own[2:4]) + living]
                each = [
                    1000 * max(after - before, 0) / new for after, before in zip(cpu, cpu_then, strict=True)
                ]
                print(
                    f"  {stored:>9,} stored, {new / (now - marked):4.0f} a second; ms of CPU each: "
                    f"driver {each[0]:.2f}, workers {each[1]:.2f}; driver's memory "
                    f"{driver.memory_info().rss / 2**20:.0f} MB",
                    flush=True,
                )
                cpu_then = cpu
                marked, stored_then, tenth = now, stored, stored * 10 // count + 1
    with open_store(store) as opened:
        scored = sum(row.error is None for row in opened.rows())
    print(f"  {scored:,} scored in {marked - started:.1f} s, {scored / (marked - started):.0f} a second")


if __name__ == "__main__":
    main()
