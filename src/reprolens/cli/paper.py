import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from reprolens.cli.output import emit, output_options
from reprolens.cli.paper_options import paper_rubric_options
from reprolens.errors import ReprolensError
from reprolens.model.paper import Papers
from reprolens.paper.readers.child import start_early
from reprolens.text import printable

if TYPE_CHECKING:
    from reprolens.paper.endpoint import Endpoint
    from reprolens.scoring.paper_rubric import PaperRubric


@click.command("paper")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
@click.option("--artifact", metavar="SOURCE", help="The paper's repository, as `check` takes it.")
@paper_rubric_options
@click.option(
    "--llm-url", metavar="URL", help="Send the text to this OpenAI-compatible endpoint, as one more rater."
)
@click.option("--llm-model", metavar="NAME", help="The model there. A key is read from REPROLENS_LLM_KEY.")
@click.option(
    "--llm-chunk",
    type=click.IntRange(1_500),
    default=24_000,
    show_default=True,
    metavar="CHARACTERS",
    help="The most text in one request.",
)
@output_options("terminal", "json", "xlsx", "csv", "html")
@click.option("--verbose", "-v", is_flag=True, help="Show every quote and value.")
def command(
    files: tuple[str, ...],
    artifact: str | None,
    rubric: str | None,
    weights: str | dict[str, float] | None,
    threshold: float | None,
    require: dict[str, float],
    llm_url: str | None,
    llm_model: str | None,
    llm_chunk: int,
    format_: str,
    output: Path | None,
    verbose: bool,
) -> None:
    """Rate whether a paper gives enough to redo its work.

    FILE is a PDF, LaTeX sources (a file, folder or archive), Markdown or plain text, or a folder of papers.
    With `--output ratings.xlsx`, the levels and quotes go in a workbook to correct and give to `rank`.
    """
    if files[0].lower().endswith(".pdf"):
        start_early("pypdfium2")
    from reprolens.jobs.paper import rate_paper, rate_papers
    from reprolens.paper.readers.folders import papers_in
    from reprolens.scoring.paper_rubric import load_paper_rubric

    loaded = load_paper_rubric(rubric, weights=weights, threshold=threshold, require=require)
    model = _endpoint(llm_url, llm_model, llm_chunk)
    paths = papers_in(files)
    _protect(output, paths, format_)
    single = len(files) == len(paths) == 1
    if single:
        papers = Papers(papers=(rate_paper(paths[0], artifact=artifact, rubric=loaded, model=model),))
    elif artifact:
        raise click.UsageError("--artifact goes with one paper.")
    else:
        papers = rate_papers(
            paths, rubric=loaded, model=model, progress=_count if sys.stderr.isatty() else None
        )
    emit(_render(papers, loaded, format_, single=single, verbose=verbose), output)
    for item in papers.refused:
        click.echo(printable(item.reason), err=True)
    models = [rater for paper in papers.papers for rater in paper.raters[1:]]
    if errors := dict.fromkeys(rater.error for rater in models if rater.error):
        raise ReprolensError(
            "\n".join([*errors, "Where the model gave no rating, the levels are the rules' alone."])
        )
    if dropped := sum(rating.level is None for rater in models for rating in rater.ratings.values()):
        click.echo(f"{dropped} of the model's levels failed the checks and do not count.", err=True)


def _endpoint(url: str | None, model: str | None, chunk: int) -> Endpoint | None:
    if url is None and model is None:
        return None
    if not (url and model):
        raise click.UsageError("--llm-url and --llm-model go together.")
    from reprolens.paper.endpoint import Endpoint

    return Endpoint(url, model, os.environ.get("REPROLENS_LLM_KEY", "").strip() or None, chunk)


def _protect(output: Path | None, papers: list[str], format_: str) -> None:
    if output is None or not output.is_file():
        return
    # The papers found in a folder are not among the arguments, which `output_options` spares.
    if any(os.path.exists(paper) and output.samefile(paper) for paper in papers):
        raise ReprolensError(f"{output} is one of the papers. Name another file for --output.")
    if format_ in ("xlsx", "csv") and output.stat().st_size:
        raise ReprolensError(f"{output} exists and may hold corrections. Remove it, or name another file.")


def _count(done: int, total: int) -> None:
    click.echo(f"\rRated {done:,} of {total:,}", err=True, nl=done == total)


def _render(papers: Papers, rubric: PaperRubric, format_: str, *, single: bool, verbose: bool) -> str | bytes:
    if format_ == "json":
        from reprolens.reports.json import to_json

        return to_json(papers.papers[0] if single else papers)
    if format_ == "terminal":
        from reprolens.reports.terminal.paper import paper_to_terminal, papers_to_terminal

        return paper_to_terminal(papers.papers[0], verbose) if single else papers_to_terminal(papers, verbose)
    if format_ == "html":
        from reprolens.reports.html.paper import paper_to_html, papers_to_html

        return paper_to_html(papers.papers[0]) if single else papers_to_html(papers)
    from reprolens.reports.paper_sheet import sheet_rows
    from reprolens.reports.template import template_csv, template_workbook

    return (template_workbook if format_ == "xlsx" else template_csv)(rubric, sheet_rows(papers))
