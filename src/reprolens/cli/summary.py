from pathlib import Path

import click

from reprolens.cli.output import emit, output_options
from reprolens.collection.summary import summarize
from reprolens.reports.json import to_json
from reprolens.reports.render import write
from reprolens.reports.store import store_document

store_argument = click.argument("store", type=click.Path(readable=False, path_type=Path))
rubric_option = click.option(
    "--rubric", metavar="NAME|FILE", help="Show the scores under this rubric. The store stays as it is."
)


@click.command("summary")
@store_argument
@rubric_option
@output_options("terminal", "json", "markdown")
@click.option("--verbose", "-v", is_flag=True, help="Show every blocker rule and fix.")
def command(store: Path, rubric: str | None, format_: str, output: Path | None, verbose: bool) -> None:
    """Sum up a store: scores, commonest blockers, best fixes.

    It can be called while a batch is writing to STORE.
    """
    show_summary(store, format_, output, rubric, verbose)


def show_summary(
    store: Path, format_: str, output: Path | None, rubric: str | None = None, verbose: bool = False
) -> None:
    summary = summarize(store, rubric=rubric)
    emit(to_json(summary) if format_ == "json" else write(store_document(summary), format_, verbose), output)
