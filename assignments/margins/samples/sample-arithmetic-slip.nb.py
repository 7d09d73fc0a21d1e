# %% [markdown]
# A made-up student. Gets one score wrong, and carries it through faithfully.

# %%
import numpy as np

X = np.array([[3, 5], [-2, -1], [0, 0], [1, 0]])
y = np.array([1, -1, -1, 1])
X_new = np.array([[4, 2], [-1, -3], [0.25, 0], [0.75, 0]])
y_new = np.array([-1, 1, -1, 1])
w, b, C = np.array([2, 3]), -1, 1

# %% [markdown]
# **Answer: score_table**
#
# | i | Score | Prediction |
# |---|---|---|
# | 1 | 20 | +1 |
# | 2 | −8 | −1 |
# | 3 | −1 | −1 |
# | 4 | 1 | +1 |

# %%
support_vectors = [(0, 0), (1, 0)]

# %%
margin = 0.277

# %%
# the closest pair is (0, 0) and (1, 0), so the boundary is x1 = 1/2
w_star = np.array([2, 0])

# %%
b_star = -1

# %% [markdown]
# ### Answer: xi_table
#
# | i | score | prediction | correct | ξ |
# |---|---|---|---|---|
# | 5 | 13 | +1 | No | 14 |
# | 6 | -10 | -1 | No | 11 |
# | 7 | -1/2 | -1 | Yes | 1/2 |
# | 8 | 1/2 | +1 | Yes | 1/2 |

# %%
objective = 6.5 + 26


# %%
def slack(X, y, w, b):
    return [max(0, 1 - y[i] * (np.dot(w, X[i]) + b)) for i in range(len(y))]


# %%
def soft_margin(X, y, C):
    # SMO on beta = alpha * y, always taking the pair that breaks KKT the most
    lo, hi = np.minimum(0, C * y), np.maximum(0, C * y)
    beta = np.zeros(len(y))
    for _ in range(5000):
        w = beta @ X
        gap = y - X @ w
        i = np.argmax(np.where(beta < hi - 1e-12, gap, -np.inf))
        j = np.argmin(np.where(beta > lo + 1e-12, gap, np.inf))
        if gap[i] - gap[j] < 1e-3:
            break
        t = min((gap[i] - gap[j]) / np.sum((X[i] - X[j]) ** 2), hi[i] - beta[i], beta[j] - lo[j])
        beta[i] += t
        beta[j] -= t
    return w, (gap[i] + gap[j]) / 2


# %%
effect_of_c = "b"


# %%
def choose_c(X, y, candidates, folds):
    scores = []
    for C in candidates:
        right = 0
        for test in folds:
            train = np.setdiff1d(np.arange(len(y)), test)
            w, b = soft_margin(X[train], y[train], C)
            right += np.sum(np.where(X[test] @ w + b >= 0, 1, -1) == y[test])
        scores.append(right / len(y))
    return candidates[np.argmax(scores)]
