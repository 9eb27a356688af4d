from reprolens.model.paper import PaperReport, Papers
from reprolens.reports.render import write
from reprolens.reports.sections.paper import paper_document, papers_document


def paper_to_html(paper: PaperReport) -> str:
    return write(paper_document(paper), "html")


def papers_to_html(papers: Papers) -> str:
    return write(papers_document(papers), "html")
