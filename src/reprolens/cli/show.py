from pathlib import Path

import click
from msgspec.structs import replace

from reprolens.cli.report_options import Output, output_of
from reprolens.jobs.diff import load_report


@click.command("show")
@click.argument("report", type=click.Path(path_type=Path))
@output_of
def command(report: Path, output: Output) -> None:
    """Show a saved JSON report in another format.

    So one long run can give both a page and a review.
    """
    saved = load_report(report)
    if not saved.subject.source.strip("./"):
        # '.' was another folder when it was saved.
        saved = replace(saved, subject=replace(saved.subject, source=report.stem))
    output.write(saved)
