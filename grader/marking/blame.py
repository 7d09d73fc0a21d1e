"""Decides whose fault a failure is. Nothing else does.

A final mark below full needs evidence against the student's work. A difference between their machine and
ours goes to a person, with its cause named; a fault of ours is a grader-error.
"""

from __future__ import annotations

import difflib
import errno
import re
import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from grader.checks.base import Outcome
from grader.intake.program import Program, Refused, Step
from grader.marking import failures, versions
from grader.marking.failures import stopped
from grader.model import Finding
from grader.sandbox.values import Failure
from grader.settings import Limits

OUR_FAULT = stopped(
    "grader-error",
    Finding(
        "grader-error",
        "The grader failed on this question. That is not your fault, and the staff can see it.",
    ),
)
_A_PERSON = "A person will look at the answers that depend on it."
_STOPS_ANYWHERE = ("SystemExit", "KeyboardInterrupt", "ArithmeticError", "RecursionError")

_DOUBTS = {
    "test-moved": "A cell is gone or has lost its id, so this test may have run out of turn.",
    "answered-twice": "Another copy of this notebook was handed in too, and differs.",
    "edited-file": "This earns another mark with your version of one of the assignment's files.",
}

Cause = tuple[str, str]  # a code of causes.DIFFERENCES, and a sentence for the student


def unopened(refused: Refused) -> Outcome:
    """What we could not open says nothing about the work in it."""
    return stopped("missing" if refused.finding.code == "no-submission" else "review", refused.finding)


def doubted(outcome: Outcome, code: str) -> Outcome:
    """A test that could not be put as it was meant to be is no evidence. What was earned is kept."""
    if outcome.right or outcome.status == "grader-error":
        return outcome
    doubt = Finding(code, _DOUBTS[code], "A person will look.")
    return replace(outcome, status="review", findings=(doubt, *outcome.findings))


def tampered(replaced: str) -> Outcome:
    """Honest code may patch a library too, so a person decides."""
    message = f"A test passed, but it relies on {replaced}, which your code has replaced."
    return stopped("review", Finding("tests-tampered", message, "A person will look."))


def without_consequence(finding: Finding) -> Finding:
    """A fault for which no answer waits."""
    return replace(finding, hint="No answer waits because of it.") if finding.hint == _A_PERSON else finding


def _misspells(word: str, known: Collection[str]) -> bool:
    alike = (other for other in known if abs(len(other) - len(word)) <= 1 and other[:1] == word[:1])
    return word not in known and bool(difflib.get_close_matches(word, list(alike), cutoff=0.8))


def _referred(outcome: Outcome, cause: Cause) -> Outcome:
    first = outcome.findings[0]
    said = first.message if first.message.endswith((".", "?")) else f"{first.message.rstrip()}."
    return stopped("review", Finding(cause[0], f"{said} {cause[1]}", _A_PERSON, first.detail))


class Blame:
    """For one submission. `files` are all that its code could find."""

    def __init__(
        self, program: Program, limits: Limits, helpers: Sequence[Program] = (), files: Collection[str] = ()
    ) -> None:
        self.program, self._limits, self._files = program, limits, files
        self._programs = (program, *helpers)
        self.missing_packages: set[str] = set()

    @cached_property
    def _imports(self) -> frozenset[str]:
        return frozenset().union(*(program.imports for program in self._programs))

    @cached_property
    def _words(self) -> set[str]:
        return {word for source in self.program.sources.values() for word in re.findall(r"\w+", source)}

    @cached_property
    def _bound(self) -> frozenset[str]:
        return frozenset().union(*(step.binds | step.touches for step in self.program.steps))

    @cached_property
    def _for_python_2(self) -> bool:
        return any(program.python.startswith("2.") for program in self._programs)

    def of_failure(self, failure: Failure, step: Step | None = None, *, hidden: bool = False) -> Outcome:
        """Of a step, or else of a call. Of a `hidden` one, it repeats nothing that the code could choose."""
        shown = failures.censored(failure, self._words.__contains__) if hidden else failure
        place, source = self.program.locate(shown.file, shown.line)
        outcome = failures.describe(shown, place, source, self._limits, in_call=step is None)
        if failure.kind in ("killed", "too-large", "uncarried"):
            return replace(OUR_FAULT, findings=(*outcome.findings, *OUR_FAULT.findings))
        if outcome.status == "missing" or outcome.findings[0].code == "forbidden-import":
            return outcome
        if step and step.saved_error and step.saved_error == failure.type:  # they saw it too
            return outcome
        if cause := self._difference(replace(failure, name=shown.name)) or self._witnessed(step):
            return _referred(outcome, cause)
        return outcome

    def of_defect(self, step: Step) -> Outcome:
        """Of a statement that does not parse."""
        assert step.defect
        outcome = stopped("error", step.defect)
        if step.defect.code == "git-conflict":
            return stopped("review", replace(step.defect, code="answered-twice"), step.defect)
        if step.saved_error:
            return outcome
        theirs = versions.release(self.program.python)
        newer = theirs > sys.version_info[:2] and step.ran_cleanly
        # Python 3.12 allows much in an f-string that 3.11 does not.
        if newer or ("f-string" in step.defect.message and not theirs and sys.version_info < (3, 12)):
            return _referred(
                outcome, self._version(versions.Difference("python", self.program.python or "3.12"))
            )
        return _referred(outcome, cause) if (cause := self._witnessed(step)) else outcome

    def of_judgement(self, outcome: Outcome) -> Outcome:
        """Python 2 divides, sorts and iterates in another way, so no wrong result of its code is evidence."""
        if outcome.right or outcome.status in ("missing", "review", "grader-error") or not self._for_python_2:
            return outcome
        cause = Finding(
            "python-version", "This was written for Python 2, and is marked with Python 3.", _A_PERSON
        )
        return replace(outcome, status="review", findings=(cause, *outcome.findings))

    def stops_cell(self, step: Step, failure: Failure) -> bool:
        """Only what would stop it on any machine: a line that may be incidental takes nothing with it."""
        if step.optional:
            return False
        if failure.type == step.saved_error or failure.is_a(*_STOPS_ANYWHERE):
            return True
        if failure.type == "NameError":
            return not (self._bound & {failure.name, "*"} or self._difference(failure))
        return bool(re.match(r"raise\b", step.source))

    def _witnessed(self, step: Step | None) -> Cause | None:
        if self._for_python_2:
            return self._version(versions.Difference("python", "2"))
        if step and step.ran_cleanly:
            return "ran-for-student", "Your notebook shows that this cell ran for you."
        return None

    def _version(self, difference: versions.Difference) -> Cause:
        code = {"numpy": "numpy-removed", "python": "python-version"}.get(
            difference.library, "library-version"
        )
        return code, str(difference)

    def _difference(self, failure: Failure) -> Cause | None:
        if failure.kind != "raised":
            return None
        if difference := versions.difference(failure, self._imports):
            return self._version(difference)
        if failure.is_a("ImportError"):
            return self._not_importable(failure)
        if failure.is_a("FileNotFoundError", "NotADirectoryError"):
            if self._misnames_a_file(failure.message):
                return None
            return "missing-file", "That file is neither the assignment's nor among those that you handed in."
        refused = failure.is_a("OSError") and failure.errno != errno.EFBIG  # a stated limit
        if refused or failure.is_a("BrokenExecutor") or "can't start new thread" in failure.message:
            return "not-allowed-here", "While it is marked, your code has no network and only its own folder."
        if failure.is_a("UsageError"):
            return "unsupported-magic", "Not every magic is available while your work is marked."
        if "input() cannot be used" in failure.message or failure.is_a("StdinNotImplementedError"):
            return "asks-for-input", "Put the value in the code instead."
        return None

    def _misnames_a_file(self, message: str) -> bool:
        """Digits are left out of it, since data2.csv is no misspelling of data1.csv."""
        names = {PurePosixPath(file).name for file in self._files}
        words = re.findall(r"[\w-]+\.\w+", message)[:5]
        return any(_misspells(word, names) and not re.search(r"\d", word) for word in words)

    def _not_importable(self, failure: Failure) -> Cause | None:
        package, dot, _ = failure.name.partition(".")
        known = {*versions.DISTRIBUTIONS, *sys.stdlib_module_names}
        if _misspells(package, [*versions.DISTRIBUTIONS]) or (dot and package in known):
            return None
        if failure.type == "ModuleNotFoundError" and package:
            self.missing_packages.add(package)
            return (
                "missing-package",
                "It is not installed here. If it is a module of your own, hand it in too.",
            )
        if dot and not package.startswith("google"):  # the module is here, and has no such name
            return None
        return "missing-package", "It cannot be imported here."
