import gzip
import hashlib
import io
import os
import shutil
import struct
import tarfile
import tempfile
import zipfile
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cli

from reprolens import ReprolensError
from reprolens.sources import open_source


def zipped(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2020, 5, 6, 0, 0, 0)), content, compression)
    return path


def tarred(path, members, mode="w"):
    """Members are (name, bytes) or (name, type, target)."""
    with tarfile.open(path, mode) as archive:
        for name, *rest in members:
            info = tarfile.TarInfo(name)
            if len(rest) == 1:
                info.size = len(rest[0])
                archive.addfile(info, io.BytesIO(rest[0]))
            else:
                info.type, info.linkname = rest
                archive.addfile(info)
    return path


def seen(source):
    with open_source(source) as opened:
        listing = opened.listing
        files = {path: listing.read(path, 99) for path in listing.files if path not in listing.hollow}
        return files, {item.path: item.reason for item in listing.unread}


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def test_subject_has_the_checksum_and_date_and_nothing_is_left_behind(tmp_path, temporary):
    path = zipped(tmp_path / "no-suffix", {"a.py": "1"})
    with open_source(path) as opened:
        assert opened.subject.checksum == "sha256:" + hashlib.sha256(path.read_bytes()).hexdigest()
        assert (opened.subject.kind, opened.subject.date) == ("archive", "2020-05-06")
        assert opened.listing.root.is_relative_to(temporary)
    assert not list(temporary.iterdir())


def test_archives_as_macos_and_windows_make_them(tmp_path):
    mac = {"p/a.py": "1", "__MACOSX/p/._a.py": "x", "p/._a.py": "x", ".DS_Store": "x", "p/XX.py": "2"}
    path = zipped(tmp_path / "mac.zip", mac)
    path.write_bytes(path.read_bytes().replace(b"XX.py", "é.py".encode()))  # UTF-8, without the flag
    assert seen(path) == ({"a.py": b"1", "é.py": b"2"}, {})
    assert seen(zipped(tmp_path / "win.zip", {"p\\": "", "p\\src\\a.py": "1"})) == ({"src/a.py": b"1"}, {})


def test_windows_litter_folders_without_a_slash_and_names_in_a_code_page(tmp_path):
    folder, named = zipfile.ZipInfo("p"), zipfile.ZipInfo("p/X.py")
    folder.external_attr = 0x10
    field = struct.pack("<BL", 1, zlib.crc32(b"p/\xa4.py")) + "p/д.py".encode()
    named.extra = struct.pack("<HH", 0x7075, len(field)) + field
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w") as archive:
        for member in (folder, named, "Thumbs.db", "desktop.ini"):
            archive.writestr(member, "")
    path.write_bytes(path.read_bytes().replace(b"p/X.py", b"p/\xa4.py"))
    assert seen(path) == ({"д.py": b""}, {})


def test_a_lone_src_folder_is_part_of_the_project_unless_the_archive_is_named_for_it(tmp_path):
    assert list(seen(zipped(tmp_path / "tides.zip", {"src/a.py": ""}))[0]) == ["src/a.py"]
    assert list(seen(zipped(tmp_path / "src.zip", {"src/a.py": ""}))[0]) == ["a.py"]


def test_no_member_is_written_outside(tmp_path, temporary):
    (outside := tmp_path / "outside").mkdir()
    (outside / "secret").write_text("mine")
    members = [
        ("ok", b"1"),
        ("../../../outside/up", b"x"),
        (f"{outside}/absolute", b"x"),
        ("door", tarfile.SYMTYPE, str(outside)),
        ("door/through", b"x"),
        ("hole", tarfile.SYMTYPE, str(outside / "secret")),
        ("hole", b"x"),
        ("gate", tarfile.SYMTYPE, str(outside)),
        ("gate/link", tarfile.SYMTYPE, "anywhere"),
        ("hard", tarfile.LNKTYPE, str(outside / "secret")),
        ("twin", tarfile.LNKTYPE, "ok"),
        ("pipe", tarfile.FIFOTYPE, ""),
    ]
    files, unread = seen(tarred(tmp_path / "a.tar", members))
    assert os.listdir(outside) == ["secret"] and (outside / "secret").read_text() == "mine"
    assert files["twin"] == b"1" and b"mine" not in files.values()
    assert {"../../../outside/up", "hard", "pipe"} <= unread.keys()


NAMES = st.lists(st.sampled_from(["a", "b", "..", ".", "", ".git", "é" * 200]), min_size=1, max_size=4).map(
    "/".join
)
MEMBERS = st.tuples(NAMES, st.just(b"x")) | st.tuples(
    NAMES, st.sampled_from([tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.DIRTYPE]), NAMES
)


@given(st.lists(MEMBERS, max_size=8))
def test_any_members_stay_inside(members):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        os.makedirs(deep := f"{folder}/1/2/3/4")
        patch.setattr(tempfile, "tempdir", deep)
        seen(tarred(f"{folder}/x.tar", [*members, ("ok", b"")]))
        assert [name for _, folders, files in os.walk(folder) for name in folders + files] == [
            "1",
            "x.tar",
            "2",
            "3",
            "4",
        ]


@given(st.sampled_from(["zip", "tar", "tar.gz"]), st.integers(0, 2000), st.binary(min_size=1, max_size=4))
def test_damage_never_gives_a_traceback(kind, at, junk):
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/x"
        if kind == "zip":
            zipped(path, {"a": "text" * 9, "b/c": "more"})
        else:
            tarred(path, [("a", b"text"), ("b/c", b"more")], "w:" + kind[4:])
        with open(path, "r+b") as file:
            file.seek(at % os.path.getsize(path))
            file.write(junk)
        try:
            assert len(seen(path)[0]) <= 2
        except ReprolensError as error:
            assert "TMPDIR" not in str(error)


def test_a_zip_whose_offsets_lead_before_its_start_is_damaged(tmp_path):
    data = zipped(path := tmp_path / "a.zip", {"a": "1"}).read_bytes()
    path.write_bytes(data[:-6] + b"\xff\xff\0\0" + data[-2:])
    with pytest.raises(ReprolensError, match="damaged in the archive"):
        seen(path)


def test_an_archive_with_nothing_to_read_is_not_scored(tmp_path):
    (zeros := tmp_path / "never-began.tar.gz").write_bytes(bytes(20_000))
    with zipfile.ZipFile(locked := tmp_path / "locked.zip", "w") as archive:
        archive.writestr("a.py", "")
        archive.filelist[0].flag_bits |= 1
    for path, cause in [(zeros, "empty"), (zipped(tmp_path / "a.zip", {}), "empty"), (locked, "encrypted")]:
        with pytest.raises(ReprolensError, match=f"no file that can be read: .*{cause}"):
            seen(path)


@pytest.mark.parametrize(
    "make", [lambda p, data: zipped(p, {"big": data}), lambda p, data: tarred(p, [("big", data)], "w:gz")]
)
def test_expansion_is_limited(tmp_path, monkeypatch, temporary, make):
    monkeypatch.setenv("REPROLENS_MAX_GIB", "0.001")
    result = cli("check", make(tmp_path / "bomb", bytes(2**21)))
    assert result.exit_code == 2 and "REPROLENS_MAX_GIB" in result.stderr
    assert not list(temporary.iterdir())


@pytest.mark.parametrize(
    ("kind", "message"), [(tarfile.REGTYPE, "more than 1 GiB"), (tarfile.XHDTYPE, "damaged|not a whole")]
)
def test_a_tiny_archive_that_claims_gigabytes_is_refused_by_default(tmp_path, kind, message):
    info = tarfile.TarInfo("big")
    info.size, info.type = 2**31, kind
    (path := tmp_path / "bomb.tgz").write_bytes(gzip.compress(info.tobuf() + bytes(9999)))
    with pytest.raises(ReprolensError, match=message):
        seen(path)


@pytest.mark.parametrize("keep", [700, 1024, 1100])
def test_a_cut_off_tar_is_an_error_not_a_smaller_artifact(tmp_path, keep):
    path = tarred(tmp_path / "a.tar", [("a", b"x" * 500), ("b", b"y")])
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(ReprolensError, match="damaged"):
        seen(path)


def test_one_damaged_zip_member_is_unread_and_the_rest_are_read(tmp_path):
    path = zipped(tmp_path / "a.zip", {"good": "fine", "bad": "spoilt"}, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"spoilt", b"SPOILT"))
    assert seen(path) == ({"good": b"fine"}, {"bad": "damaged in the archive"})


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_rarer_zip_methods(tmp_path, method):
    assert seen(zipped(tmp_path / "a.zip", {"a": "text" * 9, "b": ""}, method)) == (
        {"a": b"text" * 9, "b": b""},
        {},
    )


def test_a_tar_that_ends_with_a_zip_is_a_tar(tmp_path):
    inner = zipped(tmp_path / "inner.zip", {"x": "1"}).read_bytes()
    with open_source(tarred(tmp_path / "a.tar", [("run.py", b""), ("data.zip", inner)])) as opened:
        assert opened.listing.files == ("data.zip", "run.py")


def test_what_is_no_source_gets_a_message(tmp_path):
    shutil.copy(__file__, script := tmp_path / "script.py")
    for source, message in [
        (script, "not a whole zip"),
        (tmp_path / "absent", "not a folder"),
        ("", "not a folder"),
        ("ftp://x/y", "ftp://"),
        ("https://[", "not a valid"),
    ]:
        result = cli("check", source)
        assert result.exit_code == 2 and message in result.stderr
