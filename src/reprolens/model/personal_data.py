"""Shipped data that may identify people."""

from msgspec import Struct


class PersonalColumn(Struct, frozen=True):
    """A column that looks like a direct identifier. No value of it is ever kept."""

    path: str
    column: str
    kind: str
