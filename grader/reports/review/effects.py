"""What a change would do to the class, found by making it and rolling it back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator

from grader.gradebook.briefs import Cell
from grader.gradebook.manual import Signature
from grader.gradebook.standing import WAITING, counted, score_text
from grader.gradebook.store import Gradebook
from grader.model import Json

Change = Callable[[Gradebook, Signature], list[str]]  # returns what else the marker should know


def _cells(book: Gradebook) -> dict[tuple[str, str], Cell]:
    return {(standing.student, cell.id): cell for standing in book.standings() for cell in standing.cells}


def _words(cell: Cell) -> str:
    return "to mark" if cell.status in WAITING else score_text(cell.score)


def preview(book: Gradebook, change: Change, by: Signature) -> Json:
    book.db.execute("BEGIN IMMEDIATE")
    try:
        before = _cells(book)
        notes = change(book, by)
        after = _cells(book)
    finally:
        book.db.rollback()
    moves = Counter((cell.id, _words(before[key]), _words(cell)) for key, cell in after.items())
    lines = [
        f"{counted(count, 'student')}: {old} → {new} on {question}"
        for (question, old, new), count in moves.most_common()
        if old != new
    ]
    return {"effects": lines or ["No score changes."], "notes": notes}


def of_rubric(book: Gradebook, question: str) -> Iterator[str]:
    """Whom a change of rubric does not reach, and whether it still adds up."""
    most = round(sum(max(item.points, 0) for item in book.rubrics()[question]), 4)
    out_of = next(prompt.points for prompt in book.sheet().prompts if prompt.id == question)
    adds_up = f"The items add up to {score_text(most)}"
    if most < out_of:
        yield f"{adds_up} of {score_text(out_of)}, so they cannot give full marks."
    elif most > out_of:
        yield f"{adds_up}, and no score goes above {score_text(out_of)}."
    typed = untied = 0
    for standing in book.standings():
        marked = standing.marked.get(question)
        if marked and marked.mark.decision.scores:
            typed += bool(marked.mark.decision.points)
        else:
            cells = (cell for cell in standing.cells if cell.id == question and cell.status not in WAITING)
            untied += any(cell.score and cell.items is None for cell in cells)
    if typed:
        yield f"Not reached, because a score was typed for them: {counted(typed, 'student')}."
    if untied:
        yield (
            f"Not reached, because the checker's items were not recorded: {counted(untied, 'student')}. "
            "Run `grader grade` again to record them."
        )
