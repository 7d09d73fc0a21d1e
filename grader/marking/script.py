"""Marks every question of one piece of work. The batch, the self-check and the cluster all come here."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from grader.checks.base import Outcome, Question, Reading, Unreadable
from grader.checks.custom import Custom
from grader.checks.escapes import restored
from grader.checks.function import Function
from grader.course.assignment import key_error_text
from grader.course.paper import Paper
from grader.marking import figures, typed
from grader.marking.blame import OUR_FAULT
from grader.marking.examination import Examination
from grader.marking.failures import stopped
from grader.marking.typed import Judged
from grader.model import Finding, Json, Shown, Status, Verdict
from grader.sandbox.slot import SandboxError
from grader.sandbox.values import Opaque, Reply

_NOT_CHECKED = stopped(
    "review",
    Finding("not-checked", "Your answer is there and can be read. Whether it is right is not checked here."),
)
_CHECKED_LATER = stopped(
    "review", Finding("not-checked", "This question is checked only after you hand it in.")
)
_MOST_CODE_SHOWN = 6000
_NOT_WRONG = ("correct", "missing", "review", "grader-error")


def _is_blank(value: Any) -> bool:
    return value is None or value is ... or (isinstance(value, str) and value.strip() in ("", "..."))


def _status(outcome: Outcome) -> Status:
    return outcome.status or (
        "correct" if outcome.credit == 1 else "partial" if outcome.credit else "incorrect"
    )


class Script:
    def __init__(self, paper: Paper, examination: Examination) -> None:
        self._paper, self._work = paper, examination
        self.judged: dict[str, Judged] = {}
        self.staff: list[Finding] = []
        self._given: dict[str, Any] = {}
        self._public: dict[str, list[Reply]] = {}
        self._hidden: dict[str, list[Reply]] = {}

    def mark(self, names: Sequence[str] | None = None) -> list[Verdict]:
        """Values are read before any call can change them, and hidden inputs are sent last."""
        questions = {name: self._paper.questions[name] for name in names or self._paper.questions}
        replies = self._work.perform([{"do": "read", "name": name} for name in questions])
        for name, reply in zip(questions, replies, strict=True):
            self._attempt(name, partial(self._begin, name, reply))
        for stage in (self._run_custom, self._run_hidden, self._conclude):
            for name in questions:
                if name not in self.judged:
                    self._attempt(name, partial(stage, name))
        return [self._verdict(name) for name in questions]

    def _attempt(self, name: str, stage: Callable[[], Judged | Outcome | None]) -> None:
        question = self._paper.questions[name]
        try:
            found = stage()
        except SandboxError:
            raise
        except (Exception, SystemExit) as error:
            self.staff.append(Finding("grader-error", f"{name}: {key_error_text(error)}"))
            self.judged[name] = Judged(question, OUR_FAULT)
            return
        if found:
            judged = found if isinstance(found, Judged) else Judged(question, found)
            self.judged[name] = replace(judged, outcome=self._work.in_context(name, judged.outcome))

    def _begin(self, name: str, reply: Reply) -> Judged | Outcome | None:
        question = self._paper.questions[name]
        if isinstance(question, Custom):
            if self._paper.scopes:
                return None
            return (
                self._work.absent(name)
                if reply.value is ... or self._work.untouched(name)
                else _CHECKED_LATER
            )
        if reply.failure and reply.failure.kind != "undefined":
            return self._work.explain(reply.failure, hidden=False)
        given = self._given[name] = self._latest(name, question, reply.value)
        if _is_blank(given) or (isinstance(question, Function) and self._work.untouched(name)):
            return self._absent(name, question)
        if not isinstance(question, Function):
            return self._judge_value(name, question, given)
        if not (isinstance(given, Opaque) and given.callable):
            message = f"{name} should be a function: def {name}({', '.join(question.parameters)})."
            return stopped("unreadable", Finding("not-a-function", message))
        if not self._paper.scopes:
            return question.judge_examples(name, self._work, self._paper.outline(name))
        self._public[name] = question.run(
            name, self._work, question.case_set("cases", self._paper.scopes[name])
        )
        return None

    def _absent(self, name: str, question: Question) -> Judged | Outcome:
        outcome = self._work.absent(name)
        if not (question.TEXTUAL and outcome.status == "missing" and (text := self._work.stray_text(name))):
            return outcome
        message = f"{name} is not filled in, but there is text under the question. A person will read it."
        finding = Finding("unlabelled-answer", message, f"Start such a cell with the line “Answer: {name}”.")
        return Judged(question, stopped("review", finding), Reading(None, Shown("markdown", text[:20_000])))

    def _latest(self, name: str, question: Question, value: Any) -> Any:
        """A variable or a Markdown cell, whichever comes last. Starter code does not count."""
        value = restored(value) if isinstance(value, str) else value
        if not (text := self._work.program.texts.get(name)):
            return value
        step = self._work.definition(name)
        starter = isinstance(value, str) and value.strip() in question.stub(name, self._paper.outline(name))
        written_last = question.TEXTUAL and (not step or step.group < text.group)
        return text.body if _is_blank(value) or starter or written_last else value

    def _judge_value(self, name: str, question: Question, given: Any) -> Judged | Outcome:
        outline = self._paper.outline(name)
        try:
            reading = question.read(given, outline)
        except Unreadable as unreadable:
            if unreadable.finding.code == "not-answered":
                return self._absent(name, question)
            if isinstance(given, str):  # a person may well see what was meant
                self.staff.append(Finding("unread-text", f"{name}: its text could not be read, and has 0."))
            return stopped("unreadable", unreadable.finding)
        if not self._paper.scopes:
            outcome = (
                Outcome(0.0, (reading.flaw,))
                if reading.flaw
                else question.judge_without_key(reading, outline)
            )
            return Judged(question, outcome or _NOT_CHECKED, reading)
        scope = self._paper.scopes[name].for_student(typed.own_answers(self._paper.questions, self.judged))
        judged = typed.judge(question, reading, scope, self.judged)
        if not judged.outcome.right and self._rests_on_the_undecided(question, name):
            finding = Finding(
                "depends-on-undecided", "This may follow from an earlier answer that awaits a person."
            )
            return replace(judged, outcome=Outcome(judged.outcome.credit, (finding,), "review"))
        return judged

    def _rests_on_the_undecided(self, question: Question, name: str) -> bool:
        """Whether follow-through could not be tried, through no fault of the student's."""
        sources = typed.sources_of(question, self._paper.scopes[name], self.judged)
        return any(one.outcome.status in ("review", "grader-error") for one in sources.values())

    def _run_custom(self, name: str) -> Outcome | None:
        question = self._paper.questions[name]
        if not isinstance(question, Custom):
            return None
        own = typed.own_answers(self._paper.questions, self.judged)
        return question.examine(self._work, self._paper.scopes[name].for_student(own))

    def _run_hidden(self, name: str) -> None:
        question = self._paper.questions[name]
        assert isinstance(question, Function)
        survived = not any(reply.failure and reply.failure.fatal for reply in self._public[name])
        cases = question.case_set("hidden", self._paper.scopes[name]) if survived else []
        self._hidden[name] = question.run(name, self._work, cases, hidden=True)

    def _conclude(self, name: str) -> Outcome:
        question = self._paper.questions[name]
        assert isinstance(question, Function)
        return question.conclude(
            name, self._work, self._paper.scopes[name], self._public[name], self._hidden[name]
        )

    def _verdict(self, name: str) -> Verdict:
        judged = self.judged[name]
        question, outcome, reading = judged.question, judged.outcome, judged.reading
        shares = [question.partial_credit.get(finding.code, 0.0) for finding in outcome.findings]
        if outcome.status is None and max(shares, default=0) > outcome.credit:
            outcome = replace(outcome, credit=max(shares))
        status = _status(outcome)
        notes = (*(reading.notes if reading else ()), self._work.redefined(name, right=status in _NOT_WRONG))
        shown, identity = self._identify(name, judged) if status != "missing" else (None, "")
        return Verdict(
            name,
            status,
            round(outcome.credit * question.points, 4),
            float(question.points),
            (*outcome.findings, *filter(None, notes)),
            shown,
            self._decoration(name, self._expected) if self._paper.reveal and status != "correct" else None,
            self._decoration(name, self._figure) if question.figure and status != "missing" else None,
            outcome.evidence,
            hashlib.sha256(identity.encode()).hexdigest()[:16] if identity else "",
            items=outcome.items,
        )

    def _identify(self, name: str, judged: Judged) -> tuple[Shown | None, str]:
        """The answer to show, and text that is equal for equivalent answers, or empty if there is none."""
        if reading := judged.reading:
            return judged.outcome.shown or reading.shown, reading.canonical or reading.shown.text
        given, step = self._given.get(name), self._work.definition(name)
        if isinstance(given, str) and given.strip():
            return Shown("code", given.strip()[:_MOST_CODE_SHOWN]), given
        shown = Shown("code", step.source[:_MOST_CODE_SHOWN]) if step else None
        # A custom check may reach any part of the work, so no one definition stands for it.
        bounded = step and not step.stub and not isinstance(judged.question, Custom)
        return shown, self._work.code_behind(name) if bounded else ""

    def _decoration(self, name: str, make: Callable[[str], Any]) -> Any:
        """A failure here changes no mark, so it is only reported to staff."""
        try:
            return make(name)
        except Exception as error:
            self.staff.append(Finding("figure-error", f"{name}: {key_error_text(error)}"))
            return None

    def _expected(self, name: str) -> Shown | None:
        question = self._paper.questions[name]
        expected = question.expected(self._paper.scopes[name])
        if isinstance(expected, dict):
            expected = {column: cells.tolist() for column, cells in expected.items()}
        return None if expected is None else question.read(expected, self._paper.outline(name)).shown

    def _figure(self, name: str) -> Json | None:
        scope = self._paper.scopes[name].for_student(typed.own_answers(self._paper.questions, self.judged))
        return figures.geometry(scope.call(self._paper.questions[name].figure or ""))
