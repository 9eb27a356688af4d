"""Which shipped file a written one is compared with, and which shipped results are left over."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property

from reprolens.comparison.formats import format_of
from reprolens.comparison.provenance import Provenance
from reprolens.facts.artifact import Facts
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.model.results import Exhibit
from reprolens.project.exhibits.declared import Declared
from reprolens.project.exhibits.makers import Makers
from reprolens.project.layout import is_in
from reprolens.readers.paths import folder_of, name_of, stem_of, suffix_of


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z\d]+", text.lower())


def is_expected(path: str) -> bool:
    """Its name or folder says that it is what a run should give."""
    return not {"expected", "golden", "reference", "ref"}.isdisjoint(_words(path)) and not is_in(
        path, "tests", "data"
    )


def _name(path: str) -> tuple[str, ...]:
    """'fit.csv', 'expected_fit.csv' and 'fit.csv.expected' have one. So has a picture in any format."""
    said = [word for word in _words(name_of(path)) if word not in ("expected", "golden", "reference", "ref")]
    return (*said[:-1], "picture") if format_of(path) == "picture" else tuple(said)


def _is_twin(one: str, other: str) -> bool:
    """Of two namesakes: one figure in two formats."""
    return folder_of(one) == folder_of(other) and format_of(one) == "picture"


def _place(path: str) -> tuple[str, ...]:
    """The words of its folders that tell it from a namesake, such as 'seed2'."""
    neutral = words("results", "expected") | words("results", "neutral_folders")
    return tuple(word for word in _words(folder_of(path)) if word not in neutral)


class Pairing:
    def __init__(self, facts: Facts, provenance: Provenance, declared: Declared) -> None:
        self._facts, self._provenance, self._declared = facts, provenance, declared
        self._written_names = Counter(map(_name, provenance.written))

    @cached_property
    def _left_alone(self) -> dict[tuple[str, ...], list[str]]:
        found = defaultdict(list)
        for path in self._facts.own:
            if path not in self._provenance.written and _name(path) in self._written_names:
                found[_name(path)].append(path)
        return found

    def counterparts(self, path: str) -> list[str]:
        """The file at its own path, and one that is kept elsewhere as what to expect."""
        if named := [item.expected for item in self._declared.output if item.expected and item.matches(path)]:
            return named[:1]
        own = [path] if path in self._provenance.shipped else []
        namesakes = self._left_alone.get(_name(path), [])
        namesakes = [other for other in namesakes if suffix_of(other) == suffix_of(path)] or namesakes
        kept = [
            other
            for other in namesakes
            if is_expected(other) or (not own and (self._holds_results(other) or _is_twin(other, path)))
        ]
        alike = [other for other in kept if _place(other) == _place(path)]
        if not alike and self._written_names[_name(path)] == 1:
            alike = [other for other in kept if is_expected(other) or not _place(other)]
        best = [other for other in alike if is_expected(other)] or alike
        return own + (best if len(best) == 1 else [])

    @staticmethod
    def _holds_results(path: str) -> bool:
        in_article = not words("results", "article").isdisjoint(_words(folder_of(path)))
        return (is_in(path, "results") or in_article) and not is_in(path, "tests")

    def expected_printout(self, step: str, is_only_step: bool) -> str | None:
        """A file such as expected_output.txt, or expected/train.out for train.py."""
        fillers = {"output", "outputs", "stdout", "out", "txt", "log", "result", "results"}
        for path in self._facts.own:
            if "expect" in path.lower() and format_of(path) in ("log", "text") and is_expected(path):
                said = set(_name(path)) - fillers
                if said == set(_words(stem_of(step))) or (is_only_step and not said):
                    return path
        return None

    def results(self, exhibits: Collection[Exhibit], steps: Collection[str], *, whole: bool) -> Iterator[str]:
        """The shipped results that `steps` should have made. For the `whole` plan, any shipped result."""
        facts, shipped = self._facts, self._provenance.shipped
        named = self._declared.output
        if named and whole:
            for item in named:
                made = any(map(item.matches, self._provenance.written))
                yield from [*filter(item.matches, facts.own)] or ([] if made else [item.path])
            return
        traced = (exhibit for exhibit in exhibits if not set(exhibit.steps).isdisjoint(steps))
        yield from (path for exhibit in traced for path in exhibit.files if path in shipped)
        for write in Makers(facts).writes:
            if write.step in steps and write.certain and UNKNOWN not in write.path and write.path in shipped:
                yield write.path
        folders = tuple(f"{folder}/" for folder in facts.project.outputs.folders)
        for path in facts.own if whole else ():
            if (path.startswith(folders) or is_expected(folder_of(path))) and _is_result(path):
                yield path


def _is_result(path: str) -> bool:
    said = _words(name_of(path))
    is_other = (
        "readme" in said or name_of(path)[0] == "." or not words("layout", "decorations").isdisjoint(said)
    )
    return format_of(path) != "other" and suffix_of(path) not in ("yml", "yaml") and not is_other
