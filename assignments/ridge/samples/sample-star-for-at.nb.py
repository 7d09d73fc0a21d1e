# %% [markdown]
# A made-up student. Multiplies matrices with a star.

# %%
import numpy as np

X = np.array([[1, 2], [2, 4], [3, 6]])
Y = np.array([1, 2, 2])
lam = 2


# %%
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


# %%
shifted_eigenvalues = np.linalg.eigvalsh(X.T @ X + lam * np.eye(2))

# %% [markdown]
# **Answer: gradient**
#
# $(\lambda I + X^\top X)\theta - X^\top Y$

# %% [markdown]
# **Answer: closed_form**
#
# $(\lambda I + X^\top X)^{-1} X^\top Y$

# %%
theta_star = np.array([0.153, 0.306])


# %%
def ridge(X, y, lam):
    I = np.eye(X.shape[1])
    return np.linalg.inv(X.T @ X + lam * I) * (X.T @ y)


# %%
lemma_1 = """
(X^T X)^T = X^T (X^T)^T = X^T X, so X^T X is symmetric.
For any vector z, z^T X^T X z = (Xz)^T (Xz) = ||Xz||^2 >= 0.
Therefore X^T X is positive semi-definite.
"""

# %% [markdown]
# ### Answer: lemma_2
#
# Since $k$ is an eigenvalue of $A$, $\det(A - kI) = 0$. Then
# $\det(A + \lambda I - (k + \lambda) I) = \det(A - kI) = 0$,
# so $k + \lambda$ is an eigenvalue of $A + \lambda I$.

# %%
theorem_1 = """
Let z ≠ 0. Then z^T (λI + X^T X) z = λ||z||^2 + ||Xz||^2 > 0.
So λI + X^T X is positive definite.
Therefore λI + X^T X is invertible.
"""

# %% [markdown]
# ### Answer: why_regularize
#
# The penalty trades a little bias for less variance, which helps on test data. Too much of it and the
# model ignores the data. It also makes the matrix invertible when there are too few points.
