"""Gathers the evidence on each exhibit, the surest first."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from posixpath import join, normpath

from reprolens.facts.artifact import Facts
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.model.results import Exhibit
from reprolens.project.exhibits.article import Float, find_article, floats_of
from reprolens.project.exhibits.declared import read_declared
from reprolens.project.exhibits.labels import in_order, labels_in_name, labels_in_prose
from reprolens.project.exhibits.makers import Makers, base_name
from reprolens.project.exhibits.readme_map import readme_entries
from reprolens.project.layout import is_in
from reprolens.readers.paths import folder_of, name_of, suffix_of

_MAX_EXHIBITS, _MAX_LISTED = 300, 20


class _Traced:
    def __init__(self) -> None:
        self.steps: dict[str, list[str]] = defaultdict(list)
        self.files: dict[str, list[str]] = defaultdict(list)

    def add(self, labels: Iterable[str], steps: Sequence[str] = (), files: Sequence[str] = ()) -> None:
        for label in labels:
            self.steps[label] += steps
            self.files[label] += files


def trace_exhibits(facts: Facts, floats: Sequence[Float] | None = None) -> tuple[Exhibit, ...]:
    """`floats` are those of a paper that the user named, in place of the article that the artifact ships."""
    return _Tracer(facts).exhibits(floats)


class _Tracer:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._makers = facts, Makers(facts)
        self._renumbered: set[str] = set()
        """Labels in the names of files that the article shows under another number."""

    def exhibits(self, floats: Sequence[Float] | None) -> tuple[Exhibit, ...]:
        facts = self._facts
        declared = read_declared(facts.listing)[0]
        if floats is None:
            article = (
                declared.paper
                if declared.paper in facts.own
                else find_article(facts.listing, facts.own, or_pdf=False)
            )
            floats = floats_of(facts.listing, article) if article and suffix_of(article) != "pdf" else []
        named = _Traced()
        for output in declared.output:
            self._add_file(named, labels_in_prose(output.label), output.path)
        by_names = self._by_names()
        sources = [named, self._by_article(floats, by_names), self._by_readme(bool(floats)), by_names]
        captions = {item.label: item.caption for item in floats}
        labels = {label for source in sources for label in source.steps}
        if captions:  # The article knows its own exhibits, but seldom holds its supplement.
            labels = {*captions, *named.steps, *(label for label in labels if " S" in label)}
        exhibits = []
        for label in sorted(labels, key=in_order)[:_MAX_EXHIBITS]:
            telling = sources[:2] if label in self._renumbered else sources
            steps = next((source.steps[label] for source in telling if source.steps[label]), [])
            files = next((source.files[label] for source in telling if source.files[label]), [])
            exhibits.append(Exhibit(label, _first(steps), _first(files), captions.get(label, "")[:160]))
        return tuple(exhibits)

    def _add_file(self, traced: _Traced, labels: Sequence[str], path: str) -> None:
        writes = self._makers.of(path) if labels else []
        made = [write.path for write in writes if UNKNOWN not in write.path]
        traced.add(labels, self._makers.steps_of(writes), [path] if path in self._own or not made else made)

    @cached_property
    def _own(self) -> frozenset[str]:
        return frozenset(self._facts.own)

    @cached_property
    def _by_base_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._facts.own:
            found[name_of(path).partition(".")[0].lower()].append(path)
        return found

    def _located(self, name: str, near: str) -> str | None:
        """The artifact's file that a document means, with or without its suffix and folders."""
        namesakes = self._by_base_name.get(name_of(name).partition(".")[0].lower(), [])
        for ending in (f"/{normpath(join(folder_of(near), name))}", f"/{normpath(name).lstrip('./')}"):
            if found := [
                p
                for p in namesakes
                if f"/{p}".endswith(ending) or f"/{p}".rpartition(".")[0].endswith(ending)
            ]:
                return min(found, key=lambda path: (path in self._facts.script_at, len(path)))
        return None

    def _by_article(self, floats: Sequence[Float], by_names: _Traced) -> _Traced:
        traced = _Traced()
        for item in floats:
            traced.add([item.label])
            for name in item.files[:_MAX_LISTED]:
                self._add_file(traced, [item.label], self._located(name, item.path) or name)
            for name in item.files[:_MAX_LISTED] if not traced.steps[item.label] else ():
                # fig3.py draws fig3.pdf, whatever number the article gives it.
                namesakes = [
                    step for label in labels_in_name(name_of(name)) for step in by_names.steps.get(label, ())
                ]
                twins = [p for p in self._by_base_name.get(base_name(name), ()) if p in self._facts.script_at]
                steps = (
                    self._makers.naming(name)
                    or [s for p in twins for s in self._makers.steps_for(p)]
                    or namesakes
                )
                traced.add([item.label], steps)
            # A replication's code goes by the numbers of the original: 'Figure 2: Reproduction of Figure 3'.
            replicated = (
                labels_in_prose(item.caption[:45]) if re.match(r"(?i)rep(?:lic|rod)", item.caption) else []
            )
            if not traced.steps[item.label]:
                traced.add(
                    [item.label], [step for label in replicated for step in by_names.steps.get(label, ())]
                )
            spelled = {label for name in item.files for label in labels_in_name(name_of(name))}
            if spelled := spelled or set(replicated):
                self._renumbered |= set() if item.label in spelled else {item.label, *spelled}
        return traced

    def _by_readme(self, has_article: bool) -> _Traced:
        facts, traced = self._facts, _Traced()
        documented = defaultdict(list)
        for step in (*facts.plan.steps, *facts.plan.incomplete):
            if step.at and step.does_analysis and not step.absent:
                documented[step.at.path, step.at.line].append(step.path)
        for entry in readme_entries(facts.project.readme):
            if not entry.labels or (entry.cites_others and has_article):
                continue
            steps = [step for place in entry.lines for step in documented.get(place, ())]
            results = _Traced()
            for name in entry.names[:_MAX_LISTED]:
                path = self._located(name, entry.lines[0][0] if entry.lines else "")
                if path and (path in facts.script_at or path in facts.other_code):
                    steps += [] if is_in(path, "tests") else self._makers.steps_for(path)
                elif _is_result(name):
                    self._add_file(results, entry.labels, path or name)
            for label in entry.labels if steps or results.files or not entry.cites_others else ():
                # One sentence may pair several scripts with several exhibits.
                own = [
                    s for step in steps if label in labels_in_name(step) for s in self._makers.steps_for(step)
                ]
                files = [path for path in results.files[label] if labels_in_name(path) in ([], [label])]
                makers = self._makers.steps_of(write for path in files for write in self._makers.of(path))
                traced.add([label], own or [s for s in steps if s in makers] or steps or makers, files)
        return traced

    def _by_names(self) -> _Traced:
        facts, traced = self._facts, _Traced()
        for write in self._makers.writes:
            if _is_result(write.path) and (labels := labels_in_name(name_of(write.path))):
                traced.add(labels, self._makers.steps_of([write]), [write.path] * (UNKNOWN not in write.path))
        written = set(traced.steps)
        for step in facts.plan.steps:
            arguments = step.command.replace(name_of(step.path), "")
            traced.add(set(labels_in_name(arguments)) - written, [step.path])
        for path in (*facts.script_at, *facts.other_code):
            labels = labels_in_name(name_of(path)) or labels_in_name(name_of(folder_of(path)))
            if labels and not is_in(path, "tests", "docs", "tooling"):
                traced.add(set(labels) - written, self._makers.steps_for(path))
        named = set(traced.steps)
        for script in facts.scripts:
            for cell in script.notebook.prose if script.notebook else ():
                for heading in re.findall(r"(?im)^(?:#+ |\*\*).{0,40}(?:fig|tab).{0,120}", cell.text):
                    traced.add(set(labels_in_prose(heading)) - named, self._makers.steps_for(script.path))
        for path in facts.own:
            name = name_of(path).lower()
            if name.startswith(("fig", "tab")) and _is_result(path) and not is_in(path, "tests", "docs"):
                self._add_file(
                    traced, [label for label in labels_in_name(name) if label not in written], path
                )
        return traced


def _is_result(path: str) -> bool:
    kinds = ("picture", "delimited", "workbook", "tree", "markup", "text")
    return any(suffix_of(path) in words("results", f"{kind}_suffixes") for kind in kinds) or path.endswith(
        UNKNOWN
    )


def _first(paths: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(paths))[:_MAX_LISTED]
