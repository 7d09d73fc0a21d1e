"""What a run of the grader writes to the gradebook. It never touches a manual mark."""

from __future__ import annotations

import hashlib
import json

from grader.gradebook.briefs import Brief, Record
from grader.gradebook.lateness import Deadline
from grader.gradebook.schema import transaction
from grader.gradebook.standing import score_text
from grader.gradebook.store import Gradebook, login
from grader.model import Result, Sheet, Submission, UsageError, as_json


def check_assignment(book: Gradebook, name: str) -> None:
    if (stored := book.setting("assignment")) not in (None, name):
        raise UsageError(f"{book.folder} holds the grades of {stored}, not {name}. Choose another --out.")


def await_marking(book: Gradebook, row: int) -> None:
    book.db.execute("UPDATE students SET wanted = wanted || '+' WHERE id = ?", (row,))


def records(book: Gradebook) -> dict[str, Record]:
    rows = book.db.execute("SELECT student, submission FROM students")
    return {student: Record.from_json(json.loads(text)) for student, text in rows}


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
                    change = f"rubric item {item.id}: {score_text(in_force[key])} → {score_text(item.points)}"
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
        values = (row, wanted, brief.text(), json.dumps(result.to_json()))
        book.db.execute("REPLACE INTO results VALUES (?, ?, ?, ?)", values)


def _log_changes(book: Gradebook, row: int, earlier: Brief, brief: Brief) -> None:
    old, new = ({cell.id: score_text(cell.score) for cell in each.cells} for each in (earlier, brief))
    cause = "the submission" if earlier.content != brief.content else "the assignment or the grader"
    for question in old | new:
        if old.get(question) != new.get(question):
            change = f"automatic score {old.get(question, 'none')} → {new.get(question, 'none')}"
            book.log(login(), row, question, change, f"graded again: {cause} changed")
