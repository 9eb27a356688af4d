"""The mean of the rules and a language model."""

from collections.abc import Collection

from msgspec.structs import replace

from reprolens.model.paper import Criterion, Rater, Rating


def rules_as_rater(criteria: dict[str, Criterion]) -> Rater:
    return Rater(
        "reprolens", "rules", {name: Rating(c.level, c.evidence, c.reason) for name, c in criteria.items()}
    )


def averaged(criteria: dict[str, Criterion], model: Rater, foreign: Collection[str]) -> dict[str, Criterion]:
    """`foreign` are the criteria of a rubric that the rules do not know: there the model alone rates."""
    means = dict(criteria)
    for name, rating in model.ratings.items():
        own = criteria[name]
        if rating.level is None or (own.not_applicable and not rating.level):
            continue
        if own.level is not None:
            level = (own.level + rating.level) / 2
        elif name in foreign or own.not_applicable or rating.level == own.max:
            level = rating.level
        else:  # what the rules could not see, the model did not see either
            continue
        means[name] = replace(
            own,
            level=level,
            not_applicable=False,
            evidence=tuple(dict.fromkeys(own.evidence + rating.evidence)),
            reason=f"{own.reason} Model-labelled: {rating.level:g}.",
        )
    return means
