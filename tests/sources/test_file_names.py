"""Names as macOS and the code pages of Windows store them."""

import io
import json
import os
import tarfile
import zipfile
from typing import override
from unicodedata import normalize

import pytest

import reprolens
from reprolens.sources import open_source


class RawName(zipfile.ZipInfo):
    """Written without the mark for UTF-8, as the archivers of Windows and macOS do."""

    @override
    def _encodeFilenameFlags(self):
        return self.filename.encode("cp437"), self.flag_bits & ~0x800


def pack(form, folder, files):
    """`files` has names and content as bytes."""
    path = folder / f"artifact.{form}"
    if form == "zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, data in files.items():
                archive.writestr(RawName(name.decode("cp437")), data)
    elif form == "tar":
        with tarfile.open(path, "w", format=tarfile.GNU_FORMAT) as archive:
            for name, data in files.items():
                (member := tarfile.TarInfo(os.fsdecode(name))).size = len(data)
                archive.addfile(member, io.BytesIO(data))
    else:
        for name, data in files.items():
            (file := path / os.fsdecode(name)).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
    return path


def contents(source):
    with open_source(source) as opened:
        listing = opened.listing
        return {path: listing.read(path, 999) for path in listing.files}, listing


FORMS = pytest.mark.parametrize("form", ["zip", "tar", "folder"])


@FORMS
@pytest.mark.parametrize(
    ("spelled", "stored"),
    [
        ("données/été.csv", normalize("NFD", "données/été.csv").encode()),
        (normalize("NFD", "données/été.csv"), "données/été.csv".encode()),
        ("데이터/결과.csv", normalize("NFD", "데이터/결과.csv").encode()),
        ("数据/样本.csv", "数据/样本.csv".encode("gbk")),
        ("данные/опыт.csv", "данные/опыт.csv".encode("cp866")),
        ("データ/表ソ.csv", "データ/表ソ.csv".encode("shift_jis")),  # Two of its bytes are backslashes.
        ("data/søer.csv", "data/søer.csv".encode("cp850")),
        ("data/größe.csv", "data/größe.csv".encode("latin-1")),
    ],
)
def test_a_shipped_file_is_found_under_the_name_in_the_code(tmp_path, form, spelled, stored):
    code = f"open('{spelled}')\nopen('data/übrig.csv')\n".encode()
    source = pack(form, tmp_path, {b"fit.py": code, stored: b"1"})
    files, listing = contents(source)
    assert files == {"fit.py": code, spelled: b"1"} and not listing.unread
    assert [blocker.line for blocker in reprolens.check(source).blockers] == [2]


@FORMS
def test_one_mention_tells_the_encoding_of_all(tmp_path, form):
    notebook = json.dumps({"cells": [{"source": "open(f'样本_{n}.csv')"}]}).encode()
    names = ["样本_1.csv", "说明.pdf"]
    source = pack(form, tmp_path, {b"a.ipynb": notebook} | {name.encode("gbk"): b"" for name in names})
    assert list(contents(source)[0]) == ["a.ipynb", *names]


@FORMS
def test_an_encoding_that_cannot_be_told_is_named_as_the_cause(tmp_path, form):
    code = "read.csv('data/样本.csv')".encode("gbk")
    files, listing = contents(pack(form, tmp_path, {b"fit.R": code, "data/样本.csv".encode("gbk"): b"1"}))
    (unread,) = listing.unread
    assert "encoding" in unread.reason and files[unread.path] == b"1"
    assert listing.may_hold("data/样本.csv")
    assert not any(map(listing.may_hold, ["data/other.csv", "data/样本.dta", "样本.csv"]))


@FORMS
def test_both_forms_of_a_name(tmp_path, form):
    composed, apart = "é.csv", normalize("NFD", "é.csv")
    (tmp_path / "two").mkdir()
    two = pack(form, tmp_path / "two", {composed.encode(): b"1", apart.encode(): b"2"})
    assert contents(two)[0] == {composed: b"1", apart: b"2"}
    one = pack(form, tmp_path, {b"a.py": f"'{composed}', '{apart}'".encode(), apart.encode(): b"1"})
    assert contents(one)[1].links == {composed: apart}


def test_backslashes_between_legacy_names_are_folders(tmp_path):
    files = {b"a.py": "open('папка/опыт.csv')".encode(), "папка\\опыт.csv".encode("cp866"): b"1"}
    files, listing = contents(pack("zip", tmp_path, files))
    assert files["папка/опыт.csv"] == b"1" and listing.folders == {"папка"}


def test_a_folder_is_left_as_it_is(tmp_path):
    folder = pack("folder", tmp_path, {b"a.py": "'é.csv'".encode(), normalize("NFD", "é.csv").encode(): b""})
    before = sorted(os.listdir(folder))
    assert "é.csv" in contents(folder)[0] and sorted(os.listdir(folder)) == before
