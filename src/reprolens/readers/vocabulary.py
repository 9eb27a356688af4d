"""Word lists and tables from the knowledge folder, loaded on first use."""

from functools import cache
from typing import Any

import yaml

from reprolens.knowledge import FOLDER


@cache
def table(file: str) -> dict[str, Any]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    loaded: dict[str, Any] = yaml.load((FOLDER / f"{file}.yaml").read_bytes(), loader)
    return loaded


@cache
def words(file: str, key: str) -> frozenset[str]:
    return frozenset(table(file).get(key, "").split())
