"""Choosing C by cross-validation."""

from collections.abc import Sequence

import numpy as np

from reference.arrays import Indices, Matrix, Vector
from reference.hyperplanes import labels
from reference.svm import solve_svm

# The scores of honest solvers differ by about 0.01.
SCORE_DOUBT = 0.05


def cross_validate(X: Matrix, y: Vector, candidates: Sequence[float], folds: Sequence[Indices]) -> Matrix:
    """For each C, a row of the least, the nominal and the greatest mean accuracy on the held-out rows.

    A fold lists the rows that it holds out, from 0. The nominal accuracy takes the middle of b's interval;
    the others range over that interval and over the error of an ordinary solver.
    """
    if not len(candidates) or not len(folds) or not all(len(fold) for fold in folds):
        raise ValueError("There must be a candidate and a fold, and no fold may be empty.")
    return np.array([np.mean([_accuracies(X, y, C, fold) for fold in folds], axis=0) for C in candidates])


def choose_c(X: Matrix, y: Vector, candidates: Sequence[float], folds: Sequence[Indices]) -> float:
    """The first candidate with the greatest mean accuracy."""
    return float(candidates[int(cross_validate(X, y, candidates, folds)[:, 1].round(12).argmax())])


def could_be_best(accuracy: Matrix) -> list[int]:
    """The rows of `cross_validate` that no other row is sure to beat."""
    return [int(i) for i in np.flatnonzero(accuracy[:, 2] >= accuracy[:, 0].max() - 1e-12)]


def _accuracies(X: Matrix, y: Vector, C: float, fold: Indices) -> Vector:
    model = solve_svm(np.delete(X, fold, axis=0), np.delete(y, fold), C)
    scores = X[fold] @ model.w + model.b
    doubt = model.b_interval[1] - model.b + SCORE_DOUBT
    margins = y[fold] * scores
    return np.array([np.mean(hit) for hit in (margins > doubt, labels(scores) == y[fold], margins >= -doubt)])
