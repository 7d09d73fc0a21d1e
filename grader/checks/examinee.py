"""What a kind of question may ask of a submission, and in which order."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Protocol

from grader.checks.probes import Probe
from grader.model import Json
from grader.sandbox.values import Failure, Reply

if TYPE_CHECKING:
    from grader.checks.base import Outcome
    from grader.checks.scope import Scope


class Stage(IntEnum):
    """Every question gets through one stage before any starts the next."""

    OPEN = 0  # values are judged, and public cases are run
    CHECKS = 1  # an author's checks, which may use the student's other answers
    HIDDEN = 2
    FEEDBACK = 3  # calls whose output is shown, in a child that has seen no hidden input


# It yields each stage that it must wait for, and returns the outcome.
Examining = Generator[Stage, None, "Outcome"]


class Examinee(Protocol):
    """One of the student's files, after it has run."""

    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]: ...

    def converse(self, request: Json, answer: Callable[[Reply], Json | None]) -> Reply: ...

    def holder(self, name: str) -> Examinee:
        """This file, or else the one that defines `name`."""

    def module(self, name: str) -> Examinee:
        """The file that `import name` would find; or else this one."""

    def untouched(self, name: str) -> bool:
        """Whether `name` is still the handout's starter code."""

    def computed(self, name: str) -> bool:
        """Whether code worked out its value, as against the student's typing it."""

    def code_behind(self, name: str) -> str:
        """All the source that `name` may depend on."""

    def absent(self, name: str) -> Outcome:
        """Why `name` has no value."""

    def explain(self, failure: Failure, *, hidden: bool) -> Outcome:
        """What a failed call means. For a hidden one, it gives nothing that the code could have chosen."""


class Place(Protocol):
    """Where one question stands in a student's notebook, and how its tests went there."""

    def lacking(self) -> Outcome | None:
        """Why there is no such notebook, if there is none."""

    @property
    def probes(self) -> Sequence[Probe]: ...

    def reply(self, probe: Probe) -> Reply:
        """From the run that counts. Its words may have been chosen after a hidden test was seen."""

    def retold(self, probe: Probe) -> Reply:
        """For a public probe, from a run in which no hidden test came before it."""

    def explain(self, failure: Failure, *, hidden: bool) -> Outcome | None:
        """What it means that a test was stopped so; None if only that it is not passed."""

    def in_context(self, outcome: Outcome, failed: Sequence[tuple[Probe, Failure | None]]) -> Outcome:
        """The judgement, in the light of what had and had not run when the tests did."""

    def fooled(self, suspects: Sequence[str]) -> Outcome | None:
        """What it means that a test passed with these things replaced; None if students may replace them."""

    def written(self, *, anywhere: bool) -> Outcome:
        """What the student put there, for a marker. `anywhere` falls back on all that they added."""


class Sitting(Protocol):
    """One question, put to one file."""

    @property
    def name(self) -> str: ...

    @property
    def work(self) -> Examinee: ...

    @property
    def outline(self) -> Json: ...

    @property
    def given(self) -> Reply:
        """The answer's value, from before any call could change it."""

    @property
    def place(self) -> Place: ...

    def lacking(self) -> Outcome | None:
        """Why there is no answer to examine, if there is none."""

    def with_answers(self, scope: Scope) -> Scope:
        """With the student's answers so far, as own_ID and accepted_ID."""

    def judge_value(self, scope: Scope | None) -> Outcome:
        """By the question's `read` and `judge`, with follow-through and named mistakes."""
