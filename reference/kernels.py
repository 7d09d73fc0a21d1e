"""Kernels. Each takes n and m points in rows and gives the n×m matrix of k(xᵢ, zⱼ)."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from reference.arrays import Matrix, Vector

Kernel: TypeAlias = Callable[[Matrix, Matrix], Matrix]

_BLOCK = 12_000  # entries at a time, so that they stay in the cache


def linear_kernel(X: Matrix, Z: Matrix) -> Matrix:
    """k(x, z) = x·z."""
    return X @ Z.T


def polynomial_kernel(X: Matrix, Z: Matrix, degree: int = 2, offset: float = 1) -> Matrix:
    """k(x, z) = (offset + x·z)^degree."""
    return (offset + X @ Z.T) ** degree


def rbf_kernel(X: Matrix, Z: Matrix, gamma: float = 1.0) -> Matrix:
    """k(x, z) = exp(−γ‖x − z‖²)."""
    K, centre = np.empty((len(X), len(Z))), X.sum(axis=0) / max(len(X), 1)
    near, other = X - centre, np.ascontiguousarray((Z - centre).T)
    norms, other_norms = np.square(near).sum(axis=1), np.square(other).sum(axis=0)
    # Expanding the square is far quicker, but loses the digits of close points that are far from the centre.
    expands = K.size > _BLOCK and abs(gamma) * (norms.max() + other_norms.max()) < 200
    columns, step = np.ascontiguousarray(Z.T), _BLOCK // max(len(Z), 1) + 1
    for rows in (slice(start, start + step) for start in range(0, len(X), step)):
        if expands:
            squared = np.maximum(np.add.outer(norms[rows], other_norms) - 2 * near[rows] @ other, 0)
        else:
            squared = sum(np.subtract.outer(x, z) ** 2 for x, z in zip(X[rows].T, columns, strict=True))
        np.exp(-gamma * squared, out=K[rows])
    return K


def quadratic_features(x: Vector) -> Vector:
    """A φ: R² → R⁶ with φ(x)·φ(z) = (1 + x·z)²."""
    x1, x2 = x
    root = np.sqrt(2)
    return np.array([1, root * x1, root * x2, x1**2, root * x1 * x2, x2**2])
