import click

from reprolens.cli.report_options import ReportOptions, finish, report_options
from reprolens.jobs.check import check


@click.command("check")
@click.argument("source", type=click.Path(readable=False), default=".")
@report_options
def command(source: str, options: ReportOptions) -> None:
    """Find what will break, and score readiness. Runs nothing.

    SOURCE is a folder (by default this one), a zip or tar archive, a git repository or URL, a Zenodo,
    Figshare or Dataverse DOI, or a Software Heritage identifier.
    """
    finish(check(source, paper=options.paper, rubric=options.rubric, digests=options.digests), options)
