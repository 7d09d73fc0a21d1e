"""True lines that bring a goal no nearer: the goal moved about, or one of its sides in disguise."""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby

from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import gist, restates, unfolded
from grader.maths.algebra.terms import ONE, Term
from grader.maths.proofs.products import factors, summands

Link = tuple[Term, Term]
_MULTIPLES = (ONE, t.TWO, t.Divide(ONE, t.TWO))


def is_rearranged(link: Link, goal: Link) -> bool:
    """Whether it is the goal with terms taken to the other side, or divided through by a factor."""
    if t.widest(*link) != t.widest(*goal):
        return False
    wanted = t.Add((goal[0], t.Negative(goal[1])))
    ways = [*(link, link[::-1])]
    ways += [(one.top, t.Multiply(one.bottom, other)) for one, other in ways if isinstance(one, t.Divide)]
    gaps = (t.Multiply(by, t.Add((one, t.Negative(other)))) for one, other in ways for by in _MULTIPLES)
    return not restates(*goal) and any(restates(gap, wanted) for gap in gaps)


def is_detour(middle: Term, goal: Link) -> bool:
    """Whether it is a side of the goal but for signs, powers and the like, or with a variance defined."""
    turning = any(isinstance(each, t.Transpose) for each in goal)  # then transposes are the work
    sides = [form for each in goal for form in (each, *_defined(unfolded(each)))]
    return _outline(unfolded(middle), turning) in {_outline(unfolded(each), turning) for each in sides}


def _defined(term: Term) -> list[Term]:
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
        case t.Transpose(of) if not turning and of.is_square:
            return inner(of)
        case t.Power(t.Norm(of, "2"), t.TWO) if of.is_vector:
            return inner(t.Multiply(t.Transpose(of), of))
        case t.Norm(of) if of.is_scalar:
            return inner(of)
        case t.Power(base, t.TWO) if term.is_scalar:
            return f"({inner(base)} {inner(base)})"
        case t.Add():
            names = sorted(inner(part) for _, part in summands(term) if not isinstance(part, t.Number))
            return names[0] if len(names) == 1 else f"[{'+'.join(names)}]"
        case t.Multiply():
            parts = [each for each in factors(term) if not isinstance(each, t.Identity)] or [term.left]
            runs = groupby((inner(each), each.is_square) for each in parts)
            names = [name for (name, square), run in runs for _ in ([0] if square else run)]
            return names[0] if len(names) == 1 else f"({' '.join(names)})"
    return (
        f"{type(term).__name__}{getattr(term, 'name', '')}({','.join(map(inner, term.parts))})"
        if term.parts
        else gist(term)
    )
