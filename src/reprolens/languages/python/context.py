"""Whether a place in the code is dead, optional or inside a function, from the blocks around it."""

import re

from msgspec import Struct

from reprolens.languages.python.source import Source

_NEVER = re.compile(r"(?:if|while) +\(?(?:False|0|None|(?:\w+\.)?TYPE_CHECKING)\)? *:")
_ENVIRONMENT_TEST = re.compile(
    r"version|platform|os\.name|PY[23]|py[23]|hasattr|find_spec|sys\.modules|get_ipython"
    r"|colab|\bha(?:s|ve)_|available|installed",
    re.IGNORECASE,
)
_HANDLER = re.compile(r"except\b([^:]*):")
_CATCHES_ABSENCE = re.compile(r"^\s*$|Exception|ImportError|ModuleNotFoundError|AttributeError")
_SUPPRESS = re.compile(r"suppress *\(([^)]*)")
_GIVES_UP = re.compile(r"\braise\b|\bexit *\(|\bquit *\(")


class Context(Struct, frozen=True):
    dead: bool = False
    guarded: bool = False
    deferred: bool = False


def context_of(source: Source, position: int) -> Context:
    if source.mask[position - 1] == "\n":
        return Context()
    guarded = deferred = False
    for start, header in source.headers_above(position):
        if header.startswith(("def ", "async def ")):
            deferred = True
        elif _NEVER.match(header):
            return Context(dead=True)
        elif header.startswith("try"):
            if start not in source.recovering:
                source.recovering[start] = _recovers(source, start)
            guarded = guarded or source.recovering[start]
        elif header.startswith(("if", "elif")):
            guarded = guarded or bool(_ENVIRONMENT_TEST.search(header))
        elif header.startswith("else"):
            guarded = guarded or _is_fallback(source, start)
        elif header.startswith("except"):
            guarded = True
        elif header.startswith("with") and (suppressed := _SUPPRESS.search(header)):
            guarded = guarded or bool(_CATCHES_ABSENCE.search(suppressed[1]))
    return Context(False, guarded, deferred)


def _recovers(source: Source, try_start: int) -> bool:
    """Whether a handler catches the absence of a module or name, and carries on."""
    start = source.block_end(try_start)
    while start < len(source.mask) and (handler := _HANDLER.match(source.mask, start + source.indent(start))):
        end = source.block_end(start)
        if _CATCHES_ABSENCE.search(handler[1]):
            return not _GIVES_UP.search(source.mask, start, end)
        start = end
    return False


def _is_fallback(source: Source, else_start: int) -> bool:
    """Whether the branch before this `else` tests the environment, or handles an error."""
    indent = source.mask[else_start : else_start + source.indent(else_start)]
    floor = max(0, else_start - 4000)
    start = max(
        source.mask.rfind(f"\n{indent}{word}", floor, else_start) for word in ("if", "elif", "except")
    )
    header = source.mask[start + 1 : source.mask.find("\n", start + 1)] if start >= 0 else ""
    return header.lstrip().startswith("except") or bool(_ENVIRONMENT_TEST.search(header))
