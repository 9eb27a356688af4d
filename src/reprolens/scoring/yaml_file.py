"""Loads a rubric of any family: a bundled one by name, or a user's file that overrides a part of one."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any

import msgspec

from reprolens import knowledge
from reprolens.errors import ReprolensError
from reprolens.model.report import RubricStamp
lazy from reprolens.scoring.user_yaml import read_fields

Fields = dict[str, Any]


def bundled_names(family: str) -> list[str]:
    """The rubrics that ship as knowledge/FAMILY-NAME.yaml."""
    return sorted(path.stem.removeprefix(f"{family}-") for path in knowledge.FOLDER.glob(f"{family}-*.yaml"))


def load[T](family: str, source: str | os.PathLike[str], shape: type[T]) -> T:
    """Read `source`, lay it over the rubric that it `extends` (else the default), and check it."""
    fields = _resolve(family, source)
    try:
        return msgspec.convert(fields, shape, strict=False)
    except msgspec.ValidationError as error:
        raise ReprolensError(f"Rubric {source}: {_explain(str(error), fields, shape)}") from error


def stamp(rubric: Any) -> RubricStamp:
    """Name, version and a hash that no comment, key order or encoding changes."""
    digest = hashlib.sha256(msgspec.json.encode(rubric, order="sorted")).hexdigest()
    return RubricStamp(rubric.name, rubric.version, digest)


def _resolve(family: str, source: str | os.PathLike[str]) -> Fields:
    if source == "default":
        return knowledge.read(f"{family}-default")
    names = bundled_names(family)
    if source in names:
        fields = knowledge.read(f"{family}-{source}")
    elif Path(source).exists():
        fields = {"name": Path(source).stem, "version": "unversioned", "description": ""}
        fields |= read_fields(source)
    else:
        raise ReprolensError(f"Rubric {source}: no such file. The bundled ones are {', '.join(names)}.")
    base = fields.pop("extends", "default")
    if base not in names:
        raise ReprolensError(f"Rubric {source}: extends: must be one of {', '.join(names)}")
    return _merge(_resolve(family, base), fields)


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
