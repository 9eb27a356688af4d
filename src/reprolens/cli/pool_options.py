"""What `batch` and `triage` share: where the work is done, its limits, and its progress."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from functools import wraps
from typing import Any

import click
lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TextColumn

from reprolens.collection.pool import Cluster
from reprolens.model.collection import Tally

_LOG_EVERY_SECONDS = 30
_REDRAW_SECONDS = 0.2
_FILE = click.Path(exists=True, dir_okay=False)
_OPTIONS = (
    click.option("--workers", "-j", type=click.IntRange(1), help="Local processes that work at once."),
    click.option(
        "--scheduler", metavar="ADDRESS", help="Work on this Dask cluster, such as tls://head:8786."
    ),
    click.option("--tls-ca-file", type=_FILE, help="The cluster's certificate authority."),
    click.option("--tls-cert", type=_FILE, help="Your certificate for the cluster."),
    click.option("--tls-key", type=_FILE, help="Its key."),
    click.option("--quiet", "-q", is_flag=True, help="Show no progress."),
)


def pool_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hand the command `workers`, `scheduler` and `quiet`."""

    @wraps(command)
    def with_options(scheduler: str | None, **given: Any) -> None:
        files = [given.pop(name) for name in ("tls_ca_file", "tls_cert", "tls_key")]
        if any(files) and scheduler is None:
            raise click.UsageError("The TLS options go with --scheduler.")
        command(scheduler=None if scheduler is None else Cluster(scheduler, *files), **given)

    decorated: Callable[..., None] = with_options
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def counts(tally: Tally, verb: str) -> str:
    parts = {
        "unchanged": tally.unchanged,
        "rescored": tally.rescored,
        "removed": tally.removed,
        "failed": tally.failed,
        "failed before (see --retry-errors)": tally.failed_before,
    }
    return ", ".join([f"{tally.scored:,} {verb}", *(f"{n:,} {what}" for what, n in parts.items() if n)])


@contextmanager
def showing_progress(verb: str, quiet: bool) -> Iterator[Callable[[Tally], None] | None]:
    """A bar on a terminal, and a line now and then in a log."""
    try:
        with nullcontext() if quiet else _progress(verb) as show:
            yield show
    except KeyboardInterrupt:
        click.echo("What is stored is safe: run the command again to go on.", err=True)
        raise


@contextmanager
def _progress(verb: str) -> Iterator[Callable[[Tally], None]]:
    on_terminal = sys.stderr.isatty()
    columns = BarColumn(20), TextColumn("{task.description}", markup=False)
    bar = Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        disable=not on_terminal,
        speed_estimate_period=120,
    )
    task_id = bar.add_task("", total=None)
    drawn_at = logged_at = time.monotonic()

    def show(tally: Tally) -> None:
        nonlocal drawn_at, logged_at
        if (now := time.monotonic()) - drawn_at < _REDRAW_SECONDS:
            return
        drawn_at = now
        bar.update(task_id, total=tally.total, completed=tally.done)
        line = f"{tally.done:,}/{tally.total:,}"
        if speed := bar.tasks[0].speed:
            rate = f"{speed:,.1f}/s" if speed >= 1 else f"{speed * 60:.1f}/min"
            line += f"  {rate}  {timedelta(seconds=round((tally.total - tally.done) / speed))} left"
        line += f"  {counts(tally, verb)}"
        bar.update(task_id, description=line, refresh=True)
        if not on_terminal and now - logged_at >= _LOG_EVERY_SECONDS:
            logged_at = now
            click.echo(line, err=True)

    with bar if on_terminal else nullcontext():
        yield show
