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
from grader.maths.proofs.kernel import Claim, Kernel, Needs, rule, symbols_in, terms_of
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


@rule
def lowest(kernel: Kernel, claim: Claim) -> Needs | None:
    """The function is no lower anywhere else. Nothing may be given or supposed of its variable."""
    if not isinstance(claim, Minimum):
        return None
    own = claim.function.parameters[0]
    if any(own in symbols_in(each) for each in (*kernel.world.hypotheses, Relation("=", claim.point, ZERO))):
        return None
    return Needs([Relation("≥", claim.function, at(claim.function, claim.point))], unsupposed=[own])


def derivatives(goal: Claim, *, second: bool) -> list[Term]:
    """What "the gradient" or "the Hessian" may mean in a proof of it."""
    if not isinstance(goal, Convex | Minimum):
        return []
    function = _as_declared(goal.function)
    return [hessian(function) if second else t.Derivative(function.body, function.parameters[0])]


def _as_declared(function: t.Call) -> t.Call:
    """Without the minus that makes a maximum a minimum."""
    body = function.body.of if isinstance(function.body, t.Negative) else function.body
    return t.Call(function.name, function.parameters, body, function.arguments)


def _has_hessian(search: Search, goal: Convex) -> bool:
    """Whether the student worked the second derivative out."""
    second, links = (
        hessian(goal.function),
        (terms_of(fact.claim) for fact in search.stated if is_equation(fact.claim)),
    )
    return any(
        _has_derivative(one)
        and not _has_derivative(other)
        and any(search.kernel.equal(other, each) for each in (second, t.Negative(second)))
        for link in links
        for one, other in (link, link[::-1])
    )


def _has_derivative(term: Term) -> bool:
    return any(isinstance(part, t.Derivative) for part in t.subterms(term))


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
    # The point may also be put into the derivative, and found to make it zero.
    tried = any(ZERO in terms_of(each) and goal.point in t.subterms(each.gap) for each in equations)
    plain = (each for each in worked if variable in each.free and not _has_derivative(each))
    return ((solved and reached) or tried) and any(
        is_slope(each, goal.function, kernel.world.including(each)) for each in plain
    )


def tactics(search: Search, claim: Claim, depth: int) -> Iterator[Move]:
    if isinstance(claim, Convex):
        yield Move(curvature, cost=0, shown=_has_hessian(search, claim))
    if isinstance(claim, Minimum) and any(
        getattr(fact.claim, "sign", "") in ("≥", "≤") for fact in search.stated
    ):
        yield Move(lowest, cost=0)
    if isinstance(claim, Minimum) and is_solved(search, claim):
        yield Move(stationary, shown=True)


def _is_convex(said: Spoken) -> list[Claim]:
    aimed = [each for each in said.goals if isinstance(each, Convex | Minimum)]
    subject = said.term("f") or (aimed[0].function if aimed else None)
    variable = aimed[0].function.parameters[0] if aimed else None
    if not (subject and variable and subject.is_scalar):
        raise LookupError("no such statement")
    body = t.Negative(subject) if "concave" in said.words("q") else subject
    function = t.Call("f", (variable,), body, (variable,))
    if "strictly" not in said.words("q"):
        return [Convex(function)]
    second, said.guessed = hessian(function), True  # that is enough for it, and more than it needs
    return [Convex(function), positive(second) if second.is_scalar else Property("positive definite", second)]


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
    functions = [each.function for each in said.goals if isinstance(each, Convex | Minimum)]
    return _as_declared(functions[0])


def _vanishes_at(said: Spoken) -> list[Claim]:
    function, (subject, *_) = _function(said), said.subjects("x")
    point = (said.relation("at") or ("=", said.subjects("at")[0]))[1]
    if point.shape != function.parameters[0].shape:
        raise LookupError("a point")
    return [Relation("=", at(function, point, subject), ZERO)]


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
_FUNCTION = (
    r"TERM|IT|(?:the|this|our) (?:(?:loss|objective|cost|likelihood) )?"
    r"(?:function|loss|objective|cost|likelihood|problem)"
)
PHRASES: list[Phrase] = [
    phrase(
        rf"(?P<f>{_FUNCTION}) IS (?:a )?(?P<q>(?:strictly )?(?:convex|concave))(?: function)?"
        r"(?: (?:in|of) TERM)?",
        _is_convex,
    ),
    phrase(
        r"(?P<x>TERM|IT|(?:the|this) (?:(?:critical|stationary) )?point) "
        r"(?:IS (?:a|the|its) (?:(?:global|unique) )*)?"
        rf"(?P<q>minimum|maximum|m(?:in|ax)imi[sz]e[rs])(?: (?:of )?(?:{_FUNCTION}))?",
        _is_optimum,
    ),
    phrase(rf"(?:the|its) second (?:partial )?derivative{_OF} IS {SIGN}", _curves),
    phrase(rf"(?:the|its) hessian(?: matrix)?{_OF} IS (?P<q>psd|pd)", _curves),
    phrase(
        rf"(?:the|its) (?:derivative|gradient){_OF} (?:IS (?:equal to )?(?:zero|ZERO)|vanishes)", _is_flat
    ),
    phrase(r"(?P<x>TERM|IT|SUM) (?:vanishes|IS (?:zero|ZERO)) at (?P<at>TERM|RELATION)", _vanishes_at),
    known(
        r"(?:a|any|every) (?:stationary|critical) point of a convex function IS (?:a|the) "
        r"(?:global )?minimum",
        r"(?:the )?(?:log|logarithm) is (?:a |an )?(?:strictly )?(?:increasing|monotone|monotonic)"
        r"(?: function)?",
    ),
]
