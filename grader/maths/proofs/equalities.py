"""Whether a polynomial vanishes because known ones do."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from grader.maths.proofs.claims import SURE, Ledger, Support
from grader.maths.proofs.normal import (
    Factors,
    Monomial,
    Poly,
    Word,
    cleared,
    combine,
    flip,
    monomial_of,
    multiply,
    word_of,
)
from grader.maths.proofs.normal import transposed as transposed_poly

_ROUNDS = 3
_MOST_MULTIPLES = 120
Row = tuple[Poly, Support]


def known_equations(ledger: Ledger) -> list[Row]:
    rows: list[Row] = []
    for poly, support in ledger.equations():
        for version in (poly, transposed_poly(poly)):
            if version and all(version != seen for seen, _ in rows):
                rows.append((version, support))
    return rows


def vanishes(poly: Poly, ledger: Ledger) -> Support | None:
    """What it takes to write `poly` as a sum of multiples of known equations, if that can be done."""
    target = cleared(poly)
    if not target:
        return SURE
    equations = known_equations(ledger)
    basis: list[tuple[Monomial, Poly, Support]] = []
    seen, fresh = set(target), list(target)
    for _ in range(_ROUNDS):
        wanted, fresh = fresh, []
        for equation, support in equations:
            for row in (row for monomial in wanted for row in multiples(equation, monomial, ledger)):
                fresh += [monomial for monomial in row if monomial not in seen]
                seen.update(row)
                rest, used = _reduced(row, basis, ledger)
                if rest:
                    basis.append((next(iter(rest)), rest, support | used))
                if len(basis) > _MOST_MULTIPLES:
                    return None
            rest, used = _reduced(target, basis, ledger)
            if not rest:
                return used
    return None


def _reduced(poly: Poly, basis: list[tuple[Monomial, Poly, Support]], ledger: Ledger) -> Row:
    used = SURE
    for pivot, row, support in basis:
        if pivot in poly:
            ledger.spend(len(row))
            poly, used = combine(poly, row, -Fraction(poly[pivot]) / row[pivot]), used | support
    return poly, used


def multiples(equation: Poly, monomial: Monomial, ledger: Ledger) -> Iterator[Poly]:
    """Each s·P·(equation)·Q that has `monomial` among its terms."""
    scalar = not any(word for _, word in equation)
    for factors, pattern in equation:
        ledger.spend()
        powers = dict(monomial[0])
        if any(powers.get(atom, 0) < power for atom, power in factors):
            continue
        left, word = monomial_of((*monomial[0], *((atom, -power) for atom, power in factors)), monomial[1])
        if scalar and factors:
            yield multiply({(left, word): 1}, equation)
        elif pattern:
            places: list[tuple[Factors, Word, Word]] = [(left, word, ())]
            for atom, power in left:
                if power > 0 and word_of(atom):
                    others = monomial_of((*left, (atom, -1)), ())[0]
                    places += [(others, inside, word) for inside in (word_of(atom), flip(word_of(atom)))]
            for others, inside, outside in places:
                for before, after in _splits(inside, pattern):
                    ledger.spend(3 * len(equation))
                    row = multiply(multiply({(others, before): 1}, equation), {((), after): 1})
                    yield multiply(row, {((), outside): 1}) if outside else row


def _splits(word: Word, pattern: Word) -> Iterator[tuple[Word, Word]]:
    for start in range(len(word) - len(pattern) + 1):
        if word[start : start + len(pattern)] == pattern:
            yield word[:start], word[start + len(pattern) :]


def with_diagonal_entries(poly: Poly) -> Poly:
    """With D eᵢ written as (eᵢᵀ D eᵢ) eᵢ at either end of each number, for a diagonal D."""
    total: Poly = {}
    for (factors, word), value in poly.items():
        product: Poly = {((), word): value}
        for atom, power in factors:
            inside, entries = word_of(atom), []
            for _ in range(2 if inside and power > 0 else 0):
                while len(inside) > 3 and inside[0].name.startswith("[") and inside[1].kind == "diagonal":
                    entries += [*inside[:2], *flip(inside[:1])]
                    inside = (inside[0], *inside[2:])
                inside = flip(inside)
            factor = monomial_of((), (*entries, *inside) * power) if entries else (((atom, power),), ())
            product = multiply(product, {factor: 1})
        total = combine(total, product)
    return total
