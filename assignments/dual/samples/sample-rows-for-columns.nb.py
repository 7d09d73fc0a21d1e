# %% [markdown]
# A made-up student. Takes the rows of X for the points.

# %%
import numpy as np

X = np.array([[1, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1, 1, 1, -1, -1, -1])

# %%
alpha_star = [1, 1, 0, 0, 0, 0]

# %%
w_star = [1, -1]

# %%
support_vectors = [1, 2]

# %%
on_margin = [1, 2, 3, 4, 5, 6]

# %%
margin = "1/sqrt(2)"

# %%
slackness = ["a", "c"]

# %%
dual_derivation = """
Substitute w = XYα. Y is diagonal, so Yᵀ = Y.
L = ½(XYα)ᵀ(XYα) + αᵀ1 − αᵀYXᵀXYα
  = ½αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα
  = αᵀ1 − ½αᵀYᵀXᵀXYα
"""


# %%
def solve_dual(X, y):
    Q = np.outer(y, y) * (X @ X.T)
    alpha = np.zeros(len(y))
    for _sweep in range(1000):
        before = alpha.copy()
        for i in range(len(y)):
            alpha[i] = max(0, alpha[i] + (1 - Q[i] @ alpha) / Q[i, i])
        if np.allclose(alpha, before, rtol=0, atol=1e-8):
            break
    return alpha


# %%
def predict(w, X):
    return np.where(X @ w >= 0, 1, -1)
