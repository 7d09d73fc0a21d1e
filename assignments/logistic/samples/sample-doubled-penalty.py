"""A made-up student. Differentiates λ‖θ‖², without the half."""

import numpy as np


def newton_step(X, y, theta, lam):
    p = 1 / (1 + np.exp(-X @ theta))
    H = X.T @ np.diag(p * (1 - p)) @ X + 2 * lam * np.eye(len(theta))
    return theta - np.linalg.solve(H, X.T @ (p - y) + 2 * lam * theta)
