"""Equations: of matrices, sums, derivatives and expectations alike, since the evaluator decides them all."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import substitute
from grader.maths.algebra.effort import unfolded
from grader.maths.algebra.instances import World
from grader.maths.algebra.shapes import multiplies
from grader.maths.algebra.statements import Eigenvalue, Property, Relation
from grader.maths.algebra.terms import ZERO, Term
from grader.maths.proofs.kernel import Claim, Kernel, Needs, oriented, rule
from grader.maths.proofs.products import Product, coefficients, flipped, product_of, products
from grader.maths.proofs.search import DEPTH, Move, Search, is_equation

Use = tuple[Relation, Term]  # an equation, and a context with a hole for either of its sides
_MOST_USES = 20
_MOST_EQUATIONS = 6
_SEARCH_COST = 10  # in rules tried
_ROUNDS = 3


def hole(equation: Relation) -> t.Symbol:
    return t.variable("#hole", equation.gap.shape)


def _filled(use: Use) -> Term:
    """The context at the equation's left side, less the same at its right: zero if the equation holds."""
    equation, context = use
    sides = (
        side if side.shape == equation.gap.shape else t.Multiply(side, t.Ones(equation.gap.shape))
        for side in (equation.left, equation.right)
    )
    left, right = (t.Call("", (hole(equation),), context, (side,)) for side in sides)
    return t.Add((left, t.Negative(right)))


@rule
def identity(kernel: Kernel, claim: Claim) -> Needs | None:
    return (
        Needs()
        if isinstance(claim, Relation) and claim.sign == "=" and kernel.equal(claim.left, claim.right)
        else None
    )


@rule
def combination(kernel: Kernel, claim: Claim, uses: Sequence[Use]) -> Needs | None:
    """Equals may be put for equals, and equations added up."""
    if not (isinstance(claim, Relation) and claim.sign == "=" and all(each.sign == "=" for each, _ in uses)):
        return None
    holds = kernel.equal(claim.left, t.Add((claim.right, *map(_filled, uses))))
    return Needs([equation for equation, _ in uses]) if holds else None


@rule
def cancellation(kernel: Kernel, claim: Claim, factor: Term) -> Needs | None:
    """Of a number or a vector that is not zero, or of a matrix with independent columns."""
    if not (isinstance(claim, Relation) and claim.sign == "="):
        return None
    if not factor.is_scalar and factor.shape[1] != claim.gap.shape[0]:
        return None
    regular = Relation("≠", factor, ZERO) if factor.shape[1] == "1" else Property("full column rank", factor)
    return Needs([Relation("=", t.Multiply(factor, claim.gap), ZERO), regular])


@lru_cache(maxsize=4096)
def uses_for(gap: Term, equations: tuple[Relation, ...], world: World) -> list[Use] | None:
    """How `gap` is zero by `equations`: each is tried wherever one of its products occurs."""
    uses: dict[Use, None] = {}
    for equation in equations:
        own = hole(equation)
        uses |= {(equation, form): None for form in (own, t.Transpose(own)) if form.shape == gap.shape}
        if own.is_vector and gap.is_scalar:  # entry by entry
            entries = (t.Entry(own, index, None, "") for index in gap.indices if index.size == own.shape[0])
            uses |= {(equation, entry): None for entry in entries}
        for side, other in ((equation.left, equation.right), (equation.right, equation.left)):
            whole = unfolded(gap)
            if (
                side.symbols
                and side.shape == own.shape
                and side in t.subterms(whole)
                and not (isinstance(side, t.Symbol) and side in other.free)
            ):
                changed = (
                    t.Call("", (side,), gap, (own,))
                    if isinstance(side, t.Symbol)
                    else substitute(whole, {side: own})
                )
                uses[equation, changed] = None
    uses |= dict.fromkeys(_in_turn(gap, equations))
    waiting, seen = list(products(gap)), set()
    for _ in range(_ROUNDS):
        seen.update(waiting)
        found = (use for each in waiting for equation in equations for use in _occurrences(each, equation))
        fitting = (
            use
            for use in islice(found, 4 * _MOST_USES)
            if use not in uses and use[1].shape == gap.shape and multiplies(use[1])
        )
        new = list(dict.fromkeys(fitting))[: max(0, _MOST_USES - len(uses))]
        uses |= dict.fromkeys(new)
        tried = list(uses)[:_MOST_USES]
        if tried and (weights := coefficients(gap, [*map(_filled, tried)], world)):
            return [
                (equation, t.Multiply(t.number(weight), context))
                for (equation, context), weight in zip(tried, weights, strict=True)
                if weight
            ]
        made = (products(substitute(context, {hole(equation): equation.gap})) for equation, context in new)
        if not (
            waiting := list(dict.fromkeys(each for found in made for each in found if each not in seen))[
                :_MOST_USES
            ]
        ):
            break
    return None


def _in_turn(gap: Term, equations: Sequence[Relation]) -> Iterator[Use]:
    """Each symbol that an equation gives a value, replaced after those before it."""
    for equation in equations:
        name = equation.left
        if (
            isinstance(name, t.Symbol)
            and name in gap.free - equation.right.free
            and name.shape == equation.right.shape
        ):
            yield equation, t.Call("", (name,), gap, (hole(equation),))
            gap = t.Call("", (name,), gap, (equation.right,))


def _occurrences(product: Product, equation: Relation) -> Iterator[Use]:
    numbers, word = product
    for own, part in products(equation.gap):
        if len(part) > len(word):
            continue
        rest = list(numbers)
        for each in own:
            rest.remove(each) if each in rest else None
        if not part and len(rest) < len(numbers) and equation.gap.is_scalar:
            yield equation, product_of([*rest, hole(equation), *word])
        for piece, middle in _both_ways(part, hole(equation)):
            for at in range(len(word) - len(piece) + 1):
                if word[at : at + len(piece)] == piece:
                    yield equation, product_of([*rest, *word[:at], middle, *word[at + len(piece) :]])


@lru_cache(maxsize=4096)
def _both_ways(part: tuple[Term, ...], whole: Term) -> list[tuple[tuple[Term, ...], Term]]:
    """Factors that have the shape of `whole`, with it; and the transposes of both."""
    ways = ((part, whole), (tuple(map(flipped, reversed(part))), t.Transpose(whole)))
    return [
        (piece, one) for piece, one in ways if piece and one.shape == (piece[0].shape[0], piece[-1].shape[1])
    ]


def needed_equations(search: Search) -> list[Relation]:
    """Those that the instances do not meet by themselves."""
    found = [
        fact.claim
        for fact in search.facts
        if is_equation(fact.claim) and fact.by not in ("identity", "combination")
    ]
    return [
        each
        for each in dict.fromkeys(found)
        if isinstance(each, Relation) and not search.kernel.equal(each.left, each.right)
    ]


def tactics(search: Search, claim: Claim, depth: int) -> Iterator[Move]:
    if not (isinstance(claim, Relation) and claim.sign == "="):
        return
    yield Move(identity, cost=0)
    if not (needed := needed_equations(search)):
        return
    world = search.kernel.world
    stated = [
        fact.claim for fact in search.stated if fact.by == "combination" and isinstance(fact.claim, Relation)
    ]
    for equations in (needed, [*stated[-3:], *needed]) if stated else (needed,):
        search.work += _SEARCH_COST
        if uses := uses_for(claim.gap, tuple(equations[-_MOST_EQUATIONS:]), world):
            yield Move(combination, (uses,), cost=0)
    if depth < DEPTH - 1:
        return
    # To cancel is a step of its own, so the equation before it must have been written.
    said = [
        each.gap
        for each in (*stated, *needed)
        if any(fact.claim is each for fact in search.stated) or each in search.assumed
    ]
    vectors = [each.left for each in search.claims(Relation) if each.sign == "≠" and each.right is ZERO]
    for factor in dict.fromkeys((*cancellable(search), *vectors)):
        if factor.is_scalar or factor.shape[1] == claim.gap.shape[0]:
            multiple = t.Multiply(factor, claim.gap)
            parts = [gap for gap in said if gap.shape == multiple.shape]
            if parts and coefficients(multiple, parts, world):
                yield Move(cancellation, (factor,))


def cancellable(search: Search) -> list[Term]:
    found = [oriented(each)[1] for each in search.claims(Relation) if each.sign in "≠<>"]
    found = [
        gap if gap.is_scalar else t.Multiply(t.Transpose(gap), gap) for gap in found if gap.shape[1] == "1"
    ]
    found += [
        each.matrix
        for each in search.claims(Property)
        if each.quality in ("invertible", "full column rank", "positive definite")
    ]
    found += [each.value for each in search.claims(Eigenvalue)]
    found += [
        symbol for symbol in search.kernel.world.symbols if symbol.is_scalar and symbol.domain == "positive"
    ]
    return list(dict.fromkeys(found))
