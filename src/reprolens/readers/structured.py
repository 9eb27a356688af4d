"""YAML, TOML and JSON from an artifact, read within bounds."""

import re
from typing import Any
lazy import tomllib

import msgspec.json
lazy import yaml

from reprolens.errors import UnreadableError

MAX_YAML_DEPTH = 100
MAX_YAML_VALUES = 1_000_000
"""Counted with every alias expanded, since that is what a walk over the result meets."""


class MalformedError(UnreadableError):
    """The file breaks its format's grammar, so its own tools refuse it too."""

    def __init__(self, language: str, line: int | None = None) -> None:
        super().__init__(f"not valid {language}" + (f" (line {line})" if line else ""))
        self.language = language
        self.line = line


class Scalar(str):
    """A YAML value as it was typed, so 3.10 stays '3.10'."""

    line: int


def line_of(value: object) -> int | None:
    return value.line if isinstance(value, Scalar) else None


def load_yaml(text: str) -> Any:
    """The first document, as dicts, lists and Scalars. Tags are ignored and merge keys are applied."""
    tree = _YamlTree()
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.ScalarEvent):
                scalar = Scalar(event.value)
                scalar.line = event.start_mark.line + 1 if event.start_mark else 1
                tree.add(scalar, event.anchor, 1)
            elif isinstance(event, yaml.CollectionStartEvent):
                tree.open(event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                tree.close(isinstance(event, yaml.MappingEndEvent))
            elif isinstance(event, yaml.AliasEvent):
                tree.repeat(event.anchor)
            elif isinstance(event, yaml.DocumentEndEvent):
                break
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise MalformedError("YAML", mark.line + 1 if mark else None) from error
    return next(iter(tree.items), None)


class _YamlTree:
    def __init__(self) -> None:
        self.items: list[Any] = []
        self.outer: list[tuple[list[Any], str | None, int]] = []
        self.anchors: dict[str | None, tuple[Any, int]] = {}
        self.count = 0

    def add(self, value: Any, anchor: str | None, size: int) -> None:
        self.items.append(value)
        self.count += size
        if anchor:
            self.anchors[anchor] = value, size
        if self.count > MAX_YAML_VALUES:
            raise UnreadableError(f"more than {MAX_YAML_VALUES:,} YAML values, the limit")

    def repeat(self, anchor: str | None) -> None:
        if anchor not in self.anchors:
            raise MalformedError("YAML")
        value, size = self.anchors[anchor]
        self.add(value, None, size)

    def open(self, anchor: str | None) -> None:
        if len(self.outer) >= MAX_YAML_DEPTH:
            raise UnreadableError(f"YAML nested more than {MAX_YAML_DEPTH} deep, the limit")
        self.outer.append((self.items, anchor, self.count))
        self.items = []

    def close(self, mapping: bool) -> None:
        value: Any = self.items
        if mapping:
            value = {k: v for k, v in zip(value[::2], value[1::2], strict=True) if isinstance(k, str)}
            merged = value.pop("<<", [])
            for base in merged if isinstance(merged, list) else [merged]:
                value = as_dict(base) | value
        self.items, anchor, before = self.outer.pop()
        size, self.count = self.count - before + 1, before
        self.add(value, anchor, size)


def load_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:  # Also for a number with more digits than Python converts.
        line = re.search(r"at line (\d+)", str(error))
        raise MalformedError("TOML", int(line[1]) if line else None) from error


def load_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError as error:
        raise MalformedError("JSON") from error


def as_dict(value: object, *keys: str) -> dict[str, Any]:
    """The mapping found by following `keys`; an empty one where there is something else or nothing."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    """A list as it is, nothing as an empty one, and anything else as its only item."""
    return value if isinstance(value, list) else [value] if value else []


def as_strings(value: object) -> list[str]:
    return [item for item in as_list(value) if isinstance(item, str)]
