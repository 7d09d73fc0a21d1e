"""The class's own table of grades."""

from __future__ import annotations

from collections.abc import Iterable

from grader.gradebook.standing import Standing, figure
from grader.lms.sheets import inert
from grader.model import Sheet


def grade_rows(sheet: Sheet, standings: Iterable[Standing]) -> Iterable[list[str]]:
    questions = [prompt.id for prompt in sheet.prompts]
    yield ["student", "score", "max_score", "status", *questions]
    for standing in standings:
        scores = {} if standing.unmarked else {cell.id: figure(cell.score) for cell in standing.cells}
        total = "" if standing.unmarked or standing.excused else figure(standing.score)
        head = [inert(standing.student), total, figure(standing.max_score), standing.status]
        yield head + [scores.get(question, "") for question in questions]
