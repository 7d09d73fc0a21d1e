"""What a graded handout shows, in which each question looks for its own secrets."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Example(NamedTuple):
    arguments: tuple[Any, ...]
    output: Any


def _is_telling(value: Any) -> bool:
    """Single numbers are equal by chance too often."""
    return isinstance(value, np.ndarray) and value.dtype.kind in "if" and value.size > 1


def _same(one: Any, other: Any) -> bool:
    if not (_is_telling(one) and _is_telling(other)):
        return False
    return one.squeeze().shape == other.squeeze().shape and np.allclose(
        one.squeeze(), other.squeeze(), 0, 1e-6
    )


@dataclass(frozen=True)
class Disclosed:
    givens: Mapping[str, Any]
    inserted: set[str]  # the names whose values the prose shows
    examples: Mapping[str, Sequence[Example]]  # by question

    def places_of(self, answer: Any) -> Iterator[str]:
        yield from (
            f"the given {name} is its answer" for name, given in self.givens.items() if _same(given, answer)
        )
        for name, examples in self.examples.items():
            results = [one.output for one in examples if self._are_givens(one.arguments)]
            parts = [part for one in results for part in (one if isinstance(one, tuple) else [one])]
            if any(_same(part, answer) for part in parts):
                yield f"a public case of {name} gives its answer away"

    def _are_givens(self, arguments: Sequence[Any]) -> bool:
        return any(_same(argument, given) for argument in arguments for given in self.givens.values())
