"""True lines that bring a goal no nearer: the goal moved about, or one of its sides in disguise."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import alike, gist, restates, unfolded
from grader.maths.algebra.instances import World
from grader.maths.algebra.statements import Relation
from grader.maths.algebra.terms import ONE, ZERO, Term
from grader.maths.proofs.kernel import oriented
from grader.maths.proofs.products import factors, summands

Link = tuple[Term, Term]
_MULTIPLES = (ONE, t.TWO, t.Divide(ONE, t.TWO))


def is_rearranged(link: Link, goal: Link) -> bool:
    """Whether it is the goal with terms taken to the other side, or divided through by a factor."""
    if t.widest(*link) != t.widest(*goal):
        return False
    ways = [link, link[::-1]]
    if ZERO not in goal and any(all(map(restates, way, goal)) for way in ways):
        return False  # nothing has moved
    ways += [(one.top, t.Multiply(one.bottom, other)) for one, other in ways if isinstance(one, t.Divide)]
    gaps = (t.Multiply(by, _gap(way)) for way in ways for by in _MULTIPLES)
    return any(
        restates(gap, _gap(goal)) if not restates(*goal) else gist(gap) == gist(_gap(goal)) for gap in gaps
    )


def _gap(link: Link) -> Term:
    return oriented(Relation("=", *link))[1]


def is_detour(middle: Term, goal: Link, world: World) -> bool:
    """Whether it is a side of the goal but for signs, powers and the like, or with a variance defined.

    It is none if it is the other side multiplied out, for then it joins the two.
    """
    if isinstance(goal[0], t.Transpose) and isinstance(goal[1], t.Transpose):
        goal = goal[0].of, goal[1].of
    if ZERO in goal and _is_multiple(middle, _gap(goal)):
        return True
    turning = any(isinstance(each, t.Transpose) for each in goal)  # then transposes are the work
    defining = {*goal[0].parts} != {*goal[1].parts}
    own = {_outline(form, turning) for form in (middle, unfolded(middle))}
    like = [
        any(
            _outline(form, turning) in own
            for form in (each, unfolded(each), *variance_forms(unfolded(each)) * defining)
        )
        for each in goal
    ]
    joins = (
        same and not also and alike(middle, other, world)
        for same, also, other in zip(like, like[::-1], goal[::-1], strict=True)
        if other.shape == middle.shape
    )
    return any(like) and (alike(*goal, world) or not any(joins))


def _is_multiple(whole: Term, part: Term) -> bool:
    mine, theirs = (
        {gist(each.of if isinstance(each, t.Transpose) else each) for each in factors(term)}
        for term in (whole, part)
    )
    return theirs < mine and all(each.shape[0] == "1" or each.shape[1] == "1" for each in factors(whole))


def variance_forms(term: Term) -> list[Term]:
    if not (isinstance(term, t.Covariance) and term.is_scalar):
        return []
    left, right = term.left, term.right
    centred = (t.Add((each, t.Negative(t.Expectation(each)))) for each in (left, right))
    means = t.Multiply(t.Expectation(left), t.Expectation(right))
    return [
        t.Expectation(t.Multiply(*centred)),
        t.Add((t.Expectation(t.Multiply(left, right)), t.Negative(means))),
    ]


@lru_cache(maxsize=4096)
def _outline(term: Term, turning: bool) -> str:
    """Equal for terms that differ only in signs, constants, transposes and repeated factors."""

    def inner(part: Term) -> str:
        return _outline(part, turning)

    match term:
        case t.Negative(of) | t.MatrixPower(of, t.Number()):
            return inner(of)
        case t.Transpose(of) if not turning and "1" not in of.shape:
            return inner(of)
        case t.Power(t.Norm(of, "2"), t.TWO) if of.is_vector:
            return inner(t.Multiply(t.Transpose(of), of))
        case t.Norm(of, "2") if of.is_vector:
            return "√" + inner(t.Multiply(t.Transpose(of), of))
        case t.Function("sqrt", (of,)):
            return "√" + inner(of)
        case t.Power(of, exponent) if shapes.constant(exponent) == Fraction(1, 2):
            return "√" + inner(of)
        case t.Norm(of) if of.is_scalar:
            return inner(of)
        case t.Power(base, t.TWO) if term.is_scalar:
            return f"({inner(base)} {inner(base)})"
        case t.Add():
            random = any(symbol.random for symbol in term.symbols)  # a shift leaves a variance as it is
            names = sorted(
                inner(part) for _, part in summands(term) if not (random and isinstance(part, t.Number))
            )
            return names[0] if len(names) == 1 else f"[{'+'.join(names)}]"
        case t.Multiply():
            parts = [each for each in factors(term) if not isinstance(each, t.Identity)] or factors(term)
            runs = groupby((inner(each), each.is_square) for each in parts)
            names = [name for (name, square), run in runs for _ in ([0] if square else run)]
            return names[0] if len(names) == 1 else f"({' '.join(names)})"
    return (
        f"{type(term).__name__}{getattr(term, 'name', '')}({','.join(map(inner, term.parts))})"
        if term.parts
        else gist(term)
    )
