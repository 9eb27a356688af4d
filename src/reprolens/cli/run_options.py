"""The options of every command that runs an artifact."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import wraps
from typing import Any, get_args

import click
lazy from rich.console import Console
lazy from rich.progress import Progress as Display
lazy from rich.progress import SpinnerColumn, TextColumn, TimeElapsedColumn

from reprolens.sandbox.options import GIB, Limits, Progress, RunOptions, SandboxName
from reprolens.text import printable

_USUAL = Limits()


class _Amount(click.ParamType[float]):
    """A positive number with a unit."""

    def __init__(self, name: str, units: dict[str, int], example: str) -> None:
        self.name, self._units, self._example = name, units, example

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([a-z]*)", str(value).strip().lower())
        if (
            not found
            or found[2] not in self._units
            or not 0 < float(found[1]) * self._units[found[2]] < 2**60
        ):
            self.fail(f"{value!r} is not a {self.name} such as {self._example}.", param, ctx)
        return float(found[1]) * self._units[found[2]]


_POWERS = {"k": 2**10, "m": 2**20, "g": 2**30, "t": 2**40}
SIZE = _Amount(
    "size", {"b": 1} | {k + end: n for k, n in _POWERS.items() for end in ("", "b", "ib")}, "512M or 4G"
)
DURATION = _Amount("time", {"": 1, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}, "90s, 10m or 2h")


def _limit(name: str, kind: click.ParamType[Any], default: str | int, help: str) -> Any:
    return click.option(name, type=kind, default=default, show_default=True, help=help)


_OPTIONS = (
    click.option("--network", is_flag=True, help="Let the artifact's code and build steps use the network."),
    click.option(
        "--as-of",
        type=click.DateTime(["%Y-%m-%d", "%Y/%m/%d", "%Y%m%d"]),
        metavar="YYYY-MM-DD",
        help="Resolve packages as of this day.",
    ),
    click.option("--python", metavar="X.Y", help="Use this Python, whatever the artifact says."),
    _limit("--timeout", DURATION, f"{_USUAL.seconds / 60:g}m", "For each step."),
    _limit("--install-timeout", DURATION, f"{_USUAL.install_seconds / 60:g}m", "For each install step."),
    _limit(
        "--total-timeout", DURATION, f"{_USUAL.total_seconds / 60:g}m", "For the whole command, with repairs."
    ),
    _limit("--memory", SIZE, f"{_USUAL.memory // GIB}G", "For all processes together."),
    _limit("--processes", click.IntRange(8, 2**20), _USUAL.processes, "Threads count too."),
    _limit("--disk", SIZE, f"{_USUAL.disk // GIB}G", "What a run may write."),
    _limit("--log-size", SIZE, f"{_USUAL.log // 2**20}M", "What is kept of each output stream."),
    click.option("--sandbox", type=click.Choice(get_args(SandboxName)), default="auto", show_default=True),
    click.option("--image", metavar="NAME", help="The container image, for Podman or Docker."),
    click.option(
        "--channel",
        "channels",
        multiple=True,
        metavar="NAME|URL",
        help="A conda channel to allow beside conda-forge. A URL that ends in conda-forge replaces it.",
    ),
)


def run_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hand the command one `settings` argument, a RunOptions."""

    @wraps(command)
    def with_settings(**given: Any) -> None:
        limits = Limits(
            seconds=given.pop("timeout"),
            install_seconds=given.pop("install_timeout"),
            total_seconds=given.pop("total_timeout"),
            memory=int(given.pop("memory")),
            processes=given.pop("processes"),
            disk=int(given.pop("disk")),
            log=int(given.pop("log_size")),
        )
        day: datetime | None = given.pop("as_of")
        channels = given.pop("channels")
        mirrored = any(channel.rstrip("/").endswith("conda-forge") for channel in channels)
        settings = RunOptions(
            limits=limits,
            as_of=day.date() if day else None,
            channels=channels if mirrored else ("conda-forge", *channels),
            **{name: given.pop(name) for name in ("network", "python", "sandbox", "image")},
        )
        command(settings=settings, **given)

    decorated: Callable[..., None] = with_settings
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


@contextmanager
def progress_on_stderr() -> Iterator[Progress]:
    """One line that changes on a terminal; a line for each stage elsewhere."""
    if not sys.stderr.isatty():
        yield lambda message: click.echo(printable(message), err=True)
        return
    columns = (SpinnerColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Display(*columns, console=Console(stderr=True), transient=True) as display:
        task = display.add_task("Starting")
        yield lambda message: display.update(task, description=printable(message))
