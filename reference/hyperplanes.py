"""What a given hyperplane w·x + b = 0 does to labelled points."""

import numpy as np

from reference.arrays import Matrix, Vector, numbered


def labels(scores: Vector) -> Vector:
    """+1 where the score is at least 0, and −1 elsewhere."""
    return np.where(scores >= 0, 1.0, -1.0)


def predict(X: Matrix, w: Vector, b: float = 0.0) -> Vector:
    """The label of each row of X. A score of exactly 0 predicts +1."""
    return labels(X @ w + b)


def kernel_predict(alpha: Vector, y: Vector, K: Matrix, b: float = 0.0) -> Vector:
    """The label of Σ αᵢyᵢk(xᵢ, z) + b, for K with a row for each xᵢ and a column for each z."""
    return labels((alpha * y) @ K + b)


def slack(X: Matrix, y: Vector, w: Vector, b: float = 0.0) -> Vector:
    """ξᵢ = max(0, 1 − yᵢ(w·xᵢ + b)), one for each row of X."""
    return np.maximum(0.0, 1.0 - y * (X @ w + b))


def soft_objective(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> float:
    """½‖w‖² + CΣξᵢ."""
    return float(w @ w / 2 + C * slack(X, y, w, b).sum())


def margin(w: Vector) -> float:
    """1/‖w‖, the distance from the boundary to either supporting hyperplane."""
    return 1 / float(np.linalg.norm(w))


def on_margin(X: Matrix, y: Vector, w: Vector, b: float = 0.0, within: float = 1e-7) -> frozenset[int]:
    """The points with yᵢ(w·xᵢ + b) = 1, numbered from 1."""
    return numbered(np.abs(y * (X @ w + b) - 1) <= within)
