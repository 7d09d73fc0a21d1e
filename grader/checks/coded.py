"""What the kinds whose answer is code have in common."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import Field

from grader.checks.base import CHECKED_LATER, Outcome, Question, Rehearsal
from grader.checks.examinee import Sitting
from grader.checks.scope import Scope
from grader.model import Json


class Coded(Question):
    """A question whose answer is a function or a class."""

    PUBLIC = Question.PUBLIC | {"starter"}
    SOURCE = False
    IS_CODE = True

    starter: str = Field("", description="The handout's starter code.")
    seconds: float | None = Field(None, gt=0, description="The limit for one call.")

    def legend(self) -> str:
        return f"a call may run for {self.seconds:g} s" if self.seconds else ""

    def stub(self, name: str, outline: Json) -> str:
        return self.starter.rstrip() or super().stub(name, outline)

    def examine_without_key(self, sitting: Sitting) -> Outcome:
        blank = sitting.given.value is ... or sitting.work.untouched(sitting.name)
        return sitting.work.absent(sitting.name) if blank else CHECKED_LATER

    def rehearse(self, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
        """The model solution tries it."""
        yield from ()
