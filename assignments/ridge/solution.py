"""A model submission for the assignment `ridge`."""

import numpy as np

X = np.array([[1.0, 2], [2, 4], [3, 6]])
Y = np.array([1.0, 2, 2])
lam = 2.0


def definiteness(A):
    eigenvalues = np.linalg.eigvalsh(A)
    positive, negative = eigenvalues > 1e-9, eigenvalues < -1e-9
    if positive.any() and negative.any():
        return "indefinite"
    if negative.any():
        return "negative definite" if negative.all() else "negative semi-definite"
    return "positive definite" if positive.all() else "positive semi-definite"


def ridge(X, y, lam):
    return np.linalg.solve(lam * np.eye(X.shape[1]) + X.T @ X, X.T @ y)


shifted_eigenvalues = np.linalg.eigvalsh(X.T @ X) + lam
theta_star = ridge(X, Y, lam)

why_regularize = """
The penalty shrinks the weights towards zero, though seldom to exactly zero. Small weights cannot chase the
noise in the training set, so the model overfits less. If λ is too large the penalty outweighs the data, the
predictions are all near zero and the model underfits. With more features than points XᵀX is singular and
infinitely many θ fit equally well; λI + XᵀX is invertible, so ridge regression has exactly one solution.
"""
