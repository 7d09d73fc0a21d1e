"""Small rational SVMs in exact fractions: floating point finds the active set, and fractions prove it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from reference.kernels import Kernel
from reference.problem import NotCertified
from reference.svm import solve_kernel_svm, solve_svm

Fractions: TypeAlias = tuple[Fraction, ...]
Rationals: TypeAlias = NDArray[np.object_]

MOST_BASES = 20_000


@dataclass(frozen=True, eq=False)
class ExactSolution:
    """An optimum whose KKT conditions hold exactly. With a kernel, `w` is None."""

    Q: Rationals
    y: Fractions
    C: Fraction | None
    bias: bool
    alpha: Fractions
    w: Fractions | None
    b_interval: tuple[Fraction, Fraction]
    margins: Fractions  # yᵢf(xᵢ), at the middle of b's interval
    objective: Fraction

    @property
    def slack(self) -> Fractions:
        return tuple(max(Fraction(0), 1 - m) for m in self.margins)

    @property
    def on_margin(self) -> frozenset[int]:
        return frozenset(i for i, m in enumerate(self.margins, 1) if m == 1)

    @cached_property
    def vertices(self) -> tuple[Fractions, ...]:
        """The corners of the set of optimal α, in ascending order."""
        return tuple(sorted(set(self._basic_solutions())))

    def is_support(self, points: frozenset[int]) -> bool:
        """Whether some optimal α is positive at exactly these points, numbered from 1."""
        supports = (frozenset(i for i, a in enumerate(vertex, 1) if a) for vertex in self.vertices)
        # The mean of the vertices that vanish elsewhere has the largest support within these points.
        inside = [support for support in supports if support <= points]
        return bool(inside) and frozenset().union(*inside) == points

    def _basic_solutions(self) -> Iterator[Fractions]:
        """Only the αᵢ on the margin can move, and only so that Qα and Σαᵢyᵢ stay the same."""
        loose = sorted(i - 1 for i in self.on_margin)
        rows = [self.Q[i, loose] for i in loose] + [np.array(self.y)[loose]] * self.bias
        system, pivots = _reduced([[*row, row @ np.array(self.alpha)[loose]] for row in rows])
        rank, bounds = len(pivots), [Fraction(0)] if self.C is None else [Fraction(0), self.C]
        if comb(len(loose), rank) * len(bounds) ** (len(loose) - rank) > MOST_BASES:
            raise NotCertified("Too many points lie on the margin to list every vertex.")
        for basis in combinations(range(len(loose)), rank):
            rest = [j for j in range(len(loose)) if j not in basis]
            solved, pivots = _reduced([[row[j] for j in (*basis, *rest, -1)] for row in system])
            if pivots != list(range(rank)):
                continue
            for fixed in product(bounds, repeat=len(rest)):
                basic = [
                    row[-1] - sum(r * a for r, a in zip(row[rank:-1], fixed, strict=True)) for row in solved
                ]
                if all(a >= 0 and (self.C is None or a <= self.C) for a in basic):
                    moved = {loose[j]: a for j, a in zip((*basis, *rest), (*basic, *fixed), strict=True)}
                    yield tuple(moved.get(i, a) for i, a in enumerate(self.alpha))


def exact_svm(
    X: Any,
    y: Any,
    C: Fraction | float | str | None = None,
    *,
    bias: bool = True,
    kernel: Kernel | None = None,
) -> ExactSolution:
    """`solve_svm` in fractions. Entries are integers, fractions, or decimals read as they print."""
    X, y = _rational(X), _rational(y)
    cap = None if C is None or np.inf == C else Fraction(str(C))
    limit = np.inf if cap is None else float(cap)
    K = X @ X.T if kernel is None else kernel(X, X)
    if not all(isinstance(entry, Fraction) for entry in K.flat):
        raise ValueError("The kernel must keep fractions exact.")
    near = solve_svm(X, y, limit, bias=bias) if kernel is None else solve_kernel_svm(K, y, limit, bias=bias)
    Q = K * np.outer(y, y)

    alpha = _rational(np.zeros(len(y)))
    alpha[near.alpha == limit] = cap
    free = np.flatnonzero((near.alpha > 0) & (near.alpha < limit))
    rows = [[*Q[i, free], y[i] * bias, 1 - Q[i] @ alpha] for i in free]
    rows += [[*y[free], Fraction(0), -y @ alpha]] * bias
    guess = [Fraction(a).limit_denominator(10**12) for a in near.alpha[free]]
    alpha[free] = _solution_near(rows, [*guess, Fraction(0)])[:-1]

    low = high = Fraction(0)
    if bias:
        touching = list(zip(y - K @ (alpha * y), y, alpha, strict=True))
        low = max(b for b, label, a in touching if (a != cap if label > 0 else a != 0))
        high = min(b for b, label, a in touching if (a != 0 if label > 0 else a != cap))
    margins = Q @ alpha + y * (low + high) / 2
    feasible = all(a >= 0 and (cap is None or a <= cap) for a in alpha) and not (bias and y @ alpha)
    slackness = all((a == cap or m >= 1) and (a == 0 or m <= 1) for a, m in zip(alpha, margins, strict=True))
    if not (feasible and slackness):
        raise NotCertified("The active set found in floating point is not exactly optimal.")
    w = tuple((alpha * y) @ X) if kernel is None else None
    objective = alpha.sum() - alpha @ Q @ alpha / 2
    return ExactSolution(Q, tuple(y), cap, bias, tuple(alpha), w, (low, high), tuple(margins), objective)


def _rational(values: Any) -> Rationals:
    entries = np.array(values, dtype=object)
    return np.array([Fraction(str(entry)) for entry in entries.flat], dtype=object).reshape(entries.shape)


def _reduced(matrix: Sequence[Sequence[Fraction]]) -> tuple[list[list[Fraction]], list[int]]:
    """The nonzero rows of the reduced echelon form of an augmented matrix, and their pivots' columns."""
    rows = [list(row) for row in matrix]
    pivots: list[int] = []
    for column in range(len(rows[0]) - 1 if rows else 0):
        top = len(pivots)
        found = next((i for i in range(top, len(rows)) if rows[i][column]), None)
        if found is None:
            continue
        lead = [entry / rows[found][column] for entry in rows[found]]
        rows[found] = rows[top]
        rows = [
            [a - row[column] * b for a, b in zip(row, lead, strict=True)] if row[column] else row
            for row in rows
        ]
        rows[top] = lead
        pivots.append(column)
    return rows[: len(pivots)], pivots


def _solution_near(augmented: Sequence[Sequence[Fraction]], guess: list[Fraction]) -> list[Fraction]:
    """A solution of the system that keeps the guess wherever the system leaves a choice."""
    rows, pivots = _reduced(augmented)
    solution = list(guess)
    for row, pivot in zip(rows, pivots, strict=True):
        solution[pivot] = row[-1] - sum(row[j] * guess[j] for j in range(len(guess)) if j not in pivots)
    return solution
