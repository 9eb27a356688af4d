"""The SQLite file behind a store: its format, and opening it without harming what is not ours."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from reprolens.errors import ReprolensError

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"RPLN")
_LOCK_SECONDS = 60
_ADDED_COLUMNS = {2: ("repaired", "results")}
"""The text columns of `artifacts` that each format added."""
_SCHEMA = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL)",
    """CREATE TABLE artifacts (
        id INTEGER PRIMARY KEY, source TEXT NOT NULL UNIQUE, label TEXT, paper TEXT, "commit" TEXT, date TEXT,
        readiness REAL, categories TEXT, risk REAL, forecast TEXT, blockers INTEGER, rules TEXT,
        steps INTEGER, unread INTEGER, outcome REAL, mode TEXT, composite REAL,
        paper_low REAL, paper_high REAL, paper_verdict TEXT, error_kind TEXT, error TEXT, seconds REAL,
        gains TEXT, fingerprint TEXT, stored_at INTEGER, repaired TEXT, results TEXT)""",
    "CREATE TABLE reports (id INTEGER PRIMARY KEY REFERENCES artifacts, report BLOB NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ours."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        kind = getattr(error, "sqlite_errorname", "")
        if kind.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            advice = "The disk may be full. What is stored is safe: make room, then run the command again."
        elif kind.startswith("SQLITE_BUSY"):
            advice = "Another program is writing to it. Try again when that has ended."
        elif kind == "SQLITE_NOTADB":
            raise _not_a_store(path) from error
        else:
            advice = ""
        raise ReprolensError(f"Store {path}: {error}. {advice}".strip()) from error
    except msgspec.DecodeError as error:
        raise ReprolensError(f"Store {path}: a record is damaged ({error}).") from error


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def connect(path: Path, *, write: bool, create: dict[str, bytes] | None = None) -> sqlite3.Connection:
    """`create` holds the settings for a new store; without it the store must exist."""
    if path.is_dir() or not (path.exists() or (create and path.parent.is_dir())):
        problem = "is a folder" if path.is_dir() else "has no folder to be in" if create else "does not exist"
        raise ReprolensError(f"The store {path} {problem}.")
    # This look takes no lock and makes no side file. It can fail on a store in use, so it is not the last.
    with suppress(sqlite3.DatabaseError), closing(_connect(path, "mode=ro&immutable=1")) as untouched:
        _is_new(untouched, path)
    connection = _connect(path, "mode=rwc" if create else "mode=rw")
    try:
        if _is_new(connection, path):
            _create(connection, path, create)
        if write:
            _keep_log(connection)
            connection.execute("PRAGMA synchronous = NORMAL")
            _upgrade(connection)
        return connection if write else _as_newest_format(connection)
    except BaseException as error:
        connection.close()
        read_only = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY"))
        if read_only and not write and not Path(f"{path}-wal").exists():
            return _as_newest_format(_connect(path, "mode=ro&immutable=1"))
        raise


def _lacking_columns(connection: sqlite3.Connection) -> list[str]:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    return [name for since, names in _ADDED_COLUMNS.items() if since > version for name in names]


def _upgrade(connection: sqlite3.Connection) -> None:
    if _lacking_columns(connection):
        with transaction(connection):
            for name in _lacking_columns(connection):  # None, if another batch was quicker.
                connection.execute(f"ALTER TABLE artifacts ADD COLUMN {name} TEXT")
            connection.execute(f"PRAGMA user_version = {FORMAT}")


def _as_newest_format(connection: sqlite3.Connection) -> sqlite3.Connection:
    """A reader leaves an older store as it is, and sees it through a view."""
    if empty := ", ".join(f"NULL AS {name}" for name in _lacking_columns(connection)):
        connection.execute(f"CREATE TEMP VIEW artifacts AS SELECT *, {empty} FROM main.artifacts")
    return connection


def _connect(path: Path, options: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(address, uri=True, timeout=_LOCK_SECONDS, isolation_level=None)


def _keep_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for another writer when it changes the journal mode."""
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def _is_new(connection: sqlite3.Connection, path: Path) -> bool:
    """Refuses another program's database, and a newer format."""
    # In one statement, since another batch may be making the store just now.
    application, version, has_tables = connection.execute(
        """SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_master)
        FROM pragma_application_id, pragma_user_version"""
    ).fetchone()
    if application != APPLICATION_ID:
        if application or version or has_tables:
            raise _not_a_store(path)
        return True
    if version > FORMAT:
        raise ReprolensError(
            f"The store {path} has format {version}, from a newer reprolens; this one reads format {FORMAT}. "
            "Upgrade reprolens. The store was not changed."
        )
    return False


def _create(connection: sqlite3.Connection, path: Path, settings: dict[str, bytes] | None) -> None:
    if not settings:
        raise _not_a_store(path)
    with transaction(connection):
        if _is_new(connection, path):  # Unless another batch was quicker.
            for statement in _SCHEMA:
                connection.execute(statement)
            connection.executemany("INSERT INTO settings VALUES (?, ?)", settings.items())


def _not_a_store(path: Path) -> ReprolensError:
    return ReprolensError(f"{path} is not a reprolens store. It was not changed.")
