"""A formula, which is right when it equals the author's."""

from __future__ import annotations

import contextlib
import functools
import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from grader.checks.base import Outcome, Question, Reading, Unreadable
from grader.checks.declared import Declared, authors, require_instances, unreadable
from grader.checks.scope import Scope
from grader.maths.errors import MathsError
from grader.model import Finding, Json, Shown, UsageError
from grader.sandbox import values

if TYPE_CHECKING:
    from grader.maths.algebra.comparison import Comparison
    from grader.maths.algebra.terms import Term
    from grader.maths.formulas import Formula
    from grader.maths.meaning.setting import Setting

_UNDECIDED = Finding("formula-undecided", "This formula could not be decided, so a person will mark it.")
_UNFINISHED = Finding(
    "formula-unfinished",
    "This names the quantity, or part of it, and does not work it out.",
    "Carry out each derivative and expectation.",
)


class Typed(str):
    """A student's formula. A key's functions see it as plain text, in brackets."""

    formula: Formula


def typed(formula: Formula) -> Typed:
    from grader.maths.algebra.printing import plain

    value = Typed(f"({plain(formula.side.term)})")
    value.formula = formula
    return value


@functools.lru_cache(maxsize=1024)
def authors_formula(text: str, setting: Setting) -> Term:
    from grader.maths.formulas import read_formula

    with authors(f"the formula “{text}”"):
        return read_formula(text, setting).side.term


def shown(term: Term) -> Shown:
    from grader.maths.algebra.printing import latex, plain

    return Shown("maths", plain(term), latex(term))


class Symbolic(Declared):
    """A question whose answer ends in a formula."""

    answer: str | None = Field(None, description="One right formula.")

    def needs(self) -> str | None:
        return None if self.answer else "an `answer`: one right formula"

    def key_names(self) -> Iterator[tuple[str, str]]:
        """`follows` may name an earlier question, in place of a function."""
        yield from (pair for pair in super().key_names() if pair[0] != "follows")

    def expected(self, scope: Scope) -> Any:
        return self.answer

    def wanted(self) -> Term:
        return authors_formula(self.answer or "", self.setting())

    def matches(self, reading: Reading, other: Any, scope: Scope) -> bool:
        from grader.maths.algebra.comparison import is_equal
        from grader.maths.formulas import forms

        if not isinstance(reading.value, Typed):
            return False
        wanted, formula = authors_formula(_text_of(other), self.setting()), reading.value.formula
        return any(is_equal(sense.term, wanted, formula.world) for sense in forms(formula, wanted))

    def trivial(self, value: Any) -> bool:
        return not isinstance(value, Typed) or not value.formula.side.term.symbols

    def is_built_on(self, reading: Reading, earlier: Question, value: Any) -> bool:
        from grader.maths.algebra.following import follows
        from grader.maths.formulas import forms

        if not (
            isinstance(earlier, Symbolic) and isinstance(value, Typed) and isinstance(reading.value, Typed)
        ):
            return False
        wanted, right, formula = self.wanted(), earlier.wanted(), reading.value.formula
        own = next(forms(value.formula, right)).term
        if not {*own.symbols, *right.symbols} <= {*formula.world.symbols}:
            return False
        return any(follows(sense.term, own, wanted, right, formula.world) for sense in forms(formula, wanted))


class Expression(Symbolic):
    kind: Literal["expression"]

    def outline(self, scope: Scope) -> Json:
        from grader.maths.algebra.comparison import is_defined

        wanted = self.wanted()
        require_instances(self.setting())
        with authors(f"the formula “{self.answer}”"):
            if not is_defined(wanted, self.setting().world):
                raise UsageError(
                    f"The formula “{self.answer}” has no value on most instances of its symbols."
                )
        free = {"free": {index.name: index.size for index in wanted.indices}} if wanted.indices else {}
        return {"shape": list(wanted.shape), **free}

    def read(self, given: Any, outline: Json) -> Reading:
        from grader.maths.algebra import shapes, terms
        from grader.maths.algebra.printing import plain
        from grader.maths.formulas import canonical, forms, read_formula

        text, setting = _text_of(given), self.setting()
        free = tuple(terms.Index(*index) for index in outline.get("free", {}).items())
        try:
            formula = read_formula(text, _for_students(setting, free))
            term = formula.side.term
            like = terms.Multiply(
                terms.Add((terms.ONE, *free)), terms.Ones(tuple(outline.get("shape", term.shape)))
            )
            fits = any(shapes.comparable(sense.term, like) for sense in forms(formula, like))
        except MathsError as error:
            refusal = unreadable(error, text, setting)
            refusal.for_a_person = error.may_be_sound or self._ends_right(text, free)
            raise refusal from None
        message = (
            f"{plain(term, 200)} is {terms.describe(term.shape)}, and "
            f"the answer is {terms.describe(like.shape)}."
        )
        if not fits and not self.answer:
            raise Unreadable("formula-shape", message)
        identity = text if formula.strange else canonical(term)
        return Reading(
            typed(formula), shown(term), (), identity, None if fits else Finding("formula-shape", message)
        )

    def _ends_right(self, text: str, free: tuple[Term, ...]) -> bool:
        """Whether the right formula follows something that could not be read, as in `a = λ = e^η`."""
        from grader.maths.formulas import best_match, read_formula

        *before, last = re.split(r"=|≈|\\approx", text)
        with contextlib.suppress(MathsError):
            if before and self.answer:
                formula = read_formula(last.strip().rstrip("$"), _for_students(self.setting(), free))
                return best_match(formula, self.wanted())[1].result == "equal"
        return False

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        try:
            return self._judged(reading.value.formula, reading.flaw)
        except MathsError as error:
            return Outcome(0, (Finding(f"formula-{error.code}", str(error)),), "unreadable")

    def _judged(self, formula: Formula, flaw: Finding | None) -> Outcome:
        from grader.maths.algebra.calculus import expanded
        from grader.maths.algebra.effort import unfolded
        from grader.maths.algebra.slips import slip
        from grader.maths.formulas import best_match, evidence, unfinished

        wanted = self.wanted()
        (term, strained), found = best_match(formula, wanted)
        right = found.result == "equal"
        if right and (left := unfinished(term, wanted)):
            return Outcome(0, (_UNFINISHED,), None if left == "whole" else "review")
        if formula.strange:
            message = (
                f"A person will see whether these words change the formula: {', '.join(formula.strange[:8])}."
            )
            return Outcome(
                int(right), (Finding("formula-words", message, "Give the formula alone."),), "review"
            )
        if found.result == "undecided" or (right and strained):
            hint = "Put brackets round what each sum and function applies to." if right else ""
            return Outcome(0, (Finding(_UNDECIDED.code, _UNDECIDED.message, hint),), "review")
        if right:
            return Outcome(1, shown=shown(term), evidence=evidence(term, wanted))
        others = [expanded(wanted)] if unfinished(wanted, term) else []
        named = slip(term, wanted, formula.world, *others, *{unfolded(wanted)} - {wanted})
        if flaw:
            return (
                Outcome(0, (named, flaw), evidence="shapes") if named else Outcome(0, (flaw,), "unreadable")
            )
        return Outcome(0, (_difference(found, named),), shown=shown(term), evidence="counterexample")


def _difference(found: Comparison, named: Finding | None) -> Finding:
    if found.result == "undefined":
        message = "Your formula has no value in a case where the right one has."
        return Finding(
            "formula-undefined", message, "Does every inverse, quotient and root in it exist?", found.example
        )
    named = named or Finding("formula-differs", "Your formula is not equal to the right one.")
    return Finding(
        named.code,
        named.message,
        named.hint,
        f"With {found.example}, yours gives {found.given}." if found.example else "",
    )


@functools.lru_cache(maxsize=256)
def _for_students(setting: Setting, free: tuple[Term, ...]) -> Setting:
    from grader.maths.meaning.sides import for_working

    return for_working(setting, *free)


def _text_of(given: Any) -> str:
    if isinstance(given, values.Formula):
        return given.text
    if isinstance(given, str):
        return given
    if isinstance(given, float) and math.isfinite(given):
        return str(given)
    if isinstance(given, int | Fraction) and not isinstance(given, bool) and -1e100 < given < 1e100:
        return str(given)
    raise Unreadable(
        "formula-type", "This answer is not a formula.", 'Write it as a string, such as "X^T X".'
    )
