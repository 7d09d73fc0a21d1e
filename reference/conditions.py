"""The conditions that define a right answer, each with what to say when it fails."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reference.arrays import Matrix, Vector, numbered
from reference.exact import ExactSolution
from reference.hyperplanes import soft_objective
from reference.optimality import SOLVER_TOLERANCE, SUPPORT_SHARE, is_optimal, progress
from reference.problem import Solution
from reference.validation import could_be_best

# The hinge has a corner at the optimum, so a solver's error in w and b reaches the objective undamped.
OBJECTIVE_TOLERANCE = 5e-3

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Condition:
    """`credit` is the share of the marks that an answer may keep when this condition fails."""

    holds: bool
    code: str
    message: str
    hint: str = ""
    credit: float = 0.0


def shown(value: float | Vector, digits: int = 4) -> str:
    """A number or a vector, as feedback writes it."""
    if isinstance(value, np.ndarray):
        return "(" + ", ".join(shown(float(entry), digits) for entry in value) + ")"
    return f"{0.0 if abs(value) < 1e-12 else value:.{digits}g}".replace("-", "−")


def _entry(alpha: Vector, i: int) -> str:
    return f"α{str(i + 1).translate(_SUBSCRIPTS)} = {shown(alpha[i])}"


def _points(numbers: frozenset[int]) -> str:
    *others, last = map(str, sorted(numbers))
    return f"points {', '.join(others)} and {last}" if others else f"point {last}"


def dual_conditions(optimum: Solution, alpha: Vector, rounding: float = 0.0) -> list[Condition]:
    """Whether α is optimal and, if not, which KKT condition fails where. No message gives the optimum."""
    if alpha.shape != optimum.alpha.shape or not np.isfinite(alpha).all():
        return [Condition(False, "alpha-shape", f"α needs {len(optimum.alpha)} finite entries.")]
    if is_optimal(optimum, alpha, rounding):
        return [Condition(True, "alpha-optimal", "α is feasible and optimal.")]
    if infeasible := _infeasibilities(optimum, alpha, rounding):
        return infeasible
    # Any typed α ≥ 0 is feasible, so only a solver's output earns credit for coming close.
    advance = 0.0 if rounding else progress(optimum, alpha)
    credit = 0.5 if advance >= 0.8 else 0.25 if advance >= 0.2 else 0.0
    with np.errstate(over="ignore", invalid="ignore"):
        message = (
            f"Your α is feasible but not optimal: its dual objective is "
            f"{shown(optimum.problem.dual(alpha), 6)}, and a larger one is possible."
        )
        local = [] if optimum.problem.bias else _slackness(optimum, alpha, credit)
    return [Condition(False, "alpha-not-optimal", message, credit=credit), *local]


def _infeasibilities(optimum: Solution, alpha: Vector, rounding: float) -> list[Condition]:
    problem = optimum.problem
    allowed = max(rounding, SOLVER_TOLERANCE * float(optimum.alpha.max()))
    least, greatest, balance = int(alpha.argmin()), int(alpha.argmax()), float(alpha @ problem.y)
    conditions = [
        Condition(
            bool(alpha[least] >= -allowed),
            "alpha-negative",
            f"{_entry(alpha, least)} is negative, at point {least + 1}.",
            "Which sign must the multiplier of an inequality constraint have?",
        ),
        Condition(
            bool(alpha[greatest] <= problem.C + allowed),
            "alpha-above-c",
            f"{_entry(alpha, greatest)} exceeds C = {shown(problem.C)}, at point {greatest + 1}.",
            "What does the derivative of the Lagrangian in ξ say about α?",
        ),
        Condition(
            not problem.bias or abs(balance) <= max(allowed, rounding * len(alpha)),
            "alpha-unbalanced",
            f"Your Σαᵢyᵢ is {shown(balance)}, not 0.",
            "What does the derivative of the Lagrangian in b say about α?",
        ),
    ]
    return [condition for condition in conditions if not condition.holds]


def _slackness(optimum: Solution, alpha: Vector, credit: float) -> list[Condition]:
    """The worst point of each kind, under the classifier that this α itself defines."""
    problem = optimum.problem
    margins = problem.Q @ alpha
    if problem.X is None:
        yours, score = "the classifier that your α gives", "y·f(x)"
    else:
        yours, score = f"the w = {shown((alpha * problem.y) @ problem.X)} that your α gives", "y·wᵀx"
    short = np.where(alpha < problem.C * (1 - SUPPORT_SHARE), 1 - margins, 0.0)
    beyond = np.where(alpha > SUPPORT_SHARE * alpha.max(), margins - 1, 0.0)
    i, j = int(short.argmax()), int(beyond.argmax())
    conditions = [
        Condition(
            bool(short[i] <= 1e-3),
            "margin-violated",
            f"Point {i + 1} falls short of the margin of {yours} ({score} = {shown(margins[i])}).",
            "The optimal α gives a classifier that meets every constraint of the primal.",
            credit,
        ),
        Condition(
            bool(beyond[j] <= 1e-3),
            "slackness-violated",
            f"{_entry(alpha, j)} is positive, but point {j + 1} lies beyond the margin of {yours} "
            f"({score} = {shown(margins[j])}).",
            "Which condition ties those two together?",
            credit,
        ),
    ]
    return [condition for condition in conditions if not condition.holds]


def support_of(alpha: Vector) -> frozenset[int]:
    """The points whose αᵢ is more than a solver's noise, numbered from 1."""
    return numbered(alpha > SUPPORT_SHARE * np.abs(alpha).max())


def support_conditions(exact: ExactSolution, points: frozenset[int], alpha: Vector | None) -> list[Condition]:
    """Whether the points are the support of this optimal α or, without one, of any optimal α."""
    if alpha is None:
        return [
            Condition(
                exact.is_support(points),
                "support-impossible",
                "No optimal α is positive at exactly these points.",
                "w* must be a combination of their yᵢxᵢ in which every coefficient is positive.",
            )
        ]
    # An entry that shows in three decimals but is below the noise threshold may be counted either way.
    extra = points - support_of(alpha) - numbered(alpha >= 5e-4)
    absent = support_of(alpha) - points
    failed = []
    if extra and points == exact.on_margin:
        message = f"You listed every point on the margin, but your own α is 0 at {_points(extra)}."
        hint = "αᵢ > 0 puts a point on the margin. Does the converse hold?"
        failed.append(Condition(False, "margin-for-support", message, hint))
    elif extra:
        message = f"You listed {_points(extra)}, where your own α is 0."
        failed.append(Condition(False, "support-extra", message, "Treat a solver's tiny entries as 0."))
    if absent:
        message = f"You left out {_points(absent)}, where your own α is positive."
        failed.append(Condition(False, "support-left-out", message))
    return failed or [Condition(True, "support", "These are the points at which your α is positive.")]


def excess(optimum: Solution, w: Vector, b: float) -> float:
    """By what share the soft-margin objective of (w, b) exceeds the least possible."""
    problem = optimum.problem
    if problem.X is None or np.isinf(problem.C):
        raise ValueError("Only a linear soft-margin problem has an objective for every (w, b).")
    with np.errstate(over="ignore", invalid="ignore"):
        share = soft_objective(problem.X, problem.y, w, b, problem.C) / optimum.objective - 1
    return share if np.isfinite(share) else np.inf


def primal_conditions(optimum: Solution, w: Vector, b: float) -> list[Condition]:
    """Whether (w, b) minimises the soft-margin objective. Any b of the interval does."""
    over = excess(optimum, w, b)
    holds = over <= OBJECTIVE_TOLERANCE
    message = (
        f"Your w = {shown(w)} and b = {shown(b)} give ½‖w‖² + CΣξ = "
        f"{shown((1 + over) * optimum.objective)}, and a smaller value is possible."
    )
    if excess(optimum, w, optimum.b) <= OBJECTIVE_TOLERANCE:
        hint = "Your w is right, so look at b. Which points are known to lie exactly on the margin?"
        return [Condition(holds, "bias-not-optimal", message, hint, 0.5)]
    hint = "Check the objective and the constraints, and that your solver has converged."
    return [Condition(holds, "hyperplane-not-optimal", message, hint, 0.5 if over <= 0.02 else 0.0)]


def choice_conditions(accuracy: Matrix, candidates: Sequence[float], chosen: float) -> list[Condition]:
    """Whether the chosen C is a best candidate, given the table from `cross_validate`."""
    rows = [i for i, C in enumerate(candidates) if abs(chosen - C) <= 1e-6 * C]
    if not rows:
        return [Condition(False, "not-a-candidate", f"{shown(chosen)} is not one of the candidates.")]
    message = (
        f"C = {shown(chosen)} has a mean held-out accuracy of {shown(accuracy[rows[0], 1], 3)}, "
        "and another candidate does better."
    )
    return [Condition(rows[0] in could_be_best(accuracy), "c-not-best", message)]


def feature_conditions(X: Matrix, features: Matrix, K: Matrix) -> list[Condition]:
    """Whether the rows of `features`, one for each row of X, have the inner products K."""
    with np.errstate(over="ignore", invalid="ignore"):
        products = features @ features.T
        error = np.abs(products - K) / np.sqrt(np.outer(np.diag(K), np.diag(K)))
    i, j = np.unravel_index(error.argmax(), error.shape)
    message = (
        f"For x = {shown(X[i])} and z = {shown(X[j])}, your φ(x)·φ(z) is {shown(products[i, j], 6)}, "
        f"but k(x, z) is {shown(K[i, j], 6)}."
    )
    # √2 typed as 1.414 is off by 3e-4 once it is squared.
    holds = bool(error[i, j] <= 5e-4)
    return [
        Condition(holds, "inner-product-differs", message, "Expand the kernel and match it term by term.")
    ]
