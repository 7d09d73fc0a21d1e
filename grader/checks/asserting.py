"""Runs an author's check, which reports by `assert` or by yielding conditions."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from grader.checks import conditions
from grader.checks.base import Outcome
from grader.checks.scope import KeyFault, Scope
from grader.model import Finding


class Stopped(Exception):
    """The student's side gave no value."""

    outcome: Outcome


def outcome_of(error: BaseException, purpose: str | None, *, answered: bool) -> Outcome:
    """What it means that a check raised `error`. A fault of the check's own is raised again."""
    if isinstance(error, Stopped):
        return error.outcome
    if isinstance(error, AssertionError) or type(error).__name__ == "Failed":  # pytest.fail
        message = str(error).strip()[:1000] or purpose or "This does not pass its check."
        return Outcome(0.0, (Finding("check-failed", message),))
    if not (answered and isinstance(error, TypeError | ValueError | LookupError | AttributeError)):
        raise error
    # Either the student's value or the check is at fault, and only a person can tell which.
    message = f"The check met a value that it did not expect ({type(error).__name__}). A person will look."
    return Outcome(0.0, (Finding("check-undecided", message),), "review")


def run_check(check: str, scope: Scope, answered: Callable[[], bool], **supplied: Any) -> Outcome:
    """`answered` tells whether the check has had anything from the student. Shares outlast a failure."""
    found: list[Any] = []
    bound = scope.bind(check, **supplied)
    try:
        with np.errstate(all="ignore"):
            returned = bound()
            reports = inspect.isgenerator(returned) or isinstance(returned, list | tuple)
            for one in returned if reports else [returned] * (returned is not None):
                if not hasattr(type(one), "holds") and "holds" not in getattr(one, "__dict__", ()):
                    raise KeyFault(f"{check} must report by assert or by Conditions, not by what it returns")
                holds, share = bool(one.holds), getattr(one, "share", None)
                found.append(conditions.Condition(holds, one.code, one.message, one.hint, one.credit, share))
    except BaseException as error:
        outcome = outcome_of(error, inspect.getdoc(scope.key[check]), answered=answered())
        credit = conditions.earned(found) if any(one.share for one in found) else 0.0
        unmet = tuple(Finding(one.code, one.message, one.hint) for one in found if not one.holds)
        outcome = replace(outcome, findings=(*outcome.findings, *unmet))
        return with_credit(outcome, min(credit, 0.99))
    if not answered() or (inspect.isgenerator(returned) and not found):
        raise KeyFault(
            f"{check} must use `{next(iter(supplied))}`, and assert something or yield a Condition"
        )
    return replace(conditions.judged(check, found), evidence="check")


def with_credit(outcome: Outcome, credit: float) -> Outcome:
    """Work that earns something is partly right, even where the rest of it raised an error."""
    undecided = outcome.status in ("review", "grader-error")
    return replace(outcome, credit=credit, status=outcome.status if undecided or not credit else None)
