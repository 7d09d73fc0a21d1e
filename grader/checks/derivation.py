"""A quantity to be found, with the steps that lead to it."""

from __future__ import annotations

import functools
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from pydantic import Field

from grader.checks.base import Outcome, Reading, Share, Unreadable
from grader.checks.declared import Declared, authors, require_instances, unreadable
from grader.checks.expression import Symbolic, authors_formula, typed
from grader.checks.scope import Scope
from grader.maths.errors import MathsError
from grader.model import Finding, Json, RubricItem, Shown, UsageError

if TYPE_CHECKING:
    from grader.maths.algebra.terms import Term
    from grader.maths.derivations import Quantity, Working
    from grader.maths.lines import Lines
    from grader.maths.meaning.setting import Setting

_MOST_COUNTED = 3  # true steps, so that padding cannot outweigh a slip
_BARE = Finding(
    "derivation-bare-result",
    "The result is right, but the steps that lead to it are not shown.",
    "Write each step as an equation.",
)
_REVIEW = Finding(
    "derivation-review", "The checker could not decide this derivation, so a person will mark it."
)


class Derivation(Symbolic):
    PUBLIC: ClassVar[frozenset[str]] = Declared.PUBLIC | {"of", "result_share"}

    kind: Literal["derivation"]
    of: str = Field(description="The quantity to find, such as `∇_θ J(θ)` or `argmax_λ L(λ)`.")
    result_share: Share = Field(0.4, description="The share of the points that the right result earns alone.")

    def _quantity(self) -> Quantity:
        with authors(f"`of`, “{self.of}”"):
            return _quantity(self.of, self.setting())

    def wanted(self) -> Term:
        return authors_formula(self.answer or "", self._quantity().setting)

    def rubric_items(self) -> tuple[RubricItem, ...]:
        result = round(self.points * self.result_share, 4)
        steps = RubricItem("steps", "Valid steps lead from the quantity to the result.", self.points - result)
        return steps, RubricItem("result", "The result is right.", result)

    def outline(self, scope: Scope) -> Json:
        from grader.maths.derivations import is_value_of

        require_instances(self._quantity().setting)
        with authors(f"the formula “{self.answer}”"):
            if not is_value_of(self._quantity(), self.wanted()):
                raise UsageError(f"The answer “{self.answer}” is not the value of “{self.of}”.")
        return {}

    def is_model_answer(self, outcome: Outcome) -> bool:
        return outcome.right or _BARE in outcome.findings

    def read(self, given: Any, outline: Json) -> Reading:
        from grader.maths.algebra.printing import latex
        from grader.maths.derivations import result_of, worked
        from grader.maths.formulas import Formula
        from grader.maths.lines import Lines, Typeset
        from grader.maths.meaning.sides import Side
        from grader.maths.notation.macros import expand

        if not isinstance(given, str):
            raise Unreadable(
                "formula-type", "This answer is not text.", 'Write the steps between r""" and """.'
            )
        quantity = self._quantity()
        try:
            text = expand(given, {})
            with text.located():
                working = worked(text.text, quantity, self.wanted() if self.answer else None)
                result = result_of(working) if self.answer else None
        except MathsError as error:
            raise unreadable(error, given, quantity.setting) from None
        lines = Lines(given, text)
        remarks = [*(step.remark for step in working.steps), *working.unread]
        typeset = [
            Typeset(side.start, side.end, latex(side.term)) for side in working.sides if not side.error
        ]
        shown = Shown("proof", given.strip(), rows=lines.rows(remarks, typeset))
        value = typed(Formula(Side.of(result or quantity.term), working.world))
        vars(value).update(working=working, lines=lines, result=result)
        return Reading(value, shown, tuple(lines.finding("derivation", each) for each in working.unread[:3]))

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        try:
            return self._judged(reading.value.working, reading.value.result, reading.value.lines)
        except MathsError as error:
            return Outcome(0, (Finding(f"formula-{error.code}", str(error)), _REVIEW), "review")

    def _judged(self, working: Working, result: Term | None, lines: Lines) -> Outcome:
        from grader.maths.algebra.comparison import is_equal
        from grader.maths.algebra.slips import slip
        from grader.maths.derivations import has_loose_end, is_joined, is_right, real_steps

        right = is_right(working, result)
        false = [step for step in working.steps if step.remark.mark == "wrong"]
        open_ = [step.remark for step in working.steps if step.remark.mark == "undecided"]
        findings = [
            lines.finding("derivation", each) for each in (*(step.remark for step in false[:1]), *open_[:1])
        ]
        findings += [step.slip for step in false[:1] if step.slip]
        doubtful = bool(working.unread or open_) or result is None or has_loose_end(working, result)
        joined = right and not false and result is not None and is_joined(working, result)
        steps = [] if joined else list(islice(real_steps(working, result if right else None), _MOST_COUNTED))
        if false:
            share = len(steps) / (len(steps) + len(false))
            # A false line that the next one mends may be a slip of the pen, or of our reading.
            doubtful |= right
            # Steps from something unlike the line before it may be true, and still be no part of the task.
            doubtful |= (
                not false[0].slip
                and false[0].identity
                and bool(steps)
                and all(step.remark.start > false[0].remark.start for step in steps)
            )
        elif right:
            share = float(joined)
            if not share:
                doubtful |= bool(steps) or working.mentions > 1
                findings += [] if doubtful else [_BARE]
        else:
            share = 0.0
            doubtful |= bool(steps)
            differs = result and not is_equal(result, self.wanted(), working.world)
            named = slip(result, self.wanted(), working.world) if result and differs else None
            findings.append(
                named or Finding("derivation-no-result", "The working does not end in the right result.")
            )
        credit = 1.0 if right and share == 1 else self.result_share * right + (1 - self.result_share) * share
        items = ("steps",) * (share == 1) + ("result",) * bool(right)
        outcome = Outcome(
            credit, tuple(findings), evidence="counterexample" if false else "sampling", items=items
        )
        return replace(outcome, findings=(*findings, _REVIEW), status="review") if doubtful else outcome


@functools.lru_cache(maxsize=256)
def _quantity(text: str, setting: Setting) -> Quantity:
    from grader.maths.derivations import quantity_of

    return quantity_of(text, setting)
