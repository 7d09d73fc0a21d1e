"""Takes terms apart into sums of products, to guess how a fact was used."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce

import numpy as np

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.arithmetic import Array
from grader.maths.algebra.comparison import free_indices, values
from grader.maths.algebra.effort import unfolded
from grader.maths.algebra.evaluation import by_instance
from grader.maths.algebra.instances import Sample, World, samples
from grader.maths.algebra.terms import ONE, ZERO, Term

_MOST_PRODUCTS = 60
PLACES = {"first": 0, "former": 0, "second": 1, "middle": 1, "cross": 1, "third": 2, "last": -1, "latter": -1}
Product = tuple[tuple[Term, ...], tuple[Term, ...]]  # its numbers, and its matrices in order


def summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    if isinstance(term, t.Negative):
        return summands(term.of, -sign)
    if isinstance(term, t.Add):
        return [each for part in term.terms for each in summands(part, sign)]
    return [] if term is ZERO else [(sign, term)]


def parts_of(term: Term, place: int | None = None) -> list[Term]:
    """What may be called a term of it, or the one at `place`: with or without its sign or its bracket."""
    outer = summands(unfolded(term))
    opened = [_opened(*each) for each in outer]
    flat = [each for pieces in opened for each in pieces]
    if place is None:
        found = [*outer, *flat]
    else:
        found = [each for row in (outer, flat) for each in row[place:][:1] if len(row) > max(place, 1)]
        found += opened[place] if len(opened) > max(place, 1) else []
    return [form for sign, part in found for form in (part, t.Negative(part))[: 1 + (sign < 0)]]


def _opened(sign: int, part: Term) -> list[tuple[int, Term]]:
    if not (
        isinstance(part, t.Multiply)
        and all(each.shape == part.right.shape for _, each in summands(part.right))
    ):
        return [(sign, part)]
    return [(sign * own, t.Multiply(part.left, each)) for own, each in summands(part.right)]


def factors(term: Term) -> list[Term]:
    """As written: a number in brackets of its own, such as xᵀy, stays whole."""
    if not isinstance(term, t.Multiply):
        return [term]
    left, right = term.left, term.right
    whole = left.is_scalar and right.is_scalar and isinstance(right, t.Multiply) and not right.left.is_scalar
    return [*factors(left), *([right] if whole else factors(right))]


def product_of(parts: Sequence[Term]) -> Term:
    return reduce(t.Multiply, parts) if parts else ONE


def flipped(term: Term) -> Term:
    if (
        term.is_scalar
        or isinstance(term, t.Identity)
        or (isinstance(term, t.Symbol) and term.structure not in ("", "orthogonal"))
    ):
        return term
    return term.of if isinstance(term, t.Transpose) else t.Transpose(term)


@lru_cache(maxsize=4096)
def products(term: Term) -> tuple[Product, ...]:
    """The products that it multiplies out to, without their constants."""
    found: list[Product]
    match term:
        case t.Add() | t.Negative():
            found = [each for part in term.parts for each in products(part)]
        case t.Multiply(left, right):
            found = [(a + c, b + d) for a, b in products(left) for c, d in products(right)]
        case t.Transpose(of):
            found = [(numbers, tuple(map(flipped, reversed(word)))) for numbers, word in products(of)]
        case t.Divide(top, bottom) if bottom.is_scalar:
            below = (t.Divide(ONE, bottom),) * bool(bottom.free)
            found = [(numbers + below, word) for numbers, word in products(top)]
        case t.Power(t.Norm(of, "2"), power) if power is t.TWO and of.is_vector:
            found = list(products(t.Multiply(t.Transpose(of), of)))
        case t.MatrixPower(base, power) | t.Power(base, power) if (
            shapes.constant(power) in (2, 3) and not term.is_vector
        ):
            found = list(products(product_of([base] * int(shapes.constant(power) or 0))))
        case t.Call(_, parameters, body, arguments) if parameters == arguments:
            found = list(products(body))
        case t.Number() | t.Identity():
            found = [((), ())] * (term is not ZERO)
        case _:
            found = [((term,), ()) if term.is_scalar else ((), (term,))]
    return tuple(dict.fromkeys(found))[:_MOST_PRODUCTS]


def coefficients(target: Term, parts: Sequence[Term], world: World, signed: int = 0) -> list[Fraction] | None:
    """Constants with which `parts` seem to add up to `target`. The first `signed` of them are not
    negative.
    """
    if any(part.shape != target.shape or not shapes.multiplies(part) for part in (target, *parts)):
        return None
    terms, table = (target, *parts), np.empty((0, 1 + len(parts)))
    for sample in samples(world.including(*terms))[:3]:  # most guesses fail on the first
        table = np.concatenate([table, _rows(terms, sample)])
        wanted, columns = table[:, 0], table[:, 1:]
        if len(table) > len(parts):
            weights = np.linalg.lstsq(columns, wanted)[0]
            if np.abs(columns @ weights - wanted).max() > 1e-7:
                return None
    if len(table) <= len(parts):
        return None
    if len(parts) > 1:  # few parts, so that the result rests on no fact that it does not need
        from scipy.optimize import nnls

        both = nnls(np.hstack([columns, -columns[:, signed:]]), wanted, maxiter=50 * len(parts))[0]
        weights = both[: len(parts)] - np.concatenate([np.zeros(signed), both[len(parts) :]])
    if np.abs(columns @ weights - wanted).max() > 1e-7 or (weights[:signed] < -1e-9).any():
        return None
    return [Fraction(float(weight)).limit_denominator(1000) for weight in weights]


def _rows(terms: Sequence[Term], sample: Sample) -> Array:
    """A column for each term, and a row, scaled to 1, for each entry on each instance."""
    indices = free_indices(*terms)
    found = [values(term, sample.batch, indices) for term in terms]
    arrays: Sequence[Array] = [value for value, _, _ in found]
    if len({each.shape for each in arrays}) > 1:
        arrays = np.broadcast_arrays(*arrays)
    tame = ~np.any([extreme for _, _, extreme in found], axis=0)
    table = (
        np.array([by_instance(each, len(sample.draws)) for each in arrays])[:, tame].reshape(len(terms), -1).T
    )
    table = table[np.isfinite(table).all(axis=1)]
    return np.asarray(table / np.maximum(np.abs(table).max(axis=1, keepdims=True), 1e-6))
