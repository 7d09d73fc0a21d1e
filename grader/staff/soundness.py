"""Tries a question's own check on right and wrong answers, without running any submission."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.checks import outputs
from grader.checks.base import Outcome, Question, Unreadable
from grader.checks.function import Case, Function
from grader.checks.mistakes import Mistake, mistakes_of
from grader.checks.numeric import Numeric
from grader.checks.scope import Scope
from grader.course.paper import Paper, filled
from grader.marking import figures, typed
from grader.marking.typed import Judged
from grader.model import Json
from grader.sandbox.values import Failure, Reply


@dataclass(frozen=True)
class _Pretender:
    """Stands for a student whose function gives these outputs."""

    given: Mapping[Case, Any]

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        by_arguments = {id(case.packed): output for case, output in self.given.items()}
        return [Reply(outputs.plain(by_arguments[id(request["arguments"])])) for request in requests]

    def untouched(self, name: str) -> bool:
        return False

    def absent(self, name: str) -> Outcome:
        return Outcome(0.0, status="missing")

    def explain(self, failure: Failure, *, hidden: bool) -> Outcome:
        return Outcome(0.0, status="error")


def _zeros_like(output: Any) -> Any:
    if isinstance(output, tuple):
        return tuple(map(_zeros_like, output))
    return np.zeros_like(output) if isinstance(output, int | float | np.ndarray) else ""


def _reasons(outcome: Outcome) -> str:
    return " ".join(finding.message for finding in outcome.findings)


def _misjudged(mistake: Mistake, outcome: Outcome, question: Question) -> Iterator[str]:
    code, codes = mistake.finding.code, [finding.code for finding in outcome.findings]
    if outcome.right or question.partial_credit.get(code) == 1:
        yield f"the mistake {code} earns full marks, so the data do not tell it from a right answer"
    elif code not in codes:
        yield f"the mistake {code} is not named: it gives {', '.join(codes) or 'no finding'}"


class Rehearsal:
    """One variant's questions, in order, each answered by the key."""

    def __init__(self, paper: Paper) -> None:
        self._paper = paper
        self._judged: dict[str, Judged] = {}
        self.mistakes: dict[tuple[str, str], bool] = {}  # by question and code: whether it had an output

    def faults(self, name: str) -> Iterator[str]:
        question, scope = self._paper.questions[name], self._paper.scopes[name]
        for text in (question.prompt, question.addendum(), *question.hints):
            filled(text, scope)
        self._paper.outline(name)
        if isinstance(question, Function):
            yield from self._function(name, question, scope)
        elif (expected := question.expected(scope)) is not None:
            yield from self._typed(name, question, expected)
        for what, empty in question.empty_answers():
            if self._judge(name, empty).outcome.credit == 1:
                yield f"{what} earns full marks: “{empty}”"
        if question.figure:
            figures.geometry(self._scope(name).call(question.figure))

    def _scope(self, name: str) -> Scope:
        return self._paper.scopes[name].for_student(typed.own_answers(self._paper.questions, self._judged))

    def _judge(self, name: str, value: Any) -> Judged:
        question, outline = self._paper.questions[name], self._paper.outline(name)
        if question.kind == "table" and isinstance(value, dict):  # a mistake may give only some columns
            value = {**question.expected(self._paper.scopes[name]), **value}
        try:
            reading = question.read(outputs.plain(value), outline)
        except Unreadable as unreadable:
            return Judged(question, Outcome(0.0, (unreadable.finding,), "unreadable"))
        return typed.judge(question, reading, self._scope(name), self._judged)

    def _typed(self, name: str, question: Question, expected: Any) -> Iterator[str]:
        right = self._judge(name, expected)
        if not question.is_model_answer(right.outcome):
            yield f"the key's own answer is not accepted: {_reasons(right.outcome)}"
        elif isinstance(question, Numeric):
            rounded = self._judge(name, np.round(expected, question.decimals)).outcome
            if not rounded.right:
                yield f"the key's answer to {question.decimals} decimals is not accepted: use `rounding`"
        scope = self._scope(name)
        if question.follows and question.follows not in scope.key:
            source = self._judged.get(question.follows)
            if not (
                source
                and right.reading
                and question.is_built_on(right.reading, source.question, source.value)
            ):
                yield (
                    f"{question.follows} is no function of key.py, nor an "
                    "earlier formula that this one is made from"
                )
        elif question.follows and right.reading:
            sources = {
                source: one.value for source, one in typed.sources_of(question, scope, self._judged).items()
            }
            followed = scope.call(question.follows, **sources) if sources else None
            earlier = list(self._paper.questions)[: list(self._paper.questions).index(name)]
            if not typed.sources_of(question, scope, dict.fromkeys(earlier, right)):
                yield f"{question.follows} has no parameter that names an earlier question"
            elif followed is not None and not question.matches(right.reading, followed, scope):
                # Judged on its own: by follow-through, it would agree with itself.
                reading = self._judge(name, followed).reading
                if not (reading and question.judge(reading, scope).right):
                    yield f"{question.follows} does not give the right answer from the right earlier ones"
        for mistake in mistakes_of(question, scope):
            output = mistake.output(scope)
            self.mistakes[name, mistake.finding.code] = output is not None
            if output is not None:
                yield from _misjudged(mistake, self._judge(name, output).outcome, question)
        self._judged[name] = right

    def _function(self, name: str, question: Function, scope: Scope) -> Iterator[str]:
        public, hidden, probes = (question.case_set(which, scope) for which in ("cases", "hidden", "probes"))
        right = {case: case.output for case in (*public, *hidden, *probes)}

        def outcome(given: Mapping[Case, Any]) -> Outcome:
            pretender = _Pretender(given)
            replies = question.run(name, pretender, public), question.run(name, pretender, hidden)
            return question.conclude(name, pretender, scope, *replies)

        own = [outcome(right), *(question.trial(case, Reply(case.output)).outcome for case in probes)]
        for rejected in [one for one in own if not one.right][:1]:
            yield f"the key's own solver is not accepted: {_reasons(rejected)}"
        guesses = [{case: _zeros_like(case.output) for case in right}]
        guesses += [dict.fromkeys(right, case.output) for case in public]
        if any(outcome(guess).right for guess in guesses):
            yield "a function that returns a constant passes every case"
        elif any(outcome(guess | {case: case.output for case in public}).right for guess in guesses):
            yield "a function that only remembers the public cases passes; add `hidden` cases unlike them"
        for mistake in mistakes_of(question, scope):
            given = {case: mistake.output(case.scope) for case in right if case.scope}
            wrong = {case: output for case, output in given.items() if output is not None}
            self.mistakes[name, mistake.finding.code] = bool(wrong)
            if wrong:
                yield from _misjudged(mistake, outcome(right | wrong), question)
