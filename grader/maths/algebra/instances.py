"""Seeded random instances that meet every hypothesis, at several unequal sizes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random

import numpy as np

from grader.maths.algebra import drawing
from grader.maths.algebra import terms as t
from grader.maths.algebra.arithmetic import PRECISE
from grader.maths.algebra.calculus import expanded, substitute
from grader.maths.algebra.drawing import MIDDLE, NEAR, SMALL, WIDE, Draw, Frame, Pool
from grader.maths.algebra.evaluation import Batch, Evaluator
from grader.maths.algebra.repair import in_domain, repaired
from grader.maths.algebra.statements import (
    Condition,
    Property,
    Relation,
    Statement,
    conditions,
    failures,
    symbols_of,
)

_POOLS = (SMALL, SMALL, MIDDLE, NEAR, MIDDLE, WIDE, NEAR, MIDDLE, WIDE, MIDDLE)
_ORDERS = ((2, 3, 4, 5), (3, 2, 5, 4), (4, 3, 2, 3), (3, 5, 4, 2))
_SAMPLES = len(_ORDERS)
_SIZINGS = 24
_ATTEMPTS = 4


@dataclass(frozen=True)
class World:
    """All that instances are drawn from."""

    symbols: tuple[t.Symbol, ...] = ()
    dimensions: tuple[str, ...] = ()
    hypotheses: tuple[Statement, ...] = ()
    base: World | None = None  # the same, without some symbols of which nothing is supposed

    hasty: bool = False  # a few instances will do, and they are not worth a long search

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.symbols, self.dimensions, self.hypotheses))

    @cached_property
    def unconstrained(self) -> World:
        return World(self.symbols, self.dimensions)

    def including(self, *terms: t.Term) -> World:
        """With a value for each symbol of `terms` too. The other symbols keep theirs."""
        extra = {symbol for term in terms for symbol in expanded(term).symbols} - {*self.symbols}
        if not extra:
            return self
        ordered = sorted(extra, key=lambda symbol: (symbol.name, symbol.shape))
        return World((*self.symbols, *ordered), self.dimensions, self.hypotheses, self)

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        stated = [
            Property(symbol.structure, symbol)
            for symbol in self.symbols
            if symbol.structure in ("orthogonal", "positive definite")
        ]
        statements = enumerate((*stated, *self.hypotheses))
        return tuple(each for place, statement in statements for each in conditions(statement, str(place)))


@dataclass(frozen=True, eq=False)
class Sample:
    """Instances of one choice of sizes."""

    frame: Frame
    draws: tuple[Draw, ...]
    generic: tuple[bool, ...]  # whether no two values are likely to coincide
    conditions: tuple[Condition, ...]

    @cached_property
    def batch(self) -> Batch:
        return self.frame.of_draws(self.draws)

    @lru_cache(maxsize=512)  # noqa: B019, samples are kept anyway
    def precise(self, place: int) -> Batch:
        return self.frame.of_draws(self.draws[place : place + 1], PRECISE)

    @lru_cache(maxsize=512)  # noqa: B019
    def is_exact(self, place: int) -> bool:
        """Whether the instance meets the equations in precise arithmetic, and not just to a float's
        digits.
        """
        evaluate = Evaluator(self.precise(place))
        gaps = (
            evaluate(each.gap) for each in self.conditions if isinstance(each, Relation) and each.sign == "="
        )
        return all(np.abs(gap.astype(float)).max() < 1e-40 for gap in gaps)


def _sizings(dimensions: Sequence[str], random: Random) -> Iterator[dict[str, int]]:
    """Small ones first. In some order, each of two dimensions is the larger."""
    orders = _ORDERS if len(dimensions) > 1 else ((2,), (3,), (4,), (5,))
    for turn, order in enumerate(orders):
        yield {
            name: order[(place + turn * (place // 4)) % len(order)] for place, name in enumerate(dimensions)
        }
    for _ in range(_SIZINGS):
        yield {name: random.randint(2, 6) for name in dimensions}
    for _ in range(_SIZINGS):
        yield {name: random.randint(1, 12) for name in dimensions}


@lru_cache(maxsize=1024)
def samples(world: World, most: int = _SAMPLES, each: int = len(_POOLS)) -> tuple[Sample, ...]:
    """Empty if no instance was found, as when the hypotheses contradict each other."""
    if world.base:
        return tuple(_extended(sample, world.symbols) for sample in samples(world.base))
    most, each, patience = (1, 3, 0) if world.hasty else (most, each, 2 * most)
    needed = (symbol for condition in world.conditions for symbol in symbols_of(condition))
    symbols = tuple(dict.fromkeys((*world.symbols, *needed)))
    of_sizes = [condition for condition in world.conditions if not symbols_of(condition)]
    random = Random(0)
    found: list[Sample] = []
    barren: list[dict[str, int]] = []
    for sizes in _sizings(world.dimensions, random):
        frame = Frame(symbols, world.hypotheses, sizes)
        if (world.dimensions and sizes in barren) or frame.outcome_count > drawing.MOST_OUTCOMES:
            continue
        if any(failures(condition, Evaluator(Batch(sizes, {}))).any() for condition in of_sizes):
            continue
        if sample := _sample(frame, world.conditions, random, _POOLS[-each:]):
            found.append(sample)
        else:
            barren.append(sizes)
        if len(found) == most or len(barren) > patience:
            break
    return tuple(found)


@lru_cache(maxsize=256)
def always_holds(statement: Statement, world: World) -> bool:
    """But for degenerate data: an optimum may fall on the edge of the domain, as when every count is 0."""
    needed = conditions(statement)
    drawn = samples(world.including(*(symbol for condition in needed for symbol in symbols_of(condition))))
    evaluators = [Evaluator(sample.batch) for sample in drawn]
    failed = [np.any([failures(each, evaluate, 1e-7) for each in needed], axis=0) for evaluate in evaluators]
    return bool(np.concatenate(failed).mean() < 0.5)


def _extended(sample: Sample, symbols: Sequence[t.Symbol]) -> Sample:
    extra = tuple(symbol for symbol in symbols if symbol not in sample.frame.symbols)
    frame = replace(sample.frame, symbols=sample.frame.symbols + extra)
    randoms = {symbol: Random(symbol.name) for symbol in extra}
    draws = tuple(
        draw | {symbol: frame.draw(symbol, randoms[symbol], MIDDLE if generic else SMALL) for symbol in extra}
        for draw, generic in zip(sample.draws, sample.generic, strict=True)
    )
    return replace(sample, frame=frame, draws=draws)


def _sample(
    frame: Frame, needed: tuple[Condition, ...], random: Random, pools: Sequence[Pool]
) -> Sample | None:
    draws, generic = [], []
    if any(_lacks_room(condition, frame) for condition in needed):
        return None
    for place, pool in enumerate(pools):
        for _ in range(_ATTEMPTS):
            drawn = {symbol: frame.draw(symbol, random, pool) for symbol in frame.symbols}
            draw = repaired(drawn, needed, frame, random, pool)
            if draw is not None and meets(draw, needed, frame):
                draws.append(draw)
                generic.append(pool is not SMALL)
                break
        if place >= 2 and not draws:
            break
    return Sample(frame, tuple(draws), tuple(generic), needed) if draws else None


def _lacks_room(condition: Condition, frame: Frame) -> bool:
    if not isinstance(condition, Property) or "rank" not in condition.quality:
        return False
    rows, columns = map(Batch(frame.sizes, {}).size, condition.matrix.shape)
    return rows < columns if "column" in condition.quality else columns < rows


def meets(draw: Draw, needed: Sequence[Condition], frame: Frame) -> bool:
    """The one test that lets an instance through."""
    if not needed:
        return True
    if not all(in_domain(symbol, np.array(values, dtype=float)) for symbol, values in draw.items()):
        return False
    evaluate = Evaluator(frame.of_draws([draw]))
    return not any(failures(condition, evaluate).any() for condition in needed)


@lru_cache(maxsize=2048)
def kinks(term: t.Term) -> list[t.Term]:
    """For each place where the formula changes branch, a quantity whose sign says which branch it is on."""
    found: list[t.Term] = []
    for part in t.subterms(expanded(term)):
        match part:
            case t.Indicator(_, left, right):
                found.append(Relation("=", left, right).gap)
            case t.Function("abs" | "sign", (of,)):
                found.append(of)
            case t.Function("max" | "min", arguments):
                found += [Relation("=", a, b).gap for at, a in enumerate(arguments) for b in arguments[:at]]
    return [gap for gap in found if gap.symbols]


def beyond(world: World, kink: t.Term, side: int) -> tuple[Sample, ...]:
    """A few instances on one side of a kink that the usual ones do not reach, if there are any."""
    first = substitute(kink, dict.fromkeys(kink.indices, t.ONE))
    row, column = (None if size == "1" else t.ONE for size in first.shape)
    first = t.Expectation(t.Entry(first, row, column, ""))
    for aim in (
        Relation(">" if side > 0 else "<", first, t.ZERO),
        Relation("=", first, t.number(Fraction(side, 1000))),
    ):
        if found := samples(World(world.symbols, world.dimensions, (*world.hypotheses, aim)), 1, 3):
            return found
    return ()
