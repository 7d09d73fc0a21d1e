"""Mathematics with its meaning settled: every part has a shape.

Build terms with `shapes`, which refuses what has no meaning. Equal terms are one object, so comparing and
hashing them costs nothing however large they are; but a set of them has no fixed order.
"""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, Self, assert_never, get_args

from grader.maths import limits
from grader.maths.errors import TooLarge

Shape = tuple[str, str]  # each is a dimension's letter, or digits
SCALAR: Shape = ("1", "1")
UNSIZED = "?"  # of I or a vector of ones, until a neighbour gives it a size

Entrywise = Literal[
    "exp",
    "log",
    "sqrt",
    "sin",
    "cos",
    "tan",
    "tanh",
    "sinh",
    "cosh",
    "abs",
    "sign",
    "factorial",
    "max",
    "min",
]
Sign = Literal["=", "≠", "<", "≤", ">", "≥"]
Operator = Literal["∑", "∏", "max", "min"]
Domain = Literal["real", "positive", "probability", "count", "binary", "sign"]
Structure = Literal["", "symmetric", "diagonal", "orthogonal", "positive definite"]

_MADE: weakref.WeakValueDictionary[tuple[Any, ...], _Term] = weakref.WeakValueDictionary()


class _Term:
    """Fields are given by position, and none has a default, so that equal terms get equal keys."""

    shape: Shape
    is_scalar: bool
    parts: tuple[Term, ...]
    free: frozenset[Symbol | Index]  # what its value depends on; of a `Call`, an estimate
    depth: int

    def __new__(cls, *fields: Any) -> Self:
        key = (cls, *fields)
        term: Any = _MADE.get(key)
        if term is None:
            term = super().__new__(cls)
            vars(term).update(zip(vars(cls)["__match_args__"], fields, strict=True))
            _complete(term, sum(map(_terms_in, fields), ()))
            _MADE[key] = term
        made: Self = term
        return made

    @property
    def is_vector(self) -> bool:
        return self.shape[0] != "1" and self.shape[1] == "1"

    @property
    def is_square(self) -> bool:
        return self.shape[0] == self.shape[1] != "1"

    @cached_property
    def indices(self) -> tuple[Index, ...]:
        found = (leaf for leaf in self.free if isinstance(leaf, Index))
        return tuple(sorted(found, key=lambda index: (index.name, index.size)))

    @cached_property
    def symbols(self) -> tuple[Symbol, ...]:
        found = (leaf for leaf in self.free if isinstance(leaf, Symbol))
        return tuple(sorted(found, key=lambda symbol: (symbol.name, symbol.shape)))


@dataclass(frozen=True, eq=False)
class Number(_Term):
    value: Fraction


@dataclass(frozen=True, eq=False)
class Constant(_Term):
    name: Literal["π", "e"]


@dataclass(frozen=True, eq=False)
class Symbol(_Term):
    name: str
    sizes: Shape
    domain: Domain
    structure: Structure
    random: bool

    @property
    def is_discrete(self) -> bool:
        return self.domain in ("count", "binary", "sign")


@dataclass(frozen=True, eq=False)
class Size(_Term):
    """A dimension, as a number."""

    name: str


@dataclass(frozen=True, eq=False)
class Index(_Term):
    """It runs from 1 to `size`. Where no sum binds it, it stands for each of those."""

    name: str
    size: str


@dataclass(frozen=True, eq=False)
class Identity(_Term):
    size: str


@dataclass(frozen=True, eq=False)
class Ones(_Term):
    sizes: Shape


@dataclass(frozen=True, eq=False)
class Unit(_Term):
    """The column with 1 at `position`, and 0 elsewhere."""

    size: str
    position: Term


@dataclass(frozen=True, eq=False)
class Add(_Term):
    """A number may be added to a vector, entry by entry, and 0 to anything."""

    terms: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Negative(_Term):
    of: Term


@dataclass(frozen=True, eq=False)
class Multiply(_Term):
    """The product of matrices, or of a number and anything."""

    left: Term
    right: Term


@dataclass(frozen=True, eq=False)
class Hadamard(_Term):
    left: Term
    right: Term


@dataclass(frozen=True, eq=False)
class Divide(_Term):
    top: Term
    bottom: Term


@dataclass(frozen=True, eq=False)
class Power(_Term):
    """Entry by entry."""

    base: Term
    exponent: Term


@dataclass(frozen=True, eq=False)
class MatrixPower(_Term):
    base: Term
    exponent: Term


@dataclass(frozen=True, eq=False)
class Transpose(_Term):
    of: Term


@dataclass(frozen=True, eq=False)
class Inverse(_Term):
    of: Term


@dataclass(frozen=True, eq=False)
class Trace(_Term):
    of: Term


@dataclass(frozen=True, eq=False)
class Determinant(_Term):
    of: Term


@dataclass(frozen=True, eq=False)
class Diagonal(_Term):
    """The diagonal matrix of a vector, or the diagonal of a matrix as a vector."""

    of: Term


@dataclass(frozen=True, eq=False)
class Norm(_Term):
    """Over all entries, so that the order 2 of a matrix is its Frobenius norm."""

    of: Term
    order: Literal["1", "2", "∞"]


@dataclass(frozen=True, eq=False)
class Entry(_Term):
    """None takes the whole of that dimension. `name` is the letter for one row or column, as in xᵢ."""

    of: Term
    row: Term | None
    column: Term | None
    name: str


@dataclass(frozen=True, eq=False)
class Function(_Term):
    name: Entrywise
    arguments: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Indicator(_Term):
    """1 where the relation holds, and 0 where it does not, entry by entry."""

    sign: Sign
    left: Term
    right: Term


@dataclass(frozen=True, eq=False)
class Cases(_Term):
    """`then` where `test` is not 0. Without `otherwise` it has no value elsewhere."""

    test: Term
    then: Term
    otherwise: Term | None


@dataclass(frozen=True, eq=False)
class Series(_Term):
    operator: Operator
    index: Index
    body: Term


@dataclass(frozen=True, eq=False)
class Expectation(_Term):
    of: Term


@dataclass(frozen=True, eq=False)
class Covariance(_Term):
    """A variance, if both are the same."""

    left: Term
    right: Term


@dataclass(frozen=True, eq=False)
class Derivative(_Term):
    """A gradient has the shape of its variable. A Jacobian has a row for each entry of `of`."""

    of: Term
    variable: Term


@dataclass(frozen=True, eq=False)
class Call(_Term):
    """A use of a definition: `body`, with `arguments` for `parameters`."""

    name: str
    parameters: tuple[Symbol, ...]
    body: Term
    arguments: tuple[Term, ...]


Term = (
    Number | Constant | Symbol | Size | Index | Identity | Ones | Unit
    | Add | Negative | Multiply | Hadamard | Divide | Power | MatrixPower
    | Transpose | Inverse | Trace | Determinant | Diagonal | Norm | Entry
    | Function | Indicator | Cases | Series | Expectation | Covariance | Derivative | Call
)  # fmt: skip


for _kind in get_args(Term):  # `__new__` has done it all, and a metaclass would slow every `match`
    del _kind.__init__


def _complete(term: Term, parts: tuple[Term, ...]) -> None:
    free = parts[0].free if len(parts) == 1 else frozenset().union(*[part.free for part in parts])
    if isinstance(term, Symbol | Index):
        free = frozenset([term])
    elif isinstance(term, Series):
        free -= {term.index}
    depth = 1 + max([part.depth for part in parts], default=0)
    if depth > limits.TERM_DEPTH:
        raise TooLarge("This is nested too deep once its definitions and derivatives are written out")
    shape = _shape(term)
    vars(term).update(shape=shape, is_scalar=shape == SCALAR, parts=parts, free=free, depth=depth)


def widest(*terms: Term | None) -> Shape:
    return next((term.shape for term in terms if term and term.shape != SCALAR), SCALAR)


def _shape(term: Term) -> Shape:
    match term:
        case Multiply(left, right):
            if left.is_scalar or right.is_scalar:
                return right.shape if left.is_scalar else left.shape
            return left.shape[0], right.shape[1]
        case Number() | Constant() | Size() | Index() | Trace() | Determinant() | Norm():
            return SCALAR
        case Symbol() | Ones():
            return term.sizes
        case Add(parts) | Function(_, parts):
            return widest(*parts)
        case Hadamard(a, b) | Divide(a, b) | Power(a, b) | MatrixPower(a, b) | Indicator(_, a, b):
            return widest(a, b)
        case Negative(of) | Inverse(of) | Expectation(of) | Series(_, _, of):
            return of.shape
        case Transpose(of):
            return of.shape[1], of.shape[0]
        case Entry(of, row, column):
            return "1" if row else of.shape[0], "1" if column else of.shape[1]
        case Identity(size):
            return size, size
        case Unit(size):
            return size, "1"
        case Diagonal(of):
            return of.shape[0], of.shape[0] if of.is_vector else "1"
        case Cases(test, then, otherwise):
            return widest(then, otherwise, test)
        case Covariance(left, right):
            return left.shape[0], right.shape[0]
        case Derivative(of, variable):
            if of.is_scalar or variable.is_scalar:
                return widest(of, variable)
            return of.shape[0], variable.shape[0]
        case Call(_, parameters, body, arguments):  # a function of numbers applies entry by entry
            mapped = (given for own, given in zip(parameters, arguments, strict=True) if own.is_scalar)
            return widest(body, *mapped)
    assert_never(term)


def _terms_in(value: Any) -> tuple[Any, ...]:
    if isinstance(value, _Term):
        return (value,)
    return value if isinstance(value, tuple) and value and isinstance(value[0], _Term) else ()


def rebuilt(term: Term, change: Callable[[Term], Term]) -> Term:
    """The same operation on changed parts."""
    if not term.parts:
        return term
    fields: list[Any] = []
    for name in term.__match_args__:
        value = getattr(term, name)
        inside = tuple(map(change, _terms_in(value)))
        fields.append(value if not inside else inside if isinstance(value, tuple) else inside[0])
    return type(term)(*fields)


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct part once, a whole before its parts."""
    seen: set[Term] = set()
    waiting = list(reversed(terms))
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen.add(term)
            yield term
            waiting += reversed(term.parts)


def number(value: Fraction | int) -> Term:
    return Negative(Number(-Fraction(value))) if value < 0 else Number(Fraction(value))


def variable(name: str, shape: Shape = SCALAR) -> Symbol:
    return Symbol(name, shape, "real", "", False)


def size(dimension: str) -> Term:
    return number(int(dimension)) if dimension.isdigit() else Size(dimension)


ZERO, ONE, TWO = number(0), number(1), number(2)


def describe(shape: Shape) -> str:
    if shape == SCALAR:
        return "a number"
    if UNSIZED in shape:
        return "a square matrix" if shape[0] == shape[1] else "a vector"
    return f"a vector of length {shape[0]}" if shape[1] == "1" else "×".join(shape)
