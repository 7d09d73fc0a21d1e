"""Rules of matrices: definiteness, eigenvalues, invertibility and decompositions."""

from __future__ import annotations

from collections.abc import Sequence

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import unfolded
from grader.maths.algebra.statements import Eigenvalue, Property, Quality, Relation, conditions
from grader.maths.algebra.terms import ONE, ZERO, Term
from grader.maths.proofs.kernel import Absurd, Claim, Kernel, Needs, letter_of, rule
from grader.maths.proofs.theories.order import positive, signed

PD: Quality = "positive definite"
PSD: Quality = "positive semi-definite"
BY_EQUATION = ("symmetric", "diagonal", "idempotent", "orthogonal")
# Of a square matrix, the first gives the second.
IMPLIES: list[tuple[Quality, Quality]] = [
    (PD, PSD), (PD, "invertible"), (PD, "positive eigenvalues"), (PSD, "nonnegative eigenvalues"),
    ("positive eigenvalues", "nonnegative eigenvalues"), ("positive eigenvalues", "invertible"),
    ("orthogonal", "invertible"), ("invertible", "full column rank"), ("full column rank", "invertible"),
]  # fmt: skip


def form(vector: Term, matrix: Term) -> Term:
    return t.Multiply(t.Multiply(t.Transpose(vector), matrix), vector)


def nonzero(term: Term) -> Relation:
    return Relation("≠", term, ZERO)


def unit(vector: Term) -> Relation:
    return Relation("=", t.Multiply(t.Transpose(vector), vector), ONE)


def shifted(matrix: Term, by: Term) -> Term:
    return matrix if by is ZERO else shapes.minus(matrix, t.Multiply(by, t.Identity(matrix.shape[0])))


def singularity_of(claim: Claim) -> tuple[Term, bool] | None:
    """A matrix and whether it is singular, if the claim says exactly that."""
    match claim:
        case Eigenvalue(matrix, value, None):
            return shifted(matrix, value), True
        case Property("singular" | "invertible" as quality, matrix):
            return matrix, quality == "singular"
        case Relation("=" | "≠" as sign, left, right) if ZERO in (left, right):
            side = unfolded(right if left is ZERO else left)
            return (side.of, sign == "=") if isinstance(side, t.Determinant) else None
    return None


def _quality(claim: Claim, *qualities: Quality) -> tuple[Term, bool] | None:
    """The matrix, and whether the quality is the first of these."""
    return (
        (claim.matrix, claim.quality == qualities[0])
        if isinstance(claim, Property) and claim.quality in qualities
        else None
    )


def _fits(vector: Term, matrix: Term) -> bool:
    return vector.shape == (matrix.shape[1], "1")


@rule
def definition(kernel: Kernel, claim: Claim) -> Needs | None:
    """Of a symmetric, diagonal, idempotent or orthogonal matrix, and of an eigenvector."""
    defined = (
        claim.quality in BY_EQUATION
        if isinstance(claim, Property)
        else isinstance(claim, Eigenvalue) and claim.vector
    )
    return Needs(conditions(claim)) if defined and isinstance(claim, Property | Eigenvalue) else None


@rule
def unfolding(kernel: Kernel, claim: Claim, source: Claim) -> Needs | None:
    """The converse of `definition`."""
    needs = definition(kernel, source)
    return Needs([source]) if needs and claim in needs.premises else None


@rule
def declared(kernel: Kernel, claim: Claim) -> Needs | None:
    match claim:
        case Property(quality, t.Symbol(_, _, _, structure)) if quality == structure:
            return Needs()
        case Property("positive definite", t.Identity()) | Relation("≠", t.Unit(), t.ZERO):
            return Needs()
    return None


@rule
def weakening(kernel: Kernel, claim: Claim, stronger: Quality) -> Needs | None:
    if isinstance(claim, Property) and claim.matrix.is_square and (stronger, claim.quality) in IMPLIES:
        return Needs([Property(stronger, claim.matrix)])
    return None


@rule
def definite(kernel: Kernel, claim: Claim, vector: Term) -> Needs | None:
    """From the quadratic form at an arbitrary vector, which may be taken to be nonzero or of length 1."""
    found, letter = _quality(claim, PD, PSD), letter_of(vector)
    if not (found and letter and _fits(vector, found[0])):
        return None
    premises: list[Claim] = [positive(form(vector, found[0]), found[1]), Property("symmetric", found[0])]
    return Needs(premises, [nonzero(vector), unit(vector)], [letter])


@rule
def quadratic_form(kernel: Kernel, claim: Claim, vector: Term, matrix: Term) -> Needs | None:
    if not (found := signed(claim)) or not (
        matrix.is_square and _fits(vector, matrix) and kernel.equal(found[0], form(vector, matrix))
    ):
        return None
    return Needs([Property(PD, matrix), nonzero(vector)] if found[1] else [Property(PSD, matrix)])


@rule
def diagonal_entry(kernel: Kernel, claim: Claim) -> Needs | None:
    match signed(claim):
        case t.Entry(matrix, row, column), strict if row and row is column:
            return Needs([Property(PD if strict else PSD, matrix)])
    return None


@rule
def by_diagonal(kernel: Kernel, claim: Claim) -> Needs | None:
    if not (found := _quality(claim, PD, PSD)) or found[0].indices:
        return None
    index = t.Index("i", found[0].shape[0])
    entry = (
        t.Entry(found[0].of, index, None, "")
        if isinstance(found[0], t.Diagonal)
        else t.Entry(found[0], index, index, "")
    )
    return Needs([Property("diagonal", found[0]), positive(entry, found[1])])


@rule
def cone(kernel: Kernel, claim: Claim, parts: Sequence[tuple[Term, Term, Term | None]]) -> Needs | None:
    """A sum of terms c BᵀMB, where B may be left out. For definiteness, the first must be definite."""
    if not (found := _quality(claim, PD, PSD)):
        return None
    premises: list[Claim] = []
    for place, (number, matrix, outer) in enumerate(parts):
        strict = found[1] and not place
        premises += [
            Property(PD if strict else PSD, matrix) if matrix.is_square else positive(matrix, strict),
            positive(number, strict),
        ]
        premises += [Property("full column rank", outer)] if outer and strict else []
        if (
            not number.is_scalar
            or not (matrix.is_square or matrix.is_scalar)
            or (outer or matrix).shape != (matrix.shape[0], found[0].shape[0])
        ):
            return None
    total = t.Add(
        tuple(t.Multiply(number, form(outer, matrix) if outer else matrix) for number, matrix, outer in parts)
    )
    return Needs(premises) if parts and kernel.equal(found[0], total) else None


@rule
def closure(kernel: Kernel, claim: Claim, written: Term) -> Needs | None:
    """Sums over an index, expectations, entrywise products (Schur) and inverses keep definiteness."""
    if not (found := _quality(claim, PD, PSD)) or not kernel.equal(found[0], written):
        return None
    match written:
        case t.Series("∑", _, of) | t.Expectation(of) | t.Inverse(of):
            return Needs([Property(PD if found[1] or isinstance(written, t.Inverse) else PSD, of)])
        case t.Hadamard(left, right):
            return Needs([Property(PD if found[1] else PSD, each) for each in (left, right)])
    return None


@rule
def by_spectrum(kernel: Kernel, claim: Claim) -> Needs | None:
    if not (found := _quality(claim, PD, PSD)):
        return None
    spectrum = Property("positive eigenvalues" if found[1] else "nonnegative eigenvalues", found[0])
    return Needs([spectrum, Property("symmetric", found[0])])


@rule
def every_eigenvalue(kernel: Kernel, claim: Claim, value: Term) -> Needs | None:
    """The matrix is symmetric, so that its real eigenvalues are all that it has."""
    found, letter = _quality(claim, "positive eigenvalues", "nonnegative eigenvalues"), letter_of(value)
    if not (found and letter and value.is_scalar):
        return None
    return Needs(
        [positive(value, found[1]), Property("symmetric", found[0])], [Eigenvalue(found[0], value)], [letter]
    )


@rule
def eigenvalue_sign(kernel: Kernel, claim: Claim, matrix: Term) -> Needs | None:
    if not (found := signed(claim)) or not found[0].is_scalar:
        return None
    return Needs(
        [
            Eigenvalue(matrix, found[0]),
            Property("positive eigenvalues" if found[1] else "nonnegative eigenvalues", matrix),
        ]
    )


@rule
def spectral_map(kernel: Kernel, claim: Claim, by: Term | None) -> Needs | None:
    """The eigenvalues of M + cI, or with None of an inverse, from those of M."""
    if not (found := _quality(claim, "positive eigenvalues", "nonnegative eigenvalues")):
        return None
    if by is None:
        return Needs([Property("positive eigenvalues", t.Inverse(found[0]))])
    return (
        Needs([Property("nonnegative eigenvalues", shifted(found[0], by)), positive(by, found[1])])
        if by.is_scalar
        else None
    )


@rule
def eigenvector(kernel: Kernel, claim: Claim, vector: Term) -> Needs | None:
    found = singularity_of(claim)
    if not (found and found[1] and _fits(vector, found[0])):
        return None
    matrix, value = (claim.matrix, claim.value) if isinstance(claim, Eigenvalue) else (found[0], ZERO)
    return Needs(conditions(Eigenvalue(matrix, value, vector)))


@rule
def singularity(kernel: Kernel, claim: Claim, other: Claim) -> Needs | None:
    """k is an eigenvalue of M, M − kI is singular, and det(M − kI) = 0 all say the same."""
    mine, theirs = singularity_of(claim), singularity_of(other)
    if not (mine and theirs and mine[1] == theirs[1]):
        return None
    forms = (theirs[0], t.Negative(theirs[0]), t.Transpose(theirs[0]))
    alike = any(kernel.equal(mine[0], each) for each in forms) or kernel.equal(
        t.Determinant(mine[0]), t.Determinant(theirs[0])
    )
    return Needs([other]) if alike and mine[0].shape == theirs[0].shape else None


@rule
def injective(kernel: Kernel, claim: Claim, vector: Term, way: int) -> Needs | None:
    """Only 0 is sent to 0: said directly, by its contrapositive, or by contradiction."""
    found, letter = _quality(claim, "invertible", "full column rank"), letter_of(vector)
    if not (found and letter and _fits(vector, found[0])):
        return None
    image = t.Multiply(found[0], vector)
    premise = (Relation("=", vector, ZERO), nonzero(image), Absurd())[way]
    supposed: list[Claim] = [Relation("=", image, ZERO), nonzero(vector), Eigenvalue(found[0], ZERO, vector)]
    return Needs([premise], (supposed[:1], supposed[1:2], supposed)[way], [letter])


@rule
def nonzero_image(kernel: Kernel, claim: Claim, matrix: Term, vector: Term) -> Needs | None:
    if not _fits(vector, matrix) or not kernel.same(claim, nonzero(t.Multiply(matrix, vector))):
        return None
    return Needs([nonzero(vector), Property("full column rank", matrix)])


@rule
def nonzero_eigenvalue(kernel: Kernel, claim: Claim, source: Eigenvalue) -> Needs | None:
    if not kernel.same(claim, nonzero(source.value)):
        return None
    return Needs([source, Property("invertible", source.matrix)])


@rule
def invertible_product(kernel: Kernel, claim: Claim, parts: Sequence[Term]) -> Needs | None:
    found = _quality(claim, "invertible")
    if not (found and parts and all(part.is_scalar or part.shape == found[0].shape for part in parts)):
        return None
    whole = parts[0]
    for part in parts[1:]:
        whole = t.Multiply(whole, part)
    plain = [part.of if isinstance(part, t.Transpose | t.Inverse) else part for part in parts]
    return (
        Needs([nonzero(part) if part.is_scalar else Property("invertible", part) for part in plain])
        if kernel.equal(found[0], whole)
        else None
    )


@rule
def choice(kernel: Kernel, claim: Claim, source: Eigenvalue) -> Needs | None:
    """What follows from some eigenvector, of length 1 if need be, follows from the eigenvalue."""
    if (
        not (source.vector and (letter := letter_of(source.vector)))
        or letter in t.Add((source.matrix, source.value)).free
    ):
        return None
    said = [source, *conditions(source), unit(source.vector), Relation("=", t.Norm(source.vector, "2"), ONE)]
    return Needs([claim, Eigenvalue(source.matrix, source.value)], said, [letter])


@rule
def decomposition(
    kernel: Kernel, claim: Claim, supposed: Relation, factors: Sequence[t.Symbol]
) -> Needs | None:
    """A symmetric matrix is some QDQᵀ, and any matrix is some USVᵀ, with Q, U and V orthogonal."""
    left, middle, right = factors
    matrix, spectral = supposed.left, left is right
    if (
        matrix.free & {*factors}
        or middle in (left, right)
        or middle.domain != "real"
        or not left.structure == right.structure == "orthogonal"
    ):
        return None
    if middle.structure not in ("", "diagonal") or (left.shape[1], right.shape[1]) != middle.shape:
        return None
    ways: list[tuple[Term, Term]] = [(left, t.Transpose(right)), (t.Transpose(left), right)]
    if supposed.sign != "=" or not any(
        kernel.equal(supposed.right, t.Multiply(t.Multiply(a, middle), b)) for a, b in ways
    ):
        return None
    return Needs([claim, *[Property("symmetric", matrix)] * spectral], [supposed], factors)


@rule
def gram(kernel: Kernel, claim: Claim, supposed: Relation, root: t.Symbol) -> Needs | None:
    """A semi-definite matrix is some BᵀB, and some BBᵀ."""
    matrix = supposed.left
    if (
        supposed.sign != "="
        or letter_of(root) is not root
        or root in matrix.free
        or root.shape != matrix.shape
    ):
        return None
    forms = (t.Multiply(t.Transpose(root), root), t.Multiply(root, t.Transpose(root)))
    return Needs([claim, Property(PSD, matrix)], [supposed], [root]) if supposed.right in forms else None


@rule
def similar_diagonal(kernel: Kernel, claim: Claim, basis: Term, middle: Term) -> Needs | None:
    """The eigenvalues of QDQᵀ are the diagonal entries of D."""
    if (
        not isinstance(claim, Eigenvalue)
        or claim.vector
        or not basis.shape == middle.shape == claim.matrix.shape
    ):
        return None
    places = (index for index in claim.value.indices if index.size == middle.shape[0])
    if not any(kernel.equal(claim.value, t.Entry(middle, index, index, "")) for index in places):
        return None
    equation = Relation("=", claim.matrix, form(t.Transpose(basis), middle))
    return Needs([equation, Property("orthogonal", basis), Property("diagonal", middle)])
