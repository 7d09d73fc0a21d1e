"""Gives a phrase's builder the terms that the phrase matched, and works out what "it" stands for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import cast

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import unfolded
from grader.maths.algebra.statements import Eigenvalue, Relation
from grader.maths.algebra.terms import Term
from grader.maths.notation.cursor import split
from grader.maths.notation.passages import Stretch
from grader.maths.proofs.kernel import Claim
from grader.maths.proofs.letters import Letters
from grader.maths.proofs.products import PLACES, summands
from grader.maths.proofs.reading.clauses import Clause


@dataclass
class Speech:
    clause: Clause
    letters: Letters
    topic: Term | None  # the matrix that "it" is taken for
    last: Term | None = None  # and the number
    goals: Sequence[Claim] = ()
    aims: Sequence[Claim] = ()
    eigenvalues: Sequence[Eigenvalue] = ()
    relations: Sequence[Relation] = ()
    sums: Sequence[Term] = ()  # the latest first
    guessed: bool = False

    def claims(self) -> list[Claim]:
        return self.clause.phrase.build(self) if self.clause.phrase else []

    def words(self, group: str) -> list[str]:
        return [item.value for item in self.clause.groups.get(group, ()) if not isinstance(item, Stretch)]

    def _stretches(self, group: str) -> list[Stretch]:
        return [item for item in self.clause.groups.get(group, ()) if isinstance(item, Stretch)]

    def _terms(self, group: str, kind: str = "") -> list[Term]:
        written = [stretch.sides[0] for stretch in self._stretches(group)]
        for pair in self._stretches("pair") if group in ("k", "v") else ():  # (k, v)
            halves = split(pair.sides[0][1:-1], lambda token: token.kind == "COMMA")[0]
            written = [tuple(each) for each in halves[group == "v" :][:1]]
        for tokens in written if kind else ():
            if len(tokens) < 3:
                self.letters.sorts.setdefault(tokens[0].value, kind)
                self.letters.introduce(tokens)
        return [side.term for side in self.letters.sides(written)]

    def term(self, group: str, kind: str = "") -> Term | None:
        found = next(iter(self._terms(group, kind)), None)
        if not found and kind == "vector" and self.words(group):
            found = self._or(
                [], next((each.vector for each in self.eigenvalues if each.vector), None) or self.last
            )[0]
        if found and kind and kind != shapes.sort_of(found):
            raise LookupError(kind)
        return found

    def _or(self, found: list[Term], referent: Term | None) -> list[Term]:
        self.guessed |= not found
        if not (found or referent):
            raise LookupError("it")
        return found or [cast("Term", referent)]

    def subjects(self, group: str) -> list[Term]:
        words = self.words(group)
        if found := self._terms(group):
            return found
        if "sum" in words:
            return self._or([], next(iter(self.sums), self.last))
        if isinstance(self.last, t.Divide) and {"numerator", "denominator"} & {*words}:
            return self._or([], self.last.top if "numerator" in words else self.last.bottom)
        if "determinant" in words and self.topic:
            return self._or([], t.Determinant(self.topic))
        place = next((PLACES[word] for word in words if word in PLACES), None)
        return self._or([], self.last if place is None or "derivative" in words else self.parts()[place])

    def parts(self) -> list[Term]:
        (whole,) = self._or([], next(iter(self.sums), None))
        return [part if sign > 0 else t.Negative(part) for sign, part in summands(whole)]

    def matrices(self, group: str) -> list[Term]:
        found = self._or(self._terms(group, "matrix"), self.topic)
        if (
            {"both", "they"} & {*self.words(group)}
            and not self._stretches(group)
            and "eigenvalues" not in self.clause.words
        ):
            found = [each for each in unfolded(found[0]).symbols if each.is_square] or found
        match self.words(group):
            case ["its", "inverse"]:
                found = [shapes.inverse(found[0])]
            case ["its", "transpose"]:
                found = [t.Transpose(found[0])]
        found = [_whole(each) for each in found]
        oblong = {"rank", "columns", "nullspace", "kernel"} & {*self.clause.words}
        if any("1" in each.shape for each in found):
            raise LookupError("matrix")
        for each in (each for each in found if not (oblong or each.is_square)):
            raise shapes.not_square(each)
        return [shapes.sized(each, self.topic.shape[0]) if self.topic else each for each in found]

    def _tail(self, group: str) -> list[tuple[t.Sign, Term]]:
        stretch = next(iter(self._stretches(group)), None)
        if not stretch:
            return []
        sides = self.letters.sides(stretch.sides[1:])
        return [
            (cast("t.Sign", relation.value), side.term)
            for relation, side in zip(stretch.relations, sides, strict=True)
        ]

    def relation(self, group: str) -> tuple[t.Sign, Term] | None:
        return next(iter(self._tail(group)), None)

    def further(self, group: str) -> list[Relation]:
        return [Relation(sign, left, right) for (_, left), (sign, right) in pairwise(self._tail(group))]

    def unnamed_eigenvalue(self) -> Term:
        """The usual letter, which the lines that follow may well use."""
        name = next(each for each in ("λ", "μ", "k", "λ'") if each not in self.letters.theorem.names)
        self.letters.sorts.setdefault(name, "number")
        return t.variable(name)


def _whole(term: Term) -> Term:
    """To call Kᵢⱼ a kernel is to speak of K."""
    if not term.is_scalar or len(term.indices) != 2:
        return term
    plain = isinstance(term, t.Entry) and (term.row, term.column) == term.indices
    return term.of if plain and isinstance(term, t.Entry) else shapes.assembled(term, term.indices)
