"""Where results go, the same for every command."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, cast

import click

from reprolens.errors import ReprolensError
from reprolens.files import replacing, require_writable
from reprolens.text import printable

F = TypeVar("F", bound=Callable[..., Any])
_FORMAT_OF_SUFFIX = {
    ".txt": "terminal",
    ".md": "markdown",
    ".htm": "html",
    ".svg": "badge",
    ".jsonld": "prov",
    ".diff": "patch",
}
# Another format's bytes under one of these names would only be found out when the file is opened.
_TELLING_SUFFIXES = {".csv", ".docx", ".html", ".json", ".parquet", ".pdf", ".png", ".svg", ".xlsx"}


def output_options(*formats: str) -> Callable[[F], F]:
    """Add `--format` (as `format_`) and `--output`. The default follows the suffix, else is the first."""

    def choose(ctx: click.Context, _: click.Parameter, given: str | None) -> str:
        suffix = output.suffix.lower() if isinstance(output := ctx.params.get("output"), Path) else ""
        implied = _FORMAT_OF_SUFFIX.get(suffix, suffix[1:])
        if given or implied in formats:
            return given or implied
        if suffix in _TELLING_SUFFIXES:
            raise click.BadParameter(
                f"this command cannot write {suffix}. Its formats are {', '.join(formats)}"
            )
        return formats[0]

    def decorate(function: F) -> F:
        function = click.option(
            "--output",
            "-o",
            type=click.Path(dir_okay=False, path_type=Path),
            is_eager=True,
            callback=_require_writable,
            help="Write to this file, not to standard output.",
        )(_sparing_inputs(function))
        return click.option(
            "--format",
            "format_",
            type=click.Choice(formats, case_sensitive=False),
            callback=choose,
            help=f"[default: by the suffix of --output, else {formats[0]}]",
        )(function)

    return decorate


def _sparing_inputs[F: Callable[..., Any]](function: F) -> F:
    """Refuse an --output that is also one of the command's inputs. A baseline may be brought up to date."""

    @wraps(function)
    def guarded(*arguments: Any, **options: Any) -> Any:
        given = dict(click.get_current_context().params)
        output = given.pop("output")
        if given["format_"] == "json":
            given.pop("baseline", None)
        if output and output.is_file():
            for value in given.values():
                for item in value if isinstance(value, tuple) else [value]:
                    if isinstance(item, str | Path) and os.path.isfile(item) and output.samefile(item):
                        raise ReprolensError(f"{output} is an input. Choose another --output.")
        return function(*arguments, **options)

    return cast(F, guarded)


def _require_writable(_ctx: click.Context, _param: click.Parameter, output: Path | None) -> Path | None:
    # Found out before the work, so that a long run is not lost to a typo.
    if output and not os.path.isdir(output.parent):
        raise click.BadParameter(f"the folder {output.parent} does not exist")
    if output:
        require_writable(output)
    return output


def emit(content: str | bytes, output: Path | None, *, to_edit: bool = False) -> None:
    """Write a result. Colour codes in text reach only a terminal, and not under NO_COLOR.

    What is written for a person `to_edit` never replaces a file that says something else.
    """
    if output is None and sys.stdout.isatty():
        if isinstance(content, bytes):
            raise ReprolensError("This format is not text: name a file with --output.")
        click.echo(content, nl=False, color=not os.environ.get("NO_COLOR"))
        return
    data = content if isinstance(content, bytes) else click.unstyle(content).encode(errors="replace")
    if output is None:
        _to_standard_output(data)
        return
    with replacing(output) as draft:
        if to_edit and output.is_file() and output.read_bytes() not in (b"", data):
            raise ReprolensError(
                f"{output} exists and may hold your changes. Remove it, or name another file."
            )
        draft.write_bytes(data)
    if sys.stderr.isatty():
        click.echo(f"Wrote {printable(str(output))}.", err=True)


def _to_standard_output(data: bytes) -> None:
    try:
        click.echo(data, nl=False)
    except BrokenPipeError:
        raise
    except OSError as error:
        # Else Python tries the unwritten rest again as it exits, and ends with status 120.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise ReprolensError(f"Cannot write the result: {error.strerror}") from error
