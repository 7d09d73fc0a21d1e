"""Three ways to come close to the optimum: close enough to tell which points lie on the margin."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import piqp

from reference.arrays import Indices, Matrix, Vector
from reference.problem import Problem, bias_interval, feature_sizes

# Below this many points, dense factorisations cost less than importing scipy.sparse or stepping in Python.
MANY_POINTS = 300
STEPS_FOR_EACH_POINT = 1.5
CHUNK, MOST_CHUNKS = 120, 60


class Estimate(NamedTuple):
    alpha: Vector
    distance: Vector  # about yᵢf(xᵢ) − 1
    w: Vector | None = None


def estimates(problem: Problem) -> Iterator[Estimate]:
    """The likeliest first. Each is computed only if those before it led nowhere."""
    if problem.X is None:
        routes = [by_parts, by_dual] if len(problem.y) >= MANY_POINTS else [by_dual]
    else:
        sizes = feature_sizes(problem.X)
        routes = [by_primal, by_dual] if sizes.max() > 1e3 * sizes.min() else [by_dual, by_primal]
    for route in routes:
        yield from route(problem)


def by_dual(problem: Problem) -> Iterator[Estimate]:
    """An interior-point method, with guesses at the size of α. The first serves unless the margin is thin."""
    natural = 1 / (float(np.diag(problem.K).mean()) or 1.0)
    for unit in dict.fromkeys(min(problem.C, natural * factor) for factor in (1, 1e3, 1e6)):
        yield _dual(problem, unit)


def by_primal(problem: Problem) -> Iterator[Estimate]:
    """An interior-point method that never forms XXᵀ, in which a large feature drowns a small one."""
    assert problem.X is not None
    # α is about 1/size², for the size of the smallest feature that the solution needs.
    needed = np.unique(10 ** np.floor(np.log10(feature_sizes(problem.X))))
    for unit in dict.fromkeys(min(problem.C, size**-2) for size in needed):
        yield (found := _primal(problem, unit))
        # Beside a large feature, a point can be held on the margin by an αᵢ that looks like 0.
        yield found._replace(distance=found.distance / 1000)


def by_parts(problem: Problem) -> Iterator[Estimate]:
    """For a large kernel matrix, of which it never factorises more than a corner.

    Steps of two points come close quickly, and then crawl if K is ill-conditioned. So they are followed by
    exact solutions for a chunk: the points that are off their bounds, and those least content on them.
    """
    y, C = problem.y, problem.C
    alpha = _pairwise(problem)
    tolerance = 2e-3
    for _ in range(MOST_CHUNKS):
        scores = problem.scores(alpha)
        distance = y * (scores + sum(bias_interval(problem, alpha, scores)) / 2) - 1
        free = (alpha > 0) & (alpha < C)
        violation = np.where(free, np.abs(distance), np.where(alpha > 0, distance, -distance))
        if violation.max() < tolerance:
            yield Estimate(alpha, np.where(free, 0.0, distance))
            tolerance = min(tolerance, violation.max()) / 100
        if not violation.max() > 1e-10 or 2 * free.sum() > len(y):
            return
        chunk = np.argsort(np.where(free, -np.inf, -violation))[: free.sum() + CHUNK]
        alpha[chunk] = _best_for(problem, alpha, scores, chunk)


def _pairwise(problem: Problem) -> Vector:
    """Sequential minimal optimisation, which reads two rows of K at each step.

    It moves βᵢ = αᵢyᵢ up for the point that wants it most, and down for the partner that gains most.
    Without a bias, one βᵢ moves alone.
    """
    K, y = problem.K, problem.y
    top, bottom = np.where(y > 0, problem.C, 0.0), np.where(y > 0, 0.0, -problem.C)
    diagonal = np.diag(K) / 2 + 1e-12 * (float(np.diag(K).max()) or 1.0)
    beta, pull = np.zeros(len(y)), y.copy()  # the gradient of D in β
    no_rise, no_fall = np.where(y > 0, 0.0, np.inf), np.where(y > 0, np.inf, 0.0)
    for _ in range(int(STEPS_FOR_EACH_POINT * len(y))):
        i, falling = (pull - no_rise).argmax(), pull + no_fall
        j = falling.argmin()
        high, low = pull[i] - no_rise[i], falling[j]
        if (high - low if problem.bias else max(high, -low)) < 1e-3:
            break
        if problem.bias:
            halved = np.abs(diagonal + diagonal[i] - K[i])  # the curvature along each pair
            j = ((high - falling) / np.sqrt(halved)).argmax()
            step = min((high - pull[j]) / (2 * halved[j]), top[i] - beta[i], beta[j] - bottom[j])
            moves = [(i, step), (j, -step)]
        else:
            i = i if high > -low else j
            moves = [(i, pull[i] / (2 * diagonal[i]))]
        for k, change in moves:
            moved = min(max(beta[k] + change, bottom[k]), top[k])
            pull -= (moved - beta[k]) * K[k]
            beta[k] = moved
            no_rise[k], no_fall[k] = np.inf if moved == top[k] else 0.0, np.inf if moved == bottom[k] else 0.0
    return np.abs(beta)


def _best_for(problem: Problem, alpha: Vector, scores: Vector, chunk: Indices) -> Vector:
    """The best αᵢ for these points, while the others stay as they are."""
    y, C, unit = problem.y[chunk], problem.C, float(alpha.max())
    Q, rows = problem.K[np.ix_(chunk, chunk)] * np.outer(y, y), int(problem.bias)
    linear = y * scores[chunk] - Q @ alpha[chunk] - 1
    balance = np.full(rows, (y @ alpha[chunk] - problem.y @ alpha) / unit)
    solver = piqp.DenseSolver()
    _tighten(solver.settings)
    P, A = np.asfortranarray(unit * Q), np.asfortranarray(y[None, :][:rows])
    solver.setup(P, linear, A, balance, None, None, None, np.zeros(len(y)), np.full(len(y), C / unit))
    solver.solve()
    x, distance = solver.result.x, solver.result.z_bl - solver.result.z_bu
    return np.where(x <= distance, 0.0, np.where(C / unit - x <= -distance, C, np.clip(unit * x, 0, C)))


def _tighten(settings: Any) -> None:
    settings.eps_abs = settings.eps_duality_gap_abs = 1e-10
    settings.eps_rel = settings.eps_duality_gap_rel = 1e-11
    settings.max_iter = 100


def _dual(problem: Problem, unit: float) -> Estimate:
    y, X, n = problem.y, problem.X, len(problem.y)
    balance = y[None, :] if problem.bias else np.zeros((0, n))
    lower, upper, linear = np.zeros(n), np.full(n, problem.C / unit), -np.ones(n)
    if X is not None and n >= max(MANY_POINTS, 4 * X.shape[1]):
        from scipy import sparse

        # With w as a variable beside α, nothing n×n is factorised.
        d = X.shape[1]
        solver = piqp.SparseSolver()
        P = sparse.diags(np.r_[np.zeros(n), np.ones(d)], format="csc")
        rows = np.block([[np.sqrt(unit) * X.T * y, -np.eye(d)], [balance, np.zeros((len(balance), d))]])
        A = sparse.csc_matrix(rows)
        lower, upper = np.r_[lower, np.full(d, -np.inf)], np.r_[upper, np.full(d, np.inf)]
        linear = np.r_[linear, np.zeros(d)]
    else:
        solver = piqp.DenseSolver()
        P, A = np.asfortranarray(unit * problem.Q), np.asfortranarray(balance)
    _tighten(solver.settings)
    solver.setup(P, linear, A, np.zeros(A.shape[0]), None, None, None, lower, upper)
    solver.solve()
    return Estimate(unit * solver.result.x[:n], (solver.result.z_bl - solver.result.z_bu)[:n])


def scaled_primal(problem: Problem, unit: float) -> tuple[Vector, Matrix, Vector]:
    """The scale of each feature; and the constraints' rows and the objective's curvature, in (scale·w, b).

    With α in units of `unit`, no coefficient exceeds 1.
    """
    assert problem.X is not None
    scales, ones = np.maximum(feature_sizes(problem.X), unit**-0.5), int(problem.bias)
    signed = problem.y[:, None] * np.column_stack([problem.X / scales, np.ones((len(problem.y), ones))])
    return scales, signed, np.r_[1 / (unit * scales**2), np.zeros(ones)]


def _primal(problem: Problem, unit: float) -> Estimate:
    """Over (w, b, ξ), subject to yᵢ(w·xᵢ + b) + ξᵢ ≥ 1."""
    from scipy import sparse

    scales, signed, curvature = scaled_primal(problem, unit)
    n, free = signed.shape
    slacks = n if np.isfinite(problem.C) else 0
    P = sparse.diags(np.r_[curvature, np.zeros(slacks)], format="csc")
    linear = np.r_[np.zeros(free), np.full(slacks, problem.C / unit)]
    G = sparse.hstack([signed, sparse.identity(n)] if slacks else [sparse.csc_matrix(signed)], format="csc")
    lower = np.r_[np.full(free, -np.inf), np.zeros(slacks)]
    solver = piqp.SparseSolver()
    _tighten(solver.settings)
    solver.setup(P, linear, None, None, G, np.ones(n), None, lower, None)
    solver.solve()
    found = solver.result
    return Estimate(unit * found.z_l, signed @ found.x[:free] - 1, found.x[: len(scales)] / scales)
