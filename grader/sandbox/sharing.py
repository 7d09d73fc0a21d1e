"""Keeps the two copies of a list or an array alike, so that a change in place shows on both sides."""

from __future__ import annotations

import contextlib
import itertools
import json
import sys
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.model import Json
from grader.sandbox import replicas, wire

_CHANGEABLE = {("pandas", "NDFrame"), ("scipy", "_spbase"), ("torch", "Tensor")}
_OWN_REFERENCES = 2  # the link's, and the argument of getrefcount


@dataclass
class _Link:
    value: Any
    state: object
    in_flight: bool = False  # the message at hand names it, so it must outlast that


def absorb(old: Any, new: Any) -> Any:
    """`old`, changed in place to equal `new`; or `new`, where that cannot be done."""
    if old is new:
        return old
    if isinstance(old, np.ndarray) and isinstance(new, np.ndarray):
        if old.shape != new.shape or not old.flags.writeable:
            return new
        old[...] = new
    elif isinstance(old, list) and isinstance(new, list):
        # Only where nothing has moved is an entry the same object as before.
        old[:] = map(_kept_if_alike, old, new) if len(old) == len(new) else new
    elif isinstance(old, dict) and isinstance(new, dict):
        merged = {key: absorb(old[key], value) if key in old else value for key, value in new.items()}
        old.clear()
        dict.update(old, merged)
    elif isinstance(old, set) and isinstance(new, set):
        old.clear()
        old.update(new)
    elif not (kinds := replicas.family(old) & replicas.family(new) & _CHANGEABLE):
        return new
    elif ("torch", "Tensor") in kinds:
        old.data = new.data
    else:
        vars(old).update(vars(new.asformat(old.format) if hasattr(type(old), "asformat") else new))
    return old


def _kept_if_alike(old: Any, new: Any) -> Any:
    return (
        absorb(old, new) if isinstance(old, np.ndarray) and old.dtype == getattr(new, "dtype", None) else new
    )


class Sharing:
    """One end of a conversation. A subclass says what becomes of objects that cannot be copied."""

    def __init__(self, first_number: int) -> None:
        self._numbers = itertools.count(first_number, 2)  # one end takes the odd ones
        self._links: dict[int, _Link] = {}
        self._inside = False  # what is inside a shared container goes with it

    def refer(self, value: Any) -> Any:
        """The JSON for an object that stays where it is; else None."""

    def keep(self, value: Any) -> Any:
        raise NotImplementedError

    def reach(self, tag: str, packed: Any) -> Any:
        """What the other end's `refer` or `keep` stands for."""
        raise NotImplementedError

    def before_change(self, value: Any) -> None:
        """Called before a change from the other end is made to `value`."""

    def pack(self, value: Any) -> Any:
        return wire.encode(value, party=self)

    def unpack(self, data: Any) -> Any:
        return wire.decode(data, party=self)

    def claim(self, value: Any) -> Any:
        if referred := self.refer(value):
            return referred
        changeable = isinstance(value, list | dict | set | np.ndarray) or replicas.family(value) & _CHANGEABLE
        if self._inside or not changeable:
            return None
        for number, link in self._links.items():
            if link.value is value:
                link.in_flight = True
                return {"shared": [number]}
        contents = self._contents(value)
        self._links[number := next(self._numbers)] = _Link(value, self._state(value), in_flight=True)
        return {"shared": [number, contents]}

    def resolve(self, tag: str, packed: Any) -> Any:
        match tag, packed:
            case "shared", [int(number)]:
                return self._links[number].value
            case "shared", [int(number), contents]:
                value = self.unpack(contents)
                self._links[number] = _Link(value, self._state(value))
                return value
        return self.reach(tag, packed)

    def _contents(self, value: Any) -> Any:
        self._inside = True
        try:
            return self.pack(value)
        finally:
            self._inside = False

    def _state(self, value: Any) -> object:
        if isinstance(value, np.ndarray) and value.dtype.kind in "biufc":
            return value.shape, zlib.crc32(np.ascontiguousarray(value).data)
        return hash(json.dumps(self._contents(value)))

    def news(self) -> Json:
        """What has changed here since the other end last heard, and what nothing here holds any more."""
        changed, dropped = [], []
        for number, link in list(self._links.items()):
            if (state := self._state(link.value)) != link.state:
                link.state = state
                changed.append([number, self._contents(link.value)])
            if sys.getrefcount(link.value) <= _OWN_REFERENCES and not link.in_flight:
                dropped.append(number)
                del self._links[number]
            link.in_flight = False
        return {"changed": changed, "dropped": dropped}

    def hear(self, news: Json) -> None:
        for number, contents in news["changed"]:
            if link := self._links.get(number):
                self.before_change(link.value)
                absorb(link.value, self.unpack(contents))
                link.state = self._state(link.value)
        for number in news["dropped"]:
            with contextlib.suppress(KeyError):
                del self._links[number]
