"""What changed between two reports on one artifact."""

from typing import Literal

from msgspec import Struct

from reprolens.model.blockers import Blocker
from reprolens.model.location import Unread


class Change(Struct, frozen=True):
    """Null stands for unknown or not measured."""

    name: str
    old: float | None
    new: float | None

    @property
    def gain(self) -> float:
        return 0.0 if self.old is None or self.new is None else self.new - self.old


class Diff(Struct, frozen=True, kw_only=True):
    schema: Literal[1] = 1
    same_rubric: bool
    readiness: Change
    unclamped: Change
    """Readiness before it is held to 0..100, so that a change shows at either end."""
    risk: Change
    outcome: Change
    metrics: tuple[Change, ...]
    """Only those that changed."""
    new_blockers: tuple[Blocker, ...]
    fixed_blockers: tuple[Blocker, ...]
    """Gone, or waived since."""
    newly_unread: tuple[Unread, ...]
    newly_unknown: bool = False
    """The old forecast covered the whole plan, and the new one does not."""
    results: tuple[str | None, str | None] = (None, None)
    """The old and the new verdict on the results; null where nothing was run."""
