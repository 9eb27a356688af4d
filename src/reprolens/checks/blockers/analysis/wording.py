"""Paths and confidence, as findings about files give them."""

import posixpath
from functools import lru_cache

from reprolens.checks.blockers.analysis.disk import is_absolute
from reprolens.checks.blockers.analysis.files import Run, Visit
from reprolens.facts.artifact import Facts
from reprolens.facts.code import ROOT, START
from reprolens.facts.shell import UNKNOWN
from reprolens.model.blockers import Confidence
from reprolens.model.location import Location


def shown(path: str) -> str:
    path = path.lstrip("/") if path.startswith(ROOT) else path.removeprefix(START + "/")
    return path.replace(UNKNOWN, "*").replace(START, ".")


def as_written(visit: Visit) -> str:
    access = visit.access
    path = access.source if access.action == "unpack" and access.source else access.path
    return shown(visit.path if path.startswith((ROOT, START)) else path)


@lru_cache(maxsize=1024)
def from_folder(path: str, folder: str) -> str:
    return posixpath.relpath("/" + path, "/" + folder)


def text_at(facts: Facts, at: Location) -> str:
    script = facts.script_at.get(at.path)
    return script.text.get(at.cell, "") if script else ""


def place_of(facts: Facts, visit: Visit) -> Location:
    """Where a helper opens whatever it is given, the fault lies with the statement that calls it."""
    access = visit.access
    script = facts.script_at.get(access.at.path)
    has_no_helpers = script is not None and script.runs_at_top_level and not script.public_definitions
    if access.via is None or (has_no_helpers and access.at.path != access.via.path):
        return access.at
    name = as_written(visit).rstrip("/").rpartition("/")[2]
    lines = text_at(facts, access.at).split("\n", access.at.line or 0)
    if access.at.line and name in "".join(lines[access.at.line - 1 : access.at.line]):
        return access.at
    is_named_there = name in text_at(facts, access.at) and name not in text_at(facts, access.via)
    is_used_elsewhere = access.at.path != access.via.path or name in text_at(facts, access.via)
    is_same_text = (access.at.path, access.at.cell) == (access.via.path, access.via.cell)
    return access.via if is_used_elsewhere and not (is_named_there or is_same_text) else access.at


def confidence_of(facts: Facts, run: Run, visit: Visit) -> Confidence:
    access = visit.access
    # A workflow engine makes files and folders, and chooses where a notebook runs.
    in_workflow = bool(facts.project.workflows) and run.step is None
    may_be_made = 0 if is_absolute(visit.path) else max(visit.doubts, 2 * in_workflow)
    # Outside the plan, we can only guess where a shell script or a test runs, and what an unknown call does.
    is_unclear = run.script.language == "shell" or run.script.has_tests or access.inferred
    is_guess = is_unclear and run.step is None and not run.script.notebook
    doubts = (not access.certain) + may_be_made + access.inferred + is_guess
    if may_be_made == 2 or doubts >= 3 or (is_guess and not is_absolute(visit.path)):
        return "low"
    return "medium" if doubts else "high"
