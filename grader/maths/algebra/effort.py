"""Whether one way of writing a quantity is progress on another, or only the same thing said again."""

from __future__ import annotations

import hashlib
from fractions import Fraction
from functools import lru_cache

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import applied, expanded, substitute
from grader.maths.algebra.comparison import is_equal
from grader.maths.algebra.instances import World
from grader.maths.algebra.normal import normal, spelled
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError


@lru_cache(maxsize=20_000)
def unfolded(term: Term) -> Term:
    """With each definition written out, and nothing worked out."""
    if isinstance(term, t.Call):
        body, arguments = unfolded(term.body), tuple(map(unfolded, term.arguments))
        if term.arguments != term.parameters and any(
            isinstance(part, t.Derivative) for part in t.subterms(body)
        ):
            return t.Call(term.name, term.parameters, body, arguments)
        return unfolded(applied(term.parameters, body, arguments))
    if isinstance(term, t.Entry):
        term = t.Entry(unfolded(term.of), term.row, term.column, term.name)
        return _picked(term) or term
    return t.rebuilt(term, unfolded)


def _picked(entry: t.Entry) -> Term | None:
    """An entry of a vector that was defined entry by entry."""
    match entry.of:
        case t.Series("∑", index, t.Multiply(t.Unit(_, place), body)) if (
            place is index and body.is_scalar and entry.row
        ):
            return unfolded(substitute(body, {index: entry.row}))
        case t.Function() | t.Divide() | t.Power() | t.Hadamard() if entry.of.is_vector:
            parts = t.rebuilt(
                entry.of, lambda part: part if part.is_scalar else t.Entry(part, entry.row, None, "")
            )
            return unfolded(t.Multiply(*parts.parts) if isinstance(parts, t.Hadamard) else parts)
    return None


def _digest(*parts: object) -> str:
    return hashlib.blake2s(repr(parts).encode(), digest_size=8).hexdigest()


@lru_cache(maxsize=20_000)
def gist(term: Term) -> str:
    """Equal for terms that differ only in order, brackets, like terms, and factors that cancel."""
    try:
        return _digest(spelled(normal(_veiled(term))))
    except MathsError:
        return _digest(type(term).__name__, *map(gist, term.parts))


def _letter(term: Term, *marks: object) -> Term:
    return t.variable(_digest(*marks), term.shape)


def _factor(term: Term) -> Term:
    """A sum stays whole inside a product, unless it collapses to one term."""
    veiled = _veiled(term)
    return veiled if len(normal(veiled)) <= 1 else _letter(term, gist(term))


@lru_cache(maxsize=20_000)
def _veiled(term: Term) -> Term:
    """The term with a letter for each part to which a law other than those of `gist` might apply."""
    match term:
        case t.Symbol(name, sizes):
            return t.variable(name, sizes)
        case t.Number() | t.Identity():
            return term
        case t.Index(name) | t.Size(name) | t.Constant(name):
            return t.variable(name)
        case t.Negative() | t.Add() if all(part.shape == term.shape or part is t.ZERO for part in term.parts):
            return t.rebuilt(term, _veiled)
        case t.Multiply(left, right) | t.Divide(left, right) if (
            isinstance(term, t.Multiply) or right.is_scalar
        ):
            scaled = shapes.constant(right) is not None or (
                isinstance(term, t.Multiply) and shapes.constant(left) is not None
            )
            return t.rebuilt(term, _veiled if scaled else _factor)
        case t.Power(base, exponent) | t.MatrixPower(base, exponent) if (
            (value := shapes.constant(exponent)) is not None
            and value.denominator == 1
            and term.shape[0] == term.shape[1]
        ) and (value > 0 or term.is_scalar):
            return type(term)(_factor(base), exponent)
        case t.Transpose(t.Transpose(of)):
            return _veiled(of)
        case t.Transpose(t.Inverse(of)):
            return t.Transpose(_letter(term.of, "Inverse", gist(of)))
        case t.Transpose(of) if not isinstance(of, t.Multiply | t.Add):
            return t.Transpose(_veiled(of))
        case t.Series(operator, index, body):
            depth = sum(isinstance(part, t.Series) for part in t.subterms(body))
            own = t.Index(f"#s{depth}", index.size)
            return _letter(term, operator, gist(substitute(body, {index: own})))
        case t.Entry(of, row, column):
            return _letter(term, gist(of), row and gist(row), column and gist(column))
        case t.Call(name, _, _, arguments):
            return _letter(term, name, *map(gist, arguments))
    tags = [value for name in term.__match_args__ if isinstance(value := getattr(term, name), str)]
    return _letter(term, type(term).__name__, *tags, *map(gist, term.parts))


def restates(one: Term, other: Term) -> bool:
    """Whether the two are the same but for order, padding, and definitions that are written out."""
    return gist(one) == gist(other) or gist(unfolded(one)) == gist(unfolded(other))


def _scrambled(term: Term, *marks: object) -> Term:
    """Some function of `term` that obeys no law."""
    shift = t.number(Fraction(int(_digest(*marks), 16) % 997, 100))
    return t.Add((t.Function("sin", (t.Add((term, shift)),)), t.TWO))


@lru_cache(maxsize=20_000)
def blurred(term: Term) -> Term:
    """A term of which only the laws of sums and products still hold."""
    match term:
        case t.Derivative() | t.Call():
            mark = _scrambled(t.ZERO, gist(term))
            return t.Multiply(t.Ones(term.shape), t.Add((mark, *term.indices)))
        case t.Function(name, arguments):
            return _scrambled(t.Add(tuple(map(blurred, arguments))), name)
        case t.Divide(top, bottom) if bottom.symbols:
            return t.Divide(blurred(top), _scrambled(blurred(bottom), "/"))
        case t.Inverse(of) | t.Expectation(of):
            return _scrambled(blurred(of), type(term).__name__)
    return t.rebuilt(term, blurred)


@lru_cache(maxsize=20_000)
def _unsigned(term: Term) -> Term:
    """So that terms which cancel once they are multiplied out no longer do."""
    if isinstance(term, t.Function):
        return term
    return _unsigned(term.of) if isinstance(term, t.Negative) else t.rebuilt(term, _unsigned)


def alike(one: Term, other: Term, world: World, *, signs: bool = True) -> bool:
    """Whether the two differ only in how sums and products are laid out."""
    first, second = (blurred(unfolded(each)) for each in (one, other))
    first, second = (first, second) if signs else (_unsigned(first), _unsigned(second))
    return is_equal(first, second, world.unconstrained)


def is_work(middle: Term, start: Term, end: Term, world: World) -> bool:
    """Whether `middle`, which is equal to both, is a real step on the way from `start` to `end`.

    Multiplying out is such a step, unless what remains is to differentiate and then to simplify as well.
    """
    if any(restates(form, each) for form in (middle, t.Transpose(middle)) for each in (start, end)):
        return False
    if not any(isinstance(part, t.Derivative) for part in t.subterms(unfolded(start), unfolded(end))):
        return True
    if not any(alike(middle, each, world, signs=False) for each in (start, end)):
        return True
    return alike(expanded(start), expanded(end), world, signs=True)
