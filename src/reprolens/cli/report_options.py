"""The options of every command that ends in an artifact report."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click
from msgspec import Struct

import reprolens
from reprolens.cli.output import emit, output_options
from reprolens.errors import ReprolensError
from reprolens.jobs.gates import DEFAULT_ALLOWED_DROP, DEFAULT_CONFIDENCE, Gates
from reprolens.model.blockers import Confidence
from reprolens.model.report import Report
from reprolens.reports.render import FORMATS, render, write
from reprolens.scoring.rubric import Rubric, load_rubric
lazy from reprolens.reports.diff import diff_document

_OUR_MARKS = rb'reprolens \S+, rubric |name": "reprolens"|aria-label="readiness '
_OPTIONS = (
    click.option("--paper", type=click.Path(exists=True), help="Rate its paper too: PDF, LaTeX or text."),
    click.option("--rubric", metavar="NAME|FILE", help="A bundled rubric or your own YAML file."),
    output_options(*FORMATS),
    click.option("--verbose", "-v", is_flag=True, help="Show every blocker, metric and piece of evidence."),
    click.option(
        "--fail-under", type=click.FloatRange(0, 100), metavar="SCORE", help="Exit 1 if readiness is lower."
    ),
    click.option("--fail-on-blockers", is_flag=True, help="Exit 1 on a blocker that is not waived."),
    click.option(
        "--min-confidence",
        type=click.Choice(get_args(Confidence)),
        default=DEFAULT_CONFIDENCE,
        show_default=True,
        help="The least sure blockers that fail a gate.",
    ),
    click.option("--baseline", metavar="OLD.json", help="Exit 1 only on what got worse since this report."),
    click.option(
        "--allow-drop",
        type=click.FloatRange(0),
        metavar="POINTS",
        default=DEFAULT_ALLOWED_DROP,
        show_default=True,
        help="A fall from the baseline that still passes.",
    ),
)


class ReportOptions(Struct, frozen=True):
    paper: str | None
    rubric: Rubric
    format: str
    output: Path | None
    verbose: bool
    gates: Gates
    baseline: Report | None

    @property
    def digests(self) -> bool:
        """Whether the format names the files read, with their checksums."""
        return self.format == "prov"


def report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hand the command one `options` argument. The rubric and baseline are checked before any work."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        baseline = given.pop("baseline")
        options = ReportOptions(
            given.pop("paper"),
            load_rubric(given.pop("rubric")),
            given.pop("format_"),
            given.pop("output"),
            given.pop("verbose"),
            Gates(**{name: given.pop(name) for name in Gates.__struct_fields__}),
            None if baseline is None else reprolens.load_report(baseline),
        )
        _spare_artifact(given["source"], options.output)
        command(options=options, **given)

    decorated: Callable[..., None] = with_options
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def _spare_artifact(source: str, output: Path | None) -> None:
    """Inside the artifact only an earlier report is replaced, never its README or its code."""
    if output and os.path.isfile(output) and output.resolve().is_relative_to(os.path.realpath(source)):
        with suppress(OSError):  # Writing will say what is wrong.
            if (held := output.read_bytes()) and not re.search(_OUR_MARKS, held):
                raise ReprolensError(f"{output} is a file of the artifact. Choose another --output.")


def finish(report: Report, options: ReportOptions) -> None:
    """Write the report, then apply the gates."""
    emit(render(report, options.format, verbose=options.verbose), options.output)
    changes = reprolens.diff(options.baseline, report, rubric=options.rubric) if options.baseline else None
    if changes:
        click.echo(
            click.unstyle(f"\nSince the baseline:\n{write(diff_document(changes))}"), err=True, nl=False
        )
    if failures := options.gates.failures(report, changes):
        click.echo(f"Failed: {'; '.join(failures)}.", err=True)
        click.get_current_context().exit(1)
