"""A written answer, which a person marks by a rubric."""

from __future__ import annotations

import inspect
from typing import Any, Literal

from pydantic import Field

from grader.checks import arrays
from grader.checks.base import NEEDS_MARKER, Outcome, Question, Reading, Unreadable
from grader.checks.scope import Scope
from grader.model import Json, RubricItem, Shown
from grader.settings import Strict

MAX_CHARACTERS = 50_000


class Item(Strict):
    text: str
    points: float


class ByRubric(Question):
    """A question that a person may mark by a rubric."""

    SOURCE = False

    rubric: dict[str, Item] = Field({}, description="What a marker ticks, by id.")

    def rubric_items(self) -> tuple[RubricItem, ...]:
        return tuple(RubricItem(name, item.text, item.points) for name, item in self.rubric.items())


class Written(ByRubric):
    TEXTUAL = True

    kind: Literal["written"]

    @property
    def needs_marker(self) -> bool:
        return True

    def read(self, given: Any, outline: Json) -> Reading:
        if isinstance(given, list | tuple) and all(isinstance(part, str) for part in given):
            given = "\n\n".join(given)
        if not isinstance(given, str):
            raise Unreadable("not-text", f"Text was expected, but this is {arrays.describe(given)}.")
        if len(given) > MAX_CHARACTERS:
            raise Unreadable("too-large", f"This is longer than the limit of {MAX_CHARACTERS:,} characters.")
        # Indented lines of a Python string are prose, though Markdown would set them as code.
        text = inspect.cleandoc(given)
        return Reading(text, Shown("markdown", text), canonical=" ".join(text.split()))

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        return NEEDS_MARKER
