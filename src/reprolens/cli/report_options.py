"""The options of every command that ends in an artifact report."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click
from click.core import ParameterSource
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
lazy from reprolens.reports.review.template import load_template

_OUR_MARKS = rb'reprolens \S+, rubric |name": "reprolens"|aria-label="readiness '
_OUTPUT_OPTIONS = (
    output_options(*FORMATS),
    click.option(
        "--template",
        metavar="NAME|FILE",
        help="For a review: acm (the default), data-editors, ml, or a venue's YAML file.",
    ),
    click.option("--verbose", "-v", is_flag=True, help="Show every blocker, metric and piece of evidence."),
)
_OPTIONS = (
    click.option("--paper", type=click.Path(exists=True), help="Rate its paper too: PDF, LaTeX or text."),
    click.option("--rubric", metavar="NAME|FILE", help="A bundled rubric or your own YAML file."),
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


class Output(Struct, frozen=True):
    """Where and in which form the report is written."""

    format: str
    path: Path | None
    verbose: bool
    template: str | None

    def write(self, report: Report) -> None:
        emit(render(report, self.format, verbose=self.verbose, template=self.template), self.path)


class ReportOptions(Struct, frozen=True):
    paper: str | None
    rubric: Rubric
    output: Output
    gates: Gates
    baseline: Report | None

    @property
    def digests(self) -> bool:
        """Whether the format names the files read, with their checksums."""
        return self.output.format == "prov"


def report_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hand the command one `options` argument. The rubric and baseline are checked before any work."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        baseline = given.pop("baseline")
        options = ReportOptions(
            given.pop("paper"),
            load_rubric(given.pop("rubric")),
            given.pop("output"),
            Gates(**{name: given.pop(name) for name in Gates.__struct_fields__}),
            None if baseline is None else reprolens.load_report(baseline),
        )
        _spare_artifact(given["source"], options.output.path)
        command(options=options, **given)

    return _with(_OPTIONS, output_of(with_options))


def output_of(command: Callable[..., None]) -> Callable[..., None]:
    """Hand the command one `output` argument. All that could refuse it is checked before any work."""

    @wraps(command)
    def with_output(
        format_: str, output: Path | None, template: str | None, verbose: bool, **given: Any
    ) -> None:
        if template and format_ != "review":
            chosen = (
                click.get_current_context().get_parameter_source("format_") is ParameterSource.COMMANDLINE
            )
            if chosen or format_ not in ("terminal", "markdown"):
                raise click.UsageError("--template is for --format review.")
            format_ = "review"
        if format_ == "review" and output and output.is_file() and output.stat().st_size:
            raise ReprolensError(
                f"{output} exists and may hold your judgements. Remove it, or name another file."
            )
        if template:
            load_template(template)
        command(output=Output(format_, output, verbose, template), **given)

    return _with(_OUTPUT_OPTIONS, with_output)


def _with(options: Sequence[Callable[[Any], Any]], command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(options):
        command = option(command)
    return command


def _spare_artifact(source: str, output: Path | None) -> None:
    """Inside the artifact only an earlier report is replaced, never its README or its code."""
    if output and os.path.isfile(output) and output.resolve().is_relative_to(os.path.realpath(source)):
        with suppress(OSError):  # Writing will say what is wrong.
            if (held := output.read_bytes()) and not re.search(_OUR_MARKS, held):
                raise ReprolensError(f"{output} is a file of the artifact. Choose another --output.")


def finish(report: Report, options: ReportOptions) -> None:
    """Write the report, then apply the gates."""
    options.output.write(report)
    changes = reprolens.diff(options.baseline, report, rubric=options.rubric) if options.baseline else None
    if changes:
        click.echo(
            click.unstyle(f"\nSince the baseline:\n{write(diff_document(changes))}"), err=True, nl=False
        )
    if failures := options.gates.failures(report, changes):
        click.echo(f"Failed: {'; '.join(failures)}.", err=True)
        click.get_current_context().exit(1)
