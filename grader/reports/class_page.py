"""index.html: how the class did, what to teach again, and what waits for a person."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.gradebook.standing import WAITING, Standing, counted, score_text
from grader.gradebook.store import Gradebook
from grader.model import Verdict
from grader.reports import lessons
from grader.reports import statistics as analysis
from grader.reports.pages import pieces

_MOST_MISTAKES = 60
_MOST_ANSWERS = 8


def render_class_page(book: Gradebook, standings: Sequence[Standing]) -> Iterator[str]:
    sheet, deadline = book.sheet(), book.deadline()
    assessed = analysis.assessed(standings)
    scores = [standing.score for standing in assessed]
    out_of = sum(prompt.points for prompt in sheet.prompts)

    def example(shared: lessons.Shared) -> Verdict | None:
        verdicts = book.result(shared.students[0]).questions
        return next((verdict for verdict in verdicts if verdict.id == shared.prompts[0].id), None)

    return pieces(
        "class.html",
        sheet=sheet,
        standings=standings,
        people={each.student: each.record for each in standings},
        assessed=len(assessed),
        out_of=out_of,
        mean=statistics.fmean(scores) if scores else 0,
        median=statistics.median(scores) if scores else 0,
        histogram=analysis.histogram(scores, out_of),
        statuses=Counter(standing.status for standing in standings),
        late=sum(bool(standing.days_late) for standing in standings),
        confinement=sorted(Counter(each.brief.confinement for each in assessed if each.brief.file).items()),
        concerns=analysis.concerns(standings, deadline.has_price),
        can_be_settled=analysis.can_be_settled(standings),
        notes=book.setting("notes") or (),
        questions=analysis.items(sheet, assessed),
        mistakes=[(shared, example(shared)) for shared in lessons.mistakes(sheet, assessed)[:_MOST_MISTAKES]],
        answers=[
            (shared, example(shared)) for shared in lessons.shared_answers(sheet, assessed)[:_MOST_ANSWERS]
        ],
        deadline=deadline,
        marks=lambda standing: _marks(standing, [prompt.id for prompt in sheet.prompts]),
        remarks_on=_remarks,
        score_text=score_text,
        counted=counted,
    )


def _marks(standing: Standing, questions: Sequence[str]) -> str:
    """A row's cells, which hold only numbers and statuses. A template is several times slower."""
    cells = {
        cell.id: f'<td class="{cell.status}">{"?" if cell.status in WAITING else score_text(cell.score)}'
        for cell in (() if standing.unmarked or standing.excused else standing.cells)
    }
    return "".join(cells.get(question, "<td>") for question in questions)


def _remarks(standing: Standing) -> list[tuple[str, str]]:
    """Each in a word or two, and in full."""
    record, remarks = standing.record, []
    if record.group:
        remarks.append((record.group.name, f"The group is {', '.join(record.group.members[:20])}."))
    if standing.days_late:
        remarks.append(
            ("late", f"{counted(standing.days_late, 'day')} late, costing {score_text(standing.penalty)}.")
        )
    if standing.extension:
        remarks.append(("extension", f"Extension until {standing.extension.isoformat(' ', 'minutes')}."))
    if record.attempt.startswith("attempt"):
        remarks.append(("resubmitted", f"Graded {record.attempt}."))
    if unused := standing.unused:
        listed = "; ".join(unused[:20]) + ("; the rest are in the result file" if unused[20:] else "")
        remarks.append(
            (f"{len(unused)} unused", f"Marked {standing.brief.file or 'nothing'}. Not used: {listed}.")
        )
    if standing.marked:
        remarks.append(("by hand", f"Marked by hand: {', '.join(standing.marked)}."))
    return remarks
