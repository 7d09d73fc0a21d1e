"""The plain data that stands for a student's objects, beside Python's own types and numpy arrays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

FailureKind = Literal[
    "raised",
    "undefined",
    "skipped",
    "timeout",
    "budget",
    "memory",
    "crash",
    "killed",  # by a signal from outside
    "too-large",
    "uncarried",  # the value is there, but the wire has no form for it
]


@dataclass(frozen=True)
class Formula:
    """A sympy expression, as sympy prints it."""

    text: str


@dataclass(frozen=True)
class Series:
    index: list[Any]
    values: list[Any]


@dataclass(frozen=True)
class Frame:
    columns: list[Any]
    index: list[Any]
    rows: list[list[Any]]


@dataclass(frozen=True)
class Opaque:
    """An object with no plain form. It stays in the child, which knows it by `handle`."""

    type: str
    handle: int
    callable: bool


@dataclass(frozen=True)
class Failure:
    """Why a step gave no value. The child wrote every field, so none may be trusted."""

    kind: FailureKind
    type: str = ""
    message: str = ""
    file: str = ""
    line: int = 0
    name: str = ""  # the variable, module or attribute that was not found
    bases: tuple[str, ...] = ()  # the classes that its type derives from, nearest first
    cause: str = ""  # the message of the exception that it was raised from, or else its own
    errno: int = 0

    @property
    def fatal(self) -> bool:
        """Whether the child is of no further use."""
        return self.kind in ("timeout", "budget", "memory", "crash", "killed")

    def is_a(self, *types: str) -> bool:
        return self.type in types or any(base in types for base in self.bases)


@dataclass(frozen=True)
class Reply:
    value: Any = None
    failure: Failure | None = None
    output: str = ""
    # In a conversation: the child's whole message, which only the check's end can decode.
    message: dict[str, Any] | None = None
    seconds: float = 0.0  # what it was charged
