"""CSV that a spreadsheet can open safely, and the class's own table of grades."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

from grader.gradebook.standing import Standing, figure
from grader.model import Sheet

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_HARMLESS = re.compile(r"-|[+-]?\d+([.,]\d+)?")


def inert(text: str) -> str:
    """`text`, with the apostrophe that stops a spreadsheet from running it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def csv_text(rows: Iterable[Sequence[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def grade_rows(sheet: Sheet, standings: Iterable[Standing]) -> Iterable[list[str]]:
    questions = [prompt.id for prompt in sheet.prompts]
    yield ["student", "score", "max_score", "status", *questions]
    for standing in standings:
        scores = {} if standing.unmarked else {cell.id: figure(cell.score) for cell in standing.cells}
        total = "" if standing.unmarked or standing.excused else figure(standing.score)
        head = [inert(standing.student), total, figure(standing.max_score), standing.status]
        yield head + [scores.get(question, "") for question in questions]
