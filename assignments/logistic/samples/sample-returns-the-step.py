"""A made-up student. Returns the change in θ, and not the next θ."""

import numpy as np


def newton_step(X, y, theta, lam):
    p = 1 / (1 + np.exp(-X @ theta))
    H = X.T @ np.diag(p * (1 - p)) @ X + lam * np.eye(len(theta))
    return -np.linalg.solve(H, X.T @ (p - y) + lam * theta)
