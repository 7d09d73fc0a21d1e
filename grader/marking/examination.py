"""A submission after its code has run: which names were damaged, by what, and why others are absent."""

from __future__ import annotations

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from grader.checks.base import Outcome
from grader.course.paper import Paper
from grader.intake.program import Program, Step
from grader.marking import failures
from grader.marking.failures import stopped
from grader.model import Finding, Json
from grader.sandbox.session import Work
from grader.sandbox.values import Failure, Reply

_MOST_REMARKS = 5
_MOST_DIAGNOSED = 100  # faults; looking for the cause of each costs a pass over the program
_DEEPEST_SEARCH = 10


@dataclass(frozen=True)
class _Damage:
    cause: Outcome
    direct: bool  # its own definition failed, as against that of a name it was computed from


class Examination:
    def __init__(
        self,
        paper: Paper,
        work: Work,
        program: Program,
        replies: Mapping[Step, Reply],
        helpers: Sequence[Program] = (),
        elsewhere: Mapping[str, str] | None = None,
    ) -> None:
        self.program = program
        self.missing_packages: set[str] = set()
        self._paper, self._work, self._helpers, self._elsewhere = paper, work, helpers, elsewhere or {}
        self._damage: dict[str, _Damage] = {}
        self._faults: list[Outcome] = []
        self._trace(replies)

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        return self._work.perform(requests, hidden=hidden)

    def _trace(self, replies: Mapping[Step, Reply]) -> None:
        """Follow each fault forward to the names that it reaches."""
        stops: dict[int, Outcome] = {}
        for step in self.program.steps:
            failure = replies[step].failure if step in replies else None
            inherited = next(
                (self._damage[name] for name in sorted(step.reads) if name in self._damage), None
            )
            if step.defect:
                cause = stopped("error", step.defect)
            elif failure and failure.kind == "skipped" and step.group in stops:
                remark = Finding("not-run", f"That stopped {step.file} before it reached line {step.line}.")
                cause = replace(stops[step.group], findings=(*stops[step.group].findings, remark))
            elif failure:
                cause = self._explain(failure, step, replies[step].output)
                if inherited and inherited.cause.status == "review":
                    cause = inherited.cause
                stops[step.group] = cause
            else:
                for name in step.binds - {"*"}:
                    if inherited:
                        self._damage[name] = _Damage(inherited.cause, direct=False)
                    else:
                        self._damage.pop(name, None)
                continue
            self._faults.append(cause)
            self._damage |= dict.fromkeys(step.binds, _Damage(cause, direct=True))

    def explain(self, failure: Failure, *, hidden: bool) -> Outcome:
        if not hidden:
            return self._explain(failure, None)
        words = {word for source in self.program.sources.values() for word in re.findall(r"\w+", source)}
        outcome = self._explain(failures.censored(failure, words.__contains__), None)
        if outcome.status in ("missing", "review"):
            return outcome
        remark = Finding("hidden-input", "This happened on an input that is not shown.")
        return replace(outcome, findings=(*outcome.findings, remark))

    def _explain(self, failure: Failure, step: Step | None, output: str = "") -> Outcome:
        place, source = self.program.locate(failure.file, failure.line)
        if failure.type == "ModuleNotFoundError" and failure.name.isidentifier():
            self.missing_packages.add(failure.name)
            message = f"Your code imports {failure.name}, which is not installed where your work was run."
            hint = (
                "If it is a module of your own, hand it in too. A person looks at the answers that need it."
            )
            return stopped("review", Finding("missing-package", message, hint, source))
        outcome = failures.describe(failure, place, source, self._paper.limits, in_call=step is None)
        if failure.type == "NameError" and (
            damage := self._damage.get(failure.name) or self._damage.get("*")
        ):
            remark = Finding(
                "depends-on-fault", f"That left {failure.name} undefined, which is needed{place}."
            )
            return replace(damage.cause, findings=(damage.cause.findings[0], remark))
        if len(self._faults) > _MOST_DIAGNOSED:
            return outcome
        remarks = [self._out_of_order(failure, step), self._rebound_module(source)]
        if output.strip():
            remarks.append(Finding("output", "Before that, it printed:", detail=output.rstrip()))
        return replace(outcome, findings=(*outcome.findings, *filter(None, remarks)))

    def _out_of_order(self, failure: Failure, step: Step | None) -> Finding | None:
        if failure.type != "NameError" or not step:
            return None
        for later in self.program.steps[self.program.steps.index(step) + 1 :]:
            if failure.name in later.binds:
                message = f"{failure.name} is defined only later, in {later.file}, line {later.line}."
                hint = (
                    "Your work is run once, from top to bottom. Restart, run all, and put the cells in order."
                )
                return Finding("out-of-order", message, hint)
        return None

    def _rebound_module(self, line: str) -> Finding | None:
        for name in re.findall(r"(\w+)\.\w", line):
            steps = [step for step in self.program.steps if name in step.binds and name not in step.reads]
            if steps and steps[0].imports and not steps[-1].imports:
                message = (
                    f"{name} is no longer the module: {steps[-1].file}, line {steps[-1].line} assigns to it."
                )
                return Finding("rebound-name", message, "Use another name there.")
        return None

    def definition(self, name: str) -> Step | None:
        return next((step for step in reversed(self.program.steps) if name in step.binds), None)

    def untouched(self, name: str) -> bool:
        for step in reversed(self.program.steps):
            if step.binds & {name, "*"}:
                return step.stub and name not in self._damage
        return False

    def code_behind(self, name: str) -> str:
        """All the source that `name` may depend on."""
        names, chosen = {name, "*"}, set[Step]()
        for _ in range(_DEEPEST_SEARCH):
            fresh = {step for step in self.program.steps if step.binds & names} - chosen
            chosen |= fresh
            names = names.union(*(step.reads for step in fresh))
        own = [step.source for step in self.program.steps if fresh or step in chosen]
        return "\n".join([*own, *(text for helper in self._helpers for text in helper.sources.values())])

    def absent(self, name: str) -> Outcome:
        step = self.definition(name)
        if damage := self._damage.get(name) or (None if step else self._damage.get("*")):
            return damage.cause
        if name in self._elsewhere:
            message = (
                f"{name} is not in {self.program.file}, which was marked, but {self._elsewhere[name]} has it."
            )
            return stopped("review", Finding("answer-in-other-file", message, "A person will look at it."))
        if step:
            finding = Finding("not-answered", f"{name} has not been filled in.")
        else:
            finding = Finding("not-answered", f"{name} is not defined.")
        clue = self._clue(name)
        return stopped("missing", *filter(None, (clue, finding)))

    def stray_text(self, name: str) -> str:
        """Prose under the question's heading, up to the next heading, that is not the prompt itself."""
        found: list[str] = []
        under = False
        for text in self.program.prose.values():
            first, _, rest = text.strip().partition("\n")
            headed = (
                set(re.findall(r"\w+", first)) & self._paper.questions.keys() if first[:1] == "#" else set()
            )
            if headed:
                under = name in headed
                # The student may have written on in the prompt's own cell.
                prompt = self._paper.questions[name].prompt.split()[-3:]
                added = re.split(r"\s+".join(map(re.escape, prompt)), rest)[1:] if under and prompt else []
                found += added[-1:] if not self._paper.questions[name].addendum() else []
            elif under:
                found.append(text)
        return "\n\n".join(found).strip()

    def _clue(self, name: str) -> Finding | None:
        """Where the answer may have gone."""
        defines = rf"(def +{name}\b|{name} *=[^=])"
        for label, text in self.program.prose.items():
            if re.search(rf"^{defines}", text, re.MULTILINE):
                message = f"{name} is written in {label}, which is not a code cell and so is not run."
                return Finding("not-a-code-cell", message, "Change the cell's type to Code.")
        others = {
            other.lower(): other for other in sorted(self.program.defined - self._paper.questions.keys())
        }
        if near := difflib.get_close_matches(name.lower(), others, n=1, cutoff=0.8):
            return Finding(
                "near-miss-name", f"You defined {others[near[0]]}.", f"The answer must be called {name}."
            )
        if not self.definition(name):
            for label, text in self.program.sources.items():
                if re.search(rf"^[ \t]+{defines}", text, re.MULTILINE):
                    message = f"In {label}, {name} is defined only inside a function or a class."
                    return Finding("not-top-level", message, "Define it at the top level.")
        return None

    def in_context(self, name: str, outcome: Outcome) -> Outcome:
        """The judgement of a value, in the light of any fault that it was exposed to."""
        damage = self._damage.get(name)
        if not damage or set(damage.cause.findings[:1]) <= set(outcome.findings):
            return outcome
        cause = damage.cause
        if outcome.right or outcome.status == "review":
            remark = Finding(
                "earlier-value", f"A later change to {name} failed, so its earlier value was marked."
            )
            return (
                replace(outcome, findings=(*outcome.findings, remark, *cause.findings))
                if damage.direct
                else outcome
            )
        if cause.status == "review":
            return replace(cause, credit=outcome.credit)
        if damage.direct and not outcome.credit:
            return cause
        remark = Finding("depends-on-fault", f"{name} is computed from something that failed:")
        return replace(outcome, findings=(*outcome.findings, remark, cause.findings[0]))

    def remarks(self, reported: set[Finding]) -> list[Finding]:
        """The faults that no question's feedback mentions."""
        first = dict.fromkeys(fault.findings[0] for fault in self._faults)
        return [finding for finding in first if finding not in reported][:_MOST_REMARKS]

    def changed_after_check(self, name: str) -> Finding | None:
        """Whether the definition that was marked is not the one that the student's last `check` saw."""
        steps, last = self.program.steps, self.definition(name)
        asks = re.compile(rf"""check\(\s*(["']{name}["'])?\s*\)""")
        checks = [position for position, step in enumerate(steps) if asks.match(step.source)]
        if not (checks and last and checks[-1] < steps.index(last)):
            return None
        if not any(name in step.binds and not step.stub for step in steps[: checks[-1]]):
            return None
        message = f"{name} is defined again in {last.file}, line {last.line}, after you checked it."
        return Finding("redefined-after-check", message, "The last definition is the one that is marked.")
