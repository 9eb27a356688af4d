"""Whether a number of the run is labelled as the quantity that a statement gives."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from reprolens.comparison.claims.sightings import Sighting
from reprolens.comparison.claims.statements import Statement
from reprolens.comparison.claims.terms import (
    Terms,
    is_named,
    label_terms,
    strong_metrics,
    terms,
    vocabulary,
)

_NAME = re.compile(r"(?<=\w )[A-Z][\w-]+|\b[A-Z][a-z]*[A-Z\d][\w-]*")


class Source(NamedTuple):
    """A file that the run wrote, what a step printed, or what a cell showed."""

    name: str
    step: str
    sightings: list[Sighting]
    reruns: Sequence[list[Sighting]] = ()
    finished: bool = True


class Seen(Struct, frozen=True, dict=True):
    value: float
    sighting: Sighting
    source: Source

    @cached_property
    def near(self) -> Terms:
        return label_terms(self.sighting.name) | label_terms(self.sighting.row)

    @cached_property
    def around(self) -> Terms:
        return self.near | label_terms(self.sighting.heading) | label_terms(self.source.name)


def is_labelled(statement: Statement, seen: Seen) -> bool:
    """The sighting names the statement's quantity, and its row."""
    wanted = terms(f"{statement.row} {statement.column}") - vocabulary("generic")
    metrics = wanted & vocabulary("metrics") or terms(statement.context) & vocabulary("metrics")
    own_metrics = label_terms(seen.sighting.name) & vocabulary("metrics")
    if (own_metrics and own_metrics.isdisjoint(metrics)) or not wanted & seen.near:
        return False
    return is_named(statement.row, seen.around) and is_named(statement.column, seen.around)


def telling_labels(labels: set[str]) -> list[str]:
    return [label for label in labels if any(map(str.isalpha, terms(label) - vocabulary("generic")))][:100]


def is_another(statement: Statement, seen: Seen, labels: dict[str, list[str]]) -> bool:
    """It is labelled as another quantity, or as another row or column of the same table."""
    strong = strong_metrics()
    theirs = label_terms(seen.sighting.name) & strong
    ours = terms(f"{statement.row} {statement.column}") & strong
    if theirs and ours and theirs.isdisjoint(ours | terms(statement.context)):
        return True
    if not vocabulary("settings").isdisjoint(label_terms(seen.sighting.name)) and not theirs:
        return terms(f"{statement.row} {statement.column}").isdisjoint(terms(seen.sighting.name))
    for side in ("row", "column") if statement.in_table else ():
        near = seen.near
        if not is_named(getattr(statement, side), seen.around) and any(
            is_named(x, near) for x in labels[side]
        ):
            return True
    return False


def has_its_names(statement: Statement, seen: Seen) -> bool:
    """A sentence may name a data set or a method. A run on others says nothing of it."""
    names = [] if statement.in_table else _NAME.findall(statement.context)
    return all(
        is_named(name, seen.around | label_terms(seen.source.step))
        for name in names
        if terms(name).isdisjoint(vocabulary("metrics") | {"table", "figure"})
    )
