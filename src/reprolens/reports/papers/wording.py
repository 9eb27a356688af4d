"""Words that the reports on papers share."""

from collections.abc import Mapping, Sequence
from math import ceil, floor

from reprolens.model.location import place
from reprolens.model.paper import Criterion, PaperReport, Quote, Range
from reprolens.model.ranking import Change, RankedCriterion
from reprolens.reports.wording import listed

NOT_A_VERDICT_ON_SCIENCE = "The score is neither a probability nor a verdict on the science."
METHOD_NAMES = {
    "wsm": "WSM",
    "topsis": "TOPSIS",
    "topsis-classic": "Classic TOPSIS",
    "promethee": "PROMETHEE II",
    "vikor": "VIKOR",
    "linmap": "LINMAP",
}


def quoted(quote: Quote) -> str:
    hidden = "".join(f" <{link}>" for link in quote.links if link not in quote.quote)
    return f"{_place_of(quote)}: “{quote.quote}”{hidden}"


def _place_of(quote: Quote) -> str:
    if quote.page:
        return f"p. {quote.page}"
    return place(quote.path, None, quote.line) if quote.path else f"line {quote.line}"


def score_span(score: Range) -> str:
    return f"{score.low:.2f}" if score.low == score.high else f"{score.low:.2f} to {score.high:.2f}"


def reason(criterion: Criterion) -> str:
    return criterion.reason + (" A proposal: please confirm it." if criterion.proposal else "")


def details(criterion: Criterion, most: int | None = None) -> str:
    """'batch size: 32, 64; optimiser', with at most so many values for each name."""
    by_name: dict[str, list[str]] = {}
    for item in criterion.found:
        by_name.setdefault(item.name, []).extend(filter(None, [item.value]))
    return "; ".join(
        f"{name}: {', '.join(values[:most])}{', ...' * (values[:most] != values)}" if values else name
        for name, values in by_name.items()
    )


def rescaled(left_out: Sequence[str]) -> str:
    return f"Not applicable: {listed(left_out)}. The weights of the other criteria are rescaled."


def level_wording(criterion: RankedCriterion, level: float) -> str:
    """A mean of levels lies between two wordings."""
    low, high = (criterion.levels[end(level)] for end in (floor, ceil))
    return low if low == high else f"Between “{low}” and “{high}”"


def describe_changes(changes: tuple[Change, ...] | None, criteria: Mapping[str, RankedCriterion]) -> str:
    """'Code availability: released; README: partial'."""
    if changes is None:
        return "out of reach"
    steps = ((criteria[one.criterion], one.to) for one in changes)
    return "; ".join(
        f"{criterion.title}: {_lowered(level_wording(criterion, to))}" for criterion, to in steps
    )


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:] if text[1:2].islower() else text


def describe_levels(by_rater: dict[str, float]) -> str:
    return ", ".join(f"{rater}: {level:.3g}" for rater, level in by_rater.items())


def unread_notes(paper: PaperReport) -> list[str]:
    shown = [f"Not read: {item.path} ({item.reason})." for item in paper.unread[:5]]
    return shown + [f"Not read: {len(paper.unread) - 5:,} more."] * (len(paper.unread) > 5)


def notes(paper: PaperReport) -> list[str]:
    """What was not read, who rated, and what would settle more."""
    said = unread_notes(paper)
    if left_out := [name for name, criterion in paper.criteria.items() if criterion.not_applicable]:
        said.append(rescaled(left_out))
    for rater in paper.raters[1:]:
        said.append(rater.error or f"Levels are the mean of the rules and {rater.name} (model-labelled).")
        if refused := [name for name, rating in rater.ratings.items() if rating.level is None]:
            said.append(f"Its answers failed the checks, and do not count, for: {', '.join(refused)}.")
    if not paper.artifact:
        said.append("Add --artifact SOURCE to settle code, readme, model and data from the repository.")
    return said
