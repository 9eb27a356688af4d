"""The YAML that users write and are given. The bundled rubrics load without it, which saves start-up."""

import os
import re
from typing import Any

import msgspec
import yaml

from reprolens.errors import ReprolensError
from reprolens.text import decode

MAX_BYTES = 256 * 1024
_LABELS = ("name", "version", "description")
_PASTED_SPACES = re.compile(r"^[ \xa0]+|(?<=:)\xa0", re.MULTILINE)
"""Text copied from a web page has no-break spaces where YAML needs plain ones."""


def dump(rubric: object) -> str:
    """A rubric, or some of its fields, as YAML that `load` takes."""
    fields = msgspec.json.decode(msgspec.json.encode(rubric))
    return yaml.safe_dump(fields, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110)


def read_fields(path: str | os.PathLike[str], kind: str = "Rubric") -> dict[str, Any]:
    """What a user's file itself says. Errors open with `kind`."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise ValueError(f"larger than the limit of {MAX_BYTES // 1024} KiB")
        # The pure loader turns runaway nesting into an error, where the C one would crash.
        loader = yaml.SafeLoader(_PASTED_SPACES.sub(lambda found: " " * len(found[0]), decode(data)))
        root = loader.get_single_node()
        if not isinstance(root, yaml.MappingNode):
            raise ValueError("expected fields such as 'name:' and 'version:' at the top")
        _refuse_repeats(root, "", set())
        for key, value in root.value:
            if key.value in _LABELS and isinstance(value, yaml.ScalarNode):
                value.tag = "tag:yaml.org,2002:str"  # Version 1.10 is not the number 1.1.
        fields: dict[str, Any] = loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise ReprolensError(f"{kind} {path}: {line}not valid YAML: {error.problem}") from error
    except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
        raise ReprolensError(f"{kind} {path}: {getattr(error, 'strerror', None) or error}") from error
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
