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

    def dual(self, alpha: Vector) -> float:
        """D(α) = Σαᵢ − ½αᵀQα."""
        return float(alpha.sum() - alpha @ self.Q @ alpha / 2)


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

    @property
    def b(self) -> float:
        return sum(self.b_interval) / 2

    @property
    def w(self) -> Vector:
        """Σαᵢyᵢxᵢ."""
        if self.problem.X is None:
            raise ValueError("A solution found from a kernel matrix has no explicit w.")
        return (self.alpha * self.problem.y) @ self.problem.X

    @property
    def slack(self) -> Vector:
        return np.where(self.margins < 1 - CERTIFIED, 1 - self.margins, 0.0)

    @property
    def margin(self) -> float:
        """1/‖w‖, in the kernel's feature space."""
        squared = float(self.alpha @ self.problem.Q @ self.alpha)
        return float(squared**-0.5) if squared > 0 else np.inf

    @property
    def support(self) -> frozenset[int]:
        """The points with αᵢ > 0, numbered from 1."""
        return numbered(self.alpha > 0)

    @property
    def on_margin(self) -> frozenset[int]:
        """The points with yᵢf(xᵢ) = 1, numbered from 1."""
        return numbered(np.abs(self.margins - 1) <= CERTIFIED)


def bias_interval(problem: Problem, alpha: Vector) -> tuple[float, float]:
    """The b that complementary slackness allows with this α. The ends cross if it allows none."""
    if not problem.bias:
        return 0.0, 0.0
    y = problem.y
    touching = y - problem.K @ (alpha * y)
    above = np.where(y > 0, alpha < problem.C, alpha > 0)
    below = np.where(y > 0, alpha > 0, alpha < problem.C)
    return float(touching[above].max(initial=-np.inf)), float(touching[below].min(initial=np.inf))


def certify(problem: Problem, alpha: Vector) -> Solution | None:
    """α as a solution, if the KKT conditions hold and the duality gap is closed."""
    Q, y, C = problem.Q, problem.y, problem.C
    if not (np.isfinite(alpha).all() and alpha.any() and (alpha >= 0).all() and (alpha <= C).all()):
        return None
    low, high = bias_interval(problem, alpha)
    if not np.isfinite([low, high]).all():
        return None
    b = (low + high) / 2
    margins = Q @ alpha + y * b
    rounding = float(np.finfo(float).eps * (np.abs(Q) @ alpha).max())
    short = float((1 - margins[alpha < C]).max(initial=0.0))
    beyond = float((margins[alpha > 0] - 1).max(initial=0.0))
    balance = abs(float(alpha @ y / alpha.sum())) if problem.bias else 0.0
    residual = max(short, beyond, balance) + rounding
    if residual > CERTIFIED:
        return None
    # Stretching (w, b) by a hair makes it feasible, so that its objective is a true upper bound.
    stretch = 1 / (1 - short - 4 * rounding)
    penalty = C * np.maximum(0, 1 - stretch * margins).sum() if np.isfinite(C) else 0.0
    primal, dual = float(stretch**2 * (alpha @ Q @ alpha) / 2 + penalty), problem.dual(alpha)
    if not abs(primal - dual) <= CERTIFIED * primal:
        return None
    interval = (low, high) if high - low > 2 * residual + 1e-12 else (b, b)
    return Solution(problem, alpha, interval, margins, dual, residual, abs(primal - dual) / primal)
