from reprolens.model.paper import PaperReport, Papers
from reprolens.reports.render import write
from reprolens.reports.sections.paper import paper_document, papers_document


def paper_to_terminal(paper: PaperReport, verbose: bool = False) -> str:
    return write(paper_document(paper), "terminal", verbose)


def papers_to_terminal(papers: Papers, verbose: bool = False) -> str:
    return write(papers_document(papers), "terminal", verbose)
