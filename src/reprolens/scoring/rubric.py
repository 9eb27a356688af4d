"""The readiness rubric: every number behind RRS, ROS and RCS."""

import os
from collections.abc import Iterable
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from reprolens.errors import ReprolensError
from reprolens.scoring import yaml_file

FAMILY = "readiness"
WEIGHT_SUM_TOLERANCE = 0.01
PROBE_COMPONENTS = {
    "install": "I",
    "execute": "X",
    "determinism": "delta",
    "notebooks": "N",
    "imports": "E",
    "tests": "T",
}

Share = Annotated[float, Meta(ge=0, le=1)]
Points = Annotated[float, Meta(ge=0, le=100)]


class _Fields(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class CategoryRule(_Fields, frozen=True):
    """Below `tau`, a category's score counts for less, by the power `k`."""

    name: str
    weight: Share
    tau: Points
    k: Annotated[float, Meta(gt=0, le=100)]
    description: str = ""


class Penalties(_Fields, frozen=True):
    environment_hard_threshold: Points
    environment_hard_penalty: Points
    data_hard_threshold: Points
    data_hard_penalty: Points
    seed_threshold: Points
    seed_penalty: Points


class Component(_Fields, frozen=True):
    weight: Share
    description: str = ""


class Blend(_Fields, frozen=True):
    alpha_max: Share
    alpha_min: Share

    def __post_init__(self) -> None:
        if self.alpha_min > self.alpha_max:
            raise ValueError("alpha_min is above alpha_max")


class Level(_Fields, frozen=True):
    """Points for a measure: the one named by `of`, else the one of the level's own name.

    With `full_at` they rise in a line from `base`. Levels with a `blend` weight are averaged; of the others
    the best wins.
    """

    points: Points
    of: str | None = None
    at_least: Annotated[float, Meta(ge=0)] = 0
    base: Points = 0
    full_at: Annotated[float, Meta(gt=0)] | None = None
    blend: Annotated[float, Meta(gt=0, le=1)] | None = None


class MetricRule(_Fields, frozen=True):
    category: str
    weight: Share
    levels: dict[str, Level]
    not_applicable: Points | None = None

    def measure_names(self) -> set[str]:
        return {level.of or name for name, level in self.levels.items()}


class Rubric(_Fields, frozen=True):
    name: str
    version: str
    description: str
    categories: dict[str, CategoryRule]
    penalties: Penalties
    ros_components: dict[str, Component]
    rcs: Blend
    metrics: dict[str, MetricRule]


RubricSource = Rubric | str | os.PathLike[str] | None


def load_rubric(source: RubricSource = None) -> Rubric:
    """A bundled rubric by name, or a YAML file that overrides any part of the default."""
    if isinstance(source, Rubric):
        return source
    if source is None:
        return _default()
    rubric = yaml_file.load(FAMILY, source, Rubric)
    try:
        _check_names(rubric, _default())
        _check_weights(rubric)
    except ValueError as error:
        raise ReprolensError(f"Rubric {source}: {error}") from error
    return rubric


@cache
def _default() -> Rubric:
    return yaml_file.load(FAMILY, "default", Rubric)


def _check_names(rubric: Rubric, default: Rubric) -> None:
    _require_known("categories", rubric.categories, default.categories)
    _require_known("ros_components", rubric.ros_components, default.ros_components)
    _require_known("metrics", rubric.metrics, default.metrics)
    for name, metric in rubric.metrics.items():
        _require_known(f"metrics.{name}.category", [metric.category], default.categories)
        _require_known(
            f"metrics.{name}.levels", metric.measure_names(), default.metrics[name].measure_names()
        )
        if metric.not_applicable is None and default.metrics[name].not_applicable is not None:
            raise ValueError(f"metrics.{name}.not_applicable: expected a number")


def _require_known(field: str, names: Iterable[str], known: Iterable[str]) -> None:
    if unknown := sorted(set(names) - set(known)):
        raise ValueError(f"{field}: unknown name {unknown[0]!r}; expected one of {', '.join(sorted(known))}")


def _check_weights(rubric: Rubric) -> None:
    groups = {
        "categories": {name: rule.weight for name, rule in rubric.categories.items()},
        "ros_components": {name: rule.weight for name, rule in rubric.ros_components.items()},
    }
    for category in rubric.categories:
        members = {name: rule.weight for name, rule in rubric.metrics.items() if rule.category == category}
        groups[f"metrics of category {category}"] = members
    for field, weights in groups.items():
        total = sum(weights.values())
        if round(abs(total - 1), 9) > WEIGHT_SUM_TOLERANCE:
            listed = ", ".join(f"{name} {weight:g}" for name, weight in weights.items())
            raise ValueError(f"{field}: the weights sum to {total:g}, not 1 ({listed})")
