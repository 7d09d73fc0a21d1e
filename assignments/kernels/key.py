"""The kernel SVM without a bias, on two circles. Here a point is a column of X."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import reference
from reference import conditions, figures, planted
from reference.arrays import Matrix, Vector
from reference.conditions import Condition
from reference.kernels import quadratic_features
from reference.mistakes import multipliers, predictions, told_apart


def _square(a: int, b: int) -> Matrix:
    """The point (a, b) and its three quarter turns."""
    return np.array([[a, -b, -a, b], [b, a, -b, -a]], dtype=float)


def _circles(inner: Matrix, outer: Matrix) -> dict[str, Any]:
    return {"X": np.hstack([inner, outer]), "y": np.repeat([-1.0, 1.0], 4)}


def given() -> dict[str, Any]:
    return _circles(_square(1, 0), _square(4, 0))


def variant(rng: Generator) -> dict[str, Any]:
    """Quarter turns keep f a function of ‖x‖² alone, and eight points in R⁶ keep α* from being unique."""
    while True:
        inner, outer = rng.integers(-2, 3, 2), rng.integers(-4, 5, 2)
        r, R = int(inner @ inner), int(outer @ outer)
        if 1 <= r <= 5 and max(8, 3 * r) <= R <= 20:
            return _circles(_square(*inner), _square(*outer))


def points(X: Matrix) -> Matrix:
    return X.T


def others(Z: Matrix) -> Matrix:
    return Z.T


def K(X: Matrix) -> Matrix:
    return reference.polynomial_kernel(X.T, X.T)


def optimum(K: Matrix, y: Vector) -> reference.Solution:
    return reference.solve_kernel_svm(K, y, bias=False)


def some_features(x: Vector) -> Vector:
    """A reflection of the usual φ. Handouts print its outputs, and the usual one would show its formula."""
    mirror = np.arange(1.0, 7.0)
    phi = quadratic_features(x)
    return phi - 2 * float(mirror @ phi / (mirror @ mirror)) * mirror


def reproduces_kernel(cases: list[tuple[Vector]], answers: list[Vector]) -> list[Condition]:
    X = np.array([x for (x,) in cases])
    return conditions.feature_conditions(X, np.array(answers), reference.polynomial_kernel(X, X))


def feature_examples() -> list[tuple[Vector]]:
    return [(np.array(x),) for x in [(1.0, 2.0), (-3.0, 0.5), (2.0, -1.5)]]


def feature_hidden(rng: Generator) -> list[tuple[Vector]]:
    return [(x,) for x in rng.uniform(0.5, 3, (8, 2)) * np.tile([[1, 1], [1, -1], [-1, 1], [-1, -1]], (2, 1))]


def feature_probes() -> list[tuple[Vector]]:
    return [(np.array(x),) for x in [(-1.0, -2.0), (0.5, 3.0)]]


def kernel_matrix(X: Matrix, Z: Matrix) -> Matrix:
    return reference.polynomial_kernel(X.T, Z.T)


def gram_examples() -> Iterator[tuple[Matrix, Matrix]]:
    yield np.array([[1.0, 2, -1], [3, 1, 2]]), np.array([[2.0, -1], [1, 1]])
    yield np.array([[1.0, 2], [3, -2]]), np.array([[2.0, -1], [5, 1]])


def gram_hidden(rng: Generator) -> Iterator[tuple[Matrix, Matrix]]:
    for d, n, m in [(2, 7, 4), (2, 3, 6), (3, 3, 3), (5, 6, 2)]:
        yield rng.normal(size=(d, n)), rng.normal(size=(d, m))


def gram_probes() -> Iterator[tuple[Matrix, Matrix]]:
    yield np.array([[0.5, 1], [-1, 0], [2, 1.5]]), np.array([[1.0, 0, 2], [1, -1, 0], [0.5, 1, 1]])


def symmetric_alpha(K: Matrix, y: Vector) -> Vector:
    """The optimum that is constant on each circle. It puts points 1 and 5 on the margin."""
    Q = K * np.outer(y, y)
    return np.repeat(np.linalg.solve(Q[[0, 4]].reshape(2, 2, 4).sum(axis=2), np.ones(2)), 4)


def alpha_optimal(answer: Vector, optimum: reference.Solution, rounding: float) -> list[Condition]:
    return conditions.dual_conditions(optimum, answer, rounding)


def radii_from_alpha(X: Matrix, y: Vector, alpha_star: Vector) -> Vector | None:
    """Round the circle ‖x‖² = s, the mean of k(xᵢ, x) is 1 + s‖xᵢ‖²/2."""
    constant, slope = alpha_star @ y, (alpha_star * y) @ (X**2).sum(axis=0) / 2
    return (np.array([-1.0, 0, 1]) - constant) / slope if abs(slope) > 1e-9 else None


def radii_squared(X: Matrix) -> Vector:
    inner, outer = (X[:, [0, 4]] ** 2).sum(axis=0)
    return np.array([inner, (inner + outer) / 2, outer])


def solver_alpha(optimum: reference.Solution) -> Vector:
    return optimum.alpha


def dual_examples() -> Iterator[tuple[Matrix, Vector]]:
    yield np.array([[1.0, 0.5], [0.5, 2]]), np.array([1.0, -1])
    K = np.array([[1.0, 0.75, 1.5, 0.5], [0.75, 1, 0.5, 0.5], [1.5, 0.5, 4, 0.5], [0.5, 0.5, 0.5, 1]])
    yield K, np.array([1.0, -1, 1, 1])


def dual_hidden(rng: Generator) -> Iterator[tuple[Matrix, Vector]]:
    for n, d in [(9, 2), (12, 3), (18, 4)]:
        X, y = planted.hard_margin_data(rng, n, d)
        yield X @ X.T, y
    # Points kept apart on a grid give an RBF matrix of full rank that is far from singular.
    for side in (3, 4):
        X = np.indices((side, side)).reshape(2, -1).T + rng.uniform(-0.1, 0.1, (side**2, 2))
        yield reference.rbf_kernel(X, X), rng.permutation(np.resize([1.0, 1, -1], side**2))


def dual_probes() -> Iterator[tuple[Matrix, Vector]]:
    X = np.array([[0.25, 0.25], [0.5, -0.75], [0.25, 1]])
    yield X @ X.T, np.array([1.0, -1, 1])


def scores(alpha: Vector, y: Vector, K: Matrix) -> Vector:
    return (alpha * y) @ K


def predicted(alpha: Vector, y: Vector, K: Matrix) -> Vector:
    return reference.kernel_predict(alpha, y, K)


def predict_examples() -> Iterator[tuple[Vector, Vector, Matrix]]:
    yield np.array([0.5, 2]), np.array([1.0, -1]), np.array([[9.0, 4, 1], [1, 4, 0]])
    yield np.array([1.0, 0, 0.25]), np.array([-1.0, 1, 1]), np.array([[1.0, 4], [9, 16], [4, 1]])


def predict_hidden(rng: Generator) -> Iterator[tuple[Vector, Vector, Matrix]]:
    """Integers over powers of two, so that a score of 0 is exact. The last case has tiny scores."""
    for n, m, scale in [(4, 9, 4), (6, 6, 4), (10, 7, 4), (8, 15, 4096)]:
        while True:
            alpha, y = rng.integers(1, 9, n) / scale, rng.permutation(np.resize([1.0, -1], n))
            K = (rng.integers(0, 6, (n, m)) ** 2).astype(float)
            i, j = y.argmax(), y.argmin()
            K[:, 0] = 0
            K[[i, j], 0] = alpha[[j, i]] * scale
            K = rng.permutation(K, axis=1)
            wrong = predictions.kernel_labels_left_out(alpha, K), predictions.kernel_alpha_left_out(y, K)
            if told_apart(
                predicted(alpha, y, K), predictions.zero_score_negative(scores(alpha, y, K)), *wrong
            ):
                break
        yield alpha, y, K


def predict_probes() -> Iterator[tuple[Vector, Vector, Matrix]]:
    yield np.array([0.125, 0.25]), np.array([1.0, -1]), np.array([[1.0, 9], [0.75, 1]])


def data_figure(X: Matrix, y: Vector) -> figures.Figure:
    return figures.data_figure(X.T, y, "No line separates these eight points.")


def alpha_figure(X: Matrix, y: Vector, K: Matrix, own_alpha_star: Vector | None) -> figures.Figure | None:
    if own_alpha_star is None:
        return None
    caption = "The level curves of the f that your α gives."
    figure = figures.data_figure(X.T, y, caption, conditions.support_of(own_alpha_star), "your αᵢ > 0")
    figure = figures.with_kernel_levels(figure, X.T, own_alpha_star * y, reference.polynomial_kernel)
    # Large kernel values magnify the rounding of a typed α, which is no violation.
    return figures.with_violations(figure, y * scores(own_alpha_star, y, K) + 5e-4 * K.sum(axis=0))


def radii_figure(X: Matrix, y: Vector, own_squared_radii: Vector | None) -> figures.Figure | None:
    if own_squared_radii is None:
        return None
    figure = figures.data_figure(X.T, y, "The three circles that you gave.")
    return figures.with_levels(figure, lambda x1, x2: x1**2 + x2**2, at=own_squared_radii)


FEATURE_MISTAKES = [predictions.features_root_two_left_out, predictions.features_two_for_root_two]
GRAM_MISTAKES = [
    predictions.kernel_offset_left_out,
    predictions.kernel_square_misplaced,
    predictions.kernel_not_squared,
    predictions.kernel_rows_as_points,
]
ALPHA_MISTAKES = [
    multipliers.alpha_times_labels,
    multipliers.alpha_half_dropped,
    multipliers.alpha_half_twice,
    multipliers.alpha_labels_left_out,
    multipliers.alpha_bias_added,
]
SOLVER_MISTAKES = [
    multipliers.alpha_nonzero_only,
    multipliers.alpha_dual_coef,
    multipliers.alpha_upper_bound_added,
    multipliers.alpha_kernel_as_data,
    multipliers.alpha_not_converged,
]
RADII_MISTAKES = [predictions.radii_not_squared, predictions.boundary_midway]
LABEL_MISTAKES = [
    predictions.kernel_labels_left_out,
    predictions.kernel_alpha_left_out,
    predictions.zero_score_negative,
    predictions.zero_score_unlabelled,
    predictions.scores_for_labels,
    predictions.labels_zero_one,
]
