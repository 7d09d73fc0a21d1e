"""Adds up a question's tests. Of hidden ones it tells how many fail, and what the student's code did."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from grader.checks.base import Outcome
from grader.model import Finding, Status

_MOST_REPORTED = 3  # failed tests


@dataclass(frozen=True)
class Mark:
    weight: float
    outcome: Outcome
    hidden: bool


def tally(marks: Sequence[Mark], *, all_or_nothing: bool = False) -> Outcome:
    """Where no test has any weight, they count alike."""
    weights = [mark.weight for mark in marks] if any(mark.weight for mark in marks) else [1.0] * len(marks)
    earned = math.fsum(weight * mark.outcome.credit for weight, mark in zip(weights, marks, strict=True))
    failed = [mark for mark in marks if not mark.outcome.right]
    credit = 0.0 if all_or_nothing and failed else earned / math.fsum(weights)
    statuses = [mark.outcome.status for mark in failed if credit < 1 or mark.weight]
    status: Status | None = next((one for one in ("grader-error", "review") if one in statuses), None)
    if not (status or credit):
        status = (
            "missing"
            if set(statuses) == {"missing"}
            else next((one for one in statuses if one != "missing"), None)
        )
    first = sorted(failed, key=lambda mark: (mark.outcome.status != status or not status, mark.hidden))
    told = [mark for mark in first if mark.outcome.findings]
    findings = [finding for mark in told[:_MOST_REPORTED] for finding in mark.outcome.findings]
    if untold := sum(not mark.hidden for mark in told[_MOST_REPORTED:]):
        findings.append(Finding("test-failed", f"Further public tests that fail: {untold}."))
    hidden = [mark for mark in marks if mark.hidden]
    wrong = sum(mark.hidden and mark.outcome.status not in ("review", "grader-error") for mark in failed)
    if wrong and status != "missing":
        counted = (
            f"Hidden tests that fail: {wrong} of {len(hidden)}." if len(marks) > 1 else "A hidden test fails."
        )
        findings.append(Finding("hidden-test-failed", counted))
    if all_or_nothing and 0 < len(failed) < len(marks):
        findings.append(Finding("all-or-nothing", "This question earns points only if every test passes."))
    findings += [finding for mark in marks if mark.outcome.right for finding in mark.outcome.findings]
    return Outcome(credit, tuple(dict.fromkeys(findings)), status)
