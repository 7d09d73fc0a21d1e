"""Judging by the conditions that define a right answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from grader.checks.base import Outcome
from grader.checks.scope import KeyFault, Scope
from grader.model import Finding

_MOST_REPORTED = 4


@dataclass(frozen=True)
class Condition:
    """One thing that a right answer satisfies. Where it fails, the answer earns at most `credit`.

    One with a `share` earns that part of the points where it holds, whatever the others do.
    """

    holds: bool
    code: str
    message: str
    hint: str = ""
    credit: float = 0.0
    share: float | None = None


def judge_conditions(function: str, scope: Scope, **supplied: Any) -> Outcome:
    conditions = scope.call(function, **supplied)
    conditions = [conditions] if hasattr(conditions, "holds") else conditions
    if not isinstance(conditions, list | tuple) or not conditions:
        raise KeyFault(f"{function} must return or yield at least one Condition")
    return judged(function, conditions)


def earned(conditions: Sequence[Any]) -> float:
    """The shares of those that hold, within what the others allow."""
    shared = [one for one in conditions if getattr(one, "share", None) is not None]
    caps = [float(one.credit) for one in conditions if not one.holds and getattr(one, "share", None) is None]
    return min([*caps, sum(one.share for one in shared if one.holds)] if shared or not caps else caps)


def judged(function: str, conditions: Sequence[Any]) -> Outcome:
    failed = [condition for condition in conditions if not condition.holds]
    shares = [one.share for one in conditions if getattr(one, "share", None) is not None]
    # After a failure, a check may stop early.
    if shares and (min(shares) <= 0 or sum(shares) > 1.011 or (sum(shares) < 0.989 and not failed)):
        raise KeyFault(f"{function}: each share must be above 0, and they must add up to 1")
    if not failed:
        return Outcome(1.0, evidence="certificate")
    if not 0 <= (credit := earned(conditions)) < 1:
        raise KeyFault(f"{function}: the credit of a failed condition must be at least 0 and below 1")
    findings = [Finding(condition.code, condition.message, condition.hint) for condition in failed]
    return Outcome(credit, tuple(findings if shares else findings[:_MOST_REPORTED]), evidence="certificate")
