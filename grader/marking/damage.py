"""Follows each fault in a program forward, to the names that it reaches."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from grader.checks.base import Outcome
from grader.intake.program import Program, Step
from grader.marking.blame import Blame
from grader.model import Finding
from grader.sandbox.values import Failure, Reply

_MOST_DIAGNOSED = 100  # faults; looking for the cause of each costs a pass over the program


@dataclass(frozen=True)
class Harm:
    cause: Outcome
    direct: bool  # its own definition failed, as against that of a name it was computed from

    @property
    def excused(self) -> bool:
        """Whether the fault is someone's other than the student's."""
        return self.cause.status in ("review", "grader-error")


class Damage:
    def __init__(self, program: Program, blame: Blame, replies: Mapping[Step, Reply]) -> None:
        self._program, self._blame = program, blame
        self._harmed: dict[str, Harm] = {}
        self._valued: set[str] = set()  # names that have a value, if only an earlier one
        self._modules: set[str] = set()
        self._stops: dict[int, Outcome] = {}
        self.faults: list[Outcome] = []
        for step in program.steps:
            reply = replies.get(step, Reply())
            if step.defect or reply.failure:
                self._follow_fault(step, reply)
            else:
                self._follow_success(step)

    def direct(self, name: str) -> Harm | None:
        return self._harmed.get(name)

    def to(self, name: str) -> Harm | None:
        """To its value; or for a function, to a value that it goes on to use."""
        return self._harmed.get(name) or self._inherited([name])

    def _inherited(self, reads: Iterable[str]) -> Harm | None:
        """Only a name that still has a value can mislead. One that has none raises an error."""
        if not self._harmed:
            return None
        reached = set(reads).union(*(step.reads for step in self._program.called(reads)))
        harms = [self._harmed[name] for name in sorted(reached & self._valued & self._harmed.keys())]
        return replace(max(harms, key=lambda harm: harm.excused), direct=False) if harms else None

    def _follow_success(self, step: Step) -> None:
        inherited = None if step.definition else self._inherited(step.reads)
        for name in step.binds - {"*"}:
            if inherited:
                self._harmed[name] = inherited
            else:
                self._harmed.pop(name, None)
        self._valued |= step.binds
        self._modules = self._modules | step.binds if step.imports else self._modules

    def _follow_fault(self, step: Step, reply: Reply) -> None:
        if not reply.failure:
            cause = self._blame.of_defect(step)
        elif reply.failure.kind == "skipped" and step.group in self._stops:
            stop = self._stops[step.group]
            remark = Finding("not-run", f"That stopped {step.file} before it reached line {step.line}.")
            cause = replace(stop, findings=(*stop.findings, remark))
        else:
            cause = self._stops[step.group] = self.explain(reply.failure, step, reply.output)
        self.faults.append(cause)
        harm = Harm(cause, direct=True)
        # A failed import of what is already imported changes nothing.
        self._harmed |= dict.fromkeys(step.binds - (self._modules if step.optional else set()), harm)
        if harm.excused and not step.definition:
            changed = step.touches.union(*(called.touches for called in self._program.called(step.reads)))
            self._harmed |= dict.fromkeys(changed - self._modules - step.binds, replace(harm, direct=False))

    def explain(
        self, failure: Failure, step: Step | None = None, output: str = "", *, hidden: bool = False
    ) -> Outcome:
        """The failure of a step or a call, traced back to an earlier fault where there is one."""
        place, source = self._program.locate(failure.file, failure.line)
        outcome = self._blame.of_failure(failure, step, hidden=hidden)
        harm = self._harmed.get(failure.name) or self._harmed.get("*")
        if failure.type == "NameError" and harm:
            name = failure.name if failure.name in source or not hidden else "a name"
            remark = Finding("depends-on-fault", f"That left {name} undefined, which is needed{place}.")
            cause = harm.cause if harm.excused or not (step and step.ran_cleanly) else outcome
            return replace(cause, findings=(cause.findings[0], remark))
        if step and (inherited := self._inherited(step.reads)) and inherited.excused:
            return inherited.cause
        if len(self.faults) > _MOST_DIAGNOSED:
            return outcome
        remarks = [self._out_of_order(failure, step), self._rebound_module(source)]
        if output.strip():
            remarks.append(Finding("output", "Before that, it printed:", detail=output.rstrip()))
        return replace(outcome, findings=(*outcome.findings, *filter(None, remarks)))

    def _out_of_order(self, failure: Failure, step: Step | None) -> Finding | None:
        if failure.type != "NameError" or not step:
            return None
        for later in self._program.steps[self._program.steps.index(step) + 1 :]:
            if failure.name in later.binds:
                message = f"{failure.name} is defined only later, in {later.file}, line {later.line}."
                hint = (
                    "Your work is run once, from top to bottom. Restart, run all, and put the cells in order."
                )
                return Finding("out-of-order", message, hint)
        return None

    def _rebound_module(self, line: str) -> Finding | None:
        for name in re.findall(r"(\w+)\.\w", line):
            steps = [step for step in self._program.steps if name in step.binds and name not in step.reads]
            if steps and steps[0].imports and not steps[-1].imports:
                message = (
                    f"{name} is no longer the module: {steps[-1].file}, line {steps[-1].line} assigns to it."
                )
                return Finding("rebound-name", message, "Use another name there.")
        return None
