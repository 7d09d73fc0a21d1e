# %% [markdown]
# A made-up student. Keeps the labels' signs on α, as scikit-learn does.

# %%
import numpy as np

X = np.array([[1, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1, 1, 1, -1, -1, -1])

# %%
alpha_star = np.array([0, 1, 0, 0, -2 / 3, -1 / 3])

# %%
w_star = X @ alpha_star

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
    for _sweep in range(1000):
        before = alpha.copy()
        for i in range(len(y)):
            alpha[i] = max(0, alpha[i] + (1 - Q[i] @ alpha) / Q[i, i])
        if np.allclose(alpha, before, rtol=0, atol=1e-8):
            break
    return alpha * y


# %%
def predict(w, X):
    return [-1 if w @ x < 0 else 1 for x in X.T]
