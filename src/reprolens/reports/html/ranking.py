from reprolens.model.ranking import Ranking
from reprolens.reports.render import write
from reprolens.reports.sections.ranking import ranking_document


def ranking_to_html(ranking: Ranking) -> str:
    return write(ranking_document(ranking), "html")
