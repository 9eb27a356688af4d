"""Continuous integration that has a job to run."""

from collections.abc import Iterator
from functools import partial
from posixpath import join
from typing import Any

from reprolens.facts.code import Mention
from reprolens.knowledge.vocabulary import table
from reprolens.model.location import Location
from reprolens.project.layout import Layout
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, line_of, load_yaml


def _ci_files(layout: Layout) -> Iterator[tuple[str, str]]:
    """Each system with one of its files."""
    top = {path.lower(): path for path in layout.top}
    for system, known in table("automation")["ci"].items():
        for home in dict.fromkeys(["", layout.home]):
            for given in known.get("paths", "").split():
                path = join(home, given)
                if path.lower() in top or ("/" in given and layout.find(path) == path):
                    yield system, top.get(path.lower(), path)
            for folder in known.get("folders", "").split():
                inside = layout.inside(join(home, folder))
                yield from ((system, path) for path in inside if path.endswith((".yml", ".yaml")))
    yield from (("Jenkins", path) for path in layout.files.named("jenkinsfile"))


def read_ci(layout: Layout) -> tuple[tuple[Mention, ...], tuple[str, ...]]:
    """One job of each system, and the files that could not be read."""
    files = layout.files
    jobs: dict[str, Mention] = {}
    unread = []
    for system, path in _ci_files(layout):
        if system in jobs:
            continue
        line = files.attempt(path, partial(_job_line, files, system))
        if line:
            jobs[system] = Mention(system, Location(path, None, line))
        elif path in files.unread:
            unread.append(path)
    return tuple(jobs.values()), tuple(unread)


def _job_line(files: ProjectFiles, system: str, path: str) -> int | None:
    text = files.text(path)
    if system == "Jenkins":
        lines = enumerate(text.split("\n"), 1)
        return next((n for n, line in lines if "stage" in line and not line.lstrip().startswith("//")), None)
    known, data = table("automation")["ci"][system], as_dict(load_yaml(text))
    groups: list[dict[str, Any]] = [as_dict(data, key) for key in known.get("jobs", "").split()] or [data]
    steps = known.get("steps", "").split()
    for name, job in (item for group in groups for item in group.items()):
        if name[:1] != "." and any(as_dict(job).get(key) for key in steps):
            return line_of(name) or 1
    return next(
        (line_of(key) or 1 for key in data if key in known.get("top", "").split() and data[key]), None
    )
