"""The hard-margin SVM through the origin, by its dual. Here a point is a column of X."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import reference
from reference import conditions, figures, planted
from reference.arrays import Matrix, Vector, numbered
from reference.conditions import Condition
from reference.mistakes import mistake, multipliers, predictions, separators, told_apart

Points = frozenset[int]


def given() -> dict[str, Any]:
    return {
        "X": np.array([[1.0, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]]),
        "y": np.array([1.0, 1, 1, -1, -1, -1]),
    }


def variant(rng: Generator) -> dict[str, Any]:
    """Six integer points on the margins of an integer w*, so that α* is never unique."""
    y = given()["y"]
    grid = np.array([(i, j) for i in range(-5, 6) for j in range(-5, 6)], dtype=float)
    while True:
        w = rng.permutation([1, int(rng.integers(1, 3))]) * rng.choice([-1, 1], 2)
        line = grid[grid @ w == 1]
        X = np.vstack([rng.permutation(line)[:3], -rng.permutation(line)[:3]]).T + 0.0
        solved = exact(X, y)
        if solved.w != tuple(w) or not _mixed_vertices(solved):
            continue
        sums = X @ one_alpha(solved), X @ y
        directions = [v / np.linalg.norm(v) for v in (w, -w, *sums) if v.any()]
        if len(directions) == 4 and told_apart(*directions):
            return {"X": X, "y": y}


def points(X: Matrix) -> Matrix:
    return X.T


def optimum(X: Matrix, y: Vector) -> reference.Solution:
    return reference.solve_svm(X.T, y, bias=False)


def exact(X: Matrix, y: Vector) -> reference.ExactSolution:
    return reference.exact_svm(X.T, y, bias=False)


def _mixed_vertices(exact: reference.ExactSolution) -> list[Vector]:
    vertices = np.array(exact.vertices, dtype=float)
    return [alpha for alpha in vertices if len(set(np.array(exact.y)[alpha > 0])) == 2]


def one_alpha(exact: reference.ExactSolution) -> Vector:
    """An optimum that uses both classes, so that mishandling the labels changes it."""
    return _mixed_vertices(exact)[-1]


def alpha_optimal(answer: Vector, optimum: reference.Solution, rounding: float) -> list[Condition]:
    return conditions.dual_conditions(optimum, answer, rounding)


def normal(exact: reference.ExactSolution) -> Vector:
    return np.array(exact.w, dtype=float)


def weights_from_alpha(X: Matrix, y: Vector, alpha_star: Vector) -> Vector:
    return X @ (y * alpha_star)


def support_of_alpha(alpha_star: Vector) -> list[int]:
    return sorted(conditions.support_of(alpha_star))


def is_support(
    answer: Points, exact: reference.ExactSolution, accepted_alpha_star: Vector | None
) -> list[Condition]:
    return conditions.support_conditions(exact, answer, accepted_alpha_star)


def touching(exact: reference.ExactSolution) -> list[int]:
    return sorted(exact.on_margin)


def touching_own(X: Matrix, y: Vector, w_star: Vector) -> list[int]:
    return sorted(numbered(np.abs(y * (w_star @ X) - 1) <= figures.VISIBLE))


def _is_own_support(
    answer: Points, exact: reference.ExactSolution, own_alpha_star: Vector | None = None
) -> bool:
    own = None if own_alpha_star is None else conditions.support_of(own_alpha_star)
    return answer != exact.on_margin and answer in (own, conditions.support_of(one_alpha(exact)))


@mistake(
    "You listed only points at which α is positive.",
    hint="A point can lie on the margin and still have αᵢ = 0. Compute y·wᵀx at every point.",
    recognises=_is_own_support,
)
def support_for_margin(alpha_star: Vector) -> list[int]:
    return support_of_alpha(alpha_star)


def margin_of(w_star: Vector) -> float:
    return 1 / float(np.linalg.norm(w_star))


def solver_alpha(optimum: reference.Solution) -> Vector:
    return optimum.alpha


def dual_examples() -> Iterator[tuple[Matrix, Vector]]:
    yield np.array([[2.0, 0], [1, -0.5]]), np.array([1.0, -1])
    yield np.array([[0.5, 0.25, 1.5, -0.5], [0.25, 1, 0, 1.5]]), np.array([1.0, -1, 1, -1])
    yield (
        np.array([[0.5, 0, 0, 1, -1], [0, -0.5, 0, 1, -0.5], [0, 0, 1, 1, 0.5]]),
        np.array([1.0, -1, 1, 1, -1]),
    )


def dual_hidden(rng: Generator) -> Iterator[tuple[Matrix, Vector]]:
    for n, d in [(8, 2), (16, 2), (10, 3), (20, 3), (14, 4)]:
        X, y = planted.hard_margin_data(rng, n, d)
        yield X.T, y


def dual_probes() -> Iterator[tuple[Matrix, Vector]]:
    yield np.array([[0.25, 0.5, 0.25], [0.25, -0.75, 1]]), np.array([1.0, -1, 1])
    yield np.array([[0.2, -0.2, 0.2, 0.6], [0.2, 0.4, 0.2, 0.1]]), np.array([1.0, -1, 1, 1])


def scores(w: Vector, X: Matrix) -> Vector:
    return w @ X


def predicted(w: Vector, X: Matrix) -> Vector:
    return reference.predict(X.T, w)


def predict_examples() -> Iterator[tuple[Vector, Matrix]]:
    yield np.array([2.0, 5]), np.array([[1.0, -4, 2], [1, 1, -3]])
    yield np.array([3.0, 4, -1]), np.array([[1.0, -2, 1, 0], [0, 1, 1, -1], [3, 0, 2, 2]])


def predict_hidden(rng: Generator) -> Iterator[tuple[Vector, Matrix]]:
    """Integers, so that a score of 0 is exact. The last cases have scores near 0 that are not 0."""
    for d, n in [(2, 9), (4, 4), (3, 14), (5, 20)]:
        w = rng.integers(1, 6, d) * rng.choice([-1.0, 1.0], d)
        X = rng.integers(-5, 6, (d, n)).astype(float)
        X[:, :3] = np.column_stack([np.r_[w[1], -w[0], np.zeros(d - 2)], w, -w])
        yield w / (1 if n < 10 else 256), rng.permutation(X, axis=1)


def predict_probes() -> Iterator[tuple[Vector, Matrix]]:
    yield np.array([0.5, 0.25]), np.array([[-0.125, 1], [0.125, -2]])


def data_figure(X: Matrix, y: Vector) -> figures.Figure:
    return figures.data_figure(X.T, y, "The six training points.")


def _classifier(X: Matrix, y: Vector, w: Vector, caption: str, ringed: Points, ring: str) -> figures.Figure:
    figure = figures.with_hyperplane(figures.data_figure(X.T, y, caption, ringed, ring), w)
    return figures.with_violations(figure, y * (w @ X))


def alpha_figure(X: Matrix, y: Vector, own_alpha_star: Vector | None) -> figures.Figure | None:
    if own_alpha_star is None:
        return None
    w = weights_from_alpha(X, y, own_alpha_star)
    caption = "The boundary and margins that your α gives."
    return _classifier(X, y, w, caption, conditions.support_of(own_alpha_star), "your αᵢ > 0")


def weights_figure(X: Matrix, y: Vector, own_w_star: Vector | None) -> figures.Figure | None:
    if own_w_star is None:
        return None
    return _classifier(X, y, own_w_star, "The boundary and margins of your w.", frozenset(), "")


def _rings(X: Matrix, y: Vector, w: Vector | None, ringed: Points | None, ring: str) -> figures.Figure | None:
    if ringed is None:
        return None
    if w is None:
        return figures.data_figure(X.T, y, "The points that you listed.", ringed, ring)
    return _classifier(X, y, w, "The points that you listed, and the margins of your w.", ringed, ring)


def support_figure(
    X: Matrix, y: Vector, own_w_star: Vector | None, own_support_vectors: Points | None
) -> figures.Figure | None:
    return _rings(X, y, own_w_star, own_support_vectors, "your support vectors")


def margin_figure(
    X: Matrix, y: Vector, own_w_star: Vector | None, own_on_margin: Points | None
) -> figures.Figure | None:
    return _rings(X, y, own_w_star, own_on_margin, "on the margin, you say")


ALPHA_MISTAKES = [
    multipliers.alpha_times_labels,
    multipliers.alpha_nonzero_only,
    multipliers.alpha_dual_coef,
    multipliers.alpha_half_dropped,
    multipliers.alpha_half_twice,
]
SOLVER_MISTAKES = [
    multipliers.alpha_labels_left_out,
    multipliers.alpha_bias_added,
    multipliers.alpha_upper_bound_added,
    multipliers.alpha_x_transposed,
    multipliers.alpha_not_converged,
]
WEIGHT_MISTAKES = [
    separators.weights_sign_flipped,
    separators.weights_labels_left_out,
    separators.weights_wrong_scale,
    separators.weights_alpha_left_out,
]
MARGIN_MISTAKES = [separators.margin_full_width, separators.margin_norm_squared, separators.margin_functional]
LABEL_MISTAKES = [
    predictions.zero_score_negative,
    predictions.zero_score_unlabelled,
    predictions.scores_for_labels,
    predictions.labels_zero_one,
]
