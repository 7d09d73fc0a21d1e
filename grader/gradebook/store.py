"""Opens a gradebook and reads it. `recording` and `manual` write to it."""

from __future__ import annotations

import getpass
import json
import re
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from grader.gradebook.briefs import Brief, Record
from grader.gradebook.lateness import Deadline
from grader.gradebook.schema import connect, transaction
from grader.gradebook.standing import Decision, Mark, Standing, apply_mark, rescored
from grader.lms.sheets import Table
from grader.model import Result, RubricItem, Sheet, UsageError
from grader.settings import LatePolicy

FILE = "gradebook.db"
_DAMAGE = re.compile("no such (table|column)|Could not decode|malformed")


class Change(NamedTuple):
    at: str
    who: str
    student: str | None
    question: str
    change: str
    why: str


def login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def nearest(name: str, names: list[str]) -> str:
    close = get_close_matches(name, names, n=1)
    return f" Did you mean {close[0]}?" if close else ""


class _Damaged(Exception):
    pass


@contextmanager
def _stored(what: str) -> Iterator[None]:
    """Around the reading of JSON that only we write, so that any fault in it is damage."""
    try:
        yield
    except (ValueError, TypeError, LookupError) as error:
        raise _Damaged(f"{what} cannot be read") from error


def _refusal(folder: Path, state: str) -> UsageError:
    return UsageError(
        f"{folder / FILE} {state}. Nothing was changed. Put a backup in its place; or grade into a new --out "
        "folder, and enter the marks that people gave again, from this folder's grades.csv and reports."
    )


@contextmanager
def open_gradebook(folder: Path, *, create: bool = False, thorough: bool = False) -> Iterator[Gradebook]:
    """`thorough` looks for damage throughout the file first, as any command must that goes on to write."""
    path = folder / FILE
    nothing = f"{folder} holds no grades yet. Give the folder that `grader grade --out` wrote."
    was_used = all((folder / name).exists() for name in ("grades.csv", "results"))
    if was_used and not (path.is_file() and path.stat().st_size):
        raise _refusal(
            folder, f"is {'empty' if path.is_file() else 'gone'}, though grades were written from it"
        )
    if not (create or path.is_file()):
        raise UsageError(nothing)
    try:
        with closing(connect(path)) as db:
            book = Gradebook(folder, db)
            if not book.setting("assignment"):
                if was_used:
                    raise _Damaged("it names no assignment, though grades were written from it")
                if not create:
                    raise UsageError(nothing)
            elif thorough:
                book.look_for_damage()
            yield book
    except _Damaged as error:
        raise _refusal(folder, f"is damaged: {error}") from None
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.OperationalError) and not _DAMAGE.search(str(error)):
            raise UsageError(f"Cannot use {path}: {error}.") from None
        raise _refusal(folder, f"is damaged: {error}") from None


@dataclass(frozen=True)
class Gradebook:
    folder: Path
    db: sqlite3.Connection

    def setting(self, name: str) -> Any:
        row = self.db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        with _stored(f"the setting {name}"):
            return json.loads(row[0]) if row else None

    def look_for_damage(self) -> None:
        if (found := self.db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise _Damaged(" ".join(found.split()))
        for table, column in (("settings", "value"), ("sheets", "sheet"), ("results", "result")):
            # Python writes NaN, which only newer SQLite takes for JSON.
            for (text,) in self.db.execute(f"SELECT {column} FROM {table} WHERE NOT json_valid({column})"):
                with _stored(f"a row of {table}"):
                    json.loads(text)
        self.standings()

    def store_setting(self, name: str, value: object) -> None:
        self.db.execute("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def deadline(self) -> Deadline:
        stored = self.setting("deadline")
        with _stored("the deadline"):
            due = datetime.fromisoformat(stored["due"]) if stored["due"] else None
            return Deadline(due, ZoneInfo(stored["zone"]), LatePolicy(**stored["policy"]))

    def roster(self) -> Table | None:
        stored = self.setting("roster")
        with _stored("the roster"):
            return Table(**stored) if stored else None

    def sheet(self, variant: int = 0) -> Sheet:
        with _stored("the list of questions"):
            (text,) = self.db.execute("SELECT sheet FROM sheets WHERE variant = ?", (variant,)).fetchone()
            return Sheet.from_json(json.loads(text))

    def rubrics(self) -> dict[str, tuple[RubricItem, ...]]:
        """Each question's rubric, with the points that markers have given its items."""
        rows = self.db.execute("SELECT question, item, points FROM rubric")
        points = {(question, item): value for question, item, value in rows}
        return {
            prompt.id: tuple(
                replace(item, points=points.get((prompt.id, item.id), item.points)) for item in prompt.rubric
            )
            for prompt in self.sheet().prompts
            if prompt.rubric
        }

    def row(self, student: str) -> int:
        found = self.db.execute("SELECT id FROM students WHERE student = ?", (student,)).fetchone()
        if not found:
            names = [name for (name,) in self.db.execute("SELECT student FROM students")]
            raise UsageError(f"There is no student {student!r} in {self.folder}.{nearest(student, names)}")
        return int(found[0])

    def result_text(self, student: str) -> str:
        found = self.db.execute(
            "SELECT result FROM results WHERE student = ?", (self.row(student),)
        ).fetchone()
        if not found:
            raise UsageError(f"{student} has not been graded yet. Finish `grader grade` first.")
        return str(found[0])

    def result(self, student: str) -> Result:
        """The automatic result, without manual marks."""
        with _stored(f"the result of {student}"):
            return Result.from_json(json.loads(self.result_text(student)))

    def standings(self, students: list[str] | None = None) -> list[Standing]:
        """Everyone's, or those of `students`, in order of id."""
        with transaction(self.db, write=False), _stored("a student's record"):
            deadline, rubrics, current = self.deadline(), self.rubrics(), self.setting("fingerprint")
            declared = {prompt.id: prompt.rubric for prompt in self.sheet().prompts}
            changed = [question for question in rubrics if rubrics[question] != declared[question]]
            chosen = None if students is None else json.dumps(students)
            only = "?1 IS NULL OR s.student IN (SELECT value FROM json_each(?1))"
            marks: dict[int, dict[str, Mark]] = defaultdict(dict)
            for row, question, points, items, comment, *seen in self.db.execute(
                f"""SELECT s.id, question, points, items, comment, answer, automatic, out_of, revision
                FROM marks JOIN students s ON s.id = marks.student WHERE {only} ORDER BY question""",
                (chosen,),
            ):
                marks[row][question] = Mark(Decision(points, tuple(json.loads(items)), comment), *seen)
            standings = []
            for row, student, submission, wanted, fingerprint, text, until, excused in self.db.execute(
                f"""SELECT s.id, s.student, submission, wanted, fingerprint, brief, extension, excused
                FROM students s LEFT JOIN results r ON r.student = s.id
                LEFT JOIN allowances a ON a.student = s.id WHERE {only} ORDER BY s.student""",
                (chosen,),
            ):
                record = Record.from_json(json.loads(submission))
                brief = Brief.from_json(json.loads(text)) if text else Brief()
                if changed:
                    cells = [
                        rescored(cell, declared[cell.id], rubrics[cell.id]) if cell.id in changed else cell
                        for cell in brief.cells
                    ]
                    brief = replace(brief, cells=cells)
                own = marks.get(row, {})
                marked = {
                    cell.id: apply_mark(own[cell.id], cell, brief, rubrics.get(cell.id, ()))
                    for cell in brief.cells
                    if cell.id in own
                }
                granted = until or record.extension  # the staff's own word comes before the LMS's
                extension = datetime.fromisoformat(granted) if granted else None
                days = deadline.days_late(record.time, record.flagged_late, extension)
                standings.append(
                    Standing(
                        sys.intern(student),
                        record,
                        brief,
                        fingerprint or "",
                        unmarked=fingerprint != wanted,
                        outdated=not wanted.startswith(f"{current}:"),
                        marked=marked,
                        orphans=[question for question in own if question not in marked],
                        extension=extension,
                        excused=bool(excused),
                        days_late=days,
                        late_percent=deadline.percent(days),
                        rubrics=rubrics,
                    )
                )
        return standings

    def log(self, who: str, row: int | None, question: str, change: str, why: str) -> int:
        at = datetime.now(UTC).isoformat(timespec="seconds")
        query = "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?)"
        return self.db.execute(query, (at, who, row, question, change, why)).lastrowid or 0

    def history(self, student: str | None = None) -> list[Change]:
        """Oldest first. One student's includes the changes that reached everybody."""
        rows = self.db.execute(
            """SELECT at, who, s.student, question, change, why FROM history h
            LEFT JOIN students s ON s.id = h.student
            WHERE ?1 IS NULL OR h.student IS NULL OR h.student = ?1 ORDER BY h.id""",
            (student and self.row(student),),
        )
        return [Change(*row) for row in rows]
