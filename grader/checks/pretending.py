"""Tries a function question's own check on outputs that are known to be right or wrong."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from grader.checks import outputs
from grader.checks.base import Outcome, Rehearsal
from grader.checks.cases import Case
from grader.checks.mistakes import mistakes_of
from grader.checks.scope import Scope
from grader.model import Json
from grader.sandbox.values import Failure, Reply

if TYPE_CHECKING:
    from grader.checks.function import Function


@dataclass(frozen=True)
class _Pretender:
    """Stands for a student whose function gives these outputs."""

    given: Mapping[Case, Any]

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        by_arguments = {id(case.packed): output for case, output in self.given.items()}
        return [Reply(outputs.plain(by_arguments[id(request["arguments"])])) for request in requests]

    def converse(self, request: Json, answer: Callable[[Reply], Json | None]) -> Reply:
        return self.perform([request])[0]

    def module(self, name: str) -> _Pretender:
        return self

    def holder(self, name: str) -> Self:
        return self

    def untouched(self, name: str) -> bool:
        return False

    def computed(self, name: str) -> bool:
        return True

    def code_behind(self, name: str) -> str:
        return ""

    def absent(self, name: str) -> Outcome:
        return Outcome(0.0, status="missing")

    def explain(self, failure: Failure, *, hidden: bool) -> Outcome:
        return Outcome(0.0, status="error")


def _zeros_like(output: Any) -> Any:
    if isinstance(output, tuple):
        return tuple(map(_zeros_like, output))
    return np.zeros_like(output) if isinstance(output, int | float | np.ndarray) else ""


def faults(question: Function, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
    name = rehearsal.name
    public, hidden, probes = (question.case_set(which, scope) for which in ("cases", "hidden", "probes"))
    right = {case: case.output for case in (*public, *hidden, *probes)}

    def outcome(given: Mapping[Case, Any]) -> Outcome:
        pretender = _Pretender(given)
        replies = question.run(name, pretender, public), question.run(name, pretender, hidden)
        return question.conclude(name, pretender, scope, *replies, diagnose=False)

    own = [outcome(right), *(question.trial(case, Reply(case.output)).outcome for case in probes)]
    for rejected in [one for one in own if not one.right][:1]:
        yield f"the key's own solver is not accepted: {' '.join(one.message for one in rejected.findings)}"
    guesses = [{case: _zeros_like(case.output) for case in right}]
    guesses += [dict.fromkeys(right, case.output) for case in public]
    if any(outcome(guess).right for guess in guesses):
        yield "a function that returns a constant passes every case"
    elif any(outcome(guess | {case: case.output for case in public}).right for guess in guesses):
        yield "a function that only remembers the public cases passes; add `hidden` cases unlike them"
    for mistake in mistakes_of(question, scope):
        given = {case: mistake.output(case.scope) for case in right if case.scope}
        wrong = {case: output for case, output in given.items() if output is not None}
        yield from rehearsal.mistake_faults(mistake.finding, outcome(right | wrong) if wrong else None)
