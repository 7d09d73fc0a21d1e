"""Claims, what they rest on, and the ledger of those accepted so far."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from grader.maths import limits
from grader.maths.errors import TooLarge
from grader.maths.proofs import terms
from grader.maths.proofs.normal import Poly, cleared, combine, normal, ratio
from grader.maths.proofs.terms import ZERO, Term

RELATIONS = ("=", "≠", ">", "≥")


@lru_cache(maxsize=4096)
def form(term: Term) -> Poly:
    """The normal form. It is shared, so nobody may change it."""
    return normal(term)


@dataclass(frozen=True)
class Claim:
    """A relation between two terms, or one of these:

    symmetric, diagonal, psd, pd, invertible, singular (M); eigenvalue, not_eigenvalue (M, k);
    spectrum>, spectrum≥ (M, bound); shifts (M, N, c), that each eigenvalue of M is c more than one of N;
    entrywise (u, v), that u ≥ v in each entry; and false.
    """

    kind: str
    args: tuple[Term, ...] = ()

    @cached_property
    def symbols(self) -> frozenset[str]:
        return frozenset().union(*(arg.symbols for arg in self.args))

    @cached_property
    def gap(self) -> Poly:
        """The left side less the right."""
        return combine(form(self.args[0]), form(self.args[1]), -1)

    @cached_property
    def pencil(self) -> tuple[bool, Term] | None:
        """Whether the claim says that a matrix is singular or that it is not, and which matrix."""
        if self.kind in ("singular", "invertible"):
            return self.kind == "singular", self.args[0]
        if self.kind in ("eigenvalue", "not_eigenvalue"):
            return self.kind == "eigenvalue", terms.shifted(*self.args)
        if self.kind in ("=", "≠") and (side := self.against_zero) and _peeled(side).op == "det":
            return self.kind == "=", _peeled(side).args[0]
        return None

    @cached_property
    def against_zero(self) -> Term | None:
        """The side of a relation whose other side is zero."""
        sides = [arg for arg in self.args if form(arg)] if self.kind in RELATIONS else []
        return sides[0] if len(sides) == 1 else None

    def says(self, other: Claim) -> bool:
        """Whether the two are one claim, but for how each side is written."""
        mine, theirs = [form(arg) for arg in self.args], [form(arg) for arg in other.args]
        return self.kind == other.kind and (
            mine == theirs or (self.kind in ("=", "≠") and mine == theirs[::-1])
        )

    def denies(self, other: Claim) -> bool:
        if self.pencil and other.pencil:
            return self.pencil[0] != other.pencil[0] and alike(self.pencil[1], other.pencil[1])
        return {self.kind, other.kind} == {"=", "≠"} and ratio(self.gap, other.gap) is not None


def _peeled(term: Term) -> Term:
    return _peeled(term.args[0]) if term.op in ("group", "add", "mul") and len(term.args) == 1 else term


def _squared_entries(series: Term) -> Term | None:
    """u, where the series is Σ uᵢ²."""
    body = series.args[0].bare
    if body.op != "power" or body.value != 2:
        return None
    unit = Term("basis", (), (series.kind, "1"), series.name)
    return series._replace(args=(terms.mul(body.args[0], unit),), shape=unit.shape)


def alike(left: Term, right: Term) -> bool:
    """Whether one is a constant, nonzero multiple of the other."""
    return ratio(form(left), form(right)) is not None


def nonzero(term: Term) -> Claim:
    return Claim("≠", (term, ZERO))


@dataclass(frozen=True, eq=False)
class Premise:
    """Something a fact rests on: a supposition, a line that was not verified, or a lemma."""

    kind: Literal["assumed", "doubt", "lemma"]
    claim: Claim | None = None
    name: str = ""
    at: int = 0


Support = frozenset[Premise]
SURE: Support = frozenset()


def weight(support: Support) -> tuple[int, int, int]:
    kinds = [premise.kind for premise in support]
    return kinds.count("doubt"), kinds.count("assumed"), len(kinds)


def settled(support: Support) -> bool:
    return all(premise.kind == "lemma" for premise in support)


@dataclass(frozen=True)
class Fact:
    claim: Claim
    support: Support = SURE
    written: bool = True  # by the student, and not only by the author


@dataclass
class Ledger:
    facts: list[Fact] = field(default_factory=list)
    squares: list[Term] = field(default_factory=list)  # vectors written as a unit, whose squares are in sight
    free: dict[str, Term] = field(default_factory=dict)  # the student's letters that may stand for anything
    witnesses: dict[str, Support] = field(default_factory=dict)  # vectors known to exist, and why
    work: list[int] = field(default_factory=lambda: [0])  # shared with every copy

    def copy(self) -> Ledger:
        return Ledger(list(self.facts), list(self.squares), dict(self.free), dict(self.witnesses), self.work)

    def spend(self, amount: int = 1) -> None:
        self.work[0] += amount
        if self.work[0] > limits.PROOF_WORK:
            raise TooLarge("The proof is too long to be checked to its end")

    def add(self, claim: Claim, support: Support, written: bool = True) -> None:
        self.facts.append(Fact(claim, support, written))
        # The surest facts come first, so that a search leans on a supposition only where it must.
        self.facts.sort(key=lambda fact: weight(fact.support))

    def of(self, *kinds: str) -> Iterator[Fact]:
        self.spend(1 + len(self.facts) // 8)
        return (fact for fact in list(self.facts) if fact.claim.kind in kinds)

    def equations(self) -> Iterator[tuple[Poly, Support]]:
        return ((cleared(fact.claim.gap), fact.support) for fact in self.of("=") if fact.claim.gap)

    def sides(self, *kinds: str) -> Iterator[tuple[Term, Term, Support]]:
        """Both ways round, each relation that the student wrote between two different expressions."""
        for fact in self.of(*kinds):
            left, right = fact.claim.args
            if fact.written and left.bare != right.bare:
                yield from ((left, right, fact.support), (right, left, fact.support))

    def notice(self, term: Term) -> None:
        for part in term.walk():
            if part.op == "series" and (column := _squared_entries(part)):
                self.squares += [] if column in self.squares else [column]
            if part.op == "group" and not part.is_scalar and "1" in part.shape:
                column = part if part.is_vector else terms.transpose(part)
                self.squares += [] if column in self.squares else [column]

    def nonzero_vectors(self) -> Iterator[tuple[Term, Support]]:
        for fact in self.of("≠"):
            if (side := fact.claim.against_zero) and side.is_vector:
                yield side.bare, fact.support

    def has_scalar_work(self, vector: Term) -> bool:
        """Whether the student has turned to numbers, such as vᵀMv, to learn about this vector."""
        return any(
            side.is_scalar and vector.symbols <= side.symbols for side, _, _ in self.sides("=", ">", "≥")
        )
