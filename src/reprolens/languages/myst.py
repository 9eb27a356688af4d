"""A MyST notebook: Markdown with a kernel in its header, and code in `{code-cell}` fences."""

import re
from contextlib import suppress

from reprolens.errors import UnreadableError
from reprolens.facts.code import Mention
from reprolens.languages.notebook import Cells, kernel_language
from reprolens.model.location import Location
from reprolens.readers.structured import as_dict, load_yaml

_FENCE = re.compile(r" {0,3}(`{3,}|~{3,})[ \t]*(.*)")
_OPTION = re.compile(r":[\w-]+:")


def read_myst(path: str, text: str) -> Cells:
    header, _, body = text.partition("\n---")
    kernel: dict[str, str] = {}
    with suppress(UnreadableError):
        kernel = as_dict(load_yaml(header), "kernelspec")
    name, stated = (str(kernel.get(key) or "") or None for key in ("name", "language"))
    cells = Cells(kernel_language(stated, name), [], [], [], False, [], name, None, set())
    fence, is_cell, first = "", False, header.count("\n") + 3
    lines: list[str] = []
    for number, line in enumerate([*body.split("\n")[1:], "```{code-cell}"], first):
        mark = _FENCE.fullmatch(line.rstrip())
        opens_cell = bool(mark and not fence and mark[2].startswith("{code-cell}"))
        closes = bool(mark and fence and mark[1].startswith(fence) and not mark[2])
        if opens_cell or (closes and is_cell):
            _add(cells, lines, Location(path, None, first), is_cell)
            lines, first, is_cell = [], number + 1, opens_cell
        else:
            lines.append(line)
        fence = "" if closes else fence or (mark[1] if mark else "")
    return cells


def _add(cells: Cells, lines: list[str], start: Location, is_code: bool) -> None:
    """A cell's options are lines such as ':tags: [hide-input]', or YAML between two lines of dashes."""
    if is_code and lines[:1] == ["---"] and "---" in lines[1:]:
        length = lines.index("---", 1) + 1
    else:
        length = next(
            (n for n, line in enumerate(lines) if not (is_code and _OPTION.match(line))), len(lines)
        )
    options, text = "\n".join(lines[:length]), "\n".join(lines[length:])
    at = Location(start.path, None, (start.line or 1) + length)
    if text.strip() and not is_code:
        cells.prose.append(Mention(text, at))
    elif text.strip() and "skip-execution" not in options:
        cells.code.append((text, at))
        cells.may_fail.update([at] if "raises-exception" in options else ())
