"""Lays a figure's geometry out in pixels, for the SVG template."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence

from grader.checks.notation import number_text
from grader.model import Json

_LONG_SIDE = 380
_LEFT, _TOP, _RIGHT, _BOTTOM = 34, 8, 12, 32
_Spot = tuple[float, float]
_ENOUGH_ROOM = 17
_LABEL_PLACES = ((13, -11), (-13, -11), (13, 19), (-13, 19), (0, -17), (0, 26), (20, 4), (-20, 4))


def _ticks(low: float, high: float, span: float) -> list[float]:
    power = 10.0 ** math.floor(math.log10(span / 10))
    step = next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 11)
    return [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


@functools.lru_cache(maxsize=1024)  # most figures of a class have the same points
def _placed(labels: tuple[tuple[_Spot, str], ...], points: tuple[_Spot, ...]) -> list[Json]:
    """Each label beside its spot, on the side where it is clearest of the points and the earlier labels."""
    taken, placed = list(points), []
    for at, text in labels:
        half = 3.3 * max(len(text) - 1, 0)
        near = [spot for spot in taken if spot != at and math.dist(spot, at) < 50 + 2 * half]
        centres = [(at[0] + dx + math.copysign(half, dx) * bool(dx), at[1] + dy) for dx, dy in _LABEL_PLACES]
        room = [
            min([_ENOUGH_ROOM, *(math.hypot(max(abs(x - u) - half, 0), y - 4 - v) for u, v in near)])
            for x, y in centres
        ]
        x, y = centres[room.index(max(room))]
        taken += [(x - half, y - 4), (x + half, y - 4)]
        placed.append({"x": round(x, 1), "y": round(y, 1), "text": text})
    return placed


def layout(figure: Json) -> Json:
    left, bottom, right, top = figure["view"]
    span = max(right - left, top - bottom)
    scale = _LONG_SIDE / span
    width, height = round((right - left) * scale), round((top - bottom) * scale)

    def pixel(place: Sequence[float]) -> _Spot:
        return round((place[0] - left) * scale, 1), round((top - place[1]) * scale, 1)

    def path(places: Sequence[Sequence[float]]) -> str:
        return "M" + "L".join("{:g} {:g}".format(*pixel(place)) for place in places)

    points = [{**point, "at": pixel(point["at"])} for point in figure["points"]]
    labels = [(point["at"], point["label"]) for point in points[:60] if point["label"]]
    for segment in figure["segments"]:
        (x, y), (u, v) = pixel(segment["start"]), pixel(segment["end"])
        middle = min(max((x + u) / 2, 45), width - 45), min(max((y + v) / 2, 25), height - 25)
        if segment["label"]:
            labels.append((middle, segment["label"]))
    used = {point["marker"] for point in points} | {key for key in ("ring", "flag") for p in points if p[key]}
    return {
        "caption": figure["caption"],
        "box": f"{-_LEFT} {-_TOP} {width + _LEFT + _RIGHT} {height + _TOP + _BOTTOM}",
        "outer_width": width + _LEFT + _RIGHT,
        "width": width,
        "height": height,
        "across": [(pixel((x, 0))[0], number_text(x)) for x in _ticks(left, right, span)],
        "up": [(pixel((0, y))[1], number_text(y)) for y in _ticks(bottom, top, span)],
        "points": points,
        "labels": _placed(tuple(labels), tuple(point["at"] for point in points)),
        "curves": [{**curve, "path": "".join(map(path, curve["paths"]))} for curve in figure["curves"]],
        "segments": [path([segment["start"], segment["end"]]) for segment in figure["segments"]],
        "legend": {key: text for key, text in figure["legend"].items() if key in used},
    }
