"""Who is in the class, and which work counts for each. Marks follow a student through a change of id."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.gradebook.briefs import Record
from grader.gradebook.recording import records
from grader.gradebook.schema import transaction
from grader.gradebook.store import Gradebook, login
from grader.lms.people import words
from grader.model import Submission, UsageError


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
        in_this_run = {submission.origin.key for submission in submissions if submission.origin}
        waiting = []
        for submission in submissions:
            student, before = submission.student, earlier.get(submission.student)
            record = _record(submission, contents[student], before)
            if not record.sent and before and before.origin and before.origin.key not in in_this_run:
                # Absent from this run, not from the class.
                kept = replace(before, doubt=record.doubt, extension=record.extension or before.extension)
                book.db.execute(
                    "UPDATE students SET submission = ? WHERE student = ?", (kept.text(), student)
                )
                continue
            inputs = json.dumps(
                [student, record.content, record.unused, record.group and record.group.members]
            )
            wanted = f"{fingerprint}:{hashlib.sha256(inputs.encode()).hexdigest()[:32]}"
            if before and _timing(before) != _timing(record):
                change = f"{_timing(before)} → {_timing(record)}"
                book.log(login(), book.row(student), "", change, "another submission was graded")
            book.db.execute(
                """INSERT INTO students VALUES (NULL, ?1, ?2, ?3)
                ON CONFLICT (student) DO UPDATE SET submission = ?2, wanted = ?3""",
                (student, record.text(), wanted),
            )
            if record.group and record.group.shared and (not before or before.content != record.content):
                _join(book, student, record, earlier)
            if done.get(student) != wanted:
                waiting.append(submission)
    return waiting


def _timing(record: Record) -> str:
    time = record.submitted_at or ("flagged late" if record.flagged_late else "no time of submission")
    return f"{time}, extended in the LMS until {record.extension}" if record.extension else time


def _record(submission: Submission, files: str, earlier: Record | None) -> Record:
    record = Record.of(submission, files)
    if earlier is None or not record.identity.stem:
        return record
    # A file sent by email replaces the one from the LMS, but its grade still goes back there.
    return replace(record, name=record.name or earlier.name, identity=record.identity.over(earlier.identity))


def _join(book: Gradebook, student: str, record: Record, earlier: Mapping[str, Record]) -> None:
    """Someone who turns out to be in a group gets the marks that people have given its work."""
    assert record.group
    mates = [
        each for each in record.group.members if each in earlier and earlier[each].content == record.content
    ]
    if not mates:
        return
    row, rows = book.row(student), json.dumps([book.row(mate) for mate in mates])
    columns = [name for _, name, *_ in book.db.execute("PRAGMA table_info(marks)") if name != "student"]
    agreed = """SELECT question, min(student) FROM marks WHERE student IN (SELECT value FROM json_each(?))
        GROUP BY question, points, items, comment HAVING count(*) = ?"""
    for question, mate in book.db.execute(agreed, (rows, len(mates))).fetchall():
        copy = f"""INSERT OR IGNORE INTO marks (student, {", ".join(columns)})
            SELECT ?, {", ".join(columns)} FROM marks WHERE student = ? AND question = ?"""
        if book.db.execute(copy, (row, mate, question)).rowcount:
            book.log(
                login(), row, question, f"given the mark of {record.group.name}", "they are in that group"
            )


def _moves(earlier: Mapping[str, Record], submissions: Sequence[Submission]) -> dict[str, str]:
    """The new id of each known sender who has one."""
    listed = {submission.student for submission in submissions}
    holders: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        if origin := submission.origin:
            holders[origin.key].append(submission)
            holders[f"{origin.source} receipt {origin.receipt}"] += [submission] if origin.receipt else []
    moves: dict[str, str] = {}
    claimed: set[str] = set()
    for old, record in earlier.items():
        if not (origin := record.origin):
            continue
        now = holders.get(origin.key, [])
        if not now and not record.listed and old not in listed:  # anonymous before, perhaps
            now = holders.get(f"{origin.source} receipt {origin.receipt}", [])
        if origin.own and (own := [each for each in now if each.origin and each.origin.own]):
            now = own
        elif old in listed:
            continue  # the work is a group's, and the row stays its student's
        elif record.listed:
            now = [each for each in now if sorted(words(each.name)) == sorted(words(record.name))]
            now = now if len(now) == 1 else []
        if now and now[0].student != old and now[0].student not in claimed:
            moves[old] = now[0].student
            claimed.add(now[0].student)
    return moves


def _rename(book: Gradebook, submissions: Sequence[Submission]) -> None:
    """A roster can give a known sender a new id. Their marks and history go with them."""
    earlier = records(book)
    moves = _moves(earlier, submissions)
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
