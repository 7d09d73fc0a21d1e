"""A model submission for the assignment `kernels`."""

import numpy as np

X = np.array([[1.0, 0, -1, 0, 4, 0, -4, 0], [0, 1, 0, -1, 0, 4, 0, -4]])
y = np.array([-1.0, -1, -1, -1, 1, 1, 1, 1])


def feature_map(x):
    x1, x2 = x
    root = np.sqrt(2)
    return np.array([1, root * x1, root * x2, x1**2, root * x1 * x2, x2**2])


def gram(X, Z):
    return (1 + X.T @ Z) ** 2


def kernel_dual(K, y):
    """Coordinate ascent: maximise over the α that is furthest from optimal, and repeat."""
    Q = np.outer(y, y) * K
    alpha = np.zeros(len(y))
    for _ in range(100_000):
        gradient = 1 - Q @ alpha
        # An α at 0 whose gradient points below 0 has nowhere to go.
        unmet = np.where(alpha > 0, np.abs(gradient), gradient)
        i = unmet.argmax()
        if unmet[i] < 1e-9:
            break
        alpha[i] = max(0.0, alpha[i] + gradient[i] / Q[i, i])
    return alpha


def kernel_predict(alpha, y, K):
    return np.where((alpha * y) @ K >= 0, 1, -1)


# By symmetry, take α = a on the inner circle (‖x‖² = r) and α = c on the outer (‖x‖² = R). Then
# f(x) = 4(c − a) + 2(cR − ar)‖x‖², which must be −1 at ‖x‖² = r and +1 at ‖x‖² = R.
r, R = X[:, 0] @ X[:, 0], X[:, 4] @ X[:, 4]
slope, constant = 2 / (R - r), -(R + r) / (R - r)
a, c = np.linalg.solve([[-4, 4], [-2 * r, 2 * R]], [constant, slope])

alpha_star = np.repeat([a, c], 4)
squared_radii = (np.array([-1, 0, 1]) - constant) / slope
why_not_equidistant = "c"
