"""Whether the paper's results came out."""

from typing import Literal

from msgspec import Struct


class Exhibit(Struct, frozen=True):
    """A numbered figure or table of the paper, with the steps and files that make it."""

    label: str
    steps: tuple[str, ...] = ()
    files: tuple[str, ...] = ()


class Output(Struct, frozen=True, kw_only=True):
    """A file or a cell's output, against the one that was shipped."""

    path: str
    cell: int | None = None
    status: Literal["same", "close", "differs", "new", "not_regenerated"]


class Claim(Struct, frozen=True, kw_only=True):
    """A result number in the README or the paper."""

    value: str
    quote: str
    status: Literal["confirmed", "contradicted", "not_found"]
    source: str | None = None


class Results(Struct, frozen=True, kw_only=True):
    verdict: Literal["reproduced", "partly", "differs", "not_checked"]
    outputs: tuple[Output, ...] = ()
    claims: tuple[Claim, ...] = ()
