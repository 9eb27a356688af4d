"""For reviewers: what to run and in what order, where each input comes from, and what a run needs."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

from reprolens.checks.blockers.analysis.disk import is_outside
from reprolens.checks.blockers.analysis.files import Run, Visit, failed_visits, judged_runs, made_elsewhere
from reprolens.checks.blockers.analysis.needs import needs
from reprolens.checks.blockers.analysis.wording import shown
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Access
from reprolens.facts.plan import PlanStep
from reprolens.facts.project import Section
from reprolens.model.inventory import Input, Inventory, ReadmeSection, Step
from reprolens.project.exhibits.tracing import trace_exhibits
from reprolens.readers.contents import is_lfs_pointer
from reprolens.readers.literals import is_url

MAX_SECTIONS = 200
MAX_WEIGHTS = 10
_SHELL_SYNTAX = re.compile(r"[|&;<>$`*?~(){}\n]|^\w+=")


def inventory(facts: Facts) -> Inventory:
    by_path: dict[str, Input] = {}
    for item in _inputs(facts):
        if item.path not in by_path or (item.status == "missing" != by_path[item.path].status):
            by_path[item.path] = item
    inputs = [_unless_restricted(facts, item) for _, item in sorted(by_path.items())]
    return Inventory(
        steps=tuple(listed for step in facts.plan.steps for listed in _listed(step)),
        inputs=tuple(inputs),
        needs=needs(facts, inputs),
        exhibits=trace_exhibits(facts),
        incomplete=tuple(listed for step in facts.plan.incomplete for listed in _listed(step)),
        left_out=facts.plan.left_out,
        readme=tuple(_outline(facts.project.readme.sections)),
        weights=tuple(dict.fromkeys(item.text for item in facts.project.outputs.weights))[:MAX_WEIGHTS],
    )


def _listed(step: PlanStep) -> Iterator[Step]:
    """Scripts that share an R session have one command, and are each listed with it."""
    is_entry = step.kind in ("workflow", "command") or (step.at and step.command)
    settings = "".join(f'{name}="{value}" ' for name, value in step.variables.items())
    for path in (step.path, *(call.script for call in step.calls if call.shares_session and call.script)):
        yield Step(
            path=path,
            kind="notebook" if step.kind == "notebook" else "entry_point" if is_entry else "script",
            language=step.language,
            reason=step.reason,
            command=_words(step.command),
            after=step.after,
            folder=step.folder,
            shell=f"export {settings.rstrip()}; {step.command}" if settings else step.command,
            role=step.kind if step.kind in ("build", "download", "preparation") else "analysis",
            at=step.at,
            absent=step.absent,
            lacks=step.lacks,
        )


def _words(command: str) -> tuple[str, ...]:
    if not _SHELL_SYNTAX.search(re.sub(r"'[^']*+'", "", command)):
        with suppress(ValueError):
            return tuple(shlex.split(command))
    return "bash", "-c", command


def _outline(sections: tuple[Section, ...]) -> Iterator[ReadmeSection]:
    counts = [section.words for section in sections[: 5 * MAX_SECTIONS]]
    for index, section in enumerate(sections[:MAX_SECTIONS]):
        words = counts[index]
        for later, count in zip(sections[index + 1 :], counts[index + 1 :], strict=False):
            if not section.heading or later.level <= section.level or later.at.path != section.at.path:
                break
            words += count
        yield ReadmeSection(section.heading, section.at, words)


def _unless_restricted(facts: Facts, item: Input) -> Input:
    restriction = facts.project.data.restriction_on(item.path) if item.status == "missing" else None
    return Input(item.path, "restricted", item.read_at, restriction.route) if restriction else item


def _inputs(facts: Facts) -> Iterator[Input]:
    failed = {id(visit) for _, visit in failed_visits(facts)}
    for run in judged_runs(facts):
        for visit in run.visits:
            is_input = (
                visit.access.action in ("read", "list", "unpack", "touch") and visit.status != "no-folder"
            )
            if is_input and visit.path and (visit.status != "absent" or id(visit) in failed):
                item = _input(facts, run, visit)
                if item.status != "missing" or not _may_be_made(facts, visit):
                    yield item
    traced = (event for trace in facts.traces for event in trace.events if isinstance(event, Access))
    for access in (*traced, *(access for script in facts.scripts for access in script.accesses)):
        if access.action == "read" and is_url(access.path):
            yield Input(shown(access.path), "downloaded", access.at, shown(access.path))
    yield from (Input(item.path, "missing", item.at) for item in facts.plan.absences if item.role == "input")


def _may_be_made(facts: Facts, visit: Visit) -> bool:
    """By a program that ran earlier and whose code was not read. It is then neither missing nor generated."""
    is_beyond_reach = is_outside(visit.path) or facts.project.data.restriction_on(visit.path)
    return visit.doubts == 2 and not is_beyond_reach


def _input(facts: Facts, run: Run, visit: Visit) -> Input:
    path, at = shown(visit.path), visit.access.at
    if visit.status == "shipped":
        return Input(path, "missing" if is_lfs_pointer(facts.listing, visit.path) else "shipped", at)
    maker = (visit.maker.at.path, visit.maker) if visit.maker else made_elsewhere(facts, run, visit.path)
    if maker is None or (not visit.maker and maker[0] == run.script.path):
        return Input(path, "missing", at)
    script, access = maker
    if access.action == "download":
        return Input(
            path,
            "downloaded",
            at,
            shown(access.source) if is_url(access.source or "") and access.source else script,
        )
    return Input(path, "generated", at, script)
