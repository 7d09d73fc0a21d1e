"""Marks every question of one piece of work. The batch, the self-check and the cluster all come here."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from grader.checks.base import NEEDS_MARKER, Outcome
from grader.checks.examinee import Stage
from grader.course.assignment import key_error_text
from grader.course.paper import KeyedPaper, Paper, filled
from grader.marking import figures
from grader.marking.advice import with_next_step
from grader.marking.blame import OUR_FAULT
from grader.marking.examination import Examination
from grader.marking.judging import Judged
from grader.marking.sitting import Sitting
from grader.model import Finding, Json, Shown, Status, Verdict
from grader.sandbox.slot import SandboxError
from grader.sandbox.values import Reply

_MOST_CODE_SHOWN = 6000
_NOT_WRONG = ("correct", "missing", "review", "grader-error")


def _status(outcome: Outcome) -> Status:
    return outcome.status or (
        "correct" if outcome.credit == 1 else "partial" if outcome.credit else "incorrect"
    )


class _Progress:
    """How far one sitting has got."""

    def __init__(self, paper: Paper, sitting: Sitting) -> None:
        self.sitting, self._examining, self._awaits = sitting, paper.examining(sitting), Stage.OPEN
        self.outcome: Outcome | None = None

    def advance(self, stage: Stage) -> None:
        sitting = self.sitting
        try:
            while not self.outcome and self._awaits <= stage:
                self._awaits = next(self._examining)
        except StopIteration as done:
            in_place = sitting.question.IN_PLACE  # its id is no name in the student's code
            self.outcome = done.value if in_place else sitting.work.in_context(sitting.name, done.value)
        except SandboxError:
            raise
        except (Exception, SystemExit) as error:
            sitting.staff.append(Finding("grader-error", f"{sitting.name}: {key_error_text(error)}"))
            sitting.reading, self.outcome = None, OUR_FAULT


def _reconciled(versions: Sequence[tuple[Sitting, Outcome]]) -> tuple[Sitting, Outcome]:
    """Where several files answer a question, only a person can choose between answers that differ."""
    answered = [one for one in versions if one[1].status != "missing"] or versions[:1]

    def worth(version: tuple[Sitting, Outcome]) -> object:
        sitting, outcome = version
        value = sitting.reading and (sitting.reading.canonical or sitting.reading.shown.text)
        failed = not outcome.credit and outcome.status not in _NOT_WRONG
        return outcome.right or (outcome.credit, failed, value, outcome.pictures)

    sitting, outcome = max(answered, key=lambda version: version[1].credit)
    others = [one for one in answered if worth(one) != worth((sitting, outcome))]
    if not others:
        return sitting, outcome
    other = others[0][0]
    here, there = sitting.work.program.file, other.work.program.file
    message = f"{sitting.name} is shown from {here}, but {there} has another answer to it."
    finding = Finding(
        "answered-twice",
        message,
        "A person will look at both.",
        (_shown(other) or Shown("text", "")).text[:2000],
    )
    pictures = (*outcome.pictures, *others[0][1].pictures)
    return sitting, replace(
        outcome, status="review", findings=(finding, *outcome.findings), pictures=pictures
    )


def _shown(sitting: Sitting) -> Shown | None:
    if sitting.question.IN_PLACE:
        return None
    if sitting.reading:
        return sitting.reading.shown
    if isinstance(sitting.value, str) and sitting.value.strip():
        return Shown("code", sitting.value.strip()[:_MOST_CODE_SHOWN])
    step = sitting.work.definition(sitting.name)
    return Shown("code", step.source[:_MOST_CODE_SHOWN]) if step else None


def _identity(sitting: Sitting, outcome: Outcome) -> str:
    """Text that is equal for equivalent answers, or empty if there is none."""
    if sitting.question.IN_PLACE:  # tests may reach any part of the work
        alone = outcome.shown and outcome.findings == NEEDS_MARKER.findings
        return repr((outcome.shown, outcome.pictures)) if alone else ""
    if len(sitting.work.homes(sitting.name)) > 1 and outcome.status == "review":
        return ""
    if sitting.reading:
        return sitting.reading.canonical or sitting.reading.shown.text
    if outcome.pictures:
        return "".join(picture.png for picture in outcome.pictures)
    if isinstance(sitting.value, str) and sitting.value.strip():
        return sitting.value
    step = sitting.work.definition(sitting.name)
    return (
        sitting.work.code_behind(sitting.name)
        if step and not (step.stub or sitting.question.OPEN_ENDED)
        else ""
    )


class Scorecard:
    """The judgement of each answer, which later answers may follow from."""

    def __init__(self, paper: Paper, examination: Examination) -> None:
        self._paper, self._work = paper, examination
        self.judged: dict[str, Judged] = {}
        self.staff: list[Finding] = []
        self._sittings: dict[str, Sitting] = {}

    def mark(self, names: Sequence[str] | None = None) -> list[Verdict]:
        """Values are read before any call can change them, and hidden inputs are sent last."""
        progress = self._begin(names or list(self._paper.questions))
        for stage in Stage:
            for name, versions in progress.items():
                for version in versions if name not in self.judged else ():
                    version.advance(stage)
                done = [(version.sitting, version.outcome) for version in versions if version.outcome]
                if len(done) == len(versions) and name not in self.judged:
                    sitting, outcome = _reconciled(done)
                    self._sittings[name] = sitting
                    self.judged[name] = Judged(sitting.question, outcome, sitting.reading)
                    self.staff += sitting.staff
        return [self._verdict(name) for name in progress]

    def _begin(self, names: Sequence[str]) -> dict[str, list[_Progress]]:
        progress: dict[str, list[_Progress]] = {name: [] for name in names}
        given: dict[tuple[str, Examination], Reply] = {}
        for work in self._work.siblings.values():
            named = (name for name in names if not self._paper.questions[name].IN_PLACE)
            here = [name for name in named if work in self._work.homes(name)]
            replies = work.perform([{"do": "read", "name": name} for name in here])
            given |= {(name, work): reply for name, reply in zip(here, replies, strict=True)}
        for name in names:
            sittings = (
                Sitting(self._paper, name, work, given.get((name, work), Reply()), self.judged)
                for work in self._work.homes(name)
            )
            progress[name] = [_Progress(self._paper, sitting) for sitting in sittings]
        return progress

    def _verdict(self, name: str) -> Verdict:
        sitting, outcome = self._sittings[name], self.judged[name].outcome
        question, reading = sitting.question, sitting.reading
        shares = [question.partial_credit.get(finding.code, 0.0) for finding in outcome.findings]
        if outcome.status is None:
            outcome = replace(outcome, credit=max([outcome.credit, *shares]))
        status = _status(outcome)
        notes = (
            *(reading.notes if reading else ()),
            None if question.IN_PLACE else sitting.work.redefined(name, right=status in _NOT_WRONG),
        )
        answered = status != "missing"
        identity = _identity(sitting, outcome) if answered else ""
        return Verdict(
            name,
            status,
            round(outcome.credit * question.points, 4),
            float(question.points),
            (*self._advised(sitting, outcome.findings, status), *filter(None, notes)),
            outcome.shown or _shown(sitting) if answered else None,
            self._decoration(sitting, _expected) if status != "correct" else None,
            self._decoration(sitting, _figure) if question.figure and answered else None,
            outcome.evidence,
            hashlib.sha256(identity.encode()).hexdigest()[:16] if identity else "",
            outcome.pictures,
            outcome.items,
        )

    def _advised(self, sitting: Sitting, findings: Sequence[Finding], status: Status) -> tuple[Finding, ...]:
        wrong = status in ("incorrect", "partial")
        hint, right = (wrong and self._decoration(sitting, _hint_and_answer)) or ("", None)
        return with_next_step(findings, status, hint, sitting.reading and sitting.reading.value, right)

    def _decoration(self, sitting: Sitting, make: Callable[[KeyedPaper, Sitting], Any]) -> Any:
        """A failure here changes no mark, so it is only reported to staff."""
        try:
            return make(self._paper, sitting) if isinstance(self._paper, KeyedPaper) else None
        except Exception as error:
            self.staff.append(Finding("figure-error", f"{sitting.name}: {key_error_text(error)}"))
            return None


def _hint_and_answer(paper: KeyedPaper, sitting: Sitting) -> tuple[str, Any]:
    question, scope = sitting.question, paper.scopes[sitting.name]
    if question.hints:
        return filled(question.hints[0], scope), None
    return "", question.expected(scope) if sitting.reading else None


def _expected(paper: KeyedPaper, sitting: Sitting) -> Shown | None:
    expected = sitting.question.expected(paper.scopes[sitting.name]) if paper.reveal else None
    if isinstance(expected, dict):
        expected = {column: cells.tolist() for column, cells in expected.items()}
    return None if expected is None else sitting.question.read(expected, sitting.outline).shown


def _figure(paper: KeyedPaper, sitting: Sitting) -> Json | None:
    scope = sitting.with_answers(paper.scopes[sitting.name])
    return figures.geometry(scope.call(sitting.question.figure or ""))
