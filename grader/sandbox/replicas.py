"""Takes well-known containers apart into plain data, and builds their like again on the other side.

Only the constructors named here are ever called on what a child sends.
"""

from __future__ import annotations

import collections
import functools
import re
from typing import Any

import numpy as np

_WIDE = ("bool", "int64", "float64", "complex128")  # what the wire carries as it is
_NUMERIC = re.compile(r"bool|u?int\d+|b?float\d+|complex\d+")
_COLUMN_TYPE = re.compile(rf"{_NUMERIC.pattern}|object|str|string|boolean|U?Int\d+|Float\d+|category")
_TIME = re.compile(r"(datetime|timedelta)64\[\w+\]")
_LONGEST_SIDE = 10**7


def family(value: Any) -> set[tuple[str, str]]:
    """Other libraries' types are known by name, so that none has to be imported."""
    return {(kind.__module__.partition(".")[0], kind.__name__) for kind in type(value).__mro__}


def tensor_entries(tensor: Any) -> Any:
    dense = tensor.detach().cpu().to_dense().resolve_conj()
    return (dense.double() if dense.is_floating_point() else dense).numpy()


def _widened(array: Any) -> Any:
    kind = array.dtype.kind
    return np.asarray(array, {"f": float, "c": complex, "b": bool}.get(kind, np.int64))


def _column(values: Any) -> tuple[str, Any]:
    """The type and the entries of a Series or an Index."""
    kind = str(values.dtype)
    if _NUMERIC.fullmatch(kind) or _TIME.fullmatch(kind):
        return kind, values.to_numpy()
    entries = [entry if isinstance(entry, str | int | float | tuple) else str(entry) for entry in values]
    absent = np.zeros(len(values), bool) if getattr(values, "nlevels", 1) > 1 else values.isna()
    known = _COLUMN_TYPE.fullmatch(kind)
    plain = values.to_numpy(dtype=object).tolist() if known else entries
    return kind if known else "object", [
        None if gone else one for one, gone in zip(plain, absent, strict=True)
    ]


def _labels(index: Any) -> tuple[Any, ...]:
    return *_column(index), tuple(index.names)


def taken_apart(value: Any) -> tuple[Any, ...] | None:
    """A kind and its parts; None for a value that plain data already says in full."""
    match value:
        case np.ndarray() if value.dtype.kind in "OU":
            return "objects", value.dtype.kind, value.shape, value.ravel().tolist()
        case np.ndarray() if value.dtype.kind in "biufcmM" and str(value.dtype) not in _WIDE:
            return "array", str(value.dtype), _widened(value)
        case np.ndarray() | list() | dict() | frozenset():
            return None
        case tuple():
            fields = getattr(value, "_fields", None)
            return ("named", type(value).__name__, tuple(fields), tuple(value)) if fields else None
        case set():
            return "set", tuple(value)
        case bytes():
            return "bytes", np.frombuffer(value, np.uint8).astype(np.int64)
    kinds = family(value)
    if ("pandas", "DataFrame") in kinds:
        columns = tuple(_column(column) for _, column in value.items())
        return "frame", _labels(value.columns), _labels(value.index), columns
    if ("pandas", "Series") in kinds:
        return "series", value.name, _labels(value.index), _column(value)
    if ("scipy", "_spbase") in kinds:
        entries, is_matrix = value.tocoo(), ("scipy", "spmatrix") in kinds
        return "sparse", value.format, is_matrix, value.shape, entries.data, tuple(entries.coords)
    if ("torch", "Tensor") in kinds:
        return "tensor", str(value.dtype).removeprefix("torch."), tensor_entries(value), value.requires_grad
    return None


def _series(kind: str, entries: Any) -> Any:
    import pandas

    if not (_COLUMN_TYPE.fullmatch(kind) or _TIME.fullmatch(kind)):
        raise ValueError("unknown type of column")
    return pandas.Series(entries, dtype=kind)


def _index(kind: str, entries: Any, names: tuple[Any, ...]) -> Any:
    import pandas

    if len(names) > 1:
        return pandas.MultiIndex.from_tuples(entries, names=names)
    return pandas.Index(_series(kind, entries), name=names[0])


def _sparse(entries: Any, form: str, is_matrix: bool) -> Any:
    import scipy.sparse

    # The other formats take memory by their shape, not by their entries.
    name = f"{form if form in ('csc', 'coo') else 'csr'}_{'matrix' if is_matrix else 'array'}"
    return getattr(scipy.sparse, name)(entries)


def put_together(kind: str, parts: list[Any]) -> Any:
    match kind, *parts:
        case "objects", "O" | "U" as letter, tuple(shape), list(entries):
            array = np.fromiter(entries, object, len(entries)).reshape(shape)
            if letter == "U" and array.size * max(map(len, entries), default=0) > _LONGEST_SIDE:
                return array  # each entry would take the room of the longest
            return array.astype(letter)
        case "array", str(dtype), np.ndarray() as wide if _NUMERIC.fullmatch(dtype) or _TIME.fullmatch(dtype):
            return wide.astype(dtype)
        case "named", str(name), tuple(fields), tuple(entries) if len(fields) <= 1000:
            return _named_type(name, fields)(*entries)
        case "set", tuple(members):
            return set(members)
        case "bytes", np.ndarray() as entries:
            return entries.astype(np.uint8).tobytes()
        case "frame", tuple(names), tuple(index), tuple(columns):
            import pandas

            data = {number: _series(*column) for number, column in enumerate(columns)}
            rows = _index(*index)
            frame = pandas.DataFrame(data, index=range(len(rows)))
            return frame.set_axis(_index(*names), axis=1).set_axis(rows)
        case "series", name, tuple(index), tuple(column):
            series = _series(*column).set_axis(_index(*index))
            series.name = name
            return series
        case "sparse", str(form), bool(is_matrix), tuple(shape), data, places if max(shape) <= _LONGEST_SIDE:
            import scipy.sparse

            return _sparse(scipy.sparse.coo_array((data, places), shape=shape), form, is_matrix)
        case "tensor", str(dtype), np.ndarray() as entries, bool(needs_gradient) if _NUMERIC.fullmatch(dtype):
            import torch

            return torch.tensor(entries, dtype=getattr(torch, dtype), requires_grad=needs_gradient)
    raise ValueError("unknown replica")


@functools.lru_cache(maxsize=100)
def _named_type(name: str, fields: tuple[str, ...]) -> Any:
    """namedtuple itself refuses any name that is not an identifier."""
    return collections.namedtuple(name, fields, rename=True)
