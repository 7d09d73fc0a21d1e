"""Ridge regression, and why its matrix is always invertible. Here a point is a row of X."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import reference
from reference.arrays import Matrix, Vector
from reference.mistakes import formulas, regression, told_apart
from reference.spectra import eigenvalues


def given() -> dict[str, Any]:
    return {"X": np.array([[1.0, 2], [2, 4], [3, 6]]), "Y": np.array([1.0, 2, 2]), "lam": 2.0}


def variant(rng: Generator) -> dict[str, Any]:
    """X has rank one, so least squares alone has no unique solution."""
    while True:
        u, v = rng.integers(1, 4, 3), rng.integers(1, 4, 2) * [1, rng.choice([-1, 1])]
        X, Y, lam = np.outer(u, v) + 0.0, rng.integers(1, 6, 3).astype(float), float(rng.integers(2, 6))
        if abs(v[0]) == abs(v[1]) or len(set(u)) == 1 or (X**2).sum() > 100:
            continue
        thetas = [
            slip(X, Y, lam) for slip in (reference.ridge, regression.lambda_added_to_pseudoinverse, *_SLIPS)
        ]
        if told_apart(regression.lambda_ignored_by_pseudoinverse(X, Y), *thetas, by=0.011):
            return {"X": X, "Y": Y, "lam": lam}


def classified(A: Matrix) -> str:
    return reference.definiteness(A)


def definiteness_examples() -> list[tuple[Matrix]]:
    matrices = [[[2, -1], [-1, 2]], [[1, 3], [3, 1]], [[-4, 6], [6, -9]]]
    return [(np.array(A, dtype=float),) for A in matrices]


def definiteness_hidden(rng: Generator) -> list[tuple[Matrix]]:
    """BᵀDB for an integer B of determinant 1, which has the signs of D as those of its eigenvalues."""
    inertias = [
        [1, 1, 1],
        [-1, -1],
        [-1, -1, -1],
        [1, 1, 0],
        [1, 0, 1, 0],
        [-1, 0, -1],
        [1, -1, -1],
        [1, 1, -1, 0],
    ]
    matrices = []
    for signs in inertias:
        n = len(signs)
        B = np.eye(n) + np.triu(rng.choice([-2, -1, 1, 2], (n, n)), 1)
        matrices.append(B.T @ np.diag(signs * rng.integers(1, 4, n)) @ B)
    # Leading minors that are all 0 or more do not make a matrix semi-definite.
    matrices.append(np.diag([0.0, rng.integers(1, 9), -rng.integers(1, 9)]))
    return [(matrices[i],) for i in rng.permutation(len(matrices))]


def definiteness_probes() -> list[tuple[Matrix]]:
    matrices = [
        [[-2, 1], [1, -3]],
        [[1, 1], [1, 1]],
        [[2, 3, 4], [3, 5, 7], [4, 7, 10]],
        [[-1, 0, 0], [0, -2, 1], [0, 1, -2]],
        [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
        [[0, 0, 0], [0, 1, 0], [0, 0, -1]],
    ]
    return [(np.array(A, dtype=float),) for A in matrices]


def shifted_spectrum(X: Matrix, lam: float) -> Vector:
    return eigenvalues(X.T @ X) + lam


def theta(X: Matrix, y: Vector, lam: float) -> Vector:
    return reference.ridge(X, y, lam)


def ridge_examples() -> Iterator[tuple[Matrix, Vector, float]]:
    yield np.array([[1.0, 0], [1, 1], [0, 2]]), np.array([1.0, 3, -1]), 1.5
    yield np.array([[1.0, -1, 2], [2, 1, 1]]), np.array([4.0, 1]), 0.5


def ridge_hidden(rng: Generator) -> Iterator[tuple[Matrix, Vector, float]]:
    """Tall, square, wide and rank-deficient. λ is near the eigenvalues of XᵀX, so errors in it show."""
    for n, d, rank in [(8, 3, 3), (20, 5, 5), (4, 4, 4), (3, 6, 3), (9, 4, 2)]:
        left, right = (np.linalg.qr(rng.normal(size=(size, rank)))[0] for size in (n, d))
        X = left * rng.uniform(1.5, 3, rank) @ right.T
        y = left @ (rng.uniform(2, 4, rank) * rng.choice([-1, 1], rank)) + rng.uniform(0, 1, n)
        yield X, y, round(rng.uniform(1.2, 1.9), 2)


def ridge_probes() -> Iterator[tuple[Matrix, Vector, float]]:
    yield np.array([[2.0, 1], [0, 1]]), np.array([1.0, -2]), 3.0
    yield np.array([[1.0, -1], [2, -2], [0, 0]]), np.array([1.0, 0, 5]), 1.25


_SLIPS = [
    regression.lambda_halved,
    regression.lambda_doubled,
    regression.lambda_times_n,
    regression.lambda_on_every_entry,
    regression.lambda_subtracted,
    regression.theta_sign_flipped,
    regression.intercept_fitted,
    regression.intercept_column_added,
    regression.elementwise_inverse,
    regression.elementwise_product,
]
THETA_MISTAKES = [
    regression.lambda_ignored_by_pseudoinverse,
    regression.lambda_added_to_pseudoinverse,
    *_SLIPS,
]
SOLVER_MISTAKES = [regression.lambda_ignored, regression.lambda_added_to_theta, *_SLIPS]
EIGENVALUE_MISTAKES = [
    regression.eigenvalues_not_shifted,
    regression.diagonal_for_eigenvalues,
    regression.eigenvalues_every_entry_shifted,
    regression.eigenvalues_wrong_gram,
]
DEFINITENESS_MISTAKES = [
    regression.definiteness_from_diagonal,
    regression.definiteness_from_entries,
    regression.definite_called_semi,
    regression.zero_eigenvalue_mishandled,
]
GRADIENT_MISTAKES = [
    formulas.gradient_lambda_ignored,
    formulas.gradient_lambda_doubled,
    formulas.gradient_lambda_halved,
    formulas.gradient_chain_rule_sign,
]
CLOSED_FORM_MISTAKES = [
    formulas.closed_form_lambda_ignored,
    formulas.closed_form_lambda_doubled,
    formulas.closed_form_lambda_halved,
    formulas.closed_form_lambda_subtracted,
    formulas.closed_form_inverse_left_out,
]
