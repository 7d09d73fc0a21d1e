"""The two kinds of number that the evaluator works in: fast ones to search, and precise ones to be sure.

In both, NaN stands for no value, and infinity for one that is too large.
"""

from __future__ import annotations

import decimal
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
DIGITS = 50
CONTEXT = decimal.Context(prec=DIGITS, Emax=99_999, Emin=-99_999, traps=[])
_PI = "3.14159265358979323846264338327950288419716939937510582"
_NAN = Decimal("NaN")


@dataclass(frozen=True, eq=False)
class Arithmetic:
    dtype: type
    number: Callable[[Fraction], Any]
    pi: Any
    nan: Any
    noise: Any  # anything this small, beside numbers near 1, is zero but for rounding
    functions: Mapping[str, Callable[..., Array]]

    def array(self, whole_numbers: Array) -> Array:
        if self.dtype is float:
            return whole_numbers.astype(float)
        return np.asarray(
            np.frompyfunc(Decimal, 1, 1)(whole_numbers.astype(int).astype(object)), dtype=object
        )


def _float(value: Fraction) -> float:
    return float(value) if abs(value) < 1e308 else math.inf


def _float_factorial(x: float) -> float:
    return math.nan if not x >= 0 else math.gamma(x + 1) if x < 170 else math.inf


def _precise(value: Fraction) -> Decimal:
    return CONTEXT.divide(Decimal(value.numerator), Decimal(value.denominator))


def _by_mpmath(name: str) -> Callable[[Decimal], Decimal]:
    """For the functions that `decimal` lacks."""

    def function(x: Decimal) -> Decimal:
        import mpmath

        if not x.is_finite() or abs(x) > 10_000:
            return abs(x) * Decimal("Infinity")
        with mpmath.workdps(DIGITS):
            return Decimal(str(getattr(mpmath, name)(mpmath.mpf(str(x)))))

    return function


def _precise_factorial(x: Decimal) -> Decimal:
    if not x >= 0:
        return _NAN
    return +Decimal(math.factorial(int(x))) if x < 1000 and x == int(x) else _by_mpmath("factorial")(x)


def _precise_power(base: Decimal, exponent: Decimal) -> Decimal:
    if base == 0 and exponent <= 0:
        return Decimal(1) if exponent == 0 else _NAN
    return base**exponent


def _float_power(base: Array, exponent: Array) -> Array:
    # numpy lets 1^NaN and NaN^0 have a value.
    return np.where(np.isnan(base + exponent) | ((base == 0) & (exponent < 0)), np.nan, base**exponent)


_CIRCULAR = ("sin", "cos", "tan", "tanh", "sinh", "cosh")
FAST = Arithmetic(
    float,
    _float,
    math.pi,
    math.nan,
    1e-11,
    {
        **{name: getattr(np, name) for name in ("exp", "sqrt", *_CIRCULAR)},
        "log": lambda x: np.log(np.where(x > 0, x, np.nan)),
        "factorial": np.vectorize(_float_factorial, otypes=[float]),
        "power": _float_power,
    },
)
PRECISE = Arithmetic(
    object,
    _precise,
    Decimal(_PI),
    _NAN,
    Decimal("1e-38"),
    {
        **{name: np.frompyfunc(_by_mpmath(name), 1, 1) for name in _CIRCULAR},
        "exp": np.frompyfunc(CONTEXT.exp, 1, 1),
        "sqrt": np.frompyfunc(CONTEXT.sqrt, 1, 1),
        "log": np.frompyfunc(lambda x: x.ln() if x > 0 else _NAN, 1, 1),
        "factorial": np.frompyfunc(_precise_factorial, 1, 1),
        "power": np.frompyfunc(_precise_power, 2, 1),
    },
)


def eliminate(matrices: Array, arithmetic: Arithmetic) -> tuple[Array, Array]:
    """The inverse and the determinant of each matrix. A singular one has no inverse, and determinant 0."""
    size = matrices.shape[-1]
    flat = matrices.reshape(-1, size, size)
    eye = np.broadcast_to(arithmetic.array(np.eye(size)), flat.shape)
    rows, each = np.concatenate([flat, eye], axis=2), np.arange(len(flat))
    floor = np.abs(flat).max(axis=(1, 2)) * arithmetic.noise
    determinant, singular = eye[:, 0, 0], np.zeros(len(flat), bool)
    for column in range(size):
        best = column + np.abs(rows[:, column:, column]).argmax(axis=1)
        top = rows[each, best]
        rows[each, best] = rows[:, column]
        pivot = top[:, column]
        singular |= np.abs(pivot) <= floor
        determinant = determinant * np.where(best == column, pivot, -pivot)
        top = top / np.where(singular, eye[:, 0, 0], pivot)[:, None]
        rows -= rows[:, :, column, None] * top[:, None, :]
        rows[:, column] = top
    inverse = np.where(singular[:, None, None], arithmetic.nan, rows[:, :, size:])
    determinant = np.where(singular, determinant * 0, determinant)
    return inverse.reshape(matrices.shape), determinant.reshape(*matrices.shape[:-2], 1, 1)
