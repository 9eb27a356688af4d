"""The formats of the artifact report."""

from pkgutil import resolve_name

from reprolens.errors import ReprolensError
from reprolens.model.report import Report

# Named, not imported: a run pays only for the format that it uses.
_RENDERERS = {
    "terminal": "terminal.report:to_terminal",
    "json": "json:to_json",
    "markdown": "markdown.report:to_markdown",
    "html": "html.report:to_html",
    "sarif": "sarif:to_sarif",
    "badge": "badge:to_badge",
    "prov": "prov:to_prov",
}
FORMATS = tuple(_RENDERERS)
_WITH_DETAIL = ("terminal", "markdown")


def render(report: Report, format: str = "terminal", *, verbose: bool = False) -> str:
    """The report in one of FORMATS. `verbose` adds all evidence to the terminal and Markdown forms."""
    if format not in _RENDERERS:
        raise ReprolensError(f"Unknown format {format!r}. The formats are {', '.join(FORMATS)}.")
    renderer = resolve_name(f"reprolens.reports.{_RENDERERS[format]}")
    text: str = renderer(report, verbose) if format in _WITH_DETAIL else renderer(report)
    return text
