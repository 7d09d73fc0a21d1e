"""Mathematics with its meaning settled: every part has a shape."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

Shape = tuple[str, str]
SCALAR: Shape = ("1", "1")
ANY_SQUARE: Shape = ("?", "?")  # I, until a neighbour gives it a size


class Term(NamedTuple):
    """An operation on `args`.

    The leaves are number, symbol, eye, ones and basis (the unit vector that an index picks). The rest are
    add, mul, transpose, inverse, power, group, series, det, trace and function. `name` names a symbol, an
    index or a function, `value` is a number or an exponent, and `kind` is "symmetric", "diagonal" or empty.
    """

    op: str
    args: tuple[Term, ...] = ()
    shape: Shape = SCALAR
    name: str = ""
    value: Fraction | int = 0
    kind: str = ""

    def walk(self) -> Iterator[Term]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    @property
    def symbols(self) -> frozenset[str]:
        return frozenset(part.name for part in self.walk() if part.op == "symbol")

    @property
    def bare(self) -> Term:
        return self.args[0].bare if self.op == "group" else self

    @property
    def is_scalar(self) -> bool:
        return self.shape == SCALAR

    @property
    def is_vector(self) -> bool:
        return self.shape[0] != "1" and self.shape[1] == "1"

    @property
    def is_square(self) -> bool:
        return self.shape[0] == self.shape[1] != "1"


def number(value: Fraction | int) -> Term:
    return Term("number", value=int(value) if value.denominator == 1 else value)


ZERO, ONE = number(0), number(1)
EYE = Term("eye", shape=ANY_SQUARE)


def add(*terms: Term) -> Term:
    """The sum of terms whose shapes are known to agree."""
    shapes = [term.shape for term in terms]
    return Term("add", terms, max(shapes, key=lambda shape: (shape != SCALAR, shape != ANY_SQUARE)))


def product_shape(left: Shape, right: Shape) -> Shape | None:
    if SCALAR in (left, right):
        return right if left == SCALAR else left
    if ANY_SQUARE in (left, right):
        return right if left == ANY_SQUARE else left
    return (left[0], right[1]) if left[1] == right[0] else None


def mul(*terms: Term) -> Term:
    """The product of terms whose shapes are known to fit."""
    shape = SCALAR
    for term in terms:
        shape = product_shape(shape, term.shape) or shape
    return Term("mul", terms, shape)


def negative(term: Term) -> Term:
    return mul(number(-1), term)


def minus(left: Term, right: Term) -> Term:
    return add(left, negative(right))


def group(term: Term) -> Term:
    return Term("group", (term,), term.shape)


def transpose(term: Term) -> Term:
    return Term("transpose", (term,), (term.shape[1], term.shape[0]))


def inner(left: Term, right: Term) -> Term:
    return mul(transpose(group(left)), group(right))


def shifted(matrix: Term, value: Term) -> Term:
    """M − kI."""
    return minus(matrix, mul(value, EYE))


def describe(shape: Shape) -> str:
    if shape == SCALAR:
        return "a number"
    if shape == ANY_SQUARE:
        return "a square matrix"
    return f"a vector of length {shape[0]}" if shape[1] == "1" else "×".join(shape)
