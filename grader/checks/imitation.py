"""Lets a pytest file that was written to import the student's module reach it in the child instead."""

from __future__ import annotations

import ast
import builtins
import contextlib
import dis
import functools
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from grader.checks.asserting import Stopped
from grader.checks.base import Outcome
from grader.checks.examinee import Examinee
from grader.checks.handles import Handle
from grader.checks.remote import Line
from grader.intake import names
from grader.model import Json
from grader.sandbox.values import Failure, Reply

_TEST_SECONDS = 30  # for all the calls of one test, which may loop for ever on what they return


class TestLine(Line):
    """As in one process, objects have a truth value and what the student prints is printed here."""

    def __init__(self, examinee: Examinee, seconds: float | None, *, hidden: bool) -> None:
        super().__init__(examinee, seconds, hidden=hidden)
        self.lost: Outcome | None = None  # why the child is gone, which no `pytest.raises` may excuse
        self._limit = max(_TEST_SECONDS, seconds or 0)
        self.begin_test()
        if not hidden:  # a child that has seen hidden inputs is replaced
            examinee.perform([])

    @property
    def broken(self) -> bool:
        return self.lost is not None

    def begin_test(self) -> None:
        self._spent, self.gave_plain_value = 0.0, False

    def truth(self, handle: Handle) -> bool:
        return bool(self.operate("truth", handle))

    def _converse(self, holder: Examinee, request: Json) -> Reply:
        if self._spent > self._limit:
            self.lost = holder.explain(Failure("timeout", message=f"{self._limit:g} s"), hidden=False)
        if self.lost:
            self.stop(self.lost)
        reply = super()._converse(holder, request)
        if reply.failure and reply.failure.fatal:
            self.lost = holder.explain(reply.failure, hidden=self.hidden)
        self._spent += reply.seconds
        sys.stdout.write(reply.output)
        return reply

    def _value(self, reply: Reply, holder: Examinee) -> Any:
        value = super()._value(reply, holder)
        self.gave_plain_value = not isinstance(value, Handle)
        return value


class _Absent:
    """A name that the student has not filled in. Importing it costs nothing; using it stops that test."""

    def __init__(self, error: Stopped) -> None:
        self.__error = error

    def __stop(self, *_: object, **__: object) -> NoReturn:
        raise self.__error.with_traceback(None)

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "pytest")):  # pytest probes whatever a test file holds
            raise AttributeError(name)
        self.__stop()

    __call__ = __bool__ = __eq__ = __ne__ = __iter__ = __len__ = __getitem__ = __float__ = __stop
    __lt__ = __gt__ = __le__ = __ge__ = __sub__ = __rsub__ = __contains__ = __stop
    __hash__ = object.__hash__


def _no_student() -> Stopped:
    error = Stopped()
    error.outcome = Outcome(0.0, status="missing")
    return error


def _free_names(file: Path) -> list[str]:
    """What `import *` must bring: the names that the file reads and never defines."""
    tree = ast.parse(file.read_bytes())
    defined = {name for statement in tree.body for name in names.bound(statement)}
    return sorted(
        {name for statement in tree.body for name in names.used(statement)[0]}
        - defined
        - vars(builtins).keys()
    )


class _Modules:
    """A finder and a loader of the student's modules, and of whatever is said to be inside them."""

    def __init__(self, modules: Sequence[str], line: TestLine | None, file: Path) -> None:
        self._tops, self._line, self._file = {name.partition(".")[0] for name in modules}, line, file

    def covers(self, name: str) -> bool:
        return name.partition(".")[0] in self._tops

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if self.covers(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = functools.partial(self._member, module.__name__)

    def _member(self, module: str, name: str) -> Any:
        if name == "__all__":
            return _free_names(self._file)
        if name.startswith(("__", "_pytest", "pytest")):
            raise AttributeError(name)
        try:
            return self._line.read(name, module) if self._line else _Absent(_no_student())
        except Stopped as error:
            # Only an import is let off: `hasattr` in a test must be told the truth.
            caller = sys._getframe(1)
            imports = dis.opname[caller.f_code.co_code[caller.f_lasti]].startswith("IMPORT")
            if imports or "importlib" in caller.f_code.co_filename:
                return _Absent(error)
            raise


@contextlib.contextmanager
def imitated(modules: Sequence[str], line: TestLine | None, file: Path) -> Iterator[None]:
    """While it lasts, they hide any library of the same name, such as `queue`."""
    finder = _Modules(modules, line, file)
    hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if finder.covers(name)}
    sys.meta_path.insert(0, finder)
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
        for name in [name for name in sys.modules if finder.covers(name)]:
            del sys.modules[name]
        sys.modules.update(hidden)
