"""Rating papers: from their text, settled by their artifact, with a language model as one more rater."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolens.errors import ReprolensError, UnreadableError
from reprolens.model.location import Unread
from reprolens.model.paper import Criterion, Flag, PaperReport, Papers, Range, Rater
from reprolens.paper.criteria import rate_criteria
from reprolens.paper.raters import averaged, rules_as_rater
from reprolens.paper.readers.document import Paper
from reprolens.paper.readers.folders import papers_in
from reprolens.paper.readers.paper_file import read_paper
from reprolens.paper.reading import MAX_QUOTES, Reading, quote
from reprolens.scoring.paper_rubric import PaperRubric, PaperRubricSource, load_paper_rubric
from reprolens.scoring.paper_score import score_paper

if TYPE_CHECKING:
    from reprolens.facts.artifact import Facts
    from reprolens.model.report import Report
    from reprolens.paper.endpoint import Endpoint

FilePath = str | os.PathLike[str]


def rate_paper(
    file: FilePath,
    *,
    artifact: FilePath | None = None,
    rubric: PaperRubricSource = None,
    model: Endpoint | None = None,
) -> PaperReport:
    """Rate a PDF, LaTeX sources, Markdown or plain text.

    `artifact` settles `code`, `readme`, `model` and `data`. With `model`, the paper's text is sent to that
    endpoint; should it fail, its entry in `raters` has an `error` and the levels are the rules' alone.
    """
    loaded = load_paper_rubric(rubric)
    paper = read_paper(file)
    if artifact is None:
        return _rate(file, paper, loaded, model)
    from reprolens.artifact.reader import read_artifact
    from reprolens.jobs.check import report_on
    from reprolens.scoring.rubric import load_rubric
    from reprolens.sources import open_source

    with open_source(artifact) as opened:
        facts = read_artifact(opened.listing)
        return _rate(file, paper, loaded, model, (report_on(opened.subject, facts, load_rubric(None)), facts))


def with_paper(report: Report, facts: Facts, file: FilePath, *, rubric: PaperRubricSource = None) -> Report:
    """`report` with its paper's rating. Call it while the artifact's source is open."""
    return replace(
        report, paper=_rate(file, read_paper(file), load_paper_rubric(rubric), None, (report, facts))
    )


def rate_papers(
    files: Iterable[FilePath],
    *,
    rubric: PaperRubricSource = None,
    model: Endpoint | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Papers:
    """Rate many papers, and the papers in folders. One that cannot be read is listed and stops nothing."""
    loaded = load_paper_rubric(rubric)
    paths = papers_in(files)
    rated, refused = [], []
    failures = 0
    for done, path in enumerate(paths, 1):
        try:
            rated.append(rate_paper(path, rubric=loaded, model=model if failures < 3 else None))
        except UnreadableError as error:
            refused.append(Unread(path, str(error)))
        else:
            # An endpoint that is down would cost its time-out for every paper.
            if rated[-1].raters:
                failures = failures + 1 if rated[-1].raters[-1].error else 0
        if progress:
            progress(done, len(paths))
    if not rated:
        raise ReprolensError("\n".join(item.reason for item in refused) or "No papers were given.")
    return Papers(papers=tuple(rated), refused=tuple(refused))


def _rate(
    file: FilePath,
    paper: Paper,
    rubric: PaperRubric,
    model: Endpoint | None,
    artifact: tuple[Report, Facts] | None = None,
) -> PaperReport:
    reading = Reading(paper)
    proposed = rate_criteria(reading)
    flags: list[Flag] = []
    if artifact:
        from reprolens.jobs.secrecy import without_secrets
        from reprolens.paper.artifact_levels import settle

        proposed, flags = settle(proposed, artifact[1], artifact[0].inventory.inputs)
        proposed = {
            name: replace(c, files=without_secrets(c.files, artifact[1])) for name, c in proposed.items()
        }
    if orders := reading.addressing_model[:MAX_QUOTES]:
        message = "Text in the paper seems to give orders to a rater. It was left out of the rating."
        flags.append(Flag("addresses_model", None, message, tuple(map(quote, orders))))
    criteria = {
        name: proposed[name]
        if name in proposed and proposed[name].max == rule.max
        else Criterion(None, rule.max, reason="The rules do not rate this.")
        for name, rule in rubric.criteria.items()
    }
    raters: tuple[Rater, ...] = ()
    if model:
        from reprolens.paper.model_rater import rate_by_model

        # The model sees only the paper, so it has no say on what the artifact holds.
        asked = [name for name, c in criteria.items() if c.basis == "paper" and name != "readme"]
        raters = (
            rules_as_rater(criteria),
            rate_by_model(reading, {n: rubric.criteria[n].levels for n in asked}, model),
        )
        criteria = averaged(criteria, raters[1], foreign=criteria.keys() - proposed.keys())
    least = score_paper(
        {name: c.at_least if c.level is None else c.level for name, c in criteria.items()}, rubric
    )
    open_ended = score_paper({name: c.level for name, c in criteria.items()}, rubric)
    for name in open_ended.unmet:
        reason = f"{criteria[name].reason} Level {rubric.require[name]:g} is required."
        criteria[name] = replace(criteria[name], reason=reason)
    return PaperReport(
        source=os.fspath(file),
        title=paper.title,
        format=paper.format,
        pages=paper.pages,
        artifact=artifact[0].subject.source if artifact else None,
        rubric=rubric.name,
        threshold=rubric.threshold,
        criteria=criteria,
        wsm=Range(least.wsm.low, open_ended.wsm.high),
        topsis=Range(least.topsis.low, open_ended.topsis.high),
        verdict="ready" if least.verdict == "ready" else open_ended.verdict,
        flags=tuple(flags),
        unread=paper.unread,
        raters=raters,
    )
