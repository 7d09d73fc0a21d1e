"""A function, tried on public and hidden cases, each judged by value or by certificate."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from grader.checks import diagnosis, outputs, pretending
from grader.checks.asserting import with_credit
from grader.checks.base import Outcome, Rehearsal, Unreadable
from grader.checks.cases import Case, Trial
from grader.checks.coded import Coded
from grader.checks.conditions import judge_conditions
from grader.checks.disclosure import Disclosed, Example
from grader.checks.examinee import Examinee, Examining, Sitting, Stage
from grader.checks.examples import example
from grader.checks.mistakes import Mistake, mistakes_of, named
from grader.checks.scope import KeyFault, Scope
from grader.model import Finding, Json
from grader.sandbox import wire
from grader.sandbox.values import Opaque, Reply

CaseSet = Literal["cases", "hidden", "probes"]

# Honest solvers of one problem differ by about this much, so it serves to recognise a wrong one's output.
_SOLVER_TOLERANCE = 1e-2
# Without the conditions, a handout can only compare with one right output.
_SURELY_SAME, _SURELY_DIFFERENT = 1e-3, 1e-1
_WRONG = Outcome(0.0, (Finding("wrong-output", "Your function returns a wrong result."),))
_UNDECIDED = ("review", "grader-error")
_UNCONFIRMED = Outcome(0.0, status="review")


class Function(Coded):
    PUBLIC = Coded.PUBLIC | {
        "parameters",
        "tolerance",
        "synonyms",
        "case_sensitive",
        "seconds",
        "unique_examples",
    }

    kind: Literal["function"]
    parameters: tuple[str, ...]
    answer: str = Field("", description="The right solver.")
    cases: str = Field("", description="Gives the public cases.")
    hidden: str | None = Field(None, description="Gives the hidden cases.")
    probes: str | None = Field(None, description="Gives small spare cases, shown when hidden ones fail.")
    tolerance: float = Field(1e-5, ge=0, description="Relative to the output's largest entry.")
    satisfies: str | None = Field(None, description="Returns the conditions that one output must meet.")
    together: str | None = Field(None, description="Returns conditions on a whole set of cases.")
    unique_examples: bool = False
    synonyms: dict[str, tuple[str, ...]] = Field({})
    case_sensitive: bool = Field(
        False, description="Text outputs must be exact, in case, spaces and hyphens."
    )
    credit: Literal["all", "by_case"] = Field("all", description="by_case: each case earns its share.")

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        for field in ("answer", "cases", "hidden", "probes", "satisfies", "together"):
            if name := getattr(self, field):
                yield field, name

    def unused_keys(self) -> tuple[str, ...]:
        return ("follows",)

    def needs(self) -> str | None:
        return (
            "an `answer`, the right solver" if not self.answer else None if self.cases else "public `cases`"
        )

    def stub(self, name: str, outline: Json) -> str:
        return (
            self.starter.rstrip()
            or f"def {name}({', '.join(self.parameters)}):\n    raise NotImplementedError"
        )

    def outline(self, scope: Scope) -> Json:
        examples = [[case.packed, wire.encode(case.output)] for case in self.case_set("cases", scope)]
        return {"examples": examples, "by_value": not (self.satisfies or self.together)}

    def case_set(self, which: CaseSet, scope: Scope) -> list[Case]:
        """The cases, each solved once however many students there are."""
        cases: list[Case] = scope.remember((which, id(self)), lambda: self._solve(which, scope))
        return cases

    def _solve(self, which: CaseSet, scope: Scope) -> list[Case]:
        if not (source := getattr(self, which)):
            return []
        seed = [zlib.crc32(f"{which} {source}".encode()), scope.terms.hidden_seed if which == "hidden" else 0]
        listed = scope.key[source]
        if callable(listed):
            listed = scope.for_student({}).call(listed, rng=np.random.default_rng(seed))
        cases = []
        for entry in listed:
            arguments = entry if isinstance(entry, tuple) else (entry,)
            if len(arguments) != len(self.parameters):
                raise KeyFault(f"each case of {source} must be a tuple ({', '.join(self.parameters)})")
            own = scope.for_case(dict(zip(self.parameters, arguments, strict=True)))
            cases.append(
                Case(
                    arguments,
                    wire.encode([arguments, {}], whole=True),
                    outputs.plain(own.call(self.answer)),
                    own,
                )
            )
        if not cases:
            raise KeyFault(f"{source} gives no cases")
        return cases

    def run(
        self, name: str, examinee: Examinee, cases: Sequence[Case], *, hidden: bool = False
    ) -> list[Reply]:
        # A group is given up once one of its calls has hung or crashed.
        call = {"do": "call", "name": name, "seconds": self.seconds} | (
            {"group": name} if self.credit == "all" else {}
        )
        return examinee.perform([{**call, "arguments": case.packed} for case in cases], hidden=hidden)

    def clean(self, value: Any, case: Case) -> Any:
        """An output of the key's, right or wrong, in its clean form."""
        try:
            return outputs.read_like(outputs.plain(value), case.output, self.synonyms)[0]
        except Unreadable:
            return None

    @property
    def likeness(self) -> float:
        """The tolerance within which an output is recognised as some solver's."""
        return _SOLVER_TOLERANCE if self.satisfies else self.tolerance

    def agree(self, given: Any, right: Any, tolerance: float) -> bool:
        return outputs.agree(given, right, tolerance, exact_text=self.case_sensitive)

    def right(self, case: Case) -> Any:
        return outputs.read_like(case.output, case.output, self.synonyms)[0]

    def trial(self, case: Case, reply: Reply, by_value: bool | None = None) -> Trial:
        if reply.failure:
            return Trial(case, reply, Outcome(0.0))
        if reply.value is None and case.output is not None:
            finding = Finding(
                "returns-nothing", "Your function returns None.", "Does it end with a `return`?"
            )
            return Trial(case, reply, Outcome(0.0, (finding,)))
        try:
            value, flaw = outputs.read_like(reply.value, case.output, self.synonyms)
        except Unreadable as unreadable:
            return Trial(case, reply, Outcome(0.0, (unreadable.finding,)))
        if flaw:
            outcome = Outcome(0.0, (flaw,))
        elif case.scope and self.satisfies:
            outcome = judge_conditions(self.satisfies, case.scope, answer=value, rounding=0.0)
        elif case.scope and self.together:
            outcome = Outcome(1.0)  # until the whole set is judged
        elif self.agree(value, self.right(case), _SURELY_SAME if by_value is False else self.tolerance):
            outcome = Outcome(1.0)
        elif by_value is False:
            distant = self.unique_examples and not self.agree(value, self.right(case), _SURELY_DIFFERENT)
            outcome = _WRONG if distant else _UNCONFIRMED
        else:
            outcome = _WRONG
        return Trial(case, reply, outcome, value)

    def _trials(self, cases: Sequence[Case], replies: Sequence[Reply], scope: Scope) -> list[Trial]:
        trials = [self.trial(case, reply) for case, reply in zip(cases, replies, strict=False)]
        if self.together and trials and all(trial.outcome.right for trial in trials):
            arguments, answers = [case.arguments for case in cases], [trial.value for trial in trials]
            outcome = judge_conditions(self.together, scope, cases=arguments, answers=answers)
            return [replace(trial, outcome=outcome) for trial in trials]
        return trials

    def _example(self, name: str, trial: Trial, examinee: Examinee, *, public: bool = True) -> Outcome:
        """A trial's failure, with its input and output. Only a public case's right output is given away."""
        expected = "one right output" if self.satisfies or self.together else "expected"
        results = {expected: trial.case.output} if public else {}
        if failure := trial.reply.failure:
            outcome = examinee.explain(failure, hidden=False)
            if outcome.status == "missing":
                return outcome
        else:
            outcome, results["got"] = trial.outcome, trial.reply.value
        arguments = dict(zip(self.parameters, trial.case.arguments, strict=True))
        shown = example(name, arguments, results, trial.reply.output)
        return replace(outcome, findings=(*outcome.findings, shown))

    def _unfit(self, sitting: Sitting) -> Outcome | None:
        if lacking := sitting.lacking():
            return lacking
        if isinstance(sitting.given.value, Opaque) and sitting.given.value.callable:
            return None
        message = f"{sitting.name} should be a function: def {sitting.name}({', '.join(self.parameters)})."
        return Outcome(0.0, (Finding("not-a-function", message),), "unreadable")

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        if unfit := self._unfit(sitting):
            return unfit
        name, work = sitting.name, sitting.work
        public = self.run(name, work, self.case_set("cases", scope))
        yield Stage.HIDDEN
        fatal = [bool(reply.failure and reply.failure.fatal) for reply in public]
        hopeless = all(fatal) if self.credit == "by_case" else any(fatal)
        secret = self.run(name, work, [] if hopeless else self.case_set("hidden", scope), hidden=True)
        yield Stage.FEEDBACK
        return self.conclude(name, work, scope, public, secret)

    def rehearse(self, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
        return pretending.faults(self, rehearsal, scope)

    def examples(self, scope: Scope) -> list[Example]:
        return [Example(case.arguments, case.output) for case in self.case_set("cases", scope)]

    def solvers(self) -> tuple[str, ...]:
        return (self.answer,)

    def leaks(self, name: str, scope: Scope, disclosed: Disclosed) -> Iterator[str]:
        shown = [case.packed for case in (*self.case_set("cases", scope), *self.case_set("probes", scope))]
        hidden = self.case_set("hidden", scope)
        if hidden and all(case.packed in shown for case in hidden):
            yield "its hidden cases are also public cases or probes"

    def examine_without_key(self, sitting: Sitting) -> Outcome:
        """The public cases alone, as a graded handout has them."""
        if unfit := self._unfit(sitting):
            return unfit
        name, examinee, outline = sitting.name, sitting.work, sitting.outline
        cases = [
            Case(wire.decode(packed, whole=True)[0], packed, wire.decode(output), None)
            for packed, output in outline["examples"]
        ]
        replies = self.run(name, examinee, cases)
        trials = [
            self.trial(case, reply, outline["by_value"]) for case, reply in zip(cases, replies, strict=True)
        ]
        for trial in trials:
            if not trial.outcome.right and trial.outcome is not _UNCONFIRMED:
                return self._example(name, trial, examinee)
        passed = sum(trial.outcome.right for trial in trials)
        message = f"Your function passes {passed} of the {len(trials)} public cases."
        if passed < len(trials):
            message += " On the rest it differs from one right output, but others are right too."
        return Outcome(
            0.0, (Finding("not-checked", message, "The hidden cases are not checked here."),), "review"
        )

    def conclude(
        self,
        name: str,
        examinee: Examinee,
        scope: Scope,
        public: Sequence[Reply],
        secret: Sequence[Reply],
        *,
        diagnose: bool = True,
    ) -> Outcome:
        """The outcome, from the replies to the public cases and the hidden ones."""
        shown = self._trials(self.case_set("cases", scope), public, scope)
        unseen = self._trials(self.case_set("hidden", scope), secret, scope)
        failed = [trial for trial in (*shown, *unseen) if not trial.outcome.right]
        if not failed:
            if len(unseen) < len(self.case_set("hidden", scope)):
                raise KeyFault("the hidden cases were not run")
            return Outcome(1.0, evidence="certificate" if self.satisfies or self.together else "cases")
        if any(trial is failed[0] for trial in shown):
            outcome = self._example(name, failed[0], examinee)
        else:
            outcome = self._hidden_failure(name, examinee, scope, failed, len(unseen))
        outcome = replace(outcome, credit=min(trial.outcome.credit for trial in failed))
        if self.credit == "by_case" and outcome.status != "missing":
            outcome = self._by_case(
                outcome, [*shown, *unseen], len(shown) + len(self.case_set("hidden", scope)), examinee
            )
        for mistake in mistakes_of(self, scope):
            if self._explains(mistake, [*shown, *unseen]):
                return named(outcome, mistake)
        if not diagnose:
            return outcome
        found = diagnosis.Diagnosis(self, shown, unseen).findings(examinee.code_behind(name))
        # An error comes first, as the cause; a wrong result is only the symptom.
        ordered = (*outcome.findings, *found) if failed[0].reply.failure else (*found, *outcome.findings)
        return replace(outcome, findings=(*ordered, *self._changes_made(name, examinee, shown)))

    def _by_case(self, outcome: Outcome, trials: Sequence[Trial], count: int, examinee: Examinee) -> Outcome:
        """A case that failed through no fault of the student's still goes to a person."""
        failures = [trial.reply.failure for trial in trials if trial.reply.failure]
        explained = (examinee.explain(failure, hidden=True) for failure in failures)
        if outcome.status not in _UNDECIDED:
            outcome = next((one for one in explained if one.status in _UNDECIDED), outcome)
        passed = sum(trial.outcome.right for trial in trials)
        tally = Finding("cases-passed", f"It passes {passed} of the {count} cases, and each earns its share.")
        outcome = replace(outcome, findings=(*outcome.findings, tally))
        return with_credit(outcome, sum(trial.outcome.credit for trial in trials) / count)

    def _changes_made(self, name: str, examinee: Examinee, shown: Sequence[Trial]) -> list[Finding]:
        """Whether it changes its arguments, which often lies behind a wrong result."""
        case = next(
            (trial.case for trial in shown if trial.value is not None and not trial.outcome.right), None
        )
        if not case:
            return []
        request = {
            "do": "call",
            "name": name,
            "seconds": self.seconds,
            "arguments": case.packed,
            "watch": True,
        }
        (reply,) = examinee.perform([request])
        return diagnosis.changed_in_place(self.parameters, case.arguments, reply.value)

    def _hidden_failure(
        self, name: str, examinee: Examinee, scope: Scope, failed: list[Trial], count: int
    ) -> Outcome:
        failure = next((trial.reply.failure for trial in failed if trial.reply.failure), None)
        if failure:
            outcome = examinee.explain(failure, hidden=True)
        else:
            message = (
                f"Your function passes the public cases, but fails {len(failed)} of the {count} hidden ones."
            )
            outcome = Outcome(0.0, (Finding("hidden-case-failed", message),))
        if probes := self.case_set("probes", scope):
            for trial in self._trials(probes, self.run(name, examinee, probes), scope):
                if not trial.outcome.right:
                    probed = self._example(name, trial, examinee, public=False)
                    return replace(outcome, findings=outcome.findings + probed.findings)
        codes = dict.fromkeys(finding.code for trial in failed for finding in trial.outcome.findings)
        unmet = [
            Finding(code, f"On a hidden case it fails the check called “{code}”.")
            for code in codes
            if code != "wrong-output"
        ]
        return replace(outcome, findings=(*outcome.findings, *unmet[:3]))

    def _explains(self, mistake: Mistake, trials: Sequence[Trial]) -> bool:
        """Whether the outputs are the mistake's, wherever it has one, and so account for a failure."""
        tolerance = self.likeness
        accounts = False
        for trial in sorted(trials, key=lambda trial: trial.outcome.right):
            scope = trial.case.scope
            assert scope
            if (output := mistake.output(scope)) is None:
                continue
            if trial.value is not None and (
                self.agree(trial.value, self.clean(output, trial.case), tolerance)
                or mistake.recognises(trial.value, scope, 0.0)
            ):
                accounts |= not trial.outcome.right
            elif not (
                trial.outcome.right and self.trial(trial.case, Reply(outputs.plain(output))).outcome.right
            ):
                return False
        return accounts
