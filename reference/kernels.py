"""Kernels. Each takes n and m points in rows and gives the n×m matrix of k(xᵢ, zⱼ)."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from reference.arrays import Matrix, Vector

Kernel: TypeAlias = Callable[[Matrix, Matrix], Matrix]

_BLOCK = 24_000  # entries at a time, so that they stay in the cache


def linear_kernel(X: Matrix, Z: Matrix) -> Matrix:
    """k(x, z) = x·z."""
    return X @ Z.T


def polynomial_kernel(X: Matrix, Z: Matrix, degree: int = 2, offset: float = 1) -> Matrix:
    """k(x, z) = (offset + x·z)^degree."""
    return (offset + X @ Z.T) ** degree


def rbf_kernel(X: Matrix, Z: Matrix, gamma: float = 1.0) -> Matrix:
    """k(x, z) = exp(−γ‖x − z‖²)."""
    K, step = np.empty((len(X), len(Z))), _BLOCK // max(len(Z), 1) + 1
    blocks = [slice(start, start + step) for start in range(0, len(X), step)]
    if K.size > _BLOCK and gamma > 0:
        near, other = (np.sqrt(2 * gamma) * (each - X.mean(axis=0)) for each in (X, Z))
        halves, other_halves = np.square(near).sum(axis=1) / 2, np.square(other).sum(axis=1) / 2
        # Expanding the square is far quicker, but loses the digits of close points far from the centre.
        if halves.max() + other_halves.max() < 200:
            np.matmul(near, other.T.copy(), out=K)
            for rows in blocks:
                K[rows] -= np.add.outer(halves[rows], other_halves)
                np.exp(np.minimum(K[rows], 0, out=K[rows]), out=K[rows])
            return K
    columns = Z.T.copy()
    for rows in blocks:
        squared = sum(np.subtract.outer(x, z) ** 2 for x, z in zip(X[rows].T, columns, strict=True))
        K[rows] = np.exp(-gamma * squared)
    return K


def quadratic_features(x: Vector) -> Vector:
    """A φ: R² → R⁶ with φ(x)·φ(z) = (1 + x·z)²."""
    x1, x2 = x
    root = np.sqrt(2)
    return np.array([1, root * x1, root * x2, x1**2, root * x1 * x2, x2**2])
