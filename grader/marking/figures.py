"""Turns a key's description of a figure into plain geometry, which results store and reports draw."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from pydantic import Field

from grader.checks.arrays import Array
from grader.model import Json
from grader.settings import Strict

_Corner = tuple[float, ...]

_GRID = 49
_WIDEST = 1.6  # the most that one side of the view exceeds the other


class _Point(Strict):
    at: tuple[float, float]
    label: str = ""
    marker: Literal["plus", "minus", "dot"] = "dot"
    ring: bool = False
    flag: bool = False


class _Curve(Strict):
    f: Callable[[Any, Any], Any]
    level: float = 0
    style: Literal["solid", "dashed", "dotted"] = "solid"
    label: str = ""


class _Segment(Strict):
    start: tuple[float, float]
    end: tuple[float, float]
    label: str = ""


class _Figure(Strict):
    caption: str = ""
    points: tuple[_Point, ...] = ()
    curves: tuple[_Curve, ...] = ()
    segments: tuple[_Segment, ...] = ()
    legend: dict[Literal["plus", "minus", "dot", "ring", "flag"], str] = Field({})


@functools.lru_cache(maxsize=64)
def _view(points: tuple[tuple[float, float], ...]) -> tuple[_Corner, _Corner]:
    """The corners of a box around the points, with the same scale on both axes."""
    places = np.array(points or [(-4.0, -4.0), (4.0, 4.0)])
    low, high = places.min(axis=0), places.max(axis=0)
    longest = float(np.max(high - low)) or 2.0
    half = np.maximum(high - low + 0.3 * longest, 1.3 * longest / _WIDEST) / 2
    return tuple((low + high) / 2 - half), tuple((low + high) / 2 + half)


def _without_straight_runs(line: Array) -> Array:
    steps = np.diff(line, axis=0)
    turns = steps[:-1, 0] * steps[1:, 1] - steps[:-1, 1] * steps[1:, 0]
    return line[[0, -1]] if np.all(np.abs(turns) < 1e-9) else line


@functools.lru_cache(maxsize=64)
def _grid(low: _Corner, high: _Corner) -> tuple[Array, ...]:
    return tuple(np.meshgrid(np.linspace(low[0], high[0], _GRID), np.linspace(low[1], high[1], _GRID)))


@functools.lru_cache(maxsize=16)  # a student's figures often show the same boundary
def _contours(low: _Corner, high: _Corner, heights: bytes) -> Callable[[float], list[Array]]:
    import contourpy

    x1, x2 = _grid(low, high)
    generator: Any = contourpy.contour_generator(x1, x2, np.frombuffer(heights).reshape(x1.shape))
    return functools.cache(
        lambda level: [_without_straight_runs(line).round(4) for line in generator.lines(level)]
    )


def geometry(description: Any) -> Json | None:
    if description is None:
        return None
    figure = _Figure.model_validate(description)
    low, high = _view(tuple(point.at for point in figure.points))
    contours = {}
    for f in {curve.f for curve in figure.curves}:  # several levels usually share one
        heights = np.empty((_GRID, _GRID))
        with np.errstate(all="ignore"):
            heights[:] = np.asarray(f(*(axis.copy() for axis in _grid(low, high))), dtype=float)
        contours[f] = _contours(low, high, heights.tobytes())
    curves = []
    for curve in figure.curves:
        paths = [line.tolist() for line in contours[curve.f](curve.level)]
        curves.append({"paths": paths, "style": curve.style, "label": curve.label})
    view = np.round([*low, *high], 4).tolist()
    return {**figure.model_dump(mode="json", exclude={"curves"}), "curves": curves, "view": view}
