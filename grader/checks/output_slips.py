"""How a function's wrong outputs stand to the right ones, in all of the cases that it fails."""

from __future__ import annotations

import numbers
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from grader.checks import outputs, patterns
from grader.checks.arrays import Array, within
from grader.model import Finding

_MEAN_OR_SUM = "Is it a sum or a mean that is asked for, and over what?"


class Pair(NamedTuple):
    given: Array
    right: Array
    arguments: Mapping[str, Any]
    public: bool


def is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def sizes(arguments: Mapping[str, Any]) -> dict[str, int]:
    found: dict[str, int] = {}
    for name, value in arguments.items():
        shape = (len(value),) if isinstance(value, list) else getattr(value, "shape", ())
        words = (
            ("the length of",) if len(shape) == 1 else ("the number of rows of", "the number of columns of")
        )
        found |= {f"{what} {name}": size for what, size in zip(words, shape, strict=False)}
    return found


def _factors(arguments: Mapping[str, Any]) -> Iterator[tuple[str, str, float]]:
    """Each as what was done, a hint, and its value in this case."""
    for words, n in sizes(arguments).items():
        if n > 1:
            yield f"multiplied by {words}", _MEAN_OR_SUM, n
            yield f"divided by {words}", _MEAN_OR_SUM, 1 / n
            yield f"multiplied by twice {words}", _MEAN_OR_SUM, 2 * n
            yield f"multiplied by half {words}", _MEAN_OR_SUM, n / 2
            yield f"divided by twice {words}", _MEAN_OR_SUM, 1 / (2 * n)
            for words_for, factor in (("n/(n − 1)", n / (n - 1)), ("(n − 1)/n", (n - 1) / n)):
                yield f"multiplied by {words_for}, where n is {words}", "Is the divisor n or n − 1?", factor
    for name, value in arguments.items():
        if is_number(value) and value:
            yield f"multiplied by {name}", f"Follow {name} through your code.", value
            yield f"divided by {name}", f"Follow {name} through your code.", 1 / value


def slip(pairs: Sequence[Pair], tolerance: float) -> Finding | None:
    """The simple slip that all the pairs share."""

    def margin(pair: Pair) -> float:
        return outputs.margin(pair.right, tolerance)

    def holds(pair: Pair, factor: float) -> bool:
        return within(pair.given, factor * pair.right, outputs.margin(pair.given, tolerance))

    found = [patterns.pattern(pair.given, pair.right, margin(pair)) for pair in pairs]
    # One entry alone cannot show most patterns, so it does not count against them.
    slips = {one for one, pair in zip(found, pairs, strict=True) if pair.given.size > 1} or set(found)
    common = slips.pop() if len(slips) == 1 else None
    if any(pair.given.shape != pair.right.shape for pair in pairs) or (
        common and common.code == "off-by-sign"
    ):
        return common
    fitting = [
        [(words, hint) for words, hint, k in _factors(pair.arguments) if holds(pair, k)] for pair in pairs
    ]
    telling = len(pairs) > 1 or pairs[0].given.size > 1 or not common
    for words, hint in fitting[0] if telling else ():
        if all((words, hint) in others for others in fitting):
            return Finding("off-by-factor", f"This is the right result {words}.", hint)
    if common and common.code != "one-wrong-entry":
        return common
    return _across_cases(pairs, tolerance) or _one_place(pairs, tolerance)


def _across_cases(pairs: Sequence[Pair], tolerance: float) -> Finding | None:
    """Single numbers show a pattern when they are put side by side."""
    if len(pairs) < 2 or any(pair.given.size != 1 for pair in pairs):
        return None
    given, right = np.array([(pair.given.item(), pair.right.item()) for pair in pairs]).T
    found = patterns.pattern(given, right, outputs.margin(right, tolerance)) if np.ptp(right) else None
    if found and found.code == "off-by-constant":
        return replace(found, message="A constant was added to the result.")
    return found if found and found.code == "off-by-factor" else None


def _one_place(pairs: Sequence[Pair], tolerance: float) -> Finding | None:
    """The one entry, row or column that is wrong each time. Of hidden cases, only first and last are told."""

    def places(pair: Pair) -> set[str]:
        wrong = np.abs(pair.given - pair.right) > outputs.margin(pair.right, tolerance)
        if wrong.ndim == 1:
            lines: dict[str, Any] = {"entry": wrong}
        elif wrong.ndim == 2:
            lines = {"row": wrong.any(axis=1), "column": wrong.any(axis=0)}
        else:
            return set()
        found = set()
        for word, marks in lines.items():
            if len(marks) > 1 and np.count_nonzero(marks) == 1:
                place = int(np.argmax(marks))
                found |= {f"one {word}", f"{word} {place + 1}", *[f"the first {word}"] * (place == 0)}
                found |= {f"the last {word}"} if place == len(marks) - 1 else set()
        if wrong.ndim == 2 and wrong.size > 1:
            found |= {"one entry"} if np.count_nonzero(wrong) == 1 else set()
            found |= {"the diagonal"} if wrong.sum() > 1 and wrong.sum() == np.trace(wrong) else set()
        return found

    shared = set.intersection(*([places(pair) for pair in pairs if pair.given.size > 1] or [set()]))
    if not any(pair.public for pair in pairs):
        shared = {place for place in shared if not place[-1].isdigit()}
    if not shared:
        return None
    place = min(shared, key=lambda one: (not one.startswith("the"), one.startswith("one"), one))
    code = "one-wrong-entry" if "entry" in place else "one-wrong-row"
    hint = "Is it treated differently from the others, as an intercept or the end of a loop may be?"
    return Finding(code, f"Only {place} is wrong.", hint)
