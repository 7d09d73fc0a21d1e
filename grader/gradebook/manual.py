"""What people enter: marks, rubric points, extensions and excusals. Each entry goes into the history."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from grader.gradebook.schema import transaction
from grader.gradebook.standing import Cell, Decision, Standing, figure
from grader.gradebook.store import Gradebook, nearest
from grader.model import UsageError


class Conflict(UsageError):
    """Someone else got there first."""


@dataclass(frozen=True)
class Signature:
    who: str
    why: str

    def __post_init__(self) -> None:
        if not self.why.strip():
            raise UsageError("Give a reason: every change to a mark is recorded with one.")


def version(standing: Standing, cell: Cell) -> str:
    """Changes when the answer or its mark does, so that nobody overwrites what they have not seen."""
    marked = standing.marked.get(cell.id)
    return f"{standing.brief.answer(cell)}/{cell.max_score}/{marked.mark.revision if marked else 0}"


def describe(decision: Decision | None) -> str:
    if decision is None:
        return "automatic"
    parts = [] if decision.points is None else [figure(decision.points)]
    parts += [f"rubric {' + '.join(decision.items)}"] if decision.items else []
    parts += [f"“{decision.comment}”"] if decision.comment else []
    return ", ".join(parts)


def set_marks(
    book: Gradebook, question: str, seen: Mapping[str, str | None], decision: Decision | None, by: Signature
) -> None:
    """Marks every student in `seen`, or none. Its values are versions, or None to overwrite any.

    No decision gives the question back to the engine.
    """
    with transaction(book.db):
        rows = {student: book.row(student) for student in seen}
        items = {item.id for item in book.rubrics().get(question, ())}
        for standing in book.standings(list(seen)):
            row = rows[standing.student]
            if decision is None and question in standing.orphans:
                _remove(book, row, question, "a mark for a question that is gone", by)
                continue
            cell = _cell(standing, question)
            marked = standing.marked.get(question)
            earlier = marked.mark.decision if marked else None
            if seen[standing.student] not in (None, version(standing, cell)):
                raise Conflict(_conflict(book, row, question))
            if decision is None:
                if marked:
                    _remove(book, row, question, describe(earlier), by)
                continue
            if decision.points is not None and not 0 <= decision.points <= cell.max_score:
                raise UsageError(
                    f"{question} takes 0 to {figure(cell.max_score)} points, not {decision.points:g}."
                )
            if unknown := set(decision.items) - items:
                raise UsageError(f"The rubric of {question} has no item {min(unknown)!r}.")
            before = describe(earlier) if marked else f"automatic {figure(cell.score)} ({cell.status})"
            revision = book.log(by.who, row, question, f"{before} → {describe(decision)}", by.why)
            chosen = (decision.points, json.dumps(decision.items), decision.comment)
            looked_at = (standing.brief.answer(cell), cell.score, cell.max_score)
            values = (row, question, *chosen, *looked_at, revision)
            book.db.execute("REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", values)


def _cell(standing: Standing, question: str) -> Cell:
    cells = {cell.id: cell for cell in standing.brief.cells}
    if not cells:
        raise UsageError(f"{standing.student} has not been graded yet. Finish `grader grade` first.")
    if question not in cells:
        hint = nearest(question, list(cells)) or f" The questions are {', '.join(cells)}."
        raise UsageError(f"There is no question {question!r}.{hint}")
    return cells[question]


def _remove(book: Gradebook, row: int, question: str, before: str, by: Signature) -> None:
    book.db.execute("DELETE FROM marks WHERE student = ? AND question = ?", (row, question))
    book.log(by.who, row, question, f"{before} → automatic", by.why)


def _conflict(book: Gradebook, row: int, question: str) -> str:
    query = "SELECT who, change FROM history WHERE student = ? AND question = ? ORDER BY id DESC"
    last = book.db.execute(query, (row, question)).fetchone()
    latest = f" The last change was by {last[0]}: {last[1]}." if last else ""
    return f"This answer or its mark changed while you were looking at it.{latest}"


def set_item_points(
    book: Gradebook, question: str, item: str, seen: float, points: float, by: Signature
) -> None:
    """Scores are summed from the rubric whenever they are read, so this reaches everyone who has the item."""
    with transaction(book.db):
        current = {each.id: each.points for each in book.rubrics().get(question, ())}
        if item not in current:
            raise UsageError(f"The rubric of {question} has no item {item!r}.")
        limit = next(prompt.points for prompt in book.sheet().prompts if prompt.id == question)
        if not (math.isfinite(points) and abs(points) <= limit):
            raise UsageError(f"No item of {question} can be worth more than its {figure(limit)} points.")
        if current[item] != seen:
            raise Conflict(f"Someone has just made this item worth {figure(current[item])}.")
        book.db.execute("REPLACE INTO rubric VALUES (?, ?, ?)", (question, item, points))
        book.log(by.who, None, question, f"rubric item {item}: {figure(seen)} → {figure(points)}", by.why)


def set_extension(book: Gradebook, student: str, until: datetime | None, by: Signature) -> None:
    change = f"extension until {until.isoformat(' ')}" if until else "extension withdrawn"
    _allow(book, student, "extension", until.isoformat() if until else None, change, by)


def set_excused(book: Gradebook, student: str, excused: bool, by: Signature) -> None:
    _allow(book, student, "excused", excused, "excused" if excused else "no longer excused", by)


def _allow(book: Gradebook, student: str, column: str, value: object, change: str, by: Signature) -> None:
    with transaction(book.db):
        row = book.row(student)
        book.db.execute("INSERT OR IGNORE INTO allowances (student) VALUES (?)", (row,))
        book.db.execute(f"UPDATE allowances SET {column} = ? WHERE student = ?", (value, row))
        book.db.execute("DELETE FROM allowances WHERE extension IS NULL AND NOT excused")
        book.log(by.who, row, "", change, by.why)
