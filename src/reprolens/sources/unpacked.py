"""What archives, commits and deposits share: a temporary folder that lasts while they are open."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from reprolens.model.subject import Subject
from reprolens.sources.layout import lay_out_again, packed_artifact
from reprolens.sources.listing import Listing
from reprolens.sources.origin import Origin, Source, using_scratch_space
from reprolens.sources.scratch import Scratch

MAX_NESTING = 3


class Unpacked(Origin):
    """A source that has to be written to a temporary folder."""

    name: str

    @abstractmethod
    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        """Write the files. Returns the subject, and the folder in `scratch` that is the artifact's root."""

    @contextmanager
    def open(self, limit: int | None = None) -> Iterator[Source]:
        """`limit` is in bytes, and takes the place of the usual one."""
        with ExitStack() as folders:
            with using_scratch_space(f"unpack {self.name}"):
                scratch = _new_scratch(self.name, folders, limit)
                subject, top = self.fill(scratch)
                listing = scratch.listing(top)
            yield Source(subject, with_inner_archives_opened(self.name, listing, folders, scratch))


def with_inner_archives_opened(
    name: str, listing: Listing, folders: ExitStack, outer: Scratch | None = None
) -> Listing:
    """`outer` is what `listing` was unpacked into. All levels share its limits."""
    for _ in range(MAX_NESTING):
        archives = packed_artifact(listing)
        if not archives or (outer and outer.tried_archives.issuperset(archives)):
            break
        with using_scratch_space(f"unpack {name}"):
            inner = _new_scratch(name, folders, None)
            if outer:
                inner.continue_from(outer)
            lay_out_again(listing, archives, inner)
            listing, outer = inner.listing(), inner
    return listing


def _new_scratch(name: str, folders: ExitStack, limit: int | None) -> Scratch:
    folder = folders.enter_context(TemporaryDirectory(prefix="reprolens-", ignore_cleanup_errors=True))
    return Scratch(name, Path(folder), limit)
