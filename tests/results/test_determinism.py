"""What determinism ignores, and what it must not."""

import io
import struct
import tarfile
import zipfile
import zlib
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reprolens.comparison.clock import Clock
from reprolens.comparison.normalise import steady
from reprolens.comparison.recording import Recording
from reprolens.comparison.reruns import differences, step_outputs

NOW = datetime(2026, 3, 4, 15, 6, 7, tzinfo=UTC)
MOMENTS = st.datetimes(datetime(2015, 1, 1), datetime(2035, 1, 1), timezones=st.just(UTC))
FORMATS = [
    *(
        "%Y-%m-%d %H:%M:%S,%f",
        "%Y-%m-%dT%H:%M:%SZ",
        "%c",
        "%a, %d %b %Y %H:%M:%S",
        "%H:%M:%S",
        "%Y%m%d_%H%M%S",
    ),
    *("%Y%m%d%H%M%S", "%Y-%m-%d_%H-%M-%S", "%d/%m/%Y %H:%M", "%m/%d/%y %I:%M:%S %p", "%d.%m.%Y %H:%M:%S"),
    *("%B %d, %Y at %H:%M", "%a %b %d %H:%M:%S UTC %Y", "%Y-%m-%d", "%d %b %Y %H:%M"),
]


def content(data, name="out.txt", now=NOW):
    """Of a run that lasted five seconds."""
    data = data.encode() if isinstance(data, str) else data
    return steady(name, data, Clock(now.timestamp() - 3, now.timestamp() + 2))


@pytest.mark.parametrize("form", FORMATS)
@settings(max_examples=15)
@given(MOMENTS)
def test_the_runs_own_timestamps_are_ignored(form, moment):
    assert content(f"at {moment:{form}}: 5", now=moment) == content(f"at {NOW:{form}}: 5")


@pytest.mark.parametrize("name", ["events.csv", "out.log", "events.json"])
@pytest.mark.parametrize("form", FORMATS)
def test_other_dates_and_times_are_data(form, name):
    for ago in (timedelta(days=400, seconds=4000), timedelta(days=3, seconds=700)):
        assert content(text := f"1,{NOW - ago:{form}}\n", name) == text.encode()


@pytest.mark.parametrize(
    "line",
    [
        *(
            "{}s",
            "--- {} seconds ---",
            "took {}",
            "Time: {}",
            "Elapsed time: {} sec",
            "fit ({} ms)",
            "done in {}s",
        ),
        *("Epoch 3, loss 0.25, time {}", '{{"acc": 0.8, "train_time": {}}}', "real\t0m{}s", "0:00:0{}"),
        *("Time difference of {} secs", "{} it/s", "Wall time: {} ms", "runtime={}", "Total time (s): {:>9}"),
        *("5/5 [00:01<00:00, {}it/s]", "   user  system elapsed \n  {0}   0.000   {0} ", "177263676{}"),
    ],
)
def test_durations_are_ignored(line):
    one, other = (content(line.format(value) + "\naccuracy 0.81") for value in ("4.125", "4.5"))
    assert one == other and one.endswith(b"accuracy 0.81")


@pytest.mark.parametrize(
    "line",
    [
        *("{}", "mean reaction time: {} s", "latency {} ms", "speed {} m/s", "t = {} s", "lap 9{} seconds"),
        *("time 7{}", "took 2.0 s, accuracy {}", "done in 0.1s: loss {}", '{{"arrival_time": {}}}', "13:4{}"),
        *("5/5 [00:01<00:00, 3.1it/s, loss={}]", "eta = {}", "wall {}", "time series mean {}"),
    ],
)
def test_values_are_kept(line):
    assert content(line.format("1.125")) != content(line.format("1.5"))


def test_a_column_of_timings_is_ignored_and_one_of_times_is_not():
    def table(heading, rows, value):
        return content(f"model,{heading}\n" + f"a,{value}\n" * rows, "t.csv")

    assert table("fit_time", 2, 0.5) == table("fit_time", 2, 0.7)
    assert table("time", 2, 0.5) == table("time", 2, 0.7)
    assert table("time", 50, 0.5) != table("time", 50, 0.7)
    assert table("arrival_time", 2, 0.5) != table("arrival_time", 2, 0.7)


@given(st.lists(st.floats(-1e7, 1e7) | st.integers(-(10**7), 10**7), min_size=1), st.sampled_from(", \t\n"))
def test_numbers_are_kept(numbers, separator):
    text = separator.join(map(str, numbers)).encode()
    assert content(text) == text


@given(
    st.sampled_from([b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"\x1f\x8b", b"PK\x03\x04", b"BZh"]), st.binary()
)
def test_a_damaged_file_is_still_compared(start, rest):
    assert content(start + rest) != content(b"other")


def test_the_middle_of_long_output_counts_and_is_shown(tmp_path):
    def outputs(middle):
        (folder := tmp_path / middle).mkdir()
        (printed := tmp_path / "out").write_text(("x" * 99 + "\n") * 50_000 + middle + "\n" + "y\n" * 1000)
        recording = Recording(folder)
        step = recording.add_step("main.py", tmp_path, [], succeeded=True, seconds=1, printed=[printed])
        return step_outputs(recording, step, tmp_path)

    (change,) = differences(outputs("0.1"), outputs("0.2"), "rerun").values()
    assert (change.expected, change.found) == ("0.1", "0.2")


def png(pixels, note):
    chunks = [(b"IHDR", bytes(13)), (b"tEXt", note), (b"IDAT", zlib.compress(pixels))]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c)) + kind + c + bytes(4) for kind, c in chunks
    )


def jpeg(pixels, note):
    return b"\xff\xd8\xff\xe1" + struct.pack(">H", len(note) + 2) + note + b"\xff\xda\x00\x02" + pixels


def archive(content, note):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        file.writestr(zipfile.ZipInfo("a.npy", (2000 + len(note), 1, 1, 0, 0, 0)), content)
    return data.getvalue()


def tar(compression):
    def make(content, note):
        data, member = io.BytesIO(), tarfile.TarInfo("r/a.zip")
        inner = archive(content, note)
        member.mtime, member.uid, member.size = len(note), len(note), len(inner)
        with tarfile.open(fileobj=data, mode=f"w:{compression}") as file:
            file.addfile(member, io.BytesIO(inner))
        return data.getvalue()

    return make


def pdf(content, note):
    return b"%%PDF-1.4 /CreationDate (D:2024010100000%dZ) /ID [<%s>] %s" % (len(note), note, content)


def svg(content, note):
    return b'<svg><path clip-path="url(#p%010x)" d="%s"/></svg>' % (len(note), content)


@pytest.mark.parametrize(
    "make", [png, jpeg, archive, tar(""), tar("gz"), tar("xz"), tar("bz2"), tar("zst"), pdf, svg]
)
def test_metadata_is_ignored_and_content_is_not(make):
    assert content(make(b"1", b"a")) == content(make(b"1", b"bb")) != content(make(b"2", b"a"))
