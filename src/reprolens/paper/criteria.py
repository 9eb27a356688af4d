"""The seven criteria, rated from the paper alone."""

from msgspec.structs import replace

from reprolens.model.paper import Criterion
from reprolens.paper.availability import rate_code, rate_model, rate_readme
from reprolens.paper.claims import find_claims
from reprolens.paper.data import rate_data
from reprolens.paper.readability import rate_readability
from reprolens.paper.reading import Reading
from reprolens.paper.setup import Setup


def rate_criteria(reading: Reading) -> dict[str, Criterion]:
    claims = find_claims(reading)
    code = rate_code(claims)
    setup = Setup(reading)
    criteria = {
        "data": rate_data(reading, claims),
        "code": code,
        "readme": rate_readme(code),
        "model": rate_model(claims, code),
        "hyperparameters": setup.hyperparameters(),
        "training": setup.training(),
        "readability": rate_readability(reading),
    }
    if reading.paper.unread:
        because = "Part of the paper could not be read."
        return {name: unsettled(c, because) if not c.proposal else c for name, c in criteria.items()}
    return criteria


def unsettled(criterion: Criterion, because: str) -> Criterion:
    """What was not seen may hold what is lacking, so a level below the top is only a floor."""
    if criterion.level is None or criterion.level == criterion.max:
        return criterion
    return replace(criterion, level=None, at_least=criterion.level, reason=f"{criterion.reason} {because}")
