"""The reports of the studies."""

from itertools import batched

from msgspec.structs import replace

from reprolens.model.study import AnyStudy, CorpusStudy, FactorsStudy, RatingsStudy
from reprolens.reports.document import Document, Only, SideBySide
from reprolens.reports.study import corpus, factors, figures, ratings
from reprolens.reports.wording import source_name


def study_document(study: AnyStudy) -> Document:
    """A page draws each section's charts above its tables."""
    match study:
        case CorpusStudy():
            document, charts = corpus.document(study), figures.of_corpus(study)
        case RatingsStudy():
            document, charts = ratings.document(study), figures.of_ratings(study)
        case FactorsStudy():
            document, charts = factors.document(study), figures.of_factors(study)
        case _:
            document, charts = ratings.sample_document(study), {}
    sections = []
    for section in filter(lambda section: section.blocks, document.sections):
        pairs = [SideBySide(pair) for pair in batched(charts.get(section.id, ()), 2, strict=False)]
        sections.append(replace(section, blocks=[Only("page", pairs), *section.blocks]))
    return replace(document, title="; ".join(map(source_name, document.title.split("; "))), sections=sections)
