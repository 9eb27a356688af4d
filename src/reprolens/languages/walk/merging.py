"""Joins the facts of cells in several languages."""

from typing import Any

from msgspec.structs import replace

from reprolens.facts.code import Script


def merge(first: Script, *others: Script) -> Script:
    """The facts of one file whose cells are in several languages. It keeps the first one's language."""
    for other in others:
        imports = tuple(
            replace(found, language=found.language or other.language)
            if other.language != first.language
            else found
            for found in other.imports
        )
        other = replace(other, imports=imports)
        fields = {
            name: _merged(getattr(first, name), getattr(other, name)) for name in Script.__struct_fields__
        }
        accesses = sorted(fields["accesses"], key=lambda a: ((at := a.via or a.at).cell or 0, at.line or 0))
        first = replace(
            first,
            **fields
            | {"accesses": tuple(accesses), "newest_syntax": first.newest_syntax or other.newest_syntax},
        )
    return first


def _merged(first: Any, other: Any) -> Any:
    if type(first) in (int, tuple) and type(other) is type(first):
        return first + other
    return first | other if isinstance(first, frozenset | dict) else first or other
