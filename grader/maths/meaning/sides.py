"""One side of a relation in a student's text, with each way to read it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import count, islice, permutations
from typing import NamedTuple

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import checked, substitute
from grader.maths.algebra.comparison import is_equal
from grader.maths.algebra.instances import World
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError, TooLarge
from grader.maths.meaning.defining import Head, defined, head_of
from grader.maths.meaning.reader import meaning
from grader.maths.meaning.setting import Setting
from grader.maths.notation.choices import Choices, readings
from grader.maths.notation.passages import Stretch
from grader.maths.notation.tokens import Token

_MOST_PAIRS = 40


class Sense(NamedTuple):
    term: Term
    strained: bool = False  # it goes against convention, so it may not be what was meant


def _moved(tokens: Sequence[Token], by: int) -> tuple[Token, ...]:
    moved = []
    for kind, value, start, end, inside in tokens:
        closing = kind == "LANGLE" and value.isdigit()  # a plain < holds the position of its >
        value = str(int(value) - by) if closing else value
        moved.append(Token(kind, value, start - by, end - by, inside and _moved(inside, by)))
    return tuple(moved)


@dataclass(frozen=True)
class _Written:
    """Equal to the same formula at another place in a text."""

    from_start: tuple[Token, ...]
    tokens: tuple[Token, ...] = field(compare=False)


@lru_cache(maxsize=1024)
def _usual(written: _Written, setting: Setting) -> tuple[Sense, bool]:
    """The first reading, and whether there may be others.

    Classmates write many of the same formulas. An error is not remembered, since it has a position.
    """
    tried: list[Choices] = []

    def read(choices: Choices) -> Term:
        tried.append(choices)
        return meaning(written.tokens, setting, choices)

    return Sense(*next(readings(read))), bool(tried[0].met)


class Side:
    """Readings after the first are made only when they are asked for. With none, `error` says why."""

    def __init__(self, tokens: Sequence[Token], setting: Setting) -> None:
        self.tokens = tuple(tokens)
        self.start, self.end = (tokens[0].start, tokens[-1].end) if tokens else (0, 0)
        self.error: MathsError | None = None
        self._equal_to: Side | None = None
        self._more: Iterator[tuple[Term, bool]] = iter(())
        try:
            usual, has_others = _usual(_Written(_moved(self.tokens, self.start), self.tokens), setting)
        except TooLarge:
            raise
        except MathsError as error:
            self._senses, self.error = list[Sense](), error
            return
        self._senses = [usual]
        if has_others:
            self._more = islice(readings(lambda choices: meaning(tokens, setting, choices)), 1, None)

    @staticmethod
    def of(term: Term) -> Side:
        """One whose meaning is settled."""
        side = Side((), Setting())
        side.error, side._senses = None, [Sense(term)]
        return side

    def __iter__(self) -> Iterator[Sense]:
        for place in count():
            if place == len(self._senses):
                if not (found := next(self._more, None)):
                    return
                self._senses.append(Sense(*found))
            yield self._senses[place]

    @property
    def term(self) -> Term:
        """The usual reading, or the one that was preferred."""
        if self.error:
            raise self.error
        return self._senses[0].term

    def prefer(self, term: Term, equal_to: Side | None = None) -> None:
        self._senses.sort(key=lambda sense: sense.term is not term)
        self._equal_to = equal_to or self._equal_to

    def consistent(self, world: World) -> Iterator[Sense]:
        """Its readings that keep the step before it true: one side cannot mean two things."""
        for sense in self:
            before = self._equal_to
            if (
                not before
                or sense.term is self.term
                or any(is_equal(sense.term, each.term, world) for each in before)
            ):
                yield sense


def pairings(left: Side, right: Side, world: World) -> Iterator[tuple[Term, Term, Term, Term]]:
    """Each two readings, the usual ones first, and the same two arranged so that they can be compared."""
    pairs = ((one.term, other.term) for one in left.consistent(world) for other in right)
    for one, other in islice(pairs, _MOST_PAIRS):
        for form in reversed([*arrangements(other, one)]):
            yield one, other, shapes.fitted(one, form.shape), form
        if one.indices and not other.indices and (whole := next(arrangements(one, other))) is not one:
            yield one, other, whole, other


def arrangements(term: Term, like: Term) -> Iterator[Term]:
    """`term` as it is, with the free indices of `like` for its own, or as the matrix of those entries."""
    term = shapes.fitted(term, like.shape)
    own, sizes = term.indices, [size for size in like.shape if size != "1"]
    if not own or set(own) <= set(like.indices):
        yield term
        return
    if len(own) <= 2 and len(own) == len(like.indices):
        for order in permutations(like.indices):
            if [index.size for index in order] == [index.size for index in own] and not set(own) & set(order):
                yield substitute(term, dict(zip(own, order, strict=True)))
                break
    elif term.is_scalar and not like.indices and len(own) == len(sizes):
        for order in permutations(own):
            if [index.size for index in order] == sizes:
                yield checked(shapes.assembled(term, order))
                break
    yield term


def new_head(tokens: Sequence[Token], setting: Setting) -> Head | None:
    """The name that these tokens would define, if they are one and it has no meaning yet."""
    head = head_of(tokens, setting.names) if 0 < len(tokens) < 12 else None
    if head is None or head.name in (*setting.names, "I") or head.name.rstrip("'") in setting.functions:
        return None
    return head if len(tokens) == 1 or Side(tokens, setting).error else None


def with_definition(stretch: Stretch, setting: Setting) -> Setting | None:
    """The setting after `z = …`, or None if the stretch gives no meaning to a new name."""
    head = new_head(stretch.sides[0], setting) if stretch.is_equation else None
    for side in stretch.sides[1:] if head else ():
        try:
            assert head is not None
            return defined(head, side, setting)
        except TooLarge:
            raise
        except MathsError:
            continue
    return None


_ESTIMATES = ("", "_ML", "_MLE", "_MAP", "_opt", "_OLS", "_LS", "_ridge", "_min", "_max")


def for_working(setting: Setting, *subjects: Term, optimised: t.Symbol | None = None) -> Setting:
    """What working on `subjects` may take for granted: their variable, their indices, and parameters'
    letters.

    θ̂, θ* and θ_MLE, unless they are declared, are the variable that is being optimised.
    """
    from grader.maths.meaning.declaring import head_named, with_habits
    from grader.maths.meaning.defining import usual_call

    parts = list(t.subterms(*subjects))
    variables = [part.variable for part in parts if isinstance(part, t.Derivative)]
    variable = optimised or next(iter(variables), None)
    parameters = [own for function in setting.functions.values() for own in usual_call(function).parameters]
    dummies = {own.name: own for own in parameters if own.name not in setting.values}
    aliases: dict[str, Term] = {}
    for accent, low in (
        ((accent, low) for accent in ("", "\u0302") for low in _ESTIMATES) if optimised else ()
    ):
        assert optimised is not None
        if "_" not in optimised.name:
            name = head_named(optimised.name + accent).name + low
            aliases |= {name: optimised, f"{name}*": optimised}
    free = {index.name: index.size for subject in subjects for index in subject.indices}
    setting = replace(
        with_habits(setting, *subjects),
        values={**aliases, **dummies, **setting.values},
        dummies=tuple(dummies.values()),
        free=frozenset(free),
        variable=variable.of if isinstance(variable, t.Entry) else variable,
    )
    return replace(setting, habits={**setting.habits, **free})
