"""Solving the dual: an interior-point method finds the active set, and linear algebra finishes."""

from collections.abc import Iterator

import numpy as np
import piqp

from reference.arrays import Indices, Vector
from reference.problem import Problem, Solution, bias_interval, certify

# Below this many points, importing scipy.sparse costs more than the dense factorisations.
SPARSE_FROM = 300
POLISHES = 30


def certified(problem: Problem) -> Solution | None:
    """The optimum, or None if none could be certified."""
    for unit in _units(problem):
        alpha, distance = _interior_point(problem, unit)
        if not (np.isfinite(alpha).all() and np.isfinite(distance).all()):
            continue
        for candidate in _polished(problem, alpha, distance):
            if solution := certify(problem, candidate):
                return solution
    return None


def _units(problem: Problem) -> Iterator[float]:
    """Guesses at the size of α. The first serves unless the margin is thin for the spread of the data."""
    natural = 1 / (float(np.diag(problem.K).mean()) or 1.0)
    yield from dict.fromkeys(min(problem.C, natural * factor) for factor in (1, 1e3, 1e6))


def _interior_point(problem: Problem, unit: float) -> tuple[Vector, Vector]:
    """An approximate α, and its multipliers' estimate of yᵢf(xᵢ) − 1."""
    y, X, n = problem.y, problem.X, len(problem.y)
    balance = y[None, :] if problem.bias else np.zeros((0, n))
    lower, upper, linear = np.zeros(n), np.full(n, problem.C / unit), -np.ones(n)
    if X is not None and n >= max(SPARSE_FROM, 4 * X.shape[1]):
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
    solver.settings.eps_abs = solver.settings.eps_duality_gap_abs = 1e-10
    solver.settings.eps_rel = solver.settings.eps_duality_gap_rel = 1e-11
    solver.settings.max_iter = 100
    solver.setup(P, linear, A, np.zeros(A.shape[0]), None, None, None, lower, upper)
    solver.solve()
    return unit * solver.result.x[:n], (solver.result.z_bl - solver.result.z_bu)[:n]


def _polished(problem: Problem, alpha: Vector, distance: Vector) -> Iterator[Vector]:
    """Candidates that lie exactly on their bounds, each from a better guess at the active set."""
    C, size = problem.C, float(np.abs(alpha).max())
    zero = alpha <= size * distance
    full = ~zero & (C - alpha <= -size * distance)
    for _ in range(POLISHES):
        free = ~zero & ~full
        alpha = _stationary(problem, np.where(zero, 0.0, np.where(full, C, alpha)), np.flatnonzero(free))
        dust = 1e-12 * np.abs(alpha).max()
        under, over = free & (alpha <= dust), free & (alpha >= C - dust)
        if under.any() or over.any():
            zero, full = zero | under, full | over
            continue
        yield alpha
        low, high = bias_interval(problem, alpha)
        b = np.mean((problem.y - problem.K @ (alpha * problem.y))[free]) if free.any() else (low + high) / 2
        if not np.isfinite(b):
            return
        excess = problem.Q @ alpha + problem.y * b * problem.bias - 1
        violation = np.where(zero, -excess, np.where(full, excess, 0.0))
        worst = int(violation.argmax())
        if not violation[worst] > 0:
            return
        zero[worst] = full[worst] = False


def _stationary(problem: Problem, alpha: Vector, free: Indices) -> Vector:
    """The least change to the free αᵢ that puts their points on the margin."""
    if not free.size:
        return alpha
    Q, y = problem.Q, problem.y
    system, target = Q[np.ix_(free, free)], 1 - Q[free] @ alpha
    if problem.bias:
        weight = float(np.diag(system).mean()) or 1.0
        border = weight * y[free]
        system = np.block([[system, border[:, None]], [border, 0.0]])
        target = np.append(target, -weight * (y @ alpha))
    moved = alpha.copy()
    moved[free] += np.linalg.lstsq(system, target, rcond=1e-13)[0][: free.size]
    return moved
