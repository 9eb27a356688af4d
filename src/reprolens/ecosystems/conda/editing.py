"""Adds packages to an environment.yml, and keeps its comments and its layout."""

import re
from collections.abc import Sequence

_DEPENDENCIES = re.compile(r"dependencies: *(#|$)")


def has_room(lines: Sequence[str]) -> bool:
    # Of two pip sections, conda would keep only the second.
    is_inline = any(re.match(r" *- +pip: *[^\s#]", line) for line in lines)
    return not lines or (any(map(_DEPENDENCIES.match, lines)) and not is_inline)


def add_packages(
    text: str, conda: Sequence[str], pip: Sequence[str] = (), channels: Sequence[str] = ()
) -> str:
    """`channels` are for a file that is new."""
    lines = text.splitlines()
    has_pip = any(re.match(r" *- +(?:\S+::)?pip *(?:[=<>#]|$)", line) for line in lines)
    conda = [*conda, *(["pip"] if pip and not has_pip else [])]
    if not lines:
        lines = ["channels:", *(f"  - {name}" for name in channels or ["conda-forge"]), "dependencies:"]
    start = next(n for n, line in enumerate(lines, 1) if _DEPENDENCIES.match(line))
    end = _end_of_block(lines, start, r"[^\s#-]")
    block = list(enumerate(lines[start:end], start + 1))
    indent = next((found[1] for _, line in block if (found := re.match(r"( *)-", line))), "  ")
    section = next((n for n, line in block if re.match(r" *- +pip: *(#|$)", line)), None)
    added = [f"{indent}- {spec}" for spec in conda]
    if section is None:
        lines[end:end] = added + [f"{indent}- pip:"] * bool(pip) + [f"{indent}    - {line}" for line in pip]
    else:
        below = (re.match(rf"({indent} +)-", line) for _, line in block[section - start :])
        inner = next((found[1] for found in below if found), f"{indent}    ")
        last = _end_of_block(lines, section, rf"{indent}-|[^\s#-]")
        lines[last:last] = [f"{inner}- {line}" for line in pip]
        lines[section - 1 : section - 1] = added
    return "\n".join(lines)


def _end_of_block(lines: list[str], start: int, next_block: str) -> int:
    """The number of its last line that is neither blank nor a comment."""
    end = start
    for number, line in enumerate(lines[start:], start + 1):
        if re.match(next_block, line):
            break
        if line.strip() and not line.lstrip().startswith("#"):
            end = number
    return end
