"""The copy of an artifact on which repairs are tried."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from reprolens.artifact.reader import read_artifact
from reprolens.errors import UnreadableError
from reprolens.facts.artifact import Facts
from reprolens.model.location import Location
from reprolens.model.repair import Repair, RepairKind, Request
from reprolens.repair.changes import Change
from reprolens.repair.documents import Document, Place
from reprolens.sandbox.workspace import copy_into
from reprolens.sources.listing import Listing, list_folder


class Claim(Struct, frozen=True):
    """A repair, and what a run must do to prove it."""

    repair: Repair
    past: tuple[Location, ...] | None = None
    """Statements of steps, of which it must pass one. None where it only has to install."""
    uses: tuple[str, ...] = ()
    """The artifact's files, folders or modules, of which it must read or write one."""
    is_sure_to_run: bool = True
    """False where the run may get past the place, and use the file, by another line."""
    is_chdir: bool = False
    statement: str = ""
    """The line that the repair adds."""


def claim(
    kind: RepairKind, subject: str, at: Location, message: str, past: Iterable[Location] | None = None
) -> Claim:
    repair = Repair(kind=kind, subject=subject, message=message, path=at.path, cell=at.cell, line=at.line)
    return Claim(repair, None if past is None else tuple(past))


def request(subject: str, at: Location | None, message: str) -> Request:
    at = at or Location("")
    return Request(subject=subject, message=message, path=at.path or None, cell=at.cell, line=at.line)


class Edit(Struct, frozen=True):
    """`text` takes the place of the line `at`. What it adds to a line of code comes before that line."""

    at: Location
    text: str
    claims: tuple[Claim, ...] = ()
    left: tuple[Request, ...] = ()


class Revision(Struct, frozen=True):
    """A state of the artifact: the files that differ from the original, and why."""

    files: Mapping[str, bytes] = {}
    claims: tuple[Claim, ...] = ()
    left: tuple[Request, ...] = ()


class Draft:
    def __init__(
        self, listing: Listing, facts: Facts, scratch: Path, seconds_left: Callable[[], float]
    ) -> None:
        """`facts` are of the original."""
        self._listing = listing
        self.seconds_left = seconds_left
        self._original_facts = facts
        self._last_read: tuple[Mapping[str, bytes], Facts] | None = None
        self._editable = frozenset(listing.files).difference(listing.hollow, listing.stored_as)
        self.folder = scratch / (listing.root.name or "artifact")
        self.folder.mkdir()
        copy_into(listing, self.folder)
        self._originals: dict[str, bytes | None] = {}
        self._shown: Mapping[str, bytes] = {}
        self._documents: dict[bytes, Document] = {}

    def can_write(self, path: str) -> bool:
        """A plain file of the artifact, or a free name. Never a link."""
        return path in self._editable or not os.path.lexists(self._listing.root / path)

    def document(self, revision: Revision, path: str) -> Document:
        if not self.can_write(path):
            raise UnreadableError("not a plain file")
        data = revision.files.get(path) or self._original(path) or b""
        if data not in self._documents:
            self._documents[data] = Document(data)
        return self._documents[data]

    def lines(self, revision: Revision, at: Location) -> list[str]:
        """Those of the file or cell; none where it cannot be edited."""
        try:
            return self.document(revision, at.path).lines(at.cell)
        except UnreadableError:
            return []

    def line(self, revision: Revision, at: Location) -> str:
        return "".join(self.lines(revision, at)[at.line - 1 : at.line]) if at.line else ""

    def revised(self, revision: Revision, edits: Iterable[Edit]) -> Revision:
        """Of edits to one line, the first holds. A file that cannot be edited stays as it is."""
        by_file: dict[str, dict[Place, Edit]] = defaultdict(dict)
        for edit in edits:
            by_file[edit.at.path].setdefault((edit.at.cell, edit.at.line or 1), edit)
        files, made = dict(revision.files), list[Edit]()
        for path, places in by_file.items():
            with suppress(UnreadableError):
                texts = {place: edit.text for place, edit in places.items()}
                files[path] = self.document(revision, path).changed(texts)
                made += places.values()
        longer = [edit for edit in made if "\n" in edit.text]
        claims = (*revision.claims, *(item for edit in made for item in edit.claims))
        return Revision(
            {path: data for path, data in files.items() if data != self._original(path)},
            tuple(_moved(item, longer) for item in claims),
            (*revision.left, *(item for edit in made for item in edit.left)),
        )

    def show(self, revision: Revision) -> Path:
        """Bring the copy to this state."""
        for path in {*self._shown, *revision.files}:
            original = self._original(path)
            data = revision.files.get(path, original)
            if data is None:
                (self.folder / path).unlink()
            elif data != self._shown.get(path, original):
                (self.folder / path).write_bytes(data)
        self._shown = revision.files
        return self.folder

    def facts(self, revision: Revision) -> Facts:
        """Their listing is of the copy, which is brought to this state."""
        listing = list_folder(self.show(revision))
        if not revision.files:
            return self._original_facts
        if not self._last_read or self._last_read[0] != revision.files:
            # The copy cannot tell what the source lacked.
            whole = replace(
                listing,
                **{name: getattr(self._listing, name) for name in ("unread", "hollow", "unclear_names")},
            )
            self._last_read = (revision.files, read_artifact(whole))
        return self._last_read[1]

    def changes(self, revision: Revision) -> tuple[Change, ...]:
        return tuple(
            Change(path, self._original(path), data) for path, data in sorted(revision.files.items())
        )

    def _original(self, path: str) -> bytes | None:
        if path not in self._originals:
            try:
                self._originals[path] = (self.folder / path).read_bytes() if path in self._editable else None
            except OSError as error:
                raise UnreadableError(error.strerror or str(error)) from error
        return self._originals[path]


def _moved(item: Claim, edits: list[Edit]) -> Claim:
    """Statements move down as lines are put above them."""

    def moved(at: Location) -> Location:
        here = (edit for edit in edits if (edit.at.path, edit.at.cell) == (at.path, at.cell))
        added = sum(edit.text.count("\n") for edit in here if (edit.at.line or 0) <= (at.line or 0))
        return replace(at, line=at.line + added) if at.line else at

    return replace(item, past=tuple(map(moved, item.past))) if item.past else item
