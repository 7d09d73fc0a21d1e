"""A submission after its code has run: what each answer rests on, and why some are absent."""

from __future__ import annotations

import copy
import difflib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from grader.checks.base import Outcome
from grader.course.paper import Paper
from grader.intake.program import Step
from grader.intake.selection import Selection
from grader.marking.blame import Blame
from grader.marking.damage import Damage
from grader.marking.failures import stopped
from grader.marking.weaving import Weave
from grader.model import Finding, Json
from grader.sandbox.session import Work
from grader.sandbox.values import Failure, Reply

_MOST_REMARKS = 5
_DEEPEST_SEARCH = 10
_SETTLED_AGAINST = (None, "partial", "incorrect", "unreadable", "error", "timeout")


class Examination:
    """Of one file. Those of a submission's other files are its `siblings`."""

    def __init__(
        self,
        paper: Paper,
        work: Work,
        selection: Selection,
        blame: Blame,
        replies: Mapping[Step, Reply],
    ) -> None:
        self.program = blame.program
        self._paper, self._work, self._selection, self._blame = paper, work, selection, blame
        self._damage = Damage(self.program, blame, replies)
        self._replies, self.limits = replies, paper.limits
        self.siblings: Mapping[str, Examination] = {self.program.file: self}
        self.weave: Weave | None = None  # where the assignment's tests ran among the student's steps

    @staticmethod
    def of_all(
        paper: Paper,
        work: Work,
        selection: Selection,
        blames: Sequence[Blame],
        replies: Mapping[Step, Reply],
        weave: Weave | None = None,
    ) -> Examination:
        """That of the first file."""
        found = {one.program.file: Examination(paper, work, selection, one, replies) for one in blames}
        for examination in found.values():
            examination.siblings, examination.weave = found, weave
        return found[selection.program.file]

    def until(self, count: int) -> Examination:
        """As things stood after so many steps."""
        earlier = copy.copy(self)
        earlier.program = replace(self.program, steps=self.program.steps[:count])
        earlier._damage = Damage(earlier.program, self._blame, self._replies)
        return earlier

    def harm_to(self, names: Iterable[str]) -> Outcome | None:
        """A fault that has reached one of these names. One that is not the student's comes first."""
        harms = filter(None, map(self._damage.to, sorted(names)))
        worst = max(harms, key=lambda harm: harm.excused, default=None)
        return worst.cause if worst else None

    def of_judgement(self, outcome: Outcome) -> Outcome:
        return self._blame.of_judgement(outcome)

    def homes(self, name: str) -> list[Examination]:
        """One for each version of `name` that was handed in."""
        return [
            self.siblings[file] for file in self._selection.homes.get(name) or [self._selection.program.file]
        ]

    def holder(self, name: str) -> Examination:
        if name in self.program.written or (
            name not in self._selection.homes and name in self.program.defined
        ):
            return self
        return self.homes(name)[0]

    def module(self, name: str) -> Examination:
        ending = f"/{name.replace('.', '/')}"
        found = (one for file, one in self.siblings.items() if f"/{file}".rpartition(".")[0].endswith(ending))
        return next(found, self)

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]:
        return self._work.perform([{**one, "space": self.program.file} for one in requests], hidden=hidden)

    def converse(self, request: Json, answer: Callable[[Reply], Json | None]) -> Reply:
        return self._work.converse({**request, "space": self.program.file}, answer)

    def explain(self, failure: Failure, *, hidden: bool) -> Outcome:
        outcome = self._damage.explain(failure, hidden=hidden)
        if not hidden or outcome.status in ("missing", "review", "grader-error"):
            return outcome
        remark = Finding("hidden-input", "This happened on an input that is not shown.")
        return replace(outcome, findings=(*outcome.findings, remark))

    def definition(self, name: str) -> Step | None:
        return next((step for step in reversed(self.program.steps) if name in step.binds), None)

    def untouched(self, name: str) -> bool:
        for step in reversed(self.program.steps):
            if step.binds & {name, "*"}:
                return (
                    step.stub or (name in self._paper.questions and self._is_starter(step))
                ) and not self._damage.direct(name)
        return False

    def _is_starter(self, step: Step) -> bool:
        return step.definition and "".join(step.source.split()) in self._paper.starters

    def computed(self, name: str) -> bool:
        step = self.definition(name)
        return not step or bool(step.reads - {"np", "numpy", "set", "list"})

    def code_behind(self, name: str) -> str:
        """All the source that `name` may depend on."""
        names, chosen = {name, "*"}, set[Step]()
        for _ in range(_DEEPEST_SEARCH):
            fresh = {step for step in self.program.steps if step.binds & names} - chosen
            chosen |= fresh
            names = names.union(*(step.reads for step in fresh))
        own = [step.source for step in self.program.steps if fresh or step in chosen]
        helpers = self._selection.helpers
        return "\n".join([*own, *(text for helper in helpers for text in helper.sources.values())])

    def absent(self, name: str) -> Outcome:
        step = self.definition(name)
        if harm := self._damage.direct(name) or (None if step else self._damage.direct("*")):
            return harm.cause
        if unread := [one for one in self._selection.refusals if one.code != "empty-file"]:
            message = f"{name} is not in {self.program.file}, but may be in a file that could not be read."
            return stopped("review", Finding("answer-in-other-file", message, detail=unread[0].message))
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
        """The judgement of an answer, in the light of all else that was handed in."""
        outcome = self._blame.of_judgement(self._with_damage(name, outcome))
        if outcome.right or outcome.status not in _SETTLED_AGAINST:
            return outcome
        if not (message := self._replaced_function(name)):
            return outcome
        finding = Finding("answered-twice", message, "A person will look at both.")
        return replace(outcome, status="review", findings=(finding, *outcome.findings))

    def _definitions(self, name: str) -> list[Step]:
        """Those that start afresh, as against changing the value that was there."""
        steps = (step for step in self.program.steps if name in step.binds and not step.stub)
        return [step for step in steps if step.definition or name not in step.reads]

    def _replaced_function(self, name: str) -> str:
        """Where a function's name went on to stand for something that is no new version of it."""
        written = [step for step in self._definitions(name) if step.definition]
        if not written:
            return ""
        later = self.program.steps[self.program.steps.index(written[-1]) + 1 :]
        starred = [step for step in later if "*" in step.binds and self._helper_defines(name)]
        reused = [step for step in later if name in step.binds and name not in step.reads and not step.stub]
        if len({_parameters(step) for step in written}) > 1 and not (starred or reused):
            reused, written = written[-1:], [s for s in written if _parameters(s) != _parameters(written[-1])]
        if not (culprits := reused or starred):
            return ""
        first, second = written[-1], culprits[-1]
        return f"{name} is written in {first.file}, but {second.file}, line {second.line} replaces it."

    def _helper_defines(self, name: str) -> bool:
        return any(name in helper.defined for helper in self._selection.helpers)

    def _with_damage(self, name: str, outcome: Outcome) -> Outcome:
        damage = self._damage.to(name)
        if not damage or set(damage.cause.findings[:1]) <= set(outcome.findings):
            return outcome
        cause = damage.cause
        if outcome.right or outcome.status in ("review", "grader-error"):
            remark = Finding(
                "earlier-value", f"A later change to {name} failed, so its earlier value was marked."
            )
            return (
                replace(outcome, findings=(*outcome.findings, remark, *cause.findings))
                if damage.direct
                else outcome
            )
        if damage.excused:
            return replace(cause, credit=outcome.credit)
        if damage.direct and not outcome.credit:
            return cause
        remark = Finding("depends-on-fault", f"{name} is computed from something that failed:")
        return replace(outcome, findings=(*outcome.findings, remark, cause.findings[0]))

    def remarks(self, reported: set[str]) -> list[Finding]:
        """The faults that no question's feedback mentions."""
        faults = (fault for sibling in self.siblings.values() for fault in sibling._damage.faults)
        first = dict.fromkeys(fault.findings[0] for fault in faults)
        return [finding for finding in first if finding.message not in reported][:_MOST_REMARKS]

    def redefined(self, name: str, *, right: bool) -> Finding | None:
        """That the answer which was marked is not the only one in the file."""
        if changed := self._changed_after_check(name):
            return changed
        steps = [] if right else self._definitions(name)
        if len({step.source for step in steps}) < 2:
            return None
        first, last = steps[-2:]
        message = (
            f"{name} is defined in {first.file}, line {first.line}, "
            f"and assigned again in {last.file}, line {last.line}."
        )
        return Finding(
            "assigned-again", message, "The last value is marked, so experiment under another name."
        )

    def _changed_after_check(self, name: str) -> Finding | None:
        """Whether the definition that was marked is not the one that the student's last `check` saw."""
        steps, last = self.program.steps, self.definition(name)
        asks = rf"""check\(\s*(["']{name}["'])?\s*\)"""
        checks = [
            position
            for position, step in enumerate(steps)
            if step.source.startswith("check(") and re.match(asks, step.source)
        ]
        if not (checks and last and checks[-1] < steps.index(last)):
            return None
        if not any(name in step.binds and not step.stub for step in steps[: checks[-1]]):
            return None
        message = f"{name} is defined again in {last.file}, line {last.line}, after you checked it."
        return Finding("redefined-after-check", message, "The last definition is the one that is marked.")


def _parameters(definition: Step) -> int:
    """How many arguments a call must give, as far as the first line of a `def` shows."""
    header = re.search(r"\(([^()]*)\)", definition.source)
    return sum("=" not in part and bool(part.strip()) for part in header[1].split(",")) if header else 0
