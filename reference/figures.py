"""Descriptions of two-dimensional figures, as plain dicts for a renderer to draw."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeAlias

import numpy as np

from reference.arrays import Matrix, Vector
from reference.conditions import shown
from reference.kernels import Kernel

Figure: TypeAlias = dict[str, Any]

# Multipliers typed to three decimals move a score by about this much.
VISIBLE = 0.02


def data_figure(
    X: Matrix, y: Vector, caption: str, ringed: Collection[int] = (), ring: str = "", first: int = 1
) -> Figure:
    """The labelled points, numbered from `first`, with a ring round those named."""
    points = [
        {
            "at": (float(x[0]), float(x[1])),
            "label": str(i),
            "marker": "plus" if label > 0 else "minus",
            "ring": i in ringed,
            "flag": False,
        }
        for i, (x, label) in enumerate(zip(X, y, strict=True), first)
    ]
    legend = {"plus": "y = +1", "minus": "y = −1"} | ({"ring": ring} if ringed else {})
    return {"caption": caption, "points": points, "legend": legend}


def with_levels(figure: Figure, f: Callable[[Any, Any], Any], at: Iterable[float] = (-1, 0, 1)) -> Figure:
    """The figure with the negative margin, the boundary and the positive margin, as levels of a function."""
    looks = [("dotted", "f = −1"), ("solid", "f = 0"), ("dashed", "f = +1")]
    curves = [
        {"f": f, "level": float(level), "style": style, "label": label}
        for level, (style, label) in zip(at, looks, strict=True)
    ]
    return figure | {"curves": curves}


def with_hyperplane(figure: Figure, w: Vector, b: float = 0.0) -> Figure:
    """The figure with the lines w·x + b = 0 and ±1. There are none if w is 0."""
    return with_levels(figure, lambda x1, x2: w[0] * x1 + w[1] * x2 + b) if w.any() else figure


def with_kernel_levels(figure: Figure, X: Matrix, coefficients: Vector, kernel: Kernel) -> Figure:
    """The figure with the three level curves of f(z) = Σ cᵢk(xᵢ, z)."""

    def f(x1: Any, x2: Any) -> Any:
        x1, x2 = np.broadcast_arrays(x1, x2)
        return (coefficients @ kernel(X, np.column_stack([x1.ravel(), x2.ravel()]))).reshape(x1.shape)

    return with_levels(figure, f) if coefficients.any() else figure


def with_violations(figure: Figure, margins: Vector) -> Figure:
    """The figure with a flag on each point whose y·f(x) is below 1."""
    short = margins < 1 - VISIBLE
    points = [point | {"flag": bool(flag)} for point, flag in zip(figure["points"], short, strict=True)]
    legend = figure["legend"] | ({"flag": "y·f(x) < 1"} if short.any() else {})
    return figure | {"points": points, "legend": legend}


def with_slacks(figure: Figure, X: Matrix, y: Vector, w: Vector, xi: Vector) -> Figure:
    """The figure with each point's move by ξ/‖w‖ towards its own side. The right ξ ends on its margin."""
    segments = [
        {
            "start": tuple(x.tolist()),
            "end": tuple((x + label * amount * w / (w @ w)).tolist()),
            "label": f"ξ = {shown(amount)}",
        }
        for x, label, amount in zip(X, y, xi, strict=True)
        if 0 < abs(amount) < 1e6
    ]
    return figure | {"segments": segments}
