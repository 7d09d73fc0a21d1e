"""Runs a student's cells with the assignment's tests among them, and keeps hidden tests out of all words.

Code that has seen a hidden test could repeat it later, in an error or in what a public test gets. So the
scores come from one run, and whatever is said of a later step comes from another, without hidden tests.
"""

from __future__ import annotations

import itertools
from collections.abc import Mapping
from dataclasses import replace

from grader.checks.probes import observe
from grader.course.layout import Layout
from grader.intake import starters
from grader.intake.program import Program, Step, Trial
from grader.intake.selection import Selection
from grader.marking.copies import Copy, Turn
from grader.marking.failures import censored
from grader.model import Result
from grader.sandbox.session import Rules, Session
from grader.sandbox.values import Reply

_MOST_TIMEOUTS = 2  # in one question, whose other tests are then not run


class Weave:
    """`selection` is the student's work as it is run, without the tests."""

    def __init__(self, layout: Layout, selection: Selection) -> None:
        self.layout = layout
        by_file = {program.file: program for program in selection.programs}
        self.copies = {
            name: Copy(layout, name, by_file[files[0]]) for name, files in selection.copies.items()
        }
        self.selection, self._woven = (
            _with_programs(
                selection, {copy.program.file: getattr(copy, version) for copy in self.copies.values()}
            )
            for version in ("program", "woven")
        )
        self._turns = {
            trial: turn
            for copy in self.copies.values()
            for turn in copy.turns
            for trial in turn.trials.values()
        }
        self.replies: Mapping[Step, Reply] = {}  # from the run that counts
        self._after_hidden: set[Step] = set()

    def run(self, session: Session, rules: Rules) -> Mapping[Step, Reply]:
        """How the student's own steps went, in words that no hidden test can have had a part in."""
        self._session = session
        session.run(self._woven, replace(rules, is_due=self._is_due))
        self.replies = dict(session.replies)
        steps = [step for program in self._woven.programs for step in program.steps]
        self._after_hidden = set(
            itertools.dropwhile(
                lambda step: not (isinstance(step, Trial) and step.hidden and self.ran(step)), steps
            )
        )
        return {
            step: self._told(step, reply)
            for step, reply in self.replies.items()
            if not isinstance(step, Trial)
        }

    def _told(self, step: Step, reply: Reply) -> Reply:
        if step not in self._after_hidden or not reply.failure or reply.failure.kind == "skipped":
            return reply
        again = reply if reply.failure.fatal else self.retold(step)
        return (
            again
            if again.failure and again is not reply
            else Reply(failure=censored(reply.failure, lambda _: False))
        )

    def retold(self, step: Step) -> Reply:
        """The reply from a run in which no hidden test came before it, if the step could be run again."""
        return (
            self._session.without_hidden_tests()[step] if step in self._after_hidden else self.replies[step]
        )

    def may_be_shown(self, step: Step, reply: Reply) -> bool:
        return step not in self._after_hidden or reply is not self.replies[step]

    def ran(self, step: Step, replies: Mapping[Step, Reply] | None = None) -> bool:
        reply = (self.replies if replies is None else replies).get(step)
        return reply is not None and not (reply.failure and reply.failure.kind == "skipped")

    def turn(self, question: str, replies: Mapping[Step, Reply] | None = None) -> Turn:
        """The first at which its tests ran, or else the last."""
        turns = [turn for turn in self.copies[self.layout.homes[question]].turns if turn.question == question]
        return next(
            (turn for turn in turns if any(self.ran(one, replies) for one in turn.trials.values())), turns[-1]
        )

    def _is_due(self, trial: Trial, replies: Mapping[Step, Reply]) -> bool:
        if not (turn := self._turns.get(trial)):
            return True
        if turn.after and (turn.after not in replies or replies[turn.after].failure):
            return False
        if not turn.after and self.turn(turn.question, replies) is not turn:
            return False
        earlier = [(probe, one, replies[one]) for probe, one in turn.trials.items() if one in replies]
        if (
            sum(bool(reply.failure and reply.failure.kind == "timeout") for *_, reply in earlier)
            >= _MOST_TIMEOUTS
        ):
            return False
        return all(observe(probe, reply).passed for probe, one, reply in earlier if one.group == trial.group)

    def owners(self) -> dict[str, list[tuple[int, str]]]:
        """By file, the cells of answers that have pictures: each one's number from 1, and its question."""
        found: dict[str, list[tuple[int, str]]] = {}
        for copy in self.copies.values():
            for name, numbers in copy.answers.items():
                for number in filter(copy.has_picture, numbers or copy.stray_prose(name)):
                    found.setdefault(copy.program.file, []).append((number + 1, name))
        return found

    def holds_no_work(self, result: Result) -> bool:
        """Whether it is the untouched starter, or is nothing like the starter and earns nothing."""
        copies = self.copies.values()
        if not all(copy.starter for copy in copies) or (result.score and self.selection.helpers):
            return False
        if any(verdict.status == "grader-error" for verdict in result.questions):
            return False
        if not any(starters.resembles(copy.cells, copy.starter) for copy in copies):
            asked_for = self.layout.granted
            return not (result.score or any(copy.program.written & asked_for for copy in copies))
        steps = (step for copy in copies for step in starters.work_in(copy.program))
        coded = any("".join(step.source.split()) not in self.layout.code for step in steps)
        return not (coded or any(any(copy.answers.values()) for copy in copies))


def _with_programs(selection: Selection, programs: Mapping[str, Program]) -> Selection:
    first, *others = (programs.get(one.file, one) for one in selection.programs)
    return replace(selection, program=first, others=tuple(others))
