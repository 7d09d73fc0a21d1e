"""Times the reference SVM solver beside scikit-learn's SVC and cvxopt, and measures each one's duality gap.

Run with `OPENBLAS_NUM_THREADS=1 python benchmarks/solver.py [N ...]`. It needs the `classroom` extra.
"""

import statistics
import sys
import time
from collections.abc import Callable, Sequence

import cvxopt
import numpy as np
from sklearn.svm import SVC

import reference
from reference.arrays import Matrix, Vector

C, FEATURES, GAMMA = 1.0, 10, 0.1
ROUNDS = 9

Solver = Callable[[Matrix, Vector, str], Vector]


def gram(X: Matrix, kernel: str) -> Matrix:
    return reference.linear_kernel(X, X) if kernel == "linear" else reference.rbf_kernel(X, X, GAMMA)


def by_reference(X: Matrix, y: Vector, kernel: str) -> Vector:
    if kernel == "linear":
        return reference.solve_svm(X, y, C).alpha
    return reference.solve_kernel_svm(gram(X, kernel), y, C).alpha


def by_svc(X: Matrix, y: Vector, kernel: str) -> Vector:
    model = SVC(C=C, kernel=kernel, gamma=GAMMA).fit(X, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    return alpha


def by_cvxopt(X: Matrix, y: Vector, kernel: str) -> Vector:
    n = len(y)
    Q = cvxopt.matrix(gram(X, kernel) * np.outer(y, y))
    G = cvxopt.spmatrix([-1.0] * n + [1.0] * n, range(2 * n), [*range(n)] * 2)
    q, h, A, b = map(cvxopt.matrix, (-np.ones(n), np.repeat([0.0, C], n), y[None, :], 0.0))
    return np.array(cvxopt.solvers.qp(Q, q, G, h, A, b, options={"show_progress": False})["x"]).ravel()


def duality_gap(K: Matrix, y: Vector, alpha: Vector) -> float:
    """(P − D)/P, where P is the primal objective of α's own w with the best b for it."""
    scores = K @ (alpha * y)
    half_norm = (alpha * y) @ scores / 2
    # The hinge loss is piecewise linear in b, so it is least at one of its corners.
    primal = half_norm + C * min(np.maximum(0, 1 - y * (scores + b)).sum() for b in y - scores)
    return float(abs(primal - (alpha.sum() - half_norm)) / primal)


def timed(solvers: Sequence[Solver], X: Matrix, y: Vector, kernel: str) -> list[tuple[float, Vector]]:
    """Median CPU times. The solvers take turns, so that a change in the machine's speed reaches all alike."""
    seconds: dict[Solver, list[float]] = {solver: [] for solver in solvers}
    alphas = {}
    for _ in range(ROUNDS):
        for solver in solvers:
            start = time.process_time()
            alphas[solver] = solver(X, y, kernel)
            seconds[solver].append(time.process_time() - start)
    return [(statistics.median(seconds[solver]), alphas[solver]) for solver in solvers]


def main(sizes: list[int]) -> None:
    solvers = {"reference": by_reference, "SVC": by_svc, "cvxopt": by_cvxopt}
    print("| kernel | n | " + " | ".join(f"{name}, ms | gap" for name in solvers) + " |")
    print("|---" * (2 + 2 * len(solvers)) + "|")
    for kernel in ("linear", "rbf"):
        for n in sizes:
            y = np.resize([1.0, -1.0], n)
            X = np.random.default_rng(n).normal(size=(n, FEATURES)) + 0.4 * y[:, None]
            cells = []
            for seconds, alpha in timed(list(solvers.values()), X, y, kernel):
                cells.append(f"{1000 * seconds:,.1f} | {duality_gap(gram(X, kernel), y, alpha):.0e}")
            print(f"| {kernel} | {n:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [50, 500, 2000])
