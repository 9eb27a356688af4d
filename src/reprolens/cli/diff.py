from collections.abc import Callable
from pathlib import Path

import click

from reprolens.cli.output import emit, output_options
from reprolens.jobs.diff import diff
from reprolens.model.diff import Diff
from reprolens.reports.json import to_json
from reprolens.reports.markdown.diff import diff_to_markdown
from reprolens.reports.terminal.diff import diff_to_terminal

_RENDERERS: dict[str, Callable[[Diff], str]] = {
    "terminal": diff_to_terminal,
    "json": to_json,
    "markdown": diff_to_markdown,
}


@click.command("diff")
@click.argument("old", type=click.Path())
@click.argument("new", type=click.Path())
@click.option("--rubric", metavar="NAME|FILE", help="Score both reports by this rubric first.")
@output_options(*_RENDERERS)
def command(old: str, new: str, rubric: str | None, format_: str, output: Path | None) -> None:
    """Show what changed between two JSON reports."""
    emit(_RENDERERS[format_](diff(old, new, rubric=rubric)), output)
