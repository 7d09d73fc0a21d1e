"""What the eigenvalues of a symmetric matrix say about it."""

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Vector


def eigenvalues(A: ArrayLike) -> Vector:
    """In ascending order. Those that rounding cannot tell from 0 are exactly 0."""
    A = np.asarray(A, dtype=float)
    if A.ndim != 2 or A.shape[0] != A.shape[1] or A.size == 0 or not np.isfinite(A).all():
        raise ValueError("A must be a square matrix of finite numbers.")
    if np.abs(A - A.T).max() > 1e-12 * np.abs(A).max():
        raise ValueError("A must be symmetric.")
    values = np.linalg.eigvalsh(A)
    noise = 8 * len(A) * np.finfo(float).eps * np.abs(values).max()
    return np.where(np.abs(values) <= noise, 0.0, values)


def by_signs(values: Vector) -> str:
    """The definiteness of a matrix that has these eigenvalues."""
    if (values > 0).all():
        return "positive definite"
    if (values < 0).all():
        return "negative definite"
    if (values >= 0).all():
        return "positive semi-definite"
    if (values <= 0).all():
        return "negative semi-definite"
    return "indefinite"


def definiteness(A: ArrayLike) -> str:
    """The strongest description of a symmetric A. The zero matrix is called positive semi-definite."""
    return by_signs(eigenvalues(A))
