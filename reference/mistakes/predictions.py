"""Wrong ways to turn scores into labels, and to compute kernels."""

import numpy as np

from reference.arrays import Matrix, Vector
from reference.hyperplanes import labels
from reference.kernels import polynomial_kernel
from reference.mistakes import mistake


@mistake("A score of exactly 0 gets the label −1 from you.", hint="By convention it predicts +1: use ≥.")
def zero_score_negative(scores: Vector) -> Vector:
    return np.where(scores > 0, 1.0, -1.0)


@mistake(
    "A score of exactly 0 gets the label 0 from you.", hint="np.sign(0) is 0, and the label should be +1."
)
def zero_score_unlabelled(scores: Vector) -> Vector:
    return np.sign(scores)


@mistake("You returned the scores, not the labels.", hint="A label is +1 or −1, by the sign of the score.")
def scores_for_labels(scores: Vector) -> Vector:
    return scores


@mistake("Your labels are 1 and 0.", hint="The negative class is −1.")
def labels_zero_one(scores: Vector) -> Vector:
    return np.where(scores >= 0, 1.0, 0.0)


@mistake(
    "You predict from Σαᵢk(xᵢ, z), without the labels yᵢ.",
    hint="The notes print the rule that way, and it is a misprint. Start again from w = Σαᵢyᵢφ(xᵢ).",
)
def kernel_labels_left_out(alpha: Vector, K: Matrix) -> Vector:
    return labels(alpha @ K)


@mistake("You predict from Σyᵢk(xᵢ, z), without the multipliers.", hint="Start again from w = Σαᵢyᵢφ(xᵢ).")
def kernel_alpha_left_out(y: Vector, K: Matrix) -> Vector:
    return labels(y @ K)


@mistake("You computed (x·z)²: the constant is missing.", hint="Add the 1 before squaring.")
def kernel_offset_left_out(points: Matrix, others: Matrix) -> Matrix:
    return polynomial_kernel(points, others, offset=0)


@mistake("You computed 1 + (x·z)².", hint="The square covers the whole of 1 + x·z.")
def kernel_square_misplaced(points: Matrix, others: Matrix) -> Matrix:
    return 1 + polynomial_kernel(points, others, offset=0)


@mistake("You computed 1 + x·z and did not square it.", hint="Square each entry.")
def kernel_not_squared(points: Matrix, others: Matrix) -> Matrix:
    return polynomial_kernel(points, others, degree=1)


@mistake("You took inner products of the rows of X and Z.", hint="Here a point is a column.")
def kernel_rows_as_points(points: Matrix, others: Matrix) -> Matrix | None:
    return polynomial_kernel(points.T, others.T) if points.shape == others.shape else None


def _is_monomials(answer: Vector, x: Vector) -> bool:
    return answer.shape == (6,) and np.allclose(np.sort(answer), np.sort(features_root_two_left_out(x)))


@mistake(
    "Your φ lists the six monomials with no coefficients.",
    hint="Expand (1 + x·z)². Three of its terms appear twice, and φ(x) and φ(z) must share that factor.",
    recognises=_is_monomials,
)
def features_root_two_left_out(x: Vector) -> Vector:
    x1, x2 = x
    return np.array([1, x1, x2, x1**2, x1 * x2, x2**2])


def _is_doubled(answer: Vector, x: Vector) -> bool:
    return answer.shape == (6,) and np.allclose(np.sort(answer), np.sort(features_two_for_root_two(x)))


@mistake(
    "Your φ carries the whole coefficient 2 of the cross terms.",
    hint="Each coefficient appears in both φ(x) and φ(z), so the product squares it.",
    recognises=_is_doubled,
)
def features_two_for_root_two(x: Vector) -> Vector:
    x1, x2 = x
    return np.array([1, 2 * x1, 2 * x2, x1**2, 2 * x1 * x2, x2**2])


@mistake("You gave the radii, not their squares.", hint="The question asks for ‖x‖² on each curve.")
def radii_not_squared(radii_squared: Vector) -> Vector:
    return np.sqrt(radii_squared)


@mistake(
    "You put the boundary midway between the two circles.",
    hint="f is linear in ‖x‖², not in ‖x‖. Solve f = 0.",
)
def boundary_midway(radii_squared: Vector) -> Vector:
    inner, _, outer = radii_squared
    return np.array([inner, (np.sqrt(inner) + np.sqrt(outer)) ** 2 / 4, outer])
