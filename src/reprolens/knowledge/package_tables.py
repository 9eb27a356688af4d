"""What is known about packages, from the tables in knowledge/packages/."""

from collections.abc import Iterable
from functools import cache

lazy from stdlibs import stdlib_module_names

from reprolens.knowledge import FOLDER


@cache
def table(name: str) -> dict[str, list[str]]:
    """A file of `key: word word...` lines. A key that comes again adds to its words."""
    rows: dict[str, list[str]] = {}
    for line in (FOLDER / "packages" / f"{name}.txt").read_text("utf-8").splitlines():
        if line and line[0] != "#":
            key, _, words = line.partition(":")
            rows.setdefault(key, []).extend(words.split())
    return rows


@cache
def names(name: str, key: str | None = None) -> frozenset[str]:
    """The words of one key in a table, or of all its keys."""
    rows = table(name)
    return frozenset(rows[key] if key else (word for words in rows.values() for word in words))


def canonical(name: str) -> str:
    """A distribution's name as PyPI compares it."""
    name = name.lower().replace("_", "-").replace(".", "-")
    return "-".join(filter(None, name.split("-"))) if "--" in name else name


def providers(package: str) -> list[str]:
    """The PyPI distributions known to provide an imported package, the usual one first."""
    if package in table("imports"):
        return table("imports")[package]
    return [canonical(package)] if package in names("same-name") else []


def pypi_name(conda_name: str) -> str:
    """The PyPI distribution that a conda package holds; most have the same name."""
    return table("conda-names").get(conda_name, [canonical(conda_name)])[0]


def is_standard(module: str) -> bool:
    """A top-level module of the standard library in Python 2.7 or any Python 3."""
    return module in names("standard", "python") or module in _standard_modules()


@cache
def _standard_modules() -> frozenset[str]:
    return stdlib_module_names("3") | stdlib_module_names("2.7")


def brought_by(distributions: Iterable[str], ecosystem: str = "python") -> dict[str, str]:
    """Each package that installing these brings along, to the one of them that brings it."""
    needs = table(f"brings-{ecosystem}")
    brought: dict[str, str] = {}
    for root in distributions:
        pending = [root]
        while pending:
            fresh = [name for name in needs.get(pending.pop(), ()) if name not in brought]
            brought.update(dict.fromkeys(fresh, root))
            pending += fresh
    return brought


@cache
def common_stack() -> frozenset[str]:
    """The distributions that a reader with the usual scientific Python set-up already has."""
    return names("common").union(brought_by(names("common")))


def listed_under(name: str, package: str) -> str | None:
    """The key of a table whose words include the package. A word may end in *, for any ending."""
    exact, beginnings = _by_word(name)
    if package in exact or not package.startswith(beginnings):
        return exact.get(package)
    return next(exact[f"{start}*"] for start in beginnings if package.startswith(start))


@cache
def _by_word(name: str) -> tuple[dict[str, str], tuple[str, ...]]:
    keys = {word: key for key, words in table(name).items() for word in words}
    return keys, tuple(word[:-1] for word in keys if word.endswith("*"))


def is_distribution(name: str) -> bool:
    """Whether the tables know a distribution of this name on PyPI."""
    return name in names("imports") or name in providers(name.replace("-", "_"))
