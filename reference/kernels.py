"""Kernels. Each takes n and m points in rows and gives the n×m matrix of k(xᵢ, zⱼ)."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from reference.arrays import Matrix, Vector

Kernel: TypeAlias = Callable[[Matrix, Matrix], Matrix]


def linear_kernel(X: Matrix, Z: Matrix) -> Matrix:
    """k(x, z) = x·z."""
    return X @ Z.T


def polynomial_kernel(X: Matrix, Z: Matrix, degree: int = 2, offset: float = 1) -> Matrix:
    """k(x, z) = (offset + x·z)^degree."""
    return (offset + X @ Z.T) ** degree


def rbf_kernel(X: Matrix, Z: Matrix, gamma: float = 1.0) -> Matrix:
    """k(x, z) = exp(−γ‖x − z‖²)."""
    # Expanding the square would lose the digits of points that are close together and far from the origin.
    squared = sum((np.subtract.outer(x, z) ** 2 for x, z in zip(X.T, Z.T, strict=True)), np.zeros((1, 1)))
    return np.asarray(np.exp(-gamma * squared), dtype=float)


def quadratic_features(x: Vector) -> Vector:
    """A φ: R² → R⁶ with φ(x)·φ(z) = (1 + x·z)²."""
    x1, x2 = x
    root = np.sqrt(2)
    return np.array([1, root * x1, root * x2, x1**2, root * x1 * x2, x2**2])
