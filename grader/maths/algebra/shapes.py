"""Builds terms, and refuses those that have no meaning."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from grader.maths import limits
from grader.maths.algebra import terms as t
from grader.maths.algebra.printing import plain
from grader.maths.algebra.terms import ONE, SCALAR, UNSIZED, ZERO, Shape, Term, describe
from grader.maths.errors import MathsError, ShapeError, TooLarge


def _is(term: Term) -> str:
    return f"{plain(term, 60)} is {describe(term.shape)}"


def sized(term: Term, size: str) -> Term:
    """`term`, with a size for each I and each vector of ones that lacks one."""
    if UNSIZED not in term.shape:
        return term
    if isinstance(term, t.Identity):
        return t.Identity(size)
    if isinstance(term, t.Ones):
        return t.Ones((size, "1"))
    return t.rebuilt(term, lambda part: sized(part, size))


def fitted(term: Term, shape: Shape) -> Term:
    """`term`, sized to have `shape` if it can."""
    for own, wanted in zip(term.shape, shape, strict=True):
        if own == UNSIZED and wanted not in ("1", UNSIZED):
            return sized(term, wanted)
    return term


def _alike(parts: Sequence[Term]) -> tuple[list[Term], Term]:
    """The parts, sized to fit each other, and the first that is not a number."""
    widest = max(parts, key=lambda part: (not part.is_scalar, UNSIZED not in part.shape))
    return [fitted(part, widest.shape) for part in parts], widest


def entrywise(parts: Sequence[Term], what: str) -> tuple[Term, ...]:
    """Operands of one shape, among which a number stands for itself in every entry."""
    parts, widest = _alike(parts)
    for part in parts:
        if part.shape not in (SCALAR, widest.shape):
            raise ShapeError(f"{_is(widest)} and {_is(part)}, so they cannot be {what}")
    return tuple(parts)


def comparable(left: Term, right: Term) -> bool:
    """Whether the two can be equated. 0 has every shape."""
    return ZERO in (left, right) or fitted(left, right.shape).shape == fitted(right, left.shape).shape


def add(*parts: Term) -> Term:
    if len(parts) == 1:
        return parts[0]
    parts = entrywise(parts, "added")
    widest = max(parts, key=lambda part: not part.is_scalar)
    for part in parts if "1" not in widest.shape else ():
        if part.is_scalar and part is not ZERO:
            reason = f"{_is(widest)} and {_is(part)}, so they cannot be added"
            if widest.is_square:
                lone = part.of if isinstance(part, t.Negative) else part
                raise ShapeError(
                    f"{reason}: write {plain(multiply(lone, t.Identity(UNSIZED)), 60)}",
                    code="scalar-plus-matrix",
                )
            raise ShapeError(reason)
    return t.Add(parts)


def minus(left: Term, right: Term) -> Term:
    return add(left, t.Negative(right))


def multiply(left: Term, right: Term) -> Term:
    if left.is_scalar or right.is_scalar:
        return t.Multiply(left, right)
    if left.shape[1] == UNSIZED != right.shape[0] != "1":
        left = sized(left, right.shape[0])
    elif right.shape[0] == UNSIZED != left.shape[1] != "1":
        right = sized(right, left.shape[1])
    if left.shape[1] == right.shape[0]:
        return t.Multiply(left, right)
    last = left.right if isinstance(left, t.Multiply) and left.right.shape[1] == left.shape[1] else left
    reason = _is(last) + ("" if last is right else f" and {_is(right)}")
    error = ShapeError(f"{reason}, so {plain(t.Multiply(left, right), 80)} has no meaning")
    if last.shape[0] == right.shape[0] or left.shape[1] == right.shape[1]:
        error.hint = "Is a transpose missing, or is there one too many?"
    raise error


def hadamard(left: Term, right: Term) -> Term:
    if left.is_scalar or right.is_scalar:
        return t.Multiply(left, right)
    return t.Hadamard(*entrywise((left, right), "multiplied entry by entry"))


def inner(left: Term, right: Term) -> Term:
    left, right = fitted(left, right.shape), fitted(right, left.shape)
    if left.shape != right.shape:
        raise ShapeError(f"{_is(left)} and {_is(right)}, so they have no inner product")
    product = t.Multiply(t.Transpose(left), right)
    return product if product.is_scalar else t.Trace(product)


def divide(top: Term, bottom: Term) -> Term:
    if "1" not in bottom.shape:
        reason = f"{plain(bottom, 60)} is a matrix: multiply by its inverse, on the left or the right"
        raise ShapeError(f"{reason}, instead of dividing", code="divide-by-matrix")
    if not bottom.is_scalar and top.shape not in (SCALAR, bottom.shape):
        reason = f"{_is(bottom)}, and only a number or another such can be divided by it, entry by entry"
        raise ShapeError(reason, code="divide-by-vector")
    return t.Divide(top, bottom)


def inverse(term: Term) -> Term:
    if term.is_square:
        return t.Inverse(term)
    if term.is_scalar:
        return t.Power(term, t.number(-1))
    raise ShapeError(
        f"{_is(term)}, so it has no inverse", code="divide-by-vector" if "1" in term.shape else "shape"
    )


def constant(term: Term) -> Fraction | None:
    """The value of a number that is written with at most a sign and a fraction's bar."""
    match term:
        case t.Number(value):
            return value
        case t.Negative(of) if (inside := constant(of)) is not None:
            return -inside
        case t.Divide(top, bottom) if (above := constant(top)) is not None and (below := constant(bottom)):
            return above / below
    return None


def power(base: Term, exponent: Term) -> Term:
    value = constant(exponent)
    if base is t.Constant("e") and not exponent.is_square:
        return t.Function("exp", (exponent,))
    if value == -1 and "1" not in base.shape:
        return inverse(base)
    if base.free and value is not None and value.denominator == 1:
        if abs(value) > limits.POWER:
            raise TooLarge(f"A power may be at most {limits.POWER}")
        if _degree(base) * abs(value) > limits.DEGREE:
            raise TooLarge(f"Powers may multiply to at most {limits.DEGREE}")
    if isinstance(exponent, t.Power) and isinstance(exponent.exponent, t.Power) and not exponent.free:
        raise TooLarge("A tower of powers is too large")
    if base.is_square:
        if not exponent.is_scalar or (value is not None and value.denominator != 1):
            raise MathsError("A matrix can be raised only to a whole number")
        return t.MatrixPower(base, exponent)
    if "1" not in base.shape:
        raise ShapeError(f"{_is(base)}, so {plain(t.Power(base, exponent), 80)} has no meaning")
    return t.Power(*entrywise((base, exponent), "a base and its exponent"))


def _degree(term: Term) -> int:
    degrees: dict[Term, int] = {}
    for part in sorted(t.subterms(term), key=lambda part: part.depth):
        value = constant(part.exponent) if isinstance(part, t.Power | t.MatrixPower) else None
        inside = max((degrees[each] for each in part.parts), default=1)
        degrees[part] = inside * max(1, abs(int(value or 1)))
    return degrees[term]


def function(name: t.Entrywise, *arguments: Term) -> Term:
    if name == "sqrt" and arguments[0].is_square and not is_diagonal(arguments[0]):
        raise MathsError("The square root of a matrix is read only if the matrix is diagonal")
    return t.Function(name, entrywise(arguments, "compared"))


def is_diagonal(term: Term) -> bool:
    if isinstance(term, t.Call):
        return is_diagonal(term.body)
    return isinstance(term, t.Diagonal | t.Identity) or (
        isinstance(term, t.Symbol) and term.structure == "diagonal"
    )


def square(term: Term, what: str) -> Term:
    if term.shape[0] != term.shape[1]:
        raise ShapeError(f"{_is(term)}, so it has no {what}")
    return term


def not_square(term: Term) -> ShapeError:
    return ShapeError(f"{plain(term)} is {describe(term.shape)}, which is not square", code="not-square")


def diagonal(term: Term) -> Term:
    if term.is_scalar:
        raise ShapeError(f"{_is(term)}, and diag takes a vector or a square matrix")
    return t.Diagonal(column(term) if "1" in term.shape else square(term, "diagonal"))


def column(term: Term) -> Term:
    return t.Transpose(term) if term.shape[0] == "1" != term.shape[1] else term


def indicator(sign: t.Sign, left: Term, right: Term) -> Term:
    return t.Indicator(sign, *entrywise((left, right), "compared"))


def cases(test: Term, then: Term, otherwise: Term | None) -> Term:
    values = entrywise([then, *([otherwise] if otherwise else []), test], "cases of one formula")
    if otherwise and test.is_scalar and not comparable(then, otherwise):
        raise ShapeError(f"{_is(then)} and {_is(otherwise)}, so they cannot be cases of one formula")
    return t.Cases(test, values[0], values[1] if otherwise else None)


def covariance(left: Term, right: Term) -> Term:
    for part in (left, right):
        if part.shape[1] != "1":
            raise ShapeError(f"{_is(part)}, and only a number or a column has a variance")
    return t.Covariance(left, right)


def derivative(of: Term, variable: Term) -> Term:
    if isinstance(variable, t.Transpose) and variable.of.is_vector and not of.is_scalar:
        variable = variable.of
    if not (of.is_scalar or variable.is_scalar):
        if of.shape[0] == "1" and variable.is_vector:  # the derivative of a row has a row for each variable
            return t.Transpose(derivative(t.Transpose(of), variable))
        if not (of.is_vector and variable.is_vector):
            raise ShapeError(f"{_is(of)} and {_is(variable)}, so this derivative is no matrix")
    return t.Derivative(of, variable)


def assembled(body: Term, indices: Sequence[t.Index]) -> Term:
    """The vector or matrix whose entry, or whose row, at `indices` is `body`."""
    first, *second = indices
    inside: Term = t.Multiply(t.Unit(first.size, first), t.Transpose(body) if body.is_vector else body)
    for index in second:
        inside = t.Series("∑", index, t.Multiply(inside, t.Transpose(t.Unit(index.size, index))))
    return t.Series("∑", first, inside)


def table(rows: Sequence[Sequence[Term]]) -> Term:
    """A matrix that is given entry by entry."""
    height, width = len(rows), len(rows[0])
    if max(height, width) > limits.FIXED_SIZE:
        raise TooLarge(f"A matrix may be written out with at most {limits.FIXED_SIZE} rows and columns")
    if any(len(row) != width or not all(cell.is_scalar for cell in row) for row in rows):
        raise MathsError("Every row of this matrix needs one number in each column")

    def unit(size: int, place: int) -> Term:
        return t.Unit(str(size), t.number(place + 1)) if size > 1 else ONE

    return add(
        *(
            t.Multiply(t.Multiply(cell, unit(height, i)), t.Transpose(unit(width, j)))
            for i, row in enumerate(rows)
            for j, cell in enumerate(row)
        )
    )


@lru_cache(maxsize=20_000)
def multiplies(term: Term) -> bool:
    """Whether each product in it has a meaning. One that a search put together may have none."""
    if isinstance(term, t.Multiply) and not (term.left.is_scalar or term.right.is_scalar):
        inner = {term.left.shape[1], term.right.shape[0]}
        if len(inner) > 1 and t.UNSIZED not in inner:
            return False
    return all(map(multiplies, term.parts))


def sort_of(term: Term) -> str:
    return "number" if term.is_scalar else "vector" if "1" in term.shape else "matrix"
