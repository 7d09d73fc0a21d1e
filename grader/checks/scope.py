"""Fills the parameters of a key's functions by name, as pytest does with fixtures."""

from __future__ import annotations

import copy
import difflib
import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np


class KeyFault(Exception):
    """A fault in the assignment, never in the student's work."""


def nearest(name: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known name, or nothing."""
    close = difflib.get_close_matches(name, list(known), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


@functools.lru_cache(maxsize=4096)
def parameters(function: Callable[..., Any]) -> Mapping[str, bool]:
    """Each named parameter, and whether it is required."""
    return {
        name: parameter.default is parameter.empty
        for name, parameter in inspect.signature(function).parameters.items()
        if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    }


def _private_copy(value: Any) -> Any:
    """So that a key which changes its arguments cannot change the next student's marks."""
    if isinstance(value, np.ndarray):
        return value.copy()
    return copy.deepcopy(value) if isinstance(value, list | dict | set) else value


@dataclass(frozen=True)
class Terms:
    """What an assignment decides for all of its questions."""

    hidden_seed: int = 0
    follow_through: float = 0.0


_NO_TERMS = Terms()


class Scope:
    """The names that one variant, question or case can see. What it computes, it computes once."""

    def __init__(
        self,
        key: Mapping[str, Any],
        values: Mapping[str, Any],
        answers: Mapping[str, Callable[[], Any]] | None = None,
        using: Mapping[str, str] | None = None,
        terms: Terms = _NO_TERMS,
    ) -> None:
        self.key = key
        self.terms = terms
        self._values = values
        self._answers = answers or {}
        self._using = using or {}
        self._memory: dict[Any, Any] = {}
        self._computing: list[str] = []
        self._student: Mapping[str, Any] = {}
        self._unaliased = Scope(key, values, answers) if self._using else self

    def with_aliases(self, using: Mapping[str, str]) -> Scope:
        if not using:
            return self
        aliased = Scope(self.key, self._values, self._answers, using, self.terms)
        aliased._unaliased = self
        return aliased

    def for_case(self, arguments: Mapping[str, Any]) -> Scope:
        return Scope(self.key, {**self._values, **arguments}, self._answers, self._using)

    def for_student(self, answers: Mapping[str, Any]) -> Scope:
        """The same scope, with one student's own_ID and accepted_ID, which it never remembers."""
        view = copy.copy(self)
        view._student = answers
        return view

    def remember(self, topic: Any, compute: Callable[[], Any]) -> Any:
        if topic not in self._memory:
            self._memory[topic] = compute()
        return self._memory[topic]

    def knows(self, name: str) -> bool:
        return any(name in names for names in (self._using, self._values, self._answers, self.key))

    def value(self, name: str) -> Any:
        if name in self._using:
            return self._unaliased.value(self._using[name])
        if name in self._values:
            return self._values[name]
        if name in self._answers:
            return self._answers[name]()
        return self.from_key(name)

    def from_key(self, name: str) -> Any:
        """A constant of key.py, or the result of one of its functions."""
        if name not in self.key:
            if name in self._values or name in self._answers:
                return self.value(name)
            raise KeyFault(f"nothing is called {name!r}.{nearest(name, [*self._values, *self.key])}")
        if not callable(self.key[name]):
            return self.key[name]
        if name in self._computing:
            raise KeyFault(f"{name} needs itself: {' → '.join([*self._computing, name])}")
        self._computing.append(name)
        try:
            return self.remember(name, lambda: self.for_student({}).call(self.key[name]))
        finally:
            self._computing.pop()

    def call(self, function: str | Callable[..., Any], /, **supplied: Any) -> Any:
        """Call a function of key.py. `supplied` values go to the parameters that ask for them."""
        bound = self.bind(function, **supplied)
        with np.errstate(all="ignore"):
            result = bound()
            return list(result) if inspect.isgenerator(result) else result

    def bind(self, function: str | Callable[..., Any], /, **supplied: Any) -> Callable[[], Any]:
        target = self.key[function] if isinstance(function, str) else function
        supplied = {**self._student, **supplied}
        arguments = {}
        for name, required in parameters(target).items():
            if name in supplied:
                arguments[name] = _private_copy(supplied[name])
            elif required or self.knows(name):
                arguments[name] = _private_copy(self.value(name))
        return functools.partial(target, **arguments)
