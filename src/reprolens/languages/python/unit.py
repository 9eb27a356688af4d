"""One file's Python code, checked for syntax and ready to be read."""

import ast
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from reprolens.facts.code import Fault
from reprolens.knowledge.vocabulary import words
from reprolens.languages.python.flow.definitions import Definition, called_names, top_level
from reprolens.languages.python.flow.values import Span
from reprolens.languages.python.ipython import Magic, plain_python
from reprolens.languages.python.source import Source, lex
from reprolens.languages.python.syntax import Checked, check_and_parse, check_script
from reprolens.model.location import Location

_LONGEST_KEPT_CELL = 8_000
_MOST_KEPT_CELLS = 512


class Unit(Struct, dict=True):
    source: Source
    faults: list[Fault]
    magics: list[Magic]
    bodies: list[list[ast.stmt] | None] | None = None
    """Each cell's statements. None for a script, whose parts are parsed as they are needed."""
    is_notebook: bool = False

    @cached_property
    def pieces(self) -> list[Definition | Span]:
        return list(top_level(self.source))

    def only_defines(self) -> bool:
        """It has definitions or is a package, and at its top calls nothing that could touch a file."""
        if self.is_interactive or "sys.path" in self.source.mask:
            return False
        spans = [piece for piece in self.pieces if isinstance(piece, Span)]
        if len(spans) == len(self.pieces) and not self.source.path.endswith("__init__.py"):
            return False
        code = "".join([self.source.mask[span.start : span.end] for span in spans])
        return called_names(code) <= words("python", "settings") and "__name__ ==" not in code

    @property
    def is_interactive(self) -> bool:
        return self.bodies is not None


class CellParser:
    """A project's notebooks often copy one another. A cell's tree is kept until its last copy has had it."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._to_come = Counter(texts)
        self._kept: dict[str, Checked] = {}

    def parse(self, text: str, magics: list[Magic]) -> Checked:
        numbered = len(magics)
        checked = self._kept.pop(text, None) or check_and_parse(plain_python(text, magics))
        self._to_come[text] -= 1
        has_room = len(text) < _LONGEST_KEPT_CELL and len(self._kept) < _MOST_KEPT_CELLS
        if self._to_come[text] > 0 and len(magics) == numbered and has_room:
            self._kept[text] = checked
        return checked


def script_unit(path: str, text: str) -> Unit:
    at = Location(path, None, 1)
    checked = check_script(lex(text))
    if checked.trouble and "# %%" in text:
        cells = cells_unit(path, [(text, at)], is_notebook=False)  # An editor's cells may hold magics.
        if not cells.faults:
            return cells
    return Unit(Source(path, [(checked.lexed, at)]), _faults(checked, at), [])


def cells_unit(
    path: str,
    cells: Sequence[tuple[str, Location]],
    parser: CellParser | None = None,
    *,
    is_notebook: bool = True,
) -> Unit:
    magics: list[Magic] = []
    parser = parser or CellParser(())
    checked = [(parser.parse(text, magics), at) for text, at in cells]
    source = Source(path, [(cell.lexed, at) for cell, at in checked])
    faults = [fault for cell, at in checked if cell.trouble for fault in _faults(cell, at)]
    return Unit(source, faults, magics, [cell.body for cell, _ in checked], is_notebook)


def _faults(checked: Checked, first: Location) -> list[Fault]:
    trouble = checked.trouble
    if trouble is None:
        return []
    at = Location(first.path, first.cell, (first.line or 1) + trouble.line - 1)
    return [Fault("python-2" if trouble.is_python2 else "syntax", trouble.message, at)]
