# %% [markdown]
# A made-up student. Loses the ½ in the dual, and works on correctly from there.

# %%
import numpy as np

X = np.array([[1, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1, 1, 1, -1, -1, -1])

# %%
# maximise a1 + a2 - a1^2 - a2^2
alpha_star = np.array([0.5, 0.5, 0, 0, 0, 0])

# %%
w_star = X @ (alpha_star * y)

# %%
support_vectors = [1, 2]

# %%
on_margin = [1, 2, 3, 4, 5, 6]

# %%
margin = 1 / np.sqrt(w_star @ w_star)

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
    Q = 2 * np.outer(y, y) * (X.T @ X)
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
    return [-1 if w @ x < 0 else 1 for x in X.T]
