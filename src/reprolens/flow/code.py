"""An artifact's code as the evaluator is given it."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol

from msgspec import Struct

from reprolens.flow.language import Language, Parsed
from reprolens.model.location import Location
from reprolens.sources.listing import Listing


class Cell(Struct):
    """A stretch of code in one language. A script is a single cell."""

    language: Language
    text: str
    start: Location
    parsed: Parsed
    may_fail: bool = False
    """The document goes on after an error in it."""
    is_certain: bool = True
    """False where an option that we cannot work out decides whether it runs."""


class Code(Struct, dict=True):
    path: str
    language: Language
    cells: list[Cell]
    parameters: dict[str, object] = {}
    """Those that a document's header gives to its code."""
    is_notebook: bool = False
    """It runs in its own folder, and each top-level statement runs whatever became of the one before."""

    @cached_property
    def shared_names(self) -> frozenset[str]:
        return frozenset().union(*[cell.parsed.shared_names for cell in self.cells])

    @property
    def usual_steps(self) -> int:
        """An allowance that takes a run through the file and into its calls."""
        return 6_000 + sum(len(cell.text) for cell in self.cells) // 8

    @cached_property
    def is_mixed(self) -> bool:
        return any(cell.language is not self.language for cell in self.cells)


class Codebase(Protocol):
    listing: Listing
    files: frozenset[str]
    changed_members: frozenset[str]
    """The attributes and keys that any of its code sets outside constructors."""

    def code(self, path: str) -> Code | None:
        """None for a file that is absent, unreadable or no code."""

    def text(self, path: str, limit: int = 2**20) -> str | None:
        """None for a file that is unreadable, or has more bytes than the limit."""

    def language(self, name: str) -> Language | None:
        """By any of its `names`."""

    def shared[T](self, make: Callable[[Codebase], T]) -> T:
        """`make(self)`, worked out once for the artifact."""
