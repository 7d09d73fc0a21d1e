"""A made-up student. Leaves the label out of the slack."""

import numpy as np

X = np.array([[3, 5], [-2, -1], [0, 0], [1, 0]])
y = np.array([1, -1, -1, 1])
X_new = np.array([[4, 2], [-1, -3], [0.25, 0], [0.75, 0]])
y_new = np.array([-1, 1, -1, 1])
w, b, C = np.array([2, 3]), -1, 1

score_table = [[1, 20, 1], [2, -8, -1], [3, -1, -1], [4, 1, 1]]

support_vectors = [3, 4]

margin = 1 / np.sqrt(13)

w_star = [2, 0]

b_star = -1

s = X_new @ w + b
xi_table = {
    "i": [5, 6, 7, 8],
    "score": s,
    "prediction": np.sign(s),
    "correct": np.sign(s) == y_new,
    "xi": np.maximum(0, 1 - s),
}

objective = 0.5 * w @ w + C * sum(xi_table["xi"])


def slack(X, y, w, b):
    return np.maximum(0, 1 - (X @ w + b))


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


effect_of_c = "b"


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
