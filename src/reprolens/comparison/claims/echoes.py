"""Finds the shipped file from which a run may only have repeated a number."""

import re
from collections.abc import Callable
from functools import cached_property

from reprolens.comparison.claims.labelling import Seen
from reprolens.comparison.claims.sightings import Sighting
from reprolens.comparison.claims.statements import Statement
from reprolens.comparison.claims.terms import label_terms, terms, vocabulary
from reprolens.comparison.formats import format_of
from reprolens.comparison.numbers import NUMBER, last_place, needed_digits, plain, significant_digits
from reprolens.comparison.provenance import Provenance
from reprolens.project.layout import is_in
from reprolens.readers.paths import stem_of

_MAX_FILES = 200


class Echoes:
    def __init__(self, provenance: Provenance, read_shipped: Callable[[str], list[Sighting]]) -> None:
        self._provenance, self._read_shipped = provenance, read_shipped

    def origin(self, statement: Statement, seen: Seen) -> str:
        """Empty if there is none."""
        # A script that holds the claim itself shows nothing by printing it.
        if 1 < needed_digits(seen.value) <= significant_digits(statement.number):
            for value in (seen.value, seen.value * 100, seen.value / 100):
                if script := self._literals.get(f"{abs(value):.12g}"):
                    return script
        provenance, slack = self._provenance, 0.5001 * last_place(seen.sighting.text)
        for path, sightings in self._shipped.items():
            if seen.source.name in provenance.written and not provenance.was_read_before(
                path, seen.source.name
            ):
                continue
            holds_results = is_in(path, "results") or format_of(path) == "markup"
            holds_results |= not terms(stem_of(path)).isdisjoint(
                vocabulary("expected") | {"readme", "output", "log"}
            )
            for item in sightings:
                if any(abs(float(item.text) * scale - seen.value) <= slack for scale in (1, 100, 0.01)):
                    # Any value turns up somewhere in input data. There the name must agree too.
                    is_metric = label_terms(f"{item.name} {item.row}") & seen.near & vocabulary("metrics")
                    if (
                        is_metric
                        or (holds_results and len(sightings) < 2000)
                        or item[:3] == seen.sighting[:3]
                    ):
                        return path
        return ""

    @cached_property
    def _literals(self) -> dict[str, str]:
        return {
            f"{abs(float(plain(token))):.12g}": path
            for path, text in self._provenance.code.items()
            for token in NUMBER.findall(re.sub(r"(?m)(?:^|\s)#.*", "", text))
        }

    @cached_property
    def _shipped(self) -> dict[str, list[Sighting]]:
        provenance = self._provenance
        read = [p for p in provenance.read if p not in provenance.code and format_of(p) != "picture"]
        read.sort(key=lambda path: not is_in(path, "results"))
        return {path: self._read_shipped(path) for path in read[:_MAX_FILES]}
