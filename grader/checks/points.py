"""A set of points, such as the support vectors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from grader.checks import arrays, notation
from grader.checks.arrays import Array
from grader.checks.base import Outcome, Reading, Unreadable
from grader.checks.conditions import judge_conditions
from grader.checks.examinee import Examining, Sitting
from grader.checks.numeric import Valued
from grader.checks.scope import KeyFault, Scope
from grader.model import Finding, Json, Shown
from grader.sandbox.values import Series

_FILLER = re.compile(r"\b(points?|and)\b|\bx_?(?=\d)|[\\$#]", re.IGNORECASE)
_RUN = re.compile(r"(?<![\d.])(\d{1,3}) ?(?:[-–]|\.\.|to) ?(\d{1,3})(?![\d.])")
_FROM_ZERO = Finding(
    "numbered-from-zero",
    "You numbered the points from 0, so 1 was added to each number.",
    "In this assignment the first point is point 1.",
)
_MAYBE_FROM_ZERO = Finding(
    "maybe-numbered-from-zero",
    "As written, this is not right. It would be if you had counted from 0, but nothing shows that you did.",
    "Number the points from 1. Python's indices need 1 added.",
)
_COMPUTED_FROM_ZERO = replace(
    _MAYBE_FROM_ZERO, message="This is right if your code counts the points from 0. A person will look."
)


class _Typed(frozenset[int]):
    """Numbers as the student typed them, which may yet turn out to count from 0."""

    def shifted(self) -> frozenset[int]:
        return frozenset(number + 1 for number in self)


def _reading(points: frozenset[int], *notes: Finding) -> Reading:
    return Reading(
        points, Shown("maths", "{" + ", ".join(map(str, sorted(points))) + "}", notation.latex(points)), notes
    )


def _as_set(numbers: Any) -> frozenset[int]:
    return frozenset(int(number) for number in numbers)


def _located(rows: Array, points: Array) -> frozenset[int] | None:
    """The numbers of the points at these coordinates, if every row is a point."""
    if rows.shape[1] != points.shape[1] or len(rows) > 2 * len(points):
        return None
    hits = np.abs(rows[:, None] - points[None]).max(axis=2) <= arrays.rounding(3)
    return _as_set(np.flatnonzero(hits.any(axis=0)) + 1) if hits.any(axis=1).all() else None


def _by_coordinates(array: Array, points: Array, written_as_rows: bool) -> frozenset[int] | None:
    by_row, by_column = _located(array, points), _located(array.T, points)
    if by_row and by_column and by_row != by_column and not written_as_rows:
        message = "Both the rows and the columns of this array are points, so it could mean either."
        raise Unreadable("ambiguous-points", message, "Give the points' numbers instead.")
    if not (by_row or by_column) and 1 not in array.shape:
        raise Unreadable("unknown-point", "These are not all coordinates of the given points.")
    return by_row or by_column


def _from_where(given: Any) -> Any:
    """The indices in what np.where gives. For a row or a column, it adds an array of zeros."""
    if not isinstance(given, tuple) or len(given) not in (1, 2):
        return None
    if not all(isinstance(part, np.ndarray) and part.dtype.kind == "i" and part.ndim == 1 for part in given):
        return None
    used = [part for part in given if part.any()]
    return (used or given)[0] if len(used) < 2 else None


def _plain(given: Any, count: int) -> Any:
    if isinstance(given, Series):
        given = given.values
    if isinstance(given, frozenset):
        given = sorted(given, key=repr)
    if isinstance(given, str):
        words = _FILLER.sub(" ", given).strip()
        if re.fullmatch(r"[\s{}\[\]()]*|∅|none", words, re.IGNORECASE):
            return []
        if re.fullmatch(r"all( of them| the| \w+)?\.?", words, re.IGNORECASE):
            return list(range(1, count + 1))
        words = _RUN.sub(lambda run: ",".join(map(str, range(int(run[1]), int(run[2]) + 1))), words[:2000])
        return re.findall(r"\d+", words) if re.fullmatch(r"[{\[(]?[\d\s,;]+[}\])]?", words) else words
    if isinstance(given, list) and len(given) == 1 and isinstance(given[0], np.ndarray):
        return given[0][None]
    if isinstance(given, list | tuple) and given and all(isinstance(item, bool) for item in given):
        return np.array(given)
    return given


class Points(Valued):
    kind: Literal["points"]
    among: str = Field("", description="The points, one in each row.")
    satisfies: str | None = Field(None, description="Returns the conditions, where several sets are right.")

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        yield "among", self.among
        if self.satisfies:
            yield "satisfies", self.satisfies

    def needs(self) -> str | None:
        return super().needs() if self.among else "`among`, the points to choose from"

    def outline(self, scope: Scope) -> Json:
        points = np.asarray(scope.value(self.among), dtype=float)
        if points.ndim != 2:
            raise KeyFault(f"{self.among} must hold one point in each row")
        return {"points": points.tolist()}

    def expected(self, scope: Scope) -> frozenset[int]:
        return _as_set(self.stated_answer(scope))

    def read(self, given: Any, outline: Json) -> Reading:
        points = np.array(outline["points"])
        count = len(points)
        given = _plain(given, count)
        indices = _from_where(given)
        from_where, given = indices is not None, given if indices is None else indices
        array = arrays.read_array(given)
        is_mask = isinstance(given, np.ndarray) and given.dtype == bool
        if array.ndim == 2 and array.size and not is_mask:
            found = _by_coordinates(array, points, written_as_rows=not isinstance(given, np.ndarray))
            # A single row or column of whole numbers is more likely the points' numbers.
            if found and (1 not in array.shape or not isinstance(given, np.ndarray) or array.min() < 0):
                return _reading(found)
        entries = array.ravel()
        if is_mask or (entries.size == count > 2 and set(entries) <= {0, 1}):
            if entries.size != count:
                raise Unreadable("wrong-shape", f"This mask has {entries.size} entries for {count} points.")
            return _reading(_as_set(np.flatnonzero(entries) + 1))
        if array.ndim > 2 or np.any(entries % 1) or np.any(entries < 0) or np.any(entries > count):
            message = f"The points are numbered 1 to {count}, but this is {notation.text(array, 80)}."
            raise Unreadable("unknown-point", message)
        typed = _Typed(_as_set(entries))
        if 0 in typed and count in typed:
            raise Unreadable("unknown-point", f"This has both 0 and {count}, but there are {count} points.")
        if 0 in typed or (from_where and count not in typed):
            return _reading(typed.shifted(), _FROM_ZERO)
        return _reading(frozenset(typed) if count in typed else typed)

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        """Code counts from 0, so of computed numbers that would then be right a person decides."""
        outcome = yield from super().examine(sitting, scope)
        if _MAYBE_FROM_ZERO in outcome.findings and sitting.work.computed(sitting.name):
            return replace(outcome, status="review", findings=(_COMPUTED_FROM_ZERO,))
        return outcome

    def _judge_set(self, points: frozenset[int], scope: Scope) -> Outcome:
        if self.satisfies:
            return judge_conditions(self.satisfies, scope, answer=frozenset(points), rounding=0.0)
        right = self.expected(scope)
        if points == right:
            return Outcome(1.0)
        extra, lacking = sorted(points - right), len(right - points)
        remarks = []
        if extra:
            one = len(extra) == 1
            remarks.append(f"Point{'' if one else 's'} {notation.listing(extra)} should not be here.")
        if lacking:
            remarks.append("One point is left out." if lacking == 1 else f"{lacking} points are left out.")
        return Outcome(0.0, (Finding("wrong-points", " ".join(remarks)),))

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        points = reading.value
        outcome = self._judge_set(points, scope)
        if (
            not outcome.right
            and isinstance(points, _Typed)
            and self._judge_set(points.shifted(), scope).right
        ):
            return replace(outcome, findings=(_MAYBE_FROM_ZERO, *outcome.findings))
        return outcome

    def reconsider(self, reading: Reading, followed: Any) -> Reading:
        points = reading.value
        if isinstance(points, _Typed) and points and points.shifted() == _as_set(followed):
            return _reading(points.shifted(), _FROM_ZERO)
        return reading

    def matches(self, reading: Reading, other: Any, scope: Scope) -> bool:
        return bool(reading.value == _as_set(other))

    def trivial(self, value: Any) -> bool:
        return not value
