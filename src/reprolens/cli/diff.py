from pathlib import Path

import click

from reprolens.cli.output import emit, output_options
from reprolens.jobs.diff import diff
from reprolens.reports.diff import diff_document
from reprolens.reports.json import to_json
from reprolens.reports.render import write


@click.command("diff")
@click.argument("old", type=click.Path())
@click.argument("new", type=click.Path())
@click.option("--rubric", metavar="NAME|FILE", help="Score both reports by this rubric first.")
@output_options("terminal", "json", "markdown")
def command(old: str, new: str, rubric: str | None, format_: str, output: Path | None) -> None:
    """Show what changed between two JSON reports."""
    changes = diff(old, new, rubric=rubric)
    emit(to_json(changes) if format_ == "json" else write(diff_document(changes), format_), output)
