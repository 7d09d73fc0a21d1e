import matplotlib.pyplot as plt
import numpy as np

points = np.array(
    [
        [6.0, 6.9, 3.5, 4.5, 3.1, 6.7, 3.7, 5.4, 4.5, 7.5, 4.0, 7.0, 3.8, 8.4, 3.8, 5.6],
        [1.4, 5.9, 3.8, 6.3, 7.3, 6.1, 3.3, 6.1, 3.8, 6.3, 5.5, 6.0, 4.5, 6.2, 5.0, 6.2],
    ]
).T
labels = np.arange(16) % 2

score = r"""
log L(θ) = Σᵢ (yᵢ log σ(θᵀxᵢ) + (1 − yᵢ) log(1 − σ(θᵀxᵢ))), so
∇_θ log L(θ) = Σᵢ (yᵢ (1 − σ(θᵀxᵢ)) − (1 − yᵢ) σ(θᵀxᵢ)) xᵢ = Σᵢ (yᵢ − σ(θᵀxᵢ)) xᵢ
"""
gradient = "λθ + Σᵢ (σ(θᵀxᵢ) − yᵢ) xᵢ"
hessian = "Xᵀ diag(σ(Xθ) ⊙ (1 − σ(Xθ))) X + λI"
convex = r"""
The Hessian of J is H = Σᵢ σ(θᵀxᵢ)(1 − σ(θᵀxᵢ)) xᵢxᵢᵀ + λI. Let z be any vector. Then
zᵀHz = Σᵢ σ(θᵀxᵢ)(1 − σ(θᵀxᵢ)) (xᵢᵀz)² + λ‖z‖² ≥ 0, since 0 < σ(θᵀxᵢ) < 1.
So H is positive semi-definite, and J is convex.
"""


def newton_step(X, y, theta, lam):
    p = 1 / (1 + np.exp(-X @ theta))
    slope = X.T @ (p - y) + lam * theta
    bend = X.T @ np.diag(p * (1 - p)) @ X + lam * np.eye(X.shape[1])
    return theta - np.linalg.solve(bend, slope)


class Logistic:
    def __init__(self, lam):
        self.lam = lam

    def fit(self, X, y):
        X = np.c_[np.ones(len(X)), X]
        self.theta = np.zeros(X.shape[1])
        for _ in range(25):
            self.theta = newton_step(X, y, self.theta, self.lam)
        return self

    def predict(self, X):
        return (self.theta[0] + X @ self.theta[1:] > 0).astype(int)


theta = Logistic(0.1).fit(points, labels).theta
boundary, ax = plt.subplots(figsize=(5, 4))
ax.scatter(*points.T, c=labels, cmap="coolwarm")
across = np.array([points[:, 0].min(), points[:, 0].max()])
ax.plot(across, -(theta[0] + theta[1] * across) / theta[2], "k")
ax.set(xlabel="$x_1$", ylabel="$x_2$")
plt.show()

separable = """
Scaling a separating θ up always lowers J, so J has no minimum and the iterates grow without bound.
With λ > 0 the objective is strictly convex and grows with ‖θ‖, so it has one finite minimum.
"""
