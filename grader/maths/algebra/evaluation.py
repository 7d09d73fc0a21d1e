"""The one evaluator: the value of a term on many instances at once.

A value is an array with the axes (…indices, outcome, instance, row, column). An axis on which it does not
depend has length 1, or is absent. So a sum is one call of numpy, and so is an expectation.
"""

from __future__ import annotations

import decimal
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, reduce

import numpy as np

from grader.maths import limits
from grader.maths.algebra import terms as t
from grader.maths.algebra.arithmetic import CONTEXT, FAST, Arithmetic, Array, eliminate
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.terms import Term
from grader.maths.errors import TooLarge

OUTCOME, INSTANCE = -4, -3
_MOST_ENTRIES = 4_000_000
_EXTREME = 14
_RELATIONS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}


@dataclass(frozen=True, eq=False)
class Batch:
    """Instances that have the same sizes. Random symbols take a value at each of a few outcomes."""

    sizes: Mapping[str, int]
    values: Mapping[t.Symbol, Array]
    chances: Array | None = None  # of each outcome
    arithmetic: Arithmetic = FAST

    @cached_property
    def count(self) -> int:
        return max((value.shape[INSTANCE] for value in self.values.values()), default=1)

    def size(self, dimension: str) -> int:
        return int(dimension) if dimension.isdigit() else self.sizes[dimension]


class Evaluator:
    """It remembers every part that it has evaluated. `indices` get the first axes, in that order."""

    def __init__(self, batch: Batch, indices: Sequence[t.Index] = ()) -> None:
        self.batch, self._numbers = batch, batch.arithmetic
        self._axes = {index: -5 - place for place, index in enumerate(indices)}
        self._values: dict[Term, Array] = dict(batch.values.items())
        self._outcomes = 1 if batch.chances is None else len(batch.chances)
        self._zero, self._one = (_single(Fraction(n), self._numbers) for n in (0, 1))
        self._kinked: dict[Term, Array] = {}
        self._extreme: dict[Term, Array] = {}

    @property
    def is_full(self) -> bool:
        """Whether a new one would be quicker, having fewer axes and holding less."""
        return len(self._axes) > 10 or len(self._values) > 2000

    def kinked(self, term: Term) -> Array:
        """The instances that lie exactly on a kink of `term`, where a subgradient may take either side."""
        return self._flagged(term, self._kinked)

    def extreme(self, term: Term) -> Array:
        """Those on which an exponential in `term` is so large or small that rounding may decide its value."""
        return self._flagged(term, self._extreme)

    def _flagged(self, term: Term, flags: Mapping[Term, Array]) -> Array:
        own = [flags[part] for part in _delicate_parts(expanded(term)) if part in flags] if flags else []
        return reduce(operator.or_, own, np.zeros(self.batch.count, bool))

    def __call__(self, term: Term) -> Array:
        """The value, with only the axes of the term's free indices before the last four."""
        term = expanded(term)
        with np.errstate(all="ignore"), decimal.localcontext(CONTEXT):
            value = self._value(term)
        wanted = max([4, *(-self._axes.get(index, -4) for index in term.indices)])
        return value.reshape(value.shape[-wanted:])

    def _value(self, term: Term) -> Array:
        if (value := self._values.get(term)) is None:
            if len(term.free) > 4:
                self._afford(term)
            value = self._values[term] = self._compute(term)
        return value

    def _afford(self, term: Term) -> None:
        sizes = [*term.shape, *(leaf.size for leaf in term.free if isinstance(leaf, t.Index))]
        if (
            reduce(operator.mul, map(self.batch.size, sizes), self._outcomes * self.batch.count)
            > _MOST_ENTRIES
        ):
            raise TooLarge("This has too many sums and expectations inside each other")

    def _constant(self, whole_numbers: Array) -> Array:
        return self._numbers.array(whole_numbers)[None, None]

    def _where(self, test: Array, then: Array, otherwise: Array) -> Array:
        return np.where(test != test, test, np.where(test != 0, then, otherwise))

    def _compute(self, term: Term) -> Array:
        value, numbers, size = self._value, self._numbers, self.batch.size
        match term:
            case t.Multiply(left, right):
                scaled = left.is_scalar or right.is_scalar or left.shape[1] == "1"
                return value(left) * value(right) if scaled else value(left) @ value(right)
            case t.Add(parts):
                return reduce(operator.add, map(value, parts))
            case t.Negative(of):
                return -value(of)
            case t.Transpose(of):
                return value(of).swapaxes(-1, -2)
            case t.Number(given):
                return _single(given, numbers)
            case t.Entry(of, row, column):
                return self._picked(self._picked(value(of), row, -2), column, -1)
            case t.Series():
                return self._series(term)
            case t.Function():
                return self._function(term)
            case t.Divide(top, bottom):
                return value(top) / np.where(value(bottom) == 0, numbers.nan, value(bottom))
            case t.Hadamard(left, right):
                return value(left) * value(right)
            case t.Power(base, exponent) if exponent is t.TWO:
                return value(base) * value(base)
            case t.Power(base, exponent):
                return numbers.functions["power"](value(base), value(exponent))
            case t.Index(_, dimension):
                axis = self._axes.setdefault(term, -5 - len(self._axes))
                if len(self._axes) > 2 * limits.TERM_INDICES:
                    raise TooLarge("There are too many indices here")
                return numbers.array(np.arange(1, size(dimension) + 1)).reshape(-1, *[1] * (-axis - 1))
            case t.Unit(dimension, position):
                places = self._constant(np.arange(1, size(dimension) + 1)[:, None])
                return np.where(places == value(position), self._one, self._zero)
            case t.Size(name):
                return self._constant(np.array([[size(name)]]))
            case t.Constant(name):
                return self._one * numbers.pi if name == "π" else numbers.functions["exp"](self._one)
            case t.Identity(dimension):
                return self._constant(np.eye(size(dimension)))
            case t.Ones((rows, columns)):
                return self._constant(np.ones((size(rows), size(columns))))
            case t.Inverse(of) | t.Determinant(of):
                return eliminate(value(of), numbers)[isinstance(term, t.Determinant)]
            case t.MatrixPower(base, exponent):
                return self._matrix_power(value(base), value(exponent))
            case t.Trace(of):
                return np.asarray(np.trace(value(of), axis1=-2, axis2=-1))[..., None, None]
            case t.Diagonal(of) if of.is_vector:
                return value(of) * value(t.Identity(of.shape[0]))
            case t.Diagonal(of):
                return np.diagonal(value(of), axis1=-2, axis2=-1)[..., None]
            case t.Indicator(sign, left, right):
                return self._indicator(sign, left, right)
            case t.Cases(test, then, otherwise):
                return self._where(value(test), value(then), value(otherwise) if otherwise else numbers.nan)
            case t.Expectation(of):
                if self.batch.chances is None or value(of).shape[OUTCOME] == 1:
                    return value(of)
                return np.asarray((value(of) * self.batch.chances).sum(axis=OUTCOME, keepdims=True))
        raise LookupError(f"no value for {term}")

    def _picked(self, whole: Array, position: Term | None, axis: int) -> Array:
        if position is None:
            return whole
        if isinstance(position, t.Index) and position not in self._axes:
            self._value(position)
        if isinstance(position, t.Index):
            whole = whole.reshape((1,) * (-self._axes[position] - whole.ndim) + whole.shape)
            if whole.shape[self._axes[position]] == 1:
                return whole.swapaxes(axis, self._axes[position])
        places = self._constant(np.arange(1, whole.shape[axis] + 1)[:, None]).swapaxes(-2, axis)
        chosen = places == self._value(position)
        found = np.where(chosen, whole, self._zero).sum(axis=axis, keepdims=True)
        return np.asarray(np.where(chosen.any(axis=axis, keepdims=True), found, self._numbers.nan))

    def _series(self, term: t.Series) -> Array:
        places, body = self._value(term.index), self._value(term.body)
        axis = self._axes[term.index]
        if body.ndim < -axis or body.shape[axis] == 1:
            body = body + places * self._zero
        if term.operator in ("∑", "∏"):
            return np.asarray((np.sum if term.operator == "∑" else np.prod)(body, axis=axis, keepdims=True))
        best = (np.max if term.operator == "max" else np.min)(body, axis=axis, keepdims=True)
        return np.asarray(best + body.sum(axis=axis, keepdims=True) * self._zero)  # so that no NaN is lost

    def _function(self, term: t.Function) -> Array:
        first, *others = map(self._value, term.arguments)
        if term.name in ("max", "min"):
            best = reduce(np.maximum if term.name == "max" else np.minimum, others, first)
            return np.asarray(best + sum(others, first) * self._zero)
        if term.name == "sign":
            above, below = (self._value(part) for part in _sides_of_zero(term))
            return above - below
        if term.name in ("exp", "tanh", "sinh", "cosh") and self._numbers is FAST:
            self._extreme[term] = by_instance(np.abs(first), self.batch.count).max(axis=1) > _EXTREME
        return np.abs(first) if term.name == "abs" else self._numbers.functions[term.name](first)

    def _indicator(self, sign: t.Sign, left: Term, right: Term) -> Array:
        gap = self._value(left) - self._value(right)
        tied = np.abs(gap) <= np.abs(self._value(left)) * self._numbers.noise
        if sign in "=≠":
            holds = tied == (sign == "=")
        else:
            holds = _RELATIONS[sign](np.where(tied, self._zero, gap), 0)
            if any(not symbol.is_discrete for symbol in (*left.symbols, *right.symbols)):
                self._kinked[t.Indicator(sign, left, right)] = self._lone_ties(tied)
        return np.where(gap != gap, gap, np.where(holds, self._one, self._zero))

    def _lone_ties(self, tied: Array) -> Array:
        """A tie on every instance, as of xᵢ with xⱼ where i = j, belongs to the formula and is no kink."""
        chance = tied & ~tied.all(axis=INSTANCE, keepdims=True)
        return np.asarray(np.moveaxis(chance, INSTANCE, 0).reshape(chance.shape[INSTANCE], -1).any(axis=1))

    def _matrix_power(self, base: Array, exponent: Array) -> Array:
        result: Array = base * exponent * self._numbers.nan
        for direction in (1, -1):
            if not (exponent * direction >= 0).any():
                continue
            step = base if direction > 0 else eliminate(base, self._numbers)[0]
            power = self._constant(np.eye(base.shape[-1]))
            for times in range(limits.DEGREE + 1):
                result = np.where(exponent == times * direction, power, result)
                if not (exponent * direction > times).any():
                    break
                power = power @ step
        return result


def _sides_of_zero(term: t.Function) -> tuple[Term, Term]:
    return t.Indicator(">", term.arguments[0], t.ZERO), t.Indicator("<", term.arguments[0], t.ZERO)


@lru_cache(maxsize=4096)
def _delicate_parts(term: Term) -> tuple[Term, ...]:
    parts = [part for part in t.subterms(term) if isinstance(part, t.Indicator | t.Function)]
    signs = (part for part in parts if isinstance(part, t.Function) and part.name == "sign")
    return (*parts, *(_sides_of_zero(part)[0] for part in signs))


@lru_cache(maxsize=1024)
def _single(value: Fraction, numbers: Arithmetic) -> Array:
    return np.full((1,) * 4, numbers.number(value))


def by_instance(value: Array, count: int) -> Array:
    """One row for each instance."""
    moved = value.swapaxes(INSTANCE, 0) if value.ndim == 4 else np.moveaxis(value, INSTANCE, 0)
    rows = moved.reshape(len(moved), -1)
    return rows if len(rows) == count else rows.repeat(count, axis=0)
