"""SLSQP with its default settings and no gradients."""

import numpy as np
from scipy.optimize import minimize


def kernel_dual(K, y):
    Q, n = np.outer(y, y) * K, len(y)
    return minimize(lambda a: a @ Q @ a / 2 - a.sum(), np.zeros(n), method="SLSQP", bounds=[(0, None)] * n).x


def soft_margin(X, y, C):
    n, d = X.shape
    found = minimize(
        lambda v: v[:d] @ v[:d] / 2 + C * v[d + 1 :].sum(),
        np.zeros(d + 1 + n),
        method="SLSQP",
        bounds=[(None, None)] * (d + 1) + [(0, None)] * n,
        constraints={"type": "ineq", "fun": lambda v: y * (X @ v[:d] + v[d]) - 1 + v[d + 1 :]},
    )
    return found.x[:d], found.x[d]
