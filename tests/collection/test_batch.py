import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from msgspec.structs import replace
from support import cli

from reprolens import ReprolensError, batch, check, open_store
from reprolens.collection.record import unscored, with_report
from reprolens.model.collection import Entry
from reprolens.model.subject import Subject
from reprolens.sources import locate

COMMAND = [sys.executable, "-m", "reprolens", "batch"]
MAIN = "from reprolens.cli import main; main()"


def rows(store):
    with open_store(store) as opened:
        return {os.path.basename(row.source): row for row in opened.rows()}


def assert_each_once(store, count):
    with open_store(store) as opened:
        sources = [report.subject.source for row, report in opened.reports() if not row.error]
        assert len(sources) == len(set(sources)) == len(opened) == count
    with closing(sqlite3.connect(store)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def wait_until(condition):
    for _ in range(6000):
        with suppress(ReprolensError):
            if condition():
                return
        time.sleep(0.02)
    pytest.fail("waited in vain")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_stored_reports_are_those_of_check(scored):
    with open_store(scored) as opened:
        pairs = list(opened.reports())
    assert len(pairs) == 5
    for row, report in pairs:
        assert report == check(row.source) and row.readiness == report.readiness.score
    assert rows(scored)["gone"].error_kind == "source"


def test_a_rerun_does_only_what_has_changed(artifact, tmp_path, monkeypatch):
    same, edited, moved = (artifact({"run.py": "print(1)\n"}) for _ in range(3))
    (broken := tmp_path / "broken.zip").write_bytes(b"PK")
    late, store = tmp_path / "late", tmp_path / "s.db"
    tally = batch([Entry(str(same), label="x"), edited, moved, broken, late, f"{same}/"], store, workers=2)
    assert (tally.total, tally.scored, tally.failed) == (5, 3, 2)

    before = (edited / "run.py").stat()
    (edited / "run.py").write_text("open('a')")  # Of the same size and time, as `cp -p` could leave it.
    os.utime(edited / "run.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    moved.rename(late)
    monkeypatch.chdir(tmp_path)
    tally = batch([same.name, Entry(edited.name, label="y"), moved, broken, late], store, workers=1)
    assert (tally.unchanged, tally.scored, tally.failed, tally.failed_before) == (1, 2, 1, 1)
    after = rows(store)
    assert (after[same.name].label, after[edited.name].label, after[edited.name].blockers) == ("x", "y", 1)
    assert after[moved.name].error_kind == "stale" and after[moved.name].readiness is not None

    late.rename(moved)
    tally = batch([Entry(str(same), label="z"), moved, broken], store, workers=1)
    assert (tally.unchanged, rows(store)[moved.name].error, rows(store)[same.name].label) == (2, None, "z")
    tally = batch([same, broken], store, workers=1, retry_errors=True)
    assert (tally.unchanged, tally.failed) == (1, 1)
    assert batch(None, store, workers=1, rescan=True).scored == 3


def test_a_hanging_artifact_is_recorded_and_the_rest_go_on(tmp_path, tarpit):
    # Both hang, since on a busy machine no time is both short and sure to be enough for a sound one.
    batch([tarpit.url, f"{tarpit.url}?2"], tmp_path / "s.db", workers=1, timeout=0.2)
    assert [row.error_kind for row in rows(tmp_path / "s.db").values()] == ["timeout", "timeout"]


def test_an_artifact_that_kills_its_workers_is_recorded(artifact, tmp_path, tarpit):
    before = set(psutil.Process().children())
    tarpit.on_request = lambda: [child.kill() for child in set(psutil.Process().children()) - before]
    batch([tarpit.url, artifact({"a.py": ""})], tmp_path / "s.db", workers=1)
    found = rows(tmp_path / "s.db")
    assert found["a.zip"].error_kind == "crash" and "signal 9" in found["a.zip"].error
    assert found["artifact1"].error is None
    assert set(psutil.Process().children()) == before


def test_the_memory_limit(artifact, tmp_path):
    big = artifact({f"big{n}.py": "f(x, [1, y])\n" * 60_000 for n in range(20)})
    sources, store = [big, artifact({"a.py": ""})], tmp_path / "s.db"
    batch(sources, store, workers=1, memory=110 * 2**20)
    assert [row.error_kind for row in rows(store).values()] == ["memory", None]
    assert batch(sources, store, workers=1).failed_before == 1


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_driver_loses_nothing_and_leaves_nothing(many, tmp_path, tarpit, stop):
    folder, store = many(60), tmp_path / "s.db"
    (temporary := tmp_path / "temporary").mkdir()
    sources = sorted(folder.iterdir())
    command = [*COMMAND, *sources[:30], tarpit.url, *sources[30:], "--store", store, "--workers=1"]
    with subprocess.Popen(
        command,
        env=os.environ | {"TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as driver:
        wait_until(lambda: len(rows(store)) == 30)  # Reads the store while it is being written.
        workers = psutil.Process(driver.pid).children()
        driver.send_signal(stop)
        said = driver.communicate()[1]
    assert stop == signal.SIGKILL or (driver.returncode == 130 and b"again to go on" in said)
    tally = batch(sources, store, workers=2)
    assert (tally.unchanged, tally.scored) == (30, 30)
    assert_each_once(store, 60)
    assert workers
    wait_until(lambda: all(map(has_ended, workers)) and not os.listdir(temporary))


def test_two_batches_can_share_a_new_store(many, tmp_path):
    sources, store = sorted(many(30).iterdir()), tmp_path / "s.db"
    with ThreadPoolExecutor() as threads:
        tallies = threads.map(lambda part: batch(part, store, workers=1), [sources[:20], sources[10:]])
        assert [tally.scored + tally.unchanged for tally in tallies] == [20, 20]
    assert_each_once(store, 30)


def test_a_batch_waits_for_the_one_that_is_making_the_store(many, tmp_path):
    sources, store = sorted(many(2).iterdir()), tmp_path / "s.db"
    batch(sources[:1], store, workers=1)
    with closing(sqlite3.connect(store, isolation_level=None)) as other, ThreadPoolExecutor() as threads:
        other.execute("PRAGMA journal_mode = DELETE")
        other.execute("BEGIN IMMEDIATE")
        waiting = threads.submit(batch, sources, store, workers=1)
        time.sleep(0.5)
        other.execute("COMMIT")
        assert waiting.result().scored == 1


def test_a_full_disk_stops_with_a_message_and_a_rerun_completes(many, tmp_path):
    folder, store = many(150), tmp_path / "s.db"
    batch(sorted(folder.iterdir())[:5], store, workers=1)
    limited = "from resource import *; setrlimit(RLIMIT_FSIZE, (90_000,) * 2); " + MAIN
    command = [sys.executable, "-c", limited, "batch", "--from", folder, "--store", store, "--workers=1"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "disk may be full" in done.stderr and "Traceback" not in done.stderr
    assert 5 <= batch(folder.iterdir(), store, workers=1).unchanged < 150
    assert_each_once(store, 150)


def test_workers_import_nothing_from_the_working_folder(artifact, tmp_path, monkeypatch):
    monkeypatch.chdir(artifact({"msgspec.py": "raise SystemExit('imported')"}))
    assert batch(["."], tmp_path / "s.db").scored == 1


def test_another_rubric_rescores_without_the_artifacts(scored, tmp_path):
    shutil.copytree(scored.parent / "good", folder := tmp_path / "good")
    batch([folder], store := tmp_path / "s.db", workers=1)
    expected = check(folder, rubric="bioinformatics")
    assert expected.readiness.score != check(folder).readiness.score
    folder.rename(tmp_path / "away")
    shown = json.loads(cli("summary", store, "--rubric", "bioinformatics", "--format", "json").stdout)
    assert shown["readiness"]["median"] == pytest.approx(expected.readiness.score, abs=0.01)
    assert rows(store)["good"].readiness != expected.readiness.score

    assert "1 report rescored" in cli("batch", "--store", store, "--rubric", "bioinformatics").stderr
    batch([tmp_path / "away"], store, workers=1)
    with open_store(store) as opened:
        assert opened.report(str(folder)) == expected
        assert {row.readiness for row in opened.rows()} == {expected.readiness.score}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 99", "newer reprolens"),
        ("PRAGMA application_id = 7", "not a reprolens store"),
        (None, "not a reprolens store"),
    ],
)
def test_what_is_not_our_store_is_refused_untouched(scored, tmp_path, change, message):
    shutil.copy(scored, store := tmp_path / "s.db")
    if change:
        with closing(sqlite3.connect(store)) as database:
            database.execute(change)
    else:
        store.write_text("source\nmy precious list\n")
    before = store.read_bytes()
    for arguments in (["batch", tmp_path, "--store"], ["summary"], ["export"], ["triage", "--top=1"]):
        result = cli(*arguments, store)
        assert result.exit_code == 2 and message in result.stderr
    assert store.read_bytes() == before and os.listdir(tmp_path) == ["s.db"]


def test_a_store_of_the_first_format_still_opens(artifact, tmp_path):
    shutil.copy(Path(__file__).with_name("format-1.db"), store := tmp_path / "s.db")
    with open_store(store) as opened:
        assert [(row.source, row.error_kind) for row in opened.rows()] == [
            ("gone", "source"),
            ("tides", None),
        ]
        assert opened.report("tides").paper.criteria
    assert batch([artifact({"a.py": ""})], store, rubric="bioinformatics", workers=1).rescored == 1
    assert len(cli("export", store).stdout.splitlines()) == 3


def test_a_folders_content_id_is_the_one_that_stored_outcomes_hold(artifact):
    folder = artifact({"a.py": "print(1)\n", "sub/b.csv": "1"})
    (folder / "l").symlink_to("a.py")
    (folder / "out").symlink_to("/x")
    assert locate(folder).content_id(Subject("")) == "64eae864ff67baf35b2964d1"


def test_pruning_keeps_only_what_is_named(scored, tmp_path):
    shutil.copy(scored, store := tmp_path / "s.db")
    assert cli("batch", "--store", store, "--prune").exit_code == 2 and len(rows(store)) == 6
    assert (
        "1 unchanged, 5 removed" in cli("batch", scored.parent / "good", "--store", store, "--prune").stderr
    )
    assert_each_once(store, 1)
    with closing(sqlite3.connect(store)) as database:
        assert database.execute("SELECT count(*) FROM reports").fetchone() == (1,)


def test_an_unreadable_paper_is_still_reported_after_the_artifact_was_away(artifact, tmp_path):
    folder, store = artifact({"a.py": ""}), tmp_path / "s.db"
    batch([Entry(str(folder), str(tmp_path / "absent.pdf"))], store, workers=1)
    for old, new, kind in [(folder, tmp_path / "away", "stale"), (tmp_path / "away", folder, "paper")]:
        old.rename(new)
        batch(None, store, workers=1)
        assert rows(store)[folder.name].error_kind == kind


def test_usage_errors(scored, tmp_path):
    new = tmp_path / "new.db"
    for arguments, message in [
        (["batch", "--store", new], "does not exist"),
        (["batch", ".", "--store", tmp_path], "is a folder"),
        (["batch", ".", "--store", new, "--memory", "4"], "not a size"),
        (["batch", ".", "--store", new, "--workers=2", "--scheduler=x"], "not both"),
        (["batch", "absent.csv", "--store", new], "Cannot read absent.csv"),
        (["export", scored, "-o", scored], "is an input"),
        (["batch", ".", "--store", new.with_name("x"), "-o", new.with_name("x")], "the store itself"),
    ]:
        result = cli(*arguments)
        assert result.exit_code == 2 and message in result.stderr


def test_a_password_in_a_source_is_not_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    batch(["ftp://me:hunter2@127.0.0.1/a.zip?token=hunter2"], tmp_path / "s.db")
    assert rows(tmp_path / "s.db") and b"hunter2" not in (tmp_path / "s.db").read_bytes()


def test_sources_that_differ_only_in_a_hidden_key_are_not_merged(tmp_path):
    sources = [f"ftp://127.0.0.1/a.zip?key={key}" for key in ("one", "one", "two")]
    with pytest.raises(ReprolensError, match="both be stored as"):
        batch(sources, tmp_path / "s.db", workers=1)
    assert batch([*sources[:2], f"{sources[2]}#2"], tmp_path / "s.db", workers=1).total == 2


def test_findings_of_low_confidence_are_not_counted(scored):
    with open_store(scored) as opened:
        report = opened.report(str(scored.parent / "no-data"))
    doubtful = replace(report, blockers=tuple(replace(one, confidence="low") for one in report.blockers))
    counted = [with_report(unscored(Entry("a")), one).row for one in (report, doubtful)]
    assert [(row.blockers, row.rules) for row in counted] == [(1, ("missing-input",)), (0, ())]
