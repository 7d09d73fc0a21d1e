import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from grader.gradebook import schema
from grader.gradebook.store import open_gradebook
from grader.model import UsageError
from grader.reports.publish import publish
from tests.gradebook.made_up import read_csv


@pytest.fixture
def stored(tmp_path):
    """Written by the first release, and never to be written again."""
    shutil.copy(Path(__file__).with_name("version-1.db"), tmp_path / "gradebook.db")
    return tmp_path


def version(folder):
    with closing(sqlite3.connect(folder / "gradebook.db")) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_a_version_1_file_gives_its_grades(stored):
    with open_gradebook(stored) as book:
        publish(book)
        assert len(book.history()) == 5
    assert read_csv(stored / "grades.csv")[1:] == [
        ["ada", "8", "10", "graded", "6", "3"],  # a rubric item raised to 3, and a day late
        ["bob", "2.5", "10", "review", "2.5", "0"],  # an override, and an extension
        ["cy", "", "10", "excused", "6", "0"],
    ]


def test_a_later_step_is_applied_once(stored, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("ALTER TABLE marks ADD later TEXT",)))
    for _ in range(2):
        with open_gradebook(stored) as book:
            assert book.standings()[0].score == 8
    assert version(stored) == len(schema.MIGRATIONS)


def test_a_step_that_fails_leaves_the_file_as_it_was(stored, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(UsageError):
        patch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("DELETE FROM marks", "not SQL")))
        with open_gradebook(stored):
            pass
    with open_gradebook(stored) as book:
        assert book.standings()[0].score == 8


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("PRAGMA user_version = 999", "newer Marginalia"), ("PRAGMA application_id = 0", "another program")],
)
def test_a_file_that_is_not_ours_to_change_is_refused(stored, statement, cause):
    with closing(sqlite3.connect(stored / "gradebook.db")) as db:
        db.execute(statement)
    with pytest.raises(UsageError, match=cause), open_gradebook(stored):
        pass


def test_a_damaged_or_absent_file_is_one_message(tmp_path):
    with pytest.raises(UsageError, match="holds no grades"), open_gradebook(tmp_path):
        pass
    (tmp_path / "gradebook.db").write_text("not a database" * 20)
    with pytest.raises(UsageError, match="not a database"), open_gradebook(tmp_path):
        pass


def test_an_older_file_in_a_read_only_folder_is_read_and_left_alone(stored, monkeypatch):
    def later(db):
        db.execute("ALTER TABLE marks ADD later TEXT")

    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, (later,)))
    monkeypatch.setattr(schema.os, "access", lambda *_: False)  # root may write anywhere
    with open_gradebook(stored) as book:
        assert book.standings()[0].score == 8
        assert book.db.execute("SELECT later FROM marks").fetchone() == (None,)
    with pytest.raises(UsageError, match="readonly"), open_gradebook(stored) as book:
        book.store_setting("lost", True)
    assert version(stored) == 1
