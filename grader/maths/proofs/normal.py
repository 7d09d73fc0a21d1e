"""The normal form: a sum of scalar factors times words of matrices.

Equal normal forms are equal wherever both are defined, in every dimension. The converse holds for sums,
products and transposes, and may fail for inverses, determinants and functions, which stay opaque.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge
from grader.maths.proofs.terms import Term

Coefficient = Fraction | int


class Atom(NamedTuple):
    """A letter of a word, or a scalar factor. Opaque ones hold their arguments in `inside`."""

    name: str
    rows: str = "1"
    columns: str = "1"
    flipped: bool = False
    kind: str = ""
    inside: tuple[Frozen, ...] = ()


Word = tuple[Atom, ...]
Factors = tuple[tuple[Atom, int], ...]
Monomial = tuple[Factors, Word]
Poly = dict[Monomial, Coefficient]
Frozen = tuple[tuple[Monomial, Coefficient], ...]

UNIT: Monomial = ((), ())  # 1 and I alike: shapes were checked before
NUMBER_WORD, RECIPROCAL = "<>", "1/"


def freeze(poly: Poly) -> Frozen:
    return tuple(sorted(poly.items()))


def combine(left: Poly, right: Poly, times: Coefficient = 1) -> Poly:
    """left + times·right."""
    total = dict(left)
    for monomial, coefficient in right.items():
        if value := total.get(monomial, 0) + times * coefficient:
            total[monomial] = value
        else:
            total.pop(monomial, None)
    return total


def ratio(left: Poly, right: Poly) -> Fraction | None:
    """The constant c ≠ 0 with left = c·right, if there is one."""
    if not left or left.keys() != right.keys():
        return None
    ratios = {Fraction(left[monomial]) / right[monomial] for monomial in left}
    return ratios.pop() if len(ratios) == 1 else None


def flip(word: Word) -> Word:
    return tuple(
        atom if atom.kind else atom._replace(rows=atom.columns, columns=atom.rows, flipped=not atom.flipped)
        for atom in reversed(word)
    )


def word_of(factor: Atom) -> Word:
    """The product that a factor such as vᵀAv stands for; empty for any other factor."""
    return factor.inside[0][0][0][1] if factor.name == NUMBER_WORD else ()


def monomial_of(factors: Iterable[tuple[Atom, int]], word: Word) -> Monomial:
    """Gather like factors, and pull every 1×1 stretch out of the word."""
    powers: dict[Atom, int] = {}
    for atom, power in factors:
        powers[atom] = powers.get(atom, 0) + power
    kept: list[Atom] = []
    opened = None
    for atom in word:
        opened = len(kept) if atom.rows == "1" else opened
        kept.append(atom)
        if atom.columns == "1" and opened is not None:
            stretch = tuple(kept[opened:])
            del kept[opened:]
            scalar = Atom(NUMBER_WORD, inside=(((((), min(stretch, flip(stretch))), 1),),))
            powers[scalar] = powers.get(scalar, 0) + 1
            opened = None
    return tuple(sorted(item for item in powers.items() if item[1])), tuple(kept)


def multiply(left: Poly, right: Poly) -> Poly:
    if len(left) * len(right) > limits.EXPANDED_TERMS:
        raise TooLarge(f"This has more than {limits.EXPANDED_TERMS} terms when it is multiplied out")
    total: Poly = {}
    for (factors, word), coefficient in left.items():
        for (others, more), other in right.items():
            if len(word) + len(more) > limits.DEGREE:
                raise TooLarge(f"A product may have at most {limits.DEGREE} matrices")
            monomial = monomial_of(factors + others, word + more)
            total[monomial] = total.get(monomial, 0) + coefficient * other
    if any(max(abs(value.numerator), value.denominator) >> limits.NUMBER_BITS for value in total.values()):
        raise TooLarge("This number is too large")
    return _square_roots({monomial: value for monomial, value in total.items() if value})


def _square_roots(poly: Poly) -> Poly:
    """(√p)² is p, which is how ‖v‖² becomes vᵀv."""
    for (factors, word), coefficient in poly.items():
        for atom, power in factors:
            if atom.name == "sqrt" and atom.inside and abs(power) > 1:
                step = 2 if power > 0 else -2
                square = dict(atom.inside[0]) if power > 0 else _reciprocal(dict(atom.inside[0]))
                rest = {monomial_of((*factors, (atom, -step)), word): coefficient}
                others = {key: value for key, value in poly.items() if key != (factors, word)}
                return combine(_square_roots(others), multiply(rest, square))
    return poly


def transposed(poly: Poly) -> Poly:
    return {(factors, flip(word)): coefficient for (factors, word), coefficient in poly.items()}


def _scalar(atom: Atom) -> Poly:
    return {(((atom, 1),), ()): 1}


def _reciprocal(poly: Poly) -> Poly:
    if not poly:
        raise MathsError("This divides by zero", code="divide-by-zero")
    (factors, _), leading = min(poly.items())
    if len(poly) == 1 and all(atom.name != RECIPROCAL for atom, _ in factors):
        return {(tuple((atom, -power) for atom, power in factors), ()): 1 / Fraction(leading)}
    monic = combine({}, poly, 1 / Fraction(leading))
    return combine({}, _scalar(Atom(RECIPROCAL, inside=(freeze(monic),))), 1 / Fraction(leading))


def _inverse(poly: Poly, size: str) -> Poly:
    if not any(word for _, word in poly):
        return _reciprocal(poly)
    own, other = freeze(poly), freeze(transposed(poly))
    atom = Atom("inv", size, size, other < own, "symmetric" if own == other else "", (min(own, other),))
    return {((), (atom,)): 1}


def normal(term: Term) -> Poly:
    if term.op in ("symbol", "ones", "basis"):
        name = f"[{term.name}]" if term.op == "basis" else term.name
        atom = Atom(name, *term.shape, kind=term.kind)
        return _scalar(atom) if term.is_scalar else {((), (atom,)): 1}
    parts = [normal(arg) for arg in term.args]
    match term.op:
        case "number":
            return {UNIT: term.value} if term.value else {}
        case "eye":
            return {UNIT: 1}
        case "group":
            return parts[0]
        case "add":
            return reduce(combine, parts)
        case "mul":
            return reduce(multiply, parts)
        case "power":
            return reduce(multiply, parts * int(term.value), {UNIT: 1})
        case "transpose":
            return transposed(parts[0])
        case "inverse":
            return _inverse(parts[0], term.shape[0])
        case "series":
            sums = (_summed(monomial, value, term) for monomial, value in parts[0].items())
            return reduce(combine, sums, {})
        case "det" | "trace":
            inside = min(freeze(parts[0]), freeze(transposed(parts[0])))
            return _scalar(Atom(term.op, kind=term.args[0].shape[0], inside=(inside,))) if inside else {}
    if term.name == "sqrt" and parts[0] in ({}, {UNIT: 1}):
        return parts[0]
    return _scalar(Atom(term.name, inside=tuple(map(freeze, parts))))


def _summed(monomial: Monomial, coefficient: Coefficient, series: Term) -> Poly:
    """Σ (P eᵢ)(eᵢᵀ D eᵢ)(eᵢᵀ Q) is PDQ for a diagonal D, and a missing P or Q is a vector of ones."""
    unit = Atom(f"[{series.name}]", series.kind)
    (row,) = flip((unit,))
    factors, word = monomial
    constants = []
    diagonal: list[Atom] = []
    rows: list[Word] = []  # each R, where R eᵢ is a number
    for atom, power in factors:
        inside = word_of(atom)
        inside = inside if inside[-1:] == (unit,) else flip(inside)
        if not _mentions((atom,), unit.name):
            constants.append((atom, power))
        elif power < 0 or inside[-1:] != (unit,) or _mentions(inside[1:-1], unit.name):
            raise MathsError("This sum cannot be written as a matrix product")
        elif inside[0] != row:
            rows += [inside[:-1]] * power
        elif all(letter.kind == "diagonal" for letter in inside[1:-1]):
            diagonal += inside[1:-1] * power
        else:
            raise MathsError("This sum cannot be written as a matrix product")
    before = after = None
    if unit in word:
        before, word = word[: word.index(unit)], word[word.index(unit) + 1 :]
    if row in word:
        word, after = word[: word.index(row)], word[word.index(row) + 1 :]
    free = 2 - (before is not None) - (after is not None)
    if (
        len(rows) > free
        or (word and free < 2)
        or _mentions((*word, *(before or ()), *(after or ())), unit.name)
    ):
        raise MathsError("This sum cannot be written as a matrix product")
    rows += [flip((Atom("1", series.kind),))] * (free - len(rows))
    left = before if before is not None else rows.pop()
    right = after if after is not None else flip(rows.pop())
    return {monomial_of(constants, (*left, *diagonal, *right, *word)): coefficient}


def _mentions(atoms: Iterable[Atom], name: str) -> bool:
    return any(
        atom.name == name or _mentions((*word, *(factor for factor, _ in factors)), name)
        for atom in atoms
        for (factors, word), _ in (*(item for frozen in atom.inside for item in frozen), (UNIT, 0))
    )


def cleared(poly: Poly) -> Poly:
    """`poly` times its denominators: zero exactly where `poly` is, if it is defined."""
    for _ in range(limits.POWER):
        atoms = (item for factors, _ in poly for item in factors)
        atom, power = next(((a, p) for a, p in atoms if p < 0 or a.name == RECIPROCAL), (None, 0))
        if atom is None:
            break
        denominator = _scalar(atom) if power < 0 else dict(atom.inside[0])
        total: Poly = {}
        for (factors, word), coefficient in poly.items():
            if power > 0 and atom in dict(factors):
                total = combine(total, {monomial_of((*factors, (atom, -1)), word): coefficient})
            else:
                total = combine(total, multiply({(factors, word): coefficient}, denominator))
        poly = total
    return poly


def equal(left: Poly, right: Poly) -> bool:
    return left == right or not cleared(combine(left, right, -1))


def spelled(poly: Poly) -> str:
    """A text that two polynomials share only if they are equal."""

    def letter(atom: Atom) -> str:
        inside = ", ".join(spelled(dict(frozen)) for frozen in atom.inside)
        return atom.name + (f"({inside})" if atom.inside else "") + "ᵀ" * atom.flipped

    return " + ".join(
        " ".join([str(value), *(f"{letter(atom)}^{power}" for atom, power in factors), *map(letter, word)])
        for (factors, word), value in freeze(poly)
    )
