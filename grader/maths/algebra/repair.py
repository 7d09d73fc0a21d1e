"""Changes drawn values until they meet the hypotheses. Nothing here is trusted: `instances` checks the
result.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from random import Random

import numpy as np

from grader.maths.algebra import terms as t
from grader.maths.algebra.arithmetic import Array
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.drawing import Draw, Frame, Pool, entry
from grader.maths.algebra.evaluation import Evaluator, by_instance
from grader.maths.algebra.statements import Condition, Property, Relation, failures, symbols_of

_WALK_STEPS, _WALK_WIDTH = 10, 12
_NEWTON_STEPS = 40
_Point = dict[t.Symbol, Array]


def is_probe(symbol: t.Symbol) -> bool:
    """A point at which a claim about all points is tried. Moving it would only hide a failure."""
    return symbol.name[0] == "?"


def _movable(condition: Condition, frame: Frame) -> list[t.Symbol]:
    return [s for s in symbols_of(condition) if not (s.is_discrete or frame.is_built(s) or is_probe(s))]


def repaired(
    draw: Draw, conditions: Sequence[Condition], frame: Frame, random: Random, pool: Pool
) -> Draw | None:
    equations = [
        each
        for each in conditions
        if isinstance(each, Relation) and each.sign == "=" and _movable(each, frame)
    ]
    solved = {symbol for each in equations for symbol in _movable(each, frame)}
    # A property of what is yet to be solved for can only be checked afterwards.
    later = [
        each
        for each in conditions
        if isinstance(each, Property)
        and each.quality == "positive eigenvalues"
        and solved & {*symbols_of(each)}
    ]
    others = [
        each
        for each in conditions
        if each not in (*equations, *later) and not any(map(is_probe, symbols_of(each)))
    ]
    walked = _walked(draw, others, frame, random, pool)
    if walked is None or not equations:
        return walked
    start = {symbol: np.array([*map(float, values)]) for symbol, values in walked.items()}
    point = _one_by_one(start, equations, frame, random)
    everything = list(dict.fromkeys(symbol for each in equations for symbol in _movable(each, frame)))
    point = point or _newton(start, everything, equations, frame)
    if point is None:
        return None
    return {
        symbol: walked[symbol] if point[symbol] is start[symbol] else [*map(_simplest, point[symbol])]
        for symbol in walked
    }


def _simplest(value: float) -> Fraction:
    near = Fraction(value).limit_denominator(100_000)
    return near if abs(near - value) <= 1e-13 * max(1.0, abs(value)) else Fraction(value)


def _walked(
    draw: Draw, conditions: Sequence[Condition], frame: Frame, random: Random, pool: Pool
) -> Draw | None:
    """Draws again a few entries at a time, and keeps whichever change fails in the fewest places."""
    candidates = [draw]
    for _ in range(_WALK_STEPS if conditions else 0):
        evaluate = Evaluator(frame.of_draws(candidates))
        counts = np.array([failures(each, evaluate) for each in conditions])
        best = int(counts.sum(axis=0).argmin())
        draw = candidates[best]
        failing = [each for each, count in zip(conditions, counts[:, best], strict=True) if count]
        if not failing:
            return draw
        if not (symbols := [symbol for each in failing for symbol in symbols_of(each)]):
            return None
        candidates = [
            _changed(draw, random.choice(symbols), frame, random, pool) for _ in range(_WALK_WIDTH)
        ] + [draw]
    return None if conditions else draw


def _changed(draw: Draw, symbol: t.Symbol, frame: Frame, random: Random, pool: Pool) -> Draw:
    values, way = list(draw[symbol]), random.randrange(5)
    if frame.is_built(symbol) or way == 0:
        values = frame.draw(symbol, random, pool)
    elif way == 1 and symbol.domain == "real":
        sign = random.choice((-1, 1))
        values = [sign * abs(value) for value in values]
    elif way == 2 and symbol.domain in ("real", "positive", "count"):
        powers = (1, 2, 5) if symbol.domain == "count" else (1, 2, 5, -1, -3)
        factor = Fraction(4) ** random.choice(powers)
        values = [value * factor for value in values]
    else:
        values[random.randrange(len(values))] = entry(symbol.domain, random, pool)
    return {**draw, symbol: values}


def _residuals(rows: Mapping[t.Symbol, Array], equations: Sequence[Relation], frame: Frame) -> Array:
    evaluate = Evaluator(frame.batch(rows))
    return np.concatenate(
        [by_instance(evaluate(each.gap), evaluate.batch.count) for each in equations], axis=1
    )


def _linearised(
    point: _Point, symbols: Sequence[t.Symbol], equations: Sequence[Relation], frame: Frame, step: float
) -> tuple[Array, Array]:
    """The residuals, and their slopes along each free entry of `symbols`, all from one batch."""
    total = sum(len(point[symbol]) for symbol in symbols)
    moves = np.concatenate([np.zeros((1, total)), step * np.eye(total)])
    rows = {symbol: values[None] for symbol, values in point.items()}
    for symbol in symbols:
        rows[symbol], moves = rows[symbol] + moves[:, : len(point[symbol])], moves[:, len(point[symbol]) :]
    found = _residuals(rows, equations, frame)
    with np.errstate(all="ignore"):
        return found[0], (found[1:] - found[0]).T / step


def _error(point: _Point, equations: Sequence[Relation], frame: Frame) -> float:
    if not all(in_domain(symbol, values) for symbol, values in point.items()):
        return np.inf
    residuals = _residuals({symbol: values[None] for symbol, values in point.items()}, equations, frame)
    return float(np.nan_to_num(np.abs(residuals).max(), nan=np.inf))


def in_domain(symbol: t.Symbol, values: Array) -> bool:
    if symbol.domain not in ("positive", "probability"):
        return True
    return bool(values.min() > 1e-4 and (symbol.domain == "positive" or values.max() < 1 - 1e-4))


def _one_by_one(point: _Point, equations: Sequence[Relation], frame: Frame, random: Random) -> _Point | None:
    """Solves each equation for one symbol: in few entries if it is affine, which keeps the numbers simple."""
    for place, equation in enumerate(equations):
        so_far = equations[: place + 1]
        if _error(point, so_far, frame) < 1e-12:
            continue
        sides = expanded(equation.left), expanded(equation.right)
        named = {side.of if isinstance(side, t.Entry) else side for side in sides}
        symbols = _movable(equation, frame)
        random.shuffle(symbols)
        symbols.sort(key=lambda symbol: symbol not in named)
        solutions = (_affine(point, symbol, so_far, frame, random) for symbol in symbols)
        curved = (_newton(point, [symbol], so_far, frame) for symbol in symbols)
        found = next(filter(None, solutions), None) or next(filter(None, curved), None)
        if found is None:
            return None
        point = found
    return point


def _affine(
    point: _Point, symbol: t.Symbol, equations: Sequence[Relation], frame: Frame, random: Random
) -> _Point | None:
    residual, slopes = _linearised(point, [symbol], equations, frame, 1.0)
    if not np.isfinite(slopes).all():
        return None
    columns: list[int] = []
    for column in random.sample(range(slopes.shape[1]), slopes.shape[1]):
        if len(columns) < len(residual) and np.linalg.matrix_rank(
            slopes[:, [*columns, column]], tol=1e-8
        ) > len(columns):
            columns.append(column)
    values = point[symbol].copy()
    values[columns] -= np.linalg.lstsq(slopes[:, columns], residual, rcond=None)[0]
    # Av = kv also holds where v is 0, but that is a special case unless the hypotheses leave no other.
    vanished = np.abs(values).max() < 1e-9 and len(_movable(equations[-1], frame)) > 1
    moved = {**point, symbol: values}
    return moved if not vanished and _error(moved, equations, frame) < 1e-11 else None


def _newton(
    point: _Point, symbols: Sequence[t.Symbol], equations: Sequence[Relation], frame: Frame
) -> _Point | None:
    """Damped Gauss–Newton. A positive entry moves in proportion to itself, so that it stays positive."""
    start, error = point, _error(point, equations, frame)
    for _ in range(_NEWTON_STEPS):
        if error < 1e-14:
            break
        residual, slopes = _linearised(point, symbols, equations, frame, 1e-7)
        if not np.isfinite(slopes).all():
            return None
        scales = np.concatenate([np.ones_like(point[s]) if s.domain == "real" else point[s] for s in symbols])
        move = scales * np.linalg.lstsq(slopes * scales, residual, rcond=1e-6)[0]
        parts = np.split(move, np.cumsum([len(point[symbol]) for symbol in symbols]))
        for share in (1, 0.5, 0.2, 0.05, 0.01):
            moved = {**point, **{s: point[s] - share * part for s, part in zip(symbols, parts, strict=False)}}
            if (less := _error(moved, equations, frame)) < error * (1 - share / 10):
                point, error = moved, less
                break
        else:
            break
    shrunk = any(np.abs(point[s]).max() < 1e-4 * np.abs(start[s]).max() for s in symbols)
    several = len({symbol for each in equations for symbol in _movable(each, frame)}) > len(symbols)
    return point if error < 1e-12 and not (shrunk and several) else None
