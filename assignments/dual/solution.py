"""A model submission for the assignment `dual`."""

import numpy as np

X = np.array([[1.0, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1.0, 1, 1, -1, -1, -1])


def solve_dual(X, y):
    """Coordinate ascent: maximise over the α that is furthest from optimal, and repeat."""
    Q = np.outer(y, y) * (X.T @ X)
    alpha = np.zeros(len(y))
    for _ in range(100_000):
        gradient = 1 - Q @ alpha
        # An α at 0 whose gradient points below 0 has nowhere to go.
        unmet = np.where(alpha > 0, np.abs(gradient), gradient)
        i = unmet.argmax()
        if unmet[i] < 1e-9:
            break
        alpha[i] = max(0.0, alpha[i] + gradient[i] / Q[i, i])
    return alpha


def predict(w, X):
    return np.where(w @ X >= 0, 1, -1)


alpha_star = solve_dual(X, y)
w_star = X @ (y * alpha_star)
support_vectors = np.flatnonzero(alpha_star > 1e-3 * alpha_star.max()) + 1
on_margin = np.flatnonzero(np.isclose(y * (w_star @ X), 1)) + 1
margin = 1 / np.linalg.norm(w_star)
slackness = ["a", "c"]

dual_derivation = r"""
Put w = XYα into the Lagrangian. Since Y is diagonal, Yᵀ = Y, and so
L = ½(XYα)ᵀ(XYα) + αᵀ1 − αᵀYXᵀ(XYα)
  = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα
  = αᵀ1 − ½αᵀYᵀXᵀXYα.
"""
