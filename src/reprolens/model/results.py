"""Whether the paper's results came out."""

from typing import Literal

from msgspec import Struct

from reprolens.model.location import Unread

Verdict = Literal["reproduced", "partly", "differs", "not_checked"]
OutputStatus = Literal["same", "close", "differs", "new", "not_regenerated", "not_checked"]
OutputKind = Literal["figure", "table", "text", "file"]
ClaimStatus = Literal["confirmed", "contradicted", "not_found"]
Rung = Literal["as_declared", "repaired"]


class Exhibit(Struct, frozen=True):
    """A numbered figure or table of the paper, with the steps and files that make it.

    It has no steps where nothing was found to make it.
    """

    label: str
    steps: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    caption: str = ""


class Change(Struct, frozen=True, kw_only=True):
    """A value that moved. A row or column goes by its label, or by its number where it has none."""

    row: str
    column: str
    shipped: str
    regenerated: str
    difference: float | None = None
    """Regenerated less shipped, where both are numbers."""


class Pictures(Struct, frozen=True):
    """Small PNG copies, which JSON holds in base64."""

    shipped: bytes
    regenerated: bytes


class Output(Struct, frozen=True, kw_only=True):
    """A file or a cell's output, against the one that was shipped."""

    path: str
    cell: int | None = None
    status: OutputStatus
    kind: OutputKind = "file"
    detail: str = ""
    """Why it has this status."""
    step: str | None = None
    shipped: str | None = None
    """The file that it was compared with, where that has another path."""
    moved: int = 0
    changes: tuple[Change, ...] = ()
    """The first of the `moved` values."""
    pictures: Pictures | None = None


class Claim(Struct, frozen=True, kw_only=True):
    """A result number in the README or the paper."""

    value: str
    """As printed, without a per cent sign or unit."""
    quote: str
    status: ClaimStatus
    source: str | None = None
    """Where the run gave it: a file with its line, a notebook's cell, or a line that a step printed."""
    path: str = ""
    """The document that makes the claim, with `page` for a PDF and `line` for the rest."""
    page: int | None = None
    line: int | None = None
    exhibit: str | None = None
    found: str | None = None
    """The run's number, as it was printed."""
    detail: str = ""


class Results(Struct, frozen=True, kw_only=True):
    """What a run made, against what was shipped and claimed. It changes no score."""

    verdict: Verdict
    summary: str = ""
    """What the verdict covers, such as '7 of 9 figures, 31 of 40 numbers', or why nothing was compared."""
    rung: Rung = "as_declared"
    outputs: tuple[Output, ...] = ()
    claims: tuple[Claim, ...] = ()
    unread: tuple[Unread, ...] = ()
    """Documents whose claims could not be read."""
