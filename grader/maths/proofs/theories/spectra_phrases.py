"""The phrases in which students speak of matrices."""

from __future__ import annotations

from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import restates
from grader.maths.algebra.statements import Eigenvalue, Property, Quality, Relation
from grader.maths.algebra.terms import ZERO
from grader.maths.proofs.kernel import Claim
from grader.maths.proofs.reading.phrases import Phrase, Spoken, phrase
from grader.maths.proofs.theories.order import SIGN, sign_of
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
}
QUALITY = rf"(?:(?:real|strictly|valid|also|mercer) )*(?:{'|'.join(_QUALITIES)})"
_LIST = (
    rf"(?P<q>(?:(?:a|an|both|all) )?{QUALITY}(?:(?: ,)?(?: and)?(?: (?:hence|therefore|thus|"
    rf"so))? {QUALITY})*)(?: (?:matrix|matrices|function))?(?: too| as well)?"
)
_VALUE = (
    r"(?:(?:a|an|the|any|some|its|one|each|every) )?(?:(?:corresponding|associated|real|same|arbitrary) )?"
)
_VECTOR = rf"{_VALUE}(?:(?:nonzero|real|(?P<unit>unit)|corresponding) )*eigenvector"
_OF = r"(?:of|for) (?:the matrix )?(?P<m>TERM|RELATION)"
_WITH = (
    r"(?:, )?(?:with|for|(?:corresponding|belonging|associated) "
    rf"(?:to|with)) (?:{_VALUE}eigenvalue )?(?P<k>TERM)"
)


def _has_qualities(said: Spoken) -> list[Claim]:
    qualities = [_QUALITIES[word] for word in said.words("q") if word in _QUALITIES]
    return [Property(quality, matrix) for matrix in said.matrices("m") for quality in qualities]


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
    known = [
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
    source = next(iter(known or aimed), None)
    matrix = named or (source.matrix if source else said.matrices("m")[0])
    value = value or (source.value if source else said.unnamed_eigenvalue())
    if said.words("unit") and vector:
        return [Eigenvalue(matrix, value, vector), unit(vector)]
    return [Eigenvalue(matrix, value, vector)]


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


def _is_injective(said: Spoken) -> list[Claim]:
    return [
        Property("invertible" if each.is_square else "full column rank", each) for each in said.matrices("m")
    ]


def _is_in_null_space(said: Spoken) -> list[Claim]:
    (matrix, *_), vector = said.matrices("m"), said.term("v", "vector")
    if not vector or vector.shape[0] != matrix.shape[1]:
        raise LookupError("no such statement")
    return [Relation("=", t.Multiply(matrix, vector), ZERO)]


_SPECTRUM = (
    r"(?:(?:all|each|every) (?:of )?)?(?:(?:the|its) )?eigenvalues?(?: of (?:the matrix )?(?P<m>TERM|IT))?"
)
_NULL = r"(?:the|its) (?:null space|nullspace|kernel)(?: of (?P<m>TERM))?"
PHRASES: list[Phrase] = [
    phrase(rf"(?P<m>TERMS|IT) IS {_LIST}", _has_qualities),
    phrase(rf"(?P<m>TERM) {_LIST}(?= [.,)]| and|$)", _has_qualities),
    phrase(r"(?P<m>TERM|IT) IS not (?P<q>invertible|singular)(?: either)?", _lacks_quality),
    phrase(
        r"(?P<m>TERM|IT) (?:equals|is equal to|is) its (?:own )?transpose",
        lambda said: [Property("symmetric", each) for each in said.matrices("m")],
    ),
    phrase(
        r"(?P<m>TERM|IT) has (?:full column rank|(?:linearly )?independent "
        r"columns|(?:a )?trivial (?:nullspace|kernel))",
        _is_injective,
    ),
    phrase(rf"{_NULL} (?:IS trivial|contains only (?:the )?zero(?: vector)?)", _is_injective),
    phrase(r"(?P<m>TERM|IT) has a nontrivial (?:nullspace|kernel)(?P<q>)", _lacks_quality),
    phrase(
        r"(?P<m>TERM|IT) has no negative eigenvalues?",
        lambda said: [Property("nonnegative eigenvalues", each) for each in said.matrices("m")],
    ),
    phrase(r"(?:a |every |any )?diagonal (?:matrix|matrices) IS symmetric", lambda said: []),
    phrase(r"a (?:square )?matrix with (?:a )?trivial (?:nullspace|kernel) IS invertible", lambda said: []),
    phrase(
        r"(?:a )?(?:square )?matrix IS invertible (?:exactly when|iff|if and only if) "
        r"(?:zero|ZERO) IS not (?:an eigenvalue|one of its eigenvalues)",
        lambda said: [],
    ),
    phrase(
        r"(?:the )?eigenvalues (?:of a matrix )?IS the roots of (?:the|its) characteristic polynomial",
        lambda said: [],
    ),
    phrase(
        r"(?:a|the) sum of (?:two )?symmetric matrices IS symmetric|(?:a|"
        r"the) product of invertible matrices IS invertible",
        lambda said: [],
    ),
    phrase(rf"{_VALUE}eigenpair (?P<pair>TERM)(?: {_OF})?", _is_eigen),
    phrase(rf"(?P<pair>TERM) IS {_VALUE}eigenpair(?: {_OF})?", _is_eigen),
    phrase(r"(?:a )?unit vectors? IS nonzero", lambda said: []),
    phrase(rf"(?P<v>TERM) IS in {_NULL}", _is_in_null_space),
    phrase(
        rf"(?P<k>TERM) IS (?:one of its eigenvalues|{_VALUE}eigenvalue(?: {_OF})?)(?: "
        rf"too| as well)?(?:(?: ,)? with {_VECTOR} (?P<v>TERM))?",
        _is_eigen,
    ),
    phrase(rf"(?P<v>TERM|NONZERO) (?:IS )?{_VECTOR}(?: {_OF})?(?: {_WITH})?", _is_eigen),
    phrase(rf"{_VECTOR} (?P<v>TERM|NONZERO)(?: {_OF})?(?: {_WITH})?", _is_eigen),
    phrase(
        rf"(?P<m>TERM|IT) (?:also )?has {_VALUE}eigenvalue "
        rf"(?P<k>TERM)(?:(?: ,)? with {_VECTOR} (?P<v>TERM))?",
        _is_eigen,
    ),
    phrase(r"(?P<m>TERM|IT) has (?P<k>TERM) as an eigenvalue", _is_eigen),
    phrase(rf"(?P<k>TERM) (?:as|being) an eigenvalue {_OF}", _is_eigen),
    phrase(
        rf"{_VALUE}eigenvalue (?:, )?(?P<k>TERM)(?: {_OF})?(?:(?: ,)? (?:with|and) {_VECTOR} (?P<v>TERM))?",
        _is_eigen,
    ),
    phrase(rf"{_VALUE}eigenvalue is (?P<k>TERM)", _is_eigen),
    phrase(
        rf"(?P<k>TERM|zero) (?:IS not|cannot be) (?:an eigenvalue|one of its eigenvalues)(?: {_OF})?",
        _is_no_eigenvalue,
    ),
    phrase(r"(?:no eigenvalue(?: of (?P<m>TERM))?|none(?: of them)?) IS (?:zero|ZERO)", _is_no_eigenvalue),
    phrase(r"(?:(?P<m>TERM|IT) has )?no zero eigenvalues?", _is_no_eigenvalue),
    phrase(r"(?P<m>TERM|IT) does not have (?P<k>TERM|zero) as an eigenvalue", _is_no_eigenvalue),
    phrase(rf"{_SPECTRUM} (?:IS )?(?:real and )?{SIGN}", _has_spectrum),
    phrase(rf"(?P<m>TERM|IT) has (?:only )?{SIGN} eigenvalues", _has_spectrum),
    phrase(
        r"(?:hence|thus|therefore|so) (?P<q>invertible|symmetric|psd|pd|nonsingular)(?P<m>)", _has_qualities
    ),
    # General truths, which say nothing of the theorem.
    phrase(r"(?:an? )?eigenvectors? IS (?:nonzero|not zero|never zero)", lambda said: []),
    phrase(r"(?:(?:a|every|any) )?pd (?:matrix|matrices) IS (?:invertible|nonsingular)", lambda said: []),
    phrase(
        r"(?:all |the )*eigenvalues of a (?:psd matrix IS (?:nonnegative|GE0)|pd matrix IS positive)",
        lambda said: [],
    ),
    phrase(
        r"(?:a )?(?:psd (?:matrix has|matrices have) (?:nonnegative eigenvalues|eigenvalues "
        r"GE0)|pd (?:matrix has|matrices have) positive eigenvalues)",
        lambda said: [],
    ),
]
