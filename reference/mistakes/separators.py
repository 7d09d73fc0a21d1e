"""Wrong ways to find w, b and the margin."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from reference.arrays import Vector
from reference.conditions import OBJECTIVE_TOLERANCE, excess
from reference.mistakes import mistake
from reference.problem import Solution
from reference.quadratic import certified

Hyperplane = tuple[Vector, float]


def _is_rescaled(answer: Vector, optimum: Solution) -> bool:
    w = optimum.w
    if answer.shape != w.shape:
        return False
    factor = answer @ w / (w @ w)
    return bool(factor > 0.05 and abs(factor - 1) > 0.02 and np.abs(answer - factor * w).max() <= 1e-3)


@mistake(
    "Your w points the right way but has the wrong length.",
    hint="Scale it so that the nearest points have y·f(x) = 1 exactly.",
    recognises=_is_rescaled,
)
def weights_wrong_scale(optimum: Solution) -> Vector:
    return optimum.w * optimum.margin


@mistake("Your w points towards the negative class.", hint="Points labelled +1 must get positive scores.")
def weights_sign_flipped(optimum: Solution) -> Vector:
    return -optimum.w


def _is_unlabelled(
    answer: Vector, optimum: Solution, alpha_star: Vector, own_alpha_star: Vector | None = None
) -> bool:
    sums = [
        weights_labels_left_out(optimum, alpha) for alpha in (alpha_star, own_alpha_star) if alpha is not None
    ]
    return any(w is not None and w.shape == answer.shape and np.abs(answer - w).max() <= 1e-3 for w in sums)


@mistake(
    "Your w is Σαᵢxᵢ: the labels are missing.",
    hint="Differentiate the Lagrangian in w again, and keep track of yᵢ.",
    recognises=_is_unlabelled,
)
def weights_labels_left_out(optimum: Solution, alpha_star: Vector) -> Vector | None:
    X = optimum.problem.X
    return None if X is None else np.asarray(alpha_star, dtype=float) @ X


@mistake(
    "Your w is Σyᵢxᵢ, the product of X and the vector y: the multipliers are missing.",
    hint="Where the notes print Xyα, read XYα, with Y the diagonal matrix of labels.",
)
def weights_alpha_left_out(optimum: Solution) -> Vector | None:
    X = optimum.problem.X
    return None if X is None else optimum.problem.y @ X


@mistake(
    "That is the given hyperplane. It separates the points, but another does so with a wider margin.",
    hint="Which direction joins the two nearest points of opposite labels?",
)
def given_hyperplane_not_optimal(w: Vector) -> Vector:
    return w


@mistake("Your b has the wrong sign.", hint="The score is w·x + b, not w·x − b.")
def bias_sign_flipped(optimum: Solution) -> float | None:
    return -optimum.b if abs(optimum.b) > 1e-9 else None


@mistake(
    "You took b = 0, which forces the boundary through the origin.",
    hint="The notes print the hard-margin problem without b, but its constraints are yᵢ(w·xᵢ + b) ≥ 1.",
)
def bias_left_out() -> float:
    return 0.0


@mistake(
    "You gave 2/‖w‖, the width of the whole band.",
    hint="Here the margin runs from the boundary to one side of the band.",
)
def margin_full_width(normal: Vector) -> float:
    return 2 / float(np.linalg.norm(normal))


@mistake("You gave 1/‖w‖²: a square root is missing.", hint="A distance scales as 1/‖w‖.")
def margin_norm_squared(normal: Vector) -> float:
    return 1 / float(normal @ normal)


@mistake("You gave the functional margin, y·f(x) = 1.", hint="Divide by ‖w‖ to make it a distance.")
def margin_functional() -> float:
    return 1.0


@lru_cache(maxsize=256)
def _refitted(optimum: Solution, C: float, bias: bool) -> Solution | None:
    return certified(replace(optimum.problem, C=C, bias=bias))


def _hyperplane(solution: Solution | None) -> Hyperplane | None:
    return None if solution is None else (solution.w, solution.b)


def _sizes(parts: tuple[Any, ...]) -> list[int]:
    return [np.size(part) for part in parts]


def _near(solver: Callable[[Solution], Hyperplane | None]) -> Callable[..., bool]:
    """A student's solver has errors of its own, so its output is matched to two digits."""

    def recognises(answer: Hyperplane, optimum: Solution) -> bool:
        output = solver(optimum)
        if output is None or not isinstance(answer, tuple) or _sizes(answer) != [len(output[0]), 1]:
            return False
        theirs, ours = np.append(*answer), np.append(*output)
        return bool(np.abs(theirs - ours).max() <= 0.02 * np.abs(ours).max())

    return recognises


def _approximate(message: str, hint: str) -> Callable[..., Callable[[Solution], Hyperplane | None]]:
    return lambda solver: mistake(message, hint=hint, recognises=_near(solver))(solver)


@_approximate(
    "Your b is averaged over every point with αᵢ > 0, including those with αᵢ = C.",
    "A point with αᵢ = C may lie inside the margin. Which αᵢ guarantee yᵢ(w·xᵢ + b) = 1?",
)
def bias_averaged_over_bound(optimum: Solution) -> Hyperplane:
    y = optimum.problem.y
    return optimum.w, optimum.b + float((y * (1 - optimum.margins))[optimum.alpha > 0].mean())


@_approximate("Your b has the wrong sign.", "The score is w·x + b, not w·x − b.")
def soft_margin_bias_negated(optimum: Solution) -> Hyperplane:
    return optimum.w, -optimum.b


@_approximate("Your w and b both have the wrong sign.", "Points labelled +1 must get positive scores.")
def soft_margin_sign_flipped(optimum: Solution) -> Hyperplane:
    return -optimum.w, -optimum.b


@_approximate(
    "Your hyperplane is right, but you rescaled w to length 1.",
    "The objective and the slacks depend on the scale, so return w as the problem gives it.",
)
def soft_margin_normalised(optimum: Solution) -> Hyperplane:
    return optimum.w * optimum.margin, optimum.b * optimum.margin


@_approximate(
    "You solved the hard-margin problem: nothing holds αᵢ at or below C.",
    "Slack in the primal becomes the bound αᵢ ≤ C in the dual.",
)
def soft_margin_no_upper_bound(optimum: Solution) -> Hyperplane | None:
    return _hyperplane(_refitted(optimum, np.inf, True))


@_approximate("You solved the problem for C = 1, whatever C was given.", "Pass C on to your solver.")
def soft_margin_c_ignored(optimum: Solution) -> Hyperplane | None:
    return _hyperplane(_refitted(optimum, 1.0, True))


@_approximate(
    "You minimised ‖w‖² + CΣξ: the ½ is missing, which has the effect of halving C.",
    "Compare your objective with the one in the question.",
)
def soft_margin_half_dropped(optimum: Solution) -> Hyperplane | None:
    return _hyperplane(_refitted(optimum, optimum.problem.C / 2, True))


@_approximate(
    "You charged C times the mean of the slacks, not their sum.",
    "Compare your objective with the one in the question.",
)
def soft_margin_mean_slack(optimum: Solution) -> Hyperplane | None:
    return _hyperplane(_refitted(optimum, optimum.problem.C / len(optimum.alpha), True))


def _is_unbiased(answer: Hyperplane, optimum: Solution) -> bool:
    """Whatever b was then made of it."""
    other = _refitted(optimum, optimum.problem.C, False)
    if other is None or not isinstance(answer, tuple) or np.shape(answer[0]) != other.w.shape:
        return False
    return excess(other, answer[0], 0.0) <= OBJECTIVE_TOLERANCE


@mistake(
    "Your w is the best for a boundary through the origin: b is missing from the problem that you solved.",
    hint="The constraints are yᵢ(w·xᵢ + b) ≥ 1 − ξᵢ. In the dual, b brings the constraint Σαᵢyᵢ = 0.",
    recognises=_is_unbiased,
)
def soft_margin_bias_left_out(optimum: Solution) -> Hyperplane | None:
    return _hyperplane(_refitted(optimum, optimum.problem.C, False))


def _is_swapped(answer: tuple[float, Vector], optimum: Solution) -> bool:
    if not isinstance(answer, tuple) or _sizes(answer) != [1, len(optimum.w)]:
        return False
    return excess(optimum, np.ravel(answer[1]), float(np.sum(answer[0]))) <= OBJECTIVE_TOLERANCE


@mistake("You returned (b, w).", hint="Return the vector first: (w, b).", recognises=_is_swapped)
def soft_margin_swapped(optimum: Solution) -> tuple[float, Vector]:
    return optimum.b, optimum.w
