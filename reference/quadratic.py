"""From an estimate to the optimum: linear algebra puts each αᵢ on a bound, or its point on the margin."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import numpy as np

from reference.arrays import Indices, Matrix, Vector
from reference.estimates import Estimate, estimates, scaled_primal
from reference.problem import CERTIFIED, Problem, Solution, bias_interval, certify

POLISHES = 30
LARGE_SYSTEM = 100


def certified(problem: Problem) -> Solution | None:
    """The optimum, or None if none could be certified."""
    for estimate in estimates(problem):
        if not all(np.isfinite(part).all() for part in estimate if part is not None):
            continue
        for alpha, w in chain(_polished(problem, estimate), _with_w_kept(problem, estimate)):
            if solution := certify(problem, alpha, w):
                return solution
    return None


def _polished(problem: Problem, estimate: Estimate) -> Iterator[tuple[Vector, Vector | None]]:
    """Candidates that lie exactly on their bounds, each from a better guess at the active set."""
    alpha, distance, w = estimate
    y, C, size = problem.y, problem.C, float(np.abs(alpha).max())
    zero = alpha <= size * distance
    full = ~zero & (C - alpha <= -size * distance)
    for _ in range(POLISHES):
        free = ~zero & ~full
        alpha = np.where(zero, 0.0, np.where(full, C, alpha))
        if w is None:
            alpha = _stationary(problem, alpha, np.flatnonzero(free))
        elif alpha.any():
            alpha, w = _stationary_with_w(problem, alpha, w, np.flatnonzero(free))
        dust = 1e-12 * np.abs(alpha).max() if w is None else 0.0
        under, over = free & (alpha <= dust), free & (alpha >= C - dust)
        if under.any() or over.any():
            zero, full = zero | under, full | over
            continue
        scores = problem.scores(alpha, w)
        b = np.mean((y - scores)[free]) if free.any() else sum(bias_interval(problem, alpha, scores)) / 2
        if not np.isfinite(b):
            return
        excess = y * (scores + b * problem.bias) - 1
        violation = np.where(zero, -excess, np.where(full, excess, 0.0))
        worst = int(violation.argmax())
        if violation[worst] <= 2 * CERTIFIED:
            yield alpha, w
        if not violation[worst] > 0:
            return
        zero[worst] = full[worst] = False


def _stationary(problem: Problem, alpha: Vector, free: Indices) -> Vector:
    """The least change to the free αᵢ that puts their points on the margin."""
    if not free.size:
        return alpha
    y, rows = problem.y, problem.K[free]
    system, target = rows[:, free] * np.outer(y[free], y[free]), 1 - y[free] * (rows @ (alpha * y))
    if problem.bias:
        weight = float(np.diag(system).mean()) or 1.0
        border = weight * y[free]
        system = np.block([[system, border[:, None]], [border, 0.0]])
        target = np.append(target, -weight * (y @ alpha))
    moved = alpha.copy()
    moved[free] += _least_step(system, target, float(np.abs(alpha).max()))[: free.size]
    return moved


def _stationary_with_w(problem: Problem, alpha: Vector, w: Vector, free: Indices) -> tuple[Vector, Vector]:
    """The same, with w as an unknown of its own and each feature in its own units."""
    d, unit = len(w), float(np.abs(alpha).max())
    scales, signed, curvature = scaled_primal(problem, unit)
    rows = signed[free]
    system = np.block([[np.diag(curvature), -rows.T], [rows, np.zeros((free.size, free.size))]])
    u, moved = np.r_[w * scales, np.zeros(int(problem.bias))], alpha.copy()
    for _ in range(2):  # the second step removes the rounding of the first
        target = np.r_[moved / unit @ signed - curvature * u, 1 - rows @ u]
        step = _least_step(system, target, 0.0)
        u += step[: len(u)]
        moved[free] += unit * step[len(u) :]
    return moved, u[:d] / scales


def _with_w_kept(problem: Problem, estimate: Estimate) -> Iterator[tuple[Vector, Vector]]:
    """Where more points all but touch the margin than can lie on it, w stays, and α is fitted to it."""
    alpha, distance, w = estimate
    if w is None or not (unit := float(alpha.max())) > 0:
        return
    scales, signed, curvature = scaled_primal(problem, unit)
    pull = curvature * np.r_[w * scales, np.zeros(int(problem.bias))]
    bound = np.where(distance > 0, 0.0, problem.C)
    alpha = np.where(np.abs(distance) < CERTIFIED / 4, np.clip(alpha, 0, problem.C), bound)
    for _ in range(2 if np.isfinite(alpha).all() else 0):
        room = np.minimum(alpha, problem.C - alpha)
        step = np.linalg.lstsq(signed.T * room, unit * pull - alpha @ signed, rcond=None)[0]
        alpha = np.clip(alpha + room * step, 0, problem.C)
    yield alpha, w


def _least_step(system: Matrix, target: Vector, reach: float) -> Vector:
    """Elimination is quicker, but a singular system can send it anywhere: then beyond `reach`."""
    if len(system) > LARGE_SYSTEM:
        with suppress(np.linalg.LinAlgError):
            if np.abs(step := np.linalg.solve(system, target))[:-1].max() < reach:
                return np.asarray(step, dtype=float)
    return np.asarray(np.linalg.lstsq(system, target, rcond=1e-13)[0], dtype=float)
