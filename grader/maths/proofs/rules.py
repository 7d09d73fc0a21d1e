"""The table of rules. Each yields the ways in which a claim follows from the ledger."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain

from grader.maths.proofs import terms
from grader.maths.proofs.claims import (
    SURE,
    Claim,
    Ledger,
    Premise,
    Support,
    alike,
    form,
    nonzero,
    settled,
    weight,
)
from grader.maths.proofs.equalities import vanishes, with_diagonal_entries
from grader.maths.proofs.normal import UNIT, Poly, combine, multiply, ratio, transposed
from grader.maths.proofs.signs import Signs, coefficient_of, eigenpairs, is_number, quadratic
from grader.maths.proofs.terms import EYE, ZERO, Term

Ways = Iterator[Support | None]
_Rule = Callable[["Prover", Claim], Ways]
_RULES: dict[str, list[tuple[str, _Rule]]] = {}


def _rule(name: str, *kinds: str) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        for kind in kinds:
            _RULES.setdefault(kind, []).append((name, rule))
        return rule

    return register


@dataclass(frozen=True)
class Proved:
    rule: str
    support: Support


class Prover:
    """Answers questions about one state of the ledger."""

    def __init__(self, ledger: Ledger, by_lemma: Callable[[Prover, Claim], Ways]) -> None:
        self.ledger, self.by_lemma = ledger, by_lemma
        self.open: set[Claim] = set()

    @cached_property
    def signs(self) -> Signs:
        return Signs(self.ledger)

    def prove(self, claim: Claim) -> Proved | None:
        """The surest way that the rules offer."""
        if claim in self.open:
            return None
        self.open.add(claim)
        found = []
        for name, rule in (*_RULES["any"], *_RULES.get(claim.kind, ())):
            found += [Proved(name, support) for support in rule(self, claim) if support is not None]
            if any(settled(way.support) for way in found) or (found and claim.kind in ("=", "≠", ">", "≥")):
                break
        self.open.remove(claim)
        return min(found, key=lambda way: weight(way.support), default=None)

    def why(self, kind: str, *args: Term) -> Support | None:
        proved = self.prove(Claim(kind, args))
        return proved.support if proved else None

    def vectors(self, matrix: Term) -> list[Term]:
        """The student's letters that stand for any vector which `matrix` can multiply."""
        free = self.ledger.free
        return [
            free[name] for name in free if free[name].shape == (matrix.shape[0], "1") and self.is_free(name)
        ]

    def is_free(self, name: str) -> bool:
        return name in self.ledger.free and name not in self.ledger.witnesses

    def supposes_singular(self, claim: Claim, matrix: Poly) -> bool:
        """Whether anyone who supposes that `matrix` is singular may also suppose `claim`."""
        if claim.pencil:
            return claim.pencil[0] and ratio(form(claim.pencil[1]), matrix) is not None
        for name in filter(self.is_free, claim.symbols):
            vector = self.ledger.free[name]
            if vector.is_vector and claim.kind == "≠" and ratio(claim.gap, form(vector)):
                return True
            if (
                vector.is_vector
                and claim.kind == "="
                and ratio(coefficient_of(claim.gap, vector) or {}, matrix)
            ):
                return True
        return False


def both(*supports: Support | None) -> Support | None:
    return None if None in supports else SURE.union(*filter(None, supports))


def discharge(support: Support | None, allowed: Callable[[Claim], bool], *bound: str) -> Support | None:
    """Drop the suppositions that are `allowed`. Those that stay may not mention a letter now `bound`."""
    if support is None:
        return None
    supposed = [
        (premise, premise.claim) for premise in support if premise.kind == "assumed" and premise.claim
    ]
    kept = [(premise, claim) for premise, claim in supposed if not allowed(claim)]
    if any(claim.symbols & set(bound) for _, claim in kept):
        return None
    return support - {premise for premise, _ in supposed} | {premise for premise, _ in kept}


@_rule("stated before", "any")
def _stated(prover: Prover, claim: Claim) -> Ways:
    if claim.kind == "=" and not claim.gap:
        return
    yield from (fact.support for fact in prover.ledger.of(claim.kind) if fact.claim.says(claim))


@_rule("the opposite led to a contradiction", "any")
def _by_contradiction(prover: Prover, claim: Claim) -> Ways:
    for fact in prover.ledger.of("false"):
        rest = discharge(fact.support, claim.denies)
        yield rest if rest != fact.support else None


@_rule("algebra", "=")
def _algebra(prover: Prover, claim: Claim) -> Ways:
    yield vanishes(claim.gap, prover.ledger)


@_rule("a diagonal matrix scales each row or column", "=")
def _entries(prover: Prover, claim: Claim) -> Ways:
    yield None if with_diagonal_entries(claim.gap) else SURE


@_rule("a nonzero factor cancels", "=")
def _cancelling(prover: Prover, claim: Claim) -> Ways:
    ledger = prover.ledger
    factors = [(fact.claim.gap, fact.support) for fact in ledger.of(">", "≠") if is_number(fact.claim.gap)]
    for vector, support in ledger.nonzero_vectors():
        factors.append((form(terms.inner(vector, vector)), support))
        factors += [(form(vector), support)] if all(arg.is_scalar for arg in claim.args) else []
    yield from (both(vanishes(multiply(claim.gap, factor), ledger), support) for factor, support in factors)


@_rule("only the zero vector has norm zero", "=")
def _norm_zero(prover: Prover, claim: Claim) -> Ways:
    side = claim.against_zero
    if side and side.is_vector and prover.ledger.has_scalar_work(side):
        side = terms.inner(side, side)
    elif not side or not side.is_scalar or prover.signs.prove(form(side), False) != SURE:
        return
    if side.op == "function" and side.name == "sqrt":
        side = side.args[0]
    scales: list[tuple[Poly, Support]] = [({UNIT: 1}, SURE)]
    scales += [(fact.claim.gap, fact.support) for fact in prover.ledger.of(">")]
    for scale, support in scales:
        scaled = multiply(form(side), scale)
        yield both(prover.signs.prove(combine({}, scaled, -1), False), support)


@_rule("both terms are nonnegative, and their sum is zero", "=")
def _squeezed(prover: Prover, claim: Claim) -> Ways:
    if (
        all(arg.is_scalar for arg in claim.args)
        and (above := prover.signs.prove(claim.gap, False)) is not None
    ):
        yield both(above, prover.signs.prove(combine({}, claim.gap, -1), False))


@_rule("a squared norm is ≥ 0, and > 0 for a nonzero vector", ">", "≥")
def _sign(prover: Prover, claim: Claim) -> Ways:
    yield prover.signs.prove(claim.gap, claim.kind == ">")


@_rule("it is not zero", "≠")
def _not_zero(prover: Prover, claim: Claim) -> Ways:
    yield prover.signs.not_zero(claim.gap)
    for fact in prover.ledger.of(">") if claim.against_zero and claim.against_zero.is_vector else ():
        for vector in (
            vector for vector in prover.ledger.free.values() if vector.shape == claim.args[0].shape
        ):
            pairing = multiply(transposed(form(vector)), claim.gap)
            yield fact.support if ratio(pairing, fact.claim.gap) else None


@_rule("a matrix is singular exactly when it sends a nonzero vector to zero", "singular", "eigenvalue", "=")
def _singular(prover: Prover, claim: Claim) -> Ways:
    if claim.pencil:
        yield from singular_evidence(prover, claim.pencil[1], claim.kind == "eigenvalue")


def singular_evidence(prover: Prover, matrix: Term, stated_only: bool = False) -> Ways:
    for fact in prover.ledger.of("singular", "=", *(() if stated_only else ("eigenvalue",))):
        pencil = fact.claim.pencil
        yield fact.support if pencil and pencil[0] and alike(pencil[1], matrix) else None
    for vector, support in prover.ledger.nonzero_vectors():
        if matrix.shape[0] == vector.shape[0]:
            yield both(support, vanishes(form(terms.mul(matrix, vector)), prover.ledger))


@_rule("a cited lemma", "any")
def _lemma(prover: Prover, claim: Claim) -> Ways:
    yield from prover.by_lemma(prover, claim)


@_rule("it equals its transpose", "symmetric")
def _symmetric(prover: Prover, claim: Claim) -> Ways:
    yield prover.why("=", terms.transpose(claim.args[0]), claim.args[0])


@_rule("it is declared diagonal", "diagonal")
def _diagonal(prover: Prover, claim: Claim) -> Ways:
    words = (word for _, word in form(claim.args[0]))
    yield SURE if all(atom.kind == "diagonal" for word in words for atom in word) else None


@_rule("its quadratic form has that sign", "psd", "pd")
def _definite(prover: Prover, claim: Claim) -> Ways:
    (matrix,), strict = claim.args, claim.kind == "pd"
    if is_number(form(matrix)):
        yield prover.signs.prove(form(matrix), strict)
    for vector in prover.vectors(matrix):
        value = quadratic(matrix, vector)
        written = (support for side, _, support in prover.ledger.sides("=", ">", "≥") if form(side) == value)
        if (line := next(written, None)) is not None:
            support = both(line, prover.signs.prove(value, strict))
            yield discharge(support, nonzero(vector).says, vector.name)


@_rule("a sum of definite matrices is definite", "psd", "pd")
def _definite_sum(prover: Prover, claim: Claim) -> Ways:
    stated = list(prover.ledger.of("psd", "pd"))
    for first in stated:
        rest = combine(form(claim.args[0]), form(first.claim.args[0]), -1)
        if first.claim.kind in (claim.kind, "pd"):
            yield None if rest else first.support
            yield from (
                first.support | other.support for other in stated if form(other.claim.args[0]) == rest
            )


@_rule("its eigenvalues have that sign", "psd", "pd")
def _definite_by_spectrum(prover: Prover, claim: Claim) -> Ways:
    if form(claim.args[0]) == transposed(form(claim.args[0])):
        yield prover.why("spectrum>" if claim.kind == "pd" else "spectrum≥", claim.args[0], ZERO)


@_rule("the eigenvalues of a definite matrix have its sign", "spectrum>", "spectrum≥")
def _spectrum_known(prover: Prover, claim: Claim) -> Ways:
    matrix, floor = claim.args
    for fact in prover.ledger.of("psd", "pd", "spectrum>", "spectrum≥"):
        if form(fact.claim.args[0]) == form(matrix):
            known = form(fact.claim.args[1]) if len(fact.claim.args) > 1 else {}
            strict = claim.kind == "spectrum>" and fact.claim.kind in ("psd", "spectrum≥")
            yield both(fact.support, prover.signs.prove(combine(known, form(floor), -1), strict))


@_rule("it holds for an arbitrary eigenvalue", "spectrum>", "spectrum≥")
def _spectrum_generic(prover: Prover, claim: Claim) -> Ways:
    matrix, floor = claim.args
    for name, value in prover.ledger.free.items():
        if value.is_scalar and any(
            m == form(matrix) and k == form(value) for m, k, _ in eigenpairs(prover.ledger)
        ):
            support = prover.signs.prove(form(terms.minus(value, floor)), claim.kind == "spectrum>")
            pencil = form(terms.shifted(matrix, value))
            yield discharge(support, partial(prover.supposes_singular, matrix=pencil), name)


@_rule("the eigenvalues are shifted", "spectrum>", "spectrum≥")
def _spectrum_shifted(prover: Prover, claim: Claim) -> Ways:
    matrix, floor = claim.args
    for fact in prover.ledger.of("shifts"):
        whole, base, shift = fact.claim.args
        if form(whole) == form(matrix):
            yield both(fact.support, prover.why(claim.kind, base, terms.minus(floor, shift)))


@_rule("a lemma, applied with the opposite shift", "shifts")
def _shifts(prover: Prover, claim: Claim) -> Ways:
    whole, base, shift = claim.args
    if not form(terms.minus(terms.shifted(whole, shift), base)):
        value = Term("symbol", name="any eigenvalue")
        ledger = prover.ledger.copy()
        ledger.add(Claim("eigenvalue", (whole, value)), SURE)
        inner = Prover(ledger, prover.by_lemma)
        yield from prover.by_lemma(inner, Claim("eigenvalue", (base, terms.minus(value, shift))))


_REGULAR = ("invertible", "not_eigenvalue", "≠")


@_rule("invertible, no zero eigenvalue and a nonzero determinant mean the same", *_REGULAR)
def _regular_stated(prover: Prover, claim: Claim) -> Ways:
    for fact in prover.ledger.of(*_REGULAR, ">") if claim.pencil else ():
        known = Claim("≠", fact.claim.args) if fact.claim.kind == ">" else fact.claim
        yield (
            fact.support
            if known.pencil and claim.pencil and alike(known.pencil[1], claim.pencil[1])
            else None
        )


@_rule("positive eigenvalues, or positive definiteness, make a matrix invertible", *_REGULAR)
def _regular_by_sign(prover: Prover, claim: Claim) -> Ways:
    if claim.kind == "not_eigenvalue":
        yield prover.why("spectrum>", *claim.args)
    if claim.pencil:
        yield from (prover.why("spectrum>", claim.pencil[1], ZERO), prover.why("pd", claim.pencil[1]))


@_rule("the determinant is the product of the eigenvalues", ">")
def _determinant_positive(prover: Prover, claim: Claim) -> Ways:
    left, right = claim.args
    if left.bare.op == "det" and not form(right):
        yield prover.why("spectrum>", left.bare.args[0], ZERO)


@_rule("only the zero vector is sent to zero", *_REGULAR)
def _trivial_kernel(prover: Prover, claim: Claim) -> Ways:
    if not claim.pencil:
        return
    matrix = claim.pencil[1]
    pencil = form(matrix)

    def allowed(supposed: Claim) -> bool:
        found = (nonzero(prover.ledger.free[name]) for name in prover.ledger.witnesses)
        return prover.supposes_singular(supposed, pencil) or any(map(supposed.says, found))

    absurd = [fact.support for fact in prover.ledger.of("false")]
    # A number said to be both negative and not negative is a contradiction, even without the word.
    for strict in prover.ledger.of(">"):
        opposed = (fact for fact in prover.ledger.of("≥") if not combine(fact.claim.gap, strict.claim.gap))
        absurd += [strict.support | fact.support for fact in opposed if fact.written and strict.written]
    for support in absurd:
        yield discharge(support, allowed, *prover.ledger.free)
    for vector in prover.vectors(matrix):
        for telling in (Claim("=", (vector, ZERO)), nonzero(terms.mul(matrix, vector))):
            for fact in prover.ledger.of(telling.kind):
                yield discharge(fact.support, allowed, vector.name) if fact.claim.says(telling) else None


@_rule("two lines cannot both hold", "false")
def _absurd(prover: Prover, claim: Claim) -> Ways:
    for fact in prover.ledger.of(">", "≥", "≠"):
        gap, side = fact.claim.gap, fact.claim.against_zero
        if fact.claim.kind != "≠":
            yield both(fact.support, prover.signs.prove(combine({}, gap, -1), fact.claim.kind == "≥"))
        elif side:
            yield both(fact.support, prover.why("=", side, ZERO))
    for fact in prover.ledger.of("eigenvalue"):
        matrix, value = fact.claim.args
        for known in prover.ledger.of("psd", "pd", "spectrum≥", "spectrum>"):
            if form(known.claim.args[0]) == form(matrix) and not any(map(form, known.claim.args[1:])):
                below = prover.signs.prove(
                    form(terms.negative(value)), known.claim.kind in ("psd", "spectrum≥")
                )
                yield both(fact.support, known.support, below)
    for fact in prover.ledger.of("singular", "eigenvalue", "="):
        for other in prover.ledger.of(*_REGULAR) if fact.claim.pencil else ():
            yield fact.support | other.support if fact.claim.denies(other.claim) else None


def side_conditions(claim: Claim) -> Iterator[Claim]:
    """What must hold for the claim to have a meaning at all."""
    for part in chain.from_iterable(arg.walk() for arg in claim.args):
        inside = part.args[0] if part.args else ZERO
        if part.op == "inverse":
            yield nonzero(inside) if inside.is_scalar else Claim("invertible", (inside,))
        elif part.op == "function" and part.name in ("sqrt", "log", "pow"):
            yield Claim("≥" if part.name == "sqrt" else ">", (inside, ZERO))


def inverse_laws(claim: Claim) -> Iterator[Claim]:
    for part in chain.from_iterable(arg.walk() for arg in claim.args):
        if part.op == "inverse" and part.is_square:
            yield from (
                Claim("=", (terms.mul(*pair), EYE)) for pair in ((part, *part.args), (*part.args, part))
            )


def doubt(at: int) -> Support:
    return frozenset({Premise("doubt", at=at)})
