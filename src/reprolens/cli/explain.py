import sys

import click
lazy from rich.console import Console
lazy from rich.markdown import Markdown

from reprolens.checks.blockers import RULES
from reprolens.checks.readiness import METRICS
from reprolens.cli.output import emit
from reprolens.reports.reference import explain, index, reference


def _ids(_ctx: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    return [name for name in (*RULES, *METRICS) if name.startswith(typed)]


@click.command("explain")
@click.argument("id_", metavar="[ID]", required=False, shell_complete=_ids)
@click.option("--all", "whole", is_flag=True, help="Print the whole reference.")
@click.option("--rubric", metavar="NAME|FILE", help="Show this rubric's weights and points.")
def command(id_: str | None, whole: bool, rubric: str | None) -> None:
    """Say what a metric or blocker rule means. With no ID, list them."""
    markdown = reference(rubric) if whole else explain(id_, rubric=rubric) if id_ else index(rubric)
    if sys.stdout.isatty():
        Console().print(Markdown(markdown))
    else:
        emit(markdown, None)
