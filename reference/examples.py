"""The course's worked examples: each figure is computed, and held against the one that it states."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from reference.exact import ExactSolution, exact_svm
from reference.hyperplanes import on_margin, predict, slack, soft_objective
from reference.kernels import polynomial_kernel
from reference.regression import ridge

POINTS = np.array([[3, 5], [-2, -1], [0, 0], [1, 0], [4, 2], [-1, -3], [0.25, 0], [0.75, 0]])
LABELS = np.array([1.0, -1, -1, 1, -1, 1, -1, 1])
SIX_POINTS = np.array([[1, 0], [0, -1], [3, 2], [-1, 0], [0, 1], [-3, -2]])
CIRCLES = np.array(
    [[radius * i, radius * j] for radius in (1, 4) for i, j in ((1, 0), (0, 1), (-1, 0), (0, -1))]
)


class WrongFigure(ArithmeticError):
    """A computed figure is not the one that the course states."""


def slacks() -> Iterator[str]:
    w, b = np.array([2.0, 3]), -1.0
    xi = slack(POINTS, LABELS, w, b)
    yield "The hyperplane 2x₁ + 3x₂ − 1 = 0, with ξᵢ = max(0, 1 − yᵢ(w·xᵢ + b))"
    rows = zip(range(1, 9), POINTS, LABELS, POINTS @ w + b, predict(POINTS, w, b), xi, strict=True)
    for row in [("i", "xᵢ", "yᵢ", "score", "predicted", "ξᵢ"), *(map(_shown, row) for row in rows)]:
        yield "  " + "".join(
            f"{cell:>{width}}" for cell, width in zip(row, (1, 11, 5, 7, 11, 6), strict=True)
        )
    yield _agrees("ξ", xi, "0 0 0 0 14 13 1/2 1/2")
    yield _agrees("Support vectors, on its margin", on_margin(POINTS, LABELS, w, b), "3 4")
    yield _agrees("½‖w‖² + Σξ", soft_objective(POINTS, LABELS, w, b, 1), "69/2")


def widest_margin() -> Iterator[str]:
    best = exact_svm(POINTS[:4], LABELS[:4])
    yield "The widest margin for points 1 to 4, which that hyperplane does not have"
    yield _agrees("α*", best.alpha, "0 0 2 2")
    yield _agrees("w*", best.w, "2 0")
    yield _agrees("The least and the greatest b*", best.b_interval, "-1 -1")
    yield _agrees("Support vectors", _support(best.alpha), "3 4")


def dual() -> Iterator[str]:
    best = exact_svm(SIX_POINTS, [1, 1, 1, -1, -1, -1], bias=False)
    yield f"The dual without a bias, for {', '.join(map(_shown, SIX_POINTS))}: three +1, then three −1"
    yield _optimal(best, "0 1 0 0 2/3 1/3")
    yield _agrees("w* = Σαᵢ*yᵢxᵢ", best.w, "1 -1")
    yield _agrees("Points on the margin", best.on_margin, "1 2 3 4 5 6")
    yield "  α* is not unique. The optima are the mixtures of these, each with its support vectors:"
    yield from (f"    {_shown(vertex):<26}{_shown(_support(vertex))}" for vertex in best.vertices)


def kernel() -> Iterator[str]:
    y = np.repeat([-1, 1], 4)
    best = exact_svm(CIRCLES, y, bias=False, kernel=polynomial_kernel)
    yield "The kernel (1 + x·z)², for four points labelled −1 at radius 1 and four labelled +1 at radius 4"
    yield _optimal(best, "23/75 " * 4 + "7/300 " * 4)
    K = polynomial_kernel(CIRCLES, np.outer(np.sqrt([1, 8.5, 16]), [0.6, 0.8]))
    yield _agrees("f where ‖x‖² is 1, 17/2 and 16", (np.array(best.alpha, dtype=float) * y) @ K, "-1 0 1")


def regression() -> Iterator[str]:
    yield "Ridge regression with λ = 2, for the rows (1, 2), (2, 4), (3, 6) and Y = (1, 2, 2)"
    yield _agrees("θ*", ridge(np.array([[1.0, 2], [2, 4], [3, 6]]), np.array([1.0, 2, 2]), 2), "11/72 11/36")


EXAMPLES = (slacks, widest_margin, dual, kernel, regression)


def _support(alpha: Iterable[Fraction]) -> frozenset[int]:
    return frozenset(i for i, each in enumerate(alpha, 1) if each > 0)


def _optimal(best: ExactSolution, stated: str) -> str:
    """α is seldom unique, so the course's is judged by the dual objective."""
    alpha = np.array([Fraction(each) for each in stated.split()])
    value = alpha.sum() - alpha @ best.Q @ alpha / 2
    if value != best.objective or alpha.min() < 0:
        raise WrongFigure(f"α = {_shown(alpha)} has D(α) = {value}, but the optimum is {best.objective}.")
    return f"  α* = {_shown(alpha)}, where D(α) has its maximum {value}  ✓"


def _agrees(name: str, found: Any, stated: str) -> str:
    values = np.array(sorted(found) if isinstance(found, frozenset) else found, dtype=float).ravel()
    expected = np.array([Fraction(each) for each in stated.split()], dtype=float)
    if values.shape != expected.shape or not np.abs(values - expected).max() <= 1e-12:
        raise WrongFigure(f"{name}: computed {values.tolist()}, but the course has {stated}.")
    return f"  {name} = {_shown(found)}  ✓"


def _shown(value: Any) -> str:
    if isinstance(value, frozenset):
        return f"{{{', '.join(map(str, sorted(value)))}}}"
    if np.ndim(value):
        return f"({', '.join(map(_shown, value))})"
    return str(Fraction(float(value)).limit_denominator(10_000)).replace("-", "−")
