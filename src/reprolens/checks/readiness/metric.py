"""What a metric is, and the helpers that metrics share."""

from collections.abc import Callable, Iterable
from inspect import cleandoc

from msgspec import Struct
from msgspec.structs import replace

from reprolens.facts.artifact import Facts
from reprolens.model.location import Location
from reprolens.model.readiness import Advice, Evidence, Measures, Observation

MAX_EVIDENCE = 20


class Metric(Struct, frozen=True):
    """A pure function from facts to an observation. `doc` is what users read about it."""

    id: str
    doc: str
    function: Callable[[Facts], Observation]

    def __call__(self, facts: Facts) -> Observation:
        observed = self.function(facts)
        left_out = len(observed.evidence) - MAX_EVIDENCE
        if left_out <= 0:
            return observed
        return replace(observed, evidence=(*observed.evidence[:MAX_EVIDENCE], note(f"and {left_out:,} more")))


def metric(function: Callable[[Facts], Observation]) -> Metric:
    """The function's name is the metric's id, and its docstring is the metric's documentation."""
    return Metric(function.__name__, cleandoc(function.__doc__ or ""), function)


def seen(where: Location | str, message: str) -> Evidence:
    """Evidence at a place, or in a whole file."""
    return Evidence.at(Location(where) if isinstance(where, str) else where, message)


def note(message: str) -> Evidence:
    """Evidence with no place, such as something sought in vain."""
    return Evidence.at(None, message)


def advise(text: str, **reaches: Measures) -> Advice:
    """One sentence, with the measures that following it would give each metric that it moves."""
    return Advice(text, reaches)


def scored(measures: Measures, evidence: Iterable[Evidence], advice: Advice | None = None) -> Observation:
    return Observation("scored", measures, tuple(evidence), advice)


def not_applicable(reason: str) -> Observation:
    return Observation("not_applicable", evidence=(note(reason),))


def unknown(facts: Facts, needed: Callable[[str], object]) -> Observation | None:
    """For a metric that found no file to judge: `unknown` if files that it needs could not be read."""
    evidence = [seen(item.path, f"not read: {item.reason}") for item in facts.unread if needed(item.path)]
    return Observation("unknown", evidence=tuple(evidence)) if evidence else None


def share_clean(total: int, faulty: int) -> Measures:
    return {"share": (total - faulty) / total}


def some(names: Iterable[str], shown: int = 3) -> str:
    """'a', 'a and b', 'a, b, c and 4 more'."""
    distinct = list(dict.fromkeys(names))
    if len(distinct) > shown + 1:
        distinct[shown:] = [f"{len(distinct) - shown:,} more"]
    return " and ".join(filter(None, [", ".join(distinct[:-1]), *distinct[-1:]]))
