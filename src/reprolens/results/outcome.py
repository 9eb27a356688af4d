"""What happened when an artifact ran."""

from typing import Literal

from msgspec import Struct

from reprolens.results.blockers import FailureMode

Mode = FailureMode | Literal["success", "inconclusive"]


class Probe(Struct, frozen=True):
    """`score` is null where the probe was not measured."""

    score: float | None
    detail: str = ""


class Outcome(Struct, frozen=True):
    """ROS. `score` is null where the run was inconclusive."""

    score: float | None
    coverage: float
    mode: Mode
    probes: dict[str, Probe]
