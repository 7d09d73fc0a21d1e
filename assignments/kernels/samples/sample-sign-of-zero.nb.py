# %% [markdown]
# A made-up student. Returns only the nonzero multipliers, and trusts np.sign.

# %%
from fractions import Fraction

import numpy as np

X = np.array([[1, 0, -1, 0, 4, 0, -4, 0], [0, 1, 0, -1, 0, 4, 0, -4]])
y = np.array([-1, -1, -1, -1, 1, 1, 1, 1])


# %%
def feature_map(x):
    a, b = x
    return [a**2, b**2, np.sqrt(2) * a * b, np.sqrt(2) * a, np.sqrt(2) * b, 1]


# %%
def gram(X, Z):
    return np.array([[(1 + x @ z) ** 2 for z in Z.T] for x in X.T])


# %%
inner, outer = Fraction(23, 75), Fraction(7, 300)
alpha_star = 4 * [inner] + 4 * [outer]

# %%
# f(x) = (2|x|^2 - 17) / 15
squared_radii = ("1", "17/2", "16")


# %%
def kernel_dual(K, y):
    Q = np.outer(y, y) * K
    alpha = np.zeros(len(y))
    for _sweep in range(1000):
        before = alpha.copy()
        for i in range(len(y)):
            alpha[i] = max(0, alpha[i] + (1 - Q[i] @ alpha) / Q[i, i])
        if np.allclose(alpha, before, rtol=0, atol=1e-8):
            break
    return alpha[alpha > 1e-6]


# %%
def kernel_predict(alpha, y, K):
    scores = (alpha * y) @ K
    return np.sign(scores)


# %%
why_not_equidistant = "C"
