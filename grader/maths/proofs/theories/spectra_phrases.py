"""The phrases in which students speak of matrices."""

from __future__ import annotations

from collections.abc import Sequence

from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import restates, unfolded
from grader.maths.algebra.statements import Eigenvalue, Property, Quality, Relation
from grader.maths.algebra.terms import ZERO
from grader.maths.proofs.kernel import Claim, letter_of
from grader.maths.proofs.products import summands
from grader.maths.proofs.reading.phrases import Phrase, Spoken, known, phrase
from grader.maths.proofs.theories.order_phrases import SIGN, sign_of
from grader.maths.proofs.theories.spectra import PD, PSD, shifted, unit

_QUALITIES: dict[str, Quality] = {
    **{
        name: name for name in ("symmetric", "diagonal", "idempotent", "orthogonal", "invertible", "singular")
    },
    "psd": PSD,
    "kernel": PSD,
    "pd": PD,
    "nonsingular": "invertible",
    "orthonormal": "orthogonal",
    "unitary": "orthogonal",
    "symmetrical": "symmetric",
    "hermitian": "symmetric",
}
QUALITY = rf"(?:(?:real|square|sized|strictly|valid|also|mercer) )*(?:{'|'.join(_QUALITIES)})"
_LIST = (
    rf"(?P<q>(?:(?:a|an|both|all) )?{QUALITY}(?:(?: ,)?(?: and)?(?: (?:hence|therefore|thus|"
    rf"so))? {QUALITY})*)(?: (?:matrix|matrices|function))?(?: too| as well)?"
)
_VALUE = (
    r"(?:(?:a|an|the|any|some|its|one|(?:each|every|one)(?: of its| of the)?) )?"
    r"(?:(?:corresponding|associated|real|same|arbitrary) )?"
)
_ATTRIBUTES = rf"(?:(?:an?|the|any|some|every) )?(?P<kind>(?:{QUALITY} (?:, )?)+)(?:matrix|matrices)"
_VECTOR = rf"{_VALUE}(?:(?:nonzero|real|(?P<unit>unit)|corresponding) )*eigenvectors?"
_OF = r"(?:of|for) (?:the matrix )?(?P<m>TERM|RELATION|it)"
_WITH = (
    r"(?:, )?(?:with|for|whose|(?:corresponding|belonging|associated) "
    rf"(?:to|with)) (?:{_VALUE}eigenvalues? (?:is )?)?(?P<k>TERM)"
)


def qualities_in(words: Sequence[str]) -> list[Quality]:
    return [_QUALITIES[word] for word in words if word in _QUALITIES]


def _has_qualities(said: Spoken) -> list[Claim]:
    qualities = qualities_in([*said.words("kind"), *said.words("q")])
    return [Property(quality, matrix) for matrix in said.matrices("m") for quality in qualities]


def _is_sum_of(said: Spoken) -> list[Claim]:
    parts = [part if sign > 0 else t.Negative(part) for sign, part in summands(said.matrices("m")[0])]
    return [Property(quality, part) for part in parts for quality in qualities_in(said.words("kind"))]


def _has_real_spectrum(said: Spoken) -> list[Claim]:
    """The only ground for it that the rules know is symmetry."""
    said.guessed = True
    return [Property("symmetric", each) for each in said.matrices("m")]


def _is_shifted_spectrum(said: Spoken) -> list[Claim]:
    """The eigenvalues of M are k + c, for each eigenvalue k of some N: then M − cI is N."""
    (matrix, *_), by, parts = said.matrices("m"), said.term("by", "number"), summands(said.term("k") or ZERO)
    own = [part for sign, part in parts if sign > 0 and letter_of(part) and not part.free & matrix.free]
    value = said.term("k")
    if value and value.is_scalar and value.indices and {*value.symbols} <= {*unfolded(matrix).symbols}:
        return [Eigenvalue(matrix, value)]  # one for each entry of a diagonal
    if len(own) == 1 and len(parts) == 2:
        by = next(part if sign > 0 else t.Negative(part) for sign, part in parts if part not in own)
    if not by or not all(each.is_scalar for each in (by, *own)):
        raise LookupError("no shift")
    said.guessed, base = True, shifted(matrix, by)
    named = said.term("base") or next((each.matrix for each in said.eigenvalues if each.value in own), base)
    spectrum = Property("nonnegative eigenvalues", base)
    return [Relation("=", base, named), spectrum, *(Eigenvalue(named, each) for each in own)]


def _lacks_quality(said: Spoken) -> list[Claim]:
    return [
        Property("invertible" if "singular" in said.words("q") else "singular", each)
        for each in said.matrices("m")
    ]


def _is_eigen(said: Spoken) -> list[Claim]:
    """What is left unsaid is taken from the eigenvalue that was last spoken of."""
    value, vector, named = said.term("k", "number"), said.term("v", "vector"), said.term("m")
    value, named = (
        (named, None) if named and named.is_scalar and not value else (value, named and said.matrices("m")[0])
    )
    spoken = [
        each
        for each in said.eigenvalues
        if (not named or restates(each.matrix, named)) and (not value or restates(each.value, value))
    ]
    aimed = [
        each
        for each in said.goals
        if isinstance(each, Eigenvalue)
        and (restates(each.matrix, named) if named else value and restates(each.value, value))
    ]
    source = next(iter(spoken or aimed), None)
    matrix = named or (source.matrix if source else said.matrices("m")[0])
    value = value or (source.value if source else said.unnamed_eigenvalue())
    if vector and vector.shape != (matrix.shape[1], "1"):
        raise LookupError("a vector of another length")
    claims: list[Claim] = [Eigenvalue(matrix, value, vector)]
    claims += [unit(vector)] if vector and said.words("unit") else []
    return claims + [
        Relation(">" if word == "positive" else "<", value, ZERO) for word in said.words("signed")
    ]


def _is_no_eigenvalue(said: Spoken) -> list[Claim]:
    return [Property("invertible", shifted(each, said.term("k") or ZERO)) for each in said.matrices("m")]


def _has_spectrum(said: Spoken) -> list[Claim]:
    (sign, bound), (matrix, *_) = sign_of(said), said.matrices("m")
    if sign == "≠":
        return [Property("invertible", shifted(matrix, bound))]
    if sign not in ">≥":
        raise LookupError("no such statement")
    claims: list[Claim] = [
        Property("positive eigenvalues" if sign == ">" else "nonnegative eigenvalues", shifted(matrix, bound))
    ]
    if further := said.further("bound"):  # they are ≥ λ > 0
        strict = sign == ">" or further[0].sign == ">"
        claims += [
            *further,
            Property(
                "positive eigenvalues" if strict else "nonnegative eigenvalues",
                shifted(matrix, further[-1].right),
            ),
        ]
    return claims


def _has_no_negative_eigenvalue(said: Spoken) -> list[Claim]:
    return [Property("nonnegative eigenvalues", each) for each in said.matrices("m")]


def _has_diagonal(said: Spoken) -> list[Claim]:
    (sign, bound), (matrix, *_) = sign_of(said), said.matrices("m")
    index = t.Index("i", matrix.shape[0])
    return [Relation(sign, t.Entry(matrix, index, index, ""), bound)]


def _is_injective(said: Spoken) -> list[Claim]:
    return [
        Property("invertible" if each.is_square else "full column rank", each) for each in said.matrices("m")
    ]


def _has_determinant(said: Spoken) -> list[Claim]:
    return [
        Property("singular" if "zero" in said.words("q") else "invertible", each)
        for each in said.matrices("m")
    ]


def _is_in_null_space(said: Spoken) -> list[Claim]:
    (matrix, *_), vector = said.matrices("m"), said.term("v", "vector")
    if not vector or vector.shape[0] != matrix.shape[1]:
        raise LookupError("no such statement")
    return [
        Eigenvalue(matrix, ZERO, vector)
        if said.words("q")
        else Relation("=", t.Multiply(matrix, vector), ZERO)
    ]


_SPECTRUM = (
    r"(?:(?:all|each|every|any) (?:(?:one )?of )?)?(?:(?:the|its) )?(?:corresponding )?eigenvalues?"
    r"(?: of (?:the matrix )?(?P<m>TERM|IT))?"
)
_NULL = r"(?:the|its) (?:null space|nullspace|kernel)(?: of (?P<m>TERM|RELATION))?"
_AN_EIGENVALUE = r"(?:(?:an )?eigenvalue|(?:one of|among) (?:its eigenvalues|the eigenvalues|them))"
_PAIRED = rf"(?:(?: ,)? (?:with|and) {_VECTOR} (?P<v>TERM|NONZERO))?"
_ROOT = r"an? (?:root|zero) of (?:the|its) characteristic (?:polynomial|equation)"
PHRASES: list[Phrase] = [
    phrase(rf"(?:{_ATTRIBUTES} (?=\$))?(?P<m>TERMS|IT) IS {_LIST}", _has_qualities),
    phrase(rf"(?P<m>TERMS) {_LIST}(?= [.,)]| and| so| with|$)", _has_qualities),
    phrase(rf"{_ATTRIBUTES} (?P<m>TERMS|RELATION)", _has_qualities),
    phrase(
        rf"(?:(?<=hence )|(?<=thus )|(?<=therefore )|(?<=so )|(?<=, ))(?:also )?(?P<q>{QUALITY})"
        r"(?: too| as well)?(?= [.,)]| and|$)(?P<m>)",
        _has_qualities,
    ),
    phrase(r"(?P<m>TERM|IT) IS (?:a|the) sum of (?:two )?(?P<kind>(?:QUALITY )+)matrices", _is_sum_of),
    phrase(r"(?P<m>TERM|IT) IS not (?P<q>invertible|singular)(?: either)?", _lacks_quality),
    phrase(
        r"(?P<m>TERM|IT) (?:equals|IS equal to|IS) its (?:own )?transposed?",
        lambda said: [Property("symmetric", each) for each in said.matrices("m")],
    ),
    phrase(
        r"(?P<m>TERM|IT) (?:HAS (?:full(?: column)? rank|(?:linearly )?independent columns|(?:an )?inverse|"
        r"(?:a )?trivial (?:nullspace|kernel))|IS (?:(?:of )?full(?: column)? rank|injective))",
        _is_injective,
    ),
    phrase(r"(?:the|its) columns(?: of (?P<m>TERM))? IS (?:linearly )?independent", _is_injective),
    phrase(rf"{_NULL} (?:IS (?:trivial|ZERO)|contains only (?:the )?zero(?: vector)?)", _is_injective),
    phrase(r"(?P<m>TERM|IT) HAS (?:a|the same) nontrivial (?:nullspace|kernel)(?P<q>)", _lacks_quality),
    phrase(r"(?P<m>TERM|IT) HAS (?:a )?(?P<q>zero|nonzero) determinant", _has_determinant),
    phrase(rf"(?P<v>TERM) IS in {_NULL}", _is_in_null_space),
    phrase(rf"{_NULL} contains (?:a|some) (?P<q>nonzero) (?:vector )?(?P<v>TERM)", _is_in_null_space),
    phrase(rf"{_VALUE}eigenpair (?P<pair>TERM)(?: {_OF})?", _is_eigen),
    phrase(rf"(?P<pair>TERM) IS {_VALUE}eigenpair(?: {_OF})?", _is_eigen),
    phrase(
        rf"(?P<k>TERM) (?:IS |as |satisfies the definition of )?(?:one of its eigenvalues|{_ROOT}|"
        rf"{_VALUE}eigenvalues?)(?: {_OF})?(?: too| as well)?{_PAIRED}",
        _is_eigen,
    ),
    phrase(rf"(?:makes|exhibits) (?P<k>TERM) (?:as )?an eigenvalue {_OF}", _is_eigen),
    phrase(rf"(?P<v>TERM|NONZERO|it) (?:IS )?{_VECTOR}(?: {_OF})?(?: {_WITH})?", _is_eigen),
    phrase(rf"{_VECTOR} (?P<v>TERM|NONZERO)(?: {_OF})?(?: {_WITH})?", _is_eigen),
    phrase(
        rf"(?P<m>TERM|IT) HAS {_VALUE}(?:(?P<signed>positive|negative) )?eigenvalues? (?P<k>TERM|"
        rf"RELATION){_PAIRED}",
        _is_eigen,
    ),
    phrase(r"(?P<m>TERM|IT) HAS (?P<k>TERM) as an eigenvalue", _is_eigen),
    phrase(rf"{_VALUE}eigenvalues? (?:, )?(?P<k>TERM)(?: {_OF})?{_PAIRED}", _is_eigen),
    phrase(rf"{_VALUE}eigenvalue is (?P<k>TERM)", _is_eigen),
    phrase(
        rf"(?P<k>TERM|zero) (?:IS (?:not|never)|cannot be) {_AN_EIGENVALUE}(?: {_OF})?", _is_no_eigenvalue
    ),
    phrase(
        r"(?:no eigenvalue(?: of (?P<m>TERM))?|none(?: of them)?) (?:IS|equals|can be) (?:zero|ZERO)",
        _is_no_eigenvalue,
    ),
    phrase(r"(?:(?P<m>TERM|IT) HAS )?no zero eigenvalues?", _is_no_eigenvalue),
    phrase(r"(?P<m>TERM|IT) does not have (?P<k>TERM|zero) as an eigenvalue", _is_no_eigenvalue),
    phrase(rf"{_SPECTRUM} (?:IS )?(?:real and )?{SIGN}", _has_spectrum),
    phrase(rf"(?:they|these|all(?: of them)?) IS {SIGN}(?P<m>)", _has_spectrum),
    phrase(rf"(?P<m>TERM|IT) HAS (?:only |all )?{SIGN} eigenvalues", _has_spectrum),
    phrase(rf"(?P<m>TERM|IT) HAS (?:all )?(?:its )?eigenvalues {SIGN}", _has_spectrum),
    phrase(r"(?P<m>TERM|IT) HAS no negative eigenvalues?", _has_no_negative_eigenvalue),
    phrase(r"no eigenvalue(?: of (?P<m>TERM))? (?:IS|can be) negative", _has_no_negative_eigenvalue),
    phrase(
        r"(?:(?:all|each|every) (?:of )?)?(?:(?:the|its) )?diagonal (?:entry|entries|elements?)"
        rf"(?: of (?P<m>TERM))? IS (?:real and )?{SIGN}",
        _has_diagonal,
    ),
    phrase(
        r"(?P<m>TERM|IT) (?:can be (?:orthogonally )?diagonali[sz]ed|IS diagonali[sz]able)",
        _has_real_spectrum,
    ),
    phrase(rf"{_SPECTRUM} IS real", _has_real_spectrum),
    phrase(
        r"(?P<m>TERM|IT) HAS (?:only )?real eigenvalues(?: (?:with|and) real eigenvectors)?",
        _has_real_spectrum,
    ),
    phrase(
        rf"{_SPECTRUM} IS (?:exactly |precisely )?(?:(?:the numbers |of the form )?(?P<k>TERM|RELATION)|"
        r"(?:those|(?:an|the) eigenvalues?)(?: of (?P<base>TERM))? "
        r"(?:plus|(?:shifted|increased) by) (?P<by>TERM))",
        _is_shifted_spectrum,
    ),
    known(
        r"a (?:square )?matrix with (?:a )?trivial (?:nullspace|kernel) IS invertible",
        r"a (?:real )?symmetric matrix (?:whose eigenvalues IS nonnegative|"
        r"with nonnegative eigenvalues) IS psd",
        r"(?:the )?eigenvalues (?:of a matrix )?IS the roots of (?:the|its) characteristic polynomial",
        r"(?:a|any) linear combination of symmetric (?:matrices|functions) IS symmetric",
        r"a (?:square )?matrix with (?:a )?nonzero determinant IS invertible",
        r"(?:an? )?eigenvectors? IS nonzero",
    ),
]
