"""A paper's rating in the terminal."""

from click import style

from reprolens.model.location import place
from reprolens.model.paper import Criterion, PaperReport, Papers, Quote
from reprolens.reports.paper_wording import (
    NOT_A_VERDICT_ON_SCIENCE,
    details,
    level,
    notes,
    quote_place,
    reason,
    score_span,
)
from reprolens.reports.terminal.layout import VERDICT_COLOURS, clipped, dim, heading, paragraph, width
from reprolens.text import plural

_SHORT = {"hyperparameters": "hyper", "training": "train", "readability": "clear"}
_INDENT = " " * 6
_QUOTE_LENGTH = 400


def paper_to_terminal(paper: PaperReport, verbose: bool = False) -> str:
    return "\n".join(paper_lines(paper, verbose)) + "\n"


def paper_lines(paper: PaperReport, verbose: bool) -> list[str]:
    lines = [heading("Paper", clipped(paper.title or paper.source, width() - 7))]
    lines += [
        f"  {_verdict(paper)}  WSM {score_span(paper.wsm)}, TOPSIS {score_span(paper.topsis)}"
        + dim(f"  (ready above {paper.threshold:g})"),
        "",
    ]
    room = max(map(len, paper.criteria))
    for name, criterion in paper.criteria.items():
        lines += _criterion(name.ljust(room), criterion, verbose)
    for flag in paper.flags:
        lines += ["", *(style(line, fg="yellow") for line in paragraph(flag.message, "  ! "))]
        lines += _quote(flag.evidence[0], verbose) if flag.evidence else []
    lines.append("")
    return lines + [
        line for note in [*notes(paper), NOT_A_VERDICT_ON_SCIENCE] for line in paragraph(note, faint=True)
    ]


def _verdict(paper: PaperReport, room: int = 0) -> str:
    verdict = paper.verdict.replace("_", " ")
    return style(verdict.ljust(room), fg=VERDICT_COLOURS[verdict], bold=True)


def _criterion(name: str, criterion: Criterion, verbose: bool) -> list[str]:
    lines = paragraph(reason(criterion), clipped(f"  {name} {level(criterion):>3}/{criterion.max}  ", 60))
    for item in criterion.files[: None if verbose else 2]:
        lines += paragraph(
            f"{place(item.path or '', item.cell, item.line)}: {item.message}", _INDENT, faint=True
        )
    for quote in criterion.evidence[: None if verbose else 0 if criterion.proposal else 1]:
        lines += _quote(quote, verbose)
    if criterion.found and (verbose or not criterion.proposal):
        lines += paragraph(details(criterion, None if verbose else 2), f"{_INDENT}found: ")
    if criterion.missing:
        lines += paragraph("; ".join(criterion.missing), f"{_INDENT}missing: ")
    return lines


def _quote(quote: Quote, verbose: bool) -> list[str]:
    hidden = "".join(f" <{link}>" for link in quote.links if link not in quote.quote)
    text = quote.quote if verbose else clipped(quote.quote, _QUOTE_LENGTH)
    return paragraph(f"{quote_place(quote)}: “{text}”{hidden}", _INDENT, faint=True)


def papers_to_terminal(papers: Papers, verbose: bool = False) -> str:
    if verbose:
        return "\n".join(paper_to_terminal(paper, verbose) for paper in papers.papers)
    names = [_SHORT.get(name) or clipped(name, 6) for name in papers.papers[0].criteria]
    lines = [
        style(f"{' '.join(name.rjust(6) for name in names)}  {'WSM':<12}  {'verdict':<9}  paper", bold=True)
    ]
    for paper in papers.papers:
        levels = " ".join(level(criterion).rjust(6) for criterion in paper.criteria.values())
        flagged = f" ({plural(len(paper.flags), 'flag')})" if paper.flags else ""
        source = clipped(paper.source, 200) + flagged
        lines.append(f"{levels}  {score_span(paper.wsm):<12}  {_verdict(paper, 9)}  {source}")
    counts = f"{plural(len(papers.papers), 'paper')} rated" + (
        f", {len(papers.refused)} refused" if papers.refused else ""
    )
    if any(paper.raters for paper in papers.papers):
        counts += ". Levels are the mean of the rules and a model-labelled rater"
    return (
        "\n".join([*lines, "", dim(f"{counts}. For a workbook with the quotes, add --output ratings.xlsx.")])
        + "\n"
    )
