"""Where an R script takes its paths from: command-line options and settings files."""

from itertools import pairwise
from typing import Any

from reprolens.errors import UnreadableError
from reprolens.facts.shell import UNKNOWN
from reprolens.flow.language import Invocation, RoleHandler
from reprolens.flow.roles import paths_given, takes_options
from reprolens.flow.run import Run
from reprolens.flow.values import MAX_ITEMS, Record, Value, bounded, each, truth
from reprolens.readers.literals import is_url
lazy from reprolens.readers.structured import load_json, load_yaml

_MAX_SETTINGS_TEXT = 20_000
_MAX_VALUES = 2_000


def _arguments(run: Run, call: Invocation) -> Value:
    takes_options(run, call)
    return (run.process.arguments or None) if truth(call.argument(0, "trailingOnly")) else None


def _option(run: Run, call: Invocation) -> None:
    """Of optparse or argparse. A script has one parser, so its options are kept with the process."""
    takes_options(run, call)
    given = (item for value in (*call.arguments, call.keywords.get("opt_str")) for item in each(value))
    flags = tuple(item for item in given if isinstance(item, str) and item[:1] == "-" and " " not in item)
    name = call.keywords.get("dest", next((flag[2:] for flag in flags if flag[:2] == "--"), None))
    if isinstance(name, str) and isinstance(default := call.keywords.get("default", UNKNOWN), str):
        run.put(run.process, ("option", name, flags), default)


def _parse_options(run: Run, call: Invocation) -> Value:
    words = run.process.arguments
    if words is None or "args" in call.keywords or "positional_arguments" in call.keywords:
        return None
    words = tuple(part for word in words for part in (word.split("=", 1) if word[:2] == "--" else [word]))
    given = dict(pairwise(words))
    options = {
        key[1:]: value
        for key, value in run.process.slots.items()
        if type(key) is tuple and key[0] == "option"
    }
    known = {flag for _, flags in options for flag in flags}
    # An unknown word may be any option, and so may the start of one.
    if any(
        UNKNOWN in word or (word not in known and any(f.startswith(word) for f in known)) for word in words
    ):
        return None
    values = {
        name: next((given.get(flag) for flag in flags if flag in words), default)
        for (name, flags), default in options.items()
    }
    return Record("named", slots={name: value and bounded(value) for name, value in values.items()})


def _settings(run: Run, call: Invocation) -> Value:
    """The strings of a shipped YAML or JSON file. With `or_text`, the argument may be JSON itself."""
    for path in paths_given(run, call)[:1]:
        if "or_text" in call.role.options and not (is_url(path) or path.lower().endswith(".json")):
            return None
        run.access("read", path, call.node)
        found = None if run.is_surveying else run.locate(path)
        if found and found.rpartition("/")[2] not in run.written:
            text = run.codebase.text(found, _MAX_SETTINGS_TEXT)
            run.steps -= len(text or "") // 20
            try:
                if text and run.steps > 0:
                    return _value((load_json if found.endswith(".json") else load_yaml)(text), [_MAX_VALUES])
            except UnreadableError:
                return None
    return None


def _value(data: Any, spare: list[int]) -> Value:
    """YAML's aliases can make a short file hold very many values, so `spare` counts down."""
    spare[0] -= 1
    if spare[0] < 0:
        return None
    if isinstance(data, dict):
        return Record("named", slots={str(key): _value(value, spare) for key, value in data.items()})
    if isinstance(data, list) and 0 < len(data) <= MAX_ITEMS and all(isinstance(item, str) for item in data):
        return tuple(_value(item, spare) for item in data)
    # Only what may be a path matters, and a bare word or number may mean something else.
    is_path = isinstance(data, str) and not data.replace(".", "").isdecimal() and data.lower() not in _WORDS
    return bounded(str(data)) if is_path else None


_WORDS = ("", "~", "null", "true", "false", "yes", "no", "on", "off", "y", "n")
HANDLERS: dict[str, RoleHandler] = {
    "arguments": _arguments,
    "option": _option,
    "parse_options": _parse_options,
    "settings": _settings,
}
