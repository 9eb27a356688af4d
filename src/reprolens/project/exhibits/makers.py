"""Which step writes a file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from posixpath import join, normpath
from typing import NamedTuple

from reprolens.facts.artifact import Facts
from reprolens.facts.code import ROOT, START, Access
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of


class Write(NamedTuple):
    step: str
    """A step of the plan, or else a script that no step starts."""
    path: str
    """From the artifact's root. It may hold UNKNOWN."""
    certain: bool


def base_name(path: str) -> str:
    """In lower case, without the suffix of a figure or table: an article often shows a converted copy."""
    suffix = suffix_of(path)
    is_suffix = suffix in words("results", "picture_suffixes") or (suffix.isalpha() and len(suffix) <= 4)
    return (stem_of(path) if is_suffix else name_of(path)).lower().removesuffix("-eps-converted-to")


class Makers:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    @cached_property
    def _steps_that_run(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        steps = self._facts.plan.steps
        for step in steps:
            for call in step.calls:
                found[call.script or step.path].append(step.path)
        for trace in self._facts.traces:
            for path in trace.files:
                found[path].append(steps[trace.step].path)
        return found | {step.path: [step.path] for step in steps}

    def steps_for(self, script: str) -> list[str]:
        return list(dict.fromkeys(self._steps_that_run.get(script, [script])))

    @cached_property
    def writes(self) -> list[Write]:
        facts = self._facts
        found = [
            write
            for trace in facts.traces
            for write in _writes(facts.plan.steps[trace.step].path, trace.folder, trace.events)
        ]
        followed = {path for trace in facts.traces for path in trace.files}
        folders = {step.path: step.folder for step in facts.plan.steps}
        for script in facts.scripts:
            if script.path not in followed and not script.has_tests:
                for step in self.steps_for(script.path):
                    found += _writes(step, folders.get(step, folder_of(script.path)), script.accesses)
        return list(dict.fromkeys(found))

    @cached_property
    def _by_name(self) -> dict[str, list[Write]]:
        found = defaultdict(list)
        for write in self.writes:
            found[base_name(write.path)].append(write)
        return found

    @cached_property
    def _patterns(self) -> list[str]:
        """Names with unknown parts, the most telling first. 'fig' and a number could be any figure."""
        names = [name for name in self._by_name if UNKNOWN in name and name.count(UNKNOWN) <= 5]
        return sorted(
            (n for n in names if len(re.findall("[a-z]", n)) >= 3), key=lambda n: -len(n.replace(UNKNOWN, ""))
        )

    def of(self, path: str) -> list[Write]:
        """The writes that make this file, or one of its name in another folder or format."""
        name = base_name(path)
        if name not in self._by_name:
            fits = (
                p
                for p in self._patterns
                if re.fullmatch(".{0,60}?".join(map(re.escape, p.split(UNKNOWN))), name)
            )
            name = next(fits, "")
        is_picture = suffix_of(path) in words("results", "picture_suffixes")
        writes = [
            write
            for write in self._by_name.get(name, ())
            if not is_picture
            or not suffix_of(write.path).isalpha()
            or suffix_of(write.path) in words("results", "picture_suffixes")
        ]
        nearest = max((_shared_folders(write.path, path) for write in writes), default=0)
        return [write for write in writes if _shared_folders(write.path, path) == nearest]

    def naming(self, path: str) -> list[str]:
        """The one script that spells this file's name in a string, for a write that could not be followed."""
        if len(name := base_name(path)) < 5:
            return []
        spelled = re.compile(rf"""['"/]{re.escape(name)}(?:\.(?:png|pdf|eps|svg|jpe?g|tex|tiff?))?['"]""")
        scripts = [script for script, text in self._texts.items() if name in text and spelled.search(text)]
        return self.steps_for(scripts[0]) if len(scripts) == 1 else []

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {script.path: "\n".join(script.text.values()).lower() for script in self._facts.scripts}


def _writes(step: str, start: str, events: tuple[object, ...]) -> Iterator[Write]:
    folder = start
    for event in events:
        if isinstance(event, Access) and event.action in ("write", "chdir"):
            if event.path.startswith(ROOT):
                path = event.path.removeprefix(ROOT)
            elif event.path.startswith(START):
                path = join(start, event.path.removeprefix(START).lstrip("/"))
            else:
                path = join(folder, event.path)
            if event.action == "chdir":
                folder = path
            else:
                yield Write(step, normpath(path), event.certain)


def _shared_folders(one: str, other: str) -> int:
    return len(set(folder_of(one).lower().split("/")) & set(folder_of(other).lower().split("/")) - {""})
