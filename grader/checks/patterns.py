"""The slips that can be noticed in any numeric answer, with no authoring."""

from __future__ import annotations

import numpy as np

from grader.checks import notation
from grader.checks.arrays import Array, within
from grader.model import Finding

_SIGN = Finding("off-by-sign", "The sign is flipped.", "Follow each minus sign through your working.")
_FACTOR = Finding(
    "off-by-factor",
    "This is off by a constant factor.",
    "Look for a ½, a 2 or a normalisation, lost or added.",
)
_CONSTANT = Finding(
    "off-by-constant",
    "A constant was added to every entry.",
    "Look for a term that belongs inside the formula, and was added to its result.",
)
_TRANSPOSED = Finding("transposed", "Rows and columns are swapped.", "Check which index runs down the rows.")
_PERMUTED = Finding("permuted", "The right numbers are here, but in another order.")

CODES = frozenset(
    {_SIGN.code, _FACTOR.code, _CONSTANT.code, _TRANSPOSED.code, _PERMUTED.code, "one-wrong-entry"}
)


def _is_multiple(given: Array, right: Array, tolerance: float) -> bool:
    if not (np.abs(given).max() > 10 * tolerance and np.any(right)):
        return False
    if np.count_nonzero(np.abs(right) > 1e-9) == 1:  # then any number is some multiple
        return any(within(given, factor * right, tolerance) for factor in (2, 1 / 2, 4, 1 / 4))
    factor = np.vdot(given, right) / np.vdot(right, right)
    return within(given, factor * right, tolerance)


def _wrong_entries(given: Array, right: Array, tolerance: float) -> list[str]:
    places = np.argwhere(np.abs(given - right) > tolerance)[:1000] + 1
    return [str(place[0]) if given.ndim == 1 else str(tuple(place.tolist())) for place in places]


def pattern(given: Array, right: Array, tolerance: float) -> Finding | None:
    """The simple slip that turns `right` into `given`, if there is one."""
    if given.ndim == 2 and given.T.shape == right.shape and within(given.T, right, tolerance):
        return _TRANSPOSED
    if given.shape != right.shape or not given.size:
        return None
    if within(given, -right, tolerance):
        return _SIGN
    if _is_multiple(given, right, tolerance):
        return _FACTOR
    if given.size == 1:
        return None
    if within(given - np.mean(given - right), right, tolerance):
        return _CONSTANT
    if within(np.sort(given, axis=None), np.sort(right, axis=None), tolerance):
        return _PERMUTED
    if len(wrong := _wrong_entries(given, right, tolerance)) == 1:
        return Finding("one-wrong-entry", f"Only entry {wrong[0]} is wrong.", "Work that one again.")
    return None


def difference(given: Array, right: Array, tolerance: float) -> Finding:
    """What differs, without giving the right value away."""
    if given.size == 1:
        return Finding("wrong-value", f"{notation.text(given.item())} is not the right value.")
    wrong = _wrong_entries(given, right, tolerance)
    if len(wrong) == given.size:
        return Finding("wrong-value", "None of the entries is right.")
    return Finding("wrong-value", f"Entries {notation.listing(wrong)} are wrong; the others are right.")
