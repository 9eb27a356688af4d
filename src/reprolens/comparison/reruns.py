"""Determinism: the outputs of a step, and how those of two runs differ."""

import hashlib
import os
from compression import zstd
from contextlib import suppress
from itertools import takewhile, zip_longest
from pathlib import Path
from typing import Literal

from msgspec import Struct

from reprolens.comparison.cells import shown_by
from reprolens.comparison.clock import Clock, without_timestamps
from reprolens.comparison.normalise import as_left_on_screen, is_text, steady, steady_log
from reprolens.comparison.recording import Cells, RecordedStep, Recording
from reprolens.model.outcome import Difference

_MAX_NORMALISED = 2**26
_KEPT_TEXT = 2**24
_KEPT_FOR_STEP = 2**25
_BLOCK = 2**22


class Key(Struct, frozen=True, order=True):
    kind: Literal["file", "printed", "cell"]
    path: str
    cell: int = 0


class Output(Struct, frozen=True):
    digest: str
    packed_text: bytes = b""
    """Its start, compressed, to show where it differs. Empty where it is not text."""

    def lines(self) -> list[str]:
        return zstd.decompress(self.packed_text).decode(errors="replace").split("\n")


Outputs = dict[Key, Output]


def step_outputs(recording: Recording, step: RecordedStep, workspace: Path) -> Outputs:
    """Call this as the step ends, since a later one may write the same files."""
    outputs = _file_outputs(workspace, step) | _cell_outputs(step.name, step.cells, step.clock, pictures=True)
    # What our notebook driver prints only repeats the cells.
    if (
        step.printed
        and not step.cells
        and (printed := _printed(recording.folder / step.printed[0], step.clock))
    ):
        outputs[Key("printed", step.name)] = printed
    return outputs


def from_saved(step: RecordedStep) -> list[Difference] | None:
    """How a notebook's cells differ from the saved ones, pictures aside. None where none are saved."""
    saved, fresh = (
        _cell_outputs(step.name, cells, None, pictures=False) for cells in (step.saved, step.cells)
    )
    return list(differences(saved, fresh, "saved").values()) if saved else None


def _output(data: bytes) -> Output:
    packed = zstd.compress(data[:_KEPT_TEXT], level=1) if is_text(data) else b""
    return Output(hashlib.sha256(data).hexdigest(), packed)


def _file_outputs(workspace: Path, step: RecordedStep) -> Outputs:
    outputs: Outputs = {}
    room = _KEPT_FOR_STEP
    for path in step.written:
        with suppress(OSError), open(workspace / path, "rb") as file:
            status = os.fstat(file.fileno())
            if status.st_size <= _MAX_NORMALISED:
                output = _output(steady(path, file.read(), step.clock))
            else:
                output = Output(_digest_of_large(file.fileno(), status.st_size))
            room -= len(output.packed_text)
            name = without_timestamps(os.fsencode(path).decode(errors="replace"), step.clock)
            while (key := Key("file", name)) in outputs:
                name += "'"
            outputs[key] = output if room > 0 else Output(output.digest)
    return outputs


def _digest_of_large(descriptor: int, size: int) -> str:
    """Holes are skipped: a sparse file can be far larger than the disk limit."""
    digest, position = hashlib.sha256(b"%d" % size), 0
    with suppress(OSError):  # the end of the data
        while position < size:
            position = os.lseek(descriptor, position, os.SEEK_DATA)
            digest.update(b"%d" % position + os.pread(descriptor, 2**20, position))
            position += 2**20
    return digest.hexdigest()


def _printed(path: Path, clock: Clock) -> Output | None:
    """All of it counts, however long. Blocks end at lines, and so give the same digest wherever they end."""
    digest, start = hashlib.sha256(), b""
    with open(path, errors="surrogateescape", newline="\n") as file:
        while block := file.read(_BLOCK) + file.readline(_BLOCK):
            data = steady_log(as_left_on_screen(block), clock).encode(errors="surrogateescape")
            digest.update(data)
            start += data[: _KEPT_TEXT - len(start)]
    return Output(digest.hexdigest(), zstd.compress(start, level=1)) if start.strip() else None


def _cell_outputs(path: str, cells: Cells, clock: Clock | None, *, pictures: bool) -> Outputs:
    outputs: Outputs = {}
    for number, items in cells.items():
        shown = shown_by(items)
        parts = [steady_log(shown.text, clock), steady_log(shown.rich, clock) if pictures else ""]
        for suffix, data in shown.pictures:
            digest = hashlib.sha256(steady(f"_.{suffix}", data, clock)).hexdigest() if clock else ""
            parts.append(f"<image {digest[:16]}>" if pictures else "<image>")
        if content := "\n".join(filter(None, parts)):
            outputs[Key("cell", path, number)] = _output(content.encode(errors="replace"))
    return outputs


def differences(
    expected: Outputs, found: Outputs, against: Literal["rerun", "saved"]
) -> dict[Key, Difference]:
    changed = {}
    for key in sorted(expected.keys() | found.keys()):
        old, new = expected.get(key), found.get(key)
        if not old or not new or old.digest != new.digest:
            before, after = _first_change(old, new)
            changed[key] = Difference(
                against=against,
                kind=key.kind,
                path=key.path,
                cell=key.cell or None,
                expected=before,
                found=after,
            )
    return changed


def _first_change(old: Output | None, new: Output | None) -> tuple[str, str]:
    if old and new and old.packed_text and new.packed_text:
        for before, after in zip_longest(old.lines(), new.lines(), fillvalue=""):
            if before != after:
                same = sum(
                    1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False))
                )
                start = max(same - 40, 0)
                lead = "…" if start else ""
                return lead + before[start : start + 120], lead + after[start : start + 120]
    return _summary(old, new is None), _summary(new, old is None)


def _summary(output: Output | None, alone: bool) -> str:
    if not output:
        return "(nothing)"
    return output.lines()[0][:120] if alone and output.packed_text else f"(SHA-256 {output.digest[:12]}…)"
