import os
import sys
from pathlib import Path

import click

from reprolens.cli.output import emit, output_options
from reprolens.cli.paper_options import paper_rubric_options
from reprolens.errors import ReprolensError
from reprolens.model.paper import Papers
from reprolens.text import printable
from reprolens.workers import start_early
lazy from reprolens.jobs.paper import rate_paper, rate_papers
lazy from reprolens.paper.endpoint import Endpoint
lazy from reprolens.paper.submissions import is_table, submissions_in
lazy from reprolens.reports.json import to_json
lazy from reprolens.reports.papers.proposals import proposal_rows
lazy from reprolens.reports.papers.report import paper_document, papers_document
lazy from reprolens.reports.papers.template import template_csv, template_workbook
lazy from reprolens.reports.render import write
lazy from reprolens.scoring.paper_rubric import PaperRubric, load_paper_rubric


@click.command("paper")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(readable=False))
@click.option("--artifact", metavar="SOURCE", help="The paper's repository, as `check` takes it.")
@click.option("--fetch-links", is_flag=True, help="Fetch the repository that each paper links as its own.")
@click.option(
    "--fetch-host",
    "fetch_hosts",
    multiple=True,
    metavar="HOST[:PORT]",
    help="Fetch such links from this host too, besides the public ones.",
)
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
@click.option(
    "--llm-max-tokens",
    type=click.IntRange(1),
    metavar="TOKENS",
    help="The longest answer, reasoning included.  [default: the server's]",
)
@click.option(
    "--llm-timeout",
    type=click.IntRange(1),
    default=900,
    show_default=True,
    metavar="SECONDS",
    help="How long one answer may take.",
)
@output_options("terminal", "json", "xlsx", "csv", "html", "markdown")
@click.option("--verbose", "-v", is_flag=True, help="Show every quote and value.")
def command(
    files: tuple[str, ...],
    artifact: str | None,
    fetch_links: bool,
    fetch_hosts: tuple[str, ...],
    rubric: str | None,
    weights: str | dict[str, float] | None,
    threshold: float | None,
    require: dict[str, float],
    llm_url: str | None,
    llm_model: str | None,
    llm_chunk: int,
    llm_max_tokens: int | None,
    llm_timeout: int,
    format_: str,
    output: Path | None,
    verbose: bool,
) -> None:
    """Rate whether a paper gives enough to redo its work.

    FILE is a PDF, LaTeX sources (a file, folder or archive), Markdown or plain text; a folder of papers;
    or a table with the columns paper, artifact and id. With `--output ratings.xlsx`, the levels and quotes
    go in a workbook to correct and give to `rank`.
    """
    if files[0].lower().endswith(".pdf"):
        start_early("pypdfium2")
    loaded = load_paper_rubric(rubric, weights=weights, threshold=threshold, require=require)
    model = _endpoint(llm_url, llm_model, llm_chunk, llm_timeout, llm_max_tokens)
    paths = [submission.paper for submission in submissions_in(files)]
    _protect(output, paths, format_)
    single = len(files) == len(paths) == 1 and not is_table(files[0])
    if artifact and not single:
        raise click.UsageError(
            "--artifact goes with one paper. For several, give a table with the columns paper and artifact."
        )
    if artifact:
        papers = Papers(papers=(rate_paper(paths[0], artifact=artifact, rubric=loaded, model=model),))
    else:
        progress = _count if sys.stderr.isatty() and not single else None
        papers = rate_papers(
            files,
            rubric=loaded,
            model=model,
            fetch_links=fetch_links,
            fetch_hosts=fetch_hosts,
            progress=progress,
        )
    emit(_render(papers, loaded, format_, single=single, verbose=verbose), output)
    problems = [item.reason for item in papers.refused]
    problems += [
        f"{paper.source}: {flag.message}"
        for paper in papers.papers
        for flag in paper.flags
        if flag.kind == "artifact_unread"
    ]
    for problem in problems:
        click.echo(printable(problem), err=True)
    models = [rater for paper in papers.papers for rater in paper.raters[1:]]
    if errors := dict.fromkeys(rater.error for rater in models if rater.error):
        raise ReprolensError(
            "\n".join([*errors, "Where the model gave no rating, the levels are the rules' alone."])
        )
    if dropped := sum(rating.level is None for rater in models for rating in rater.ratings.values()):
        click.echo(f"{dropped} of the model's levels failed the checks and do not count.", err=True)


def _endpoint(
    url: str | None, model: str | None, chunk: int, timeout: int, max_tokens: int | None
) -> Endpoint | None:
    if url is None and model is None:
        return None
    if not (url and model):
        raise click.UsageError("--llm-url and --llm-model go together.")
    key = os.environ.get("REPROLENS_LLM_KEY", "").strip() or None
    return Endpoint(url, model, key, chunk, timeout, max_tokens)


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
        return to_json(papers.papers[0] if single else papers)
    if format_ in ("xlsx", "csv"):
        return (template_workbook if format_ == "xlsx" else template_csv)(rubric, proposal_rows(papers))
    return write(paper_document(papers.papers[0]) if single else papers_document(papers), format_, verbose)
