"""Which rules of matrices to try."""

from __future__ import annotations

from collections.abc import Iterator

from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import alike, restates, unfolded
from grader.maths.algebra.statements import Eigenvalue, Minimum, Property, Relation
from grader.maths.algebra.terms import ONE, ZERO, Term
from grader.maths.proofs.kernel import Absurd, Claim, Lemma, symbols_in
from grader.maths.proofs.products import factors, flipped, product_of, summands
from grader.maths.proofs.search import DEPTH, Move, Search, is_equation
from grader.maths.proofs.theories import spectra as rules
from grader.maths.proofs.theories.order import signed
from grader.maths.proofs.theories.spectra import PD, PSD, nonzero, singularity_of, unit


def tactics(search: Search, claim: Claim, depth: int) -> Iterator[Move]:
    if isinstance(claim, Relation):
        yield from _for_relation(search, claim, depth)
    if isinstance(claim, Property) or getattr(claim, "sign", "") == "≠":
        yield Move(rules.declared, cost=0)
    if isinstance(claim, Property | Eigenvalue):
        yield Move(rules.definition, cost=0, shown=True)
    if (found := singularity_of(claim)) and depth:
        strict = search.is_goal(claim)
        for other in search.claims():
            shift = isinstance(claim, Eigenvalue) and isinstance(other, Eigenvalue)
            if shift and (strict or (search.citing and not _may_shift(search))):
                continue
            if (
                singularity_of(other)
                and other != claim
                and (not strict or _carries_over(search, claim, other))
            ):
                yield Move(rules.singularity, (other,))
        if found[1]:
            vectors = (
                each.left if each.right is ZERO else each.right
                for each in search.claims(Relation)
                if each.sign == "≠"
            )
            written = (
                part
                for side in reversed(search.written)
                for part in t.subterms(side)
                if isinstance(part, t.Multiply | t.Symbol)
            )
            fitting = [
                each for each in dict.fromkeys((*vectors, *written)) if each.shape == (found[0].shape[1], "1")
            ]
            yield from (Move(rules.eigenvector, (each,), shown=True) for each in fitting[:6])
        elif not isinstance(claim, Property):
            yield Move(rules.singularity, (Property("invertible", found[0]),), 0)
    if isinstance(claim, Eigenvalue) and isinstance(claim.value, t.Entry):
        bases = (
            symbol
            for symbol in (*search.letters(), *search.kernel.world.symbols)
            if symbol.structure == "orthogonal"
        )
        yield from (
            Move(rules.similar_diagonal, (form, claim.value.of))
            for each in bases
            for form in (each, t.Transpose(each))
        )
    if isinstance(claim, Eigenvalue) and claim.value.indices:
        for way in _forms(search, Property("symmetric", claim.matrix)):
            if len(parts := factors(way)) == 3 and not restates(way, claim.matrix):
                yield Move(rules.similar_diagonal, (parts[0], parts[1]), shown=True)
    if isinstance(claim, Property) and depth:
        yield from _for_property(search, claim, depth)
    elif isinstance(claim, Property):
        yield from (Move(rules.weakening, (PD,), 0) for _ in range(claim.quality == PSD))
    if isinstance(claim, Property) and claim.quality in (PD, PSD) and _is_plainly_diagonal(claim.matrix):
        yield Move(rules.by_diagonal, cost=0)


def _is_plainly_diagonal(matrix: Term) -> bool:
    return isinstance(unfolded(matrix), t.Diagonal) or all(
        each.structure == "diagonal" for each in matrix.symbols if not each.is_scalar
    )


def _carries_over(search: Search, goal: Claim, other: Claim) -> bool:
    """Whether `other` is in the goal's terms, and the student has also written the matrix in simpler ones."""
    wanted, found = symbols_in(goal), singularity_of(other)
    if not found or not wanted <= symbols_in(other):
        return False
    parts = (
        part
        for part in t.subterms(*search.written)
        if part.shape == found[0].shape and isinstance(part, t.Add)
    )
    forms = (found[0], t.Negative(found[0]))
    simpler = any(
        not restates(part, found[0]) or {*part.symbols} < wanted
        for part in parts
        if any(search.kernel.equal(part, each) for each in forms)
    )
    return (
        simpler
        or any(isinstance(side, t.Determinant) and not restates(side.of, found[0]) for side in search.written)
        or not found[1]
    )


def _moving(search: Search) -> list[Lemma]:
    return [each for each in search.kernel.lemmas if any(isinstance(one, Eigenvalue) for one in each.states)]


def _may_shift(search: Search) -> bool:
    """Where the question has a lemma on how eigenvalues move, that is the one to cite."""
    moving = _moving(search)
    return not moving or any(each in moving for each in search.citing)


def _double_sums(term: Term) -> Iterator[tuple[Term, Term]]:
    """The z and the M of what may be Σᵢⱼ zᵢzⱼMᵢⱼ."""
    entries = dict.fromkeys(part.of for part in t.subterms(term) if isinstance(part, t.Entry))
    vectors, matrices = (
        [each for each in entries if each.is_vector],
        [each for each in entries if each.is_square],
    )
    if (
        isinstance(term, t.Series)
        and len(vectors) == len(matrices) == 1
        and isinstance(matrices[0], t.Symbol)
    ):
        yield vectors[0], matrices[0]


def _for_relation(search: Search, claim: Relation, depth: int) -> Iterator[Move]:
    if found := signed(claim):
        parts = factors(found[0])
        if len(parts) > 2 and found[0].is_scalar and not any(part.is_scalar for part in parts):
            vector = flipped(parts[0])
            for end in range(len(parts) - 1, 1, -1):
                matrix = product_of(parts[1:end])
                if matrix.is_square and search.prove(Property(PD if found[1] else PSD, matrix), 0):
                    yield Move(rules.quadratic_form, (vector, matrix), 0)
        if len(parts) > 2 and isinstance(parts[-1], t.Transpose) and parts[-2].is_square:  # uM(u)ᵀ
            yield Move(rules.quadratic_form, (parts[-1], parts[-2]), 0)
        for vector, matrix in _double_sums(found[0]):
            yield Move(rules.quadratic_form, (vector, matrix), 0)
        yield Move(rules.diagonal_entry, cost=0)
        if depth:
            known = [each for each in search.claims(Eigenvalue) if found[0].is_scalar]
            yield from (Move(rules.eigenvalue_sign, (each.matrix,)) for each in known)
            spectra = [
                each.matrix
                for each in search.claims(Property)
                if each.quality in (PD, PSD, "positive eigenvalues", "nonnegative eigenvalues")
            ]
            yield from (
                Move(rules.eigenvalue_sign, (each,))
                for each in spectra
                if (known or isinstance(found[0], t.Entry)) and depth > 2
            )
    elif claim.sign == "≠" and depth:
        side = claim.left if claim.right is ZERO else claim.right
        if isinstance(side, t.Multiply) and side.right.is_vector and not side.left.is_scalar:
            yield Move(rules.nonzero_image, (side.left, side.right))
        if (
            isinstance(side, t.Call)
            and side.is_vector
            and isinstance(side.body, t.Multiply)
            and not side.parameters
        ):
            yield Move(rules.nonzero_image, (side.body.left, side.body.right))
        yield from (
            Move(rules.nonzero_eigenvalue, (each,)) for each in search.claims(Eigenvalue) if side.is_scalar
        )


def _for_property(search: Search, claim: Property, depth: int) -> Iterator[Move]:
    matrix, quality = claim.matrix, claim.quality
    vectors = [
        each for each in search.letters() if each.shape == (matrix.shape[1], "1") and each not in matrix.free
    ]
    if quality in (PD, PSD):
        for vector in vectors[:3]:
            # Whoever shows only ≥ 0 has not shown definiteness, though their formula may.
            strict = any(
                getattr(fact.claim, "sign", "=") in "<>" and vector in symbols_in(fact.claim)
                for fact in search.stated
            )
            if (strict or quality == PSD) and search.is_general(vector, [nonzero(vector), unit(vector)]):
                yield Move(rules.definite, (vector,), 0)
    for stronger in (first for first, second in rules.IMPLIES if second == quality):
        yield Move(rules.weakening, (stronger,), 1)
    if quality in (PD, PSD):
        if any(each.quality.endswith("eigenvalues") for each in search.claims(Property)) or search.claims(
            Eigenvalue
        ):
            yield Move(rules.by_spectrum)
        if depth == DEPTH or matrix.indices or (depth > 1 and _knows_grams(search)):
            yield from _closures(search, claim, depth)
    elif quality.endswith("eigenvalues"):
        supposed = [each for each in search.assumed if isinstance(each, Eigenvalue)]
        yield from (Move(rules.every_eigenvalue, (each.value,), 0) for each in supposed)
        yield from (Move(rules.spectral_map, (each,), 1) for each in _stated_shifts(search, matrix))
        if depth == DEPTH and _may_shift(search):
            numbers = [
                part
                for part in t.subterms(unfolded(matrix))
                if part.is_scalar and isinstance(part, t.Symbol | t.Number)
            ]
            inverted = any(isinstance(part, t.Divide | t.Power) for part in t.subterms(*search.written))
            yield from (Move(rules.spectral_map, (each,), 2) for each in (*numbers, *[None] * inverted))
    elif quality in ("invertible", "full column rank"):
        for vector in (
            each for each in vectors[:3] if each not in search.particular or search.claims(Absurd)
        ):
            about = [each for each in search.assumed if vector in symbols_in(each)]
            ways = [0] * any(map(is_equation, about)) + [1] * (about == [nonzero(vector)]) + [2] * bool(about)
            yield from (Move(rules.injective, (vector, way), 1) for way in ways)
        if isinstance(matrix, t.Inverse | t.Transpose):
            yield Move(rules.invertible_product, ([matrix],), 0)
        for written in _forms(search, claim) if depth == DEPTH else ():
            if len(parts := factors(written)) > 1:
                yield Move(rules.invertible_product, (parts,), 2)


def _stated_shifts(search: Search, matrix: Term) -> Iterator[Term]:
    """Each c where the student spoke of the eigenvalues of M − cI, and cited any lemma on shifts."""
    cited = all(each in search.lemmas for each in _moving(search))
    for fact in search.stated if cited else ():
        match fact.claim:
            case Property(_, t.Add((whole, t.Negative(t.Multiply(by, t.Identity()))))) if restates(
                whole, matrix
            ):
                yield by


def _forms(search: Search, claim: Property) -> list[Term]:
    """The ways in which the matrix has been written."""
    others = [
        side
        for side in dict.fromkeys(search.written)
        if side.shape == claim.matrix.shape and search.kernel.equal(side, claim.matrix)
    ]
    return list(
        dict.fromkeys(
            each.body if isinstance(each, t.Call) and not each.parameters else each
            for each in (claim.matrix, *others)
        )
    )


def _knows_grams(search: Search) -> bool:
    """Where an equation or an optimum is asked for, that XᵀX is semi-definite is a fact on the side."""
    return bool(search.goals) and all(isinstance(goal, Minimum) or is_equation(goal) for goal in search.goals)


def _closures(search: Search, claim: Property, depth: int) -> Iterator[Move]:
    """That XᵀX is semi-definite is a theorem to prove or to cite, and so is not taken as known."""
    for written in _forms(search, claim):
        # A form that the student found has shown the work, as an equation on the way to a goal must.
        shown = not restates(written, claim.matrix) and not alike(written, claim.matrix, search.kernel.world)
        if isinstance(written, t.Series | t.Expectation | t.Inverse | t.Hadamard):
            yield Move(rules.closure, (written,), 0, shown)
        parts = [_congruence(part) if sign > 0 else None for sign, part in summands(written)]
        found = [
            each
            for each in parts
            if each
            and (
                shown
                or claim.matrix.indices
                or _knows_grams(search)
                or not (each[2] and (isinstance(each[1], t.Identity) or each[1] is ONE))
            )
        ]
        plain = [
            (each[0], each[1], each[2]) if each in found else (ONE, part, None)
            for each, (_, part) in zip(parts, summands(written), strict=True)
            if each
        ]
        if len(plain) == len(parts) and plain != [(ONE, written, None)]:
            for first in range(len(plain)) if claim.quality == PD else [0]:
                yield Move(
                    rules.cone,
                    (plain[first:] + plain[:first],),
                    0 if plain[0][1].indices or isinstance(plain[0][1], t.Series) else depth,
                    shown,
                )


def _congruence(term: Term) -> tuple[Term, Term, Term | None]:
    """As c BᵀMB."""
    parts = factors(term)
    number, word = (
        product_of([each for each in parts if each.is_scalar]),
        [each for each in parts if not each.is_scalar],
    )
    outer: list[Term] = []
    while len(word) > 1 and flipped(word[0]) is word[-1]:
        outer, word = [word[-1], *outer], word[1:-1]
    if not outer:
        return number, product_of(word), None
    rows = outer[0].shape[0]
    return number, product_of(word) if word or rows == "1" else t.Identity(rows), product_of(outer)
