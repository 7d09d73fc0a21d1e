# %% [markdown]
# A made-up student. Leaves out everything that needs sentences.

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
    return np.linalg.inv(lam * I + X.T.dot(X)).dot(X.T).dot(y)
