"""A preset says how a published table becomes a label and features."""

import os
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from reprolens import knowledge
from reprolens.errors import ReprolensError
from reprolens.scoring import yaml_file
from reprolens.scoring.user_yaml import read_fields

FAMILY = "study"
Code = bool | float | str


class Recoding(Struct, frozen=True, forbid_unknown_fields=True):
    """A column as it is, or as 0 and 1: either `zero` or `one` lists the codes of that side."""

    column: str
    zero: tuple[Code, ...] = ()
    one: tuple[Code, ...] = ()

    def __post_init__(self) -> None:
        if self.zero and self.one:
            raise ValueError("Give `zero` or `one`, not both")


class Preset(Struct, frozen=True, forbid_unknown_fields=True):
    """Without `features`, every column that is not ignored is one. `blank` stands in for an empty cell."""

    schema: Literal[1] = 1
    label: str | None = None
    positive: tuple[Code, ...] = ()
    blank: Code | None = None
    features: dict[str, Recoding] = {}
    ignore: tuple[str, ...] = ()


def load_preset(source: str | os.PathLike[str] | None) -> Preset:
    """A bundled preset by name, or a YAML file."""
    if source is None:
        return Preset()
    names = yaml_file.bundled_names(FAMILY)
    name = os.fspath(source).lower()
    path = knowledge.FOLDER / f"{FAMILY}-{name}.yaml" if name in names else Path(source)
    if not path.exists():
        raise ReprolensError(f"Preset {source}: no such file. The bundled ones are {', '.join(names)}.")
    try:
        return msgspec.convert(read_fields(path, "Preset"), Preset)
    except msgspec.ValidationError as error:
        raise ReprolensError(f"Preset {source}: {error}") from error
