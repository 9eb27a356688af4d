"""The languages that are read. A new one is a folder beside this file, and its class here."""

from reprolens.flow.language import Language
from reprolens.languages import julia, matlab, python, r, shell, stata

LANGUAGES: tuple[Language, ...] = (
    python.Python(),
    shell.Shell(),
    r.R(),
    julia.Julia(),
    matlab.Matlab(),
    stata.Stata(),
)
BY_NAME = {name: language for language in LANGUAGES for name in (language.name, *language.names)}
BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
