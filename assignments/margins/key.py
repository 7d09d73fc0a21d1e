"""Margins, slack and the soft-margin SVM with a bias. Here a point is a row of X."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

import reference
from reference import conditions, figures, hyperplanes, planted, validation
from reference.arrays import Indices, Matrix, Vector
from reference.conditions import Condition
from reference.mistakes import mistake, separators, told_apart
from reference.mistakes import slacks as wrong

Table = dict[str, Vector]
Search = tuple[Matrix, Vector, list[float], list[Indices]]


def given() -> dict[str, Any]:
    return {
        "X": np.array([[3.0, 5], [-2, -1], [0, 0], [1, 0]]),
        "y": np.array([1.0, -1, -1, 1]),
        "X_new": np.array([[4.0, 2], [-1, -3], [0.25, 0], [0.75, 0]]),
        "y_new": np.array([-1.0, 1, -1, 1]),
        "w": np.array([2.0, 3]),
        "b": -1.0,
        "C": 1.0,
    }


def variant(rng: Generator) -> dict[str, Any]:
    """Two neighbouring points lie on the margins of a hyperplane that is tilted away from the best one."""
    grid = np.array([(i, j) for i in range(-5, 6) for j in range(-5, 6)], dtype=float)
    while True:
        w, step = rng.integers(-4, 5, 2) + 0.0, rng.integers(-1, 2, 2) + 0.0
        if w @ step != 2 or (w @ w) * (step @ step) < 8 or not w.all():
            continue
        near = rng.integers(-2, 3, 2) + 0.0
        b, best = -1 - w @ near, 2 * step / (step @ step)
        both = np.array([grid @ w + b, (grid - near) @ best - 1])
        above, below = (
            rng.permutation(grid[both.min(axis=0) >= 2]),
            rng.permutation(grid[both.max(axis=0) <= -2]),
        )
        if not b or best @ near == -1 or min(len(above), len(below)) < 2:
            continue
        order = rng.permutation(4)
        givens: dict[str, Any] = {
            "X": np.vstack([above[0], below[0], near, near + step])[order],
            "y": np.array([1.0, -1, -1, 1])[order],
            "X_new": np.vstack([above[1], below[1], near + step / 4, near + 3 * step / 4]),
            "y_new": np.array([-1.0, 1, -1, 1]),
            "w": w,
            "b": float(b),
            "C": float(rng.integers(1, 4)),
        }
        if _mistakes_differ(**givens):
            return givens


def _mistakes_differ(
    X: Matrix, y: Vector, X_new: Matrix, y_new: Vector, w: Vector, b: float, C: float
) -> bool:
    xi = reference.slack(X_new, y_new, w, b)
    unlabelled, unbiased = wrong.slack_label_left_out(X_new, w, b), wrong.slack_bias_left_out(X_new, y_new, w)
    return (
        told_apart(xi, unlabelled, unbiased, *(slip(X_new, y_new, w, b) for slip in _SLIPS))
        and told_apart(X @ w + b, X @ w, y * (X @ w + b))
        and told_apart(
            objective_of(w, C, {"xi": xi}),
            wrong.objective_half_dropped(w, C, xi),
            wrong.objective_bias_penalised(w, b, C, xi),
        )
    )


def scores(X: Matrix, w: Vector, b: float) -> Vector:
    return X @ w + b


def first_table(scores: Vector) -> Table:
    return {"i": np.arange(1.0, 5), "score": scores, "prediction": hyperplanes.labels(scores)}


def prediction_from_score(score: Vector) -> Vector:
    return np.where(np.isnan(score), np.nan, hyperplanes.labels(score))


def touching(X: Matrix, y: Vector, w: Vector, b: float) -> list[int]:
    return sorted(hyperplanes.on_margin(X, y, w, b))


@mistake(
    "You listed the points that lie beyond the margin.",
    hint="A support vector is as close to the boundary as the constraint y·score ≥ 1 allows.",
)
def beyond_for_on_margin(touching: list[int]) -> list[int]:
    return [i for i in range(1, 5) if i not in touching]


def normal(w: Vector) -> Vector:
    return w


def given_margin(w: Vector) -> float:
    return hyperplanes.margin(w)


def optimum(X: Matrix, y: Vector, C: float) -> reference.Solution:
    return reference.solve_svm(X, y, C)


def widest(X: Matrix, y: Vector) -> reference.Solution:
    return reference.solve_svm(X, y)


def exact(X: Matrix, y: Vector) -> reference.ExactSolution:
    return reference.exact_svm(X, y)


def best_weights(exact: reference.ExactSolution) -> Vector:
    return np.array(exact.w, dtype=float)


def best_bias(exact: reference.ExactSolution) -> float:
    return float(exact.b_interval[0])


def bias_from_weights(X: Matrix, y: Vector, w_star: Vector) -> float | None:
    """The b that puts the boundary midway between the classes, if this w separates them at all."""
    highest, lowest = (X @ w_star)[y < 0].max(), (X @ w_star)[y > 0].min()
    return float(-(highest + lowest) / 2) if highest < lowest else None


def second_table(X_new: Matrix, y_new: Vector, w: Vector, b: float) -> Table:
    prediction = reference.predict(X_new, w, b)
    return {
        "i": np.arange(5.0, 9),
        "score": X_new @ w + b,
        "prediction": prediction,
        "correct": prediction == y_new,
        "xi": reference.slack(X_new, y_new, w, b),
    }


def correct_from_prediction(prediction: Vector, y_new: Vector) -> Vector:
    return np.where(np.isnan(prediction), np.nan, prediction == y_new)


def xi_from_score(score: Vector, y_new: Vector) -> Vector:
    return np.maximum(0, 1 - y_new * score)


def slacks(X_new: Matrix, y_new: Vector, w: Vector, b: float) -> Vector:
    """Points 1 to 4 have none."""
    return reference.slack(X_new, y_new, w, b)


def objective_of(w: Vector, C: float, xi_table: Table) -> float | None:
    xi = np.asarray(xi_table["xi"], dtype=float)
    return float(w @ w / 2 + C * xi.sum()) if np.isfinite(xi).all() and xi.any() else None


def hinge(X: Matrix, y: Vector, w: Vector, b: float) -> Vector:
    return reference.slack(X, y, w, b)


def slack_examples() -> Iterator[tuple[Matrix, Vector, Vector, float]]:
    X = np.array([[3.0, 1], [1, 1], [0.2, 0.3], [2, 0.25]])
    yield X, np.array([1.0, 1, -1, -1]), np.array([1.5, -2.5]), 0.5
    X = np.array([[1.0, 0, 2], [0, 1, -1], [-1, 2, 0]])
    yield X, np.array([1.0, -1, -1]), np.array([0.5, 1.5, 1]), -2.25


def slack_hidden(rng: Generator) -> Iterator[tuple[Matrix, Vector, Vector, float]]:
    """Each class has a point beyond the margin, one inside it and one on the wrong side."""
    for n, d in [(6, 2), (15, 2), (6, 6), (24, 4)]:
        w, b = rng.uniform(1.2, 3, d) * rng.choice([-1, 1], d), rng.uniform(0.5, 2) * rng.choice([-1, 1])
        y, margins = np.resize([1.0, -1], n), np.resize([2.5, 0.5, -1.5], n) * rng.uniform(0.6, 1.4, n)
        X = rng.normal(size=(n, d))
        X += np.outer(y * margins - (X @ w + b), w / (w @ w))
        order = rng.permutation(n)
        yield X[order], y[order], w, float(b)


def slack_probes() -> Iterator[tuple[Matrix, Vector, Vector, float]]:
    yield np.array([[1.0, 2], [-1, 0.5]]), np.array([-1.0, 1]), np.array([0.5, -0.75]), 0.25


def hyperplane(optimum: reference.Solution) -> tuple[Vector, float]:
    return optimum.w, optimum.b


def hyperplane_optimal(answer: tuple[Vector, float], optimum: reference.Solution) -> list[Condition]:
    return conditions.primal_conditions(optimum, answer[0], float(answer[1]))


def soft_examples() -> Iterator[tuple[Matrix, Vector, float]]:
    X = np.array([[1.0, 1], [2, 0.5], [0.5, 2], [3, 3], [2, 1.5], [3.5, 2]])
    yield X, np.array([-1.0, -1, -1, 1, 1, 1]), 2.0
    X = np.array([[0.0, 1], [1, 3], [3, 2], [2, 2], [4, 1], [5, 3], [4, 4]])
    yield X, np.array([1.0, 1, 1, -1, -1, -1, -1]), 0.5


def soft_hidden(rng: Generator) -> Iterator[tuple[Matrix, Vector, float]]:
    for n, d, size, separable in [
        (10, 2, 0.3, True),
        (14, 2, 3, False),
        (12, 3, 5, True),
        (20, 4, 0.4, False),
    ]:
        C = round(size * rng.uniform(0.8, 1.25), 3)
        yield *planted.soft_margin_data(rng, n, d, C, separable=separable), C


def soft_probes() -> Iterator[tuple[Matrix, Vector, float]]:
    X = np.array([[1.0, 0, 1], [2, 1, 0], [2.5, 1, 1], [4, 2, 1], [3, 0, 2]])
    yield X, np.array([-1.0, -1, 1, 1, 1]), 0.75


def accuracy(X: Matrix, y: Vector, candidates: list[float], folds: list[Indices]) -> Matrix:
    return validation.cross_validate(X, y, candidates, folds)


def best_c(candidates: list[float], accuracy: Matrix) -> float:
    return candidates[int(accuracy[:, 1].argmax())]


def c_is_best(answer: float, candidates: list[float], accuracy: Matrix) -> list[Condition]:
    return conditions.choice_conditions(accuracy, candidates, answer)


def _search(rng: Generator, sizes: list[float], scale: float) -> Search:
    """Stretching the data by s and dividing C by s² leaves every prediction as it was."""
    X, y, folds = planted.validation_data(rng)
    return X * scale, y, [float(f"{size / scale**2:.2g}") for size in sizes], folds


def search_examples(rng: Generator) -> Iterator[Search]:
    yield _search(rng, [0.004, 0.25, 20], 1)


def search_hidden(rng: Generator) -> Iterator[Search]:
    """The best C is in turn the middle, the largest and the smallest, and stands at each position."""
    for sizes in [[0.25, 20, 0.004], [0.002, 0.004, 0.25], [30, 0.25, 20]]:
        yield _search(rng, sizes, rng.uniform(0.6, 0.9) ** rng.choice([-1, 1]))


def search_probes(rng: Generator) -> Iterator[Search]:
    yield _search(rng, [20, 0.25], 2)
    yield _search(rng, [0.25, 0.004], 0.5)


def data_figure(X: Matrix, y: Vector, X_new: Matrix, y_new: Vector) -> figures.Figure:
    return figures.data_figure(np.vstack([X, X_new]), np.concatenate([y, y_new]), "The eight points.")


def support_figure(
    X: Matrix, y: Vector, w: Vector, b: float, own_support_vectors: frozenset[int] | None
) -> figures.Figure | None:
    if own_support_vectors is None:
        return None
    caption = "The given hyperplane, and the points that you listed."
    return figures.with_hyperplane(
        figures.data_figure(X, y, caption, own_support_vectors, "your support vectors"), w, b
    )


def separator_figure(
    X: Matrix, y: Vector, own_w_star: Vector | None, own_b_star: float | None
) -> figures.Figure | None:
    if own_w_star is None or own_b_star is None:
        return None
    ringed = hyperplanes.on_margin(X, y, own_w_star, own_b_star, figures.VISIBLE)
    figure = figures.data_figure(X, y, "The boundary and margins of your w and b.", ringed, "on your margin")
    figure = figures.with_hyperplane(figure, own_w_star, own_b_star)
    return figures.with_violations(figure, y * (X @ own_w_star + own_b_star))


def slack_figure(
    X_new: Matrix, y_new: Vector, w: Vector, b: float, own_xi_table: Table | None
) -> figures.Figure | None:
    if own_xi_table is None:
        return None
    caption = (
        "Each point is moved by your ξ/‖w‖ towards its own side. The right ξ takes it just to its margin."
    )
    figure = figures.with_hyperplane(figures.data_figure(X_new, y_new, caption, first=5), w, b)
    return figures.with_slacks(figure, X_new, y_new, w, own_xi_table["xi"])


_SLIPS = [
    wrong.slack_sign_flipped,
    wrong.slack_divided_by_norm,
    wrong.slack_from_distance,
    wrong.slack_zero_inside_margin,
    wrong.slack_to_boundary,
]
SLACK_MISTAKES = [wrong.slack_label_left_out, wrong.slack_bias_left_out, *_SLIPS]
UNCLIPPED = [wrong.slack_not_clipped]
SCORE_MISTAKES = [wrong.score_bias_left_out, wrong.score_times_label]
CORRECTNESS_MISTAKES = [wrong.inside_margin_misclassified, wrong.misclassified_swapped]
MARGIN_MISTAKES = [separators.margin_full_width, separators.margin_norm_squared, separators.margin_functional]
WEIGHT_MISTAKES = [
    separators.given_hyperplane_not_optimal,
    separators.weights_sign_flipped,
    separators.weights_wrong_scale,
]
BIAS_MISTAKES = [separators.bias_sign_flipped, separators.bias_left_out]
OBJECTIVE_MISTAKES = [
    wrong.objective_half_dropped,
    wrong.objective_norm_not_squared,
    wrong.objective_penalty_only,
    wrong.objective_bias_penalised,
]
SOFT_MARGIN_MISTAKES = [
    separators.soft_margin_swapped,
    separators.bias_averaged_over_bound,
    separators.soft_margin_bias_negated,
    separators.soft_margin_sign_flipped,
    separators.soft_margin_normalised,
    separators.soft_margin_no_upper_bound,
    separators.soft_margin_c_ignored,
    separators.soft_margin_half_dropped,
    separators.soft_margin_mean_slack,
    separators.soft_margin_bias_left_out,
]
SEARCH_MISTAKES = [wrong.c_by_training_accuracy, wrong.c_worst_chosen, wrong.c_index_returned]
