"""Tells what a run computed from what it only copied, saved again or repeated."""

import filecmp
import os
import re
import zipfile
import zlib
from collections import defaultdict
from contextlib import suppress
from functools import cached_property

from reprolens.comparison.recording import Recording
from reprolens.facts.artifact import Facts
from reprolens.readers.paths import name_of, suffix_of

_LONG_BEFORE = 3600
_MAX_CHECKSUMMED = 2**26


class Provenance:
    def __init__(self, facts: Facts, recording: Recording) -> None:
        self._facts, self._recording = facts, recording
        self.shipped = frozenset(facts.listing.files)
        self.step_of = {path: step for step in recording.steps for path in step.written}
        self.written = {path: step for path, step in self.step_of.items() if recording.file(path).is_file()}
        """The files that the run wrote and left behind, each with the last step that wrote it."""

    @cached_property
    def code(self) -> dict[str, str]:
        """The source of the steps, and of the scripts that they read."""
        steps = {step.name for step in self._recording.steps}
        read = self._recording.first_read
        return {
            script.path: "\n".join(script.text.values())
            for script in self._facts.scripts
            if script.path in steps or script.path in read or script.path in self._followed
        }

    @cached_property
    def _followed(self) -> set[str]:
        return {path for trace in self._facts.traces for path in trace.files}

    @cached_property
    def read(self) -> dict[str, int]:
        """The shipped files that the run read and left alone, with when it first did."""
        times = self._recording.first_read
        if not times:  # The file system may keep no such record: go by the names in the code.
            names = set(re.findall(r"[\w.-]+\.\w+", "\n".join(self.code.values())))
            times = {path: 0 for path in self.shipped if name_of(path) in names}
        return {
            path: time for path, time in times.items() if path in self.shipped and path not in self.step_of
        }

    def was_read_before(self, shipped: str, written: str) -> bool:
        return shipped in self.read and self.read[shipped] <= self.step_of[written].written[written]

    @cached_property
    def copies(self) -> dict[str, str]:
        """The written files that the run did not compute, each with what it did instead."""
        by_size = defaultdict(list)
        for path in self.shipped:
            if path not in self.step_of:
                by_size[self._facts.listing.size(path)].append(path)
        return {path: said for path in self.written if (said := self._origin(path, by_size))}

    def _origin(self, path: str, by_size: dict[int, list[str]]) -> str:
        file, root, step = self._recording.file(path), self._facts.listing.root, self.written[path]
        size, changed = file.stat().st_size, step.written[path]
        for other in by_size.get(size, ())[:200] if size else ():
            was_moved = os.lstat(root / other).st_mtime_ns == changed
            if (was_moved or self.was_read_before(other, path)) and filecmp.cmp(
                root / other, file, shallow=False
            ):
                return f"The run only copied it from {other}."
        archives = self._packed.get(size) if size <= _MAX_CHECKSUMMED else None
        if archives and (archive := archives.get(zlib.crc32(file.read_bytes()))):
            return f"The run only unpacked it from {archive}."
        if changed / 1e9 < step.clock.started - _LONG_BEFORE:
            return "The run only moved or unpacked it: it is older than the run."
        is_reused = path in self.shipped and path in self._recording.first_read and self._is_reused(path)
        if is_reused and filecmp.cmp(root / path, file, shallow=False):
            return "The run may only have touched it, or loaded it and saved it again."
        return ""

    @cached_property
    def _packed(self) -> dict[int, dict[int, str]]:
        """The zip files that the run read, by the size and checksum of each member."""
        members: dict[int, dict[int, str]] = defaultdict(dict)
        for path in (path for path in self.read if suffix_of(path) == "zip"):
            with (
                suppress(OSError, ValueError, zipfile.BadZipFile),
                zipfile.ZipFile(self._facts.listing.root / path) as file,
            ):
                for member in file.infolist():
                    members[member.file_size][member.CRC] = path
        return members

    def _is_reused(self, path: str) -> bool:
        """Whether the step's code reads or touches the file before any write of it."""
        name, step = name_of(path), self.written[path].name
        if re.search(
            rf"touch\b.*{re.escape(name)}|{re.escape(name)}.*\.touch\(|utime\(", self.code.get(step, "")
        ):
            return True
        script = self._facts.script_at.get(step)
        actions = [a.action for a in script.accesses if name_of(a.path) == name] if script else []
        return [action for action in actions if action in ("read", "write")][:2] == ["read", "write"]
