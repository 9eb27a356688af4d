"""What one step did in one round."""

from msgspec import Struct, field

from reprolens.comparison.recording import Cells
from reprolens.comparison.reruns import Outputs
from reprolens.facts.plan import PlanStep
from reprolens.model.location import Location
from reprolens.model.outcome import Difference, Failure, Reach
from reprolens.sandbox.trace import Trace


class Ran(Struct):
    step: PlanStep
    failures: list[Failure] = field(default_factory=list)
    """In the order in which they happened."""
    seconds: float = 0.0
    trace: Trace = field(default_factory=Trace)
    written: list[str] = field(default_factory=list)
    outputs: Outputs = field(default_factory=dict)
    cells: int | None = None
    cells_run: int | None = None
    shown: Cells = field(default_factory=dict)
    saved: Cells = field(default_factory=dict)
    from_saved: list[Difference] | None = None
    """How its cells differ from the saved ones; None where there is nothing to compare."""
    wanted_network: bool = False
    """A command in it failed for lack of the network, though the step may have gone on."""
    wanted_code: bool = False
    stopped_at: Location | None = None
    """The line that was running at the time limit."""
    reach: Reach | None = None

    @property
    def failure(self) -> Failure | None:
        """One real failure settles it, whatever else was cut short."""
        return min(self.failures, key=lambda failure: failure.mode == "inconclusive", default=None)

    @property
    def files_read(self) -> list[str]:
        return self.trace.opened["read"]
