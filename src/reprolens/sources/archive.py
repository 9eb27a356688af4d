"""An archive on disk."""

from pathlib import Path

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.folder import file_stamp
from reprolens.sources.scratch import Scratch
from reprolens.sources.unpacked import Unpacked
from reprolens.sources.unpacking import fill_from_archive


class Archive(Unpacked):
    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        self._path = path

    def fingerprint(self) -> str:
        return file_stamp(self._path)

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        try:
            file = self._path.open("rb")
        except OSError as error:
            raise ReprolensError(f"Cannot read {self.name}: {error.strerror}") from error
        with file:
            return fill_from_archive(file, scratch)
