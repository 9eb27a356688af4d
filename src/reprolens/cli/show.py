from pathlib import Path

import click

from reprolens.cli.report_options import Output, output_of
from reprolens.jobs.diff import load_report


@click.command("show")
@click.argument("report", type=click.Path(path_type=Path))
@output_of
def command(report: Path, output: Output) -> None:
    """Show a saved JSON report in another format.

    So one long run can give both a page and a review.
    """
    output.write(load_report(report))
