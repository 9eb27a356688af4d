"""What R's packages put on the search path, from the table that tools/r_exports.R writes."""

from functools import cache

from msgspec import Struct

from reprolens import knowledge

ATTACHED_AT_START = ("base", "stats", "utils", "graphics", "grDevices", "methods", "datasets")
COMMON = (
    "dplyr",
    "ggplot2",
    "tidyr",
    "readr",
    "stringr",
    "purrr",
    "tibble",
    "magrittr",
    "data.table",
    "lme4",
)
"""Where several packages export a name, its user most likely means the first of these."""


class Package(Struct, frozen=True):
    attaches: tuple[str, ...]
    names: frozenset[str]
    """Its exports and its data sets."""


@cache
def _rows() -> dict[str, str]:
    lines = (knowledge.FOLDER / "languages/r-exports.txt").read_text("utf-8").splitlines()
    rows = {name: f"{rest} " for name, _, rest in (line.partition("\t") for line in lines) if name[0] != "#"}
    return dict.fromkeys(COMMON, "") | rows


@cache
def package(name: str) -> Package | None:
    if name not in _rows():
        return None
    attaches, _, names = _rows()[name].partition("\t")
    return Package(tuple(attaches.split()), frozenset(names.replace("'", "").split()))


def with_attached(name: str) -> set[str]:
    """A package, and all that loading it attaches."""
    found, pending = set(), [name]
    while pending:
        if (each := pending.pop()) not in found:
            found.add(each)
            pending += known.attaches if (known := package(each)) else ()
    return found


@cache
def standard_names() -> frozenset[str]:
    return frozenset().union(*(known.names for name in ATTACHED_AT_START if (known := package(name))))


@cache
def _exported() -> frozenset[str]:
    return frozenset(" ".join(row.rpartition("\t")[2] for row in _rows().values()).split())


def evaluates_first_argument(function: str) -> bool:
    """True only where every known package that has the function is known to do so."""
    return function in _exported() and f"{function}'" not in _exported()


def package_with(name: str) -> str | None:
    """The package that a user of this name probably means."""
    forms = (f" {name} ", f" {name}' ", f"\t{name} ", f"\t{name}' ", f" {name}\t", f"\t{name}\t")
    likely = (each for each, row in _rows().items() if name in row and any(form in row for form in forms))
    return next((each for each in likely if (known := package(each)) and name in known.names), None)
