"""The packages that the code needs, and the language that advice should speak of."""

from collections import Counter

from msgspec import Struct

from reprolens.readers.facts.artifact import Facts
from reprolens.results.location import Location


class Need(Struct, frozen=True):
    """A third-party package, at its first import."""

    language: str
    package: str
    declared: bool
    at: Location


def needs(facts: Facts) -> list[Need]:
    """Each package once. Imports whose failure the code handles are optional, and left out."""
    found: dict[tuple[str, str], Need] = {}
    for script in facts.scripts:
        for imported in script.imports:
            for package in () if imported.guarded else facts.imports.packages(script, imported):
                key = (imported.language or script.language, package)
                if key not in found:
                    origin = facts.imports.origin_of(script, imported, package)
                    if origin in ("declared", "undeclared"):
                        found[key] = Need(*key, origin == "declared", imported.at)
    return list(found.values())


def main_language(facts: Facts) -> str:
    counts: Counter[str] = Counter(script.language for script in facts.scripts)
    return max(("python", "r", "julia"), key=lambda language: counts[language])


def is_unread_source(path: str) -> bool:
    return path.lower().endswith((".py", ".ipynb", ".r", ".rmd", ".qmd", ".jl"))
