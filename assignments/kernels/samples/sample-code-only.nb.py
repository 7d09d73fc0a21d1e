# %% [markdown]
# A made-up student. Writes the short functions and skips the rest.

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
def kernel_predict(alpha, y, K):
    scores = K.T @ (alpha * y)
    return np.where(scores >= 0, 1, -1)


# %%
why_not_equidistant = "c"
