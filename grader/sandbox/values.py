"""The plain data that stands for a student's objects, beside Python's own types and numpy arrays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal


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

    kind: Literal["raised", "undefined", "too-large", "skipped", "timeout", "budget", "memory", "crash"]
    type: str = ""
    message: str = ""
    file: str = ""
    line: int = 0
    name: str = ""  # the variable or module that was not found

    @property
    def fatal(self) -> bool:
        """Whether the child is of no further use."""
        return self.kind in ("timeout", "budget", "memory", "crash")


@dataclass(frozen=True)
class Reply:
    value: Any = None
    failure: Failure | None = None
    output: str = ""
