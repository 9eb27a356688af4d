"""The one report on an artifact, which every format renders."""

from pkgutil import resolve_name
from typing import Literal

from msgspec import Struct

from reprolens.model.blockers import Blocker, Forecast
from reprolens.model.inventory import Inventory
from reprolens.model.location import Unread
from reprolens.model.outcome import Outcome
from reprolens.model.paper import PaperReport
from reprolens.model.personal_data import PersonalColumn
from reprolens.model.readiness import Readiness
from reprolens.model.repair import Repaired
from reprolens.model.results import Results
from reprolens.model.subject import Subject
from reprolens.version import __version__


class Tool(Struct, frozen=True):
    name: str = "reprolens"
    version: str = __version__


class RubricStamp(Struct, frozen=True):
    """`sha256` covers the rubric's numbers after all overrides, whatever the layout of its file."""

    name: str
    version: str
    sha256: str


class Composite(Struct, frozen=True):
    """RCS: readiness and outcome blended, with `alpha` as the outcome's share."""

    score: float
    alpha: float


class Report(Struct, frozen=True, kw_only=True):
    """Everything that reprolens found out about one artifact."""

    schema: Literal[1] = 1
    tool: Tool = Tool()
    subject: Subject
    languages: tuple[str, ...] = ()
    """Most code first, whether it was read or not."""
    licence: str | None = None
    """Its SPDX name, or the path of a licence file whose text we do not know."""
    rubric: RubricStamp
    readiness: Readiness
    blockers: tuple[Blocker, ...]
    forecast: Forecast
    inventory: Inventory
    unread: tuple[Unread, ...]
    outcome: Outcome | None = None
    repaired: Repaired | None = None
    """How it ran after repairs, where that was asked for. It changes no score."""
    results: Results | None = None
    personal_data: tuple[PersonalColumn, ...] = ()
    composite: Composite
    paper: PaperReport | None = None
    digests: dict[str, str] = {}
    """The SHA-256 of each file read, where that was asked for."""

    def _repr_html_(self) -> str:
        """How Jupyter shows it. The renderer is a later layer, so it is looked up only now."""
        fragment: str = resolve_name("reprolens.reports.render:to_fragment")(self)
        return fragment
