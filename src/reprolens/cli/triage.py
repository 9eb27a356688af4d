from pathlib import Path
from typing import Any, get_args

import click
from msgspec.structs import replace

from reprolens.checks.blockers import RULES
from reprolens.cli.output import emit, output_options
from reprolens.cli.pool_options import pool_options, showing_progress
from reprolens.cli.run_options import DURATION, run_options
from reprolens.cli.summary import store_argument
from reprolens.collection.pool import Cluster
from reprolens.collection.triage import Selection, select, triage
from reprolens.model.blockers import FailureMode
from reprolens.model.collection import Triage
from reprolens.reports.json import to_json
from reprolens.reports.render import write
from reprolens.reports.store import triage_document
from reprolens.sandbox.options import RunOptions

_SCORE = click.FloatRange(0, 100)
_RULE = click.Choice(list(RULES), case_sensitive=False)


@click.command("triage")
@store_argument
@click.option("--top", type=click.IntRange(1), metavar="N", help="Run the best N.")
@click.option("--budget", type=DURATION, help="Start no run after this long, such as 8h.")
@click.option("--dry-run", is_flag=True, help="List what would be run.")
@click.option("--min-score", type=_SCORE, default=0, metavar="SCORE", help="The least readiness.")
@click.option("--max-score", type=_SCORE, default=100, metavar="SCORE", help="The most readiness.")
@click.option("--max-risk", type=click.FloatRange(0, 1), default=1, metavar="RISK", help="From 0 to 1.")
@click.option(
    "--forecast",
    "forecasts",
    multiple=True,
    type=click.Choice(["success", *get_args(FailureMode)], case_sensitive=False),
    help="Only those with this forecast.",
)
@click.option("--blocker", "blockers", multiple=True, type=_RULE, metavar="RULE", help="Only those with it.")
@click.option(
    "--without-blocker", "without_blockers", multiple=True, type=_RULE, metavar="RULE", help="None with it."
)
@click.option("--label", "labels", multiple=True, help="Only those with this label.")
@click.option("--again", is_flag=True, help="Include those that have been run.")
@click.option(
    "--runs", type=click.IntRange(1, 100), default=3, show_default=True, help="Fresh runs to compare."
)
@click.option(
    "--repair/--no-repair", default=True, show_default=True, help="Repair a copy of what fails as declared."
)
@run_options
@output_options("terminal", "json")
@pool_options
def command(
    store: Path,
    top: int | None,
    budget: float | None,
    dry_run: bool,
    runs: int,
    repair: bool,
    settings: RunOptions,
    format_: str,
    output: Path | None,
    workers: int | None,
    scheduler: Cluster | None,
    quiet: bool,
    **conditions: Any,
) -> None:
    """Run a store's most promising artifacts in the sandbox.

    Those foreseen to run go first, then those with no forecast; among equals the lowest risk, then the
    highest readiness. Each outcome is stored as it arrives, so the next call goes on with the next best. One
    runs at a time, unless --workers or a cluster say more.
    """
    selection = Selection(**conditions)
    if dry_run:
        rows = select(store, selection, top=top)
    elif top or budget:
        with showing_progress("run", quiet) as progress:
            rows = triage(
                store,
                selection,
                top=top,
                budget=budget,
                options=replace(settings, runs=runs, repair=repair),
                workers=workers,
                scheduler=scheduler,
                progress=progress,
            )
    else:
        raise click.UsageError("Say how much to run with --top N or --budget TIME, or look with --dry-run.")
    result = Triage(dry_run=dry_run, artifacts=rows)
    emit(to_json(result) if format_ == "json" else write(triage_document(result)), output)
