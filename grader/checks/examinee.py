"""What the kinds that call student code may ask of a submission."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from grader.checks.base import Outcome
from grader.model import Json
from grader.sandbox.values import Failure, Reply


class Examinee(Protocol):
    def perform(self, requests: Sequence[Json], *, hidden: bool = False) -> list[Reply]: ...

    def untouched(self, name: str) -> bool:
        """Whether `name` is still the handout's starter code."""

    def absent(self, name: str) -> Outcome:
        """Why `name` has no value."""

    def explain(self, failure: Failure, *, hidden: bool) -> Outcome:
        """What a failed call means. For a hidden one, it gives nothing that the code could have chosen."""
