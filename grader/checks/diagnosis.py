"""Says what holds of a wrong function across its cases, with no authoring. No hidden value is repeated."""

from __future__ import annotations

import itertools
import math
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from grader.checks import notation, output_slips
from grader.checks.cases import Case, Trial
from grader.checks.output_slips import Pair, is_number, sizes
from grader.model import Finding
from grader.sandbox import wire

if TYPE_CHECKING:
    from grader.checks.function import Function

Change = Callable[[Mapping[str, Any]], dict[str, Any]]  # from a case's arguments to those that differ

_MOST_LINES = 300_000  # of Python, that the key's solver may run on an input that its author never chose
_MOST_ENTRIES = 50_000  # in a case that is solved again
_NEARLY = 2e-2
_IRRATIONALS = {
    **{f"√{n}": math.sqrt(n) for n in (2, 3, 5)},
    **{f"1/√{n}": n**-0.5 for n in (2, 3)},
    "π": math.pi,
    "2π": math.tau,
    "π/2": math.pi / 2,
    "√π": math.pi**0.5,
    "e": math.e,
    "ln 2": math.log(2),
    "√(2π)": math.tau**0.5,
    "1/√(2π)": math.tau**-0.5,
    "ln 2π": math.log(math.tau),
    "ln 10": math.log(10),
    "√3/2": math.sqrt(3) / 2,
    "√(2/π)": (2 / math.pi) ** 0.5,
    "1/3": 1 / 3,
    "2/3": 2 / 3,
    "1/6": 1 / 6,
}
_KINDS_OF_INPUT: dict[str, Callable[[Any], Any]] = {
    "is empty": lambda a: a.size == 0,
    "has a single row": lambda a: a.ndim == 2 and len(a) == 1,
    "has a single column": lambda a: a.ndim == 2 and a.shape[1] == 1,
    "is a single number": lambda a: a.size == 1,
    "is a matrix": lambda a: a.ndim == 2,
    "is a vector": lambda a: a.ndim == 1,
    "is not square": lambda a: a.ndim == 2 and a.shape[0] != a.shape[1],
    "has more columns than rows": lambda a: a.ndim == 2 and a.shape[1] > a.shape[0],
    "holds integers, not floats": lambda a: a.dtype.kind in "iu",
    "is 0": lambda a: a.ndim == 0 and a == 0,
    "is not 0": lambda a: a.ndim == 0 and a != 0,
    "is not 1": lambda a: a.ndim == 0 and a != 1,
    "has a negative entry": lambda a: np.any(a < 0),
    "has an entry that is 0": lambda a: np.any(a == 0),
    "has very large entries": lambda a: np.any(np.abs(a) > 300),
    "has equal entries": lambda a: len(np.unique(a)) < a.size,
    "has dependent columns": lambda a: a.ndim == 2 and np.linalg.matrix_rank(a) < a.shape[1],
}


class _TooLong(Exception):
    pass


def _bounded(compute: Callable[[], Any]) -> Any:
    """With a step size of 0 a solver may never end. Lines are counted, so the machine's speed has no say."""
    lines, before = itertools.count(), sys.gettrace()

    def trace(*_: object) -> Any:
        if next(lines) > _MOST_LINES:
            raise _TooLong
        return trace

    sys.settrace(trace)
    try:
        return compute()
    except Exception:
        return None
    finally:
        sys.settrace(before)


def changed_in_place(parameters: Sequence[str], before: Sequence[Any], after: Any) -> list[Finding]:
    if not (isinstance(after, tuple) and len(after) == len(parameters)):
        return []

    def differs(old: Any, new: Any) -> bool:
        return isinstance(old, np.ndarray | list | dict) and repr(wire.encode(old)) != repr(wire.encode(new))

    names = [name for name, old, new in zip(parameters, before, after, strict=True) if differs(old, new)]
    message = f"Your function changes its argument {notation.listing(names)} in place."
    hint = "`a = b` makes no copy, and `-=` changes what the caller gave. Is the old value still needed?"
    return [Finding("changes-its-input", message, hint)] if names else []


class Diagnosis:
    def __init__(self, question: Function, shown: Sequence[Trial], unseen: Sequence[Trial]) -> None:
        self._question, self._shown, self._trials = question, shown, [*shown, *unseen]
        self._failed = [trial for trial in self._trials if not trial.outcome.right]

    def _arguments(self, case: Case) -> dict[str, Any]:
        return dict(zip(self._question.parameters, case.arguments, strict=True))

    def findings(self, source: str) -> list[Finding]:
        if any(trial.value is None for trial in self._failed):
            return list(filter(None, [self._kind_of_input()]))
        by_value = not (self._question.satisfies or self._question.together)
        parts, slip = self._of_outputs() if by_value else (None, None)
        found = (self._rounding(source) if by_value else None) or slip
        if not found or found.code in ("off-by-constant", "one-wrong-entry", "one-wrong-row"):
            found = self._of_arguments() or found
        found = found or (self._nearness() if by_value else None)
        return list(filter(None, [found, parts, None if found else self._kind_of_input()]))

    def _of_outputs(self) -> tuple[Finding | None, Finding | None]:
        """Which of several returned values are wrong; and the slip, where it is in one."""
        question = self._question
        apart = [(_parts(trial.value), _parts(question.right(trial.case)), trial) for trial in self._failed]
        wrong = {
            name
            for given, right, _ in apart
            for name in right
            if not question.agree(given.get(name), right[name], question.tolerance)
        }
        names = list(apart[0][1])
        if not wrong or any(list(right) != names for _, right, _ in apart):
            return None, None
        name = min(wrong, key=names.index)
        pairs = [
            Pair(
                np.asarray(given[name]),
                np.asarray(right[name]),
                self._arguments(trial.case),
                any(trial is one for one in self._shown),
            )
            for given, right, trial in apart
            if not question.agree(given[name], right[name], question.tolerance)
            and all(isinstance(one[name], float | np.ndarray) for one in (given, right))
        ]
        slip = output_slips.slip(pairs, question.tolerance) if pairs else None
        if len(names) == 1:
            return None, slip
        listed = notation.listing(sorted(wrong, key=names.index))
        message = f"Of what it returns, only {listed} {'is' if len(wrong) == 1 else 'are'} wrong."
        slip = slip and Finding(
            slip.code, f"In {name}: {slip.message[0].lower()}{slip.message[1:]}", slip.hint
        )
        return Finding("wrong-part", message) if 1 <= len(wrong) < len(names) <= 9 else None, slip

    def _of_arguments(self) -> Finding | None:
        """Whether it is the right function of other arguments."""
        trials = sorted(
            (one for one in self._trials if one.value is not None), key=lambda one: one.outcome.right
        )
        if any(
            np.size(argument) > _MOST_ENTRIES
            for argument in trials[0].case.arguments
            if isinstance(argument, np.ndarray)
        ):
            return None
        for finding, change in _changes(self._arguments(trials[0].case)):
            fits = (self._is_output_of(trial, finding, change) for trial in trials)
            if next(fits) and False not in fits:
                return finding
        return None

    def _is_output_of(self, trial: Trial, finding: Finding, change: Change) -> bool | None:
        """None where the key has no output for the changed arguments."""
        question, case = self._question, trial.case
        assert case.scope
        scope, arguments = case.scope, self._arguments(case)

        def solve() -> Any:
            return question.clean(scope.for_case(change(arguments)).call(question.answer), case)

        output = scope.remember((finding, question.answer), lambda: _bounded(solve))
        return None if output is None else question.agree(trial.value, output, question.likeness)

    def _is_near(self, tolerance: float) -> bool:
        question = self._question
        return all(question.agree(one.value, question.right(one.case), tolerance) for one in self._failed)

    def _rounding(self, source: str) -> Finding | None:
        for typed in re.findall(r"(?<![\w.])\d?\.\d{2,7}(?![\w.])", source) if self._is_near(_NEARLY) else ():
            unit = 10.0 ** -len(typed.partition(".")[2])
            for name, exact in _IRRATIONALS.items():
                # Its error must be able to account for the difference.
                if abs(float(typed) - exact) < unit and self._is_near(50 * abs(float(typed) / exact - 1)):
                    message = f"This is nearly right, but {typed} is only a rounding of {name}."
                    return Finding("rounded-constant", message, "Let Python work the constant out.")
        return None

    def _nearness(self) -> Finding | None:
        hint = "Look for a rounded number, a call to round, or an iteration that stops too early."
        near = self._is_near(_NEARLY / 10)
        return (
            Finding("nearly-right", "This is right to a few digits, and no further.", hint) if near else None
        )

    def _kind_of_input(self) -> Finding | None:
        """What all the failing cases have, and none of the others."""
        ran = [one for one in self._trials if not (one.reply.failure and one.reply.failure.kind == "skipped")]
        if all(not trial.outcome.right for trial in ran):
            return None
        for (words, test), name in itertools.product(_KINDS_OF_INPUT.items(), self._question.parameters):
            if all(_has(self._arguments(one.case)[name], test) != one.outcome.right for one in ran):
                message = f"It fails on just those cases in which {name} {words}."
                return Finding(
                    "fails-on-a-kind-of-input", message, "Make up a small input of that kind, and try it."
                )
        return None


def _has(argument: Any, test: Callable[[Any], Any]) -> bool:
    try:
        array = np.asarray(argument)
        return array.dtype.kind in "iuf" and array.size <= _MOST_ENTRIES and bool(test(array))
    except ValueError:  # a ragged list
        return False


def _parts(output: Any) -> dict[str, Any]:
    if isinstance(output, dict):
        return {repr(key): value for key, value in output.items()}
    if isinstance(output, tuple):
        return {f"value {number}": value for number, value in enumerate(output, 1)}
    return {"": output}


def _changes(arguments: Mapping[str, Any]) -> Iterator[tuple[Finding, Change]]:
    for name, value in arguments.items():
        ignored = Finding(
            "argument-ignored",
            f"The result is what it would be if {name} were 0.",
            f"Where does {name} enter?",
        )
        if is_number(value) or (
            isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.ndim == 1
        ):
            yield ignored, lambda given, name=name: {name: 0 * given[name]}  # type: ignore[misc]
            ignored = Finding(ignored.code, ignored.message.replace("were 0", "were 1"), ignored.hint)
            yield ignored, lambda given, name=name: {name: 0 * given[name] + 1}  # type: ignore[misc]
        if is_number(value):
            yield from _rescalings(name, arguments)
    for one, other in itertools.combinations(arguments, 2):
        if type(arguments[one]) is type(arguments[other]):
            finding = Finding(
                "arguments-swapped",
                f"The result is right with {one} and {other} exchanged.",
                "Check the order of the parameters.",
            )
            yield finding, lambda given, one=one, other=other: {one: given[other], other: given[one]}  # type: ignore[misc]


def _rescalings(name: str, arguments: Mapping[str, Any]) -> Iterator[tuple[Finding, Change]]:
    def variant(words: str, compute: Callable[[Any, Mapping[str, Any]], Any]) -> tuple[Finding, Change]:
        message = f"The result is what it would be with {words} in place of {name}."
        hint = f"Compare how {name} enters your code with how it enters the question's formula."
        return Finding("argument-rescaled", message, hint), lambda given: {name: compute(given[name], given)}

    for words, function in _OF_A_NUMBER.items():
        yield variant(words.format(name), lambda value, _, function=function: function(value))  # type: ignore[misc]
    for size, (words, function) in itertools.product(sizes(arguments), _WITH_A_SIZE.items()):
        yield variant(
            f"{words.format(name)}, where n is {size},",
            lambda value, given, size=size, function=function: function(value, sizes(given)[size]),  # type: ignore[misc]
        )


_OF_A_NUMBER: dict[str, Callable[[Any], Any]] = {
    "2·{}": lambda value: 2 * value,
    "{}/2": lambda value: value / 2,
    "−{}": lambda value: -value,
    "{}²": lambda value: value**2,
    "√{}": math.sqrt,
    "1/{}": lambda value: 1 / value,
    "{} + 1": lambda value: value + 1,
    "{} − 1": lambda value: value - 1,
}
_WITH_A_SIZE: dict[str, Callable[[Any, int], Any]] = {
    "{}/n": lambda value, n: value / n,
    "n·{}": lambda value, n: n * value,
    "{}/(2n)": lambda value, n: value / (2 * n),
    "2n·{}": lambda value, n: 2 * n * value,
}
