"""Numbers, vectors and matrices, typed exactly or rounded."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from grader.checks import arrays, notation, patterns
from grader.checks.arrays import Array
from grader.checks.base import Outcome, Question, Reading, Unreadable
from grader.checks.disclosure import Disclosed
from grader.checks.scope import KeyFault, Scope
from grader.model import Finding, Json

ROUGH_CREDIT = 0.5

# A computed answer below the first is 0 with rounding error, and one below the second may be.
_NOISE, _MAYBE_NOISE = 1e-12, 1e-8
_NOT_ZERO = Finding(
    "wrong-value", "This is small, but it is not 0.", "Give at least its first significant digit."
)
_MAYBE_ZERO = Finding("maybe-zero", "Whether 0 is near enough here is for a person to say.")


def too_rough(decimals: int) -> Outcome:
    message = f"This is right to only {decimals - 1} decimal{'s' * (decimals != 2)}."
    hint = f"Give an exact value, or round (do not cut off) to {decimals} decimals."
    return Outcome(ROUGH_CREDIT, (Finding("too-few-decimals", message, hint),), evidence="rounding")


class Valued(Question):
    """A question whose `answer` is a name in key.py or a literal."""

    answer: Any = Field(None, description="A name in key.py, or the value itself.")

    @property
    def _answer_is_name(self) -> bool:
        return isinstance(self.answer, str) and self.answer.isidentifier()

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        if self._answer_is_name:
            yield "answer", self.answer

    def needs(self) -> str | None:
        return "an `answer`" if self.answer is None else None

    def stated_answer(self, scope: Scope) -> Any:
        return scope.from_key(self.answer) if self._answer_is_name else self.answer


class Numeric(Valued):
    PUBLIC = Question.PUBLIC | {"decimals", "tolerance"}
    TELLS_VARIANT = True
    DIMENSIONS: ClassVar[int | None] = None

    decimals: int = Field(3, ge=1, le=12, description="How many decimals a rounded answer needs.")
    tolerance: float | None = Field(
        None, gt=0, lt=1, description="In place of `decimals`: relative to the answer's largest entry."
    )

    def expected(self, scope: Scope) -> Array:
        stated = self.stated_answer(scope)
        try:
            array = arrays.read_array(np.asarray(stated).tolist())
        except Unreadable as error:
            raise KeyFault(f"the key's answer is not numeric: {error}") from None
        if self.DIMENSIONS in (0, 1):
            array = array.squeeze() if self.DIMENSIONS == 0 else np.atleast_1d(array.squeeze())
        if self.DIMENSIONS not in (None, array.ndim):
            raise KeyFault(f"the key's answer is {arrays.shape_words(array.shape)}, which is no {self.kind}")
        return array

    def right(self, scope: Scope) -> Array:
        array: Array = scope.remember(("expected", id(self)), lambda: self.expected(scope))
        return array

    def outline(self, scope: Scope) -> Json:
        return {"shape": list(self.right(scope).shape)}

    def read(self, given: Any, outline: Json) -> Reading:
        shape = tuple(outline["shape"])
        array, flaw = arrays.fit(arrays.read_array(given, shape), shape)
        value = array if array.ndim else float(array)
        canonical = arrays.canonical(array, 12 if self.tolerance else self._decimals_for(array))
        return Reading(value, notation.shown(array), (), canonical, flaw)

    def arranged(self, value: Any) -> Array:
        return np.asarray(value, dtype=float)

    def _decimals_for(self, right: Array) -> int:
        """An answer that would round to 0 needs its first digit."""
        largest = float(np.max(np.abs(right), initial=0))
        if not (_NOISE if self._answer_is_name else 0) < largest <= arrays.rounding(self.decimals):
            return self.decimals
        return -math.floor(math.log10(largest))

    def _margin(self, right: Array) -> float:
        if self.tolerance:
            return self.tolerance * float(np.max(np.abs(right), initial=0)) * (1 + 1e-9) or _NOISE
        return arrays.rounding(self._decimals_for(right))

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        given, right = self.arranged(reading.value), self.arranged(self.right(scope))
        tolerance, decimals = self._margin(right), self._decimals_for(right)
        if not reading.flaw:
            if arrays.within(given, right, tolerance):
                return Outcome(1.0)
            if not np.any(given):
                if np.max(np.abs(right)) < _MAYBE_NOISE and self._answer_is_name:
                    return Outcome(0.0, (_MAYBE_ZERO,), "review")
                if decimals > self.decimals:
                    return Outcome(0.0, (_NOT_ZERO,))
            elif not self.tolerance and (rough := self._rough(given, right, decimals)):
                return rough
        slip = patterns.pattern(given, right, tolerance)
        return Outcome(0.0, (slip or reading.flaw or patterns.difference(given, right, tolerance),))

    def _rough(self, given: Array, right: Array, decimals: int) -> Outcome | None:
        if decimals > self.decimals:  # 0.0001 for 0.00007 has all the decimals that were asked for
            rounded = arrays.within(given, np.round(right, decimals - 1), arrays.rounding(decimals + 3))
            return Outcome(1.0) if rounded else None
        return too_rough(decimals) if arrays.within(given, right, 10 * arrays.rounding(decimals)) else None

    def matches(self, reading: Reading, other: Any, scope: Scope) -> bool:
        other = self.arranged(other)
        return arrays.within(self.arranged(reading.value), other, self._margin(other))

    def right_forms(self, expected: Any) -> Iterator[tuple[Any, str]]:
        if not self.tolerance:
            fault = f"the key's answer to {self.decimals} decimals is not accepted: use `rounding`"
            yield np.round(expected, self._decimals_for(expected)), fault

    def leaks(self, name: str, scope: Scope, disclosed: Disclosed) -> Iterator[str]:
        yield from super().leaks(name, scope, disclosed)
        yield from disclosed.places_of(self.right(scope))

    def trivial(self, value: Any) -> bool:
        return not np.any(np.abs(value) > (0 if self.tolerance else 10 * arrays.rounding(self.decimals)))


class Number(Numeric):
    DIMENSIONS = 0
    kind: Literal["number"]


class Vector(Numeric):
    PUBLIC = Numeric.PUBLIC | {"any_order"}
    DIMENSIONS = 1
    kind: Literal["vector"]
    any_order: bool = False

    def read(self, given: Any, outline: Json) -> Reading:
        if self.any_order and isinstance(given, frozenset):
            given = sorted(given, key=repr)
        elif self.any_order and isinstance(given, dict) and all(_is_count(n) for n in given.values()):
            given = [value for value, count in given.items() for _ in range(count)]  # sympy's eigenvals()
        return super().read(given, outline)

    def arranged(self, value: Any) -> Array:
        array = super().arranged(value)
        return np.sort(array, axis=None) if self.any_order else array

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        outcome = super().judge(reading, scope)
        if self.any_order and any(f.code in ("wrong-value", "one-wrong-entry") for f in outcome.findings):
            # Positions mean nothing here.
            return Outcome(0.0, (Finding("wrong-value", "These are not the right values, in any order."),))
        return outcome


def _is_count(value: Any) -> bool:
    return isinstance(value, int) and 0 < value <= 20


class Matrix(Numeric):
    DIMENSIONS = 2
    kind: Literal["matrix"]
