"""The main job: readiness and blockers, with nothing executed."""

import os

from reprolens.artifact.description import languages_of, licence_of
from reprolens.artifact.reader import read_artifact
from reprolens.checks.blockers import diagnose
from reprolens.checks.personal_data import find_personal_data
from reprolens.checks.readiness import observe
from reprolens.facts.artifact import Facts
from reprolens.jobs.secrecy import without_secrets
from reprolens.model.report import Report
from reprolens.model.subject import Subject
from reprolens.readers.garbage_collection import collector_paused
from reprolens.scoring.outcome import score_composite
from reprolens.scoring.readiness import score_readiness
from reprolens.scoring.rubric import Rubric, RubricSource, load_rubric
from reprolens.scoring.yaml_file import stamp
from reprolens.sources import open_source
lazy from reprolens.jobs.exhibits import with_exhibits_of
lazy from reprolens.jobs.paper import with_paper


def check(
    source: str | os.PathLike[str],
    *,
    paper: str | os.PathLike[str] | None = None,
    rubric: RubricSource = None,
    digests: bool = False,
) -> Report:
    """Score an artifact's readiness and find what will stop it from running. None of its code is run.

    With a `paper`, it rates that too. With `digests`, the report holds the SHA-256 of each file read.
    """
    loaded = load_rubric(rubric)
    with open_source(source) as opened, collector_paused():
        return report_on(opened.subject, read_artifact(opened.listing, digests=digests), loaded, paper)


def report_on(
    subject: Subject, facts: Facts, rubric: Rubric, paper: str | os.PathLike[str] | None = None
) -> Report:
    """The static report, for jobs that go on to use the same facts."""
    readiness = score_readiness(observe(facts), rubric)
    blockers, forecast, inventory = diagnose(facts)
    personal_data, unsearched = find_personal_data(facts.listing, facts.own)
    listed = {item.path for item in facts.unread}
    report = Report(
        subject=subject,
        languages=languages_of(facts),
        licence=licence_of(facts),
        rubric=stamp(rubric),
        readiness=readiness,
        blockers=blockers,
        forecast=forecast,
        inventory=inventory,
        unread=(*facts.unread, *(item for item in unsearched if item.path not in listed)),
        personal_data=personal_data,
        composite=score_composite(readiness, None, rubric),
        digests=dict(sorted(facts.digests.items())),
    )
    if paper is not None:
        report = with_exhibits_of(paper, with_paper(report, facts, paper), facts)
    return without_secrets(report, facts)
