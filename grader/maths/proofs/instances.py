"""Seeded random instances of symbols, and their repair until equations hold."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random

from grader.maths.proofs.exact import Entry, Instance, Value, dense, echelon, entries, evaluate
from grader.maths.proofs.terms import Term


def leaves(terms: Iterable[Term]) -> list[Term]:
    """The symbols, ones and unit vectors of these terms, each once, in order of appearance."""
    parts = (part for term in terms for part in term.walk())
    return list(dict.fromkeys(part for part in parts if part.op in ("symbol", "ones", "basis", "eye")))


def draw(parts: Sequence[Term], random: Random, sizes: Sequence[int], pool: Sequence[Entry]) -> Instance:
    """Entries come from `pool`. Dimensions take `sizes` in turn, so two of them never agree by accident."""
    dimensions = sorted({size for part in parts for size in part.shape} - {"1", "?"})
    instance = Instance({name: sizes[place % len(sizes)] for place, name in enumerate(dimensions)})
    for part in parts:
        if part.op == "basis":
            instance.indices[part.name] = random.randrange(max(sizes))
        elif part.op == "symbol":
            count = instance.size(part.shape[0]) * instance.size(part.shape[1])
            instance.values[part.name] = _shaped(part, instance, random.choices(pool, k=count))
    return instance


def _shaped(symbol: Term, instance: Instance, flat: Sequence[Entry]) -> Value:
    if symbol.is_scalar:
        return flat[0]
    rows, columns = map(instance.size, symbol.shape)

    def entry(i: int, j: int) -> Entry:
        if symbol.kind and i != j:
            return 0 if symbol.kind == "diagonal" else flat[min(i, j) * columns + max(i, j)]
        return flat[i * columns + j]

    return tuple(tuple(entry(i, j) for j in range(columns)) for i in range(rows))


def solve_for(symbol: Term, zeros: Sequence[Term], instance: Instance) -> bool:
    """Change one symbol so that each of `zeros` vanishes, which works where they are affine in it."""
    before = instance.values[symbol.name]
    start = entries(before)

    def residual(flat: Sequence[Entry]) -> list[Entry]:
        instance.values[symbol.name] = _shaped(symbol, instance, flat)
        return [entry for zero in zeros for entry in _flat(zero, instance)]

    base = residual(start)
    steps = [residual([*start[:i], start[i] + 1, *start[i + 1 :]]) for i in range(len(start))]
    system = [[*(step[i] - value for step in steps), -value] for i, value in enumerate(base)]
    rows, pivots, _ = echelon(system, len(start))
    for row, column in zip(rows, pivots, strict=False):
        start[column] += row[-1]
    if not any(residual(start)):
        return True
    instance.values[symbol.name] = before
    return False


def _flat(term: Term, instance: Instance) -> list[Entry]:
    rows, columns = (1 if size == "?" else instance.size(size) for size in term.shape)
    return entries(dense(evaluate(term, instance), rows, columns))
