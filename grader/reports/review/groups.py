"""One question's answers, gathered so that equivalent ones are marked once."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from grader.gradebook.manual import version
from grader.gradebook.standing import WAITING, Cell, Standing
from grader.gradebook.store import Gradebook
from grader.model import Json, UsageError, as_json
from grader.reports.pages import render


def question_view(book: Gradebook, question: str | None, everyone: Sequence[Standing]) -> Json:
    """Without a question, the first that waits for a person."""
    standings = [standing for standing in everyone if not standing.excused]
    waiting = Counter(cell.id for standing in standings for cell in standing.cells if cell.status in WAITING)
    prompts = {prompt.id: prompt for prompt in book.sheet().prompts}
    question = question or next((key for key in prompts if waiting[key]), next(iter(prompts)))
    if question not in prompts:
        raise UsageError(f"There is no question {question!r} now. Reload the page.")
    marks = (standing.marked[question].mark for standing in standings if question in standing.marked)
    comments = Counter(line for mark in marks for line in mark.decision.comment.splitlines() if line.strip())
    return {
        "questions": [{"id": key, "title": prompts[key].title, "waiting": waiting[key]} for key in prompts],
        "id": question,
        "rubric": [
            {**as_json(item), "html": render("review_item.html", item=item)}
            for item in book.rubrics()[question]
        ],
        "comments": [text for text, _ in comments.most_common(50)],
        "groups": _groups(standings, question),
    }


def _likeness(standing: Standing, cell: Cell) -> str:
    """One answer can get two automatic marks, by following from different earlier ones: those stay apart."""
    answer = "" if cell.status == "missing" else standing.brief.answer(cell)
    parts = (standing.brief.variant, answer, cell.status, cell.score, cell.max_score)
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _groups(standings: Sequence[Standing], question: str) -> list[Json]:
    alike: dict[str, list[tuple[Standing, Cell]]] = defaultdict(list)
    for standing in standings:
        for cell in standing.brief.cells:
            if cell.id == question:
                alike[_likeness(standing, cell)].append((standing, cell))
    groups: list[Json] = []
    # The order depends on neither names nor marks, so it hides the first and holds still while marking.
    ordered = sorted(alike.items(), key=lambda item: (-len(item[1]), item[0]))
    for number, (likeness, members) in enumerate(ordered, 1):
        by_mark: dict[str, Json] = {}
        for standing, cell in members:
            marked = standing.marked.get(question)
            group = by_mark.setdefault(
                repr(marked and (marked.mark.decision, marked.doubt)),
                {
                    "answer": likeness,
                    "number": number,
                    "automatic": {"status": cell.status, "score": cell.score},
                    "out_of": cell.max_score,
                    "score": (marked or cell).score,
                    "waiting": (marked or cell).status in WAITING,
                    "decision": marked and as_json(marked.mark.decision),
                    "doubt": marked.doubt if marked else "",
                    "students": [],
                },
            )
            member = {"student": standing.student, "name": standing.record.name}
            group["students"].append({**member, "version": version(standing, cell)})
        groups += by_mark.values()
    return groups
