"""Ridge regression without an intercept."""

import numpy as np

from reference.arrays import Matrix, Vector


def ridge_objective(X: Matrix, y: Vector, lam: float, theta: Vector) -> float:
    """J(θ) = λ/2 ‖θ‖² + ½ ‖y − Xθ‖²."""
    residual = y - X @ theta
    return float(lam / 2 * theta @ theta + residual @ residual / 2)


def ridge_gradient(X: Matrix, y: Vector, lam: float, theta: Vector) -> Vector:
    """∇J(θ) = (λI + XᵀX)θ − Xᵀy."""
    return lam * theta + X.T @ (X @ theta - y)


def ridge(X: Matrix, y: Vector, lam: float) -> Vector:
    """θ* = (λI + XᵀX)⁻¹Xᵀy. Raises ValueError where it is not unique."""
    if not 0 <= lam < np.inf:
        raise ValueError("λ must be finite and at least 0.")
    d = np.shape(X)[1]
    # These rows have λI + XᵀX as their Gram matrix, and forming it would square the condition number.
    stacked = np.vstack([X, np.sqrt(lam) * np.eye(d)])
    theta, _, rank, _ = np.linalg.lstsq(stacked, np.concatenate([y, np.zeros(d)]), rcond=None)
    if rank < d:
        raise ValueError("λI + XᵀX is singular to working precision, so θ* is not unique.")
    return np.asarray(theta, dtype=float)
