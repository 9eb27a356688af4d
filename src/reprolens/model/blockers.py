"""What will stop a run."""

from typing import Literal

from msgspec import Struct

from reprolens.model.location import Location

FailureMode = Literal["install_dep", "missing_module", "missing_data", "code_error"]
ForecastMode = FailureMode | Literal["success", "unknown"]
Confidence = Literal["high", "medium", "low"]


class Blocker(Struct, frozen=True, kw_only=True):
    """One cause of failure, at the first place where it bites."""

    rule: str
    mode: FailureMode
    subject: str
    """The module, file, name or requirement at fault."""
    path: str
    cell: int | None
    line: int | None
    confidence: Confidence
    message: str
    fix: str
    kind: str = ""
    """The diagnosis within the rule, such as 'other-case' for a missing input."""
    excerpt: str = ""
    replacement: str | None = None
    """What should stand in the place of `subject`, where that is certain."""
    repeats: tuple[Location, ...] = ()
    waived: str | None = None
    """The author's reason for waiving it."""
    fix_in: str | None = None
    """The file to change, where it is not `path`: the dependency file that lacks a package."""
    on_plan: bool = True
    """False where no step of the plan meets it."""

    @property
    def likely(self) -> bool:
        """Of high or medium confidence, and not waived. These are the ones that are counted."""
        return self.waived is None and self.confidence != "low"


class Forecast(Struct, frozen=True):
    """`risk` runs from 0 to 1. It is an ordering, not a probability.

    An `unknown` forecast is ordered after the artifacts that were read and are clean, and no more.
    """

    risk: float
    mode: ForecastMode
    """With the common scientific stack installed."""
    because: tuple[int, ...] = ()
    """Indexes into the report's blockers, weightiest first."""
    version: str = ""
    assumes: str = ""
    as_declared: ForecastMode | None = None
    """What `run` will see with only what the artifact declares. Null in reports from before 0.3.0."""
    first: int | None = None
    """The index of the blocker that a run meets first."""
    not_read: tuple[str, ...] = ()
    """The code that we could not read, as short phrases that follow 'Not read:'."""
    not_followed: tuple[str, ...] = ()
    """A sentence for each place where a limit ended the following of the plan."""
    covers_plan: bool = True
    """False where the plan runs code that was not read, or nothing runs. The mode is then never `success`."""

    @property
    def known_risk(self) -> float | None:
        """The risk, for showing or averaging."""
        return None if self.mode == "unknown" else self.risk
