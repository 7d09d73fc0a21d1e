"""A student's text as lines, each with a mark: how a proof or a derivation is shown."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from grader.maths.notation.macros import Expanded
from grader.model import Finding, Json

Mark = Literal["verified", "wrong", "undecided", ""]
_WORST_FIRST = ("wrong", "undecided", "verified", "")
_BREAK = re.compile(r"\n|(?<=\\\\)|(?<=[a-z$)²0-9][.] )(?=[A-Z][a-z])")
_RELATION = re.compile(r"[<>!]=|[=<>≤≥≠]|\\(?:leq?|geq?|neq?)\b")


@dataclass(frozen=True)
class Remark:
    """On the text from `start` to `end`, counted after macros are expanded."""

    start: int
    end: int
    mark: Mark
    note: str = ""
    code: str = ""
    hint: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Typeset:
    """A stretch of mathematics, as it was read."""

    start: int
    end: int
    latex: str


class Lines:
    def __init__(self, text: str, expanded: Expanded) -> None:
        self._text, self._origins = text, expanded.origins
        cuts = sorted({0, *(found.end() for found in _BREAK.finditer(text)), len(text)})
        self._spans = [(start, end) for start, end in pairwise(cuts) if text[start:end].strip()]

    def _origin(self, position: int) -> int:
        return self._origins[min(position, len(self._origins) - 1)]

    def number(self, position: int) -> int:
        return max(1, bisect_right(self._spans, (self._origin(position), len(self._text))))

    def quote(self, remark: Remark) -> str:
        return " ".join(self._text[self._origin(remark.start) : self._origin(remark.end)].split())

    def finding(self, prefix: str, remark: Remark) -> Finding:
        message = f"Line {self.number(remark.start)}: {remark.note}."
        return Finding(f"{prefix}-{remark.code}", message, remark.hint, remark.detail)

    def rows(self, remarks: Sequence[Remark], typeset: Sequence[Typeset] = ()) -> tuple[Json, ...]:
        rows = []
        unread = [
            (self._origin(each.start), self._origin(each.end), None)
            for each in remarks
            if each.code == "unread"
        ]
        read = [(self._origin(each.start), self._origin(each.end), each.latex) for each in typeset]
        signs = [sign for each in remarks if each.mark == "wrong" and (sign := self._sign(each, read))]
        for number, (start, end) in enumerate(self._spans, 1):
            own = [remark for remark in remarks if self.number(remark.start) == number]
            worst = min(own, key=lambda remark: _WORST_FIRST.index(remark.mark), default=Remark(0, 0, ""))
            parts = list(self._parts(start, start + len(self._text[start:end].rstrip()), [*unread, *read]))
            parts = _pointed(parts, self._text.index(parts[0]["text"], start), signs) if signs else parts
            mark = (
                "undecided"
                if worst.mark != "wrong" and any("unread" in part for part in parts)
                else worst.mark
            )
            rows.append({"mark": mark, "note": worst.note, "parts": parts})
        return tuple(rows)

    def _sign(self, remark: Remark, read: Sequence[tuple[int, int, str]]) -> tuple[int, int] | None:
        """The relation that fails: the only one in the remark's text, or else the one that leads to it."""
        start, end = self._origin(remark.start), self._origin(remark.end)
        found = (sign.span() for sign in _RELATION.finditer(self._text, max(start - 20, 0), end))
        signs = [sign for sign in found if not any(first <= sign[0] < last for first, last, _ in read)]
        if inside := [sign for sign in signs if sign[0] >= start]:
            return inside[0] if len(inside) == 1 else None
        return signs[-1] if signs and not self._text[signs[-1][1] : start].strip("&$ \n") else None

    def _parts(self, start: int, end: int, spans: Sequence[tuple[int, int, str | None]]) -> Iterator[Json]:
        """Mathematics that was read is typeset if it lies within the line. All else is shown as it was
        typed.
        """
        at = start + len(self._text[start:end]) - len(self._text[start:end].lstrip())
        for first, last, latex in sorted(spans, key=lambda span: (span[0], span[2] is not None)):
            if latex is None:
                first, last = max(first, at), min(last, end)
            if first < at or last > end or first >= last:
                continue
            yield from [{"text": self._text[at:first]}] * (first > at)
            yield {"text": self._text[first:last], **({"latex": latex} if latex else {"unread": True})}
            at = last
        yield from [{"text": self._text[at:end]}] * (end > at)


def _pointed(parts: Sequence[Json], at: int, signs: Sequence[tuple[int, int]]) -> list[Json]:
    """With each failing sign as a part of its own. The parts start at `at`, and leave no gaps."""
    pointed = []
    for part in parts:
        text = part["text"]
        here = [(first - at, last - at) for first, last in signs if at <= first and last <= at + len(text)]
        if here and len(part) == 1:
            first, last = here[0]
            pieces = [
                {"text": text[:first]},
                {"text": text[first:last], "failing": True},
                {"text": text[last:]},
            ]
            pointed += [piece for piece in pieces if piece["text"]]
        else:
            pointed.append(part)
        at += len(text)
    return pointed
