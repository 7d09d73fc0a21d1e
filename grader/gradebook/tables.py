"""The class's own table of grades."""

from __future__ import annotations

from collections.abc import Iterable

from grader.gradebook.standing import Standing, score_text
from grader.lms.sheets import inert
from grader.model import Sheet


def grade_rows(sheet: Sheet, standings: Iterable[Standing]) -> Iterable[list[str]]:
    questions = [prompt.id for prompt in sheet.prompts]
    own = ["student", "score", "max_score", "status"]
    # Under one heading with a question called score, a script would read that in place of the total.
    yield own + [f"question {question}" if question in own else question for question in questions]
    for standing in standings:
        scores = {} if standing.unmarked else {cell.id: score_text(cell.score) for cell in standing.cells}
        total = "" if standing.unmarked or standing.excused else score_text(standing.score)
        head = [inert(standing.student), total, score_text(standing.max_score), standing.status]
        yield head + [scores.get(question, "") for question in questions]
