"""One question, put to one of the student's files: finds the answer there, and judges it if it is a value."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from grader.checks.base import NEEDS_MARKER, Outcome, Reading, Unreadable
from grader.checks.escapes import restored
from grader.checks.scope import Scope
from grader.course.paper import Paper
from grader.marking import judging
from grader.marking.examination import Examination
from grader.marking.failures import stopped
from grader.marking.judging import Judged
from grader.marking.places import Place
from grader.marking.rivals import Tried, Version, settle
from grader.maths.notation.macros import with_macros
from grader.model import Finding, Json, Shown
from grader.sandbox.values import Reply

_MOST_EARLIER = 3
_NOT_CHECKED = stopped(
    "review",
    Finding("not-checked", "Your answer is there and can be read. Whether it is right is not checked here."),
)


def _is_blank(value: Any) -> bool:
    return value is None or value is ... or (isinstance(value, str) and value.strip() in ("", "..."))


class Sitting:
    def __init__(
        self, paper: Paper, name: str, work: Examination, given: Reply, earlier: Mapping[str, Judged]
    ) -> None:
        self.name, self.work, self.given = name, work, given
        self.question = paper.questions[name]
        self._paper, self._earlier = paper, earlier
        self.reading: Reading | None = None
        self.staff: list[Finding] = []

    @property
    def outline(self) -> Json:
        return self._paper.outline(self.name)

    @cached_property
    def place(self) -> Place:
        return Place(self.name, self.work, self.staff)

    @cached_property
    def _versions(self) -> list[Version]:
        """The variable and the Markdown cells, with the one that counts last. Starter code does not count."""
        value = restored(self.given.value) if isinstance(self.given.value, str) else self.given.value
        variable = Version(value, "the variable")
        if not (text := self.work.program.texts.get(self.name)):
            return [variable]
        written = [Version(body, "an earlier answer") for body in text.earlier[-_MOST_EARLIER:]]
        written.append(Version(text.body, text.place, text.opening))
        starter = isinstance(value, str) and value.strip() in self.question.stub(self.name, self.outline)
        if _is_blank(value) or starter:
            return written
        step = self.work.definition(self.name)
        written_last = self.question.TEXTUAL and (step.group if step else 0) < text.group
        return [variable, *written] if written_last else [*written, variable]

    @property
    def value(self) -> Any:
        return self._versions[-1].value

    def lacking(self) -> Outcome | None:
        if self.given.failure and self.given.failure.kind != "undefined":
            return self.work.explain(self.given.failure, hidden=False)
        if _is_blank(self.value) or (self.question.IS_CODE and self.work.untouched(self.name)):
            return self._absent()
        return None

    def _absent(self) -> Outcome:
        name, outcome = self.name, self.work.absent(self.name)
        if not (
            self.question.TEXTUAL and outcome.status == "missing" and (text := self.work.stray_text(name))
        ):
            return outcome
        self.reading = Reading(None, Shown("markdown", text[:20_000]))
        message = f"{name} is not filled in, but there is text under the question. A person will read it."
        return stopped(
            "review",
            Finding("unlabelled-answer", message, f"Start such a cell with the line “Answer: {name}”."),
        )

    def with_answers(self, scope: Scope) -> Scope:
        return scope.for_student(judging.own_answers(self._paper.questions, self._earlier))

    def judge_value(self, scope: Scope | None) -> Outcome:
        if lacking := self.lacking():
            return lacking

        def judge(version: Version) -> Tried:
            self.reading = None
            return Tried(version, self._judge(version.value, scope), self.reading)

        chosen = settle(self.name, self._versions, judge, prose=not self.question.SOURCE)
        self.reading = chosen.reading
        if chosen.outcome.status != "unreadable":
            self.staff = [finding for finding in self.staff if finding.code != "unread-text"]
        return chosen.outcome

    def _judge(self, given: Any, scope: Scope | None) -> Outcome:
        question = self.question
        if isinstance(given, str) and "\\" in given:
            program = self.work.program
            given = with_macros(
                given, [*program.prose.values(), *(each.body for each in program.texts.values())]
            )
        try:
            reading = question.read(given, self.outline)
        except Unreadable as unreadable:
            if unreadable.finding.code == "not-answered":
                return self._absent()
            if unreadable.for_a_person and scope is not None:
                return stopped("review", unreadable.finding, *NEEDS_MARKER.findings)
            if isinstance(given, str):  # a person may well see what was meant
                self.staff.append(
                    Finding("unread-text", f"{self.name}: its text could not be read, and has 0.")
                )
            return stopped("unreadable", unreadable.finding)
        self.reading = reading
        if scope is None:
            if reading.flaw:
                return Outcome(0.0, (reading.flaw,))
            return question.judge_without_key(reading, self.outline) or _NOT_CHECKED
        judged = judging.judge(question, reading, self.with_answers(scope), self._earlier)
        self.reading = judged.reading
        sources = judging.sources_of(question, scope, self._earlier).values()
        if not judged.outcome.right and any(
            one.outcome.status in ("review", "grader-error") for one in sources
        ):
            # Follow-through could not be tried, through no fault of the student's.
            finding = Finding(
                "depends-on-undecided", "This may follow from an earlier answer that awaits a person."
            )
            return Outcome(judged.outcome.credit, (finding,), "review")
        return judged.outcome
