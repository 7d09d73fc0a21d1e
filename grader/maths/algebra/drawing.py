"""Draws a value for each symbol: of its domain and structure, and independent of what it must be."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod
from random import Random

import numpy as np

from grader.maths.algebra import terms as t
from grader.maths.algebra.arithmetic import FAST, PRECISE, Arithmetic, Array
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.evaluation import Batch
from grader.maths.algebra.statements import Independent, Property, Relation, Statement
from grader.maths.errors import MathsError

Draw = dict[t.Symbol, list[Fraction]]  # each symbol's free entries
Pool = Sequence[Fraction]

# Whole numbers make counterexamples that a student can check by hand. The others coincide only by rare
# chance.
SMALL = [Fraction(value) for value in (-2, -1, 1, 2, 3)]
NEAR = [Fraction(value, 1000) for value in range(-997, 1000, 7)]
MIDDLE = [Fraction(value, 100) for value in range(-301, 302, 3)]
WIDE = [Fraction(value, 10) for value in range(-151, 152, 2)]
MOST_OUTCOMES = 250
_BUILT = ("orthogonal", "idempotent", "positive definite", "positive semi-definite")


def structures(hypotheses: Sequence[Statement]) -> dict[t.Symbol, set[str]]:
    """What the hypotheses say of a matrix by itself, which is better built in than searched for."""
    found: dict[t.Symbol, set[str]] = {}
    for statement in hypotheses:
        match statement:
            case Property(quality, t.Symbol() as matrix):
                found.setdefault(matrix, set()).add(quality)
            case Relation("=", t.Transpose(a), t.Symbol() as b) | Relation(
                "=", t.Symbol() as b, t.Transpose(a)
            ) if a is b:
                found.setdefault(b, set()).add("symmetric")
            case Relation("=", t.MatrixPower(a, two), t.Symbol() as b) if a is b and two is t.TWO:
                found.setdefault(b, set()).add("idempotent")
    return found


def _sources(symbols: Sequence[t.Symbol], hypotheses: Sequence[Statement]) -> dict[t.Symbol, str]:
    """Random symbols with different sources are independent. A source ending in * is one for each entry."""
    claims = [statement.terms for statement in hypotheses if isinstance(statement, Independent)]
    sides = [[{s for s in expanded(term).symbols if s.random} for term in claim] for claim in claims]
    randoms = [symbol for symbol in symbols if symbol.random]
    apart = {
        (a, b)
        for claim in sides
        for one in claim
        for other in claim
        if one is not other
        for a in one
        for b in other
    }
    groups: list[list[t.Symbol]] = []
    for symbol in randoms:
        # Nothing is independent unless it is said to be, so a symbol joins every group that it may.
        home = next((group for group in groups if not any((symbol, other) in apart for other in group)), None)
        groups.append([symbol]) if home is None else home.append(symbol)
    split = {
        s
        for claim, side in zip(claims, sides, strict=True)
        for s in side[0]
        if claim[0].indices and all(s in one for one in side)
    }
    if any(a is b and a not in split for a, b in apart):
        raise MathsError("Quantities that are made of the same random symbol cannot be declared independent")
    return {
        symbol: f"{place}{'*' * (symbol in split)}" for place, group in enumerate(groups) for symbol in group
    }


@dataclass(frozen=True, eq=False)
class Frame:
    """Where each symbol's free entries go, at one choice of sizes."""

    symbols: tuple[t.Symbol, ...]
    hypotheses: tuple[Statement, ...]
    sizes: Mapping[str, int]

    def shape(self, symbol: t.Symbol) -> tuple[int, int]:
        rows, columns = (int(size) if size.isdigit() else self.sizes[size] for size in symbol.shape)
        return rows, columns

    @cached_property
    def qualities(self) -> dict[t.Symbol, set[str]]:
        stated = structures(self.hypotheses)
        return {symbol: {symbol.structure, *stated.get(symbol, ())} for symbol in self.symbols}

    @cached_property
    def _factors(self) -> dict[t.Symbol, list[tuple[str, int]]]:
        """For each row of each random symbol, the factor of the space of outcomes that it depends on."""
        sources = _sources(self.symbols, self.hypotheses)
        return {
            symbol: [(source, row if source[-1] == "*" else 0) for row in range(self.shape(symbol)[0])]
            for symbol, source in sources.items()
        }

    @cached_property
    def outcomes(self) -> dict[tuple[str, int], int]:
        """How many outcomes each factor has: enough that its entries need not be linearly related."""
        counts: dict[tuple[str, int], int] = {}
        for symbol, factors in self._factors.items():
            for factor in factors:
                counts[factor] = counts.get(factor, 2) + self.shape(symbol)[1]
        spare = 2 if prod(count + 2 for count in counts.values()) < 100 else 0
        return {factor: count + spare for factor, count in counts.items()}

    @property
    def outcome_count(self) -> int:
        return prod(self.outcomes.values())

    @cached_property
    def _grid(self) -> dict[tuple[str, int], Array]:
        grid = np.indices(tuple(self.outcomes.values())).reshape(len(self.outcomes), -1)
        return dict(zip(self.outcomes, grid, strict=True))

    @cached_property
    def chances(self) -> list[Fraction]:
        """Unequal, so that no weighting is right by accident."""
        counts = self.outcomes
        return [
            prod(
                (
                    Fraction(2 * (int(grid[at]) + 1), counts[factor] * (counts[factor] + 1))
                    for factor, grid in self._grid.items()
                ),
                start=Fraction(1),
            )
            for at in range(self.outcome_count)
        ]

    @cached_property
    def layouts(self) -> dict[t.Symbol, Array]:
        """By outcome, row and column, which free entry stands there; −1 for a zero."""
        layouts = {}
        for symbol in self.symbols:
            rows, columns = self.shape(symbol)
            places = np.arange(rows * columns).reshape(1, rows, columns)
            qualities = self.qualities[symbol]
            if symbol.random:
                outcome = np.stack([self._grid[factor] for factor in self._factors[symbol]], axis=1)
                places = places + rows * columns * outcome[:, :, None]
            elif "diagonal" in qualities:
                places = np.diag(np.arange(1, rows + 1))[None] - 1
            elif qualities & {"symmetric", "positive definite", "positive semi-definite"}:
                places = np.minimum(places, places.swapaxes(1, 2))
            used = np.unique(places[places >= 0])
            layouts[symbol] = np.where(places < 0, -1, np.searchsorted(used, places))
        return layouts

    def is_built(self, symbol: t.Symbol) -> bool:
        """Whether its entries are drawn together, and cannot be changed one at a time."""
        return bool(self.qualities[symbol].intersection(_BUILT))

    def batch(self, entries: Mapping[t.Symbol, Array], arithmetic: Arithmetic = FAST) -> Batch:
        """From each symbol's free entries, with one row for each instance."""
        values = {}
        for symbol, rows in entries.items():
            padded = np.concatenate([rows, rows[:, :1] * 0], axis=1)
            values[symbol] = padded[:, self.layouts[symbol]].swapaxes(0, 1)
        return Batch(self.sizes, values, self._weights[arithmetic] if self.outcomes else None, arithmetic)

    @cached_property
    def _weights(self) -> dict[Arithmetic, Array]:
        return {
            kind: np.array([*map(kind.number, self.chances)]).reshape(-1, 1, 1, 1) for kind in (FAST, PRECISE)
        }

    def of_draws(self, draws: Sequence[Draw], arithmetic: Arithmetic = FAST) -> Batch:
        convert = float if arithmetic is FAST else arithmetic.number
        rows = {
            symbol: np.array([[*map(convert, draw[symbol])] for draw in draws]) for symbol in self.symbols
        }
        return self.batch(rows, arithmetic)

    def draw(self, symbol: t.Symbol, random: Random, pool: Pool) -> list[Fraction]:
        layout = self.layouts[symbol]
        if not self.is_built(symbol):
            return [entry(symbol.domain, random, pool) for _ in range(layout.max() + 1)]
        matrix = _built(self.qualities[symbol], self.shape(symbol), random, pool)
        placed = dict(zip(layout.ravel().tolist(), matrix.ravel(), strict=True))
        return [Fraction(placed[place]) for place in range(layout.max() + 1)]


def entry(domain: t.Domain, random: Random, pool: Pool) -> Fraction:
    match domain:
        case "positive":
            return abs(random.choice(pool))
        case "probability":
            parts = 10 if pool is SMALL else 1000
            return Fraction(random.randrange(parts // 50 + 1, parts - parts // 50), parts)
        case "count":
            return Fraction(random.randrange(13 if pool is WIDE else 6))
        case "binary" | "sign":
            return Fraction(random.choice((0 if domain == "binary" else -1, 1)))
    return random.choice(pool)


def _orthogonal(size: int, random: Random) -> Array:
    """A product of reflections, which has rational entries, and either sign of determinant."""
    matrix: Array = np.diag([Fraction(random.choice((-1, 1))) for _ in range(size)])
    for _ in range(size - 1):
        normal = np.array([random.choice(SMALL) for _ in range(size)])
        matrix = matrix - 2 * np.outer(matrix @ normal, normal) / (normal @ normal)
    return matrix


def _built(qualities: set[str], shape: tuple[int, int], random: Random, pool: Pool) -> Array:
    """A matrix with a chosen spectrum, on a chosen basis."""
    size = shape[0]
    symmetric = bool(qualities & {"symmetric", "diagonal", "positive definite", "positive semi-definite"})
    if "orthogonal" in qualities and not symmetric:
        return _orthogonal(size, random)[:, : shape[1]]
    rank = size if "positive definite" in qualities or "invertible" in qualities else random.randint(1, size)
    if "orthogonal" in qualities:
        spectrum = [Fraction(random.choice((-1, 1))) for _ in range(size)]
    elif "idempotent" in qualities:
        spectrum = [Fraction(place < min(rank, size - 1)) for place in range(size)]
    else:
        spectrum = [abs(random.choice(pool)) * (place < rank) for place in range(size)]
    random.shuffle(spectrum)
    if "diagonal" in qualities:
        return np.diag(spectrum)
    if qualities & {"orthogonal", "idempotent"} and symmetric:
        basis = _orthogonal(size, random)
        return np.asarray(basis * np.array(spectrum) @ basis.T)
    matrix: Array = np.diag(spectrum)
    # Shears keep the entries small. A congruence keeps definiteness, and a similarity keeps idempotence.
    for row in range(size):
        for column in range(size):
            if row != column and (symmetric <= (row > column)):
                by = random.choice((-1, 1) if pool is SMALL else NEAR)
                matrix[row] += by * matrix[column]
                if symmetric:
                    matrix[:, row] += by * matrix[:, column]
                else:
                    matrix[:, column] -= by * matrix[:, row]
    return matrix
