"""The phrases in which students speak of signs."""

from __future__ import annotations

from grader.maths.algebra import terms as t
from grader.maths.algebra.statements import Relation
from grader.maths.algebra.terms import ONE, ZERO, Term
from grader.maths.proofs.kernel import Claim, oriented
from grader.maths.proofs.reading.phrases import Phrase, Spoken, known, phrase
from grader.maths.proofs.theories.logic import DENIED
from grader.maths.proofs.theories.order import positive

_SIGNS: dict[str, t.Sign] = {
    "positive": ">", "negative": "<", "nonnegative": "≥", "nonzero": "≠", "least": "≥", "most": "≤",
    "greater": ">", "larger": ">", "bigger": ">", "less": "<", "smaller": "<", "zero": "=",
}  # fmt: skip
SIGN = (
    r"(?P<sign>(?:(?:not|never) )?(?:(?:strictly|always|a|the) )*"
    r"(?:(?:positive|negative|nonnegative|nonzero|(?:equal to )?zero)"
    r"(?: (?:number|scalar|vector|constant)s?)?"
    r"|(?:at least|at most|(?:greater|larger|bigger|less|smaller)(?: than)?(?: or equal(?: to| than)?)?)"
    r" (?:zero|(?P<limit>TERM))|(?P<bound>TAIL)))"
)
_SQUARES = (
    r"(?:(?:a|the|any|every|each) )?(?:(?:real|squared|euclidean) )*"
    r"(?:(?:dot|inner) product of (?:a vector|TERM) with itself|sums? of (?:the )?(?:real )?squares|squares?|"
    r"norms?|lengths?)(?: squared)?(?: of (?:(?:a|any|the) )?(?:real )?(?:reals|numbers?|vectors?|norm))?"
)
_NEVER_NEGATIVE = r"(?:cannot(?: ever)?|can never|never can) be negative|never is negative"
_EACH = r"(?:both|all|each|every)(?: of them| (?:the )?(?:terms?|summands?|quadratic forms?))?"


def sign_of(said: Spoken) -> tuple[t.Sign, Term]:
    """What the group `sign` says, as a relation to a bound."""
    words = said.words("sign")
    sign, bound = said.relation("bound") or (
        next(_SIGNS[word] for word in words if word in _SIGNS),
        said.term("limit") or ZERO,
    )
    if "equal" in words and sign in "<>":
        sign = "≥" if sign == ">" else "≤"
    return DENIED[sign] if {"not", "never"} & {*words} else sign, bound


def _has_sign(said: Spoken) -> list[Claim]:
    sign, bound = sign_of(said)
    subjects = said.subjects("x")
    if sign not in "=≠" and any(each.is_square for each in subjects):
        raise LookupError("a matrix has no sign")
    return [*(Relation(sign, each, bound) for each in subjects), *said.further("bound")]


def _is_nonnegative(said: Spoken) -> list[Claim]:
    subjects = said.subjects("x")
    if not all(each.is_scalar for each in subjects):
        raise LookupError("a number")
    return [positive(each, False) for each in subjects]


def _is_length(said: Spoken) -> list[Claim]:
    length: Term = t.Norm(said.subjects("of")[0], "2")
    value = t.Power(length, t.TWO) if {"squared", "square"} & {*said.words("what")} else length
    return [Relation("=", said.subjects("x")[0], value), *_is_nonnegative(said)]


def _parts_have_sign(said: Spoken) -> list[Claim]:
    sign, bound = sign_of(said) if said.words("sign") or said.relation("bound") else ("=", ZERO)
    return [Relation(sign, part, bound) for part in said.parts()]


def _is_unit(said: Spoken) -> list[Claim]:
    return [Relation("=", t.Multiply(t.Transpose(each), each), ONE) for each in said.subjects("x")]


def _is_tight(said: Spoken) -> list[Claim]:
    """ "With equality only if u = 0" holds where the two sides differ by the square of u."""
    last, said.guessed = next((each for each in said.relations if each.sign in "≥≤"), None), True
    if not last or said.relation("case") != ("=", ZERO):
        raise LookupError("an inequality")
    return [Relation("=", oriented(last)[1], t.Power(t.Norm(said.subjects("case")[0], "2"), t.TWO))]


PHRASES: list[Phrase] = [
    phrase(rf"(?P<x>TERMS|IT|SUM) IS {SIGN}", _has_sign),
    phrase(rf"(?P<x>TERMS|IT|SUM) IS {_SQUARES}(?= [.,)]| so| and| which| hence| thus|$)", _is_nonnegative),
    phrase(
        r"(?P<x>TERM|IT) IS (?P<what>(?:the )?(?:squared |square of the )?(?:euclidean )?(?:norm|length)) of "
        r"(?:the vector )?(?P<of>TERM)",
        _is_length,
    ),
    phrase(rf"(?P<x>TERM|IT|SUM) (?:{_NEVER_NEGATIVE})", _is_nonnegative),
    phrase(r"(?P<x>TERM) (?:IS a unit vector|HAS (?:unit (?:length|norm)))", _is_unit),
    phrase(
        r"(?P<x>TERM|IT|SUM) (?:vanishes|drops out)",
        lambda said: [Relation("=", said.subjects("x")[0], ZERO)],
    ),
    phrase(rf"{_EACH} IS (?:{SIGN}|ZERO)", _parts_have_sign),
    phrase(
        r"with equality (?:iff|if and only if|(?:only|exactly|precisely) (?:if|when|for)) (?P<case>RELATION)",
        _is_tight,
    ),
    known(
        rf"{_SQUARES} (?:IS (?:nonnegative|(?:at least|greater than or equal to) (?:zero|ZERO)|GE0)|"
        rf"{_NEVER_NEGATIVE})",
        r"(?:a|the) sum of nonnegative (?:terms|numbers) IS (?:nonnegative|zero only if each is zero)",
        r"(?:a |the )?variances? (?:IS (?:nonnegative|GE0)|cannot be negative)",
        r"(?:the )?exponential(?: function)? IS positive",
        r"(?:a )?unit vectors? IS nonzero",
    ),
]
