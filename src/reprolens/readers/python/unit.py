"""One file's Python code, checked for syntax and ready to be read."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from reprolens.readers.facts.code import Fault
from reprolens.readers.python.ipython import Magic, plain_python
from reprolens.readers.python.source import Source, lex
from reprolens.readers.python.syntax import Checked, check_and_parse, check_script
from reprolens.results.location import Location


@dataclass(slots=True)
class Unit:
    source: Source
    faults: list[Fault]
    magics: list[Magic]
    bodies: list[list[ast.stmt] | None] | None = None
    """Each cell's statements. None for a script, whose parts are parsed as they are needed."""
    is_notebook: bool = False

    @property
    def is_interactive(self) -> bool:
        return self.bodies is not None


def script_unit(path: str, text: str) -> Unit:
    at = Location(path, None, 1)
    checked = check_script(lex(text))
    if checked.trouble and "\n" in text and path.endswith(".py") and "# %%" in text:
        cells = cells_unit(path, [(text, at)], is_notebook=False)  # An editor's cells may hold magics.
        if not cells.faults:
            return cells
    return Unit(Source(path, [(checked.lexed, at)]), _faults(checked, at), [])


def cells_unit(path: str, cells: Sequence[tuple[str, Location]], *, is_notebook: bool = True) -> Unit:
    magics: list[Magic] = []
    checked = [(check_and_parse(plain_python(text, magics)), at) for text, at in cells]
    source = Source(path, [(cell.lexed, at) for cell, at in checked])
    faults = [fault for cell, at in checked if cell.trouble for fault in _faults(cell, at)]
    return Unit(source, faults, magics, [cell.body for cell, _ in checked], is_notebook)


def _faults(checked: Checked, first: Location) -> list[Fault]:
    trouble = checked.trouble
    if trouble is None:
        return []
    at = Location(first.path, first.cell, (first.line or 1) + trouble.line - 1)
    return [Fault("python-2" if trouble.is_python2 else "syntax", trouble.message, at)]
