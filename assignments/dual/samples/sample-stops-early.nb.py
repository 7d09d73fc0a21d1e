# %% [markdown]
# A made-up student. Stops the solver too soon, and trusts np.sign.

# %%
import numpy as np

X = np.array([[1, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1, 1, 1, -1, -1, -1])

# %%
alpha_star = np.array([0, 1, 0, 0, 2 / 3, 1 / 3])

# %%
w_star = X @ np.diag(y) @ alpha_star
print(w_star)

# %%
support_vectors = {2, 5, 6}

# %%
on_margin = np.isclose(y * (w_star @ X), 1)

# %%
margin = 1 / np.linalg.norm(w_star)

# %%
slackness = "a, c"

# %% [markdown]
# **Answer: dual_derivation**
#
# With $w = XY\alpha$,
#
# $$L = \frac12 (XY\alpha)^T (XY\alpha) + \alpha^T \mathbf{1} - \alpha^T Y X^T X Y \alpha$$
#
# $$= \frac12 \alpha^T Y^T X^T X Y \alpha + \alpha^T \mathbf{1} - \alpha^T Y^T X^T X Y \alpha$$
#
# $$= \alpha^T \mathbf{1} - \frac12 \alpha^T Y^T X^T X Y \alpha.$$


# %%
def solve_dual(X, y):
    Q = np.outer(y, y) * (X.T @ X)
    alpha = np.zeros(len(y))
    lr = 1 / np.trace(Q)
    # within 0.05 of the margin should be close enough
    while np.abs(np.minimum(alpha, Q @ alpha - 1)).max() > 0.05:
        alpha = np.clip(alpha + lr * (1 - Q @ alpha), 0, None)
    return alpha


# %%
def predict(w, X):
    return np.sign(w @ X)
