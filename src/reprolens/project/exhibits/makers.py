"""Which step writes a file."""

import glob
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from posixpath import join, normpath
from typing import NamedTuple

from reprolens.facts.artifact import Facts
from reprolens.facts.code import ROOT, START, Access
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.project.exhibits.labels import labels_in_name
from reprolens.project.layout import is_in
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of

_DIGITS = re.compile(r"[\d.]+")


class Write(NamedTuple):
    step: str
    """A step of the plan, or else a script that no step starts."""
    path: str
    """From the artifact's root. It may hold UNKNOWN."""
    certain: bool
    script: str
    """The file in which the write stands."""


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
        steps, known = self._steps_that_run.get(script, []), self._facts.script_at.get(script)
        is_module = steps and known and not known.runs_at_top_level
        return list(dict.fromkeys(steps if is_module else [*steps, script]))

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
        reached = {name_of(write.path) for write in found}
        for script in facts.scripts:
            for step in (
                ()
                if script.has_tests or is_in(script.path, "tests")
                else self._steps_that_run.get(script.path, [script.path])
            ):
                for write in _writes(step, folders.get(step, folder_of(script.path)), script.accesses):
                    if script.path not in followed:
                        found.append(write)
                    elif name_of(write.path) not in reached:  # Other arguments would lead to it.
                        found.append(write._replace(certain=False))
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
            fits = (p for p in self._patterns if fnmatchcase(name, glob.escape(p).replace(UNKNOWN, "*")))
            name = next(fits, "") or self._renamed(name)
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

    def _renamed(self, name: str) -> str:
        """An article may show 'raster.png' as 'renewal_raster.png', or with another setting's number."""
        bare = _DIGITS.sub("#", name)
        alike = [
            other
            for other in self._by_name
            if len(re.findall("[a-z]", other)) >= 6
            and not labels_in_name(other)
            and (_DIGITS.sub("#", other) == bare or name.endswith((f"_{other}", f"-{other}")))
        ]
        is_one_maker = len({write.script for other in alike for write in self._by_name[other]}) == 1
        return alike[0] if is_one_maker else ""

    def steps_of(self, writes: Iterable[Write]) -> list[str]:
        """The steps, and then the scripts that a master script starts to do the writing."""
        writes = list(writes)
        started = (self._facts.script_at.get(write.script) for write in writes)
        return [*(write.step for write in writes), *(s.path for s in started if s and s.runs_at_top_level)]

    def naming(self, path: str) -> list[str]:
        """The scripts that spell this file's name: its write may not be followed, or be commented out."""
        if len(name := base_name(path)) < 5:
            return []
        spelled = re.compile(rf"""['"/]{re.escape(name)}(?:\.(?:png|pdf|eps|svg|jpe?g|tex|tiff?))?['"]""")
        scripts = [script for script, text in self._texts.items() if name in text and spelled.search(text)]
        return [step for script in scripts for step in self.steps_for(script)] if len(scripts) <= 3 else []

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
                yield Write(step, normpath(path), event.certain, event.at.path)


def _shared_folders(one: str, other: str) -> int:
    return len(set(folder_of(one).lower().split("/")) & set(folder_of(other).lower().split("/")) - {""})
