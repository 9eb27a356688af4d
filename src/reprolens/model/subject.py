"""What was looked at."""

from msgspec import Struct


class Subject(Struct, frozen=True):
    """The artifact behind a report."""

    source: str
    kind: str = "folder"
    """'folder', 'archive', 'git', 'zenodo', 'figshare', 'dataverse', 'dryad', 'osf', 'anonymous-github' or
    'software-heritage'."""
    commit: str | None = None
    checksum: str | None = None
    """Of the archive, or of the list of a deposit's files with their checksums, as 'sha256:...'."""
    date: str | None = None
    """The day of the last commit, or of the record or archive, as YYYY-MM-DD."""
    version: str | None = None
    """Which version of a deposit was read."""
