"""Shipped data that may identify people."""

from typing import Literal

from msgspec import Struct

IdentifierKind = Literal[
    "email", "phone", "ip_address", "name", "birth_date", "position", "worker_id", "national_id"
]


class PersonalColumn(Struct, frozen=True):
    """A column that looks like a direct identifier. No value of it is ever kept."""

    path: str
    column: str
    """Its heading, or 'column 3' where the heading may itself be a value."""
    kind: IdentifierKind
