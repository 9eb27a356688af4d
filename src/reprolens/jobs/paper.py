"""Rating papers: from their text, settled by their artifact, with a language model as one more rater."""

import os
from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from reprolens.errors import ReprolensError, UnreadableError
from reprolens.jobs.secrecy import without_secrets
from reprolens.model.location import Unread
from reprolens.model.paper import Criterion, Flag, PaperReport, Papers, Range, Rater
from reprolens.paper.criteria import rate_criteria
from reprolens.paper.raters import averaged, rules_as_rater
from reprolens.paper.readers.paper_file import read_paper
from reprolens.paper.reading import MAX_QUOTES, Reading, quote
from reprolens.paper.submissions import Submission, linked_artifact, submissions_in
from reprolens.scoring.paper_rubric import PaperRubric, PaperRubricSource, load_paper_rubric
from reprolens.scoring.paper_score import score_paper
lazy from reprolens.artifact.reader import read_artifact
lazy from reprolens.checks.blockers import diagnose
lazy from reprolens.facts.artifact import Facts
lazy from reprolens.model.inventory import Input
lazy from reprolens.model.report import Report
lazy from reprolens.paper.artifact_levels import settle
lazy from reprolens.paper.endpoint import Endpoint
lazy from reprolens.paper.model_rater import rate_by_model
lazy from reprolens.sources import open_source

type FilePath = str | os.PathLike[str]
_MOST_FAILURES_IN_A_ROW = 3
"""An endpoint that is down would cost its time-out for every paper."""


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
    rating = _Rating(file)
    if artifact is not None:
        rating.read_artifact(artifact)
    return rating.report(loaded, model)


def with_paper(report: Report, facts: Facts, file: FilePath, *, rubric: PaperRubricSource = None) -> Report:
    """`report` with its paper's rating. Call it while the artifact's source is open."""
    rating = _Rating(file)
    rating.settle(report.subject.source, facts, report.inventory.inputs)
    return replace(report, paper=rating.report(load_paper_rubric(rubric), None))


def rate_papers(
    files: Iterable[FilePath],
    *,
    rubric: PaperRubricSource = None,
    model: Endpoint | None = None,
    fetch_links: bool = False,
    fetch_hosts: Collection[str] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Papers:
    """Rate papers, folders of papers, and tables with the columns `paper`, `artifact` and `id`.

    With `fetch_links`, a paper that has no artifact gets the repository that it links as its own, if that is
    on a public host of repositories or on one of `fetch_hosts`. A paper that cannot be read is listed, and an
    artifact that cannot be had is flagged. Neither stops the others.
    """
    loaded = load_paper_rubric(rubric)
    submissions = submissions_in(files)
    rated, refused = [], []
    failures = 0
    for done, submission in enumerate(submissions, 1):
        try:
            rating = _with_artifact(submission, fetch_links or bool(fetch_hosts), fetch_hosts)
        except UnreadableError as error:
            refused.append(Unread(submission.paper, str(error)))
        else:
            rated.append(rating.report(loaded, model if failures < _MOST_FAILURES_IN_A_ROW else None))
            if rated[-1].raters:
                failures = failures + 1 if rated[-1].raters[-1].error else 0
        if progress:
            progress(done, len(submissions))
    if not rated:
        raise ReprolensError("\n".join(item.reason for item in refused) or "No papers were given.")
    ids = {submission.paper: submission.id for submission in submissions if submission.id}
    return Papers(papers=tuple(rated), refused=without_secrets(tuple(refused)), ids=ids)


def _with_artifact(submission: Submission, fetch_links: bool, hosts: Collection[str]) -> _Rating:
    rating = _Rating(submission.paper)
    source, problem = submission.artifact, ""
    if source is None and fetch_links:
        source, links = linked_artifact(rating.criteria["code"], hosts)
        if links and not source:
            problem = f"{links[0]} is on no known host of repositories. Allow it with --fetch-host."
    if source:
        try:
            rating.read_artifact(source)
        except ReprolensError as error:
            problem = str(error)
    if problem:
        message = f"The artifact was not read, so the levels are from the paper alone. {problem}"
        rating.flags.append(Flag("artifact_unread", None, message, ()))
    return rating


class _Rating:
    """One paper's levels, as the rules propose them and its artifact settles them."""

    def __init__(self, file: FilePath) -> None:
        self.file = os.fspath(file)
        self.reading = Reading(read_paper(file))
        self.criteria = rate_criteria(self.reading)
        self.artifact: str | None = None
        self.flags: list[Flag] = []
        if orders := self.reading.addressing_model[:MAX_QUOTES]:
            message = "Text in the paper seems to give orders to a rater. It was left out of the rating."
            self.flags.append(Flag("addresses_model", None, message, tuple(map(quote, orders))))

    def read_artifact(self, source: FilePath) -> None:
        with open_source(source) as opened:
            facts = read_artifact(opened.listing)
            *_, inventory = diagnose(facts)
            self.settle(opened.subject.source, facts, inventory.inputs)

    def settle(self, name: str, facts: Facts, inputs: Iterable[Input]) -> None:
        self.criteria, flags = without_secrets(settle(self.criteria, facts, inputs), facts)
        self.artifact, self.flags = name, [*flags, *self.flags]

    def report(self, rubric: PaperRubric, model: Endpoint | None) -> PaperReport:
        criteria = {
            name: self.criteria[name]
            if name in self.criteria and self.criteria[name].max == rule.max
            else Criterion(None, rule.max, reason="The rules do not rate this.")
            for name, rule in rubric.criteria.items()
        }
        raters: tuple[Rater, ...] = ()
        if model:
            # The model sees only the paper, so it has no say on what the artifact holds.
            asked = [name for name, one in criteria.items() if one.basis == "paper" and name != "readme"]
            scales = {name: rubric.criteria[name].levels for name in asked}
            raters = (rules_as_rater(criteria), rate_by_model(self.reading, scales, model))
            criteria = averaged(criteria, raters[1], foreign=criteria.keys() - self.criteria.keys())
        levels = {name: one.scored_level for name, one in criteria.items()}
        floors = {name: criteria[name].at_least if level is None else level for name, level in levels.items()}
        least, open_ended = score_paper(floors, rubric), score_paper(levels, rubric)
        for name in open_ended.unmet:
            reason = f"{criteria[name].reason} Level {rubric.require[name]:g} is required."
            criteria[name] = replace(criteria[name], reason=reason)
        paper = self.reading.paper
        report = PaperReport(
            source=self.file,
            title=paper.title,
            format=paper.format,
            pages=paper.pages,
            artifact=self.artifact,
            rubric=rubric.name,
            threshold=rubric.threshold,
            criteria=criteria,
            wsm=Range(least.wsm.low, open_ended.wsm.high),
            topsis=Range(least.topsis.low, open_ended.topsis.high),
            verdict="ready" if least.verdict == "ready" else open_ended.verdict,
            flags=tuple(self.flags),
            unread=paper.unread,
            raters=raters,
        )
        return without_secrets(report)
