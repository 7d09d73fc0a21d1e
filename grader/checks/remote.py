"""The `student` of a check. Their objects stay in the child, and behave here as they would in one process.

Nothing that the child sends is unpickled or run. It can reach only the functions that a check has given it.
"""

from __future__ import annotations

import base64
import builtins
import contextlib
import copy
import functools
import pickle
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn, Self

import numpy as np

from grader.checks.asserting import Stopped
from grader.checks.base import Outcome
from grader.checks.examinee import Examinee
from grader.checks.handles import Handle, not_plain, opaque_of
from grader.model import Json
from grader.sandbox import replicas, wire
from grader.sandbox.readable import SOLUTION_PACKAGES, library_folders
from grader.sandbox.sharing import Sharing, absorb
from grader.sandbox.values import Failure, Opaque, Reply

_GARBLED = Failure("crash", message="it wrote on the grader's connection")
_PROTOCOLS = ("__call__", "__len__", "__getitem__", "__iter__", "__contains__")
_MOST_NESTED = 30  # callbacks within callbacks


def _built_in(name: str) -> type[Exception] | None:
    kind = getattr(builtins, name, None)
    return kind if isinstance(kind, type) and issubclass(kind, Exception) and kind is not Exception else None


def _is_a_librarys(kind: type) -> bool:
    """Whether the child has this very class, and may have it."""
    package = kind.__module__.partition(".")[0]
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    installed = package in sys.stdlib_module_names or file.startswith(tuple(library_folders()))
    return installed and package not in (*SOLUTION_PACKAGES, "grader")


@functools.cache
def _readable_as_array(sparse: type) -> type:
    """So that `np.allclose` takes a sparse matrix."""

    def dense(self: Any, dtype: Any = None, copy: Any = None) -> Any:
        return np.asarray(self.toarray(), dtype)

    return type(sparse.__name__, (sparse,), {"__array__": dense, "__module__": sparse.__module__})


class Line(Sharing):
    """One check's conversation with the child. Leaving it undoes what the student changed in place."""

    def __init__(self, examinee: Examinee, seconds: float | None = None, *, hidden: bool = True) -> None:
        super().__init__(0)
        self.examinee, self._seconds, self.hidden = examinee, seconds, hidden
        self.answered = self._opened = False
        self._handles: dict[int, Handle] = {}
        self._callbacks: list[Callable[..., Any]] = []
        self._exceptions: dict[str, type[Exception]] = {}
        self._originals: dict[int, tuple[Any, Any]] = {}
        self._depth = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for value, original in self._originals.values():  # it may be the key's, which the next student meets
            absorb(value, original)

    @property
    def student(self) -> Any:
        return _Student(self)

    def before_change(self, value: Any) -> None:
        if id(value) not in self._originals:
            self._originals[id(value)] = value, copy.deepcopy(value)

    def read(self, name: str, module: str = "") -> Any:
        holder = (self.examinee.module(module) if module else self.examinee).holder(name)
        if holder.untouched(name):
            self.stop(holder.absent(name), AttributeError)
        reply = self._converse(holder, {"do": "read", "name": name})
        if (reply.failure and reply.failure.kind == "undefined") or (
            value := self._value(reply, holder)
        ) is ...:
            self.stop(holder.absent(name), AttributeError)
        return value

    def operate(self, operation: str, /, *arguments: Any, **keywords: Any) -> Any:
        packed = self.pack((arguments, tuple(keywords.items())))
        request = {"do": "operate", "operation": operation, "arguments": packed}
        return self._value(self._converse(self.examinee, request), self.examinee)

    def plain(self, value: Any) -> Any:
        """What a value means, as for an answer that is typed; an object with no plain form is `Opaque`."""
        (reply,) = self.examinee.perform(
            [{"do": "operate", "operation": "plain", "arguments": self.pack(value)}], hidden=self.hidden
        )
        if reply.failure:
            self.stop(self.examinee.explain(reply.failure, hidden=self.hidden))
        return reply.value

    def truth(self, handle: Handle) -> bool:
        raise not_plain(handle)

    def _converse(self, holder: Examinee, request: Json) -> Reply:
        opens, self._opened = not self._opened, True
        request = {
            **request,
            "seconds": self._seconds,
            "news": self.news(),
            "opens": opens,
            "public": not self.hidden,
        }
        return holder.converse(request, self._answer)

    @contextlib.contextmanager
    def _decoding(self) -> Iterator[None]:
        try:
            yield
        except wire.Unhashable as error:
            self.stop(self.examinee.explain(Failure("uncarried", message=str(error)), hidden=self.hidden))
        except (wire.Garbled, wire.TooLarge, LookupError, TypeError, ValueError, AttributeError):
            self.stop(self.examinee.explain(_GARBLED, hidden=self.hidden))

    def _value(self, reply: Reply, holder: Examinee) -> Any:
        message = reply.message or {}
        with self._decoding():
            if message:
                self.hear(message["news"])
            value = None if reply.failure else self.unpack(message["value"])
        if failure := reply.failure:
            names = (failure.type, *failure.bases)
            own = [self._exceptions[name] for name in names if name in self._exceptions]
            kind = next(iter(own or filter(None, map(_built_in, names))), None)
            self.stop(holder.explain(failure, hidden=self.hidden), kind, failure.message)
        self.answered = True
        return value

    def stop(self, outcome: Outcome, raised: type[Exception] | None = None, message: str = "") -> NoReturn:
        """Also as the type that the student's code raised, so that a check may expect it."""
        kind: Any = (
            type(raised.__name__, (Stopped, raised), {"__str__": lambda _: message}) if raised else Stopped
        )
        error = kind.__new__(kind)
        error.args, error.outcome = (message,), outcome
        raise error

    def _answer(self, reply: Reply) -> Json | None:
        """The request that gives student code the result of a function of the check's."""
        if "callback" not in (message := reply.message or {}):
            return None
        with self._decoding():
            self.hear(message["news"])
            function, (arguments, keywords) = (
                self._callbacks[message["callback"]],
                self.unpack(message["arguments"]),
            )
            arguments, keywords = tuple(arguments), dict(keywords)
        if self._depth >= _MOST_NESTED:
            return {"do": "resume", "raise": ["RecursionError", "too many nested calls"], "news": self.news()}
        self._depth += 1
        try:
            result = function(*arguments, **keywords)
        except (AssertionError, Stopped):
            raise
        except Exception as error:
            name = next((one.__name__ for one in type(error).__mro__ if _built_in(one.__name__)), "Exception")
            return {"do": "resume", "raise": [name, str(error)], "news": self.news()}
        finally:
            self._depth -= 1
        return {"do": "resume", "value": self.pack(result), "news": self.news()}

    def _number_of(self, function: Callable[..., Any]) -> int:
        if function not in self._callbacks:
            self._callbacks.append(function)
        return self._callbacks.index(function)

    def refer(self, value: Any) -> Any:
        if isinstance(value, Handle):
            return wire.encode(opaque_of(value))
        if isinstance(value, Iterator):
            return {"remote": ["iterator", self._number_of(value.__next__)]}
        return None if value is ... or _is_plain(value) else self.keep(value)

    def keep(self, value: Any) -> Any:
        kind = value if isinstance(value, type) else type(value)
        if _is_a_librarys(kind) and (kind is value or not callable(value)):
            return {"remote": ["pickle", base64.b64encode(pickle.dumps(value)).decode()]}
        if kind is value or _is_a_librarys(kind):
            return {
                "remote": ["callback", self._number_of(value), str(getattr(value, "__name__", "function"))]
            }
        # An object of the key's own class: its public attributes as they are now, and its public methods.
        names = [name for name in dir(value) if name[0] != "_" or name in _PROTOCOLS]
        members = [(name, getattr(value, name)) for name in names]
        methods = tuple(member for member in members if callable(member[1]) and hasattr(kind, member[0]))
        fields = tuple(member for member in members if member[0] not in dict(methods))
        return {"remote": ["record", kind.__name__, self.pack(methods), self.pack(fields)]}

    def reach(self, tag: str, packed: Any) -> Any:
        match tag, packed:
            case "opaque", [str(name), int(number), bool(is_callable)]:
                return self._handles.setdefault(number, Handle(self, Opaque(name[:80], number, is_callable)))
            case "remote", ["callback", int(number)]:
                return self._callbacks[number]
            case "remote", ["exception", [*names]] if len(names) < 20:
                return self._exception(names)
        raise ValueError("unknown tag")

    def resolve(self, tag: str, packed: Any) -> Any:
        value = super().resolve(tag, packed)
        if (
            len(packed) == 2
            and ("scipy", "_spbase") in replicas.family(value)
            and not hasattr(value, "__array__")
        ):
            value.__class__ = _readable_as_array(value.__class__)
        return value

    def _exception(self, names: list[str]) -> type[Exception]:
        """A class that stands for the student's own, as in `pytest.raises(student.Empty)`."""
        if not names or names[0] in ("Exception", "BaseException"):
            return Exception
        if known := _built_in(names[0]):
            return known
        return self._exceptions.setdefault(names[0], type(names[0], (self._exception(names[1:]),), {}))


def _is_plain(value: Any) -> bool:
    """Whether the wire copies it by itself. Other things would be flattened into lists or arrays."""
    libraries = {library for library, _ in replicas.family(value)}
    containers = (list, tuple, dict, set, frozenset, bytes, range, np.ndarray)
    return isinstance(value, containers) or "sympy" in libraries or bool(replicas.taken_apart(value))


class _Student:
    def __init__(self, line: Line) -> None:
        self.__line = line

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self.__line.read(name)
