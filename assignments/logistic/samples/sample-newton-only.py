"""A made-up student. Writes the step, and stops."""

import numpy as np


def newton_step(X, y, theta, lam):
    p = 1 / (1 + np.exp(-X @ theta))
    H = X.T @ np.diag(p * (1 - p)) @ X + lam * np.eye(len(theta))
    return theta - np.linalg.inv(H) @ (X.T @ (p - y) + lam * theta)
