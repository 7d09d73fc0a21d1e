"""The one place where a fact is made.

A rule is a function from a conclusion, and some witnesses, to what that conclusion needs. The kernel makes
the conclusion a fact if it is handed exactly those needs. So whatever reads a proof, or searches for one, may
be as wrong as it likes: to trust a verdict, read this file, the rules in `theories`, and the evaluator.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import expanded, substitute
from grader.maths.algebra.comparison import is_equal
from grader.maths.algebra.instances import World
from grader.maths.algebra.statements import (
    Convex,
    Eigenvalue,
    Independent,
    Minimum,
    Property,
    Relation,
    Statement,
)
from grader.maths.algebra.terms import ZERO, Term


@dataclass(frozen=True)
class Absurd:
    """A contradiction."""


Claim = Statement | Absurd


@dataclass(frozen=True)
class Lemma:
    """It may be cited, with anything of the same shape for each of `letters`."""

    letters: tuple[t.Symbol, ...]
    given: tuple[Statement, ...]
    states: tuple[Statement, ...]


class Needs(NamedTuple):
    premises: Sequence[Claim] = ()
    discharged: Sequence[Claim] = ()  # the first premise may rest on these, and the conclusion does not
    general: Sequence[t.Symbol] = ()  # nothing else may be supposed of these
    unsupposed: Sequence[t.Symbol] = ()  # as `general`, but they may be the theorem's own


Rule = Callable[..., Needs | None]
_R = TypeVar("_R", bound=Rule)
RULES: set[Rule] = set()
_SEAL = object()


def rule(function: _R) -> _R:
    RULES.add(function)
    return function


@dataclass(frozen=True, eq=False)
class Fact:
    """`claim` holds wherever the theorem's hypotheses and `assumptions` do."""

    claim: Claim
    assumptions: frozenset[Claim]
    by: str
    premises: tuple[Fact, ...]
    seal: object

    def __post_init__(self) -> None:
        if self.seal is not _SEAL:
            raise TypeError("Only the kernel makes a fact")


def terms_of(claim: Claim) -> tuple[Term, ...]:
    match claim:
        case Relation(_, left, right):
            return left, right
        case Property(_, matrix) | Convex(matrix):
            return (matrix,)
        case Eigenvalue(matrix, value, vector):
            return (matrix, value, vector) if vector else (matrix, value)
        case Minimum(function, point):
            return function, point
        case Independent(terms):
            return terms
    return ()


def with_terms(claim: Claim, change: Callable[[Term], Term]) -> Claim:
    match claim:
        case Relation(sign, left, right):
            return Relation(sign, change(left), change(right))
        case Property(quality, matrix):
            return Property(quality, change(matrix))
        case Eigenvalue(matrix, value, vector):
            return Eigenvalue(change(matrix), change(value), vector and change(vector))
    return claim


def symbols_in(claim: Claim) -> set[t.Symbol]:
    return {symbol for term in terms_of(claim) for symbol in expanded(term).symbols}


def oriented(relation: Relation) -> tuple[t.Sign, Term]:
    """As =, ≠, > or ≥, between one term and zero."""
    sign, left, right = relation.sign, relation.left, relation.right
    if sign in "<≤":
        sign, left, right = ">" if sign == "<" else "≥", right, left
    return sign, left if right is ZERO else t.Negative(right) if left is ZERO else t.Add(
        (left, t.Negative(right))
    )


def _closed(claim: Claim) -> Claim:
    """A free index stands for every index, so its name does not matter."""
    indices = sorted({index for term in terms_of(claim) for index in expanded(term).indices}, key=repr)
    if len(indices) != 1:
        return claim
    renamed: dict[Term, Term] = {indices[0]: t.Index("i", indices[0].size)}
    return with_terms(claim, lambda term: substitute(term, renamed))


class Kernel:
    """`world` has the instances on which an equation is decided. They meet no more than the hypotheses."""

    def __init__(self, world: World, given: Iterable[Claim], lemmas: Iterable[Lemma] = ()) -> None:
        self.world, self._given, self.lemmas = world, tuple(given), tuple(lemmas)

    def equal(self, left: Term, right: Term) -> bool:
        """Wherever both have a value."""
        if left is right:
            return True
        if not (shapes.multiplies(left) and shapes.multiplies(right)):
            return False
        return shapes.comparable(left, right) and (
            is_equal(left, right, self.world) or (_is_partial(left) and is_equal(right, left, self.world))
        )

    def same(self, one: Claim, other: Claim) -> bool:
        """Whether the two say the same, however their terms are written."""
        if one == other or type(one) is not type(other):
            return one == other
        one, other = _closed(one), _closed(other)
        if isinstance(one, Relation) and isinstance(other, Relation):
            (sign, gap), (also, more) = oriented(one), oriented(other)
            if sign != also or gap.shape != more.shape:
                return False
            return self.equal(gap, more) or (sign in "=≠" and self.equal(gap, t.Negative(more)))
        mine, theirs = terms_of(one), terms_of(other)
        if getattr(one, "quality", "") != getattr(other, "quality", "") or len(mine) != len(theirs):
            return False
        if (
            isinstance(one, Convex | Minimum)
            and one.function.parameters != vars(other)["function"].parameters
        ):
            return False
        return {*mine} == {*theirs} if isinstance(one, Independent) else all(map(self.equal, mine, theirs))

    def given(self, claim: Claim) -> Fact | None:
        return Fact(claim, frozenset(), "given", (), _SEAL) if claim in self._given else None

    def assume(self, claim: Claim) -> Fact:
        return Fact(claim, frozenset([claim]), "assumed", (), _SEAL)

    def infer(
        self, by: Rule, conclusion: Claim, witnesses: Sequence[Any], premises: Sequence[Fact]
    ) -> Fact | None:
        needs = by(self, conclusion, *witnesses) if by in RULES else None
        if needs is None or len(needs.premises) != len(premises):
            return None
        if not all(self.same(fact.claim, need) for fact, need in zip(premises, needs.premises, strict=True)):
            return None
        assumptions = frozenset(
            assumption
            for place, fact in enumerate(premises)
            for assumption in fact.assumptions
            if place or not any(self.same(assumption, each) for each in needs.discharged)
        )
        supposed = set().union(*map(symbols_in, assumptions))
        held = supposed.union(self.world.symbols, symbols_in(conclusion))
        if held.intersection(needs.general) or supposed.intersection(needs.unsupposed):
            return None
        return Fact(conclusion, assumptions, by.__name__, tuple(premises), _SEAL)


def _is_partial(term: Term) -> bool:
    return any(isinstance(part, t.Inverse | t.Function | t.Divide) for part in t.subterms(expanded(term)))


def letter_of(term: Term) -> t.Symbol | None:
    """The symbol, if the term is one that may take any value: z, or each of the zᵢ."""
    if isinstance(term, t.Entry) and all(
        place is None or isinstance(place, t.Index) for place in (term.row, term.column)
    ):
        term = term.of
    free = isinstance(term, t.Symbol) and term.domain == "real" and not term.structure and not term.random
    return term if free and isinstance(term, t.Symbol) else None


@rule
def as_stated(kernel: Kernel, claim: Claim) -> Needs:
    """A fact, in other words."""
    return Needs([claim])
