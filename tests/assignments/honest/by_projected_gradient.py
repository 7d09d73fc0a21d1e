"""Projected gradient ascent on the dual, run until it stops moving."""

import numpy as np


def kernel_dual(K, y):
    Q, alpha = np.outer(y, y) * K, np.zeros(len(y))
    step = 1 / np.linalg.eigvalsh(Q)[-1]
    for _ in range(20_000):
        alpha, last = np.maximum(0, alpha + step * (1 - Q @ alpha)), alpha
        if np.abs(alpha - last).max() < 1e-7:
            break
    return alpha


def project(v, y, C):
    """The nearest α in the box with Σαy = 0, which is linear in the shift between its corners."""
    corners = np.sort(np.r_[y * v, y * (v - C)])
    balance = np.clip(v - np.outer(corners, y), 0, C) @ y
    return np.clip(v - np.interp(0, -balance, corners) * y, 0, C)


def soft_margin(X, y, C):
    centred = X - X.mean(axis=0)
    Q, alpha = np.outer(y, y) * (centred @ centred.T), np.zeros(len(y))
    step = 1 / np.linalg.eigvalsh(Q)[-1]
    for _ in range(3000):
        alpha, last = project(alpha + step * (1 - Q @ alpha), y, C), alpha
        if np.abs(alpha - last).max() < 1e-6 * C:
            break
    w = (alpha * y) @ X
    return w, min(y - X @ w, key=lambda b: np.maximum(0, 1 - y * (X @ w + b)).sum())
