"""The files that the plan's commands name and the artifact lacks."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from reprolens.ecosystems.install_commands import read_installs
from reprolens.facts.plan import Absence, Call, PlanStep
from reprolens.facts.shell import UNKNOWN
from reprolens.project.layout import Layout, joined
from reprolens.project.plan.calls import written_by
from reprolens.project.plan.documented import TOLD, DocumentReader
from reprolens.project.plan.graph import is_code
from reprolens.project.plan.placeholders import stands_for_value
from reprolens.project.plan.workflow_steps import Workflows
from reprolens.readers.paths import name_of

_SETTINGS_OPTION = re.compile(r"--?(?:config|cfg|conf|params|settings)(?:[-_]?(?:file|path))?")
_SETTINGS_SUFFIXES = (".yaml", ".yml", ".json", ".toml", ".cfg", ".ini", ".gin")


def settle_absences(steps: list[PlanStep], workflows: Workflows) -> tuple[list[PlanStep], list[Absence]]:
    """A call's script stays absent only where no rule, build or download before it may make it."""
    made: set[str] = set()
    settled, absences = [], []
    may_hold_more = False
    for step in steps:
        made.update(step.makes, written_by(step.calls))
        calls = [replace(call, absent=_stays_absent(call, step, made)) for call in step.calls]
        settled.append(replace(step, calls=tuple(calls)))
        found = [
            item for item in workflows.absences.get((step.folder, step.command), ()) if item.path not in made
        ]
        found += [
            item for call in calls for item in _settings(call, workflows.layout) if item.path not in made
        ]
        absences += [replace(item, certain=item.certain and not may_hold_more) for item in found]
        for call in calls:
            if call.absent and call.script:
                # A sentence may speak of a file of another project.
                is_certain = call.command.certain and not call.command.guarded and step.reason != TOLD
                absences.append(Absence(call.script, "script", call.command.at, is_certain))
        if step.absent and step.at and not any(call.absent for call in calls):
            absences.append(Absence(step.path, "script", step.at))
        may_hold_more |= step.kind != "build"
    return settled, absences


def _stays_absent(call: Call, step: PlanStep, made: set[str]) -> bool:
    if call.script == step.path:
        return step.absent
    return call.absent and call.script not in made and is_code(call.script or "")


def _settings(call: Call, layout: Layout) -> Iterator[Absence]:
    """A script may look for a bare name in a folder of its own, so only a name that is nowhere counts."""
    given = [part for word in call.arguments for part in word.split("=", 1)]
    for option, value in pairwise(given):
        if _SETTINGS_OPTION.fullmatch(option) and value.endswith(_SETTINGS_SUFFIXES) and not call.absent:
            path = joined(call.folder, value)
            if not layout.may_have(path) and not layout.files.named(name_of(value).lower()):
                yield Absence(path, "settings", call.command.at)


def absent_dependency_files(document: DocumentReader) -> Iterator[Absence]:
    layout = document.layout
    for line in document.installs:
        for given in (name for install in read_installs([line.command]) for name in install.files):
            is_written = any(word.endswith(given) for word in line.command.words)
            if (
                not is_written
                or "://" in given
                or UNKNOWN in given
                or {"*", "[", "{"} & set(given)
                or stands_for_value(given)
            ):
                continue
            path, tail = joined(line.folder, given), "/" + given.lstrip("./")
            # The reader finds a file of that name in another folder.
            is_elsewhere = any(
                f"/{other}".endswith(tail) for other in layout.files.named(name_of(given).lower())
            )
            if not layout.may_have(path) and not is_elsewhere and not document.terminal.is_brought(given):
                yield Absence(path, "environment", line.command.at, not line.alternative)
