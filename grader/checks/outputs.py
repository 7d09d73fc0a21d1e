"""Reads and compares what functions return, in the form of the right solver's output."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from grader.checks import arrays
from grader.checks.base import Unreadable
from grader.model import Finding
from grader.sandbox import wire
from grader.sandbox.values import Frame, Series

_FLOOR = 1e-9  # the tolerance where the right output is all zeros, but for rounding error


def plain(value: Any) -> Any:
    """An output of the key's, as it would have come over the wire."""
    return wire.decode(wire.encode(value))


def word(text: str) -> str:
    return re.sub(r"[\s_‐–-]+", "", text.casefold())


def _has_parts(model: Any) -> bool:
    """Whether it is several things, such as (w, b), as against one array."""
    if isinstance(model, list):
        try:
            arrays.read_array(model if not _holds_text(model) else None)
        except Unreadable:
            return True
    return isinstance(model, tuple)


def _holds_text(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, list) and any(map(_holds_text, value)))


def _by_column(frame: Frame) -> dict[Any, list[Any]]:
    return {name: [row[place] for row in frame.rows] for place, name in enumerate(frame.columns)}


def read_like(value: Any, model: Any, synonyms: Mapping[str, Sequence[str]]) -> tuple[Any, Finding | None]:
    """`value` in its clean form, and what is wrong with its shape. Raises `Unreadable`."""
    if isinstance(model, Frame) and _holds_text(model.rows):
        model, value = _by_column(model), _by_column(value) if isinstance(value, Frame) else value
    elif isinstance(model, Series) and _holds_text(model.values):
        model, value = model.values, value.values if isinstance(value, Series) else value
    if isinstance(model, dict):
        if not isinstance(value, dict) or value.keys() != model.keys():
            raise Unreadable("wrong-shape", f"Expected a dict with the keys {', '.join(map(str, model))}.")
        parts, flaw = read_like([value[key] for key in model], tuple(model.values()), synonyms)
        return dict(zip(model, parts, strict=True)), flaw
    if _has_parts(model):
        value = list(value) if isinstance(value, np.ndarray) and value.ndim else value
        if not isinstance(value, list | tuple) or len(value) != len(model):
            got = f"{len(value)} values" if isinstance(value, list | tuple) else arrays.describe(value)
            raise Unreadable("wrong-shape", f"Expected {len(model)} values to be returned, but got {got}.")
        read = [read_like(part, like, synonyms) for part, like in zip(value, model, strict=True)]
        return tuple(part for part, _ in read), next((flaw for _, flaw in read if flaw), None)
    if isinstance(model, str):
        if not isinstance(value, str):
            raise Unreadable("not-text", f"Text was expected, but this is {arrays.describe(value)}.")
        meant = (text for text, others in synonyms.items() if word(value) in map(word, others))
        return next(meant, value), None
    if isinstance(model, frozenset):
        try:
            return frozenset(value.tolist() if isinstance(value, np.ndarray) else value), None
        except TypeError:
            raise Unreadable(
                "wrong-shape", f"A set was expected, but this is {arrays.describe(value)}."
            ) from None
    if model is None:
        return None, None if value is None else Finding("wrong-shape", "None was expected.")
    if isinstance(model, bool):
        model, value = float(model), float(value) if isinstance(value, bool) else value
    shape = np.shape(arrays.read_array(model))
    array, flaw = arrays.fit(arrays.read_array(value, shape), shape)
    return array if array.ndim else float(array), flaw


def margin(right: Any, tolerance: float) -> float:
    return max(tolerance * float(np.max(np.abs(right), initial=0)), _FLOOR)


def agree(given: Any, right: Any, tolerance: float, *, exact_text: bool = False) -> bool:
    """Whether two clean outputs are the same, to a tolerance relative to the largest entry."""
    if isinstance(right, dict):
        return isinstance(given, dict) and agree(
            tuple(given.values()), tuple(right.values()), tolerance, exact_text=exact_text
        )
    if isinstance(right, tuple):
        same_length = isinstance(given, tuple) and len(given) == len(right)
        return same_length and all(
            agree(one, other, tolerance, exact_text=exact_text)
            for one, other in zip(given, right, strict=True)
        )
    if isinstance(right, str):
        return isinstance(given, str) and (given == right if exact_text else word(given) == word(right))
    if isinstance(right, float | np.ndarray):
        return isinstance(given, float | np.ndarray) and arrays.within(given, right, margin(right, tolerance))
    return bool(given == right)
