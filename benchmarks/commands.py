"""Time every command on a small, a usual and a ten times larger input, and print a Markdown table.

A command's time includes its start-up. The Python call is timed in a process that has made it once before.
Memory is the peak of the largest process. NAMES choose rows by their first words, such as rank or
"study factors". `run`, `fix` and `triage` need a sandbox.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import click
import inputs
from check import REPROLENS, Timing, timed

Maker = Callable[[Path, int, Random], Path]
CALLER = """
import os, pathlib, sys, time, reprolens
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

def clocks():
    return time.perf_counter(), time.process_time() + sum(os.times()[2:4])

for number, path in enumerate(map(pathlib.Path, sys.argv[2:])):
    out, (wall, cpu) = f"{sys.argv[1]}-{number}", clocks()
    reprolens.%s
    peak = max(getrusage(who).ru_maxrss for who in (RUSAGE_SELF, RUSAGE_CHILDREN))
    print(clocks()[0] - wall, clocks()[1] - cpu, peak / 1024)
"""


class Input(NamedTuple):
    make: Maker
    unit: str
    small: int
    usual: int


class Case(NamedTuple):
    """In `words` and `call`, `path` is the input and `out` a new file."""

    name: str
    given: Input | None
    words: str
    call: str | None


def stored(make: Maker, folder: Path, size: int, chance: Random) -> Path:
    _run(REPROLENS, "batch", "--from", make(folder / "deposits", size, chance), "--store", folder / "store")
    return folder / "store"


def two_reports(folder: Path, size: int, chance: Random) -> Path:
    for name in ("old", "new"):
        _run(REPROLENS, "check", inputs.artifact(folder / name, size, chance), "-o", folder / f"{name}.json")
    return folder


ARTIFACT = Input(inputs.artifact, "files of code", 2, 20)
DEPOSITS = Input(inputs.deposits, "artifacts", 2, 100)
STORE = DEPOSITS._replace(make=partial(stored, inputs.deposits))
RATINGS = Input(inputs.ratings, "papers", 30, 1_000)
CASES = [
    Case("check", ARTIFACT, "{path}", "check(path)"),
    Case("check --format html", ARTIFACT, "{path}", "render(reprolens.check(path), 'html')"),
    Case("run", Input(inputs.runnable, "scripts", 1, 3), "{path}", "run(path)"),
    Case("fix", Input(inputs.repairable, "scripts", 1, 3), "{path}", "fix(path)"),
    Case("paper", Input(inputs.paper, "pages", 2, 15), "{path}", "rate_paper(path)"),
    Case("rank", RATINGS, "{path}", "rank(path)"),
    Case("rank --format xlsx", RATINGS, "{path}", None),
    Case("batch", DEPOSITS, "--from {path} --store {out}", "batch(path.iterdir(), out)"),
    Case("summary", STORE, "{path}", "summarize(path)"),
    Case(
        "triage",
        Input(partial(stored, inputs.runnable_deposits), "artifacts", 1, 2),
        "{path} --again --budget 1h",
        "triage(path, reprolens.Selection(again=True))",
    ),
    Case("export", STORE, "{path}", "export(path, out)"),
    Case("export --format html", STORE, "{path}", "export(path, out, 'html')"),
    Case(
        "diff",
        ARTIFACT._replace(make=two_reports),
        "{path}/old.json {path}/new.json",
        "diff(path / 'old.json', path / 'new.json')",
    ),
    Case("study corpus", Input(inputs.scores, "artifacts", 40, 500), "{path}", "study_corpus(path)"),
    Case("study ratings", RATINGS, "{path}", "study_ratings(path)"),
    Case("study factors", Input(inputs.factors, "rows", 50, 250), "{path}", "study_factors(path)"),
    Case("study sample", RATINGS, "{path}", "draw_sample(path)"),
    Case("explain", None, "dep_pinning", "explain('dep_pinning')"),
    Case("rubric show", None, "bioinformatics", "load_rubric('bioinformatics')"),
    Case("schema", None, "", None),
]


def _run(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(done.stderr)
    return done.stdout


@cache
def made(make: Maker, size: int, seed: int, scratch: str) -> Path:
    return make(Path(tempfile.mkdtemp(dir=scratch)), size, Random(f"{seed} {size}"))


def as_commands(case: Case, paths: list[Path], out: str) -> list[Timing]:
    timings = []
    for number, path in enumerate(paths):
        words = [word.format(path=path, out=f"{out}-{number}") for word in case.words.split()]
        timings.append(timed([REPROLENS, *case.name.split(), *words]))
        if timings[-1].status:
            raise click.ClickException(f"{case.name} ended with status {timings[-1].status}")
    return timings


def as_calls(case: Case, paths: list[Path], out: str) -> list[Timing]:
    """The inputs grow, so the process's peak so far is that of the latest call."""
    _first, *lines = _run(sys.executable, "-c", CALLER % case.call, out, paths[0], *paths).splitlines()
    return [Timing(*map(float, line.split()), status=0) for line in lines]


@click.command(help=__doc__)
@click.argument("names", nargs=-1)
@click.option("--scale", default=1, show_default=True, help="Multiplies the usual and the large input.")
@click.option("--seed", default=0, show_default=True, help="Draws other inputs.")
@click.option("--cpu", is_flag=True, help="CPU time in place of wall time, for a busy machine.")
def main(names: tuple[str, ...], scale: int, seed: int, cpu: bool) -> None:
    chosen = [case for case in CASES if case.name.startswith(names or "")]
    if not chosen:
        raise click.UsageError(f"The names are: {', '.join(case.name for case in CASES)}.")

    def cells(timings: list[Timing]) -> list[str]:
        seconds = [timing.cpu if cpu else timing.wall for timing in timings]
        shown = " / ".join(f"{one:.{3 if one < 0.1 else 2 if one < 10 else 0}f}" for one in seconds)
        return [shown, " / ".join(f"{timing.megabytes:.0f}" for timing in timings)]

    print(
        "| Command | Small / usual / large | Seconds | MB | From Python: seconds | MB |\n" + "|---" * 6 + "|"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for number, case in enumerate(chosen):
            about, paths = "", [Path()]
            if given := case.given:
                sizes = given.small, scale * given.usual, 10 * scale * given.usual
                about = f"{' / '.join(f'{size:,}' for size in sizes)} {given.unit}"
                paths = [made(given.make, size, seed, scratch) for size in sizes]
            commands = as_commands(case, paths, f"{scratch}/command{number}")
            calls = as_calls(case, paths, f"{scratch}/call{number}") if case.call else []
            print(f"| `{case.name}` | {' | '.join([about, *cells(commands), *cells(calls)])} |", flush=True)


if __name__ == "__main__":
    main()
