"""What the eigenvalues of a symmetric matrix say about it."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from reference.arrays import Matrix, Vector

BLOCK = 256  # of a large matrix, as much as stays in the cache while it is transposed


def _upper_blocks(n: int) -> Iterator[tuple[slice, slice]]:
    return combinations_with_replacement([slice(start, start + BLOCK) for start in range(0, n, BLOCK)], 2)


def symmetric(A: ArrayLike) -> Matrix:
    """A copy of A without the asymmetry of rounding."""
    A = np.array(A, dtype=float, order="C")
    if (
        A.ndim != 2
        or A.shape[0] != A.shape[1]
        or A.size == 0
        or not np.isfinite(size := max(A.max(), -A.min()))
    ):
        raise ValueError("A must be a square matrix of finite numbers.")
    for rows, columns in _upper_blocks(len(A)):
        upper, lower = A[rows, columns], A[columns, rows].T
        if not np.array_equal(upper, lower):
            if np.abs(upper - lower).max() > 1e-12 * size:
                raise ValueError("A must be symmetric.")
            upper[:] = lower[:] = (upper + lower) / 2
    return A


def is_nearly_semi_definite(A: Matrix) -> bool:
    """Whether no eigenvalue of a symmetric A is below −10⁻¹⁰ times the largest."""
    if len(A) > BLOCK:
        from scipy.linalg.lapack import dpotrf

        # Cholesky's method succeeds on just the positive definite, in a tenth of the eigenvalues' time.
        # It works in A's upper half, which is then put back, since a copy of A costs more.
        diagonal = {
            rows.start: A[rows, rows].copy() for rows, columns in _upper_blocks(len(A)) if rows == columns
        }
        np.fill_diagonal(A, np.diag(A) + 1e-10 * np.diag(A).max())
        failed = dpotrf(A.T, lower=True, clean=False, overwrite_a=True)[1]
        for rows, columns in _upper_blocks(len(A)):
            A[rows, columns] = diagonal[rows.start] if rows == columns else A[columns, rows].T
        if not failed:
            return True
    spectrum = np.linalg.eigvalsh(A)
    return bool(spectrum[0] >= -1e-10 * spectrum[-1])


def eigenvalues(A: ArrayLike) -> Vector:
    """In ascending order. Those that rounding cannot tell from 0 are exactly 0."""
    A = symmetric(A)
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
