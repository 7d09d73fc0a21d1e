# %% [markdown]
# A made-up student. Lets SLSQP find α, and reads everything else off it.

# %%
import numpy as np
from scipy.optimize import minimize

X = np.array([[1, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1, 1, 1, -1, -1, -1])


# %%
def solve_dual(X, y):
    Q = np.outer(y, y) * (X.T @ X)
    n = len(y)
    res = minimize(
        lambda a: 0.5 * a @ Q @ a - a.sum(),
        np.zeros(n),
        jac=lambda a: Q @ a - 1,
        bounds=[(0, None)] * n,
        method="SLSQP",
    )
    return res.x


# %%
alpha_star = solve_dual(X, y)
print(alpha_star.round(4))

# %%
w_star = X @ np.diag(y) @ alpha_star
print(w_star)

# %%
support_vectors = np.where(alpha_star > 1e-3)

# %%
on_margin = np.abs(y * (w_star @ X) - 1) < 0.01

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
def predict(w, X):
    return [-1 if w @ x < 0 else 1 for x in X.T]
