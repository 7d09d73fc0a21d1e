"""The phrases in which students speak of terms, and of what they do to an equation."""

from __future__ import annotations

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import expanded
from grader.maths.algebra.statements import Relation
from grader.maths.proofs.kernel import Claim
from grader.maths.proofs.letters import sort_in
from grader.maths.proofs.reading.phrases import Phrase, Spoken, known, phrase


def _has_sort(said: Spoken) -> list[Claim]:
    words = said.words("sort")
    sorts = {"matrix" if word == "square" else sort_in([word]) for word in words} - {""}
    square = "square" in words and not sorts - {"matrix"}
    for each in said.subjects("x"):
        if not (each.is_square if square else sorts <= {shapes.sort_of(each)}):
            raise LookupError("another sort")
    return []


def _is_identity(said: Spoken) -> list[Claim]:
    return [Relation("=", each, t.Identity(each.shape[0])) for each in said.matrices("m")]


def _is_own_transpose(said: Spoken) -> list[Claim]:
    (subject, *_) = said.subjects("x")
    return [Relation("=", subject, t.Transpose(subject))] if subject.is_scalar else _no()


def _no() -> list[Claim]:
    raise LookupError("no such statement")


def _is_free_of(said: Spoken) -> list[Claim]:
    variables = {symbol for each in said.subjects("of") for symbol in each.symbols}
    tied = any(variables & expanded(each).free for each in said.subjects("x"))
    return _no() if tied or any(each.random for each in variables) else []


def _are_orthogonal(said: Spoken) -> list[Claim]:
    vectors = [*said.subjects("x"), *filter(None, [said.term("to")])]
    if len(vectors) != 2 or not all(each.is_vector for each in vectors):
        raise LookupError("two vectors")
    return [Relation("=", shapes.inner(*vectors), t.ZERO)]


def _divides(said: Spoken) -> list[Claim]:
    shapes.inverse(divisor := said.subjects("x")[0])
    return [] if divisor.is_scalar else _no()


def _adds(said: Spoken) -> list[Claim]:
    last, added = next((each for each in said.relations if each.sign == "="), None), said.subjects("added")[0]
    if not last or last.gap.shape != added.shape:
        return []
    added = t.Negative(added) if said.words("verb")[0].startswith("sub") else added
    return [Relation("=", t.Add((last.left, added)), t.Add((last.right, added)))]


PHRASES: list[Phrase] = [
    phrase(
        r"(?P<x>TERMS|IT|SUM) IS (?P<sort>(?:an? )?(?:(?:real|square|sized|column|row) )*"
        r"(?:scalars?|numbers?|vectors?|matrix|matrices)(?: value| quantity)?(?! of)(?: sized)?|"
        r"square(?! of)|sized)",
        _has_sort,
    ),
    phrase(
        r"(?P<x>TERMS) IS (?:orthogonal|perpendicular)(?: to (?:each other|(?P<to>TERM)))?", _are_orthogonal
    ),
    phrase(r"(?P<m>TERM|IT) IS the (?:(?:square|sized) )?identity(?: matrix)?", _is_identity),
    phrase(r"(?P<x>TERM|IT) (?:equals|IS equal to|IS) its (?:own )?transposed?", _is_own_transpose),
    phrase(
        r"(?P<x>TERMS|IT|PART) (?:(?:does|do) not (?:depend on|involve|contain)|IS (?:independent of|"
        r"not a function of|(?:a )?constants? (?:in|with respect to))) (?P<of>TERMS)",
        _is_free_of,
    ),
    phrase(
        r"(?:we )?(?:can )?(?:divide|dividing)"
        r"(?: both sides| through| it| this| everything)? by (?P<x>TERM|RELATION)",
        _divides,
    ),
    phrase(r"(?P<verb>add|adding|subtract|subtracting) (?P<added>TERM) (?:to|from|on) both sides", _adds),
    known(
        r"(?:transposing|transposition|(?:the )?transpose)(?: of)?(?: a product)? (?:reverses|flips|swaps) "
        r"(?:the order(?: of (?:the )?(?:factors|product|multiplication))?|a product)",
        r"the transpose of a product is the product of the transposes in (?:the )?reverse order",
        r"transposing twice gives back the original matrix",
        r"(?:matrix )?(?:multiplication|addition) IS (?:distributive|associative)",
        r"(?:real numbers|numbers|scalars) commute|scalar multiplication IS commutative",
        r"the identity(?: matrix)? leaves (?:TERM|every vector) unchanged",
        r"(?:the )?(?:expectation|expected value|trace|derivative|differentiation|gradient|transpose) IS "
        r"(?:a )?linear(?: operator| operation)?",
        r"(?:the )?covariance IS bilinear",
        r"the trace IS (?:cyclic|invariant under cyclic permutations?)",
        r"the (?:transpose|trace) of a (?:scalar|number) IS (?:itself|the same (?:scalar|number))",
        r"a (?:scalar|number) (?:equals|IS equal to|IS) its (?:own )?(?:transpose|trace)",
    ),
]
