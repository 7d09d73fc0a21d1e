"""Reads numbers, vectors and matrices in all the forms that students give them."""

from __future__ import annotations

import numbers
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.checks import notation
from grader.checks.base import Unreadable
from grader.maths.errors import MathsError
from grader.maths.numbers import plain_number, read_numbers
from grader.model import Finding
from grader.sandbox.values import Formula, Frame, Opaque, Series

Array = NDArray[np.float64]

MAX_TYPED_ENTRIES = 2000  # each goes through the grammar
_LARGEST = 1e100


def describe(value: Any) -> str:
    """What sort of thing a value is, to finish "it is …"."""
    match value:
        case Opaque(callable=True):
            return "a function, not its result" if value.type == "function" else f"a {value.type}"
        case Opaque():
            return f"an object of type {value.type}"
        case Formula():
            return f"the formula {value.text[:80]}"
        case None | bool():
            return str(value)
        case str():
            return "text"
        case np.ndarray():
            return "an array"
        case numbers.Number():
            return "a number"
    return "..." if value is ... else f"a {type(value).__name__.replace('frozen', '').lower()}"


def shape_words(shape: tuple[int, ...]) -> str:
    match shape:
        case () | (1,):
            return "a single number"
        case (length,):
            return f"{length} entries"
    return f"a {'×'.join(map(str, shape))} {'matrix' if len(shape) == 2 else 'array'}"


class _Reader:
    def __init__(self, shape: tuple[int, ...] | None) -> None:
        self._shape = shape
        self._typed = 0

    def nested(self, value: Any, depth: int = 0) -> Any:
        match value:
            case bool():
                raise Unreadable("not-a-number", f"A number was expected, but this is {value}.")
            case int() | float() | Fraction():
                return float(value) if isinstance(value, float) or -_LARGEST < value < _LARGEST else np.inf
            case complex() | np.ndarray():
                array = np.asarray(value)
                if array.dtype == object:
                    return self.nested(array.tolist(), depth)
                if array.dtype.kind == "c" and np.any(np.abs(array.imag) > 1e-9):
                    raise Unreadable("not-a-number", "Real numbers were expected, but this is complex.")
                return array.real.astype(float)
            case list() | tuple():
                return [self.nested(item, depth + 1) for item in value]
            case Frame():
                return self.nested(value.rows, depth)
            case Series():
                return self.nested(_in_order(value.index, value.values) or value.values, depth)
            case dict() if ordered := _in_order(list(value), list(value.values())):
                return self.nested(ordered, depth)
            case str():
                return self._text(value, depth)
            case frozenset():
                raise Unreadable(
                    "not-a-number", "A set has no order, and the order matters here.", "Use a list."
                )
        raise Unreadable("not-a-number", f"A number was expected, but this is {describe(value)}.")

    def _text(self, text: str, depth: int) -> Any:
        self._typed += 1
        if self._typed > MAX_TYPED_ENTRIES or len(text) > 20 * MAX_TYPED_ENTRIES or depth > 8:
            raise Unreadable("too-large", f"More than {MAX_TYPED_ENTRIES:,} numbers are typed as text.")
        try:
            if (plain := plain_number(text)) is not None:
                return self.nested(plain)
            # Text inside a list is one entry, unless it has brackets of its own.
            listed = not depth or text.strip()[:1] in ("[", "(")
            found = read_numbers(text, (None if depth else self._shape) if listed else ())
            self._typed += text.count(",")
            return self.nested(found, depth)
        except MathsError as error:
            raise Unreadable("not-a-number", f"“{text.strip()[:60]}” is not a number: {error}") from None


def _in_order(labels: list[Any], values: list[Any]) -> list[Any] | None:
    """Values that are labelled 1 to n, or 0 to n − 1, in the order of their labels."""
    if set(map(repr, labels)) in ({*map(repr, range(first, first + len(labels)))} for first in (0, 1)):
        return [value for _, value in sorted(zip(labels, values, strict=True), key=lambda pair: pair[0])]
    return None


def read_array(value: Any, shape: tuple[int, ...] | None = None) -> Array:
    """A finite float array of whatever shape `value` has. The wanted `shape` settles what a comma means."""
    nested = _Reader(shape).nested(value)
    try:
        array = np.array(nested, dtype=float)
    except ValueError:
        # Such as [w[0], 1.0], where w was a column.
        if not all(isinstance(item, float | np.ndarray) and np.size(item) == 1 for item in nested):
            raise Unreadable("ragged", "Its rows do not all have the same length.") from None
        array = np.array([np.ravel(item)[0] for item in nested])
    if not (np.abs(array) < _LARGEST).all():
        what = (
            "NaN (not a number)"
            if np.isnan(array).any()
            else "infinity, or a number too large to mean anything"
        )
        raise Unreadable(
            "not-finite", f"It holds {what}.", "Look for a division by zero, or a loop that diverges."
        )
    return array


def fit(array: Array, shape: tuple[int, ...]) -> tuple[Array, Finding | None]:
    """`array` in the wanted shape if only axes of length 1 differ; otherwise as it is, with what is wrong."""
    squeezed = array.squeeze()
    if squeezed.shape == tuple(size for size in shape if size != 1) and not (
        array.ndim == len(shape) == 2 and array.shape != shape
    ):
        return array.reshape(shape), None
    array = np.array(array if len(shape) == 2 else squeezed, ndmin=min(len(shape), 1))
    return array, Finding(
        "wrong-shape", f"Expected {shape_words(shape)}, but got {shape_words(array.shape)}."
    )


def within(one: Any, other: Any, tolerance: float) -> bool:
    """Whether two arrays agree in every entry, whatever axes of length 1 they have."""
    one, other = np.squeeze(one), np.squeeze(np.asarray(other, dtype=float))
    return one.shape == other.shape and bool(np.all(np.abs(one - other) <= tolerance))


def rounding(decimals: int) -> float:
    """Half a unit of the last decimal, and a hair for floating point."""
    return 0.5 * 10.0**-decimals * (1 + 1e-6)


def canonical(array: Array, decimals: int) -> str:
    return notation.python((np.round(array, decimals + 2) + 0.0).tolist())
