"""How far an α is from the set of optima, which is seldom a single point."""

import numpy as np
import piqp

from reference.arrays import Vector
from reference.problem import CERTIFIED, NotCertified, Solution

SOLVER_TOLERANCE = 1e-5
SUPPORT_SHARE = 1e-3


def violation(optimum: Solution, alpha: Vector) -> float:
    """The worst broken constraint, relative to the size of α."""
    problem = optimum.problem
    balance = abs(alpha @ problem.y) if problem.bias else 0.0
    return float(max(0.0, -alpha.min(), alpha.max() - problem.C, balance) / optimum.alpha.max())


def shortfall(optimum: Solution, alpha: Vector) -> float:
    """|P* − D(α)| / P*, and infinity where D overflows."""
    with np.errstate(over="ignore", invalid="ignore"):
        relative = abs(optimum.objective - optimum.problem.dual(alpha)) / optimum.objective
    return relative if np.isfinite(relative) else np.inf


def distance(optimum: Solution, alpha: Vector) -> float:
    """The worse of the shortfall and the violation, which is what a solver's α is judged by."""
    return max(shortfall(optimum, alpha), violation(optimum, alpha))


def is_optimal(optimum: Solution, alpha: Vector, rounding: float = 0.0) -> bool:
    """Whether α is an optimum as a solver returns it, or as a person types it to within `rounding`."""
    if alpha.shape != optimum.alpha.shape or not np.isfinite(alpha).all() or not alpha.any():
        return False
    # D is flat at its top, so the solvers' test would pass a typed α that is wrong in its third decimal.
    typed = rounding > 0 and bool((np.abs(alpha) < 1e9).all() and (alpha.round(3) == alpha).all())
    if not typed and distance(optimum, alpha) <= SOLVER_TOLERANCE:
        return True
    return rounding > 0 and optimum_within(optimum, alpha, rounding)


def optimum_within(optimum: Solution, alpha: Vector, rounding: float) -> bool:
    """Whether some optimum differs from α by at most `rounding` in every entry."""
    problem, reach = optimum.problem, rounding + 1e-8
    loose = np.abs(optimum.margins - 1) <= CERTIFIED
    change = alpha - optimum.alpha
    if np.abs(change).max() <= reach:
        return True
    if (np.abs(change[~loose]) > reach).any() or alpha.min() < -reach or np.abs(change).max() > 1e100:
        return False
    # Every optimum has the same Qα, which settles most wrong answers without a linear programme.
    if (np.abs(problem.Q @ change) > reach * np.abs(problem.Q).sum(axis=1) + CERTIFIED).any():
        return False
    fixed = problem.Q[np.ix_(loose, loose)]
    if problem.bias:
        fixed = np.vstack([fixed, problem.y[loose] * max(1.0, np.abs(fixed).max())])
    _, sizes, directions = np.linalg.svd(fixed)
    A = directions[: int((sizes > 1e-10 * sizes[0]).sum())]

    # Minimise t over (a, t), with a optimal and −t ≤ a − α ≤ t. It is always feasible and bounded.
    m, target = int(loose.sum()), alpha[loose]
    identity, ones = np.eye(m), np.ones((m, 1))
    solver = piqp.DenseSolver()
    solver.settings.eps_abs = solver.settings.eps_duality_gap_abs = 1e-10
    solver.setup(
        np.zeros((m + 1, m + 1), order="F"),
        np.append(np.zeros(m), 1.0),
        np.asfortranarray(np.column_stack([A, np.zeros(len(A))])),
        A @ optimum.alpha[loose],
        np.asfortranarray(np.block([[identity, -ones], [-identity, -ones]])),
        None,
        np.concatenate([target, -target]),
        np.zeros(m + 1),
        np.append(np.full(m, problem.C), np.inf),
    )
    if solver.solve() != piqp.PIQP_SOLVED:
        raise NotCertified("The distance to the nearest optimum could not be found.")
    return bool(solver.result.x[-1] <= reach)


def progress(optimum: Solution, alpha: Vector) -> float:
    """How much of the way D(α) has come from the best guess to the optimum: at most 0 for a guess.

    A guess is any α that is constant or has a single nonzero entry, since those need no solver.
    """
    Q = optimum.problem.Q
    curvatures = np.append(np.diag(Q), Q.mean())
    guess = 1 / (2 * curvatures[curvatures > 0].min())
    room = 1 - guess / optimum.objective
    return 1 - shortfall(optimum, alpha) / room if room > SOLVER_TOLERANCE else 0.0
