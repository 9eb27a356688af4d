import sys
from pathlib import Path

import click

from reprolens.cli.output import output_options
from reprolens.cli.summary import rubric_option, store_argument
from reprolens.collection.export import FORMATS, export
from reprolens.errors import ReprolensError


@click.command("export")
@store_argument
@rubric_option
@output_options(*FORMATS)
def command(store: Path, rubric: str | None, format_: str, output: Path | None) -> None:
    """Write a store as JSON Lines, CSV, Parquet or a web page.

    JSON Lines holds each whole report; CSV and Parquet hold a row of scores for each artifact. Artifacts
    that failed are in all of them, with their error.
    """
    if output is None and format_ == "parquet" and sys.stdout.isatty():
        raise ReprolensError("This format is not text: name a file with --output.")
    try:
        export(store, output or sys.stdout.buffer, format_, rubric=rubric)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ReprolensError(f"Cannot write to standard output: {error.strerror or error}") from error
