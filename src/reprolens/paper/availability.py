"""`code`, `readme` and `model`, as far as the paper alone can show them."""

from reprolens.model.paper import Criterion
from reprolens.paper.claims import Claim
from reprolens.paper.clause import Stance, Subject
from reprolens.paper.reading import Passage, quotes

REST_OF_CODE = "the rest of the code"
_CODE: tuple[tuple[Stance, int, str], ...] = (
    ("released", 2, "The authors say that their code is released."),
    ("partial", 1, "Only part of the code is released."),
    ("promised", 1, "The code is promised, not yet released."),
    ("on_request", 1, "The code is available on request."),
    ("withheld", 0, "The authors say that their code is not available."),
)


def saying(claims: list[Claim], subject: Subject, *stances: Stance) -> list[Passage]:
    """The passages that make such a claim, those with an address first."""
    passages = [claim.passage for claim in claims if claim.subject == subject and claim.stance in stances]
    return sorted(passages, key=lambda passage: not passage.links)


def rate_code(claims: list[Claim]) -> Criterion:
    for stance, level, reason in _CODE:
        if passages := saying(claims, "code", stance):
            if stance == "released" and not passages[0].links:
                reason += " No address is given."
            missing = (REST_OF_CODE,) if stance == "partial" else ()
            return Criterion(level, 2, quotes(passages), reason, missing=missing)
    return Criterion(0, 2, (), "No release of the authors' own code is mentioned.")


def rate_readme(code: Criterion) -> Criterion:
    if code.level == 0:
        return Criterion(0, 2, (), "The paper points to no code, so to no README.", derived=True)
    return Criterion(None, 2, (), "Only the artifact can show its README.", derived=True)


def rate_model(claims: list[Claim], code: Criterion, training: Criterion) -> Criterion:
    if passages := saying(claims, "weights", "released", "partial"):
        return Criterion(1, 1, quotes(passages), "The authors say that trained weights are released.")
    if passages := saying(claims, "weights", "promised", "on_request", "withheld"):
        return Criterion(0, 1, quotes(passages), "Trained weights are promised, on request or withheld.")
    if training.not_applicable:
        reason = "No model is trained, so there are no weights to share."
        return Criterion(None, 1, (), reason, proposal=True, not_applicable=True, derived=True)
    if code.level == 0:
        reason = "No trained weights are mentioned, and no code that could hold them."
        return Criterion(0, 1, (), reason, derived=True)
    return Criterion(
        None, 1, (), "No trained weights are mentioned, but the artifact may hold them.", derived=True
    )
