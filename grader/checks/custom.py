"""A check that an author writes with asserts. It runs on the trusted side; its calls cross the wire."""

from __future__ import annotations

import builtins
import inspect
from collections.abc import Iterator
from typing import Any, Literal, NoReturn

from pydantic import Field

from grader.checks.base import Outcome, Question
from grader.checks.examinee import Examinee
from grader.checks.scope import KeyFault, Scope
from grader.model import Finding, Json
from grader.sandbox import wire
from grader.sandbox.values import Opaque


class _Stopped(Exception):
    """The student's side gave no value."""

    outcome: Outcome


def _stop(outcome: Outcome, raised: str = "") -> NoReturn:
    """Also as the built-in type that the student's code raised, so that a check may expect it."""
    known = getattr(builtins, raised, None)
    also = (
        (known,)
        if isinstance(known, type) and issubclass(known, Exception) and known is not Exception
        else ()
    )
    kind: Any = type("_Stopped", (_Stopped, *also), {})
    error = kind.__new__(kind)
    error.outcome = outcome
    raise error


class _Line:
    def __init__(self, examinee: Examinee, seconds: float | None) -> None:
        self.examinee, self._seconds = examinee, seconds
        self.answered = False

    def ask(self, request: Json) -> Any:
        (reply,) = self.examinee.perform([{**request, "seconds": self._seconds}], hidden=True)
        if "name" in request and (
            reply.value is ... or (reply.failure and reply.failure.kind == "undefined")
        ):
            _stop(self.examinee.absent(request["name"]))
        if reply.failure:
            _stop(self.examinee.explain(reply.failure, hidden=True), reply.failure.type)
        self.answered = True
        return self._convert(reply.value, Opaque, lambda opaque: _Handle(self, opaque))

    def pack(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        return wire.encode(self._convert([arguments, keywords], _Handle, lambda handle: handle._opaque))

    def _convert(self, value: Any, kind: type, change: Any) -> Any:
        if isinstance(value, kind):
            return change(value)
        if type(value) in (list, tuple):
            return type(value)(self._convert(item, kind, change) for item in value)
        if type(value) is dict:
            return {key: self._convert(item, kind, change) for key, item in value.items()}
        return value


class _Handle:
    """An object in the student's process. It equals nothing and has no truth, so it passes no assert."""

    def __init__(self, line: _Line, opaque: Opaque) -> None:
        self._line, self._opaque = line, opaque

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # numpy and pytest probe for such
            raise AttributeError(name)
        return self._line.ask({"do": "read", "handle": self._opaque.handle, "attribute": name})

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        packed = self._line.pack(arguments, keywords)
        return self._line.ask({"do": "call", "handle": self._opaque.handle, "arguments": packed})

    def __bool__(self) -> bool:
        raise AssertionError(
            f"A plain value was expected, but this is an object of type {self._opaque.type}."
        )

    def __repr__(self) -> str:
        return f"<{self._opaque.type}>"


class _Student:
    def __init__(self, line: _Line) -> None:
        self.__line = line

    def __getattr__(self, name: str) -> Any:
        if self.__line.examinee.untouched(name):
            _stop(self.__line.examinee.absent(name))
        return self.__line.ask({"do": "read", "name": name})


class Custom(Question):
    PUBLIC = Question.PUBLIC | {"starter"}

    kind: Literal["custom"]
    check: str = Field("", description="A function of `student` that passes by returning.")
    starter: str = Field("", description="The handout's starter code.")
    seconds: float | None = Field(None, gt=0, description="The limit for one call.")

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        yield "check", self.check

    def needs(self) -> str | None:
        return None if self.check else "a `check`"

    def stub(self, name: str, outline: Json) -> str:
        return self.starter.rstrip() or super().stub(name, outline)

    def examine(self, examinee: Examinee, scope: Scope) -> Outcome:
        line = _Line(examinee, self.seconds)
        try:
            returned = scope.call(self.check, student=_Student(line))
        except _Stopped as stopped:
            return stopped.outcome
        except (TypeError, ValueError, LookupError, AttributeError) as error:
            if not line.answered:
                raise
            # Either the student's value or the check is at fault, and only a person can tell which.
            message = (
                f"The check met a value that it did not expect ({type(error).__name__}). A person will look."
            )
            return Outcome(0.0, (Finding("check-undecided", message),), "review")
        except BaseException as error:
            if not (isinstance(error, AssertionError) or type(error).__name__ == "Failed"):  # pytest.fail
                raise
            purpose = inspect.getdoc(scope.key[self.check]) or "This does not pass its check."
            return Outcome(0.0, (Finding("check-failed", str(error).strip()[:1000] or purpose),))
        if returned is not None or not line.answered:
            raise KeyFault(f"{self.check} must use `student`, and report by assert, not by what it returns")
        return Outcome(1.0, evidence="check")
