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

gradient = "(lam*I + X^T X) theta - X^T Y"

closed_form = "inv(lam*I + X^T X) X^T Y"

lemma_1 = r"""
First, (XᵀX)ᵀ = Xᵀ(Xᵀ)ᵀ = XᵀX, so XᵀX is symmetric.
Now let z ∈ R^d be any vector. Then
zᵀXᵀXz = (Xz)ᵀ(Xz) = ‖Xz‖² ≥ 0,
so XᵀX is positive semi-definite.
"""

lemma_2 = r"""
Let v ≠ 0 be an eigenvector, so Av = kv. Then
(A + λI)v = Av + λIv
          = kv + λv
          = (k + λ)v,
so k + λ is an eigenvalue of A + λI.
"""

theorem_1 = r"""
Let μ be any eigenvalue of λI + XᵀX.
By Lemma 2 with −λ, μ − λ is an eigenvalue of XᵀX.
By Lemma 1, XᵀX is positive semi-definite, so μ − λ ≥ 0.
Hence μ ≥ λ > 0, and every eigenvalue of λI + XᵀX is positive.
So 0 is not an eigenvalue, and λI + XᵀX is invertible.
"""

why_regularize = """
The penalty shrinks the weights towards zero, though seldom to exactly zero. Small weights cannot chase the
noise in the training set, so the model overfits less. If λ is too large the penalty outweighs the data, the
predictions are all near zero and the model underfits. With more features than points XᵀX is singular and
infinitely many θ fit equally well; λI + XᵀX is invertible, so ridge regression has exactly one solution.
"""
