"""Questions that are a place in a notebook: tests that run there, and cells that a person marks."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from pydantic import Field, model_validator

from grader.checks import probes
from grader.checks.base import Outcome, Question, Rehearsal
from grader.checks.examinee import Examining, Place, Sitting, Stage
from grader.checks.probes import Observation, Probe, observe
from grader.checks.scope import Scope
from grader.checks.tally import Mark, tally
from grader.checks.written import ByRubric
from grader.intake import tags
from grader.model import Finding
from grader.sandbox.values import Failure
from grader.settings import Strict

EVIDENCE = "tests-beside-code"


class Case(Strict):
    doctest: str | None = Field(None, description="Lines after >>>, each with what it prints.")
    function: str | None = Field(None, description="One function, whose parameters are the student's names.")
    cell: str | None = Field(None, description="Statements. A number at their end is the points earned.")
    name: str = ""
    weight: float = Field(1, ge=0)
    hidden: bool = False
    success_message: str = ""
    failure_message: str = ""

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if [self.doctest, self.function, self.cell].count(None) != 2:
            raise ValueError("a case has one of doctest, function and cell")
        return self


@dataclass(frozen=True)
class _Miss:
    probe: Probe
    failure: Failure | None


class _InPlace(Question):
    SOURCE = False
    IS_CODE = True
    IN_PLACE = True

    prompt: str = Field("", description="Markdown with $…$ mathematics.")
    cases: tuple[Case, ...] = ()
    setup: str = Field("", description="Code that the `function` cases share.")
    all_or_nothing: bool = False

    def inline_tests(self) -> Sequence[Probe]:
        found: list[Probe] = []
        for number, case in enumerate(self.cases):
            if case.doctest is not None:
                found += probes.of_doctest(number, case.doctest, case.hidden)
            elif case.function is not None:
                found += probes.of_function(number, self.setup, case.function, case.hidden)
            else:
                found += probes.of_cell(number, case.cell or "", case.hidden)
        return found

    def needs(self) -> str | None:
        try:
            self.inline_tests()
        except (ValueError, SyntaxError) as error:
            return f"tests that can be read: {error}"
        return None

    def disclosed(self) -> Question:
        def shown(case: Case) -> Case:
            cell = case.cell and case.cell.replace(tags.HIDDEN[0], "")
            return case.model_copy(update={"hidden": False, "cell": cell})

        return self.model_copy(update={"cases": tuple(map(shown, self.cases))})

    def rehearse(self, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
        """The model solution tries it."""
        yield from ()

    def _tested(self, place: Place) -> Outcome:
        marks, misses = [], list[_Miss]()
        for number, case in enumerate(self.cases):
            own = [probe for probe in place.probes if probe.case == number]
            title = case.name or (f"Test {number + 1}" if len(self.cases) > 1 else "The test")
            seen = [(probe, observe(probe, place.reply(probe))) for probe in own]
            if failed := next(((probe, one) for probe, one in seen if not one.passed), None):
                misses.append(_Miss(failed[0], failed[1].failure))
                marks.append(Mark(case.weight, _failed(place, case, title, *failed), failed[0].hidden))
            else:
                marks.append(
                    Mark(case.weight, self._passed(place, case, [one for _, one in seen]), case.hidden)
                )
        outcome = replace(tally(marks, all_or_nothing=self.all_or_nothing), evidence=EVIDENCE)
        return place.in_context(outcome, [(miss.probe, miss.failure) for miss in misses])

    def _passed(self, place: Place, case: Case, seen: Sequence[Observation]) -> Outcome:
        if fooled := place.fooled([name for one in seen for name in one.suspects]):
            return fooled
        if seen[-1].value is not None:
            total = sum(one.weight for one in self.cases)
            return _awarded(seen[-1].value, self.points * case.weight / total if total else 0.0)
        told = case.success_message and not case.hidden
        return Outcome(1.0, (Finding("test-passed", case.success_message),) if told else ())


def _awarded(value: str, points: float) -> Outcome:
    """A number that ends a cell is the points that it gives."""
    plain = probes.without_numpy(value)
    number = float(plain) if re.fullmatch(r"\d+\.?\d*(e[-+]?\d+)?", plain) else None
    if number is None or not points or math.isclose(number, points) or (plain != value and number > points):
        return Outcome(1.0)
    if number > points or plain != value:
        # To nbgrader, a NumPy number is partial credit or is none, by the version of NumPy.
        message = (
            "The test ends in a number, and it is not clear that this is its points. A person will look."
        )
        return Outcome(min(1.0, number / points), (Finding("points-unclear", message),), "review")
    return Outcome(number / points, (Finding("partial-credit", f"The test gives {number:g} of {points:g}."),))


def _failed(place: Place, case: Case, title: str, probe: Probe, seen: Observation) -> Outcome:
    """Its words come only from a run that has seen no hidden test."""
    if seen.failure and seen.failure.kind == "skipped":
        return Outcome(0.0, () if probe.hidden else (Finding("not-run", f"{title} was not run."),))
    again = None if probe.hidden else observe(probe, place.retold(probe))
    told = (
        again
        if again and not again.passed and not (again.failure and again.failure.kind == "skipped")
        else None
    )
    failure = (told or seen).failure
    cause = (failure and place.explain(failure, hidden=not told)) or Outcome(0.0)
    if probe.hidden:
        return cause
    finding = Finding("test-failed", f"{title} fails.", case.failure_message, told.detail if told else "")
    return replace(
        cause, findings=(*cause.findings, finding) if cause.status != "missing" else cause.findings
    )


class Inline(_InPlace):
    kind: Literal["inline"]

    def needs(self) -> str | None:
        return super().needs() if self.cases else "`cases`"

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        yield Stage.OPEN
        return sitting.place.lacking() or self._tested(sitting.place)


class Manual(_InPlace, ByRubric):
    kind: Literal["manual"]
    task: bool = Field(False, description="A marker sees it even where nothing was added at its cell.")

    @property
    def needs_marker(self) -> bool:
        return True

    @property
    def may_be_on_paper(self) -> bool:
        return True

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        """What any tests give stands until the marker has decided."""
        yield Stage.OPEN
        place = sitting.place
        if lacking := place.lacking():
            return lacking
        written = place.written(anywhere=self.task)
        if not self.cases:
            return written
        tested = self._tested(place)
        if written.status == "missing" or tested.status == "grader-error":
            return tested
        return replace(
            written, credit=tested.credit, findings=(*written.findings, *tested.findings), evidence=EVIDENCE
        )
