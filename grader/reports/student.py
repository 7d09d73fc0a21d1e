"""A student's report: one self-contained page."""

from __future__ import annotations

from collections.abc import Sequence

from grader.model import Result, Sheet
from grader.reports.pages import render


def render_report(
    sheet: Sheet, result: Result, *, name: str = "", total: float | None = None, notes: Sequence[str] = ()
) -> str:
    pending = [verdict for verdict in result.questions if verdict.status in ("review", "grader-error")]
    return render(
        "report.html",
        sheet=sheet,
        prompts={prompt.id: prompt for prompt in sheet.prompts},
        result=result,
        name=name,
        total=result.score if total is None else total,
        pending=sum(verdict.max_score - verdict.score for verdict in pending),
        notes=notes,
    )
