"""How students speak of random quantities. Their laws are equations, which the evaluator decides."""

from __future__ import annotations

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.statements import Independent, Relation
from grader.maths.proofs.kernel import Claim
from grader.maths.proofs.reading.phrases import Phrase, Spoken, phrase


def _has_moment(said: Spoken) -> list[Claim]:
    value = said.term("value") or t.ZERO
    return [
        Relation(
            "=",
            shapes.covariance(each, each) if "variance" in said.words("q") else t.Expectation(each),
            value,
        )
        for each in said.subjects("x")
    ]


def _is_constant(said: Spoken) -> list[Claim]:
    return [Relation("=", t.Expectation(each), each) for each in said.subjects("x")]


def _is_random(said: Spoken) -> list[Claim]:
    if not all(any(symbol.random for symbol in each.symbols) for each in said.subjects("x")):
        raise LookupError("it is not random")
    return []


def _are_independent(said: Spoken) -> list[Claim]:
    return [Independent(tuple(said.subjects("x")))]


def _are_uncorrelated(said: Spoken) -> list[Claim]:
    first, *others = said.subjects("x")
    return [Relation("=", shapes.covariance(first, each), t.ZERO) for each in others]


_MOMENT = "(?P<q>mean|expectation|expected value|variance)"
PHRASES: list[Phrase] = [
    phrase(r"(?:the |two )?independent (?:random )?variables (?P<x>TERMS)", _are_independent),
    phrase(r"(?:an? |the |two )?random variables? (?P<x>TERMS)", _is_random),
    phrase(r"(?P<x>TERMS) IS (?:an? )?random(?: variables?| vectors?)?", _is_random),
    phrase(r"(?P<x>TERMS) IS independent(?: (?:random )?variables)?(?! of)", _are_independent),
    phrase(r"(?P<x>TERM and TERM) IS uncorrelated", _are_uncorrelated),
    phrase(rf"the {_MOMENT} of (?P<x>TERM) IS (?:zero|(?P<value>TERM))(?! ~)", _has_moment),
    phrase(rf"(?P<x>TERM) has (?:zero {_MOMENT})", _has_moment),
    phrase(rf"(?P<x>TERM) has {_MOMENT} (?:zero|(?P<value>TERM))", _has_moment),
    phrase(
        r"(?P<x>TERMS) IS (?:(?:a )?constants?|deterministic|not (?:a )?random(?: variable)?)", _is_constant
    ),
]
