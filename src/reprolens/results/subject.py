"""What was looked at."""

from msgspec import Struct


class Subject(Struct, frozen=True):
    """The artifact behind a report."""

    source: str
    kind: str = "folder"
    commit: str | None = None
    checksum: str | None = None
    date: str | None = None
    """The day of the last commit, or of the record or archive, as YYYY-MM-DD."""
