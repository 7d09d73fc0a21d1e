"""What can be given or claimed, and whether it holds on an instance."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.arithmetic import Array
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.evaluation import Evaluator, by_instance
from grader.maths.algebra.terms import Term

Quality = Literal[
    "symmetric", "diagonal", "idempotent", "orthogonal", "invertible", "singular",
    "positive definite", "positive semi-definite", "full column rank", "full row rank",
    "positive eigenvalues", "nonnegative eigenvalues",
]  # fmt: skip
_PROBES = 6


@dataclass(frozen=True)
class Relation:
    """For every entry, index and outcome; but `≠` needs only one entry that differs."""

    sign: t.Sign
    left: Term
    right: Term

    @cached_property
    def gap(self) -> Term:
        return t.Add((self.left, t.Negative(self.right)))


@dataclass(frozen=True)
class Property:
    quality: Quality
    matrix: Term


@dataclass(frozen=True)
class Eigenvalue:
    matrix: Term
    value: Term
    vector: Term | None = None


@dataclass(frozen=True)
class Convex:
    """`function` has its parameter for its argument. A concave function is stated by its negative."""

    function: t.Call


@dataclass(frozen=True)
class Minimum:
    """`function` has its parameter for its argument. A maximum is stated by its negative."""

    function: t.Call
    point: Term


@dataclass(frozen=True)
class Independent:
    """Of each other. A term with a free index stands for all its values: Xᵢ and Xⱼ, where i ≠ j."""

    terms: tuple[Term, ...]


Statement = Relation | Property | Eigenvalue | Convex | Minimum | Independent
Condition = Relation | Property


def at(function: t.Call, point: Term, body: Term | None = None) -> Term:
    return t.Call(function.name, function.parameters[:1], body or function.body, (point,))


def _probes(function: t.Call) -> list[t.Symbol]:
    own = function.parameters[0]
    return [t.Symbol(f"?{place}", own.shape, own.domain, own.structure, False) for place in range(_PROBES)]


def conditions(statement: Statement, label: str = "") -> list[Condition]:
    """The statement in terms that one instance can meet. Symbols that it needs are named from `label`.

    Convexity and a minimum speak of all points, and are tried at a few. Independence is no condition: it
    lies in how the outcomes are laid out.
    """
    match statement:
        case Eigenvalue(matrix, value, None):
            index = next(iter(value.indices), None)
            hidden = t.variable(f"#{label}", (matrix.shape[0], index.size if index else "1"))
            return conditions(
                Eigenvalue(matrix, value, t.Entry(hidden, None, index, "") if index else hidden)
            )
        case Eigenvalue(matrix, value, vector) if vector:
            image = Relation("=", t.Multiply(matrix, vector), t.Multiply(value, vector))
            return [image, Relation("≠", vector, t.ZERO)]
        case Property("symmetric", matrix):
            return [Relation("=", matrix, t.Transpose(matrix))]
        case Property("diagonal", matrix):
            return [Relation("=", matrix, t.Diagonal(t.Diagonal(matrix)))]
        case Property("idempotent", matrix):
            return [Relation("=", t.Multiply(matrix, matrix), matrix)]
        case Property("orthogonal", matrix):
            return [Relation("=", t.Multiply(t.Transpose(matrix), matrix), t.Identity(matrix.shape[1]))]
        case Property("singular", matrix):
            return conditions(Eigenvalue(matrix, t.ZERO), label)
        case Convex(function):
            probes = _probes(function)
            middles = [(at(function, t.Divide(t.Add((a, b)), t.TWO)), a, b) for a, b in pairwise(probes)]
            chords = [
                _at_most(middle, t.Divide(t.Add((at(function, a), at(function, b))), t.TWO))
                for middle, a, b in middles
            ]
            curved = [
                Property("positive semi-definite", _curvature(function, each))
                for each in probes
                if each.shape[1] == "1"
            ]
            return [*chords, *curved]
        case Minimum(function, point):
            gradient = at(function, point, t.Derivative(function.body, function.parameters[0]))
            lowest = [_at_most(at(function, point), at(function, each)) for each in _probes(function)]
            if point.shape[1] != "1":
                return [Relation("=", gradient, t.ZERO), *lowest]
            # A likelihood is nearly flat almost everywhere, but Newton's step is small only near a turning
            # point.
            curvature = _curvature(function, point)
            step = t.Multiply(shapes.inverse(curvature), gradient)
            return [Relation("=", step, t.ZERO), Property("positive eigenvalues", curvature), *lowest]
        case Relation() | Property():
            return [statement]
    return []


def _at_most(less: Term, more: Term) -> Relation:
    """Whatever the scale of the two."""
    scale = t.Add((t.Function("abs", (less,)), t.Function("abs", (more,)), t.number(Fraction(1, 10**200))))
    return Relation("≤", t.Divide(less, scale), t.Divide(more, scale))


def _curvature(function: t.Call, point: Term) -> Term:
    own = function.parameters[0]
    return at(function, point, shapes.derivative(t.Derivative(function.body, own), own))


def terms_of(condition: Condition) -> tuple[Term, ...]:
    return (condition.left, condition.right) if isinstance(condition, Relation) else (condition.matrix,)


def symbols_of(condition: Condition) -> tuple[t.Symbol, ...]:
    return tuple(dict.fromkeys(symbol for term in terms_of(condition) for symbol in expanded(term).symbols))


def failures(condition: Condition, evaluate: Evaluator, tolerance: float = 1e-11) -> Array:
    """For each instance, in how many places the condition fails or has no value."""
    count = evaluate.batch.count
    if isinstance(condition, Property):
        return np.asarray(
            by_instance(~_has(condition.quality, evaluate(condition.matrix)), count).sum(axis=1)
        )
    left, right = evaluate(condition.left), evaluate(condition.right)
    with np.errstate(all="ignore"):
        gap, room = left - right, tolerance * (1 + np.abs(left) + np.abs(right))
        # What must differ has to do so clearly, so that no rounding decides it.
        clear = room * 1e4
        holds = {
            "=": np.abs(gap) <= room,
            "≠": (np.abs(gap) > clear).any(axis=(-1, -2), keepdims=True),
            "<": gap < -clear,
            "≤": gap <= room,
            ">": gap > clear,
            "≥": gap >= -room,
        }[condition.sign]
    return np.asarray(
        by_instance(~(holds & np.isfinite(room).all(axis=(-1, -2), keepdims=True)), count).sum(axis=1)
    )


def _has(quality: Quality, matrix: Array) -> Array:
    finite = np.isfinite(matrix).all(axis=(-1, -2), keepdims=True)
    matrix = np.where(finite, matrix, 0)
    scale = np.abs(matrix).max(axis=(-1, -2))[..., None]
    if quality in ("invertible", "full column rank", "full row rank"):
        rank = (np.linalg.svd(matrix, compute_uv=False) > 1e-6 * scale).sum(axis=-1)
        holds = rank == matrix.shape[-2 if quality == "full row rank" else -1]
    else:
        values = np.linalg.eigvals(matrix)
        strict = quality in ("positive definite", "positive eigenvalues")
        signed = values.real > 1e-6 * scale if strict else values.real >= -1e-12 * scale
        holds = (signed & (np.abs(values.imag) <= 1e-12 * scale)).all(axis=-1)
        if "definite" in quality:
            holds &= (np.abs(matrix - matrix.swapaxes(-1, -2)).max(axis=-1) <= 1e-11 * scale).all(axis=-1)
    return np.asarray(holds[..., None, None] & finite)
