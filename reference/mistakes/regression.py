"""Wrong ways to do ridge regression, and to tell definiteness."""

import numpy as np

from reference.arrays import Matrix, Vector
from reference.mistakes import mistake
from reference.regression import ridge
from reference.spectra import by_signs, definiteness, eigenvalues


def _solved(A: Matrix, b: Vector) -> Vector | None:
    """None where A is singular, since code that tries anyway raises or returns noise."""
    return np.asarray(np.linalg.solve(A, b), dtype=float) if np.linalg.cond(A) < 1e10 else None


def _least_squares(X: Matrix, y: Vector) -> Vector:
    return np.asarray(np.linalg.lstsq(X, y, rcond=None)[0], dtype=float)


_IGNORED = "You solved ordinary least squares: λ plays no part."
_WHERE_LAMBDA = "λ enters through the matrix λI + XᵀX."
_ADDED = "You added λ to the least-squares θ."


@mistake(_IGNORED, hint=_WHERE_LAMBDA)
def lambda_ignored(X: Matrix, y: Vector) -> Vector | None:
    return _solved(X.T @ X, X.T @ y)


@mistake(_IGNORED, hint=_WHERE_LAMBDA, code="lambda-ignored")
def lambda_ignored_by_pseudoinverse(X: Matrix, y: Vector) -> Vector:
    return _least_squares(X, y)


@mistake("Your θ is the solution for λ/2.", hint="Differentiating λ/2 ‖θ‖² cancels the ½.")
def lambda_halved(X: Matrix, y: Vector, lam: float) -> Vector:
    return ridge(X, y, lam / 2)


@mistake("Your θ is the solution for 2λ.", hint="Both terms of J carry a ½.")
def lambda_doubled(X: Matrix, y: Vector, lam: float) -> Vector:
    return ridge(X, y, 2 * lam)


@mistake("Your θ is the solution for nλ.", hint="J sums the squared errors; it does not average them.")
def lambda_times_n(X: Matrix, y: Vector, lam: float) -> Vector:
    return ridge(X, y, len(y) * lam)


@mistake("You added λ to every entry of XᵀX.", hint="λI changes only the diagonal: use np.eye.")
def lambda_on_every_entry(X: Matrix, y: Vector, lam: float) -> Vector | None:
    return _solved(X.T @ X + lam, X.T @ y)


@mistake(_ADDED, hint=_WHERE_LAMBDA)
def lambda_added_to_theta(X: Matrix, y: Vector, lam: float) -> Vector | None:
    theta = lambda_ignored(X, y)
    return None if theta is None else theta + lam


@mistake(_ADDED, hint=_WHERE_LAMBDA, code="lambda-added-to-theta")
def lambda_added_to_pseudoinverse(X: Matrix, y: Vector, lam: float) -> Vector:
    return _least_squares(X, y) + lam


@mistake("You subtracted λI from XᵀX.", hint="The penalty is added to J, so it raises every eigenvalue.")
def lambda_subtracted(X: Matrix, y: Vector, lam: float) -> Vector | None:
    return _solved(X.T @ X - lam * np.eye(X.shape[1]), X.T @ y)


@mistake("Your θ has the wrong sign.", hint="XᵀY changes sign when it crosses to the other side of ∇J = 0.")
def theta_sign_flipped(X: Matrix, y: Vector, lam: float) -> Vector:
    return -ridge(X, y, lam)


@mistake(
    "You centred the data, which fits an intercept.",
    hint="This model has none. Library routines often fit one unless told not to.",
)
def intercept_fitted(X: Matrix, y: Vector, lam: float) -> Vector:
    return ridge(X - X.mean(axis=0), y - y.mean(), lam)


def _has_ones(answer: Vector, X: Matrix, y: Vector, lam: float) -> bool:
    first = intercept_column_added(X, y, lam)
    orders = first, np.roll(first, -1)
    return answer.shape == first.shape and any(np.allclose(answer, theta, atol=6e-4) for theta in orders)


@mistake("You added a column of ones to X.", hint="This model has no intercept.", recognises=_has_ones)
def intercept_column_added(X: Matrix, y: Vector, lam: float) -> Vector:
    return ridge(np.column_stack([np.ones(len(y)), X]), y, lam)


@mistake("You inverted λI + XᵀX entry by entry.", hint="1/A and A**-1 are not A⁻¹: use np.linalg.solve.")
def elementwise_inverse(X: Matrix, y: Vector, lam: float) -> Vector | None:
    A = X.T @ X + lam * np.eye(X.shape[1])
    return (1 / A) @ (X.T @ y) if A.all() else None


@mistake("You multiplied the inverse by XᵀY entry by entry.", hint="In numpy the matrix product is @, not *.")
def elementwise_product(X: Matrix, y: Vector, lam: float) -> Matrix:
    return np.linalg.inv(X.T @ X + lam * np.eye(X.shape[1])) * (X.T @ y)


@mistake("Those are the eigenvalues of XᵀX itself.", hint="What does adding λI do to each of them?")
def eigenvalues_not_shifted(X: Matrix) -> Vector:
    return eigenvalues(X.T @ X)


@mistake("You gave the diagonal entries.", hint="They are the eigenvalues only of a triangular matrix.")
def diagonal_for_eigenvalues(X: Matrix, lam: float) -> Vector:
    return np.diag(X.T @ X) + lam


@mistake(
    "You added λ to every entry of XᵀX.", hint="λI changes only the diagonal.", code="lambda-on-every-entry"
)
def eigenvalues_every_entry_shifted(X: Matrix, lam: float) -> Vector:
    return eigenvalues(X.T @ X + lam)


@mistake("Those are the eigenvalues of XXᵀ + λI.", hint="A point is a row of X, so XᵀX is d×d.")
def eigenvalues_wrong_gram(X: Matrix, lam: float) -> Vector:
    return eigenvalues(X @ X.T) + lam


@mistake("You judge by the signs on the diagonal.", hint="Large entries off it can make zᵀAz change sign.")
def definiteness_from_diagonal(A: Matrix) -> str:
    return by_signs(np.diag(A))


@mistake("You judge by the signs of the entries.", hint="Definiteness is about zᵀAz, and so the eigenvalues.")
def definiteness_from_entries(A: Matrix) -> str:
    return by_signs(A.ravel())


@mistake(
    "You call a definite matrix semi-definite.",
    hint="That is true but not the strongest description: test for > 0 before ≥ 0.",
)
def definite_called_semi(A: Matrix) -> str:
    return definiteness(A).replace(" definite", " semi-definite")


def _errs_only_at_zero(answer: str, A: Matrix) -> bool:
    right = definiteness(A)
    possible = {right, right.replace("semi-", ""), "indefinite"} if "semi" in right else {right}
    return "".join(filter(str.isalpha, answer.lower())) in {"".join(filter(str.isalpha, p)) for p in possible}


@mistake(
    "Your function goes wrong only on matrices that have 0 as an eigenvalue.",
    hint="A computed 0 comes out near ±1e-16. Compare with a tolerance, and give that case its own answer.",
    recognises=_errs_only_at_zero,
)
def zero_eigenvalue_mishandled(A: Matrix) -> str:
    return "indefinite" if "semi" in definiteness(A) else definiteness(A)
