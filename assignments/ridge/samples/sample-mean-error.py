"""A made-up student. Averages the squared errors in the code."""

import numpy as np

X = np.array([[1, 2], [2, 4], [3, 6]])
Y = np.array([1, 2, 2])
lam = 2


def definiteness(A):
    e = np.linalg.eigvalsh(A)
    lo, hi = e.min(), e.max()
    if lo > 1e-9:
        return "positive definite"
    if hi < -1e-9:
        return "negative definite"
    if lo > -1e-9:
        return "positive semi-definite"
    if hi < 1e-9:
        return "negative semi-definite"
    return "indefinite"


shifted_eigenvalues = [72, 2]

gradient = "lam*theta - X^T (Y - X theta)"

closed_form = "inv(X^T X + lam*I) X^T Y"

theta_star = ["11/72", "11/36"]


def ridge(X, y, lam):
    I = np.eye(X.shape[1])
    return np.linalg.solve(X.T @ X / len(y) + lam * I, X.T @ y / len(y))


lemma_1 = """
(X^T X)^T = X^T (X^T)^T = X^T X, so X^T X is symmetric.
For any vector z, z^T X^T X z = (Xz)^T (Xz) = ||Xz||^2 >= 0.
Therefore X^T X is positive semi-definite.
"""

lemma_2 = """
Let v be a nonzero vector with Av = kv.
Then (A + λI)v = Av + λv = kv + λv = (k + λ)v.
Hence k + λ is an eigenvalue of A + λI.
"""

theorem_1 = """
Let z ≠ 0. Then z^T (λI + X^T X) z = λ||z||^2 + ||Xz||^2 > 0.
So λI + X^T X is positive definite.
Therefore λI + X^T X is invertible.
"""

why_regularize = """
Small weights fit less of the noise, so there is less overfitting. With a huge λ everything is pushed
to zero and we underfit. If d > n there are many least-squares solutions and the penalty picks one.
"""
