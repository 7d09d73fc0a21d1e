"""Judges an answer that is a value: its own check, then follow-through, then named mistakes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from grader.checks import arrays, notation
from grader.checks.base import Outcome, Question, Reading
from grader.checks.mistakes import mistakes_of, named
from grader.checks.scope import Scope, parameters
from grader.model import Finding, Status


@dataclass(frozen=True)
class Judged:
    question: Question
    outcome: Outcome
    reading: Reading | None = None

    @property
    def value(self) -> Any:
        return self.reading.value if self.reading and not self.reading.flaw else None


def own_answers(names: Mapping[str, Question], judged: Mapping[str, Judged]) -> dict[str, Any]:
    """The parameters own_ID and accepted_ID."""
    own = {name: judged[name].value if name in judged else None for name in names}
    good = {name for name, one in judged.items() if one.outcome.right or one.outcome.evidence == "rounding"}
    accepted = {name: value if name in good else None for name, value in own.items()}
    return {f"own_{name}": own[name] for name in names} | {
        f"accepted_{name}": accepted[name] for name in names
    }


def sources_of(question: Question, scope: Scope, earlier: Mapping[str, Judged]) -> dict[str, Judged]:
    """The earlier answers that this one follows from."""
    follows = question.follows or ""
    wanted = parameters(scope.key[follows]) if follows in scope.key else {follows: True}
    return {name: judged for name, judged in earlier.items() if name in wanted or f"own_{name}" in wanted}


def _followed(question: Question, scope: Scope, earlier: Mapping[str, Judged]) -> tuple[Any, list[str]]:
    """What follows from the student's earlier answers, if they gave real ones, and which those are."""
    sources = sources_of(question, scope, earlier)
    worked = [one.value is not None and not one.question.trivial(one.value) for one in sources.values()]
    if not (question.follows and question.follows in scope.key and worked and all(worked)):
        return None, []
    return scope.call(question.follows, **{name: one.value for name, one in sources.items()}), list(sources)


def judge(question: Question, reading: Reading, scope: Scope, earlier: Mapping[str, Judged]) -> Judged:
    outcome = question.judge(reading, scope)
    if outcome.right:
        return Judged(question, outcome, reading)
    followed, sources = _followed(question, scope, earlier)
    if followed is not None and (again := question.reconsider(reading, followed)) is not reading:
        reading, outcome = again, question.judge(again, scope)
    if outcome.right:
        return Judged(question, outcome, reading)
    if (
        followed is not None
        and not question.trivial(reading.value)
        and question.matches(reading, followed, scope)
    ):
        if all(earlier[name].outcome.right for name in sources):
            message = (
                f"This follows from your {notation.listing(sources)}; only its rounding has carried through."
            )
            return Judged(question, Outcome(1.0, (Finding("rounding-carried", message),)), reading)
        if carried := _carried(outcome, sources, scope):
            return Judged(question, carried, reading)
    # An earlier formula that the author names comes before a known mistake, and any other after.
    if carried := _built_on(question, reading, outcome, scope, sources_of(question, scope, earlier)):
        return Judged(question, carried, reading)
    rounding = arrays.rounding(getattr(question, "decimals", 3))
    for mistake in mistakes_of(question, scope):
        output = mistake.output(scope)
        if (output is not None and question.matches(reading, output, scope)) or mistake.recognises(
            reading.value, scope, rounding
        ):
            return Judged(question, named(outcome, mistake), reading)
    return Judged(question, _built_on(question, reading, outcome, scope, earlier) or outcome, reading)


def _carried(outcome: Outcome, sources: list[str], scope: Scope) -> Outcome | None:
    share, listed = scope.terms.follow_through, notation.listing(sources)
    if not share or share < outcome.credit:
        return None
    message = (
        "This is not right, but it follows correctly from your "
        f"{listed}, so it earns {share:.0%} of the points."
    )
    finding = Finding("follow-through", message, f"Put {listed} right, and this will follow.")
    status: Status | None = "partial" if share == 1 else None
    return replace(outcome, credit=share, findings=(finding,), status=status)


def _built_on(
    question: Question, reading: Reading, outcome: Outcome, scope: Scope, earlier: Mapping[str, Judged]
) -> Outcome | None:
    """Follow-through from one wrong answer, where the kind of question can see the link by itself."""
    for name, one in earlier.items() if outcome.status is None else ():
        wrong = one.value is not None and not one.question.is_model_answer(one.outcome)
        if wrong and question.is_built_on(reading, one.question, one.value):
            return _carried(outcome, [name], scope)
    return None
