from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader import Condition

Array = NDArray[Any]


def clouds(rng: np.random.Generator, n: int) -> tuple[Array, Array]:
    """Far from the origin, so that a model with no intercept fails."""
    y = np.arange(n) % 2
    return rng.normal(size=(n, 2)) + np.outer(y, [2.5, 2.5]) + 4, y


def variant(rng: np.random.Generator) -> dict[str, Array]:
    points, labels = clouds(rng, 16)
    apart = np.all((points.sum(axis=1) > 10.5) == labels)
    return {"points": points.round(1), "labels": labels} if apart else variant(rng)


def given() -> dict[str, Array]:
    return variant(np.random.default_rng(3))


def step(X: Array, y: Array, theta: Array, lam: float) -> Any:
    p = 1 / (1 + np.exp(-X @ theta))
    curvature = X.T @ (X * (p * (1 - p))[:, None]) + lam * np.eye(len(theta))
    return theta - np.linalg.solve(curvature, X.T @ (p - y) + lam * theta)


def examples(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    return [(rng.normal(size=(5, 2)).round(1), np.arange(5) % 2, np.array([0.5, -1]), lam) for lam in (0, 2)]


def problems(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    sizes = ((30, 3, 0), (40, 4, 0.5), (3, 6, 1.5), (25, 1, 3))
    return [(rng.normal(size=(n, d)), np.arange(n) % 2, rng.normal(size=d), lam) for n, d, lam in sizes]


def split(rng: np.random.Generator) -> tuple[Array, ...]:
    order = rng.permutation(600)
    X, y = (part[order] for part in clouds(rng, 600))
    return X[:200], y[:200], X[200:], y[200:]


def shows_the_fit(plot: Any, points: Array, labels: Array) -> Iterator[Condition]:
    def separates(line: Any) -> bool:  # whether or not the intercept was penalised
        (x0, y0), (x1, y1) = line.xy[0], line.xy[-1]
        agree = np.mean(((points - [x0, y0]) @ [y1 - y0, x0 - x1] > 0) == labels)
        return bool(max(agree, 1 - agree) >= 0.85)

    drawn = np.vstack([np.empty((0, 2)), *(marks.xy for marks in plot.points)])
    all_there = all(np.isclose(drawn, point).all(axis=1).any() for point in points)
    has_boundary = any(separates(line) for line in plot.lines if len(line.xy) > 1)
    yield Condition(all_there, "points-left-out", "Not all of the points are drawn.", share=0.3)
    hint = "The boundary is where θ₀ + θ₁x₁ + θ₂x₂ = 0."
    yield Condition(has_boundary, "no-boundary", "No line divides the two classes.", hint, share=0.5)
    yield Condition(bool(plot.xlabel and plot.ylabel), "no-labels", "An axis has no label.", share=0.2)
