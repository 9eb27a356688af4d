from pathlib import Path

import click

from reprolens.cli.output import emit, output_options
from reprolens.cli.weights import command as weights
from reprolens.jobs.rubrics import bundled_rubrics, open_rubric
from reprolens.reports.json import to_json
from reprolens.scoring.user_yaml import dump
from reprolens.scoring.yaml_file import stamp
from reprolens.text import printable

_FOR_PAPERS = click.option("--paper", is_flag=True, help="A rubric for papers, where the file does not tell.")


@click.group("rubric")
def command() -> None:
    """List, show and validate rubrics, and derive weights."""


@command.command("list")
def list_() -> None:
    """Name the bundled rubrics."""
    emit("".join(f"{family:<10} {name:<16} {about}\n" for family, name, about in bundled_rubrics()), None)


@command.command()
@click.argument("rubric", default="default", metavar="[NAME|FILE]")
@_FOR_PAPERS
@output_options("yaml", "json")
def show(rubric: str, paper: bool, format_: str, output: Path | None) -> None:
    """Print a rubric in full, with its overrides applied."""
    loaded = open_rubric(rubric, paper=paper)
    emit(dump(loaded) if format_ == "yaml" else to_json(loaded), output, to_edit=format_ == "yaml")


@command.command()
@click.argument("rubric", metavar="NAME|FILE")
@_FOR_PAPERS
def validate(rubric: str, paper: bool) -> None:
    """Check a rubric. A bad one is refused with the field and the reason."""
    valid = stamp(open_rubric(rubric, paper=paper))
    emit(printable(f"Valid: {valid.name} {valid.version}, sha256 {valid.sha256}") + "\n", None)


command.add_command(weights)
