# %% [markdown]
# A made-up student. Copies the prediction rule from the notes, misprint included.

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
    Q = K * y[:, None] * y[None, :]
    step = 1 / np.linalg.norm(Q, 2)
    alpha = np.zeros(len(y))
    while True:
        new = np.maximum(alpha + step * (1 - Q @ alpha), 0)
        if np.abs(new - alpha).max() < 1e-7:
            break
        alpha = new
    return alpha


# %%
def kernel_predict(alpha, y, K):
    scores = alpha @ K
    return np.where(scores >= 0, 1, -1)


# %%
why_not_equidistant = "C"
