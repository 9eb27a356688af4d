"""What archives, commits and deposits share: a temporary folder that lasts while they are open."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from reprolens.model.subject import Subject
from reprolens.sources.origin import Origin, Source, using_scratch_space
from reprolens.sources.scratch import Scratch


class Unpacked(Origin):
    """A source that has to be written to a temporary folder."""

    name: str

    @abstractmethod
    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        """Write the files. Returns the subject, and the folder in `scratch` that is the artifact's root."""

    @contextmanager
    def open(self, limit: int | None = None) -> Iterator[Source]:
        """`limit` is in bytes, and takes the place of the usual one."""
        with using_scratch_space(f"unpack {self.name}"):
            temporary = TemporaryDirectory(prefix="reprolens-", ignore_cleanup_errors=True)
        with temporary:
            with using_scratch_space(f"unpack {self.name}"):
                scratch = Scratch(self.name, Path(temporary.name), limit)
                subject, top = self.fill(scratch)
                source = Source(subject, scratch.listing(top))
            yield source
