"""What each save replaced, so that it can be put back exactly."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from grader.gradebook.store import Gradebook

Stored = list[Any] | None  # a row of `marks` or `rubric` without its key


class Place(NamedTuple):
    """One student's mark on a question, or one item of its rubric."""

    question: str
    row: int | None = None
    item: str | None = None


class Step(NamedTuple):
    id: int
    place: Place
    change: str
    present: Stored  # what the save, or its undoing, left there
    other: Stored


class Save(NamedTuple):
    id: str
    at: str
    who: str
    question: str
    removes: bool
    student: str | None  # one of them; none for a change to the rubric
    students: int
    questions: int
    undone: bool


def _read(book: Gradebook, place: Place) -> Stored:
    if place.item is not None:
        items = book.rubrics().get(place.question, ())
        return next(([item.points] for item in items if item.id == place.item), None)
    query = """SELECT points, items, comment, answer, automatic, out_of, revision
        FROM marks WHERE student = ? AND question = ?"""
    found = book.db.execute(query, (place.row, place.question)).fetchone()
    return list(found) if found else None


def _write(book: Gradebook, place: Place, values: Stored) -> None:
    if values is None:
        book.db.execute("DELETE FROM marks WHERE student = ? AND question = ?", (place.row, place.question))
    elif place.item is not None:
        book.db.execute("REPLACE INTO rubric VALUES (?, ?, ?)", (place.question, place.item, *values))
    else:
        query = "REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        book.db.execute(query, (place.row, place.question, *values))


def enter(book: Gradebook, place: Place, values: Stored, change: int, save: str) -> None:
    """`change` is the entry's line in the history."""
    step = (change, save, place.item, json.dumps(_read(book, place)), json.dumps(values))
    book.db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?, 0)", step)
    _write(book, place, values)


def steps(book: Gradebook, save: str, *, undone: bool) -> list[Step]:
    """In the order in which to reverse them."""
    query = """SELECT h.id, question, student, item, h.change, before, after
        FROM steps JOIN history h ON h.id = steps.change WHERE save = ? AND undone = ? ORDER BY h.id"""
    found = []
    for line, question, row, item, change, before, after in book.db.execute(query, (save, undone)):
        present, other = (before, after) if undone else (after, before)
        found.append(Step(line, Place(question, row, item), change, json.loads(present), json.loads(other)))
    return found if undone else found[::-1]


def reverse(book: Gradebook, step: Step) -> bool:
    """Unless the place has changed since."""
    if _read(book, step.place) != step.present:
        return False
    _write(book, step.place, step.other)
    book.db.execute("UPDATE steps SET undone = NOT undone WHERE change = ?", (step.id,))
    return True


def latest(book: Gradebook, most: int) -> list[Save]:
    """Newest first."""
    query = """SELECT max(h.id), save, at, who, question, after = 'null', s.student,
        count(DISTINCT h.student), count(DISTINCT question), sum(undone) > 0
        FROM steps JOIN history h ON h.id = steps.change LEFT JOIN students s ON s.id = h.student
        GROUP BY save ORDER BY 1 DESC LIMIT ?"""
    return [Save(*row) for _, *row in book.db.execute(query, (most,))]
