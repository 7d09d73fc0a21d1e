# %% [markdown]
# A made-up student. Imposes Σαy = 0, although there is no bias.

# %%
import numpy as np

X = np.array([[1, 0, -1, 0, 4, 0, -4, 0], [0, 1, 0, -1, 0, 4, 0, -4]])
y = np.array([-1, -1, -1, -1, 1, 1, 1, 1])


# %%
def feature_map(x):
    a, b = x
    return np.array([1, 2**0.5 * a, 2**0.5 * b, a * a, b * b, 2**0.5 * a * b])


# %%
def gram(X, Z):
    return (X.T @ Z + 1) ** 2


# %%
# sum(alpha * y) = 0, so all eight are equal
alpha_star = np.full(8, 1 / 225)

# %%
squared_radii = [1, 8.5, 16]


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
    return alpha


# %%
def kernel_predict(alpha, y, K):
    scores = K.T @ (alpha * y)
    return np.where(scores >= 0, 1, -1)


# %%
why_not_equidistant = "c"
