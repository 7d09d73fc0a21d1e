"""Tries a question's own check on right and wrong answers, without running any submission."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from grader.checks import outputs
from grader.checks.base import Outcome, Question, Unreadable
from grader.checks.mistakes import mistakes_of
from grader.checks.scope import Scope
from grader.course.paper import KeyedPaper, filled
from grader.marking import figures, judging
from grader.marking.judging import Judged
from grader.model import Finding


def _reasons(outcome: Outcome) -> str:
    return " ".join(finding.message for finding in outcome.findings)


class Rehearsal:
    """One variant's questions, in order, each answered by the key."""

    def __init__(self, paper: KeyedPaper) -> None:
        self._paper = paper
        self.name = ""  # of the question at hand
        self._judged: dict[str, Judged] = {}
        self.mistakes: dict[tuple[str, str], bool] = {}  # by question and code: whether it had an output

    def faults(self, name: str) -> Iterator[str]:
        question, scope = self._paper.questions[name], self._paper.scopes[name]
        for text in (question.prompt, question.addendum(), *question.hints):
            filled(text, scope)
        self._paper.outline(name)
        self.name = name
        yield from question.rehearse(self, self._scope(name))
        if question.figure:
            figures.geometry(self._scope(name).call(question.figure))

    def value_faults(self) -> Iterator[str]:
        question = self._paper.questions[self.name]
        if (expected := question.expected(self._paper.scopes[self.name])) is not None:
            yield from self._typed(self.name, question, expected)

    def mistake_faults(self, finding: Finding, outcome: Outcome | None) -> Iterator[str]:
        code, codes = finding.code, [one.code for one in outcome.findings] if outcome else []
        self.mistakes[self.name, code] = outcome is not None
        if not outcome:
            return
        if outcome.right or self._paper.questions[self.name].partial_credit.get(code) == 1:
            yield f"the mistake {code} earns full marks, so the data do not tell it from a right answer"
        elif code not in codes:
            yield f"the mistake {code} is not named: it gives {', '.join(codes) or 'no finding'}"

    def _scope(self, name: str) -> Scope:
        return self._paper.scopes[name].for_student(judging.own_answers(self._paper.questions, self._judged))

    def _judge(self, name: str, value: Any) -> Judged:
        question, outline = self._paper.questions[name], self._paper.outline(name)
        value = question.completed(value, self._paper.scopes[name])
        try:
            reading = question.read(outputs.plain(value), outline)
        except Unreadable as unreadable:
            return Judged(question, Outcome(0.0, (unreadable.finding,), "unreadable"))
        return judging.judge(question, reading, self._scope(name), self._judged)

    def _typed(self, name: str, question: Question, expected: Any) -> Iterator[str]:
        right = self._judge(name, expected)
        if not question.is_model_answer(right.outcome):
            yield f"the key's own answer is not accepted: {_reasons(right.outcome)}"
        else:
            forms = question.right_forms(expected)
            yield from (fault for form, fault in forms if not self._judge(name, form).outcome.right)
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
                source: one.value for source, one in judging.sources_of(question, scope, self._judged).items()
            }
            followed = scope.call(question.follows, **sources) if sources else None
            earlier = list(self._paper.questions)[: list(self._paper.questions).index(name)]
            if not judging.sources_of(question, scope, dict.fromkeys(earlier, right)):
                yield f"{question.follows} has no parameter that names an earlier question"
            elif followed is not None and not question.matches(right.reading, followed, scope):
                # Judged on its own: by follow-through, it would agree with itself.
                reading = self._judge(name, followed).reading
                if not (reading and question.judge(reading, scope).right):
                    yield f"{question.follows} does not give the right answer from the right earlier ones"
        for mistake in mistakes_of(question, scope):
            output = mistake.output(scope)
            outcome = None if output is None else self._judge(name, output).outcome
            yield from self.mistake_faults(mistake.finding, outcome)
        self._judged[name] = right
