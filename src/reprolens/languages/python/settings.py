"""The settings files that a script loads: YAML, JSON, TOML and INI, and those of OmegaConf and Hydra."""

import re
from collections.abc import Callable
from posixpath import normpath
from typing import Any
lazy import configparser
lazy import json

from reprolens.errors import UnreadableError
from reprolens.facts.code import ROOT
from reprolens.facts.shell import UNKNOWN
from reprolens.flow.code import Codebase
from reprolens.flow.language import Handlers, Invocation
from reprolens.flow.paths import inside, joined
from reprolens.flow.run import Run
from reprolens.flow.values import (
    MAPPINGS,
    MAX_ITEMS,
    NULL,
    OPEN,
    Record,
    Value,
    as_text,
    bounded,
    each,
    is_exact,
    is_plain,
    items_of,
    new_list,
    pairs_of,
)
from reprolens.languages.python.options import CommandLine
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of
from reprolens.readers.structured import MalformedError, Scalar, load_toml, load_yaml

HANDLERS = Handlers()
MAX_SETTINGS_TEXT = 200_000
"""A longer file holds data."""
MAX_VALUES = 5_000
_MAX_DEPTH = 12
_MAX_HYDRA_FILES = 100
_WORDS: dict[str, Value] = {"true": True, "false": False, "null": NULL, "~": NULL}
_AMBIGUOUS = ("", "yes", "no", "on", "off", "???")
"""These mean one thing in quotes and another without, or differ between the versions of YAML."""
_REFERENCE = re.compile(r"\$\{([^{}]*)\}")


def _load_json(text: str) -> Any:
    """As the script's own library reads it, which takes NaN."""
    try:
        return json.loads(text)
    except ValueError as error:
        raise MalformedError("JSON", getattr(error, "lineno", None)) from error


def _load_ini(text: str) -> Any:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise UnreadableError("not an INI file") from error
    return {
        name: {key: None if "%(" in value or "${" in value else value for key, value in section.items()}
        for name, section in parser.items()
    }


_LOADERS: dict[str, Callable[[str], Any]] = {
    "yaml": load_yaml,
    "json": _load_json,
    "toml": load_toml,
    "ini": _load_ini,
}


def _loaded(codebase: Codebase) -> dict[tuple[str, str], Any]:
    """By path and format, so that each file is parsed once."""
    return {}


def _read(run: Run, path: Value, format: str, kind: str) -> Value:
    """What a shipped file holds, unless this run has written it."""
    found = run.locate(path) if not run.is_surveying else None
    text = run.codebase.text(found, MAX_SETTINGS_TEXT) if found else None
    if not found or text is None or found.rpartition("/")[2] in run.written or run.steps < 0:
        return None
    spare = MAX_VALUES

    def as_value(data: Any) -> Value:
        nonlocal spare
        spare -= 1
        if spare < 0:
            return None
        if isinstance(data, dict):
            slots = {_key(key): as_value(value) for key, value in data.items()}
            return Record(kind, found, slots=slots)
        if isinstance(data, list):
            return new_list(tuple(map(as_value, data)) if len(data) <= MAX_ITEMS else None)
        if isinstance(data, str):
            return typed(data) if isinstance(data, Scalar) else bounded(data)
        return data if isinstance(data, int | float) else NULL if data is None and format == "json" else None

    loaded = run.codebase.shared(_loaded)
    if (found, format) not in loaded:
        try:
            loaded[found, format] = _LOADERS[format](text)
        except UnreadableError as error:
            loaded[found, format] = error
    data = loaded[found, format]
    if isinstance(data, MalformedError) and format in ("yaml", "json") and text.strip() and not run.handled:
        run.fault("bad-settings", found, Location(found, None, data.line), data.language)
    value = as_value(data)
    run.steps -= (MAX_VALUES - spare) // 4
    return value


def _key(key: str) -> Value:
    return int(key) if isinstance(key, Scalar) and key.isdecimal() and len(key) < 19 else str(key)


def typed(text: str) -> Value:
    """The value of an unquoted YAML scalar."""
    if text.lower() in _AMBIGUOUS or text[0] in "[{":
        return None
    if re.fullmatch(r"[-+]?\.?\d[\d._e+-]*", text):
        is_plain_number = re.fullmatch(r"-?(?:0|[1-9]\d{0,15})(\.\d+)?", text)
        return is_plain_number and (float(text) if is_plain_number[1] else int(text))
    return _WORDS.get(text.lower(), bounded(str(text)))


def copied(value: Value, kind: str | None) -> Value:
    """Mappings become records of `kind`, where one is given."""
    spare = MAX_VALUES

    def copy(part: Value, depth: int) -> Value:
        nonlocal spare
        if type(part) is not Record or not isinstance(part.kind, str):
            return part
        spare -= len(part.slots)
        if spare < 0 or depth > _MAX_DEPTH:
            return None
        slots = {key: copy(inner, depth + 1) for key, inner in part.slots.items()}
        return Record(
            kind if kind and part.kind in MAPPINGS else part.kind, part.origin, part.is_released, slots=slots
        )

    return copy(value, 0)


@HANDLERS.add
def _load_settings(run: Run, call: Invocation) -> Value:
    """Options: `format`; `kind` of the records; `path` where it takes a path as well as an open file."""
    given, options = call.argument(0, "stream", "fp", "f", "file_"), call.role.options
    if isinstance(given, str) and "path" in options:
        run.access("read", given, call.node)
    else:
        given = given.slots.get("name") if type(given) is Record and given.kind == "file" else None
    if "object_hook" in call.keywords or "object_pairs_hook" in call.keywords:
        return None
    value = _read(run, given, options["format"], options.get("kind", "dict"))
    return _resolved(value, value) if options.get("kind") else value


@HANDLERS.add
def _contents(run: Run, call: Invocation) -> Value:
    return call.owner


# configparser


@HANDLERS.add
def _ini_parser(run: Run, call: Invocation) -> Record:
    is_usual = not call.arguments and call.keywords.keys() <= {"interpolation", "allow_no_value"}
    return Record("configparser.ConfigParser", slots={} if is_usual else {OPEN: True})


@HANDLERS.add
def _read_ini(run: Run, call: Invocation) -> None:
    parser = call.owner
    for given in each(call.argument(0, "filenames")):
        path = given if isinstance(given, str) else pairs_of(given).get("name")
        if isinstance(given, str) and given is call.argument(0, "filenames"):
            run.access("read", given, call.node, inferred=True)
        loaded = _read(run, path, "ini", "section")
        if loaded is None or parser.slots:
            run.forget_all(parser)
        else:
            parser.origin = loaded.origin
            for name, section in loaded.slots.items():
                run.put(parser, name, section)


@HANDLERS.add
def _get_ini(run: Run, call: Invocation) -> Value:
    owner, keys = call.owner, call.arguments[: 2 if call.owner.kind != "section" else 1]
    has_fallback = "fallback" in call.keywords or owner.kind == "section"
    for key in keys:
        if type(owner) is not Record or not is_exact(key):
            return None
        key = str(key).lower() if owner.kind == "section" else key
        if (
            key not in owner.slots
            and OPEN not in owner.slots
            and not has_fallback
            and "keys" not in run.handled
        ):
            run.fault("no-key", key, call.node, owner.origin, "keys")
        owner = owner.slots.get(key)
    return owner if call.name.endswith(".get") else None


# OmegaConf and Hydra


def _merged(first: Value, second: Value, depth: int = 0) -> Value:
    is_mapping = [type(value) is Record and value.kind in MAPPINGS for value in (first, second)]
    if not is_mapping[1] or depth > _MAX_DEPTH:
        return second
    older = first.slots if is_mapping[0] else {OPEN: True} if first is None else {}
    slots = dict.fromkeys(older) if OPEN in second.slots else older.copy()
    for key, value in second.slots.items():
        slots[key] = _merged(older.get(key, NULL), value, depth + 1)
    origin = first.origin if is_mapping[0] and first.origin else second.origin
    return Record("settings", origin, second.is_released or getattr(first, "is_released", False), slots=slots)


def _nested(keys: list[str], value: Value) -> Value:
    for key in reversed(keys):
        value = Record("settings", slots={key: value})
    return value


def _at_key(root: Value, keys: list[str]) -> tuple[Value, bool]:
    """The value, and whether the key is surely absent."""
    for key in keys:
        if type(root) is not Record or root.kind not in MAPPINGS:
            return None, False
        if key not in root.slots:
            return None, OPEN not in root.slots
        root = root.slots[key]
    return root, False


def _resolved(value: Value, root: Value, depth: int = 0) -> Value:
    """With its references to other keys filled in. Those of a resolver, such as ${now:...}, are unknown."""
    if depth > _MAX_DEPTH:
        return None
    if type(value) is Record and value.kind == "list":
        return None if any("${" in as_text(item) for item in items_of(value) or ()) else value
    if type(value) is Record:
        value.slots |= {key: _resolved(inner, root, depth + 1) for key, inner in value.slots.items()}
    if type(value) is not str or "${" not in value:
        return value

    def referred(reference: re.Match[str]) -> Value:
        target = _at_key(root, reference[1].split("."))[0]
        # A chain of references is cut short, since each link may double the work.
        return target if type(target) is not str else _resolved(target, root, max(depth + 1, _MAX_DEPTH - 2))

    if whole := _REFERENCE.fullmatch(value):
        return None if type(target := referred(whole)) is Record else target
    text = (
        _REFERENCE.sub(lambda reference: as_text(referred(reference)), value)
        if value.count("$") < 9
        else "${"
    )
    return None if "${" in text else bounded(text)


@HANDLERS.add
def _merge_settings(run: Run, call: Invocation) -> Value:
    merged: Value = NULL
    for value in call.arguments:
        merged = _merged(merged, copied(value, "settings"))
    return None if merged is NULL or OPEN in call.keywords else merged


@HANDLERS.add
def _settings_from_words(run: Run, call: Invocation) -> Value:
    given = run.process.arguments if not call.arguments else items_of(call.arguments[0])
    if given is None or not all(isinstance(word, str) and is_plain(word.partition("=")[0]) for word in given):
        return None
    merged = Record("settings")
    for key, _, value in (word.partition("=") for word in given):
        merged = _merged(merged, _nested(key.split("."), typed(value)))
    return merged


@HANDLERS.add
def _original_folder(run: Run, call: Invocation) -> Value:
    return joined(run.process.slots.get("folder before Hydra", run.cwd), *call.arguments[:1])


def compose(run: Run, main: Invocation, line: CommandLine, script: str) -> Value:
    """The settings that Hydra hands to a script's main function."""
    folder, name = main.argument(0, "config_path", default="."), main.argument(1, "config_name")
    given = line.words or ()
    run.process.slots["folder before Hydra"] = run.cwd
    config = None
    is_usual = line.words is not None and all(
        word in ("-m", "--multirun") or "=" in word[1:] for word in given
    )
    if (
        is_usual
        and isinstance(folder, str)
        and isinstance(name, str)
        and not any(w[:2] == "--" and "=" in w for w in given)
    ):
        root = inside(folder, folder_of(script))
        config = None if root is None else _Composer(run, root, line).compose(name)
    # Before version 1.2, it moves into a new folder of outputs.
    moves = main.keywords.get("version_base", "1.1") == "1.1" or any("chdir" in word for word in given)
    if moves or _at_key(config, ["hydra", "job", "chdir"])[0] is True:
        run.access("chdir", UNKNOWN, main.node)
    return config


class _Composer:
    def __init__(self, run: Run, root: str, line: CommandLine) -> None:
        self.run, self.root, self.line = run, root, line
        pairs = (word.partition("=") for word in line.words or () if "=" in word)
        self.overrides = {key: value for key, _, value in pairs}
        self.choices = {
            key.lstrip("+"): value for key, value in self.overrides.items() if self._is_group(key)
        }
        self.is_whole = True
        self.spare = _MAX_HYDRA_FILES

    def _is_group(self, key: str) -> bool:
        return normpath(f"{self.root}/{key.lstrip('+')}").lstrip("/") in self.run.codebase.listing.folders

    def compose(self, name: str) -> Value:
        config = self._file("", name)
        for group, option in list(self.choices.items()):
            if f"+{group}" in self.overrides:
                config = _merged(config, self._option(group, option))
        if not self.is_whole or type(config) is not Record:
            return None
        for key, value in self.overrides.items():
            keys = key.lstrip("+~").split(".")
            if self._is_group(key) or keys[0].startswith("hydra"):
                continue
            if not is_plain(key) or "@" in key or "/" in key or key[0] == "~":
                return None
            if key[0] != "+" and _at_key(config, keys)[1]:
                self.line.refuse(self.run, "unknown-flag", key)
            config = _merged(config, _nested(keys, None if "," in value else typed(value.strip("'\""))))
        return _resolved(config, config)

    def _option(self, group: str, option: Value) -> Value:
        option = self.choices.get(group, option)
        if option is NULL or option == "null" or group.startswith("hydra"):
            return Record("settings")
        if not isinstance(option, str) or not is_plain(option) or set(option) & set("$,["):
            self.is_whole = False
            return None
        if group in self.choices and not self.run.locate(self._path(group, option)):
            self.line.refuse(
                self.run, "bad-value", f"{group}={option}", f"{self.root}/{group} has no such file"
            )
        return self._file(group, option)

    def _path(self, group: str, name: str) -> str:
        return f"{ROOT}{self.root}/{group}/{name.removesuffix('.yaml')}.yaml"

    def _file(self, group: str, name: str) -> Value:
        """A file's own settings with those of its defaults list, each in its place."""
        self.spare -= 1
        if self.spare == 0:
            self.run.give_up("Hydra settings that include each other, or more than 100 files")
        own = _read(self.run, self._path(group, name), "yaml", "settings") if self.spare > 0 else None
        if type(own) is not Record or own.kind == "list":
            self.is_whole = False  # It may be a class that the code registers.
            return None
        package = re.search(r"@package +(\S+)", (self.run.codebase.text(own.origin) or "")[:300])
        keys = group.split("/") if not package or package[1] == "_group_" else package[1].split(".")
        entries = items_of(own.slots.pop("defaults", ())) or ()
        placed = _nested([key for key in keys if key not in ("", "_global_")], own)
        config: Value = Record("settings", own.origin)
        for entry in (*entries, *(() if "_self_" in entries else ("_self_",))):
            config = _merged(config, placed if entry == "_self_" else self._entry(group, entry))
        return config

    def _entry(self, group: str, entry: Value) -> Value:
        if isinstance(entry, str) and "@" not in entry:
            inner, _, name = (
                normpath(f"/{group}/{entry}" if entry[:1] != "/" else entry).strip("/").rpartition("/")
            )
            return self._file(inner, name)
        key, option = next(iter(pairs_of(entry).items()))
        key = key.removeprefix("optional ") if isinstance(key, str) else "@"
        if "@" in key or (" " in key and "hydra/" not in key) or (key[0] == "/" and group):
            self.is_whole = False
            return None
        return self._option(f"{group}/{key.rpartition(' ')[2]}".strip("/"), option)
