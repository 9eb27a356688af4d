"""One commit of a git repository, written from its objects. With no checkout there is no hook, filter,
attribute or submodule to obey."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import IO

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.git_program import Commit, checked_ref, find_commit, start_git
from reprolens.sources.origin import AbsentError
from reprolens.sources.scratch import CHUNK_BYTES, MAX_LINK_BYTES, Scratch
from reprolens.sources.unpacked import Unpacked

_SUBMODULE, _LINK, _EXECUTABLE = b"160000", b"120000", b"100755"


class LocalRepository(Unpacked):
    def __init__(self, name: str, repository: Path, ref: str | None) -> None:
        self.name = name
        self._repository = repository
        self._ref = checked_ref(ref or "HEAD")

    def fingerprint(self) -> str:
        return self._commit.id

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        return write_commit(self._repository, self._commit, scratch), ""

    @cached_property
    def _commit(self) -> Commit:
        if commit := find_commit(self._repository, self._ref):
            return commit
        raise no_such_ref(self.name, self._ref)


def no_such_ref(name: str, ref: str) -> AbsentError:
    if ref == "HEAD":
        return AbsentError(f"{name} has no commit on its default branch. Name one as REPOSITORY@REF.")
    return AbsentError(f"{name}: the repository has no branch, tag or commit {ref!r}.")


def write_commit(repository: Path, commit: Commit, scratch: Scratch) -> Subject:
    with (scratch.spare / "wanted").open("w+b") as wanted:
        files = []
        for mode, blob, path in _tree(repository, commit, scratch):
            if mode == _SUBMODULE:
                scratch.add_folder(path)
            else:
                files.append((mode, path))
                wanted.write(blob + b"\n")
        wanted.seek(0)
        with start_git(repository, "cat-file", "--batch", "--buffer", stdin=wanted) as git:
            assert git.stdout
            try:
                for mode, path in files:
                    _write_blob(git.stdout, mode, path, scratch)
            except EOFError as error:
                raise _damaged(scratch.name) from error
    return Subject(scratch.name, "git", commit.id, None, commit.date)


def _tree(repository: Path, commit: Commit, scratch: Scratch) -> Iterator[tuple[bytes, bytes, str]]:
    # Read as it comes, folders too: a few kilobytes of trees can name billions of entries.
    with start_git(repository, "ls-tree", "-r", "-t", "-z", "--full-tree", commit.id) as git:
        assert git.stdout
        rest = b""
        while chunk := git.stdout.read(CHUNK_BYTES):
            *entries, rest = (rest + chunk).split(b"\0")
            scratch.reserve(len(chunk), len(entries))
            for entry in entries:
                details, _, path = entry.partition(b"\t")
                mode, kind, blob = details.split()
                if kind != b"tree":
                    yield mode, blob, os.fsdecode(path)
    if git.returncode:
        raise _damaged(scratch.name)


def _write_blob(stream: IO[bytes], mode: bytes, path: str, scratch: Scratch) -> None:
    header = stream.readline().split()
    if not header:
        raise EOFError
    if len(header) < 3:
        scratch.add_hollow(path, "its content is missing from the repository")
        return
    size = int(header[2])
    scratch.reserve(size, 0)
    if mode == _LINK and size <= MAX_LINK_BYTES:
        scratch.add_link(path, os.fsdecode(stream.read(size)))
    else:
        scratch.add_file(path, stream, size, executable=mode == _EXECUTABLE)
    stream.read(1)


def _damaged(name: str) -> ReprolensError:
    return ReprolensError(f"{name}: the repository is damaged or partial, so the commit cannot be read.")
