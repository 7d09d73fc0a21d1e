# %% [markdown]
# A made-up student. Finds an optimum with only five support vectors, and an unusual φ.

# %%
import numpy as np

X = np.array([[1, 0, -1, 0, 4, 0, -4, 0], [0, 1, 0, -1, 0, 4, 0, -4]])
y = np.array([-1, -1, -1, -1, 1, 1, 1, 1])


# %%
def feature_map(x):
    a, b = x
    return [1, a + b, a - b, (a * a + b * b) / 2**0.5, (a * a - b * b) / 2**0.5, 2**0.5 * a * b]


# %%
def gram(X, Z):
    return np.array([[(1 + x @ z) ** 2 for z in Z.T] for x in X.T])


# %%
alpha_star = [34 / 45, 2 / 45, 32 / 75, 0, 37 / 450, 1 / 90, 0, 0]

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
    scores = (alpha[:, None] * y[:, None] * K).sum(axis=0)
    return [1 if s >= 0 else -1 for s in scores]


# %%
why_not_equidistant = "C"
