"""Find out whether research can be reproduced."""

from reprolens.errors import ReprolensError as ReprolensError
from reprolens.version import __version__ as __version__

# Lazy, so that `check` never pays for the stacks of other commands.
lazy from reprolens.collection.batch import batch as batch
lazy from reprolens.collection.batch import rescore_store as rescore_store
lazy from reprolens.collection.entries import read_entries as read_entries
lazy from reprolens.collection.export import export as export
lazy from reprolens.collection.pool import Cluster as Cluster
lazy from reprolens.collection.store import open_store as open_store
lazy from reprolens.collection.summary import summarize as summarize
lazy from reprolens.collection.triage import Selection as Selection
lazy from reprolens.collection.triage import triage as triage
lazy from reprolens.jobs.check import check as check
lazy from reprolens.jobs.diff import diff as diff
lazy from reprolens.jobs.diff import load_report as load_report
lazy from reprolens.jobs.gates import Gates as Gates
lazy from reprolens.jobs.paper import rate_paper as rate_paper
lazy from reprolens.jobs.paper import rate_papers as rate_papers
lazy from reprolens.jobs.rank import rank as rank
lazy from reprolens.jobs.run import score_run as score_run
lazy from reprolens.jobs.weights import derive_weights as derive_weights
lazy from reprolens.model.collection import Entry as Entry
lazy from reprolens.model.report import Report as Report
lazy from reprolens.paper.endpoint import Endpoint as Endpoint
lazy from reprolens.repair import fix as fix
lazy from reprolens.repair import run_and_repair as run_and_repair
lazy from reprolens.repair.rungs import run as run
lazy from reprolens.reports.reference import explain as explain
lazy from reprolens.reports.render import render as render
lazy from reprolens.sandbox.options import Limits as Limits
lazy from reprolens.sandbox.options import RunOptions as RunOptions
lazy from reprolens.scoring.paper_rubric import load_paper_rubric as load_paper_rubric
lazy from reprolens.scoring.rubric import load_rubric as load_rubric
lazy from reprolens.study.corpus import study_corpus as study_corpus
lazy from reprolens.study.factors import study_factors as study_factors
lazy from reprolens.study.ratings import study_ratings as study_ratings
lazy from reprolens.study.sample import draw_sample as draw_sample
