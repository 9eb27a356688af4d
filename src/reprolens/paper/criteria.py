"""The seven criteria, rated from the paper alone."""

from msgspec.structs import replace

from reprolens.model.paper import Criterion
from reprolens.paper.authors import Authors
from reprolens.paper.availability import REST_OF_CODE, rate_code, rate_model, rate_readme, saying
from reprolens.paper.claims import find_claims
from reprolens.paper.clause import ARCHIVE, is_repository
from reprolens.paper.data import rate_data
from reprolens.paper.learning import untrained
from reprolens.paper.readability import rate_readability
from reprolens.paper.readers.document import Sentence
from reprolens.paper.reading import MAX_QUOTES, Reading, quote
from reprolens.paper.setup import Setup
from reprolens.paper.unplaced import unplaced_addresses


def rate_criteria(reading: Reading) -> dict[str, Criterion]:
    authors = Authors(reading)
    claims = find_claims(reading, authors)
    code, data = rate_code(claims), rate_data(reading, claims)
    unplaced = list(unplaced_addresses(reading, claims, authors))
    if REST_OF_CODE not in code.missing and not (code.level == 0 and code.evidence):
        code = _in_doubt(code, unplaced)
    if not data.missing:
        data = _in_doubt(data, [one for one in unplaced if any(map(ARCHIVE.search, one.links))])
    setup = Setup(reading)
    may_train = reading.paper.unread or saying(claims, "weights", "released", "partial", "promised")
    training = (None if may_train else untrained(reading)) or setup.training()
    criteria = {
        "data": data,
        "code": code,
        "readme": rate_readme(code),
        "model": rate_model(claims, code, training),
        "hyperparameters": setup.hyperparameters(),
        "training": training,
        "readability": rate_readability(reading),
    }
    if reading.paper.unread:
        because = "Part of the paper could not be read."
        return {name: unsettled(c, because) if not c.proposal else c for name, c in criteria.items()}
    return criteria


def _in_doubt(criterion: Criterion, unplaced: list[Sentence]) -> Criterion:
    if not unplaced or criterion.level == criterion.max:
        return criterion
    links = list(dict.fromkeys(link for one in unplaced for link in one.links if is_repository(link)))[:3]
    because = f"The rules cannot tell whose this is, so please look: {', '.join(links)}"
    evidence = tuple(dict.fromkeys([*map(quote, unplaced[:3]), *criterion.evidence]))[:MAX_QUOTES]
    return replace(unsettled(criterion, because), evidence=evidence)


def unsettled(criterion: Criterion, because: str) -> Criterion:
    """What was not seen may hold what is lacking, so a level below the top is only a floor."""
    if criterion.level is None or criterion.level == criterion.max:
        return criterion
    return replace(criterion, level=None, at_least=criterion.level, reason=f"{criterion.reason} {because}")
