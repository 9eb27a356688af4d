"""Loads a rubric of any family: a bundled one by name, or a user's file that overrides a part of one."""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from reprolens import knowledge
from reprolens.errors import ReprolensError
from reprolens.results.report import RubricStamp
from reprolens.text import decode

T = TypeVar("T")
Fields = dict[str, Any]
MAX_BYTES = 256 * 1024
_LABELS = ("name", "version", "description")


def bundled_names(family: str) -> list[str]:
    """The rubrics that ship as knowledge/FAMILY-NAME.yaml."""
    return sorted(path.stem.removeprefix(f"{family}-") for path in knowledge.FOLDER.glob(f"{family}-*.yaml"))


def load(family: str, source: str | os.PathLike[str], shape: type[T]) -> T:
    """Read `source`, lay it over the rubric that it `extends` (else the default), and check it."""
    fields = _resolve(family, source)
    try:
        return msgspec.convert(fields, shape, strict=False)
    except msgspec.ValidationError as error:
        raise ReprolensError(f"Rubric {source}: {_explain(str(error), fields, shape)}") from error


def own_fields(path: str | os.PathLike[str]) -> Fields:
    """What a user's file itself says."""
    # The pure loader turns runaway nesting into an error, where the C one would crash.
    return _parse(Path(path), yaml.SafeLoader)


def stamp(rubric: Any) -> RubricStamp:
    """Name, version and a hash that no comment, key order or encoding changes."""
    digest = hashlib.sha256(msgspec.json.encode(rubric, order="sorted")).hexdigest()
    return RubricStamp(rubric.name, rubric.version, digest)


def dump(rubric: object) -> str:
    """A rubric, or some of its fields, as YAML that `load` takes."""
    fields = msgspec.json.decode(msgspec.json.encode(rubric))
    return yaml.safe_dump(fields, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110)


def _resolve(family: str, source: str | os.PathLike[str]) -> Fields:
    names = bundled_names(family)
    if source in names:
        fields = _parse(knowledge.FOLDER / f"{family}-{source}.yaml", yaml.CSafeLoader)
        if source == "default":
            return fields
    elif Path(source).exists():
        fields = {"name": Path(source).stem, "version": "unversioned", "description": ""}
        fields |= own_fields(source)
    else:
        raise ReprolensError(f"Rubric {source}: no such file. The bundled ones are {', '.join(names)}.")
    base = fields.pop("extends", "default")
    if base not in names:
        raise ReprolensError(f"Rubric {source}: extends: must be one of {', '.join(names)}")
    return _merge(_resolve(family, base), fields)


def _parse(path: Path, open_loader: Callable[[str], Any]) -> Fields:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"larger than the limit of {MAX_BYTES // 1024} KiB")
        loader = open_loader(decode(data))
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise ValueError("expected fields such as 'name:' and 'version:' at the top")
        _refuse_repeats(root, "", set())
        for key, value in root.value:
            if key.value in _LABELS and isinstance(value, yaml.ScalarNode):
                value.tag = "tag:yaml.org,2002:str"  # Version 1.10 is not the number 1.1.
        fields: Fields = loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise ReprolensError(f"Rubric {path}: {line}not valid YAML: {error.problem}") from error
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise ReprolensError(f"Rubric {path}: {getattr(error, 'strerror', None) or error}") from error
    return fields


def _refuse_repeats(node: yaml.MappingNode, prefix: str, visited: set[int]) -> None:
    """YAML lets the last of two equal keys win in silence."""
    visited.add(id(node))
    seen = set()
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            continue
        if key.value in seen:
            raise ValueError(f"{prefix}{key.value}: given twice (line {key.start_mark.line + 1})")
        seen.add(key.value)
        if isinstance(value, yaml.MappingNode) and id(value) not in visited:
            _refuse_repeats(value, f"{prefix}{key.value}.", visited)


def _merge(base: Fields, override: Fields) -> Fields:
    merged = dict(base)
    for key, value in override.items():
        both_mappings = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merge(base[key], value) if both_mappings else value
    return merged


def _explain(message: str, fields: Fields, shape: type[Any]) -> str:
    """Reword msgspec's error as 'field: reason'. It writes [...] for a mapping's key, so find the key."""
    reason, _, where = message.partition(" - at `$")
    reason = reason.replace("Object contains ", "").replace("Object missing ", "missing ")
    reason = reason.replace("`float`", "a number").replace("`object`", "fields").replace("`str`", "text")
    names = []
    inner: Any = fields
    for step in re.findall(r"\[\.\.\.\]|\w+", where):
        if step == "[...]":
            step = _key_at_fault(inner, message, fields, shape)
        names.append(str(step))
        inner = inner[int(step)] if isinstance(inner, list) else inner[step]
    reason = reason[0].lower() + reason[1:]
    return f"{'.'.join(names)}: {reason}" if names else reason


def _key_at_fault(mapping: Fields, message: str, fields: Fields, shape: type[Any]) -> str:
    entries = list(mapping.items())
    for key, value in entries:
        mapping.clear()
        mapping[key] = value
        try:
            msgspec.convert(fields, shape, strict=False)
        except msgspec.ValidationError as error:
            if str(error) == message:
                break
    return key
