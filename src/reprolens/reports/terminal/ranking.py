from reprolens.model.ranking import DerivedWeights, Ranking
from reprolens.reports.render import write
from reprolens.reports.sections.ranking import ranking_document, weights_document


def render_ranking(ranking: Ranking, top: int = 200) -> str:
    return write(ranking_document(ranking, top))


def render_weights(derived: DerivedWeights) -> str:
    return write(weights_document(derived))
