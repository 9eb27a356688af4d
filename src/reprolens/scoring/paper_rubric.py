"""The paper rubric: criteria, their levels, weights, minimum levels and the threshold."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import pairwise
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from reprolens.errors import ReprolensError
from reprolens.ranking.ratings import ID_NAMES, RATER_NAMES, TITLE_NAMES, Scale
from reprolens.readers.tables import name_key
from reprolens.scoring import yaml_file

FAMILY = "paper"
MAX_CRITERIA = 50
PUBLISHED_SCENARIOS = {"s1": "equal", "s2": "artifacts", "s3": "methods"}

Share = Annotated[float, Meta(ge=0, le=1)]
Amount = Annotated[float, Meta(ge=0, le=1e9)]


class CriterionRule(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`levels` words each level from 0 up. `values` is what each is worth; by default level / maximum."""

    levels: Annotated[tuple[str, ...], Meta(min_length=2, max_length=11)]
    title: str = ""
    aliases: tuple[str, ...] = ()
    values: tuple[Share, ...] = ()

    def __post_init__(self) -> None:
        if self.values and len(self.values) != len(self.levels):
            raise ValueError(f"{len(self.levels)} levels need as many values, not {len(self.values)}")
        if any(lower > higher for lower, higher in pairwise(self.values)):
            raise ValueError("values must not fall from one level to the next")

    @property
    def max(self) -> int:
        return len(self.levels) - 1


class PaperRubric(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    schema: Literal[1] = 1
    name: str
    version: str
    description: str
    threshold: Annotated[float, Meta(ge=0, lt=1)]
    weights: str | dict[str, Amount]
    """A scenario's name, or a weight for every criterion. Only their ratios matter."""
    require: dict[str, Amount] = {}
    """Minimum levels that nothing else can make up for."""
    criteria: Annotated[dict[str, CriterionRule], Meta(max_length=MAX_CRITERIA)]
    scenarios: dict[str, dict[str, Amount]]

    def raw_weights(self) -> dict[str, float]:
        """The weights in force, in the order of the criteria. One that a scenario omits gets its mean."""
        given = self.scenarios[self.weights] if isinstance(self.weights, str) else self.weights
        mean = sum(given.values()) / len(given)
        return {name: given.get(name, mean) for name in self.criteria}

    def shares(self) -> dict[str, float]:
        """The weights in force, summing to 1."""
        weights = self.raw_weights()
        total = sum(weights.values())
        return {name: weight / total for name, weight in weights.items()}

    def scales(self) -> list[Scale]:
        """What a table of ratings holds. A criterion that cannot affect the result may be left out."""
        weights = self.raw_weights()
        return [
            Scale(name, (rule.title, *rule.aliases), rule.levels, not (weights[name] or name in self.require))
            for name, rule in self.criteria.items()
        ]


PaperRubricSource = PaperRubric | str | os.PathLike[str] | None


def load_paper_rubric(
    source: PaperRubricSource = None,
    *,
    weights: str | Mapping[str, float] | None = None,
    threshold: float | None = None,
    require: Mapping[str, float] | None = None,
) -> PaperRubric:
    """A bundled rubric by name, or a YAML file that overrides one, with the caller's settings on top."""
    if source is None:
        rubric = _default()
    elif isinstance(source, PaperRubric):
        rubric = source
    else:
        rubric = _checked(yaml_file.load(FAMILY, source, PaperRubric), f"Rubric {source}: ")
    changes: dict[str, object] = {}
    if weights is not None:
        changes["weights"] = (
            weights if isinstance(weights, str) else _by_criterion(rubric, weights, "weights")
        )
    if threshold is not None:
        if not 0 <= threshold < 1:
            raise ReprolensError(f"threshold: {threshold:g} is not at least 0 and below 1")
        changes["threshold"] = float(threshold)
    if require:
        changes["require"] = rubric.require | _by_criterion(rubric, require, "require")
    return _checked(msgspec.structs.replace(rubric, **changes), "") if changes else rubric


@cache
def _default() -> PaperRubric:
    return yaml_file.load(FAMILY, "default", PaperRubric)


def _by_criterion(rubric: PaperRubric, given: Mapping[str, float], field: str) -> dict[str, float]:
    """Take a criterion under any of its names."""
    known = {key: scale.name for scale in rubric.scales() for key in scale.headings()}
    named: dict[str, float] = {}
    for typed, amount in given.items():
        name = known.get(name_key(typed), typed)
        if name in named:
            raise ReprolensError(f"{field}: {name} is given twice")
        if not 0 <= amount <= 1e9:
            raise ReprolensError(f"{field}: {name} must be a number from 0 to a billion, not {amount:g}")
        named[name] = float(amount)
    return named


def _checked(rubric: PaperRubric, origin: str) -> PaperRubric:
    if isinstance(rubric.weights, str) and rubric.weights not in rubric.scenarios:
        lowered = rubric.weights.lower()
        rubric = msgspec.structs.replace(rubric, weights=PUBLISHED_SCENARIOS.get(lowered, lowered))
    try:
        _check_names(rubric)
        _check_weights(rubric)
        _require_criteria("require", rubric.require, rubric)
        for name, level in rubric.require.items():
            if level > (top := rubric.criteria[name].max):
                raise ValueError(f"require: {name} has levels 0 to {top}, so no paper can reach {level:g}")
    except ValueError as error:
        raise ReprolensError(f"{origin}{error}") from error
    return rubric


def _check_names(rubric: PaperRubric) -> None:
    """A column's heading must lead to one criterion only."""
    owners = {
        name_key(name): "a paper's id, title or rater" for name in (*ID_NAMES, *TITLE_NAMES, *RATER_NAMES)
    }
    for name, rule in rubric.criteria.items():
        if not name.isidentifier():
            raise ValueError(f"criteria: {name!r} must be one word of letters, digits and underscores")
        for heading in filter(None, (name, rule.title, *rule.aliases)):
            if (owner := owners.setdefault(name_key(heading), name)) != name:
                raise ValueError(f"criteria.{name}: the name {heading!r} already stands for {owner}")


def _check_weights(rubric: PaperRubric) -> None:
    groups = {f"scenarios.{name}": weights for name, weights in rubric.scenarios.items()}
    if not isinstance(rubric.weights, str):
        groups["weights"] = rubric.weights
    elif rubric.weights not in rubric.scenarios:
        raise ValueError(
            f"weights: no scenario {rubric.weights!r}; expected one of {', '.join(rubric.scenarios)}"
        )
    for field, weights in groups.items():
        _require_criteria(field, weights, rubric)
        if field == "weights" and (missing := [name for name in rubric.criteria if name not in weights]):
            raise ValueError(
                f"weights: none given for {', '.join(missing)}. Give 0 to leave a criterion out."
            )
        if not any(weights.values()):
            raise ValueError(f"{field}: at least one weight must be above 0")


def _require_criteria(field: str, names: Iterable[str], rubric: PaperRubric) -> None:
    for name in names:
        if name not in rubric.criteria:
            raise ValueError(f"{field}: no criterion {name!r}; expected one of {', '.join(rubric.criteria)}")
