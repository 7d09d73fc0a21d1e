"""Writes values as people do: in plain text, in LaTeX, and as Python source."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from grader.model import Shown
from grader.sandbox.values import Formula, Frame, Opaque, Series

_MOST_SHOWN = 150  # entries of one array


def _small_fraction(number: float) -> Fraction | None:
    """The fraction that a float stands for, unless a short decimal says it as well."""
    if not math.isfinite(number) or number == round(number, 4):
        return None
    fraction = Fraction(number).limit_denominator(1000)
    return fraction if abs(fraction - number) < 1e-12 and fraction.denominator > 1 else None


def number_text(number: float) -> str:
    return _number_text(0.0 if abs(number) < 1e-12 else float(number))


@functools.lru_cache(maxsize=4096)  # a class writes the same few numbers
def _number_text(number: float) -> str:
    return str(_small_fraction(number) or f"{number:.7g}").replace("-", "−")


def _number_latex(number: float) -> str:
    text = number_text(number).replace("−", "-")
    if "/" in text:
        numerator, denominator = text.removeprefix("-").split("/")
        return rf"{'-' if number < 0 else ''}\frac{{{numerator}}}{{{denominator}}}"
    mantissa, _, exponent = text.partition("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}" if exponent else text


def latex(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, set | frozenset):
        return r"\{" + r",\ ".join(map(latex, sorted(value))) + r"\}"
    array = np.asarray(value, dtype=float)
    if array.ndim == 0:
        return _number_latex(float(array))
    if array.ndim == 1:
        return r"\left(" + r",\ ".join(f"{{{_number_latex(entry)}}}" for entry in array) + r"\right)"
    rows = r" \\ ".join(" & ".join(map(latex, row)) for row in array)
    return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"


def text(value: Any, limit: int = 400) -> str:
    """Any plain data, cut to about `limit` characters."""
    written = _text(value, limit)
    return written if len(written) <= limit else written[:limit] + " …"


def _joined(parts: Iterable[str], room: int) -> str:
    kept: list[str] = []
    for part in parts:
        kept.append(part)
        if (room := room - len(part)) < 0:
            break
    return ", ".join(kept)


def _text(value: Any, room: int) -> str:
    match value:
        case np.ndarray() if value.ndim == 0:
            return _text(value.item(), room)
        case bool() | np.bool_() | None:
            return str(value)
        case int() | Fraction():
            return str(value).replace("-", "−")
        case float() | np.integer():
            return number_text(float(value))
        case list() | np.ndarray() | tuple():
            inner = _joined((_text(item, room) for item in value), room)
            return f"({inner})" if isinstance(value, tuple) else f"[{inner}]"
        case set() | frozenset():
            return "{" + _joined(sorted(_text(item, room) for item in value), room) + "}"
        case Mapping():
            return (
                "{" + _joined((f"{_text(k, room)}: {_text(v, room)}" for k, v in value.items()), room) + "}"
            )
        case Formula():
            return value.text
        case Series():
            return _text(value.values, room)
        case Frame():
            return _text([value.columns, *value.rows], room)
        case Opaque():
            return f"<{value.type}>"
    return "..." if value is ... else repr(value)


def shown(array: Any) -> Shown:
    if np.size(array) > _MOST_SHOWN or np.ndim(array) > 2 or not np.size(array):
        return Shown("text", text(array))
    return Shown("maths", text(array, 10_000), latex(array))


def listing(items: Iterable[object], most: int = 12) -> str:
    """As in prose: 1, 2 and 5."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most:] = [f"{len(words) - most} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def is_literal(value: Any) -> bool:
    """Whether `python` can write it."""
    if isinstance(value, list | tuple | set | dict | np.ndarray):
        items = value.items() if isinstance(value, dict) else value
        return all(map(is_literal, items.ravel()[:1] if isinstance(items, np.ndarray) else items))
    return value is None or isinstance(value, str | int | float | complex | Fraction | np.generic)


def python(value: Any, indent: int = 0) -> str:
    """Source that rebuilds a given exactly, with numpy as `np`. `indent` is the column that it starts at."""
    if isinstance(value, np.ndarray):
        whole = value.dtype.kind == "f" and bool(np.all(np.abs(value) < 1e9) and np.all(value % 1 == 0))
        items = (value.astype(int) if whole else value).tolist()
        gap = ",\n" + " " * (indent + len("np.array([")) if value.ndim == 2 else ", "
        body = f"[{gap.join(map(python, items))}]" if value.ndim else python(items)
        return f"np.array({body}{', dtype=float' if whole else ''})"
    match value:
        case list():
            return f"[{', '.join(map(python, value))}]"
        case tuple():
            return f"({', '.join(map(python, value))}{',' if len(value) == 1 else ''})"
        case dict():
            return "{" + ", ".join(f"{python(k)}: {python(v)}" for k, v in value.items()) + "}"
        case np.generic():
            return python(value.item())
        case Fraction():
            return f"{value.numerator} / {value.denominator}"
        case float() if not math.isfinite(value):
            return f'float("{value}")'
    return repr(value)
