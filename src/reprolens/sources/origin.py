"""What every kind of source can do."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.listing import Listing

FIXED = "fixed:"
"""Starts the fingerprint of a source that names one version for good, and so need not be asked again."""


class UnavailableError(ReprolensError):
    """The fault is the network's or this machine's, not the artifact's: another try may work."""


class AbsentError(ReprolensError):
    """It is not there, or not open to us. That can change with no sign in the source's fingerprint."""


class Source(Struct, frozen=True):
    subject: Subject
    listing: Listing


class Origin(ABC):
    """An artifact that has been located, but not yet fetched."""

    @abstractmethod
    def fingerprint(self) -> str:
        """Changes when the artifact does, and costs far less than opening it."""

    def content_id(self, subject: Subject) -> str:
        """Changes only when the artifact does, which a fingerprint does not promise. It may be slow."""
        return subject.checksum or subject.commit or ""

    @abstractmethod
    def open(self) -> AbstractContextManager[Source]:
        """The artifact as a folder on disk, which lasts until the block ends."""


def short_digest(state: object) -> str:
    return hashlib.blake2b(ascii(state).encode(), digest_size=12).hexdigest()


@contextmanager
def using_scratch_space(purpose: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnavailableError(
            f"Cannot {purpose}: {error.strerror or error}. TMPDIR sets where temporary files go."
        ) from error
