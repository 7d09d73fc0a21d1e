"""Support vector machines: a certified optimum, or a named refusal."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Vector
from reference.problem import NotCertified, NotSeparable, Problem, Solution
from reference.quadratic import certified
from reference.spectra import is_nearly_semi_definite, symmetric


def solve_svm(X: ArrayLike, y: ArrayLike, C: float = np.inf, *, bias: bool = True) -> Solution:
    """Minimise ½‖w‖² + CΣξᵢ over the rows of X. The default C gives the hard margin."""
    X, y = np.array(X, dtype=float), np.array(y, dtype=float)
    if X.ndim != 2 or X.size == 0 or not np.isfinite(X).all():
        raise ValueError("X must be a matrix of finite numbers, with a point in each row.")
    # A bias absorbs any shift, and the Gram matrix of data far from the origin has few digits to spare.
    centre = X.mean(axis=0) if bias else np.zeros(X.shape[1])
    centred = X - centre
    solution = _solve(Problem(centred @ centred.T, y, float(C), bias, centred))
    if not bias:
        return solution
    shift = float(solution.w @ centre)
    low, high = solution.b_interval
    moved = replace(solution, problem=Problem(X @ X.T, y, float(C), bias, X))
    moved = replace(moved, b_interval=(low - shift, high - shift))
    if np.abs(y * (X @ moved.w + moved.b) - solution.margins).max() > 1e-6:
        raise NotCertified("The data lie too far from the origin for b to be accurate. Centre them.")
    return moved


def solve_kernel_svm(K: ArrayLike, y: ArrayLike, C: float = np.inf, *, bias: bool = True) -> Solution:
    """The same problem, from the n×n matrix K of a kernel on the training points."""
    K = symmetric(K)
    if not is_nearly_semi_definite(K):
        raise ValueError("K must be positive semi-definite.")
    return _solve(Problem(K, np.array(y, dtype=float), float(C), bias))


def _solve(problem: Problem) -> Solution:
    if solution := certified(problem):
        return solution
    if np.isinf(problem.C) and (witness := _farkas(problem)) is not None:
        place = "" if problem.bias else " through the origin"
        raise NotSeparable(f"No hyperplane{place} separates the data. Give a finite C.", witness)
    raise NotCertified("No solution could be certified. Rescale the features, or lower C.")


def _farkas(problem: Problem) -> Vector | None:
    """Weights under which the signed points cancel. They exist exactly when nothing separates the data."""
    from scipy.optimize import linprog

    y = problem.y
    signed = (problem.K if problem.X is None else problem.X).T * y
    if problem.bias:
        signed = np.vstack([signed, y])
    size = np.abs(signed).max(axis=1, keepdims=True)
    signed = signed / np.where(size > 0, size, 1.0)
    system, target = np.vstack([signed, np.ones(len(y))]), np.append(np.zeros(len(signed)), 1.0)
    found = linprog(np.zeros(len(y)), A_eq=system, b_eq=target, bounds=(0, None), method="highs")
    if found.status != 0:
        return None
    # The LP's own tolerance would call a thin margin inseparable, so its vertex is checked to 13 digits.
    witness, used = np.zeros(len(y)), found.x > 0
    witness[used] = np.maximum(0, np.linalg.lstsq(system[:, used], target, rcond=None)[0])
    return witness if np.abs(system @ witness - target).max() <= 1e-13 else None
