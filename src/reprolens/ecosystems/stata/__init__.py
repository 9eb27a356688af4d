"""Stata's user-written commands."""

import re

from reprolens.ecosystems.ecosystem import CommandReader, Words, by_name
from reprolens.ecosystems.stata import ado_library
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Install
from reprolens.model.location import Location


def _install(program: str, words: Words, at: Location) -> Install | None:
    """`ssc install name, replace`, or the same with `net` or `github`."""
    verb, *rest = " ".join(words).partition(",")[0].split() or [""]
    return by_name("stata")(program, rest[:1], at) if len(verb) > 2 and "install".startswith(verb) else None


def _version(program: str, words: Words, at: Location) -> Install | None:
    """`version 17` has a later Stata behave as that one."""
    stated = re.match(r"\d{1,2}(?:\.\d)?(?![\d.])", "".join(words[:1]))
    return Install(tool="stata", at=at, runtimes=tuple(runtime("stata", stated[0], at))) if stated else None


FORMATS = (ado_library,)
COMMANDS: dict[str, CommandReader] = dict.fromkeys(("ssc", "net", "github"), _install)
COMMANDS["version"] = _version
DIAGNOSES = ()
install = None
