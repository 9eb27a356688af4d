import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from reprolens.cli import rank
from reprolens.cli.output import F, emit, output_options
from reprolens.model.study import AnyStudy, Sample
from reprolens.reports.json import to_json
from reprolens.reports.render import write
from reprolens.text import printable
lazy from reprolens.reports.spreadsheet import to_csv
lazy from reprolens.reports.study import study_document
lazy from reprolens.study.corpus import study_corpus
lazy from reprolens.study.factors import study_factors
lazy from reprolens.study.ratings import study_ratings
lazy from reprolens.study.sample import draw_sample

_SHEET = click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
_DRAWS = click.option(
    "--draws", default=1000, show_default=True, help="Bootstrap draws for each AUC's interval."
)


def _seed(default: int, of: str) -> Callable[[F], F]:
    return click.option("--seed", default=default, show_default=True, help=f"Seeds {of}.")


def _study_options(function: F) -> F:
    for option in (
        click.option("--verbose", "-v", is_flag=True, help="Show every table in a terminal."),
        output_options("terminal", "json", "html"),
        click.option(
            "--positive",
            multiple=True,
            metavar="VALUE",
            help="A label that means success. May be repeated.  [default: success, yes, 1 and the like]",
        ),
        click.option(
            "--label", metavar="COLUMN", help="The column of real outcomes.  [default: found by name]"
        ),
    ):
        function = option(function)
    return function


def _show(study: AnyStudy, format_: str, output: Path | None, verbose: bool = False) -> None:
    if output or format_ != "terminal":
        for note in study.notes:
            click.echo(f"Note: {printable(note)}", err=True)
    if format_ == "json":
        emit(to_json(study), output)
    elif format_ == "csv" and isinstance(study, Sample):
        emit(to_csv(study.header, study.rows), output, to_edit=True)
    else:
        emit(write(study_document(study), format_, verbose), output)


@click.group("study")
def command() -> None:
    """Test a rubric against real outcomes."""


@command.command()
@click.argument("source", metavar="TABLE|STORE")
@_SHEET
@click.option(
    "--rubric", metavar="NAME|FILE", help="The rubric to test.  [default: a store's own, else default]"
)
@_DRAWS
@_seed(0, "the draws")
@_study_options
def corpus(source: str, format_: str, output: Path | None, verbose: bool, **settings: Any) -> None:
    """Readiness against how artifacts really ran.

    A TABLE has a row for each artifact, a column for each metric (or category) and a column `failure_mode`.
    A STORE has the labels that `reprolens batch` was given, or else the runs of `reprolens triage`.
    """
    _show(study_corpus(source, **settings), format_, output, verbose)


@command.command(
    params=[
        one
        for one in rank.command.params
        if one.name in ("sheets", "rubric", "weights", "threshold", "require", "preferences")
    ]
)
@click.argument("tables", nargs=-1, required=True, metavar="TABLE...")
@click.option(
    "--population", type=int, help="How many papers these were drawn from, for Cochran's sample size."
)
@_DRAWS
@_seed(0, "the draws")
@_study_options
def ratings(
    tables: tuple[str, ...], format_: str, output: Path | None, verbose: bool, **settings: Any
) -> None:
    """Papers' scores against whether they were reproduced.

    A TABLE is as for `reprolens rank`, with a column `reproduced` of yes and no. `reprolens study sample`
    draws the papers to rate.
    """
    _show(study_ratings(tables, **settings), format_, output, verbose)


@command.command()
@click.argument("table")
@_SHEET
@click.option("--preset", metavar="NAME|FILE", help="olszewski, raff, or a file that recodes the columns.")
@click.option(
    "--feature", "features", multiple=True, metavar="COLUMN", help="Use only these. May be repeated."
)
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Leave this one out. May be repeated.")
@click.option("--splits", type=int, help="Repeated splits.  [default: 50; fewer above 2,000 rows]")
@_seed(42, "the one split, and the trees")
@click.option(
    "--class-weight",
    type=click.Choice(["balanced", "none", "inverted"], case_sensitive=False),
    default="balanced",
    show_default=True,
    help="How the outcomes count in training. `inverted` only serves to retrace a published result.",
)
@click.option("--workers", type=click.IntRange(1, 256), help="Cores to use.  [default: up to 4]")
@_study_options
def factors(table: str, format_: str, output: Path | None, verbose: bool, **settings: Any) -> None:
    """Which columns go with an outcome.

    Fits a logistic regression, a random forest and XGBoost to a yes-or-no column of TABLE, from its other
    columns.
    """

    def progress(done: int, total: int) -> None:
        click.echo(f"\rSplit {done} of {total}" if done < total else "\r\x1b[K", nl=False, err=True)

    study = study_factors(table, progress=progress if sys.stderr.isatty() else None, **settings)
    _show(study, format_, output, verbose)


@command.command()
@click.argument("table", required=False)
@click.option(
    "--population", type=int, help="In place of TABLE: only say how many of so many papers to rate."
)
@_SHEET
@click.option("--id-column", metavar="COLUMN", help="What names a paper.  [default: id, title or the first]")
@click.option("--confidence", default=0.95, show_default=True)
@click.option("--margin", default=0.05, show_default=True, help="The margin of error.")
@click.option(
    "--proportion", default=0.5, show_default=True, help="The share expected; 0.5 asks for the most."
)
@_seed(0, "the draw")
@output_options("terminal", "json", "csv", "html")
def sample(
    table: str | None, population: int | None, format_: str, output: Path | None, **settings: Any
) -> None:
    """How many papers to rate (Cochran), and which.

    TABLE lists all the papers, one a row. As CSV, the result is the rows that were drawn.
    """
    papers = table if population is None else population
    if papers is None or (table is not None and population is not None):
        raise click.UsageError("Give a TABLE of papers or --population, and not both.")
    if table is None and format_ == "csv":
        raise click.UsageError("CSV holds the papers drawn, so it needs a TABLE of them.")

    _show(draw_sample(papers, **settings), format_, output)
