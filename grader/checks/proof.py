"""A proof in prose, checked line by line."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from grader.checks.base import Outcome, Question, Reading, Rehearsal, Unreadable
from grader.checks.declared import authors, require_instances
from grader.checks.scope import Scope
from grader.maths.errors import MathsError
from grader.maths.proofs.declaration import Declaration, Obligation
from grader.model import Json, RubricItem, Shown, Status, UsageError

if TYPE_CHECKING:
    from grader.maths.proofs.theorem import Theorem


class Proof(Question, Declaration):
    PUBLIC: ClassVar[frozenset[str]] = Question.PUBLIC | frozenset(Declaration.model_fields)
    TEXTUAL: ClassVar[bool] = True
    IN_MATHS: ClassVar[bool] = True
    SOURCE: ClassVar[bool] = False

    kind: Literal["proof"]
    answer: str | None = Field(None, description="A model proof.")

    @model_validator(mode="after")
    def _obligations_add_up(self) -> Self:
        duties = self._duties().values()
        if not math.isclose(total := sum(duty.points for duty in duties), self.points):
            raise ValueError(f"the obligations have {total:g} points, and the question has {self.points:g}")
        conclusions = [duty for duty in duties if duty.concludes]
        if len(conclusions) != 1 or (self.points and not conclusions[0].points):
            raise ValueError(
                "exactly one obligation, with points, is the conclusion: no `shows` or `waypoints`"
            )
        return self

    def rubric_items(self) -> tuple[RubricItem, ...]:
        return tuple(RubricItem(name, duty.text, duty.points) for name, duty in self._duties().items())

    def outline(self, scope: Scope) -> Json:
        from grader.maths.proofs.refutation import counterexample

        theorem = self._theorem()
        require_instances(theorem.setting)
        with authors("the goal"):
            if example := next(
                filter(None, (counterexample(goal, theorem.world) for goal in theorem.goals)), None
            ):
                raise UsageError(f"The goal “{self.goal}” is false. {example}")
        return {}

    def expected(self, scope: Scope) -> Any:
        return self.answer

    def rehearse(self, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
        from grader.maths.proofs.pitfalls import unread_pitfalls
        from grader.maths.proofs.theorem import empty_proofs

        yield from unread_pitfalls(self._theorem(), self.pitfalls)
        yield from rehearsal.value_faults()
        for what, text in empty_proofs(self.goal, self._theorem()):
            if self.judge(self.read(text, {}), scope).credit == 1:
                yield f"{what} earns full marks: “{text}”"

    def read(self, given: Any, outline: Json) -> Reading:
        from grader.maths.proofs.marking import mark

        if not isinstance(given, str):
            raise Unreadable(
                "proof-type", "This answer is not text.", 'Write the proof between r""" and """.'
            )
        marked = mark(self._theorem(), self._duties(), self.pitfalls, given)
        return Reading(marked, Shown("proof", given.strip(), rows=marked.rows))

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        return self.judge_without_key(reading, {})

    def judge_without_key(self, reading: Reading, outline: Json) -> Outcome:
        marked, duties = reading.value, self._duties()
        earned = sum(duties[name].points for name in marked.met)
        credit = 1.0 if marked.met == duties.keys() else earned / (self.points or 1)
        status: Status | None = "review" if marked.verdict in ("review", "wording-only") else None
        met = tuple(name for name in duties if name in marked.met)
        return Outcome(credit, marked.findings, status, reading.shown, marked.evidence, items=met)

    def _duties(self) -> dict[str, Obligation]:
        return self.obligations or {
            "conclusion": Obligation(text=f"Prove that {self.goal}.", points=self.points)
        }

    def _theorem(self) -> Theorem:
        from grader.maths.proofs.theorem import theorem_of

        try:
            return theorem_of(self.model_dump_json(include=set(Declaration.model_fields)))
        except MathsError as error:
            raise UsageError(f"In the declarations of the proof of “{self.goal}”: {error}") from None
