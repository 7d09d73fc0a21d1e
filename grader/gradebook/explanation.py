"""What a student is told of an answer, once a rubric or a person has had a say in its mark."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from grader.gradebook.rubric import Rubric, checklist, criteria, total
from grader.model import Finding, Json, Shown, Verdict

BY_A_MARKER = "marker"  # as a verdict's evidence
_UNDECIDED = ("review", "grader-error")
_OBJECTIONS = ("wrong", "undecided", "follows")


def _said(comment: str) -> tuple[Finding, ...]:
    return (Finding("marker-comment", comment),) if comment else ()


def by_checker(verdict: Verdict, rubric: Rubric, comment: str) -> Verdict:
    """The automatic mark stands, though a person may have commented on it."""
    itemised = verdict.items is not None and len(rubric) > 1 and verdict.status in ("partial", "incorrect")
    items = list(checklist(rubric, verdict.items or ())) if itemised else []
    if items and (rest := round(verdict.score - total(rubric, verdict.items or ()), 3)) > 0:
        items.append(Finding("rubric-adjusted", f"Credit for part of what was missed ({rest:+g})"))
    return replace(verdict, findings=(*_said(comment), *verdict.findings, *items))


def by_marker(
    automatic: Verdict, decided: Verdict, rubric: Rubric, ticked: Collection[str], comment: str
) -> Verdict:
    """`decided` has the person's score, which takes the place of the checker's objections."""
    full = decided.score >= decided.max_score
    findings = (*_said(comment), *_items(decided, rubric, ticked)) or _said("A marker set this score.")
    decided = replace(decided, evidence=BY_A_MARKER, items=tuple(ticked) or None)
    overruled = decided.score > automatic.score or automatic.status == "correct"
    if not (full or automatic.status in _UNDECIDED or (overruled and (comment or rubric))):
        # The marker agrees with the checker, or has given no reasons to put in the place of its own.
        return replace(decided, findings=(*findings, *automatic.findings))
    if full:
        decided = replace(
            decided, expected=None, figure=decided.figure if automatic.status == "correct" else None
        )
    else:
        findings = (*findings, _next_step(automatic, findings, comment))
    return replace(decided, findings=findings, answer=decided.answer and _unobjected(decided.answer))


def _items(verdict: Verdict, rubric: Rubric, ticked: Collection[str]) -> list[Finding]:
    if not verdict.score and total(rubric, ticked) > 0:
        ticked = ()  # a typed 0 beats the ticks
    if total(rubric, ticked) < verdict.max_score <= verdict.score:
        ticked = [item.id for item in rubric if item.points > 0]
    if not ticked and verdict.score:
        return list(criteria(rubric))
    findings = list(checklist(rubric, ticked))
    by_items = min(max(total(rubric, ticked), 0.0), verdict.max_score)
    if findings and (by := round(verdict.score - by_items, 4)):
        findings.append(Finding("rubric-adjusted", f"Adjusted by the marker ({by:+g})"))
    return findings


def _next_step(automatic: Verdict, said: tuple[Finding, ...], comment: str) -> Finding:
    codes = {finding.code for finding in said}
    if "rubric-missed" in codes:
        hint = "Write the answer again so that it does the first item that it missed."
    elif "rubric-criterion" in codes:
        hint = "Go through what was looked for, and find where your answer does each."
    elif comment:
        hint = "Work the answer again with the marker's comment beside you."
    else:
        hint = (
            "Compare your answer with each thing that the question asks, then ask the marker what it lacks."
        )
    lost = "This answer did not earn all of its points."
    return Finding("next-step", lost, hint)


def _unobjected(shown: Shown) -> Shown:
    """The answer without the checker's crosses and queries."""

    def row(marked: Json) -> Json:
        if "cells" in marked:
            return {**marked, "cells": [{**cell, "mark": ""} for cell in marked["cells"]]}
        parts = [{key: part[key] for key in ("text", "latex") if key in part} for part in marked["parts"]]
        cleared = {"mark": "", "note": ""} if marked["mark"] in _OBJECTIONS else {}
        return {**marked, **cleared, "parts": parts}

    return replace(shown, rows=tuple(map(row, shown.rows)))
