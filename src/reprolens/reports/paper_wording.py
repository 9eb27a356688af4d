"""Words that every format of a paper's rating shares."""

from reprolens.model.location import place
from reprolens.model.paper import Criterion, PaperReport, Quote, Range

NOT_A_VERDICT_ON_SCIENCE = "The score is neither a probability nor a verdict on the science."


def quote_place(quote: Quote) -> str:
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


def unread_notes(paper: PaperReport) -> list[str]:
    shown = [f"Not read: {item.path} ({item.reason})." for item in paper.unread[:5]]
    return shown + [f"Not read: {len(paper.unread) - 5:,} more."] * (len(paper.unread) > 5)


def notes(paper: PaperReport) -> list[str]:
    """What was not read, who rated, and what would settle more."""
    said = unread_notes(paper)
    for rater in paper.raters[1:]:
        said.append(rater.error or f"Levels are the mean of the rules and {rater.name} (model-labelled).")
        if refused := [name for name, rating in rater.ratings.items() if rating.level is None]:
            said.append(f"Its answers failed the checks, and do not count, for: {', '.join(refused)}.")
    if not paper.artifact:
        said.append("Add --artifact SOURCE to settle code, readme, model and data from the repository.")
    return said
