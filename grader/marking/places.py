"""One question's place in a student's notebook: how its tests went there, and what was written there."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from grader.checks.base import NEEDS_MARKER, Outcome
from grader.checks.plot import pictures_of
from grader.checks.probes import Probe
from grader.intake.program import Cell
from grader.intake.selection import is_candidate
from grader.marking import blame
from grader.marking.copies import Copy, Turn
from grader.marking.examination import Examination
from grader.marking.failures import stopped
from grader.model import Finding, Picture, Shown
from grader.sandbox.values import Failure, Reply

_MOST_CODE_SHOWN = 6000
_MOST_WRITTEN = 50_000
_UNDECIDED = ("review", "grader-error")


class Place:
    def __init__(self, question: str, work: Examination, staff: list[Finding]) -> None:
        assert work.weave
        self._question, self._work, self._staff, self._weave = question, work, staff, work.weave
        self._starter = work.weave.layout.homes[question]

    @property
    def _copy(self) -> Copy:
        return self._weave.copies[self._starter]

    @cached_property
    def _turn(self) -> Turn:
        return self._weave.turn(self._question)

    @cached_property
    def _reads(self) -> frozenset[str]:
        return frozenset().union(*(probe.reads for probe in self.probes))

    @cached_property
    def _then(self) -> Examination:
        """The student's work as it stood when the tests ran."""
        return self._work.siblings[self._copy.program.file].until(self._turn.position)

    def lacking(self) -> Outcome | None:
        if self._starter in self._weave.copies:
            return None
        selection = self._weave.selection
        if selection.refusals or any(map(is_candidate, selection.unused)) or not self._weave.copies:
            message = (
                f"{self._starter} was not found, but may be a file that could not be read or recognised."
            )
            return stopped("review", Finding("answer-in-other-file", message, "A person will look."))
        return stopped("missing", Finding("not-answered", f"{self._starter} was not handed in."))

    @property
    def probes(self) -> Sequence[Probe]:
        return self._weave.layout.probes[self._question]

    def reply(self, probe: Probe) -> Reply:
        return self._weave.replies[self._turn.trials[probe]]

    def retold(self, probe: Probe) -> Reply:
        trial = self._turn.trials[probe]
        failure = self.reply(probe).failure
        reply = self.reply(probe) if failure and failure.fatal else self._weave.retold(trial)
        return reply if self._weave.may_be_shown(trial, reply) else Reply(failure=Failure("skipped"))

    def explain(self, failure: Failure, *, hidden: bool) -> Outcome | None:
        if failure.kind == "timeout":
            failure = replace(failure, message=f"{self._then.limits.cell_seconds:g} s")
        outcome = self._then.explain(failure, hidden=hidden)
        # An error that came through no line of the student's is the test's way of failing.
        by_the_test = failure.kind == "raised" and not failure.line
        return None if by_the_test and outcome.status not in _UNDECIDED else outcome

    def _is_known(self, name: str) -> bool:
        """Whether the student has seen this name, so that it gives nothing of a hidden test away."""
        sources = self._copy.program.sources.values()
        return name in self._weave.layout.granted or any(
            re.search(rf"\b{re.escape(name)}\b", one) for one in sources
        )

    def _blank(self, probe: Probe, failure: Failure | None) -> Outcome | None:
        """Why a name that a failed test needs has no value, if that is so."""
        then = self._then
        names = set(filter(then.untouched, probe.reads))
        if "*" not in then.program.defined:
            names |= probe.asks - then.program.defined
        if failure and failure.type == "NameError":
            names |= {failure.name} & probe.reads
        known = (name for name in sorted(names) if not probe.hidden or self._is_known(name))
        return next(map(then.absent, known), None)

    def in_context(self, outcome: Outcome, failed: Sequence[tuple[Probe, Failure | None]]) -> Outcome:
        outcome = replace(outcome, shown=outcome.shown or self._code())
        if outcome.right:
            return outcome
        needed = frozenset().union(*(probe.reads for probe, _ in failed))
        blanks = [blank for one in failed if (blank := self._blank(*one))]
        harm = self._then.harm_to(needed)
        if cause := next((one for one in (*blanks, harm) if one and one.status in _UNDECIDED), None):
            outcome = replace(outcome, status=cause.status, findings=(*cause.findings, *outcome.findings))
        elif blanks:
            all_blank = len(blanks) == len(failed) and not outcome.credit and outcome.status not in _UNDECIDED
            status = blanks[0].status if all_blank else outcome.status
            findings = (*blanks[0].findings, *(() if status == "missing" else outcome.findings))
            outcome = replace(outcome, status=status, findings=tuple(dict.fromkeys(findings)))
        elif harm and harm.findings[0] not in outcome.findings:
            remark = Finding("depends-on-fault", "This rests on something that failed:")
            outcome = replace(outcome, findings=(*outcome.findings, remark, harm.findings[0]))
        undefined = {failure.name for _, failure in failed if failure and failure.type == "NameError"}
        if undefined & self._copy.lost_names() or (outcome.status != "missing" and self._out_of_turn(needed)):
            outcome = blame.doubted(outcome, "test-moved")
        return self._then.of_judgement(self._unless_rivalled(outcome))

    def _out_of_turn(self, needed: frozenset[str]) -> bool:
        """A test with no `check` runs last by right, unless it had one and its names are used again."""
        if self._turn.moved or not self._turn.last:
            return self._turn.moved
        asks = re.compile(rf"""check\(\s*["']{re.escape(self._question)}["']""")
        if not any(asks.search(cell.source) for cell in self._copy.starter):
            return False
        steps = [step for step in self._copy.program.steps if not (step.stub or step.optional)]
        return any(len({step.group for step in steps if name in step.binds}) > 1 for name in needed)

    def _unless_rivalled(self, outcome: Outcome) -> Outcome:
        rivalled = len(self._weave.selection.copies[self._starter]) > 1
        return blame.doubted(outcome, "answered-twice") if rivalled else outcome

    def _code(self) -> Shown | None:
        """The student's own last definition of each name that the tests use."""
        steps, given = self._copy.program.steps[: self._turn.position], self._weave.layout.code
        last = {name: step for step in steps if not step.optional for name in step.binds & self._reads}
        own = [
            step.source
            for step in steps
            if step in last.values() and "".join(step.source.split()) not in given
        ]
        return Shown("code", "\n".join(own)[:_MOST_CODE_SHOWN]) if own else None

    def fooled(self, suspects: Sequence[str]) -> Outcome | None:
        layout = self._weave.layout
        unasked = [one for one in suspects if one.rpartition(".")[2] not in layout.replaceable]
        for name in sorted(layout.helpers & self._reads):
            step = self._then.definition(name)
            unasked += [name] if step and "".join(step.source.split()) not in layout.code else []
        if not unasked:
            return None
        name = unasked[0].rpartition(".")[2][:40]
        outcome = blame.tampered(
            name if name == "==" or (name.isidentifier() and self._is_known(name)) else "something"
        )
        self._staff.append(
            Finding("tests-tampered", f"{self._question}: a test passes with something replaced.")
        )
        return outcome

    def written(self, *, anywhere: bool) -> Outcome:
        copy = self._copy
        if not copy.cells:
            text = copy.program.sources.get(copy.program.file.rpartition("/")[2], "")
            return replace(NEEDS_MARKER, shown=Shown("code", text[:_MOST_WRITTEN]))
        own = copy.answers.get(self._question, [])
        numbers = own or (copy.changed if anywhere else copy.stray_prose(self._question))
        if not numbers:
            blank = stopped("missing", Finding("not-answered", "This has not been filled in."))
            return NEEDS_MARKER if anywhere else self._unless_rivalled(blank)
        message = "Nothing was written at this question, so a person will read what you wrote elsewhere."
        outcome = NEEDS_MARKER if own else stopped("review", Finding("unlabelled-answer", message))
        text = "\n\n".join(_as_markdown(copy.cells[number]) for number in numbers)
        cut = "\n\n(The rest is past the limit.)" * (len(text) > _MOST_WRITTEN)
        pictures = tuple(picture for number in numbers for picture in self._drawn(number))
        return replace(outcome, shown=Shown("markdown", text[:_MOST_WRITTEN] + cut), pictures=pictures)

    def _drawn(self, number: int) -> Sequence[Picture]:
        """What a cell draws when it is run, where the notebook was saved without its pictures."""
        trial = self._copy.drawings.get(number)
        if not (trial and self._weave.replies[trial].value):
            return ()
        reply = self._weave.retold(trial)
        match reply.value:
            case {"pictures": list(drawn)} if self._weave.may_be_shown(trial, reply):
                return pictures_of(drawn)
        return ()


def _fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _as_markdown(cell: Cell) -> str:
    if cell.kind != "code":
        return re.sub(r"<!--\s*(BEGIN|END) QUESTION\s*-->", "", cell.source).strip()
    output = cell.printed.strip() or cell.saved_error
    return _fenced(cell.source, "python") + (f"\n\nSaved output:\n\n{_fenced(output)}" if output else "")
