# %% [markdown]
# A made-up student. Lets SLSQP find α.

# %%
import numpy as np
from scipy.optimize import minimize

X = np.array([[1, 0, -1, 0, 4, 0, -4, 0], [0, 1, 0, -1, 0, 4, 0, -4]])
y = np.array([-1, -1, -1, -1, 1, 1, 1, 1])


# %%
def kernel_dual(K, y):
    Q = np.outer(y, y) * K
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
def feature_map(x):
    a, b = x
    return np.array([1, 2**0.5 * a, 2**0.5 * b, a * a, b * b, 2**0.5 * a * b])


# %%
def gram(X, Z):
    return (X.T @ Z + 1) ** 2


# %%
alpha_star = kernel_dual(gram(X, X), y)
print(alpha_star)

# %%
squared_radii = [1, 8.5, 16]


# %%
def kernel_predict(alpha, y, K):
    scores = K.T @ (alpha * y)
    return np.where(scores >= 0, 1, -1)


# %%
why_not_equidistant = "c"
