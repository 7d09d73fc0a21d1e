"""One input of a function question, and what a student's function did with it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from grader.checks.base import Outcome
from grader.checks.scope import Scope
from grader.sandbox.values import Reply


@dataclass(frozen=True, eq=False)
class Case:
    arguments: tuple[Any, ...]
    packed: Any  # the arguments, ready for the wire
    output: Any  # one right output, as plain data
    scope: Scope | None  # None in a graded handout


@dataclass(frozen=True)
class Trial:
    """What the student's function did on one case."""

    case: Case
    reply: Reply
    outcome: Outcome
    value: Any = None  # the clean output, if it could be read
