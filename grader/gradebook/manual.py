"""What people enter: marks, rubric points, extensions and excusals. Each entry goes into the history."""

from __future__ import annotations

import hashlib
import json
import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from grader.gradebook import saves
from grader.gradebook.briefs import Cell
from grader.gradebook.rubric import Rubric
from grader.gradebook.saves import Place
from grader.gradebook.schema import transaction
from grader.gradebook.standing import Decision, Standing, score_text
from grader.gradebook.store import Gradebook, nearest
from grader.model import UsageError


class Conflict(UsageError):
    """Someone else got there first."""


@dataclass(frozen=True)
class Signature:
    """All that is entered under one signature is one save, and is undone together."""

    who: str
    why: str
    save: str = field(default_factory=lambda: secrets.token_hex(8), compare=False)

    def __post_init__(self) -> None:
        if not self.why.strip():
            raise UsageError("Give a reason: every change to a mark is recorded with one.")


def version(standing: Standing, cell: Cell) -> str:
    """Changes when the answer or a mark of it does, so that nobody overwrites what they have not seen."""
    marked = standing.marked.get(cell.id)
    looked_at = f"{standing.brief.answer(cell)}:{cell.pictures}/{cell.as_graded:g}/{cell.max_score:g}"
    return f"{looked_at}/{marked.mark.revision if marked else 0}"


def likeness(standing: Standing, cell: Cell) -> str:
    """Equal for answers that can be given one mark.

    One answer can get two automatic marks, by following from different earlier ones: those stay apart. So
    does anyone whom a mark would affect differently, by being absent, excused or not yet graded.
    """
    answer = "" if cell.status == "missing" else standing.brief.answer(cell)
    apart = standing.excused or standing.unmarked or not standing.record.sent
    outcome = "judged" if cell.status in ("correct", "partial", "incorrect") else cell.status
    automatic = (outcome, cell.as_graded, cell.max_score, sorted(cell.items or ()))
    parts = (standing.brief.variant, answer, cell.pictures, automatic, standing.student if apart else "")
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def alike(standing: Standing, question: str, everyone: Sequence[Standing]) -> list[str]:
    """The others who gave this student's answer, and have this student's mark."""

    def key(one: Standing, cell: Cell) -> tuple[str, Decision | None]:
        marked = one.marked.get(question)
        return likeness(one, cell), marked.mark.decision if marked else None

    wanted = key(standing, cell_of(standing, question))
    cells = ((other, cell) for other in everyone for cell in other.brief.cells if cell.id == question)
    return [
        one.student for one, cell in cells if one.student != standing.student and key(one, cell) == wanted
    ]


def describe(decision: Decision | None) -> str:
    if decision is None:
        return "automatic"
    parts = [] if decision.points is None else [score_text(decision.points)]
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
        for standing in book.standings(list(seen)):
            place = Place(question, row=rows[standing.student])
            if decision is None and question in standing.orphans:
                _enter(book, place, None, "a mark for a question that is gone → automatic", by)
                continue
            cell = cell_of(standing, question)
            marked = standing.marked.get(question)
            if seen[standing.student] not in (None, version(standing, cell)):
                raise Conflict(_conflict(book, standing, cell))
            automatic = f"automatic {score_text(cell.score)} ({cell.status})"
            change = f"{describe(marked.mark.decision) if marked else automatic} → {describe(decision)}"
            if decision is not None:
                _check(decision, cell, standing.rubrics.get(question, ()))
                chosen = (decision.points, json.dumps(decision.items), decision.comment)
                looked_at = (standing.brief.answer(cell), cell.as_graded, cell.max_score)
                _enter(book, place, [*chosen, *looked_at], change, by)
            elif marked:
                _enter(book, place, None, change, by)


def _check(decision: Decision, cell: Cell, rubric: Rubric) -> None:
    if decision.points is not None and not 0 <= decision.points <= cell.max_score:
        raise UsageError(
            f"{cell.id} takes 0 to {score_text(cell.max_score)} points, not {decision.points:g}."
        )
    if unknown := set(decision.items) - {item.id for item in rubric}:
        raise UsageError(f"The rubric of {cell.id} has no item {min(unknown)!r}.")


def _enter(book: Gradebook, place: Place, values: list[Any] | None, change: str, by: Signature) -> None:
    revision = book.log(by.who, place.row, place.question, change, by.why)
    saves.enter(book, place, values and [*values, revision], revision, by.save)


def cell_of(standing: Standing, question: str) -> Cell:
    """The automatic mark."""
    cells = {cell.id: cell for cell in standing.brief.cells}
    if not cells:
        raise UsageError(f"{standing.student} has not been graded yet. Finish `grader grade` first.")
    if question not in cells:
        hint = nearest(question, list(cells)) or f" The questions are {', '.join(cells)}."
        raise UsageError(f"There is no question {question!r}.{hint}")
    return cells[question]


def signers(book: Gradebook, question: str) -> dict[int, tuple[str, str]]:
    """Who gave each of a question's marks, and when, by its revision."""
    query = "SELECT revision, who, at FROM marks JOIN history h ON h.id = revision WHERE marks.question = ?"
    return {revision: (who, at) for revision, who, at in book.db.execute(query, (question,))}


def _conflict(book: Gradebook, standing: Standing, cell: Cell) -> str:
    now = f"It now has the checker's {score_text(cell.score)} of {score_text(cell.max_score)}."
    if marked := standing.marked.get(cell.id):
        who, _ = signers(book, cell.id)[marked.mark.revision]
        now = f"It now has {score_text(marked.score)} of {score_text(cell.max_score)}, given by {who}."
    return f"This answer or its mark changed while you were looking at it. {now}"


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
            raise UsageError(f"No item of {question} can be worth more than its {score_text(limit)} points.")
        if current[item] != seen:
            raise Conflict(f"Someone has just made this item worth {score_text(current[item])}.")
        change = book.log(
            by.who, None, question, f"rubric item {item}: {score_text(seen)} → {score_text(points)}", by.why
        )
        saves.enter(book, Place(question, item=item), [points], change, by.save)


def undo(book: Gradebook, save: str, by: Signature, *, again: bool = False) -> int:
    """Takes a save back, or with `again` restores it. Returns how many of its entries it had to leave.

    An entry that someone has changed since is left as they made it.
    """
    with transaction(book.db):
        steps = saves.steps(book, save, undone=again)
        if not steps:
            raise Conflict(f"This save has {'not' if again else 'already'} been undone.")
        left = 0
        for step in steps:
            if saves.reverse(book, step):
                change = f"{'redone' if again else 'undone'}: {step.change}"
                book.log(by.who, step.place.row, step.place.question, change, by.why)
            else:
                left += 1
        if left == len(steps):
            raise Conflict("All that this save changed has been changed again since, so it is left as it is.")
    return left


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
