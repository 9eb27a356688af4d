"""What a rule finds."""

from msgspec import Struct

from reprolens.model.blockers import Confidence
from reprolens.model.location import Location


class Finding(Struct, frozen=True, kw_only=True):
    """One place where something will fail. Findings of a rule that share a cause become one blocker."""

    subject: str
    at: Location
    confidence: Confidence
    message: str
    fix: str
    kind: str = ""
    replacement: str | None = None
    excerpt: str = ""
    """Needed only outside scripts and notebooks, whose lines are quoted for you."""
    cause: str | None = None
    """What repeats have in common, where that is not the kind and the subject."""
    fix_in: str | None = None
    in_function: bool = False
    """It is met only if its function is called."""
    via: Location | None = None
    """The statement of the one run that it stops. By default it stops every run that loads its file."""
