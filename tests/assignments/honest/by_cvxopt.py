"""cvxopt on the dual, with its default tolerances."""

import numpy as np
from cvxopt import matrix, solvers

solvers.options["show_progress"] = False


def kernel_dual(K, y):
    n = len(y)
    return solvers.qp(
        matrix(np.outer(y, y) * K), matrix(-np.ones(n)), matrix(-np.eye(n)), matrix(np.zeros(n))
    )["x"]


def soft_margin(X, y, C):
    n = len(y)
    P, G, h = (
        np.outer(y, y) * (X @ X.T),
        np.vstack([-np.eye(n), np.eye(n)]),
        np.r_[np.zeros(n), np.full(n, C)],
    )
    alpha = np.ravel(solvers.qp(*map(matrix, (P, -np.ones(n), G, h, y[None, :], 0.0)))["x"])
    w = (alpha * y) @ X
    free = (alpha > 1e-3 * C) & (alpha < 0.999 * C)
    if free.any():
        return w, np.mean(y[free] - X[free] @ w)
    return w, min(y - X @ w, key=lambda b: np.maximum(0, 1 - y * (X @ w + b)).sum())
