"""Judging by the conditions that define a right answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from grader.checks.base import Outcome
from grader.checks.scope import KeyFault, Scope
from grader.model import Finding

_MOST_REPORTED = 4


@dataclass(frozen=True)
class Condition:
    """One thing that a right answer satisfies. Where it fails, the answer earns at most `credit`."""

    holds: bool
    code: str
    message: str
    hint: str = ""
    credit: float = 0.0


def judge_conditions(function: str, scope: Scope, **supplied: Any) -> Outcome:
    conditions = scope.call(function, **supplied)
    conditions = [conditions] if hasattr(conditions, "holds") else conditions
    if not isinstance(conditions, list | tuple) or not conditions:
        raise KeyFault(f"{function} must return or yield at least one Condition")
    failed = [condition for condition in conditions if not condition.holds]
    if not failed:
        return Outcome(1.0, evidence="certificate")
    credit = min(float(condition.credit) for condition in failed)
    if not 0 <= credit < 1:
        raise KeyFault(f"{function}: the credit of a failed condition must be at least 0 and below 1")
    findings = [Finding(condition.code, condition.message, condition.hint) for condition in failed]
    return Outcome(credit, tuple(findings[:_MOST_REPORTED]), evidence="certificate")
