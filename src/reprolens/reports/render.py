"""The formats of a document, and of the artifact report."""

from reprolens.errors import ReprolensError
from reprolens.model.report import Report
lazy from reprolens.reports.artifact import artifact_document
lazy from reprolens.reports.badge import to_badge
lazy from reprolens.reports.document import Document
lazy from reprolens.reports.json import to_json
lazy from reprolens.reports.prov import to_prov
lazy from reprolens.reports.review import review_document
lazy from reprolens.reports.review.template import TemplateSource, load_template
lazy from reprolens.reports.sarif import to_sarif
lazy from reprolens.reports.writers import html, markdown, terminal

FORMATS = ("terminal", "json", "markdown", "html", "review", "sarif", "badge", "prov")


def render(
    report: Report, format: str = "terminal", *, verbose: bool = False, template: TemplateSource = None
) -> str:
    """The report in one of FORMATS.

    `verbose` adds all evidence to the terminal and Markdown forms. `template` is for a review: the name of a
    bundled one, or a YAML file.
    """
    match format:
        case "terminal" | "markdown" | "html":
            return write(artifact_document(report), format, verbose)
        case "review":
            return markdown.write(review_document(report, load_template(template)), verbose=True)
        case "json":
            return to_json(report)
        case "sarif":
            return to_sarif(report)
        case "badge":
            return to_badge(report)
        case "prov":
            return to_prov(report)
    raise ReprolensError(f"Unknown format {format!r}. The formats are {', '.join(FORMATS)}.")


def write(document: Document, format: str = "terminal", verbose: bool = False) -> str:
    """Any document for the terminal, or as Markdown or HTML. A page holds everything, so it is never cut."""
    if format == "html":
        return html.write(document)
    return markdown.write(document, verbose) if format == "markdown" else terminal.write(document, verbose)


def to_fragment(report: Report) -> str:
    """How a notebook shows a report."""
    return html.write_fragment(artifact_document(report))
