"""Signs and inequalities. Instances can only refute these, so each needs a rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.effort import gist, restates, unfolded
from grader.maths.algebra.statements import Relation
from grader.maths.algebra.terms import ONE, ZERO, Term
from grader.maths.proofs.kernel import Claim, Kernel, Needs, oriented, rule
from grader.maths.proofs.products import coefficients, factors, flipped, product_of, summands
from grader.maths.proofs.search import DEPTH, Move, Search
from grader.maths.proofs.theories.equations import cancellable, needed_equations

_MOST_PARTS = 16


def positive(term: Term, strict: bool = True) -> Relation:
    return Relation(">" if strict else "≥", term, ZERO)


def signed(claim: Claim) -> tuple[Term, bool] | None:
    """The term that is said not to be negative, in any entry, and whether it is said not to be zero
    either.
    """
    if not isinstance(claim, Relation) or claim.sign in "=≠":
        return None
    sign, gap = oriented(claim)
    return gap, sign == ">"


@rule
def linear(kernel: Kernel, claim: Claim, parts: Sequence[tuple[Fraction, Relation]]) -> Needs | None:
    """A sum of inequalities, each times a positive constant, and of equations."""
    if not (found := signed(claim)) or any(
        each.sign == "≠" or (each.sign != "=" and weight <= 0) for weight, each in parts
    ):
        return None
    if found[1] and not any(each.sign in "<>" for _, each in parts):
        return None
    total = t.Add((ZERO, *(t.Multiply(t.number(weight), oriented(each)[1]) for weight, each in parts)))
    return Needs([each for _, each in parts]) if kernel.equal(found[0], total) else None


@rule
def product(kernel: Kernel, claim: Claim, parts: Sequence[Term]) -> Needs | None:
    if not (found := signed(claim)) or not all(part.is_scalar for part in parts):
        return None
    return (
        Needs([positive(part, found[1]) for part in parts])
        if kernel.equal(found[0], product_of(parts))
        else None
    )


@rule
def square(kernel: Kernel, claim: Claim, root: Term) -> Needs | None:
    """Of a number, or of the length of a vector or a matrix."""
    if not (found := signed(claim)) or not kernel.equal(found[0], t.Power(t.Norm(root, "2"), t.TWO)):
        return None
    return Needs([Relation("≠", root, ZERO)] * found[1])


@rule
def monotone(kernel: Kernel, claim: Claim) -> Needs | None:
    """The sign of a term from its outermost operation."""
    if not (found := signed(claim)):
        return None
    term, strict = found
    match term:
        case t.Number(value):
            return Needs() if value or not strict else None
        case t.Size() | t.Index() | t.Constant() | t.Ones() | t.Function("exp" | "cosh" | "factorial", _):
            return Needs()
        case t.Symbol(_, _, domain):
            return (
                Needs()
                if domain in ("positive", "probability") or (domain in ("count", "binary") and not strict)
                else None
            )
        case t.Add((one, t.Negative(t.Symbol(_, _, domain) | t.Entry(t.Symbol(_, _, domain))))) if one is ONE:
            return Needs() if domain == "probability" or (domain == "binary" and not strict) else None
        case t.Function("abs", (of,)) | t.Norm(of):
            return Needs([Relation("≠", of, ZERO)] * strict) if term.is_scalar or not strict else None
        case t.Indicator():
            return None if strict else Needs()
        case t.Covariance(left, right) if left is right and term.is_scalar:
            return None if strict else Needs()
        case t.Divide(top, bottom):
            return Needs([positive(top, strict), positive(bottom)])
        case t.Power(base, exponent):
            return Needs([positive(base, strict or (shapes.constant(exponent) or 0) <= 0)])
        case (
            t.Function("sqrt", (of,))
            | t.Series("∑" | "∏", _, of)
            | t.Expectation(of)
            | t.Entry(of)
            | t.Transpose(of)
        ):
            return Needs([positive(of, strict)])
        case t.Function("max", (first, *_)):
            return Needs([positive(first, strict)])
        case t.Hadamard(left, right) | t.Cases(_, left, right) if right:
            return Needs([positive(left, strict), positive(right, strict)])
    return None


@rule
def entrywise(kernel: Kernel, claim: Claim) -> Needs | None:
    if not (found := signed(claim)) or not found[0].is_vector or found[0].indices:
        return None
    return Needs([positive(t.Entry(found[0], t.Index("i", found[0].shape[0]), None, ""), found[1])])


@rule
def division(kernel: Kernel, claim: Claim, factor: Term) -> Needs | None:
    """By a positive number."""
    if not (found := signed(claim)) or not factor.is_scalar:
        return None
    return Needs([positive(factor), positive(t.Multiply(factor, found[0]), found[1])])


@rule
def roots(kernel: Kernel, claim: Claim) -> Needs | None:
    """Numbers that are not negative are in the order of their squares."""
    if not (isinstance(claim, Relation) and claim.gap.is_scalar and claim.sign != "≠"):
        return None
    squares = Relation(claim.sign, t.Power(claim.left, t.TWO), t.Power(claim.right, t.TWO))
    return Needs([positive(claim.left, False), positive(claim.right, False), squares])


@rule
def apart(kernel: Kernel, claim: Claim, side: int) -> Needs | None:
    """What is above or below zero, or has a length, is not zero."""
    if not (isinstance(claim, Relation) and claim.sign == "≠"):
        return None
    gap = oriented(claim)[1]
    return Needs(
        [positive(t.Power(t.Norm(gap, "2"), t.TWO) if not side else gap if side > 0 else t.Negative(gap))]
    )


@rule
def vanishing(kernel: Kernel, claim: Claim) -> Needs | None:
    """Only zero has no length."""
    if not (isinstance(claim, Relation) and claim.sign == "="):
        return None
    return Needs([Relation("≤", t.Power(t.Norm(oriented(claim)[1], "2"), t.TWO), ZERO)])


@rule
def pinched(kernel: Kernel, claim: Claim) -> Needs | None:
    """What is neither above nor below is equal."""
    if not (isinstance(claim, Relation) and claim.sign == "="):
        return None
    return Needs([Relation("≥", claim.left, claim.right), Relation("≤", claim.left, claim.right)])


def tactics(search: Search, claim: Claim, depth: int) -> Iterator[Move]:
    if not isinstance(claim, Relation):
        return
    if claim.sign == "≠":
        yield from (Move(apart, (side,), 2) for side in ((1, -1) if claim.gap.is_scalar else (0,)))
    elif claim.sign == "=":
        if ZERO in (claim.left, claim.right) and depth >= DEPTH - 1 and search.assumed:
            side = oriented(claim)[1]
            if side.is_vector or isinstance(side, t.Norm):
                yield Move(vanishing)
            elif side.is_scalar and depth == DEPTH and search.prove(positive(side, False), 0):
                yield Move(pinched, cost=0)
    elif found := signed(claim):
        yield from _by_form(*found)
        if found[0].indices and search.kernel.equal(
            found[0], ONE
        ):  # the length of an orthogonal matrix's column
            yield Move(linear, ([(Fraction(1), positive(ONE))],), 0)
        if depth:
            yield from _by_facts(search, *found, depth)
    if depth == DEPTH and claim.sign not in "=≠" and ZERO not in (claim.left, claim.right):
        yield Move(roots, cost=2)


def _by_form(term: Term, strict: bool) -> Iterator[Move]:
    """Only what is plain as it is written: zᵀXᵀXz is a square once the student has made it (Xz)ᵀ(Xz)."""
    yield Move(monotone, cost=0)
    parts = summands(term)
    for sign, part in list(parts):
        if sign < 0 and (
            other := next((each for each in parts if each[0] > 0 and gist(each[1]) == gist(part)), None)
        ):
            parts.remove(other)
            parts.remove((sign, part))
    if [(1, term)] != parts and all(sign > 0 for sign, _ in parts):
        for at in range(len(parts)) if strict else [-1]:
            yield Move(
                linear,
                ([(Fraction(1), positive(part, place == at)) for place, (_, part) in enumerate(parts)],),
                0,
            )
    match term:
        case t.Call() | t.Entry(t.Call()) if (plain := unfolded(term)) is not term:
            yield Move(linear, ([(Fraction(1), positive(plain, strict))],), 0)
        case t.Add((one, t.Negative(share))) if one is ONE and isinstance(
            quotient := unfolded(share), t.Divide
        ):
            rest = t.Divide(t.Add((quotient.bottom, t.Negative(quotient.top))), quotient.bottom)
            yield Move(linear, ([(Fraction(1), positive(rest, strict))],), 0)
        case t.Power(base, exponent) if (
            (value := shapes.constant(exponent)) and value % 2 == 0 and base.is_scalar
        ):
            root = base.of if isinstance(base, t.Norm) and base.order == "2" else base
            yield Move(square, (root if value == 2 else t.Power(base, t.number(value / 2)),), 0)
        case t.Multiply(left, right) if term.is_scalar:
            yield from _of_a_product(term)
            yield from [Move(square, (right,), 0)] * (
                not left.is_scalar and isinstance(right, t.Multiply | t.Add)
            )
    if term.is_vector:
        yield Move(entrywise, cost=0)


def _numbers(term: Term) -> list[Term]:
    """The factors of a product of numbers, each of which may be a product of vectors."""
    if isinstance(term, t.Multiply) and term.left.is_scalar:
        return [*_numbers(term.left), *_numbers(term.right)]
    return [term]


def _untransposed(number: Term) -> Term:
    return _untransposed(number.of) if isinstance(number, t.Transpose) else number


def _of_a_product(term: t.Multiply) -> Iterator[Move]:
    parts = _numbers(term) if term.left.is_scalar else factors(term)
    if len(parts) == 4 and parts[:2] == parts[2:]:  # (uᵀv)uᵀv
        parts = [product_of(parts[:2])] * 2
    numbers, word = [part for part in parts if part.is_scalar], [part for part in parts if not part.is_scalar]
    if numbers:
        paired: list[Term] = []
        for part in map(_untransposed, [product_of(word)] * bool(word) + numbers):
            forms = {gist(part), *[gist(product_of([*map(flipped, factors(part)[::-1])]))] * (not word)}
            if twin := next((each for each in paired if gist(each) in forms), None):
                paired.remove(twin)
                part = t.Power(part, t.TWO)
            paired.append(part)
        yield Move(product, (paired,), 0)
    elif len(word) > 1:
        yield Move(square, (flipped(word[0]),), 0)


def is_understated(search: Search, term: Term) -> bool:
    """Whoever says only that it is ≥ 0 has not seen that they may not divide by zero."""
    said = {found[1] for fact in search.stated if (found := signed(fact.claim)) and restates(found[0], term)}
    return said == {False}


def _by_facts(search: Search, term: Term, strict: bool, depth: int) -> Iterator[Move]:
    """From known inequalities and equations, and from the parts that the student has written."""
    pool = [each for each in search.claims(Relation) if each.sign not in "=≠"]
    pool = [each for each in pool if each.gap.shape == term.shape]
    if depth >= DEPTH - 2:
        written = (
            part
            for side in reversed(search.written)
            for part in (side, *(part for _, part in summands(side)))
        )
        own = (part for _, part in summands(term))
        for part in list(
            dict.fromkeys(part for part in (*own, *written) if part.shape == term.shape and part is not term)
        )[:_MOST_PARTS]:
            signs = (each for each in (positive(part), positive(part, False)) if search.prove(each, 0))
            pool += [found] if (found := next(signs, None)) else []
    own_symbols = set(expanded(term).symbols)
    equations = [each for each in needed_equations(search) if each.gap.shape == term.shape]
    equations += [
        fact.claim
        for fact in search.stated
        if fact.by == "combination"
        and isinstance(fact.claim, Relation)
        and fact.claim.gap.shape == term.shape
    ]
    pool = sorted(dict.fromkeys(pool), key=lambda each: (each.sign in "≤≥") == strict)
    tries = (
        [[each] for each in pool if own_symbols & {*expanded(each.gap).symbols}]
        if len(pool) > 1 or equations
        else []
    )
    tries += [pool] * bool(pool and equations) + [pool + equations] * bool(pool or equations)
    for known in tries:
        inequalities = sum(each.sign != "=" for each in known)
        if weights := coefficients(
            term, [oriented(each)[1] for each in known], search.kernel.world, inequalities
        ):
            yield Move(linear, ([pair for pair in zip(weights, known, strict=True) if pair[0]],))
    if depth >= DEPTH - 1 and term.is_scalar:
        numbers = [
            each for each in cancellable(search) if each.is_scalar and not is_understated(search, each)
        ]
        yield from (Move(division, (each,)) for each in numbers[:4])
