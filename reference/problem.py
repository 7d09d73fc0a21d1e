"""The SVM as an optimisation problem, and the certificate that a solution must carry."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reference.arrays import Matrix, Vector, numbered

CERTIFIED = 1e-7


class NotSeparable(ValueError):
    """No hyperplane separates the data. `witness` is a λ ≥ 0 with Σλᵢ = 1 and Σλᵢyᵢxᵢ = 0."""

    def __init__(self, message: str, witness: Vector | None = None) -> None:
        super().__init__(message)
        self.witness = witness


class NotCertified(ArithmeticError):
    """No answer could be shown to be right, so none is given."""


@dataclass(frozen=True, eq=False)
class Problem:
    """Maximise Σαᵢ − ½αᵀQα over 0 ≤ α ≤ C, with Σαᵢyᵢ = 0 if there is a bias. A hard margin has C = ∞."""

    K: Matrix
    y: Vector
    C: float
    bias: bool
    X: Matrix | None = None  # where K = XXᵀ and the points are known

    def __post_init__(self) -> None:
        if self.y.ndim != 1 or self.y.size == 0 or not (np.abs(self.y) == 1).all():
            raise ValueError("y must be a vector of +1 and −1.")
        if self.K.shape != (len(self.y),) * 2 or not np.isfinite(self.K).all():
            raise ValueError("There must be one point of finite numbers for each label.")
        if not self.C > 0:
            raise ValueError("C must be positive.")
        if self.bias and abs(self.y.sum()) == len(self.y):
            raise ValueError("With a bias, both labels must occur.")

    @cached_property
    def Q(self) -> Matrix:
        return self.K * np.outer(self.y, self.y)

    @cached_property
    def magnitudes(self) -> Matrix:
        """|K|."""
        return self.K if self.K.min() >= 0 else np.abs(self.K)

    def scores(self, alpha: Vector, w: Vector | None = None) -> Vector:
        """f(xᵢ) − b: from w where it is given, and else from α."""
        return self.K @ (alpha * self.y) if w is None or self.X is None else self.X @ w

    def squared_norm(self, alpha: Vector) -> float:
        """αᵀQα. From the points it is ‖Σαᵢyᵢxᵢ‖², which keeps the digits that K has lost."""
        signed = alpha * self.y
        return float(signed @ self.K @ signed if self.X is None else np.square(signed @ self.X).sum())

    def dual(self, alpha: Vector) -> float:
        """D(α) = Σαᵢ − ½αᵀQα."""
        return float(alpha.sum() - self.squared_norm(alpha) / 2)


@dataclass(frozen=True, eq=False)
class Solution:
    """A certified optimum. w and the objective are unique; α need not be, and b may fill an interval."""

    problem: Problem
    alpha: Vector
    b_interval: tuple[float, float]
    margins: Vector  # yᵢf(xᵢ), at the middle of b's interval
    objective: float
    residual: float  # the worst KKT violation, with an allowance for rounding
    gap: float  # (primal − dual) / primal
    normal: Vector | None = None  # w as the primal gave it, where Σαᵢyᵢxᵢ would cancel its digits away

    @property
    def b(self) -> float:
        return sum(self.b_interval) / 2

    @property
    def w(self) -> Vector:
        """Σαᵢyᵢxᵢ."""
        if self.problem.X is None:
            raise ValueError("A solution found from a kernel matrix has no explicit w.")
        return (self.alpha * self.problem.y) @ self.problem.X if self.normal is None else self.normal

    @property
    def slack(self) -> Vector:
        return np.where(self.margins < 1 - CERTIFIED, 1 - self.margins, 0.0)

    @property
    def margin(self) -> float:
        """1/‖w‖, in the kernel's feature space."""
        squared = self.problem.squared_norm(self.alpha) if self.normal is None else self.normal @ self.normal
        return float(squared**-0.5) if squared > 0 else np.inf

    @property
    def support(self) -> frozenset[int]:
        """The points with αᵢ > 0, numbered from 1."""
        return numbered(self.alpha > 0)

    @property
    def on_margin(self) -> frozenset[int]:
        """The points with yᵢf(xᵢ) = 1, numbered from 1."""
        return numbered(np.abs(self.margins - 1) <= CERTIFIED)


def feature_sizes(X: Matrix) -> Vector:
    """The largest magnitude in each column, or 1 for a column of zeros."""
    sizes = np.abs(X).max(axis=0)
    return np.where(sizes > 0, sizes, 1.0)


def bias_interval(problem: Problem, alpha: Vector, scores: Vector) -> tuple[float, float]:
    """The b that complementary slackness allows with this α. The ends cross if it allows none."""
    if not problem.bias:
        return 0.0, 0.0
    y = problem.y
    touching = y - scores
    above = np.where(y > 0, alpha < problem.C, alpha > 0)
    below = np.where(y > 0, alpha > 0, alpha < problem.C)
    return float(touching[above].max(initial=-np.inf)), float(touching[below].min(initial=np.inf))


def certify(problem: Problem, alpha: Vector, w: Vector | None = None) -> Solution | None:
    """α as a solution, if the KKT conditions hold and the duality gap is closed. By default w = Σαᵢyᵢxᵢ."""
    X, y, C = problem.X, problem.y, problem.C
    if not (np.isfinite(alpha).all() and alpha.any() and (alpha >= 0).all() and (alpha <= C).all()):
        return None
    scores = problem.scores(alpha, w)
    low, high = bias_interval(problem, alpha, scores)
    if not np.isfinite([low, high]).all():
        return None
    b = (low + high) / 2
    margins = y * (scores + b)
    if w is None or X is None:
        squared, terms, drift = (alpha * y) @ scores, problem.magnitudes @ alpha, 0.0
    else:
        squared, terms = w @ w, np.abs(X) @ np.abs(w)
        # Each entry of w − Σαᵢyᵢxᵢ, beside the terms that cancel in it.
        drift = float((np.abs(w - (alpha * y) @ X) / (alpha.sum() * feature_sizes(X))).max())
    rounding = float(np.finfo(float).eps * terms.max())
    short = float((1 - margins[alpha < C]).max(initial=0.0))
    beyond = float((margins[alpha > 0] - 1).max(initial=0.0))
    balance = abs(float(alpha @ y / alpha.sum())) if problem.bias else 0.0
    residual = max(short, beyond, balance, drift) + rounding
    if not residual <= CERTIFIED:
        return None
    # Stretching (w, b) by a hair makes it feasible, so that its objective is a true upper bound.
    stretch = 1 / (1 - short - 4 * rounding)
    penalty = C * np.maximum(0, 1 - stretch * margins).sum() if np.isfinite(C) else 0.0
    primal, dual = float(stretch**2 * squared / 2 + penalty), problem.dual(alpha)
    if not abs(primal - dual) <= CERTIFIED * primal:
        return None
    interval = (low, high) if high - low > 2 * residual + 1e-12 else (b, b)
    return Solution(problem, alpha, interval, margins, dual, residual, abs(primal - dual) / primal, w)
