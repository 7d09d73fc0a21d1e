"""Whether a number is positive, or at least not negative, for reasons that are in sight."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from grader.maths.proofs import terms
from grader.maths.proofs.claims import SURE, Ledger, Support, form, weight
from grader.maths.proofs.equalities import known_equations, multiples
from grader.maths.proofs.normal import (
    RECIPROCAL,
    UNIT,
    Atom,
    Monomial,
    Poly,
    combine,
    flip,
    freeze,
    multiply,
    ratio,
    word_of,
)
from grader.maths.proofs.terms import Term

_MOVES = 3
_MOST_STATES = 150
Bound = tuple[Poly, bool, Support]  # a polynomial ≥ 0; whether strictly; and why


def quadratic(matrix: Term, vector: Term) -> Poly:
    return form(terms.mul(terms.transpose(vector), matrix, vector))


def eigenpairs(ledger: Ledger) -> Iterator[tuple[Poly, Poly, Support]]:
    """Each M and k where it was said that k is an eigenvalue of M, or that Mv = kv for v ≠ 0."""
    for fact in ledger.of("eigenvalue"):
        yield form(fact.claim.args[0]), form(fact.claim.args[1]), fact.support
    for vector, nonzero in ledger.nonzero_vectors():
        for left, right, support in ledger.sides("="):
            matrix, value = coefficient_of(form(left), vector), coefficient_of(form(right), vector)
            if matrix and value is not None and any(word for _, word in matrix) and is_number(value):
                yield matrix, value, support | nonzero


def is_number(poly: Poly) -> bool:
    return not any(word for _, word in poly)


def coefficient_of(poly: Poly, vector: Term) -> Poly | None:
    """N, where `poly` is Nv."""
    if vector.op != "symbol":
        return None
    atom = Atom(vector.name, *vector.shape)
    if any(word[-1:] != (atom,) for _, word in poly):
        return None
    return {(factors, word[:-1]): value for (factors, word), value in poly.items()}


class Signs:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.nonzero = [(fact.claim.gap, fact.support) for fact in ledger.of("≠")]
        self.bounds = sorted(self._bounds(), key=lambda bound: (weight(bound[2]), not bound[1]))
        self.equations = known_equations(ledger)

    def _bounds(self) -> Iterator[Bound]:
        ledger = self.ledger
        for fact in ledger.of(">", "≥"):
            yield fact.claim.gap, fact.claim.kind == ">", fact.support
        vectors = [vector for vector in ledger.free.values() if vector.is_vector]
        for vector in (*vectors, *ledger.squares):
            square = form(terms.inner(vector, vector))
            yield square, False, SURE
            yield from ((square, True, support) for support in self._nonzero(form(vector)))
        for fact in ledger.of("psd", "pd", "spectrum>", "spectrum≥"):
            matrix, strict = fact.claim.args[0], fact.claim.kind in ("pd", "spectrum>")
            floor = form(fact.claim.args[1]) if len(fact.claim.args) > 1 else {}
            for other, value, support in eigenpairs(ledger):
                if other == form(matrix):
                    yield combine(value, floor, -1), strict, fact.support | support
            for vector in vectors if fact.claim.kind in ("psd", "pd") else ():
                if matrix.shape[0] in (vector.shape[0], "?"):
                    yield quadratic(matrix, vector), False, fact.support
                    for support in self._nonzero(form(vector)) if strict else ():
                        yield quadratic(matrix, vector), True, fact.support | support

    def _nonzero(self, poly: Poly) -> Iterator[Support]:
        return (support for known, support in self.nonzero if ratio(poly, known))

    def prove(self, poly: Poly, strict: bool) -> Support | None:
        """Why `poly` > 0, or ≥ 0. It may be multiplied by a positive symbol, or by a vᵀv that is in play."""
        found = self._search(poly, strict)
        for vector, support in self.ledger.nonzero_vectors() if found is None else ():
            if self.ledger.has_scalar_work(vector):
                found = self._search(multiply(poly, form(terms.inner(vector, vector))), strict)
                if found is not None:
                    return found | support
        for fact in self.ledger.of(">") if found is None and len(poly) == 1 else ():
            if (
                not fact.written
                and (found := self._search(multiply(poly, fact.claim.gap), strict)) is not None
            ):
                return found | fact.support
        return found

    def _search(self, poly: Poly, strict: bool) -> Support | None:
        """Take away known nonnegative or zero parts until the sign of what is left is plain."""
        level, seen = [(poly, strict, SURE)], {(freeze(poly), strict)}
        for moves in range(_MOVES + 1):
            plain = ((self._plain(rest, wanted), used) for rest, wanted, used in level)
            if found := [support | used for support, used in plain if support is not None]:
                return min(found, key=weight)
            states, level = level if moves < _MOVES else [], []
            for rest, wanted, used in states:
                for after, gains, support in self._moves(rest):
                    key = (freeze(after), wanted and not gains)
                    if key not in seen and len(seen) < _MOST_STATES:
                        seen.add(key)
                        level.append((after, key[1], used | support))
        return None

    def _moves(self, poly: Poly) -> Iterator[Bound]:
        for monomial, value in poly.items():
            self.ledger.spend(len(self.bounds))
            for bound, strict, support in self.bounds:
                if monomial in bound and (times := Fraction(value) / bound[monomial]) > 0:
                    yield combine(poly, bound, -times), strict, support
            for equation, support in self.equations:
                for row in multiples(equation, monomial, self.ledger):
                    if monomial in row:
                        yield combine(poly, row, -Fraction(value) / row[monomial]), False, support

    def _plain(self, poly: Poly, strict: bool) -> Support | None:
        """Every term is a positive multiple of nonnegative factors, and for `strict` one term is positive."""
        self.ledger.spend(len(poly))
        weak = [self._monomial(monomial, False) if value > 0 else None for monomial, value in poly.items()]
        if None in weak:
            return None
        support = SURE.union(*filter(None, weak))
        if not strict:
            return support
        found = [each for monomial in poly if (each := self._monomial(monomial, True)) is not None]
        return support | min(found, key=weight) if found else None

    def _monomial(self, monomial: Monomial, strict: bool) -> Support | None:
        found = [self._factor(atom, power, strict) for atom, power in monomial[0]]
        return None if monomial[1] or None in found else SURE.union(*filter(None, found))

    def _factor(self, atom: Atom, power: int, strict: bool) -> Support | None:
        single: Poly = {(((atom, 1),), ()): 1}
        word = word_of(atom)
        square = len(word) == 2 and word == flip(word)
        if not strict and (power % 2 == 0 or square or atom.name == "sqrt"):
            return SURE
        for bound, sharp, support in self.bounds:
            if (sharp or not strict) and (ratio(single, bound) or 0) > 0:
                return support
        if atom.name in ("sqrt", RECIPROCAL) and atom.inside:
            return self._plain(dict(atom.inside[0]), True)
        if square:
            return next(self._nonzero({((), word[1:]): 1}), next(self._nonzero(single), None))
        return next(self._nonzero(single), None) if power % 2 == 0 else None

    def not_zero(self, poly: Poly) -> Support | None:
        known = next(self._nonzero(poly), SURE if poly.keys() == {UNIT} else None)
        for sign in (1, -1):
            known = self.prove(combine({}, poly, sign), True) if known is None and is_number(poly) else known
        return known
