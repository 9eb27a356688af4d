"""An artifact that is packed once more, and the rarer formats."""

import io
import tarfile
import tempfile
import zipfile
from pathlib import Path

import libarchive
import pytest

from reprolens.errors import ReprolensError
from reprolens.sources import open_source

CODE = {"tides/fit.py": b"1", "tides/README.md": b"inner"}


def packed(suffix, files):
    buffer = io.BytesIO()
    if suffix == "zip":
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
    elif suffix == "7z":
        with libarchive.custom_writer(buffer.write, "7zip") as archive:
            for name, data in files.items():
                archive.add_file_from_memory(name, len(data), data)
    else:
        with tarfile.open(fileobj=buffer, mode="w:zst") as archive:
            for name, data in files.items():
                (member := tarfile.TarInfo(name)).size = len(data)
                archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


def contents(source):
    with open_source(source) as opened:
        listing = opened.listing
        return {path: listing.read(path, 9999) for path in listing.files}, listing.unread


@pytest.mark.parametrize("suffix", ["zip", "7z", "tar.zst"])
def test_each_format_opens_alone_in_a_folder_and_in_a_zip(artifact, suffix):
    inner = {f"code.{suffix}": packed(suffix, CODE | {"tides/données.csv": b""})}
    expected = {"fit.py": b"1", "README.md": b"inner", "données.csv": b""}
    assert contents(artifact(inner) / f"code.{suffix}") == (expected, ())
    assert contents(artifact(inner)) == (expected, ())
    outer = artifact({"all.zip": packed("zip", inner | {"README.md": b"outer", "paper.pdf": b"%"})})
    beside = {"deposit/README.md": b"outer", "paper.pdf": b"%"}
    assert contents(outer / "all.zip") == (expected | beside, ())


def test_code_and_data_in_two_archives(artifact):
    folder = artifact({"code.zip": packed("zip", CODE), "data.zip": packed("zip", {"a.csv": b"2"})})
    assert set(contents(folder)[0]) == {"fit.py", "README.md", "data.zip", "data/a.csv"}


@pytest.mark.parametrize("code", ["fit.py", "main.rs", "Dockerfile"])
def test_an_archive_beside_code_stays_packed(artifact, code):
    assert set(contents(artifact({code: "", "old.zip": packed("zip", CODE)}))[0]) == {code, "old.zip"}


@pytest.mark.parametrize("name", ["code.zip", "code.7z", "code.tar.zst", "code.rar"])
def test_an_inner_archive_that_does_not_open_is_not_read(artifact, name):
    damaged = packed(name.partition(".")[2], CODE)[:-30]
    assert [item.path for item in contents(artifact({name: damaged, "README.md": ""}))[1]] == [name]


@pytest.mark.parametrize("suffix", ["zip", "7z", "tar.zst"])
def test_the_limit_holds_at_every_level(artifact, tmp_path, monkeypatch, suffix):
    inner = {f"code.{suffix}": packed(suffix, {"a.py": bytes(2**22)})}
    sources = [artifact(inner), artifact({"all.zip": packed("zip", inner)}) / "all.zip"]
    monkeypatch.setenv("REPROLENS_MAX_GIB", "0.001")
    monkeypatch.setattr(tempfile, "tempdir", tempfile.mkdtemp(dir=tmp_path))
    for source in sources:
        with pytest.raises(ReprolensError, match="the limit"):
            contents(source)
    assert not list(Path(tempfile.tempdir).iterdir())


def test_nesting_does_not_multiply_the_ratio(artifact, monkeypatch):
    monkeypatch.setattr("reprolens.sources.unpacking.RATIO_APPLIES_ABOVE", 2**18)
    with zipfile.ZipFile(stored := io.BytesIO(), "w") as archive:
        archive.writestr("padding.txt", bytes(2**17))
        archive.writestr("a.py", bytes(2**22), zipfile.ZIP_DEFLATED)
    folder = artifact(
        {"inner.zip": stored.getvalue(), "all.zip": packed("zip", {"a.zip": stored.getvalue()})}
    )
    with open_source(folder / "inner.zip") as opened:
        assert "a.py" in opened.listing.files
    with pytest.raises(ReprolensError, match="the limit"):
        contents(folder / "all.zip")


def test_nothing_leaves_a_7z(artifact):
    folder = artifact({"a.7z": packed("7z", {"a.py": b"", "../out.py": b""})})
    files, unread = contents(folder / "a.7z")
    assert list(files) == ["a.py"] and "leads out" in unread[0].reason
