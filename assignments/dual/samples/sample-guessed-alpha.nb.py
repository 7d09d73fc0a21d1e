# %% [markdown]
# A made-up student. Guesses that the four points nearest the origin share α unequally.

# %%
import numpy as np

X = np.array([[1, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1, 1, 1, -1, -1, -1])

# %%
alpha_star = np.array([0.5, 0.25, 0, 0.5, 0.25, 0])

# %%
w_star = X @ (y * alpha_star)

# %%
support_vectors = [1, 2, 4, 5]

# %%
on_margin = [1, 4]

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
    Q = np.diag(y) @ X.T @ X @ np.diag(y)
    step = 1 / np.linalg.norm(Q, 2)
    alpha = np.zeros(len(y))
    while True:
        new = np.maximum(alpha + step * (1 - Q @ alpha), 0)
        if np.abs(new - alpha).max() < 1e-7:
            break
        alpha = new
    return alpha


# %%
def predict(w, X):
    return [-1 if w @ x < 0 else 1 for x in X.T]
