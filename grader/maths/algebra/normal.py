"""The normal form: a sum of scalar factors times words of matrices.

Equal normal forms are equal wherever both are defined, in every dimension. The converse holds for sums,
products and transposes, and may fail for inverses, determinants and functions, which stay opaque.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from grader.maths import limits
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.shapes import constant
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError, TooLarge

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
_SYMMETRIES = {"symmetric": "symmetric", "positive definite": "symmetric", "diagonal": "diagonal"}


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


def _letter(name: str, term: Term, kind: str = "") -> Poly:
    atom = Atom(name, *term.shape, kind=kind)
    return _scalar(atom) if term.is_scalar else {((), (atom,)): 1}


@lru_cache(maxsize=20_000)
def normal(term: Term) -> Poly:
    """Raises MathsError for a term that has none. The result is shared, so it must not be changed."""
    match term:
        case t.Symbol(name, _, _, structure):
            return _letter(name, term, _SYMMETRIES.get(structure, ""))
        case t.Ones((_, "1")):
            return _letter("1", term)
        case t.Unit(_, t.Index(name)):
            return _letter(f"[{name}]", term)
        case t.Size(name) | t.Constant(name):
            return _letter(name, term)
        case t.Number(value):
            return {UNIT: value.numerator if value.denominator == 1 else value} if value else {}
        case t.Identity():
            return {UNIT: 1}
        case t.Add(parts) if all(part.shape == term.shape or not normal(part) for part in parts):
            return reduce(combine, map(normal, parts))
        case t.Negative(of):
            return combine({}, normal(of), -1)
        case t.Multiply(left, right):
            return multiply(normal(left), normal(right))
        case t.Divide(top, bottom) if bottom.is_scalar:
            return multiply(normal(top), _reciprocal(normal(bottom)))
        case t.Transpose(of):
            return transposed(normal(of))
        case t.Norm() | t.Power(t.Norm(), _) | t.Call(_, (), _, _) if expanded(term) is not term:
            return normal(expanded(term))
        case t.Inverse(of):
            return _inverse(normal(of), term.shape[0])
        case t.Power(base, exponent) | t.MatrixPower(base, exponent) if term.is_scalar or (
            isinstance(term, t.MatrixPower)
        ):
            return _power(base, exponent)
        case t.Entry(of, row, column):
            picked = t.Multiply(t.Transpose(t.Unit(of.shape[0], row)), of) if row else of
            return normal(t.Multiply(picked, t.Unit(of.shape[1], column)) if column else picked)
        case t.Series("∑", index, body):
            return reduce(combine, (_summed(*item, index) for item in normal(body).items()), {})
        case t.Determinant(of) | t.Trace(of):
            inside = min(freeze(normal(of)), freeze(transposed(normal(of))))
            name = "det" if isinstance(term, t.Determinant) else "trace"
            return _scalar(Atom(name, kind=of.shape[0], inside=(inside,))) if inside else {}
        case t.Function("sqrt", (of,)) if normal(of) in ({}, {UNIT: 1}):
            return normal(of)
        case t.Function(function, arguments) if term.is_scalar:
            return _scalar(Atom(function, inside=tuple(freeze(normal(each)) for each in arguments)))
    raise MathsError("This has no normal form")


def _power(base: Term, exponent: Term) -> Poly:
    value = constant(exponent)
    if value is not None and value.denominator == 1 and abs(value) <= limits.DEGREE:
        factor = normal(base) if value >= 0 else _inverse(normal(base), base.shape[0])
        return reduce(multiply, [factor] * abs(int(value)), {UNIT: 1})
    if not base.is_scalar:
        raise MathsError("This has no normal form")
    return _scalar(Atom("pow", inside=(freeze(normal(base)), freeze(normal(exponent)))))


def _summed(monomial: Monomial, coefficient: Coefficient, index: t.Index) -> Poly:
    """Σ (P eᵢ)(eᵢᵀ D eᵢ)(eᵢᵀ Q) is PDQ for a diagonal D, and a missing P or Q is a vector of ones."""
    unit = Atom(f"[{index.name}]", index.size)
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
    rows += [flip((Atom("1", index.size),))] * (free - len(rows))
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
