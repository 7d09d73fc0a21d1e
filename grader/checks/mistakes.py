"""Known mistakes: wrong solvers from the key, each with a name and a way forward."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from grader.checks import patterns
from grader.checks.base import Outcome, Question
from grader.checks.scope import KeyFault, Scope
from grader.model import UNEXPLAINED, Finding

_FORMULA_SLIPS = {"off-by-size", "term-sign", "term-factor", "extra-term", "missing-term", "missing-factor"}


@dataclass(frozen=True, eq=False)
class Mistake:
    solver: Callable[..., Any]
    finding: Finding

    def output(self, scope: Scope) -> Any:
        return scope.remember(self.solver, lambda: scope.for_student({}).call(self.solver))

    def recognises(self, answer: Any, scope: Scope, rounding: float) -> bool:
        """For a mistake with many outputs: whether `answer` is one of them."""
        if not (test := getattr(self.solver, "recognises", None)):
            return False
        try:
            return bool(scope.call(test, answer=answer, rounding=rounding))
        except (ValueError, TypeError, LookupError, AttributeError):  # a shape that it never gives
            return False


def code_of(solver: Any) -> str:
    return str(getattr(solver, "code", getattr(solver, "__name__", "").strip("_").replace("_", "-")))


def solvers_of(question: Question, key: Mapping[str, Any]) -> Iterator[Any]:
    for name in question.mistakes:
        entry = key[name]
        yield from entry if isinstance(entry, list | tuple) else [entry]


def _mistake(solver: Any) -> Mistake:
    if not callable(solver):
        raise KeyFault(f"a mistake must be a function, not {solver!r}")
    name = getattr(solver, "__name__", "")
    message, _, hint = (" ".join(part.split()) for part in (inspect.getdoc(solver) or "").partition("\n\n"))
    finding = Finding(
        code_of(solver),
        getattr(solver, "message", message),
        getattr(solver, "hint", hint),
    )
    if not finding.message:
        raise KeyFault(f"the mistake {name} needs a docstring that tells the student what they did")
    return Mistake(solver, finding)


def mistakes_of(question: Question, scope: Scope) -> list[Mistake]:
    solvers = solvers_of(question, scope.key)
    found: list[Mistake] = scope.remember(question.mistakes, lambda: [*map(_mistake, solvers)])
    return found


def named(outcome: Outcome, mistake: Mistake) -> Outcome:
    """The outcome with the mistake first, in place of vaguer remarks."""
    vague = UNEXPLAINED | patterns.CODES | _FORMULA_SLIPS | {mistake.finding.code, "too-few-decimals"}
    kept = [finding for finding in outcome.findings if finding.code not in vague]
    # A mistake that lands near the right value is not a matter of rounding.
    credit = 0.0 if outcome.evidence == "rounding" else outcome.credit
    evidence = outcome.evidence.replace("rounding", "")
    return replace(outcome, credit=credit, evidence=evidence, findings=(mistake.finding, *kept))
