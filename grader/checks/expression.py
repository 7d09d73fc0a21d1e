"""A formula, which is right when it equals the author's."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from pydantic import Field

from grader.checks.base import Outcome, Question, Reading, Unreadable
from grader.checks.scope import Scope
from grader.maths.errors import MathsError
from grader.model import Finding, Json, Shown, UsageError
from grader.sandbox.values import Formula

if TYPE_CHECKING:
    from grader.maths.symbols import Symbols
    from grader.maths.terms import Term


class Expression(Question):
    PUBLIC: ClassVar[frozenset[str]] = Question.PUBLIC | {"symbols"}
    TEXTUAL: ClassVar[bool] = True
    IN_MATHS: ClassVar[bool] = True

    kind: Literal["expression"]
    symbols: dict[str, str] = Field({}, description="Each symbol's shape, such as `X: matrix n x d`.")
    answer: str | None = Field(None, description="One right formula.")

    def needs(self) -> str | None:
        return None if self.answer else "an `answer`: one right formula"

    def outline(self, scope: Scope) -> Json:
        from grader.maths.formulas import compare

        wanted = self._authors(self.answer or "")
        if compare(wanted, wanted, self._symbols()).result != "equal":
            raise UsageError(f"The formula “{self.answer}” has no value on most instances of its symbols.")
        return {"shape": list(wanted.shape)}

    def expected(self, scope: Scope) -> Any:
        return self.answer

    def read(self, given: Any, outline: Json) -> Reading:
        from grader.maths.formulas import canonical, read_formula
        from grader.maths.shapes import comparable
        from grader.maths.terms import Term, describe
        from grader.maths.typeset import latex, plain

        text, symbols = _text_of(given), self._symbols()
        try:
            node, term = read_formula(text, symbols)
        except MathsError as error:
            hint = f"Use {', '.join(symbols.meanings)}." if error.code == "unknown-symbol" else ""
            raise Unreadable(
                f"formula-{error.code}", str(error), hint, _pointer(text, error.position)
            ) from None
        rows, columns = outline.get("shape", term.shape)
        if not comparable(term, Term("symbol", shape=(rows, columns))):
            message = (
                f"{plain(node)} is {describe(term.shape)}, and the answer is {describe((rows, columns))}."
            )
            raise Unreadable("formula-shape", message)
        return Reading(term, Shown("maths", plain(node), latex(node)), canonical=canonical(term))

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        from grader.maths.formulas import compare, constant_factor

        wanted, symbols = self._authors(self.answer or ""), self._symbols()
        found = compare(reading.value, wanted, symbols)
        if found.result == "equal":
            return Outcome(1, evidence=found.evidence)
        if found.result == "undecided":
            finding = Finding(
                "formula-undecided", "This formula could not be decided, so a person will mark it."
            )
            return Outcome(0, (finding,), status="review")
        if found.result == "undefined":
            message = "Your formula has no value in a case where the right one has."
            hint = "Does every inverse, quotient and root in it exist?"
            finding = Finding("formula-undefined", message, hint, found.example)
        elif (factor := constant_factor(reading.value, wanted, symbols)) == -1:
            finding = Finding("off-by-sign", "Your formula has the opposite sign to the right one.")
        elif factor:
            finding = Finding("off-by-factor", "Your formula is a constant multiple of the right one.")
        else:
            detail = f"With {found.example}, yours gives {found.value}." if found.example else ""
            finding = Finding("formula-differs", "Your formula is not equal to the right one.", detail=detail)
        return Outcome(0, (finding,), evidence=found.evidence)

    def matches(self, reading: Reading, other: Any, scope: Scope) -> bool:
        from grader.maths.formulas import compare

        return compare(reading.value, self._authors(_text_of(other)), self._symbols()).result == "equal"

    def _symbols(self) -> Symbols:
        from grader.maths.symbols import declare

        try:
            return declare(self.symbols)
        except MathsError as error:
            raise UsageError(f"In `symbols`: {error}") from None

    def _authors(self, text: str) -> Term:
        from grader.maths.formulas import read_formula

        try:
            return read_formula(text, self._symbols())[1]
        except MathsError as error:
            raise UsageError(f"In the formula “{text}”: {error}") from None


def _text_of(given: Any) -> str:
    if isinstance(given, Formula):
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


def _pointer(text: str, position: int | None) -> str:
    """The line of the fault, with a caret under it."""
    if position is None:
        return ""
    start = max(text.rfind("\n", 0, position) + 1, position - 60)
    return text[start : position + 40].split("\n")[0] + "\n" + " " * (position - start) + "^"
