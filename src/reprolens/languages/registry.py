"""The languages that are read. A new one is a folder beside this file, and a line here."""

from importlib import import_module

from reprolens.flow.language import Language
from reprolens.languages.python import Python
from reprolens.languages.shell import Shell

LANGUAGES: tuple[Language, ...] = (
    Python(),
    Shell(),
    *[
        getattr(import_module(f"reprolens.languages.{n.lower()}"), n)()
        for n in ("R", "Julia", "Matlab", "Stata")
        if hasattr(import_module(f"reprolens.languages.{n.lower()}"), n)
    ],
)
BY_NAME = {name: language for language in LANGUAGES for name in (language.name, *language.names)}
BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
