"""How scores and statuses are put to people, on pages and in the terminal alike."""

from __future__ import annotations

from grader.model import Verdict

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
