"""The tables of gradebook.db, and the steps that bring an older file up to date."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from grader.gradebook import upgrades
from grader.model import UsageError

APPLICATION_ID = 0x4D415247  # "MARG"

# Step n takes a file from version n to version n + 1, by SQL statements and functions in order.
# A released step is never edited: append another.
MIGRATIONS: tuple[tuple[str | Callable[[sqlite3.Connection], None], ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE sheets (variant INTEGER PRIMARY KEY, sheet TEXT NOT NULL)",
        """CREATE TABLE students (
            id INTEGER PRIMARY KEY,
            student TEXT NOT NULL UNIQUE,
            submission TEXT NOT NULL,
            wanted TEXT NOT NULL)""",
        """CREATE TABLE results (
            student INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
            fingerprint TEXT NOT NULL,
            brief TEXT NOT NULL,
            result TEXT NOT NULL)""",
        """CREATE TABLE marks (
            student INTEGER NOT NULL REFERENCES students,
            question TEXT NOT NULL,
            points REAL,
            items TEXT NOT NULL,
            comment TEXT NOT NULL,
            answer TEXT NOT NULL,
            automatic REAL NOT NULL,
            out_of REAL NOT NULL,
            revision INTEGER NOT NULL,
            PRIMARY KEY (student, question))""",
        """CREATE TABLE rubric (
            question TEXT NOT NULL,
            item TEXT NOT NULL,
            points REAL NOT NULL,
            PRIMARY KEY (question, item))""",
        """CREATE TABLE allowances (
            student INTEGER PRIMARY KEY REFERENCES students,
            extension TEXT,
            excused INTEGER NOT NULL DEFAULT 0)""",
        """CREATE TABLE history (
            id INTEGER PRIMARY KEY,
            at TEXT NOT NULL,
            who TEXT NOT NULL,
            student INTEGER REFERENCES students,
            question TEXT NOT NULL,
            change TEXT NOT NULL,
            why TEXT NOT NULL)""",
        "CREATE INDEX history_of_student ON history (student)",
        "CREATE TABLE written (student TEXT PRIMARY KEY, stamp TEXT NOT NULL)",
    ),
    (upgrades.type_identities,),
    (
        """CREATE TABLE steps (
            change INTEGER PRIMARY KEY REFERENCES history,
            save TEXT NOT NULL,
            item TEXT,
            before TEXT NOT NULL,
            after TEXT NOT NULL,
            undone INTEGER NOT NULL DEFAULT 0)""",
        "CREATE INDEX steps_of_save ON steps (save)",
    ),
)


@contextmanager
def transaction(db: sqlite3.Connection, *, write: bool = True) -> Iterator[None]:
    """All or nothing, and one view of the file throughout. Inside another, it is part of that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with db:
        yield


def connect(path: Path) -> sqlite3.Connection:
    # Even to read, SQLite makes files beside the database, unless it is told that nobody writes to it.
    archived = not (os.access(path.parent, os.W_OK) or Path(f"{path}-wal").exists())
    address = path.resolve().as_uri() + ("?immutable=1" if archived else "")
    db = sqlite3.connect(address, timeout=60, isolation_level=None, uri=True)
    try:
        if _version(db, path) < len(MIGRATIONS):
            if archived:  # it cannot be changed, so a copy is brought up to date
                with closing(db) as stored:
                    stored.backup(db := sqlite3.connect(":memory:", isolation_level=None))
            _migrate(db, path)
            db.execute(f"PRAGMA query_only = {archived}")
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    is_empty = not db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_empty and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise UsageError(f"{path} is another program's database. Choose another output folder.")
    if version > len(MIGRATIONS):
        raise UsageError(f"{path} was written by a newer Marginalia (schema {version}). Upgrade to open it.")
    return version


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    with transaction(db):
        for step in MIGRATIONS[_version(db, path) :]:
            for statement in step:
                if isinstance(statement, str):
                    db.execute(statement)
                else:
                    statement(db)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
