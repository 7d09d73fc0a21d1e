"""Small exact counterexamples. An instance counts only after every condition has been checked on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from grader.maths.proofs import exact, terms
from grader.maths.proofs.claims import Claim, Ledger, nonzero
from grader.maths.proofs.exact import Instance, Matrix, Undefined, evaluate
from grader.maths.proofs.instances import draw, leaves, solve_for
from grader.maths.proofs.terms import Term

_ATTEMPTS = 24
_POOLS = ((-1, 1, 2, 3), (-1, 1), (0, 0, 1, 2), (0, 0, 0, 1), (-2, -1, 0, 1))


def counterexample(claim: Claim, conditions: Sequence[Claim], ledger: Ledger) -> str | None:
    """Values on which every condition holds and `claim` fails, in words."""
    parts = leaves(arg for each in (claim, *conditions) for arg in each.args)
    solvable = list(dict.fromkeys(_solvable(conditions)))
    hidden = leaves(arg for each in solvable for arg in each.args)
    size = sum(1 for each in (claim, *solvable) for arg in each.args for _ in arg.walk())
    random = Random(0)
    for attempt in range(_ATTEMPTS):
        ledger.spend(size)
        sizes = (
            (2, 3, 4) if attempt % 2 == 0 or len({p.shape[0] for p in parts} - {"1", "?"}) < 2 else (3, 2, 4)
        )
        instance = draw(
            list(dict.fromkeys(parts + hidden)), random, sizes, _POOLS[attempt // 2 % len(_POOLS)]
        )
        try:
            fails = _repair(solvable, instance, ledger) and holds(claim, instance) is False
            if fails and all(holds(condition, instance) for condition in conditions):
                return _in_words(claim, parts, instance)
        except Undefined:
            continue
    return None


def _solvable(conditions: Sequence[Claim]) -> Iterator[Claim]:
    """A singular matrix is easier to construct through a vector that it sends to zero."""
    for place, condition in enumerate(conditions):
        if condition.pencil and condition.pencil[0]:
            matrix = condition.pencil[1]
            others = (other for other in conditions if other.kind == "=" and other.args[0].is_vector)
            if matrix.shape[0] != "?" and not any(matrix.symbols <= other.symbols for other in others):
                vector = Term("symbol", (), (matrix.shape[0], "1"), f"null {place}")
                yield from (nonzero(vector), Claim("=", (terms.mul(matrix, vector), terms.ZERO)))
        else:
            yield condition


def _repair(conditions: Sequence[Claim], instance: Instance, ledger: Ledger) -> bool:
    for condition in conditions:
        left = condition.args[0]
        if condition.kind == ">" and left.op == "symbol" and not holds(condition, instance):
            instance.values[left.name] = exact.magnitude(instance.values[left.name]) or 1
        if condition.kind == "=" and left.op == "power" and left.args[0].kind == "diagonal":
            _to_signs(left.args[0].name, instance)
    for condition in conditions:
        if condition.kind == "=" and not holds(condition, instance):
            gap = terms.minus(*condition.args)
            unknowns = [part for part in leaves([gap]) if part.op == "symbol"]
            ledger.spend(20 * len(unknowns))
            if not any(solve_for(unknown, [gap], instance) for unknown in unknowns):
                return False
    return True


def _to_signs(name: str, instance: Instance) -> None:
    """An equation such as D² = I is not affine in D, and a diagonal of signs is its likely solution."""
    matrix = instance.values[name]
    if isinstance(matrix, tuple):
        signs = [1 if row[i] % 2 else -1 for i, row in enumerate(matrix)]
        instance.values[name] = tuple(
            tuple(sign * (i == j) for j in range(len(signs))) for i, sign in enumerate(signs)
        )


def holds(claim: Claim, instance: Instance) -> bool | None:
    """None where this instance cannot tell."""
    if claim.kind in ("=", "≠"):
        return exact.same(*(evaluate(arg, instance) for arg in claim.args)) == (claim.kind == "=")
    if claim.kind in (">", "≥", "entrywise"):
        gaps = exact.entries(evaluate(terms.minus(*claim.args), instance))
        if any(isinstance(gap, float) and abs(gap) < 1e-9 for gap in gaps):
            return None
        return all(gap > 0 if claim.kind == ">" else gap >= 0 for gap in gaps)
    if claim.pencil:
        return (exact.determinant(_matrix(claim.pencil[1], instance)) == 0) == claim.pencil[0]
    if claim.kind not in ("symmetric", "psd", "pd", "spectrum>", "spectrum≥"):
        return None
    matrix = _matrix(terms.shifted(*claim.args) if len(claim.args) > 1 else claim.args[0], instance)
    symmetric = matrix == tuple(zip(*matrix, strict=True))
    if claim.kind == "symmetric" or not symmetric:
        return symmetric if claim.kind == "symmetric" else None
    subsets = (rows for size in range(len(matrix)) for rows in combinations(range(len(matrix)), size + 1))
    least = min(exact.determinant(tuple(tuple(matrix[i][j] for j in rows) for i in rows)) for rows in subsets)
    return least > 0 if claim.kind in ("pd", "spectrum>") else least >= 0


def _matrix(term: Term, instance: Instance) -> Matrix:
    size = instance.sizes.get(term.shape[0], 2)
    matrix = exact.dense(evaluate(term, instance), size, size)
    if any(isinstance(entry, float) for entry in exact.entries(matrix)):
        raise Undefined
    return matrix


def _in_words(claim: Claim, parts: Sequence[Term], instance: Instance) -> str:
    values = exact.spelled_out(instance, sorted(part.name for part in parts if part.op == "symbol"))
    indices = "".join(f", {name} = {index + 1}" for name, index in instance.indices.items())
    if claim.kind not in ("=", "≠", ">", "≥"):
        return f"It fails for {values}."
    left, right = (exact.written(evaluate(arg, instance)) for arg in claim.args)
    return f"With {values}{indices}, one side is {left} and the other is {right}." if values else ""
