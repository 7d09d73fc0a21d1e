"""Random problems built round an optimum chosen first, so that every draw is well conditioned."""

import numpy as np
from numpy.random import Generator

from reference.arrays import Indices, Matrix, Vector


def rotation(rng: Generator, d: int) -> Matrix:
    """A random orthogonal matrix."""
    Q, R = np.linalg.qr(rng.normal(size=(d, d)))
    return np.asarray(Q * np.sign(np.diag(R)), dtype=float)


def hard_margin_data(rng: Generator, n: int, d: int) -> tuple[Matrix, Vector]:
    """n ≥ 2(d − 1) points that a hyperplane through the origin separates, with ‖w*‖ between 3 and 4.

    2(d − 1) of them lie on the margin, so α is unique only for d = 2, and the rest are well beyond it. The
    points sit in one half-space and the classes pull unequally, so leaving out the labels or adding a
    bias gives a different problem that still has a solution.
    """
    norm, k = rng.uniform(3, 4), d - 1
    y = np.concatenate([np.ones(k), -np.ones(k), rng.choice([-1.0, 1.0], n - 2 * k)])
    margins = np.concatenate([np.ones(2 * k), rng.uniform(1.6, 2.6, n - 2 * k)])
    near, far = np.diag(rng.uniform(0.7, 1.0, k)), np.diag(rng.uniform(2.5, 3.0, k))
    others = rng.dirichlet(np.ones(k), n - 2 * k) * np.where(y[2 * k :] > 0, 1.0, 2.5)[:, None]
    X = np.column_stack([y * margins, np.vstack([near, far, others])]) / norm
    order = rng.permutation(n)
    return (X @ rotation(rng, d))[order], rng.choice([-1.0, 1.0]) * y[order]


def soft_margin_data(rng: Generator, n: int, d: int, C: float, *, separable: bool) -> tuple[Matrix, Vector]:
    """n ≥ 6 points of which, at the optimum for this C, two lie on the margin and four violate it.

    One class violates it more deeply and b is far from 0, so errors in b show in the objective.
    """
    y = np.concatenate([[1.0, -1, 1, 1, -1, -1], np.resize([1.0, -1.0], n - 6)])
    deep = rng.uniform(0.1, 0.2, 2) if separable else rng.uniform(-0.85, -0.75, 2)
    margins = np.concatenate([[1, 1], deep, rng.uniform(0.6, 0.7, 2), rng.uniform(1.5, 2.5, n - 6)])
    alpha = C * np.concatenate([np.full(2, rng.uniform(0.4, 0.6)), np.ones(4), np.zeros(n - 6)])
    # Stationarity, w = Σαᵢyᵢxᵢ, fixes ‖w‖ along w and makes the pulls across w cancel.
    norm, b = np.sqrt(alpha @ margins), rng.uniform(1.0, 1.5) * rng.choice([-1, 1])
    across = rng.uniform(-1.5, 1.5, (n, d - 1))
    across[:2, 0] = 1, -1
    across[2:6] -= np.outer(y[2:6], (alpha * y) @ across / (4 * C))
    if not separable:
        # The two misclassified points lie inside a triangle of the other class.
        across[:6] = 0
        across[2:6, 0] = 0.1, -0.1, 0.8, -0.8
    X = np.column_stack([y * margins - b, across]) / norm
    order = rng.permutation(n)
    return (X @ rotation(rng, d))[order], rng.choice([-1.0, 1.0]) * y[order]


def validation_data(rng: Generator) -> tuple[Matrix, Vector, list[Indices]]:
    """24 points in three folds, on which C ≤ 0.005 underfits, C near 0.25 is best and C ≥ 20 overfits.

    One feature carries the label, except at one point in each fold. Two faint ones separate any two folds
    perfectly and mislead on the third, and only a large C can afford the weights to use them. Only the
    position and order of the points are random, since a near tie among them can stall a first-order solver.
    """
    y = np.tile([1.0, 1, 1, 1, 1, -1, -1, -1], 3)
    signal = np.tile([-1, 1, 1.25, 1.5, 1.75, -1, -1.25, -1.5], 3)
    angle = np.repeat([0, 2 * np.pi / 3, 4 * np.pi / 3], 8)
    faint = (
        y * np.tile([0.3, 0.5, 0.6, 0.4, 0.7, 0.3, 0.5, 0.6], 3) * np.array([np.cos(angle), np.sin(angle)])
    )
    X = np.column_stack([signal, *faint]) @ rotation(rng, 3) + rng.uniform(-0.5, 0.5, 3)
    order = rng.permutation(24)
    folds = [np.flatnonzero(order // 8 == fold) for fold in range(3)]
    return X[order], rng.choice([-1.0, 1.0]) * y[order], folds
