"""Follow-through: whether a formula is made from a student's earlier one as the answer is from the
author's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import substitute
from grader.maths.algebra.comparison import is_equal
from grader.maths.algebra.effort import unfolded
from grader.maths.algebra.instances import World
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError

# From an earlier formula and a later one, two terms that are equal if the later is made from the earlier.
_Link = Callable[[Term, Term], tuple[Term, Term]]
_MOST_PARTS = 60


def follows(given: Term, own: Term, wanted: Term, earlier: Term, world: World) -> bool:
    """Whether `given` is to the student's `own` as `wanted` is to the right `earlier` formula."""
    if own.shape != earlier.shape or given.shape != wanted.shape or not (own.symbols and given.symbols):
        return False
    return any(_holds(link, own, given, world) for link in _links(earlier, wanted, world))


def _holds(link: _Link, earlier: Term, later: Term, world: World) -> bool:
    try:
        return is_equal(*link(earlier, later), world)
    except MathsError:
        return False


@lru_cache(maxsize=256)
def _links(earlier: Term, later: Term, world: World) -> tuple[_Link, ...]:
    return tuple(link for link in _guesses(earlier, later) if _holds(link, earlier, later, world))


def _guesses(earlier: Term, later: Term) -> Iterator[_Link]:
    for variable in unfolded(earlier).symbols:
        for order in (1, 2):
            yield partial(_differentiates, variable, order, t.ONE)
            yield partial(_differentiates, variable, order, t.number(-1))
        if variable.shape == later.shape and variable not in later.free:
            yield partial(_solves, variable, 0)
            yield partial(_solves, variable, 1)
    parts = (part for part in t.subterms(later) if part.shape == earlier.shape and part.symbols)
    for part, _ in zip(parts, range(_MOST_PARTS), strict=False):
        yield partial(_contains, later, part)


def _derived(term: Term, variable: t.Symbol, order: int) -> Term:
    for _ in range(order):
        term = shapes.derivative(term, variable)
    return term


def _differentiates(
    variable: t.Symbol, order: int, sign: Term, earlier: Term, later: Term
) -> tuple[Term, Term]:
    return later, t.Multiply(sign, _derived(earlier, variable, order))


def _solves(variable: t.Symbol, order: int, earlier: Term, later: Term) -> tuple[Term, Term]:
    """The earlier formula, or its gradient, is zero at the later one, and is not zero everywhere."""
    equation = _derived(earlier, variable, order)
    if variable not in unfolded(earlier).free:
        raise MathsError("It does not depend on the variable")
    return t.ZERO, t.Call("", (variable,), equation, (later,))


def _contains(wanted: Term, part: Term, earlier: Term, later: Term) -> tuple[Term, Term]:
    return later, substitute(wanted, {part: earlier})
