"""Stata's user-written commands."""

from reprolens.ecosystems.ecosystem import CommandReader, Words, by_name
from reprolens.ecosystems.stata import ado_library
from reprolens.facts.environment import Install
from reprolens.model.location import Location


def _install(program: str, words: Words, at: Location) -> Install | None:
    """`ssc install name, replace`, or the same with `net` or `github`."""
    verb, *rest = " ".join(words).partition(",")[0].split() or [""]
    return by_name("stata")(program, rest[:1], at) if len(verb) > 2 and "install".startswith(verb) else None


FORMATS = (ado_library,)
COMMANDS: dict[str, CommandReader] = dict.fromkeys(("ssc", "net", "github"), _install)
DIAGNOSES = ()
install = None
