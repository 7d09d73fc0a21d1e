"""A made-up student. Leaves out the intercept, the penalty in the Hessian, and the working."""

import matplotlib.pyplot as plt
import numpy as np

points = np.array(
    [
        [6.0, 6.9, 3.5, 4.5, 3.1, 6.7, 3.7, 5.4, 4.5, 7.5, 4.0, 7.0, 3.8, 8.4, 3.8, 5.6],
        [1.4, 5.9, 3.8, 6.3, 7.3, 6.1, 3.3, 6.1, 3.8, 6.3, 5.5, 6.0, 4.5, 6.2, 5.0, 6.2],
    ]
).T
labels = np.arange(16) % 2

score = "Σᵢ (yᵢ − σ(θᵀxᵢ)) xᵢ"
gradient = "Xᵀ(σ(Xθ) − y) + λθ"
hessian = "Σᵢ σ(θᵀxᵢ)(1 − σ(θᵀxᵢ)) xᵢxᵢᵀ"


def newton_step(X, y, theta, lam):
    p = 1 / (1 + np.exp(-X @ theta))
    return theta - np.linalg.lstsq((X.T * p * (1 - p)) @ X, X.T @ (p - y))[0]


class Logistic:
    def __init__(self, lam):
        self.lam = lam

    def fit(self, X, y):
        self.theta = np.zeros(2)
        for _ in range(10):
            self.theta = newton_step(X, y, self.theta, self.lam)
        return self

    def predict(self, X):
        return 1 * (X @ self.theta > 0)


theta = Logistic(0.1).fit(points, labels).theta
boundary = plt.figure()
plt.scatter(points[:, 0], points[:, 1], c=labels)
plt.axline((0, 0), (theta[1], -theta[0]))
separable = "It overfits."
