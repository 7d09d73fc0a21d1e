"""What a check holds in place of a student's object. Whatever is done to it is done in the child."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from grader.sandbox.values import Opaque


class Line(Protocol):
    def operate(self, operation: str, /, *arguments: Any, **keywords: Any) -> Any: ...

    def plain(self, value: Any) -> Any: ...

    def truth(self, handle: Handle) -> bool: ...


def opaque_of(handle: Handle) -> Opaque:
    opaque: Opaque = vars(handle)["opaque"]
    return opaque


def not_plain(handle: Handle) -> AssertionError:
    return AssertionError(
        f"A plain value was expected, but this is an object of type {opaque_of(handle).type}."
    )


def _line_of(handle: Handle) -> Line:
    line: Line = vars(handle)["line"]
    return line


class Handle:
    """An object in the student's process. It has no truth, and its own `==` decides only against its like."""

    __array_priority__ = 100

    def __init__(self, line: Line, opaque: Opaque) -> None:
        vars(self).update(line=line, opaque=opaque)

    def __getattribute__(self, name: str) -> Any:
        if name.startswith("__") and name not in ("__name__", "__doc__"):  # numpy and pytest probe for such
            return object.__getattribute__(self, name)
        return _line_of(self).operate("getattr", self, name)

    def __bool__(self) -> bool:
        return _line_of(self).truth(self)

    def __eq__(self, other: object) -> Any:
        if isinstance(other, Handle):
            return _line_of(self).operate("eq", self, other)
        plain = _line_of(self).plain(self)
        return not isinstance(plain, Opaque) and plain == other

    def __ne__(self, other: object) -> Any:
        return np.logical_not(self == other)

    def __hash__(self) -> int:
        return int(_line_of(self).operate("hash", self))

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        if isinstance(plain := _line_of(self).plain(self), Opaque):
            raise not_plain(self)
        return np.asarray(plain, dtype)

    def __instancecheck__(self, instance: object) -> bool:
        return bool(_line_of(self).operate("isinstance", instance, self))

    def __deepcopy__(self, _: object) -> Handle:
        return self

    def __enter__(self) -> Any:
        return _line_of(self).operate("getattr", self, "__enter__")()

    def __exit__(self, *_: object) -> None:
        _line_of(self).operate("getattr", self, "__exit__")(None, None, None)

    def __repr__(self) -> str:
        return f"<{opaque_of(self).type}>"


def _forwarded(operation: str, *, reflected: bool = False) -> Callable[..., Any]:
    def method(self: Handle, /, *arguments: Any, **keywords: Any) -> Any:
        ordered = (*arguments, self) if reflected else (self, *arguments)
        return _line_of(self).operate(operation, *ordered, **keywords)

    return method


_ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and_", "or_", "xor")
_OF_OBJECTS = ("call", "setattr", "delattr", "str", "int", "float", "neg", "abs", "lt", "le", "gt", "ge")
_OF_CONTAINERS = ("getitem", "setitem", "delitem", "contains", "len", "iter", "next", "reversed")
for _name in (*_OF_OBJECTS, *_OF_CONTAINERS):
    setattr(Handle, f"__{_name}__", _forwarded(_name))
for _name in _ARITHMETIC:
    setattr(Handle, f"__{_name.strip('_')}__", _forwarded(_name))
    setattr(Handle, f"__r{_name.strip('_')}__", _forwarded(_name, reflected=True))
    setattr(Handle, f"__i{_name.strip('_')}__", _forwarded(f"i{_name.strip('_')}"))
