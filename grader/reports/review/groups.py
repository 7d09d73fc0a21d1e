"""One question's answers, gathered so that equivalent ones are marked once."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from grader.gradebook.briefs import Cell
from grader.gradebook.manual import likeness, signers, version
from grader.gradebook.standing import WAITING, Standing
from grader.gradebook.store import Gradebook
from grader.model import Json, UsageError, as_json
from grader.reports.pages import render
from grader.reports.review.search import words

WORDING_ONLY = "proof-wording-only"
_MOST_COMMENTS = 50


def question_view(book: Gradebook, question: str | None, standings: Sequence[Standing]) -> Json:
    """Without a question, the first that waits for a person."""
    open_cells = [(each, cell) for each in standings for cell in each.cells if _waits(each, cell)]
    waiting = Counter(cell.id for _, cell in open_cells)
    wording = Counter(cell.id for each, cell in open_cells if _is_wording(each, cell))
    prompts = {prompt.id: prompt for prompt in book.sheet().prompts}
    question = question or next((key for key in prompts if waiting[key]), next(iter(prompts)))
    if question not in prompts:
        raise UsageError(f"There is no question {question!r} now.")
    return {
        "questions": [
            {"id": key, "title": prompt.title, "waiting": waiting[key], "wording": wording[key]}
            for key, prompt in prompts.items()
        ],
        "id": question,
        "rubric": [
            {**as_json(item), "html": render("review_item.html", item=item)}
            for item in book.rubrics().get(question, ())
        ],
        "comments": _comments(standings, question),
        "groups": _groups(standings, question, signers(book, question)),
    }


def _waits(standing: Standing, cell: Cell) -> bool:
    return cell.status in WAITING and not standing.excused


def _is_wording(standing: Standing, cell: Cell) -> bool:
    return WORDING_ONLY in cell.codes and cell.status == "review" and cell.id not in standing.marked


def _comments(standings: Sequence[Standing], question: str) -> list[str]:
    """Those to reuse. One that names its student is of no use to another."""
    lines: Counter[str] = Counter()
    for standing in standings:
        if marked := standing.marked.get(question):
            name = {word for word in words(standing.record.name) if len(word) > 2}
            own = (line for line in marked.mark.decision.comment.splitlines() if line.strip())
            lines.update(line for line in own if name.isdisjoint(words(line)))
    return [text for text, _ in lines.most_common(_MOST_COMMENTS)]


def _aside(standing: Standing) -> str:
    """Why the student is in no group with others."""
    if standing.excused:
        return "excused"
    return "ungraded" if standing.unmarked else "" if standing.record.sent else "absent"


def _groups(
    standings: Sequence[Standing], question: str, signed: Mapping[int, tuple[str, str]]
) -> list[Json]:
    alike: dict[str, list[tuple[Standing, Cell]]] = defaultdict(list)
    for standing in standings:
        for cell in standing.brief.cells:
            if cell.id == question:
                alike[likeness(standing, cell)].append((standing, cell))
    groups: list[Json] = []
    # The order depends on neither names nor marks, so it hides the first and holds still while marking.
    ordered = sorted(alike.items(), key=lambda item: (bool(_aside(item[1][0][0])), -len(item[1]), item[0]))
    for number, (answer, members) in enumerate(ordered, 1):
        by_mark: dict[str, Json] = {}
        for standing, cell in members:
            marked = standing.marked.get(question)
            key = repr(marked and (marked.mark.decision, marked.doubt))
            if key not in by_mark:
                by_mark[key] = {"answer": answer, "number": number, **_marks(standing, cell), "students": []}
            signer = marked and signed.get(marked.mark.revision)
            member = {"student": standing.student, "name": standing.record.name, "by": signer and signer[0]}
            by_mark[key]["students"].append({**member, "version": version(standing, cell)})
        groups += by_mark.values()
    return groups


def _marks(standing: Standing, cell: Cell) -> Json:
    marked, items = standing.marked.get(cell.id), cell.items
    if WORDING_ONLY in cell.codes:
        items = [item.id for item in standing.rubrics.get(cell.id, ())]
    return {
        "automatic": {"status": cell.status, "score": cell.score, "items": items},
        "out_of": cell.max_score,
        "score": (marked or cell).score,
        "waiting": (marked or cell).status in WAITING and not standing.excused,
        "wording": _is_wording(standing, cell) and not standing.excused,
        "decision": marked and as_json(marked.mark.decision),
        "doubt": marked.doubt if marked else "",
        "aside": _aside(standing),
    }
