"""Lays a figure's geometry out in pixels, for the SVG template."""

from __future__ import annotations

import math
from collections.abc import Sequence

from grader.checks.notation import number_text
from grader.model import Json

_LONG_SIDE = 380
_LEFT, _TOP, _RIGHT, _BOTTOM = 34, 8, 12, 32
_Spot = tuple[float, float]
_LABEL_PLACES = ((11, -10), (-11, -10), (11, 18), (-11, 18), (0, -16), (0, 25), (19, 4), (-19, 4))


def _ticks(low: float, high: float, span: float) -> list[float]:
    power = 10.0 ** math.floor(math.log10(span / 10))
    step = next(power * factor for factor in (1, 2, 5, 10) if span / (power * factor) <= 11)
    return [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def _free_place(at: _Spot, text: str, taken: list[_Spot]) -> Json:
    """The label of something at `at`, on the side where it is clearest of all that is drawn so far."""
    half = 3.3 * max(len(text) - 1, 0)

    def centre(offset: _Spot) -> _Spot:
        return at[0] + offset[0] + math.copysign(half, offset[0]) * bool(offset[0]), at[1] + offset[1]

    def room(offset: _Spot) -> float:
        x, y = centre(offset)
        gaps = (math.hypot(max(abs(x - u) - half, 0), y - 4 - v) for u, v in taken if (u, v) != at)
        return min(min(gaps, default=99), 17)

    x, y = centre(max(_LABEL_PLACES, key=room))
    taken += [(x - half, y - 4), (x + half, y - 4)]
    return {"x": round(x, 1), "y": round(y, 1), "text": text}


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
    taken = [point["at"] for point in points]
    labels = [_free_place(point["at"], point["label"], taken) for point in points[:60] if point["label"]]
    for segment in figure["segments"]:
        (x, y), (u, v) = pixel(segment["start"]), pixel(segment["end"])
        middle = min(max((x + u) / 2, 45), width - 45), min(max((y + v) / 2, 25), height - 25)
        if segment["label"]:
            labels.append(_free_place(middle, segment["label"], taken))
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
        "labels": labels,
        "curves": [{**curve, "path": "".join(map(path, curve["paths"]))} for curve in figure["curves"]],
        "segments": [path([segment["start"], segment["end"]]) for segment in figure["segments"]],
        "legend": {key: text for key, text in figure["legend"].items() if key in used},
    }
