import shlex
import sys
from pathlib import Path

import click
from msgspec.structs import replace

from reprolens.cli.output import emit, output_options
from reprolens.cli.run_options import progress_on_stderr, run_options
from reprolens.errors import ReprolensError
from reprolens.repair.job import ATTEMPTS, Proposal, fix
from reprolens.reports import render
from reprolens.reports.document import Listing
from reprolens.reports.fix import fix_document
from reprolens.reports.json import to_json
from reprolens.reports.writers.terminal import write_blocks
from reprolens.sandbox.options import RunOptions
from reprolens.text import plural, printable


@click.command("fix")
@click.argument("folder", type=click.Path(readable=False), default=".")
@click.option("--write", is_flag=True, help="Change the files: all of them, or none.")
@click.option(
    "--add", multiple=True, metavar="REQUIREMENT", help="A package that cannot be inferred. Repeatable."
)
@click.option(
    "--verify/--no-verify", default=True, help="Run a repaired copy in the sandbox.  [default: verify]"
)
@click.option(
    "--attempts",
    type=click.IntRange(1, 100),
    default=ATTEMPTS,
    show_default=True,
    help="Environments to try.",
)
@click.option(
    "--command",
    "commands",
    multiple=True,
    metavar="LINE",
    help="A shell command to verify with, in place of the steps found. Repeatable.",
)
@click.option(
    "--only", multiple=True, metavar="PATH", help="Verify with just this script or notebook. Repeatable."
)
@click.option("--rubric", metavar="NAME|FILE", help="The rubric for the readiness before and after.")
@click.option("--verbose", "-v", is_flag=True, help="List every repair.")
@run_options
@output_options("patch", "terminal", "json", "markdown", "html")
def command(
    folder: str,
    write: bool,
    add: tuple[str, ...],
    verify: bool,
    attempts: int,
    commands: tuple[str, ...],
    only: tuple[str, ...],
    rubric: str | None,
    verbose: bool,
    settings: RunOptions,
    format_: str,
    output: Path | None,
) -> None:
    """Propose repairs, and prove them by running a copy.

    Prints a patch for `git apply`, with a summary on standard error. Nothing is changed without --write.
    Versions are pinned as of the last commit, or of --as-of.
    """
    settings = replace(settings, commands=commands, only=only)
    with progress_on_stderr() as progress:
        proposal = fix(
            folder, settings, add=add, attempts=attempts, verify=verify, rubric=rubric, progress=progress
        )
    report = proposal.report
    if output and any(output.resolve() == proposal.folder / path for path in report.files):
        raise ReprolensError(f"{output} is one of the files to repair. Choose another --output.")
    if write:
        proposal.write()
    if format_ == "patch":
        _emit_patch(proposal, output)
        click.echo("\n" + render.write(fix_document(report), "terminal", verbose), err=True, nl=False)
    else:
        emit(
            to_json(report) if format_ == "json" else render.write(fix_document(report), format_, verbose),
            output,
        )
    if report.files:
        files, again = plural(len(report.files), "file"), f"reprolens fix --write {shlex.quote(folder)}"
        closing = f"Wrote {files}." if write else f"Nothing was changed. `{again}` changes {files}."
        click.echo("\n" + printable(closing), err=True)


def _emit_patch(proposal: Proposal, output: Path | None) -> None:
    """A terminal gets it for reading; a file or a pipe gets its exact bytes."""
    if output is None and sys.stdout.isatty():
        emit(write_blocks([Listing(proposal.report.diff, "diff")]), None)
    else:
        emit(proposal.patch(), output)
