"""Convexity and optima."""

from __future__ import annotations

from collections.abc import Iterator

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import substitute
from grader.maths.algebra.instances import always_holds, kinks
from grader.maths.algebra.slips import is_slope
from grader.maths.algebra.statements import Convex, Minimum, Property, Relation, at
from grader.maths.algebra.terms import ZERO, Term
from grader.maths.proofs.kernel import Claim, Kernel, Needs, rule
from grader.maths.proofs.reading.phrases import Phrase, Spoken, known, phrase
from grader.maths.proofs.search import Move, Search, is_equation
from grader.maths.proofs.theories.order import positive
from grader.maths.proofs.theories.order_phrases import SIGN, sign_of


def hessian(function: t.Call) -> Term:
    own = function.parameters[0]
    return shapes.derivative(t.Derivative(function.body, own), own)


@rule
def curvature(kernel: Kernel, claim: Claim) -> Needs | None:
    """The second derivative decides, unless the function has a kink, where there is none."""
    if not isinstance(claim, Convex) or claim.function.parameters[0].shape[1] != "1" or kinks(claim.function):
        return None
    second = hessian(claim.function)
    return Needs(
        [positive(second, False) if second.is_scalar else Property("positive semi-definite", second)]
    )


@rule
def stationary(kernel: Kernel, claim: Claim) -> Needs | None:
    """A zero of the gradient is the minimum. As a fair marker does, this takes on trust that the function
    turns the right way, provided that no instance says otherwise.
    """
    if not isinstance(claim, Minimum) or not always_holds(claim, kernel.world):
        return None
    function = claim.function
    slope = t.Derivative(function.body, function.parameters[0])
    return Needs([Relation("=", at(function, claim.point, slope), ZERO)])


def is_solved(search: Search, goal: Minimum) -> bool:
    """Whether the student wrote the derivative out, and solved for the point."""
    kernel, variable = search.kernel, goal.function.parameters[0]
    equations = [
        fact.claim for fact in search.stated if isinstance(fact.claim, Relation) and is_equation(fact.claim)
    ]
    sides = [side for each in equations for side in (each.left, each.right)]
    solved = any(
        variable in (each.left, each.right) or goal.point in (each.left, each.right) for each in equations
    )
    reached = any(side is not goal.point and kernel.equal(side, goal.point) for side in sides)
    worked = [*sides, *(each.gap for each in equations if not kernel.equal(each.left, each.right))]
    if isinstance(goal.point, t.Call):  # one letter for the variable and the optimiser
        worked += [substitute(each, {goal.point: variable}) for each in sides]
    plain = (
        each
        for each in worked
        if variable in each.free and not any(isinstance(part, t.Derivative) for part in t.subterms(each))
    )
    return (
        solved
        and reached
        and any(is_slope(each, goal.function, kernel.world.including(each)) for each in plain)
    )


def tactics(search: Search, claim: Claim, depth: int) -> Iterator[Move]:
    if isinstance(claim, Convex):
        yield Move(curvature, cost=0)
    if isinstance(claim, Minimum) and is_solved(search, claim):
        yield Move(stationary, shown=True)


def _is_convex(said: Spoken) -> list[Claim]:
    aimed = [each for each in said.goals if isinstance(each, Convex | Minimum)]
    subject = said.term("f") or (aimed[0].function if aimed else None)
    variable = aimed[0].function.parameters[0] if aimed else None
    if not (subject and variable and subject.is_scalar):
        raise LookupError("no such statement")
    body = t.Negative(subject) if "concave" in said.words("q") else subject
    return [Convex(t.Call("f", (variable,), body, (variable,)))]


def _is_optimum(said: Spoken) -> list[Claim]:
    aimed = [each for each in said.goals if isinstance(each, Minimum)]
    if not aimed or isinstance(aimed[0].function.body, t.Negative) != any(
        word.startswith("max") for word in said.words("q")
    ):
        raise LookupError("no such statement")
    point = said.term("x")
    return [
        Minimum(
            aimed[0].function,
            point if point and point is not aimed[0].function.parameters[0] else aimed[0].point,
        )
    ]


def _function(said: Spoken) -> t.Call:
    """That of the goal, as it was declared."""
    functions = [each.function for each in said.goals if isinstance(each, Convex | Minimum)]
    function = functions[0]
    body = function.body.of if isinstance(function.body, t.Negative) else function.body
    return t.Call(function.name, function.parameters, body, function.arguments)


def _curves(said: Spoken) -> list[Claim]:
    second, said.guessed = hessian(_function(said)), True
    if said.words("q"):
        return [
            Property("positive definite" if "pd" in said.words("q") else "positive semi-definite", second)
        ]
    sign, bound = sign_of(said)
    if not second.is_scalar:
        raise LookupError("a matrix has no sign")
    return [Relation(sign, second, bound)]


def _is_flat(said: Spoken) -> list[Claim]:
    function, said.guessed = _function(said), True
    return [Relation("=", t.Derivative(function.body, function.parameters[0]), ZERO)]


_OF = r"(?: of (?:TERM|(?:the|this) (?:function|likelihood|loss|objective|cost)))?(?: with respect to TERM)?"
_FUNCTION = r"TERM|IT|(?:the|this|our) (?:(?:loss|objective|cost|likelihood) )?(?:function|loss|objective|cost|likelihood|problem)"
PHRASES: list[Phrase] = [
    phrase(
        rf"(?P<f>{_FUNCTION}) IS (?:a )?(?:strictly )?(?P<q>convex|concave)(?: function)?(?: (?:in|of) TERM)?",
        _is_convex,
    ),
    phrase(
        r"(?P<x>TERM|IT|(?:the|this) (?:(?:critical|stationary) )?point) (?:IS (?:a|the) (?:(?:global|unique) )*)?"
        rf"(?P<q>minimum|maximum|m(?:in|ax)imi[sz]e[rs])(?: (?:of )?(?:{_FUNCTION}))?",
        _is_optimum,
    ),
    phrase(rf"(?:the|its) second (?:partial )?derivative{_OF} IS {SIGN}", _curves),
    phrase(rf"(?:the|its) hessian(?: matrix)?{_OF} IS (?P<q>psd|pd)", _curves),
    phrase(
        rf"(?:the|its) (?:derivative|gradient){_OF} (?:IS (?:equal to )?(?:zero|ZERO)|vanishes)", _is_flat
    ),
    known(
        r"(?:the )?(?:log|logarithm) is (?:a |an )?(?:strictly )?(?:increasing|monotone|monotonic)(?: function)?"
    ),
]
