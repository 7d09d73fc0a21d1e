"""The wire format: length-prefixed JSON, with a tag on whatever JSON lacks. Never pickle."""

from __future__ import annotations

import base64
import itertools
import json
import math
import numbers
import struct
from collections.abc import Iterator, Mapping, MappingView, Sequence, Set, Sized
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol

import numpy as np

from grader.sandbox import replicas
from grader.sandbox.values import Formula, Frame, Opaque, Series

MAX_FRAME_BYTES = 128 * 2**20
MAX_ITEMS = 1_000_000  # numbers and characters in one value
MAX_ENTRIES = 10_000_000  # in the arrays that go to a function or come from it
MAX_DEPTH = 20
_MAX_INTEGER_BITS = 4000
HEADER = struct.Struct("!I")
_JSON = json.JSONEncoder(separators=(",", ":"))
_DTYPES = {"b": "?", "i": "<i8", "u": "<i8", "f": "<f8", "c": "<c16"}


class Party(Protocol):
    """One end of a conversation in which objects keep their identity."""

    def claim(self, value: Any) -> Any:
        """The JSON for a value that is not to be simply copied; else None."""

    def keep(self, value: Any) -> Any:
        """The JSON for an object that has no plain form."""

    def resolve(self, tag: str, packed: Any) -> Any:
        """What the other end's `claim` or `keep` stands for."""


class TooLarge(Exception):
    pass


class Garbled(Exception):
    pass


class Unhashable(Garbled):
    """A key or a member that was hashable in the child, and whose plain form is not."""


def frame(message: Any) -> bytes:
    body = _JSON.encode(message).encode()
    if len(body) > MAX_FRAME_BYTES:
        raise TooLarge(f"it takes more than {MAX_FRAME_BYTES // 2**20} MB")
    return HEADER.pack(len(body)) + body


def encode(
    value: Any,
    handles: dict[int, Any] | None = None,
    *,
    whole: bool = False,
    large: bool = True,
    party: Party | None = None,
) -> Any:
    """`value` as JSON. Objects with no plain form are kept in `handles`, and refused without it.

    Plain data says what a value means; `whole` also keeps its type, such as a DataFrame's.
    """
    return _Encoder(handles, whole or bool(party), large, party).encode(value, 0)


class _Encoder:
    def __init__(self, handles: dict[int, Any] | None, whole: bool, large: bool, party: Party | None) -> None:
        self._handles, self._whole, self._party = handles, whole, party
        self._room = MAX_ITEMS
        self._most_entries = self._entries = MAX_ENTRIES if large else MAX_ITEMS

    def _spend_entries(self, entries: int) -> None:
        self._entries -= entries
        if self._entries < 0:
            raise TooLarge(f"it holds more than {self._most_entries:,} numbers")

    def _spend(self, items: int) -> None:
        self._room -= items
        if self._room < 0:
            raise TooLarge(f"it holds more than {MAX_ITEMS:,} numbers or characters")

    def _each(self, values: Any, depth: int) -> list[Any]:
        if isinstance(values, Sized) and len(values) > self._room:
            self._spend(len(values))
        return [self.encode(value, depth + 1) for value in itertools.islice(values, MAX_ITEMS + 1)]

    def encode(self, value: Any, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise TooLarge(f"it is nested more than {MAX_DEPTH} deep")
        self._spend(1)
        match value:
            case None | bool():
                return value
            case str():
                self._spend(len(value))
                return str(value)
            case int():
                if value.bit_length() > _MAX_INTEGER_BITS:
                    raise TooLarge("it holds a number with more than a thousand digits")
                return int(value)
            case float() | np.floating() | Decimal():
                return float(value)
            case complex() | np.complexfloating():
                return {"complex": [float(value.real), float(value.imag)]}
            case np.bool_() | np.integer():
                return value.item()
            case Fraction():
                return {"fraction": self._each(value.as_integer_ratio(), depth)}
            case Opaque():
                return {"opaque": [value.type, value.handle, value.callable]}
        if self._party and (claimed := self._party.claim(value)):
            return claimed
        if self._whole and (parts := replicas.taken_apart(value)):
            return {"replica": self._each(parts, depth)}
        match value:
            case np.ndarray():
                return self._array(value, depth)
            case tuple():
                return {"tuple": self._each(value, depth)}
            case Mapping():
                return {"dict": [self._each(value.keys(), depth), self._each(value.values(), depth)]}
            case MappingView() | list() | range():
                return self._each(value, depth)
            case Set():
                return {"set": self._each(value, depth)}
        return {"ellipsis": 0} if value is ... else self._foreign(value, depth)

    def _array(self, array: np.ndarray[Any, Any], depth: int) -> Any:
        if array.dtype.kind not in _DTYPES or hasattr(array, "mask"):
            if array.size > MAX_ITEMS:
                self._spend(array.size)
            if array.dtype.names:
                return self.encode({name: array[name] for name in array.dtype.names}, depth + 1)
            return self.encode(array.tolist(), depth + 1)
        self._spend_entries(array.size)
        data = np.asarray(array, dtype=_DTYPES[array.dtype.kind]).tobytes()
        return {"array": [array.dtype.kind, list(array.shape), base64.b64encode(data).decode()]}

    def _foreign(self, value: Any, depth: int) -> Any:
        """Other libraries' types, known by name so that none has to be imported."""
        family = replicas.family(value)
        if ("pandas", "DataFrame") in family:
            rows = value.to_numpy(dtype=None if set(map(str, value.dtypes)) == {"float64"} else object)
            parts = [list(value.columns), list(value.index), rows]
            return {"frame": self._each(parts, depth)}
        if ("pandas", "Series") in family:
            return {"series": self._each([list(value.index), list(value)], depth)}
        if ("pandas", "NAType") in family:
            return None
        if family & {("sympy", "MatrixBase"), ("sympy", "NDimArray"), ("pandas", "Index")}:
            return self.encode(value.tolist(), depth + 1)
        if ("sympy", "Basic") in family:
            return self._symbolic(value, family, depth)
        if ("scipy", "_spbase") in family:
            if (entries := int(np.prod(value.shape, dtype=float))) > self._entries:
                self._spend_entries(entries)
            return self.encode(value.toarray(), depth + 1)
        if ("torch", "Tensor") in family:
            return self.encode(replicas.tensor_entries(value) if value.ndim else value.item(), depth + 1)
        if isinstance(value, numbers.Real):
            return float(value)
        if ("cvxopt", "matrix") in family or (hasattr(type(value), "__array__") and not callable(value)):
            return self.encode(np.asarray(value), depth + 1)
        if isinstance(value, Iterator | Sequence) and not isinstance(value, bytes):
            return self._each(value, depth)
        if self._party:
            return self._party.keep(value)
        if self._handles is None:
            raise TypeError(f"a {type(value).__name__} is not plain data, so it cannot go to student code")
        self._handles[id(value)] = value
        return {"opaque": [type(value).__name__, id(value), callable(value)]}

    def _symbolic(self, value: Any, family: set[tuple[str, str]], depth: int) -> Any:
        if ("sympy", "BooleanAtom") in family:
            return bool(value)
        if ("sympy", "FiniteSet") in family:
            return {"set": self._each(value.args, depth)}
        if ("sympy", "Tuple") in family:
            return {"tuple": self._each(value.args, depth)}
        if value.is_Rational:
            return self.encode(int(value) if value.q == 1 else Fraction(value.p, value.q), depth + 1)
        if value.is_number:
            number = complex(value)
            return self.encode(number if number.imag else number.real, depth + 1)
        if ("sympy", "MatrixExpr") in family and not value.free_symbols:
            return self.encode(value.as_explicit(), depth + 1)
        return {"formula": self.encode(str(value), depth + 1)}


def decode(data: Any, *, whole: bool = False, party: Party | None = None) -> Any:
    """The value that `data` stands for. Whatever a forger sends gives data or `Garbled`."""
    try:
        return _decode(data, whole or bool(party), party, 0)
    except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, ImportError) as error:
        raise (Unhashable if "unhashable" in str(error) else Garbled)(str(error)) from None


def clean_text(text: str) -> str:
    """Without lone surrogates or NULs, which JSON carries but files and databases refuse."""
    return text.encode(errors="replace").decode().replace("\0", "?")


def _decode(data: Any, whole: bool, party: Party | None, depth: int) -> Any:
    if depth > 2 * MAX_DEPTH + 2:
        raise ValueError("too deep")
    if isinstance(data, str):
        return clean_text(data)
    if isinstance(data, list):
        return [_decode(item, whole, party, depth + 1) for item in data]
    if isinstance(data, int) and data.bit_length() > _MAX_INTEGER_BITS:
        raise ValueError("too long")
    if not isinstance(data, dict):
        return data
    ((tag, packed),) = data.items()
    if party and tag in ("opaque", "shared", "remote"):
        return party.resolve(tag, packed)
    match tag, _decode(packed, whole, party, depth + 1):
        case "replica", [str(kind), *parts] if whole:
            return replicas.put_together(kind, parts)
        case "ellipsis", _:
            return ...
        case "tuple", list(items):
            return tuple(items)
        case "set", list(items):
            return frozenset(items)
        case "dict", [list(keys), list(values)]:
            return dict(zip(keys, values, strict=True))
        case "complex", [float(real), float(imaginary)]:
            return complex(real, imaginary)
        case "fraction", [int(numerator), int(denominator)]:
            return Fraction(numerator, denominator)
        case "array", [str(kind), list(shape), str(text)] if all(0 <= size <= MAX_ENTRIES for size in shape):
            array = np.frombuffer(base64.b64decode(text), _DTYPES[kind])
            # An empty array of shape (10**6, 10**6, 0) would cost nothing here and everything later.
            if math.prod(float(max(size, 1)) for size in shape) <= MAX_ENTRIES:
                return array.reshape(shape).copy()
        case "formula", str(text):
            return Formula(text)
        case "series", [list(index), list(values)] if len(index) == len(values):
            return Series(index, values)
        case "frame", [list(columns), list(index), np.ndarray() as rows] if rows.shape == (
            len(index),
            len(columns),
        ):
            return Frame(columns, index, rows.tolist())
        case "frame", [list(columns), list(index), list(rows)] if len(index) == len(rows) and all(
            isinstance(row, list) and len(row) == len(columns) for row in rows
        ):
            return Frame(columns, index, rows)
        case "opaque", [str(name), int(handle), bool(is_callable)]:
            return Opaque(name[:80], handle, is_callable)
    raise ValueError("unknown tag")
