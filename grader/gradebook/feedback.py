"""What an LMS hands back to a student, from the gradebook."""

from __future__ import annotations

from collections.abc import Iterator

from grader.gradebook.standing import Standing, score_text
from grader.gradebook.store import Gradebook
from grader.lms.feedback import Feedback, Section
from grader.model import Finding


def feedback_for(book: Gradebook, standing: Standing) -> Feedback:
    report = book.folder / "feedback" / f"{standing.student}.html"
    return Feedback(standing.brief.file, report.read_bytes, lambda: _sections(book, standing))


def _sections(book: Gradebook, standing: Standing) -> Iterator[Section]:
    sheet = book.sheet(standing.brief.variant)
    result = standing.final(book.result(standing.student))
    total = f"{score_text(standing.score)} / {score_text(standing.max_score)}"
    yield (
        f"Feedback on {sheet.title}: {total}",
        "",
        "\n".join([*standing.notes, *map(_plain, result.findings)]),
    )
    prompts = {prompt.id: prompt.text for prompt in sheet.prompts}
    for verdict in result.questions:
        lines = [f"Your answer, as we read it:\n{verdict.answer.text}\n"] if verdict.answer else []
        lines += map(_plain, verdict.findings)
        lines += [f"Expected:\n{verdict.expected.text}"] if verdict.expected else []
        score = f"{score_text(verdict.score)} / {score_text(verdict.max_score)}"
        heading = f"`{verdict.id}`: {score} ({verdict.status})"
        yield heading, prompts.get(verdict.id, ""), "\n".join(lines).strip()


def _plain(finding: Finding) -> str:
    return "\n".join(part for part in (finding.message, finding.detail, finding.hint) if part)
