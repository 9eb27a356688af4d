"""Paths and confidence, as findings about files give them."""

import posixpath

from reprolens.blockers.runs.files import Run, Visit
from reprolens.readers.facts.code import ROOT, START
from reprolens.readers.facts.shell import UNKNOWN
from reprolens.results.blockers import Confidence


def shown(path: str) -> str:
    path = path.lstrip("/") if path.startswith(ROOT) else path.removeprefix(START + "/")
    return path.replace(UNKNOWN, "*").replace(START, ".")


def as_written(visit: Visit) -> str:
    access = visit.access
    path = access.source if access.action == "unpack" and access.source else access.path
    return shown(visit.path if path.startswith((ROOT, START)) else path)


def from_folder(path: str, folder: str) -> str:
    return posixpath.relpath("/" + path, "/" + folder)


def confidence_of(run: Run, visit: Visit) -> Confidence:
    access = visit.access
    doubts = (not access.certain) + visit.murky + access.inferred + (run.script.language == "shell")
    return "high" if not doubts else "medium" if doubts < 3 else "low"
