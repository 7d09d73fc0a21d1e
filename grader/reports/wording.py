"""How scores and statuses are put to people, on pages and in the terminal alike."""

from __future__ import annotations

from grader.gradebook.explanation import BY_A_MARKER
from grader.model import Finding, Verdict

_WORDS = {
    "correct": "✓ correct",
    "partial": "◐ partly right",
    "incorrect": "✗ incorrect",
    "missing": "– no answer",
    "unreadable": "✗ unreadable",
    "error": "✗ error",
    "timeout": "✗ too slow",
    "review": "? awaits marking",
    "grader-error": "! grader's fault",
}


def points_text(points: float) -> str:
    return f"{round(points, 3) + 0:.7g}"


def unchecked(verdict: Verdict) -> bool:
    """Whether a graded handout could not tell."""
    return any(finding.code == "not-checked" for finding in verdict.findings)


def status_word(verdict: Verdict) -> str:
    return "○ not checked here" if unchecked(verdict) else _WORDS[verdict.status]


def by_author(verdict: Verdict) -> tuple[list[Finding], list[Finding]]:
    """What a person said, and what the checker said."""
    theirs = ("marker-comment", "rubric") if verdict.evidence == BY_A_MARKER else ("marker-comment",)
    personal = [finding for finding in verdict.findings if finding.code.startswith(theirs)]
    return personal, [finding for finding in verdict.findings if finding not in personal]
