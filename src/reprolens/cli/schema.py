import click

from reprolens.cli.output import emit
from reprolens.reports.json import report_schema, to_json


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of the report."""
    emit(to_json(report_schema()), None)
