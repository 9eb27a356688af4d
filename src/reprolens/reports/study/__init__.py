"""What each study says, as tables and sentences that the terminal and the web page share."""

from reprolens.model.study import AnyStudy, CorpusStudy, FactorsStudy, RatingsStudy
from reprolens.reports.study import corpus, factors, ratings
from reprolens.reports.study.outline import Outline


def outline_of(study: AnyStudy) -> Outline:
    if isinstance(study, CorpusStudy):
        return corpus.outline(study)
    if isinstance(study, RatingsStudy):
        return ratings.outline(study)
    if isinstance(study, FactorsStudy):
        return factors.outline(study)
    return ratings.sample_outline(study)
