"""A matplotlib figure: a marker sees its picture, and an author's check reads it as data."""

from __future__ import annotations

import base64
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from grader.checks import arrays
from grader.checks.asserting import run_check
from grader.checks.base import NEEDS_MARKER, Outcome, Rehearsal
from grader.checks.examinee import Examining, Sitting, Stage
from grader.checks.scope import Scope
from grader.checks.written import ByRubric
from grader.intake.exhibits import is_png
from grader.model import Finding, Json, Picture

_DRAWING_SECONDS = 30.0


def _rows_of(width: int) -> Any:
    return BeforeValidator(lambda value: np.asarray(value, dtype=float).reshape(-1, width))


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True, defer_build=True)


class Marks(_Data):
    """One line, or one set of points."""

    xy: Annotated[np.ndarray[Any, Any], _rows_of(2)]
    label: str

    @property
    def x(self) -> Any:
        return self.xy[:, 0]

    @property
    def y(self) -> Any:
        return self.xy[:, 1]


class Panel(_Data):
    title: str
    xlabel: str
    ylabel: str
    xscale: str
    yscale: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    legend: list[str]
    lines: list[Marks]
    points: list[Marks]
    bars: Annotated[np.ndarray[Any, Any], _rows_of(4)]
    images: list[np.ndarray[Any, Any]]


class Drawing(Panel):
    """The first panel's labels and scales, with what all the panels hold."""

    axes: list[Panel]

    @staticmethod
    def of(described: Any) -> Drawing:
        panels = [Panel.model_validate(one) for one in described]
        pooled = {part: [one for panel in panels for one in getattr(panel, part)] for part in _POOLED}
        return Drawing(**{**dict(panels[0]), **pooled, "axes": panels})


_POOLED = ("legend", "lines", "points", "bars", "images")


def pictures_of(drawn: list[Any]) -> tuple[Picture, ...]:
    """From the child's arrays of bytes, which may be forged."""
    files = (
        one.astype(np.uint8).tobytes()
        for one in drawn
        if isinstance(one, np.ndarray) and one.dtype.kind in "iu"
    )
    return tuple(Picture(base64.b64encode(one).decode(), "Your plot.") for one in files if is_png(one))


class Plot(ByRubric):
    IS_CODE = True

    kind: Literal["plot"]
    check: str | None = Field(None, description="A function of `plot` that asserts, or yields conditions.")

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        if self.check:
            yield "check", self.check

    @property
    def needs_marker(self) -> bool:
        return bool(self.rubric) or not self.check

    @property
    def may_be_on_paper(self) -> bool:
        return True

    def stub(self, name: str, outline: Json) -> str:
        return f"{name} = ...  # a matplotlib Figure or Axes, as from plt.subplots()"

    def _drawn(self, sitting: Sitting) -> tuple[Drawing, tuple[Picture, ...]] | Outcome:
        if lacking := sitting.lacking():
            return lacking
        (reply,) = sitting.work.perform([{"do": "draw", "name": sitting.name, "seconds": _DRAWING_SECONDS}])
        if reply.failure:
            return sitting.work.explain(reply.failure, hidden=False)
        match reply.value:
            case {"axes": []}:
                hint = "Draw on it in the same cell, before plt.show()."
                return Outcome(
                    0.0, (Finding("not-answered", f"Nothing is drawn in {sitting.name}.", hint),), "missing"
                )
            case {"axes": list(panels), "pictures": list(pictures)}:
                try:
                    return Drawing.of(panels), pictures_of(pictures)
                except (ValidationError, TypeError, ValueError, OverflowError):
                    pass
        what = arrays.describe(sitting.given.value)
        message = f"{sitting.name} should be a matplotlib Figure or Axes, but it is {what}."
        hint = f"Start with `{sitting.name}, ax = plt.subplots()`, and draw on ax."
        return Outcome(0.0, (Finding("not-a-plot", message, hint),), "unreadable")

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        if isinstance(drawn := self._drawn(sitting), Outcome):
            return drawn
        yield Stage.CHECKS
        outcome = Outcome(0.0)
        if self.check:
            outcome = run_check(self.check, sitting.with_answers(scope), lambda: True, plot=drawn[0])
        if self.needs_marker:
            outcome = replace(outcome, status="review", findings=(*NEEDS_MARKER.findings, *outcome.findings))
        return replace(outcome, pictures=drawn[1])

    def examine_without_key(self, sitting: Sitting) -> Outcome:
        if isinstance(drawn := self._drawn(sitting), Outcome):
            return drawn
        finding = Finding("not-checked", "Your plot is there. Whether it is right is not checked here.")
        return Outcome(0.0, (finding,), "review", pictures=drawn[1])

    def rehearse(self, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
        scribble = {"xy": [(0.123, 0.456), (7.89, -1.23)], "label": ""}
        words = dict.fromkeys(("title", "xlabel", "ylabel"), "") | dict.fromkeys(
            ("xscale", "yscale"), "linear"
        )
        empty: Json = {part: [] for part in _POOLED}
        panel = {**words, **empty, "xlim": (0, 8), "ylim": (-2, 1), "lines": [scribble]}
        if (
            self.check
            and not self.rubric
            and run_check(self.check, scope, lambda: True, plot=Drawing.of([panel])).right
        ):
            yield "a plot of one arbitrary line passes its check"
