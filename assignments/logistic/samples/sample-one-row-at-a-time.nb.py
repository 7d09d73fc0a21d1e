# %% [markdown]
# A made-up student. Skips one question. The rest is right, in LaTeX, with loops and a contour.

# %%
import matplotlib.pyplot as plt
import numpy as np

points = np.array(
    [
        [6.0, 6.9, 3.5, 4.5, 3.1, 6.7, 3.7, 5.4, 4.5, 7.5, 4.0, 7.0, 3.8, 8.4, 3.8, 5.6],
        [1.4, 5.9, 3.8, 6.3, 7.3, 6.1, 3.3, 6.1, 3.8, 6.3, 5.5, 6.0, 4.5, 6.2, 5.0, 6.2],
    ]
).T
labels = np.arange(16) % 2

# %% [markdown]
# Answer: score
#
# $$\nabla_\theta \log L(\theta)
# = \nabla_\theta \sum_{i=1}^n \left(y_i \theta^T x_i - \log(1 + e^{\theta^T x_i})\right)
# = \sum_{i=1}^n (y_i - \sigma(\theta^T x_i)) x_i$$

# %%
gradient = r"X^T (\sigma(X\theta) - y) + \lambda\theta"
hessian = r"\lambda I + \sum_i \sigma(\theta^T x_i) (1 - \sigma(\theta^T x_i)) x_i x_i^T"
convex = r"""
Let $p_i = \sigma(\theta^T x_i)$. For any $v$,
$v^T \nabla^2 J(\theta) v = \lambda \|v\|^2 + \sum_i p_i (1 - p_i) (x_i^T v)^2 \geq 0$.
Hence the Hessian is positive semi-definite, so $J$ is convex.
"""


def newton_step(X, y, theta, lam):
    g, H = lam * theta, lam * np.eye(len(theta))
    for x, label in zip(X, y, strict=True):
        p = 1 / (1 + np.exp(-x @ theta))
        g = g + (p - label) * x
        H = H + p * (1 - p) * np.outer(x, x)
    return theta - np.linalg.inv(H) @ g


class Logistic:
    def __init__(self, lam):
        self.lam = lam

    def margin(self, X):
        return np.insert(X, 0, 1, axis=1) @ self.w

    def fit(self, X, y):
        self.w = np.zeros(X.shape[1] + 1)
        for _ in range(15):
            self.w = newton_step(np.insert(X, 0, 1, axis=1), y, self.w, self.lam)

    def predict(self, X):
        return self.margin(X) > 0


# %%
model = Logistic(0.1)
model.fit(points, labels)
a, b = np.meshgrid(np.linspace(1, 9, 30), np.linspace(1, 9, 30))
plt.contour(a, b, model.margin(np.c_[a.ravel(), b.ravel()]).reshape(a.shape), [0])
for label in (0, 1):
    plt.plot(*points[labels == label].T, "o", label=f"y = {label}")
plt.xlabel("first feature")
plt.ylabel("second feature")
plt.legend()
boundary = plt.gcf()
plt.show()

# %% [markdown]
# Answer: separable
#
# The steps never settle: making $\theta$ longer always fits better. The penalty stops that.
