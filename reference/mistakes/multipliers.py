"""Wrong ways to find α. Each takes the certified optimum, which carries its problem."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, islice
from weakref import WeakKeyDictionary

import numpy as np

from reference.arrays import Indices, Vector
from reference.mistakes import mistake
from reference.optimality import SOLVER_TOLERANCE, distance, is_optimal, progress, shortfall, violation
from reference.problem import Problem, Solution
from reference.quadratic import certified

Change = Callable[[Problem], Problem | None]

_solved: WeakKeyDictionary[Solution, dict[Change, Solution | None]] = WeakKeyDictionary()


def _instead(optimum: Solution, change: Change) -> Solution | None:
    """The optimum of the changed problem. A whole class is compared with it, so it is solved once."""
    known = _solved.setdefault(optimum, {})
    if change not in known:
        problem = change(optimum.problem)
        known[change] = None if problem is None else certified(problem)
    return known[change]


def _alpha(optimum: Solution, change: Change) -> Vector | None:
    other = _instead(optimum, change)
    return None if other is None else other.alpha


def _solves(change: Change) -> Callable[..., bool]:
    """Only the right problem is sure to be well conditioned, so a sound solver may stop short on the
    changed one. It is enough to come within 1% of its optimum, and a hundred times nearer than to the right.
    """

    def recognises(answer: Vector, optimum: Solution, rounding: float = 0.0) -> bool:
        other = _instead(optimum, change)
        if other is None or answer.shape != other.alpha.shape:
            return False
        near = distance(other, answer) <= min(1.0, distance(optimum, answer)) / 100
        return near or is_optimal(other, answer, rounding)

    return recognises


def _unlabelled(problem: Problem) -> Problem:
    return replace(problem, K=problem.Q, X=None)


def _biased(problem: Problem) -> Problem | None:
    return replace(problem, bias=True) if abs(problem.y.sum()) < len(problem.y) else None


def _unbiased(problem: Problem) -> Problem:
    return replace(problem, bias=False)


def _uncapped(problem: Problem) -> Problem:
    return replace(problem, C=np.inf)


def _capped(problem: Problem) -> Problem:
    return replace(problem, C=1.0)


def _transposed(problem: Problem) -> Problem | None:
    X = problem.X
    return None if X is None or X.shape[0] != X.shape[1] else replace(problem, K=X.T @ X, X=X.T)


def _squared(problem: Problem) -> Problem:
    return replace(problem, K=problem.K @ problem.K, X=None)


def _is_signed(answer: Vector, optimum: Solution, rounding: float = 0.0) -> bool:
    y = optimum.problem.y
    return answer.shape == y.shape and is_optimal(optimum, answer * y, rounding)


@mistake(
    "You gave the products αᵢyᵢ, not the multipliers αᵢ.",
    hint="A multiplier is never negative. scikit-learn's dual_coef_ holds αᵢyᵢ.",
    recognises=_is_signed,
)
def alpha_times_labels(optimum: Solution) -> Vector:
    return optimum.alpha * optimum.problem.y


def _fills(entries: Vector, order: Indices, optimum: Solution, rounding: float, signed: bool) -> bool:
    """Whether the entries, put in this order at some of the points on the margin, make an optimum."""
    if entries.ndim != 1 or not 0 < len(entries) < len(order):
        return False
    places = [i for i in order if i + 1 in optimum.on_margin or optimum.alpha[i] > 0]
    for chosen in islice(combinations(places, len(entries)), 1000):
        alpha = np.zeros(len(order))
        alpha[list(chosen)] = entries
        if is_optimal(optimum, alpha * optimum.problem.y if signed else alpha, rounding):
            return True
    return False


def _sparse(optimum: Solution, alpha_star: Vector | None) -> Vector:
    """The key's own optimum where it fits this problem, since the solver's may have no zero to leave out."""
    return alpha_star if alpha_star is not None and is_optimal(optimum, alpha_star) else optimum.alpha


def _is_compressed(answer: Vector, optimum: Solution, rounding: float = 0.0) -> bool:
    return _fills(answer, np.arange(len(optimum.alpha)), optimum, rounding, signed=False)


@mistake(
    "You gave only the nonzero multipliers.",
    hint="α has an entry for every point, in order, with 0 where the point is not a support vector.",
    recognises=_is_compressed,
)
def alpha_nonzero_only(optimum: Solution, alpha_star: Vector | None = None) -> Vector | None:
    alpha = _sparse(optimum, alpha_star)
    return None if alpha.all() else alpha[alpha > 0]


def _is_dual_coef(answer: Vector, optimum: Solution, rounding: float = 0.0) -> bool:
    y = optimum.problem.y
    orders = np.argsort(y, kind="stable"), np.arange(len(y))
    return any(_fills(answer, order, optimum, rounding, signed=True) for order in orders)


@mistake(
    "You gave αᵢyᵢ for the support vectors alone, as scikit-learn's dual_coef_ does.",
    hint="Take off the signs, and put each value at its own point's place in a vector of zeros.",
    recognises=_is_dual_coef,
)
def alpha_dual_coef(optimum: Solution, alpha_star: Vector | None = None) -> Vector | None:
    alpha = _sparse(optimum, alpha_star)
    y = optimum.problem.y
    signed = (alpha * y)[np.argsort(y, kind="stable")]
    return None if alpha.all() else signed[signed != 0]


@mistake(
    "Your α solves the dual with the labels left out of the quadratic term.",
    hint="Entry (i, j) of that matrix is yᵢyⱼ times the inner product of points i and j.",
    recognises=_solves(_unlabelled),
)
def alpha_labels_left_out(optimum: Solution) -> Vector | None:
    return _alpha(optimum, _unlabelled)


def _is_halved(answer: Vector, optimum: Solution, rounding: float = 0.0) -> bool:
    return is_optimal(optimum, 2 * answer, 2 * rounding)


@mistake(
    "Your α is half of an optimum, as happens when the ½ is dropped from the quadratic term.",
    hint="Many QP solvers supply the ½ themselves; a hand-written objective or gradient does not.",
    recognises=_is_halved,
)
def alpha_half_dropped(optimum: Solution) -> Vector:
    return optimum.alpha / 2


def _is_doubled(answer: Vector, optimum: Solution, rounding: float = 0.0) -> bool:
    return is_optimal(optimum, answer / 2, rounding / 2)


@mistake(
    "Your α is twice an optimum, as happens when the ½ in the quadratic term is applied twice.",
    hint="Does your solver already put ½ in front of the matrix that you give it?",
    recognises=_is_doubled,
)
def alpha_half_twice(optimum: Solution) -> Vector:
    return 2 * optimum.alpha


@mistake(
    "Your α solves the dual with the extra constraint Σαᵢyᵢ = 0.",
    hint="That constraint comes from the bias b, and this classifier has none. scikit-learn's SVC fits one.",
    recognises=_solves(_biased),
)
def alpha_bias_added(optimum: Solution) -> Vector | None:
    return _alpha(optimum, _biased)


@mistake(
    "Your α solves the dual without the constraint Σαᵢyᵢ = 0.",
    hint="Set the derivative of the Lagrangian in b to zero.",
    recognises=_solves(_unbiased),
)
def alpha_bias_left_out(optimum: Solution) -> Vector | None:
    return _alpha(optimum, _unbiased)


@mistake(
    "Your α solves the dual without the upper bound αᵢ ≤ C.",
    hint="Set the derivative of the Lagrangian in ξᵢ to zero.",
    recognises=_solves(_uncapped),
)
def alpha_no_upper_bound(optimum: Solution) -> Vector | None:
    return _alpha(optimum, _uncapped)


@mistake(
    "Your α solves the dual with the extra bound αᵢ ≤ 1.",
    hint="An upper bound belongs to the soft margin. The hard margin asks only for α ≥ 0.",
    recognises=_solves(_capped),
)
def alpha_upper_bound_added(optimum: Solution) -> Vector | None:
    return _alpha(optimum, _capped)


@mistake(
    "Your α solves the problem for the transpose of X.",
    hint="Check whether a point is a row or a column here. The Gram matrix must be n×n.",
    recognises=_solves(_transposed),
)
def alpha_x_transposed(optimum: Solution) -> Vector | None:
    return _alpha(optimum, _transposed)


@mistake(
    "Your α solves the dual for KᵀK: you treated K as a matrix of points.",
    hint="K already holds the inner products, so it takes the place of the whole of XᵀX.",
    recognises=_solves(_squared),
)
def alpha_kernel_as_data(optimum: Solution) -> Vector | None:
    return _alpha(optimum, _squared)


def _is_close(answer: Vector, optimum: Solution) -> bool:
    if answer.shape != optimum.alpha.shape or violation(optimum, answer) > SOLVER_TOLERANCE:
        return False
    return shortfall(optimum, answer) <= SOLVER_TOLERANCE or progress(optimum, answer) >= 0.8


@mistake(
    "Your α is feasible and near the optimum but not at it, as when a solver stops too soon.",
    hint="Stop on a tight test of optimality, not after a fixed number of steps.",
    recognises=_is_close,
)
def alpha_not_converged(optimum: Solution) -> Vector | None:
    """Projected gradient ascent, stopped once it has come nine tenths of the way."""
    problem = optimum.problem
    if problem.bias:
        return None
    alpha, step = np.zeros(len(problem.y)), 1 / float(np.trace(problem.Q))
    for _ in range(2000):
        alpha[:] = np.clip(alpha + step * (1 - problem.Q @ alpha), 0, problem.C)
        if progress(optimum, alpha) >= 0.9:
            return alpha
    return None
