"""A paper's rating in the terminal."""

from click import style

from reprolens.reports.terminal.layout import clipped, dim, heading, paragraph, width
from reprolens.results.location import place
from reprolens.results.paper import Criterion, Detail, PaperReport, Papers, Quote, Range
from reprolens.text import plural

NOT_A_VERDICT_ON_SCIENCE = "The score is neither a probability nor a verdict on the science."
_COLOURS = {"ready": "green", "not_ready": "red", "undecided": "yellow"}
_INDENT = " " * 6
_QUOTE_LENGTH = 400


def where(quote: Quote) -> str:
    if quote.page:
        return f"p. {quote.page}"
    return place(quote.path, None, quote.line) if quote.path else f"line {quote.line}"


def span(score: Range) -> str:
    return f"{score.low:.2f}" if score.low == score.high else f"{score.low:.2f} to {score.high:.2f}"


def paper_to_terminal(paper: PaperReport, verbose: bool = False) -> str:
    return "\n".join(paper_lines(paper, verbose)) + "\n"


def paper_lines(paper: PaperReport, verbose: bool) -> list[str]:
    lines = [heading("Paper", clipped(paper.title or paper.source, width() - 7))]
    lines += [
        f"  {_verdict(paper)}  WSM {span(paper.wsm)}, TOPSIS {span(paper.topsis)}"
        + dim(f"  (ready above {paper.threshold:g})"),
        "",
    ]
    room = max(map(len, paper.criteria))
    for name, criterion in paper.criteria.items():
        lines += _criterion(name.ljust(room), criterion, verbose)
    for flag in paper.flags:
        lines += ["", *(style(line, fg="yellow") for line in paragraph(flag.message, "  ! "))]
        lines += _quote(flag.evidence[0], verbose) if flag.evidence else []
    notes = [f"Not read: {item.path} ({item.reason})." for item in paper.unread[: None if verbose else 3]]
    for rater in paper.raters[1:]:
        refused = [name for name, rating in rater.ratings.items() if rating.level is None]
        notes.append(rater.error or f"Levels are the mean of the rules and {rater.name} (model-labelled).")
        notes += (
            [f"Its answers failed the checks, and do not count, for: {', '.join(refused)}."]
            if refused
            else []
        )
    if not paper.artifact:
        notes.append("Add --artifact SOURCE to settle code, readme, model and data from the repository.")
    lines.append("")
    return lines + [
        line for note in [*notes, NOT_A_VERDICT_ON_SCIENCE] for line in paragraph(note, faint=True)
    ]


def _verdict(paper: PaperReport, room: int = 0) -> str:
    return style(paper.verdict.replace("_", " ").ljust(room), fg=_COLOURS[paper.verdict], bold=True)


def _level(criterion: Criterion) -> str:
    if criterion.level is not None:
        return f"{criterion.level:g}"
    return f"{criterion.at_least:g}+" if criterion.at_least else "?"


def _criterion(name: str, criterion: Criterion, verbose: bool) -> list[str]:
    reason = criterion.reason + (" A proposal: please confirm it." if criterion.proposal else "")
    lines = paragraph(reason, clipped(f"  {name} {_level(criterion):>3}/{criterion.max}  ", 60))
    for item in criterion.files[: None if verbose else 2]:
        lines += paragraph(
            f"{place(item.path or '', item.cell, item.line)}: {item.message}", _INDENT, faint=True
        )
    for quote in criterion.evidence[: None if verbose else 0 if criterion.proposal else 1]:
        lines += _quote(quote, verbose)
    if criterion.found and (verbose or not criterion.proposal):
        shown = [_detail(detail) for detail in criterion.found[: None if verbose else 8]]
        more = len(criterion.found) - len(shown)
        lines += paragraph("; ".join(shown) + (f"; {more} more" if more else ""), f"{_INDENT}found: ")
    if criterion.missing:
        lines += paragraph("; ".join(criterion.missing), f"{_INDENT}missing: ")
    return lines


def _detail(detail: Detail) -> str:
    return f"{detail.name}: {detail.value}" if detail.value else detail.name


def _quote(quote: Quote, verbose: bool) -> list[str]:
    hidden = "".join(f" <{link}>" for link in quote.links if link not in quote.quote)
    text = quote.quote if verbose else clipped(quote.quote, _QUOTE_LENGTH)
    return paragraph(f"{where(quote)}: “{text}”{hidden}", _INDENT, faint=True)


def papers_to_terminal(papers: Papers, verbose: bool = False) -> str:
    if verbose:
        return "\n".join(paper_to_terminal(paper, verbose) for paper in papers.papers)
    names = [clipped(name, 30)[:6] for name in papers.papers[0].criteria]
    lines = [
        style(f"{' '.join(name.rjust(6) for name in names)}  {'WSM':<12}  {'verdict':<9}  paper", bold=True)
    ]
    for paper in papers.papers:
        levels = " ".join(_level(criterion).rjust(6) for criterion in paper.criteria.values())
        flagged = f" ({plural(len(paper.flags), 'flag')})" if paper.flags else ""
        lines.append(
            f"{levels}  {span(paper.wsm):<12}  {_verdict(paper, 9)}  {clipped(paper.source, 200)}{flagged}"
        )
    counts = f"{plural(len(papers.papers), 'paper')} rated" + (
        f", {len(papers.refused)} refused" if papers.refused else ""
    )
    if any(paper.raters for paper in papers.papers):
        counts += ". Levels are the mean of the rules and a model-labelled rater"
    return (
        "\n".join([*lines, "", dim(f"{counts}. For a workbook with the quotes, add --output ratings.xlsx.")])
        + "\n"
    )
