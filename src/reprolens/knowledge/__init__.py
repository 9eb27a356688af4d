"""What reprolens knows about the world, kept in the data files of this folder."""

from pathlib import Path
from typing import Any, cast

from yaml12 import parse_yaml

FOLDER = Path(__file__).parent


def read(name: str) -> dict[str, Any]:
    """One of the YAML files. PyYAML, which reads users' files, would add a tenth to a small `check`."""
    return cast(dict[str, Any], parse_yaml((FOLDER / f"{name}.yaml").read_text("utf-8")))
