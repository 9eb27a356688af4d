"""Find out whether research can be reproduced."""

from importlib import import_module
from typing import TYPE_CHECKING

from reprolens.errors import ReprolensError as ReprolensError
from reprolens.version import __version__ as __version__

if TYPE_CHECKING:
    from reprolens.collection.batch import batch as batch
    from reprolens.collection.batch import rescore_store as rescore_store
    from reprolens.collection.entries import read_entries as read_entries
    from reprolens.collection.export import export as export
    from reprolens.collection.pool import Cluster as Cluster
    from reprolens.collection.store import open_store as open_store
    from reprolens.collection.summary import summarize as summarize
    from reprolens.collection.triage import Selection as Selection
    from reprolens.collection.triage import triage as triage
    from reprolens.jobs.check import check as check
    from reprolens.jobs.diff import diff as diff
    from reprolens.jobs.diff import load_report as load_report
    from reprolens.jobs.gates import Gates as Gates
    from reprolens.jobs.paper import rate_paper as rate_paper
    from reprolens.jobs.paper import rate_papers as rate_papers
    from reprolens.jobs.rank import rank as rank
    from reprolens.jobs.run import run as run
    from reprolens.jobs.run import score_run as score_run
    from reprolens.jobs.weights import derive_weights as derive_weights
    from reprolens.outcome.options import Limits as Limits
    from reprolens.outcome.options import RunOptions as RunOptions
    from reprolens.paper.endpoint import Endpoint as Endpoint
    from reprolens.repair import fix as fix
    from reprolens.repair import run_and_repair as run_and_repair
    from reprolens.reports.reference import explain as explain
    from reprolens.reports.render import render as render
    from reprolens.results.collection import Entry as Entry
    from reprolens.results.report import Report as Report
    from reprolens.scoring.paper_rubric import load_paper_rubric as load_paper_rubric
    from reprolens.scoring.rubric import load_rubric as load_rubric
    from reprolens.study.corpus import study_corpus as study_corpus
    from reprolens.study.factors import study_factors as study_factors
    from reprolens.study.ratings import study_ratings as study_ratings
    from reprolens.study.sample import draw_sample as draw_sample

# Loaded on first use, so that `check` never pays for the stacks of other commands.
_HOMES = {
    "Cluster": "collection.pool",
    "Endpoint": "paper.endpoint",
    "Entry": "results.collection",
    "Gates": "jobs.gates",
    "Limits": "outcome.options",
    "Report": "results.report",
    "RunOptions": "outcome.options",
    "Selection": "collection.triage",
    "batch": "collection.batch",
    "check": "jobs.check",
    "derive_weights": "jobs.weights",
    "diff": "jobs.diff",
    "draw_sample": "study.sample",
    "explain": "reports.reference",
    "export": "collection.export",
    "fix": "repair",
    "load_paper_rubric": "scoring.paper_rubric",
    "load_report": "jobs.diff",
    "load_rubric": "scoring.rubric",
    "open_store": "collection.store",
    "rank": "jobs.rank",
    "rate_paper": "jobs.paper",
    "rate_papers": "jobs.paper",
    "read_entries": "collection.entries",
    "render": "reports.render",
    "rescore_store": "collection.batch",
    "run": "jobs.run",
    "run_and_repair": "repair",
    "score_run": "jobs.run",
    "study_corpus": "study.corpus",
    "study_factors": "study.factors",
    "study_ratings": "study.ratings",
    "summarize": "collection.summary",
    "triage": "collection.triage",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'reprolens' has no attribute {name!r}")
    return getattr(import_module(f"reprolens.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*_HOMES, "ReprolensError", "__version__"])
