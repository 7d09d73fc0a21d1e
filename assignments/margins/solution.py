"""A model submission for the assignment `margins`."""

import numpy as np

X = np.array([[3.0, 5], [-2, -1], [0, 0], [1, 0]])
y = np.array([1.0, -1, -1, 1])
X_new = np.array([[4.0, 2], [-1, -3], [0.25, 0], [0.75, 0]])
y_new = np.array([-1.0, 1, -1, 1])
w = np.array([2.0, 3])
b = -1.0
C = 1.0


def predict(X, w, b):
    return np.where(X @ w + b >= 0, 1, -1)


def slack(X, y, w, b):
    return np.maximum(0, 1 - y * (X @ w + b))


def soft_margin(X, y, C):
    """Ascend the dual two multipliers at a time, which keeps Σαy = 0."""
    alpha, w = np.zeros(len(y)), np.zeros(X.shape[1])
    for _ in range(100_000):
        # Each point asks for the b that puts it on its margin. KKT makes some of these floors, some ceilings.
        wanted = y - X @ w
        room_up, room_down = np.where(y > 0, C - alpha, alpha), np.where(y > 0, alpha, C - alpha)
        i = np.where(room_up > 1e-12, wanted, -np.inf).argmax()
        j = np.where(room_down > 1e-12, wanted, np.inf).argmin()
        if wanted[i] - wanted[j] < 1e-6:
            break
        apart = X[i] - X[j]
        step = min((wanted[i] - wanted[j]) / max(apart @ apart, 1e-12), room_up[i], room_down[j])
        alpha[i] += step * y[i]
        alpha[j] -= step * y[j]
        w += step * apart
    return w, (wanted[i] + wanted[j]) / 2


def choose_c(X, y, candidates, folds):
    def accuracy(C, fold):
        w, b = soft_margin(np.delete(X, fold, axis=0), np.delete(y, fold), C)
        return np.mean(predict(X[fold], w, b) == y[fold])

    return max(candidates, key=lambda C: np.mean([accuracy(C, fold) for fold in folds]))


score_table = {"i": [1, 2, 3, 4], "score": X @ w + b, "prediction": predict(X, w, b)}
support_vectors = np.flatnonzero(np.isclose(y * (X @ w + b), 1)) + 1
margin = 1 / np.linalg.norm(w)

# On separable data, a large enough C gives the hard margin.
w_star, b_star = soft_margin(X, y, 1e6)

xi_table = {
    "i": [5, 6, 7, 8],
    "score": X_new @ w + b,
    "prediction": predict(X_new, w, b),
    "correct": predict(X_new, w, b) == y_new,
    "xi": slack(X_new, y_new, w, b),
}
objective = w @ w / 2 + C * (slack(X, y, w, b).sum() + xi_table["xi"].sum())
effect_of_c = "b"
