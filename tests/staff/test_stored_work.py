"""What staff have stored is never overwritten by accident, and no stale file passes for a fresh one."""

import sqlite3
from contextlib import closing

import pytest

from grader.course.assignment import load
from grader.marking.pool import MarkingPool
from grader.model import UsageError
from grader.staff.exporting import export_class
from grader.staff.grading import INTERRUPTED, grade_class
from tests.gradebook.made_up import ASSIGNMENT, RIGHT, course, read_csv, write


def grade(folder, text=ASSIGNMENT, **options):
    assignment = load(str(course(folder / "course", text)))
    write(folder / "class", {"ada.py": RIGHT, "bob.py": RIGHT})
    return grade_class(assignment, [folder / "class"], folder / "out", jobs=1, **options)


def files(folder):
    paths = (path for path in (folder / "out").rglob("*") if path.suffix in (".csv", ".html", ".json", ".db"))
    return {path: path.read_bytes() for path in paths}


def garble_json(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE settings SET value = '{\"cut'")


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:9000]),
    "overwritten": lambda path: path.write_text("student,score\n" * 100),
    "bad JSON": garble_json,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_gradebook_is_refused_before_anything_is_overwritten(tmp_path, damage):
    grade(tmp_path)
    DAMAGE[damage](tmp_path / "out/gradebook.db")
    before = files(tmp_path)
    with pytest.raises(UsageError, match=r"gradebook\.db.*backup"):
        grade(tmp_path)
    assert files(tmp_path) == before


def test_a_changed_secret_is_refused_unless_it_is_meant(tmp_path, monkeypatch):
    monkeypatch.setenv("MARGINALIA_SECRET", "the first")
    grade(tmp_path)
    before = files(tmp_path)
    monkeypatch.setenv("MARGINALIA_SECRET", "the second")
    with pytest.raises(UsageError, match="--new-secret"):
        grade(tmp_path)
    assert files(tmp_path) == before
    assert grade(tmp_path, new_secret=True) == 0


def test_after_ctrl_c_no_stale_file_passes_for_a_fresh_one(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    grade(tmp_path)
    export_class(tmp_path / "out", "csv")
    monkeypatch.setattr(MarkingPool, "mark", interrupt)
    assert grade(tmp_path, ASSIGNMENT.replace("points: 6", "points: 7")) == INTERRUPTED
    assert {row[3] for row in read_csv(tmp_path / "out/grades.csv")[1:]} == {"unmarked"}
    assert {path.suffix for path in (tmp_path / "out/export").iterdir()} == {".outdated"}
