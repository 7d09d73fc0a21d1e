"""What a run of the grader writes to the gradebook. It never touches a manual mark."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.gradebook.lateness import Deadline
from grader.gradebook.schema import transaction
from grader.gradebook.standing import Brief, Record, figure
from grader.gradebook.store import Gradebook, login
from grader.model import Result, Sheet, Submission, UsageError, as_json

_ACCOUNTS = ("canvas", "moodle", "moodle_folder", "brightspace", "username", "email", "sid")


def check_assignment(book: Gradebook, name: str) -> None:
    if (stored := book.setting("assignment")) not in (None, name):
        raise UsageError(f"{book.folder} holds the grades of {stored}, not {name}. Choose another --out.")


def await_marking(book: Gradebook, row: int) -> None:
    book.db.execute("UPDATE students SET wanted = wanted || '+' WHERE id = ?", (row,))


def records(book: Gradebook) -> dict[str, Record]:
    rows = book.db.execute("SELECT student, submission FROM students")
    return {student: Record(**json.loads(text)) for student, text in rows}


def store_terms(book: Gradebook, name: str, fingerprint: str, sheet: Sheet, deadline: Deadline) -> None:
    if book.setting("deadline") and (earlier := book.deadline()) != deadline:
        book.log(login(), None, "", f"{earlier} → {deadline}", "the deadline or late policy was edited")
    if book.setting("assignment"):
        _follow_rubric(book, sheet)
    due = deadline.due.isoformat() if deadline.due else None
    book.store_setting("deadline", {"due": due, "zone": deadline.zone.key, "policy": dict(deadline.policy)})
    book.store_setting("assignment", name)
    book.store_setting("fingerprint", fingerprint)
    store_sheet(book, 0, sheet)


def _follow_rubric(book: Gradebook, sheet: Sheet) -> None:
    """Of a marker's change to an item's points and the author's, the later one holds."""
    declared = {
        (prompt.id, item.id): item.points for prompt in book.sheet().prompts for item in prompt.rubric
    }
    in_force = {(key, item.id): item.points for key, items in book.rubrics().items() for item in items}
    for prompt in sheet.prompts:
        for item in prompt.rubric:
            key = (prompt.id, item.id)
            if declared.get(key) != item.points:
                book.db.execute("DELETE FROM rubric WHERE question = ? AND item = ?", key)
                if in_force.get(key, item.points) != item.points:
                    change = f"rubric item {item.id}: {figure(in_force[key])} → {figure(item.points)}"
                    book.log(login(), None, prompt.id, change, "the assignment was edited")


def store_sheet(book: Gradebook, variant: int, sheet: Sheet) -> None:
    book.db.execute("REPLACE INTO sheets VALUES (?, ?)", (variant, json.dumps(as_json(sheet))))


def content(submission: Submission) -> str:
    digest = hashlib.sha256(repr(submission.refusal).encode())
    for name, path in sorted(submission.files.items()):
        digest.update(repr(name).encode())
        try:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        except OSError:
            digest.update(b"unreadable")  # marking says so, to this student alone
    return digest.hexdigest()[:32]


def enrol(
    book: Gradebook, submissions: Sequence[Submission], contents: Mapping[str, str]
) -> list[Submission]:
    """Enters everyone, and returns those who need marking. Until then they count as unmarked."""
    fingerprint = book.setting("fingerprint")
    with transaction(book.db):
        _rename(book, submissions)
        earlier = records(book)
        query = "SELECT s.student, fingerprint, brief FROM students s JOIN results r ON r.student = s.id"
        done = {
            student: stored
            for student, stored, brief in book.db.execute(query)
            if '"grader-error"' not in brief
        }
        waiting = []
        for submission in submissions:
            student = submission.student
            record = _record(submission, contents[student], earlier.get(student))
            if not record.sent and student in earlier and earlier[student].sent:
                continue  # absent from this run, not from the class
            inputs = json.dumps([student, record.content, submission.unused])
            wanted = f"{fingerprint}:{hashlib.sha256(inputs.encode()).hexdigest()[:32]}"
            if student in earlier and _timing(earlier[student]) != _timing(record):
                change = f"{_timing(earlier[student])} → {_timing(record)}"
                book.log(login(), book.row(student), "", change, "another submission was graded")
            book.db.execute(
                """INSERT INTO students VALUES (NULL, ?1, ?2, ?3)
                ON CONFLICT (student) DO UPDATE SET submission = ?2, wanted = ?3""",
                (student, json.dumps(vars(record)), wanted),
            )
            if done.get(student) != wanted:
                waiting.append(submission)
    return waiting


def _timing(record: Record) -> str:
    return record.submitted_at or ("flagged late" if record.flagged_late else "no time of submission")


def _record(submission: Submission, files: str, earlier: Record | None) -> Record:
    record = Record(
        submission.name,
        submission.attempt,
        submission.submitted_at.isoformat() if submission.submitted_at else None,
        submission.flagged_late,
        dict(submission.identity),
        submission.unused,
        submission.refusal.message if submission.refusal else "",
        files,
    )
    if earlier is None or not record.identity.get("key", "").startswith("file:"):
        return record
    # A file sent by email replaces the one from the LMS, but its grade still goes back there.
    accounts = {key: value for key, value in earlier.identity.items() if key in _ACCOUNTS}
    return replace(record, name=record.name or earlier.name, identity={**accounts, **record.identity})


def _rename(book: Gradebook, submissions: Sequence[Submission]) -> None:
    """A roster can give a known sender a new id. Their marks and history go with them."""
    earlier = records(book)
    by_key = {record.identity["key"]: student for student, record in earlier.items() if record.sent}
    moves = {
        old: submission.student
        for submission in submissions
        if (old := by_key.get(submission.identity.get("key", ""), submission.student)) != submission.student
    }
    rows = {old: book.row(old) for old in moves}
    for row in rows.values():
        book.db.execute("UPDATE students SET student = '/' || id WHERE id = ?", (row,))  # ids may be swapped
    for old, new in moves.items():
        if new in earlier and new not in moves:
            _absorb(book, rows[old], old, new)
        book.db.execute("UPDATE students SET student = ? WHERE id = ?", (new, rows[old]))
        book.log(login(), rows[old], "", f"{old} is now {new}", "the roster or the file names changed")

    # An absent student whom a new roster calls by another id would otherwise be there twice.
    listed = {submission.student for submission in submissions}
    names = {submission.name for submission in submissions if submission.name}
    absent = ((student, record) for student, record in earlier.items() if not record.sent)
    gone = [(student,) for student, record in absent if student not in listed and record.name in names]
    book.db.executemany(
        """DELETE FROM students WHERE student = ?
        AND NOT EXISTS (SELECT 1 FROM history WHERE history.student = students.id)""",
        gone,
    )


def _absorb(book: Gradebook, row: int, old: str, new: str) -> None:
    """Two rows turn out to be one student, whose work is in `row`."""
    other = book.row(new)
    for table, column in (("marks", "question"), ("allowances", "'an extension or excusal'")):
        query = f"SELECT {column} FROM {table} WHERE student IN (?, ?) GROUP BY 1 HAVING count(*) > 1"
        if both := book.db.execute(query, (row, other)).fetchone():
            raise UsageError(
                f"{old} and {new} are now one student, and each has an entry by hand for {both[0]}. "
                "Remove one of the two, then grade again."
            )
    for table in ("marks", "allowances", "history"):
        book.db.execute(f"UPDATE {table} SET student = ? WHERE student = ?", (row, other))
    book.db.execute("DELETE FROM students WHERE id = ?", (other,))


def store_result(book: Gradebook, result: Result, files: str) -> None:
    brief = Brief.of(result, files)
    with transaction(book.db):
        row, wanted, text = book.db.execute(
            """SELECT s.id, wanted, brief FROM students s LEFT JOIN results r ON r.student = s.id
            WHERE s.student = ?""",
            (result.student,),
        ).fetchone()
        if text:
            _log_changes(book, row, Brief.from_json(json.loads(text)), brief)
        values = (row, wanted, json.dumps(vars(brief)), json.dumps(result.to_json()))
        book.db.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", values)


def _log_changes(book: Gradebook, row: int, earlier: Brief, brief: Brief) -> None:
    old, new = ({cell.id: figure(cell.score) for cell in each.cells} for each in (earlier, brief))
    cause = "the submission" if earlier.content != brief.content else "the assignment or the grader"
    for question in old | new:
        if old.get(question) != new.get(question):
            change = f"automatic score {old.get(question, 'none')} → {new.get(question, 'none')}"
            book.log(login(), row, question, change, f"graded again: {cause} changed")
