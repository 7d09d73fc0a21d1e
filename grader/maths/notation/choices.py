"""Where notation has two readings, the reader picks one here, and is then run again for the others."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge

_T = TypeVar("_T")


@dataclass
class Choices:
    picks: dict[Hashable, int] = field(default_factory=dict)
    met: dict[Hashable, int] = field(default_factory=dict)  # how many ways each place could be read
    strained: bool = False  # whether a pick goes against convention, so that it may not be what was meant
    one_number: bool = False  # the text is known to be one, so it holds no list

    def pick(self, place: Hashable, ways: int = 2, *, strained: bool = False) -> int:
        """0 is the usual reading. One `place` gets the same pick throughout a text."""
        self.met.setdefault(place, ways)
        picked = self.picks.get(place, 0)
        self.strained |= strained and picked > 0
        return picked


def readings(read: Callable[[Choices], _T]) -> Iterator[tuple[_T, bool]]:
    """Each reading that has a meaning, the most usual first, and whether it is strained.

    If there is none, this raises what the usual reading raised.
    """
    waiting: deque[dict[Hashable, int]] = deque([{}])
    tried: set[frozenset[tuple[Hashable, int]]] = set()
    errors: list[MathsError] = []
    found: list[_T] = []
    for _ in range(limits.READINGS):
        if not waiting:
            break
        choices = Choices(waiting.popleft())
        try:
            if (reading := read(choices)) not in found:
                found.append(reading)
                yield reading, choices.strained
        except TooLarge:
            if not found:
                raise
        except MathsError as error:
            errors.append(error)
        for place, ways in choices.met.items():
            for way in range(1, ways) if place not in choices.picks else ():
                picks = {**choices.picks, place: way}
                if (key := frozenset(picks.items())) not in tried:
                    tried.add(key)
                    waiting.append(picks)
    if not found:
        raise errors[0]
