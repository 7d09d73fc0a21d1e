"""Whether two terms are equal on every instance. Floats search, and precise arithmetic has the last word."""

from __future__ import annotations

import decimal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

import numpy as np

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.arithmetic import CONTEXT, Array
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.evaluation import OUTCOME, Batch, Evaluator, by_instance
from grader.maths.algebra.instances import Sample, World, beyond, kinks, samples
from grader.maths.algebra.printing import plain_name
from grader.maths.algebra.terms import Term

_ENOUGH = 5  # instances that agree
_MOST_CONFIRMED = 12
_MOST_KINKS = 6
_Verdict = Literal["same", "different", "undefined", "unknown"]


@dataclass(frozen=True)
class Comparison:
    result: Literal["equal", "different", "undefined", "undecided"]
    example: str = ""  # the instance on which the first term differs, or has no value
    given: str = ""  # the two values there
    wanted: str = ""


@lru_cache(maxsize=2048)
def values(term: Term, batch: Batch, indices: tuple[t.Index, ...]) -> tuple[Array, Array, Array]:
    """The term's value, which instances lie on one of its kinks, and on which it may be lost to rounding."""
    shared = _evaluator(batch, indices)
    if shared[0].is_full:
        shared[0] = Evaluator(batch, indices)
    return shared[0](term), shared[0].kinked(term), shared[0].extreme(term)


@lru_cache(maxsize=64)
def _evaluator(batch: Batch, indices: tuple[t.Index, ...]) -> list[Evaluator]:
    """The steps of a derivation have most of their parts in common."""
    return [Evaluator(batch, indices)]


def free_indices(*terms: Term) -> tuple[t.Index, ...]:
    found = {index for term in terms for index in expanded(term).indices}
    return tuple(sorted(found, key=lambda index: (index.name, index.size)))


def agree(given: Array, wanted: Array) -> Array:
    """To nine digits of the largest entry, row by row."""
    with np.errstate(all="ignore"):
        scale = np.maximum(np.abs(wanted).max(axis=1), 1e-4)
        return np.asarray((np.abs(given - wanted).max(axis=1) <= 1e-9 * scale) & (scale < np.inf))


def mostly_differ(given: Array, wanted: Array) -> bool:
    with np.errstate(all="ignore"):
        defined = np.isfinite(given + wanted).all(axis=1)
        apart = np.abs(given - wanted).max(axis=1) > 1e-4 * np.abs(wanted).max(axis=1) + 1e-9
    return bool(2 * (defined & apart).sum() > defined.sum())


def paired(given: Array, wanted: Array, count: int) -> tuple[Array, Array]:
    if given.shape != wanted.shape:
        given, wanted = np.broadcast_arrays(given, wanted)
    return by_instance(given, count), by_instance(wanted, count)


@lru_cache(maxsize=8192)
def compare(given: Term, wanted: Term, world: World) -> Comparison:
    """`given` must have a value, and the same one, wherever `wanted` has."""
    if not shapes.comparable(given, wanted):
        return Comparison("different")
    given, wanted = shapes.fitted(given, wanted.shape), shapes.fitted(wanted, given.shape)
    indices, world = free_indices(given, wanted), world.including(given, wanted)
    agreed: list[tuple[Sample, int]] = []
    lacking: list[tuple[Sample, int]] = []
    tame: list[tuple[Sample, int]] = []
    confirmed, delicate = 0, _is_delicate(given) or _is_delicate(wanted)
    for sample in _covering(world, given, wanted):
        both, kinked, extreme = zip(
            *(values(term, sample.batch, indices) for term in (given, wanted)), strict=True
        )
        mine, right = paired(both[0], both[1], len(sample.draws))
        closes = agree(mine, right)
        if not delicate and closes.all():
            agreed += [(sample, place) for place in range(len(closes))]
            continue
        usable = (
            np.isfinite(right).all(axis=1) & ~(kinked[0] | kinked[1]) & (closes | ~(extreme[0] | extreme[1]))
        )
        for place, close in zip(np.flatnonzero(usable).tolist(), closes[usable].tolist(), strict=True):
            # A pole at a few special values is forgiven, as in (x² − 1)/(x − 1).
            pole = not close and not np.isfinite(mine[place]).all()
            # Once precise arithmetic has shown a few small gaps to be rounding, the others are taken to be.
            if close or (confirmed > 2 and np.abs(mine[place] - right[place]).max() < 1e-8):
                agreed.append((sample, place))
                tame += [(sample, place)] * (sample.generic[place] and not (extreme[0] | extreme[1])[place])
            elif pole and len(lacking) > 1:
                lacking += [(sample, place)] * sample.generic[place]
            elif not pole or sample.generic[place]:
                if (confirmed := confirmed + 1) > _MOST_CONFIRMED:
                    return Comparison("undecided")
                verdict = _precisely(given, wanted, sample, place)
                if verdict == "different":
                    return _counterexample(given, wanted, sample, place)
                agreed += [(sample, place)] * (verdict == "same")
                lacking += [(sample, place)] * (verdict == "undefined")
    if len(lacking) > 1:
        # To divide by a count that is seldom 0 may be fair, which a person must say.
        parts = list(t.subterms(expanded(given)))
        partial = any(isinstance(part, t.Cases) and not part.otherwise for part in parts)
        if len(lacking) < len(agreed) and not partial and any(map(_is_discrete_divisor, parts)):
            return Comparison("undecided")
        return Comparison("undefined", described(*lacking[0], (given, wanted)))
    if len(agreed) < _ENOUGH and (given.symbols or wanted.symbols or not agreed):
        return Comparison("undecided")
    # Floats cannot see a difference in the tenth digit, which only an unusual constant can make.
    for sample, place in tame[:1] if delicate else ():
        if _precisely(given, wanted, sample, place) == "different":
            return _counterexample(given, wanted, sample, place)
    return Comparison("equal")


@lru_cache(maxsize=2048)
def _is_delicate(term: Term) -> bool:
    return any(
        max(part.value.numerator, part.value.denominator) > 100
        if isinstance(part, t.Number)
        else isinstance(part, t.Power | t.Function) and not part.free
        for part in t.subterms(expanded(term))
    )


@lru_cache(maxsize=8192)
def is_equal(given: Term, wanted: Term, world: World) -> bool:
    """As `compare`, but quick to say no, for guesses that are mostly wrong."""
    if given is wanted:
        return True
    if not shapes.comparable(given, wanted):
        return False
    given, wanted = shapes.fitted(given, wanted.shape), shapes.fitted(wanted, given.shape)
    indices = free_indices(given, wanted)
    for sample in samples(world.including(given, wanted))[:1]:
        mine, right = (values(term, sample.batch, indices)[0] for term in (given, wanted))
        if mostly_differ(*paired(mine, right, len(sample.draws))):
            return False
    return compare(given, wanted, world).result == "equal"


def _is_discrete_divisor(term: Term) -> bool:
    below = term.bottom if isinstance(term, t.Divide) else term if isinstance(term, t.Function) else t.ONE
    return bool(below.symbols) and all(symbol.is_discrete for symbol in below.symbols)


def _covering(world: World, *terms: Term) -> Iterator[Sample]:
    """The usual samples, and then more for any side of a kink that none of them reached."""
    yield from samples(world)
    for kink in list(dict.fromkeys(kink for term in terms for kink in kinks(term)))[:_MOST_KINKS]:
        for side in (1, -1):
            if not any(
                (side * values(kink, each.batch, kink.indices)[0] > 0).any() for each in samples(world)
            ):
                yield from beyond(world, kink, side)


def _precise_pair(given: Term, wanted: Term, sample: Sample, place: int) -> tuple[Array, Array]:
    indices = free_indices(given, wanted)
    mine, right = np.broadcast_arrays(
        *(values(term, sample.precise(place), indices)[0] for term in (given, wanted))
    )
    return mine, right


def _precisely(given: Term, wanted: Term, sample: Sample, place: int) -> _Verdict:
    mine, right = (value.ravel().tolist() for value in _precise_pair(given, wanted, sample, place))
    if not all(value.is_finite() for value in right) or any(value.is_infinite() for value in mine):
        return "unknown"
    if any(value.is_nan() for value in mine):
        return "undefined"
    with decimal.localcontext(CONTEXT):
        gap = max(abs(a - b) for a, b in zip(mine, right, strict=True)) / max(1, *map(abs, right))
    if sample.is_exact(place):
        return "same" if gap < 1e-28 else "different"
    return "same" if gap < 1e-9 else "different" if gap > 1e-5 else "unknown"


def _counterexample(given: Term, wanted: Term, sample: Sample, place: int) -> Comparison:
    mine, right = _precise_pair(given, wanted, sample, place)
    with decimal.localcontext(CONTEXT):
        gaps = np.abs(mine - right).astype(float)
    where = np.unravel_index(gaps.argmax(), gaps.shape)
    indices = free_indices(given, wanted)
    chosen = [
        f"{index.name} = {where[-5 - axis] + 1}"
        for axis, index in enumerate(indices)
        if axis + 5 <= len(where)
    ]
    if gaps.shape[OUTCOME] > 1:
        chosen.append(f"at outcome {where[OUTCOME] + 1}")
    example = ", ".join(filter(None, [described(sample, place, (given, wanted)), *chosen]))
    near = gaps.max() < 1e-5 * np.abs(right.astype(float)).max()
    return Comparison(
        "different", example, *(written(value[where[:-2]], 16 if near else 6) for value in (mine, right))
    )


def written(matrix: Array, digits: int = 6) -> str:
    def entry(value: decimal.Decimal) -> str:
        simple = Fraction(value).limit_denominator(99) if abs(value.adjusted()) < 9 else Fraction(0)
        exact = abs(float(simple) - float(value)) < 1e-15 * max(1.0, abs(float(simple))) and (
            simple or abs(value) < 1e-38
        )
        short = exact and (simple.denominator < 10 or 100 % simple.denominator)
        return (str(simple) if short else f"{float(value):.{digits}g}").replace("-", "−")

    if matrix.shape[1] == 1:
        column = ", ".join(map(entry, matrix[:, 0]))
        return column if len(matrix) == 1 else f"({column})"
    return "[" + ", ".join("[" + ", ".join(map(entry, row)) + "]" for row in matrix) + "]"


def described(sample: Sample, place: int, terms: Sequence[Term]) -> str:
    """The values of all that the terms depend on."""
    whole, batch = t.Add(tuple(map(expanded, terms))), sample.precise(place)
    sizes = {part.name for part in t.subterms(whole) if isinstance(part, t.Size)}
    parts = [f"{name} = {batch.size(name)}" for name in sorted(sizes)]
    for symbol in whole.symbols:
        outcomes = [written(value[0]) for value in batch.values[symbol]]
        listed = " or ".join(outcomes[:6]) + " or …" * (len(outcomes) > 6)
        parts.append(f"{plain_name(symbol.name)} = {listed}")
    if batch.chances is not None and any(symbol.random for symbol in whole.symbols):
        chances = [str(chance) for chance in sample.frame.chances]
        parts[-1] += f" (with chances {', '.join(chances[:6])}{', …' * (len(chances) > 6)})"
    return ", ".join(parts)


def is_defined(term: Term, world: World) -> bool:
    """Whether it has a value on enough instances for anything to be compared with it."""
    return compare(term, term, world).result == "equal"
