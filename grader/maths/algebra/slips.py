"""The usual slips in a formula. Each is found by making one small change that puts the formula right."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count, islice

import numpy as np

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.comparison import compare, free_indices, is_equal, mostly_differ, paired, values
from grader.maths.algebra.effort import unfolded
from grader.maths.algebra.evaluation import Evaluator
from grader.maths.algebra.instances import World, samples
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError
from grader.model import Finding

_Edit = Callable[[Term], Iterator[Term]]
_MOST_EDITS = 40  # of each sort
_MOST_FACTORS = 8

SIGN = Finding(
    "off-by-sign",
    "Your formula has the opposite sign to the right one.",
    "Follow each minus sign through your working.",
)
FACTOR = Finding(
    "off-by-factor",
    "Your formula is a constant multiple of the right one.",
    "Look for a ½ or a 2, lost or added.",
)
SIZE = Finding(
    "off-by-size",
    "Your formula is off by a factor that depends only on the sizes, such as a dropped 1/n.",
    "Is this a sum, or a mean?",
)
TRANSPOSED = Finding(
    "transposed",
    "A transpose is missing from your formula, or there is one too many.",
    "Write down the shape of each factor.",
)
TERM_SIGN = Finding(
    "term-sign",
    "One term of your formula has the wrong sign.",
    "Follow each minus sign through its brackets.",
)
TERM_FACTOR = Finding(
    "term-factor",
    "One term of your formula is off by a constant factor.",
    "Look for a ½, a 2 or a 1/n, lost or added.",
)
EXTRA_TERM = Finding(
    "extra-term", "Your formula has a term too many.", "Which terms cancel, or do not depend on the variable?"
)
MISSING_TERM = Finding(
    "missing-term", "A term is missing from your formula.", "Account for each term that you started from."
)
MISSING_FACTOR = Finding(
    "missing-factor",
    "A factor is missing from your formula.",
    "If you differentiated: the chain rule multiplies by the derivative of what is inside.",
)


def slip(given: Term, wanted: Term, world: World, *others: Term) -> Finding | None:
    """The slip that made `given` of `wanted`. `others` are more ways to write `wanted`."""
    sample = samples(world)[0]
    evaluate = Evaluator(sample.batch, free_indices(given, wanted))

    def same(one: Term, other: Term) -> bool:
        if one.shape != other.shape:
            return False
        try:
            apart = mostly_differ(*paired(evaluate(one), evaluate(other), len(sample.draws)))
            return not apart and compare(one, other, world).result == "equal"
        except MathsError:
            return False

    if given.shape == wanted.shape and (found := multiple(given, wanted, world)):
        return found
    if same(t.Transpose(given), wanted):
        return TRANSPOSED
    # A change to the student's formula must give the right one, and a change to that must give theirs.
    for finding, mine, theirs in (
        (TERM_SIGN, _negations, _negations),
        (TRANSPOSED, _transposes, _transposes),
        (MISSING_TERM, None, _fewer_terms),
        (EXTRA_TERM, _fewer_terms, None),
        (TERM_FACTOR, _rescalings, _rescalings),
        (MISSING_FACTOR, None, _fewer_factors),
    ):
        if mine and any(same(edited, wanted) for edited in _edits(given, mine)):
            return finding
        if theirs and any(
            same(given, edited) for form in (wanted, *others) for edited in _edits(form, theirs)
        ):
            return finding
    inner = [part for part in t.subterms(unfolded(wanted)) if _is_plain_factor(part)][:_MOST_FACTORS]
    longer = (edited for factor in inner for edited in _edits(given, _times(factor)))
    return MISSING_FACTOR if any(same(edited, wanted) for edited in longer) else None


def _is_plain_factor(term: Term) -> bool:
    return isinstance(term.of if isinstance(term, t.Transpose) else term, t.Symbol | t.Entry)


@lru_cache(maxsize=256)
def _times(factor: Term) -> _Edit:
    def edit(term: Term) -> Iterator[Term]:
        if isinstance(term, t.Series) and (term.body.is_scalar or factor.is_scalar):
            yield t.Series(term.operator, term.index, t.Multiply(term.body, factor))

    return edit


def multiple(given: Term, wanted: Term, world: World) -> Finding | None:
    """By a constant, or by a number that depends only on the dimensions."""
    indices, factors = free_indices(given, wanted), []
    for sample in samples(world):
        (mine, _, wild), (right, _, also) = (values(term, sample.batch, indices) for term in (given, wanted))
        mine, right = (rows[~(wild | also)] for rows in paired(mine, right, len(sample.draws)))
        with np.errstate(all="ignore"):
            ratios = (mine / right)[np.isfinite(mine + right) & (np.abs(mine) + np.abs(right) > 1e-9)]
            if ratios.size > 1 and not np.ptp(ratios) < 1e-6 * np.abs(ratios).max():
                return None
        factors += ratios[1:2].tolist()
    if len(factors) < 2 or np.allclose(factors, 1, rtol=1e-3):
        return None
    return SIGN if np.allclose(factors, -1) else FACTOR if np.allclose(factors, factors[0]) else SIZE


@lru_cache(maxsize=1024)
def _edits(term: Term, edit: _Edit) -> tuple[Term, ...]:
    return tuple(islice(dict.fromkeys(islice(_anywhere(term, edit), 4 * _MOST_EDITS)), _MOST_EDITS))


def _anywhere(term: Term, edit: _Edit) -> Iterator[Term]:
    """`term`, with one part changed. The shape may change only where all else merely scales that part."""
    yield from edit(term)
    for place, part in enumerate(term.parts):
        if isinstance(term, t.Entry) or (isinstance(term, t.Call) and part not in term.arguments):
            continue
        scaling = isinstance(term, t.Negative | t.Series) or (
            isinstance(term, t.Multiply | t.Divide) and term.parts[1 - place].is_scalar
        )
        for changed in _anywhere(part, edit):
            if scaling or changed.shape == part.shape:
                yield _with_part(term, place, changed)


def _with_part(term: Term, place: int, part: Term) -> Term:
    places = count()
    return t.rebuilt(term, lambda old: part if next(places) == place else old)


def _negations(term: Term) -> Iterator[Term]:
    if isinstance(term, t.Add):
        yield from (_with_part(term, place, t.Negative(part)) for place, part in enumerate(term.terms))
    elif isinstance(term, t.Function):
        yield _with_part(term, 0, t.Negative(term.arguments[0]))


def _transposes(term: Term) -> Iterator[Term]:
    if term.is_square and isinstance(term, t.Symbol | t.Multiply | t.Call):
        yield t.Transpose(term)
    match term:  # XXᵀ for XᵀX, and xᵀx for xxᵀ
        case t.Multiply(left, right) if (
            not (left.is_scalar or right.is_scalar) and left.shape[0] == right.shape[1]
        ):
            yield t.Multiply(t.Transpose(left), t.Transpose(right))


def _fewer_terms(term: Term) -> Iterator[Term]:
    for place in range(len(term.terms)) if isinstance(term, t.Add) else ():
        rest = t.Add(term.parts[:place] + term.parts[place + 1 :]) if term.parts[1:] else t.ZERO
        yield rest if rest.shape == term.shape else t.Multiply(rest, t.Ones(term.shape))


def _rescalings(term: Term) -> Iterator[Term]:
    for place, part in enumerate(term.terms) if isinstance(term, t.Add) else ():
        sizes = {each.size for each in t.subterms(term) if isinstance(each, t.Index)}
        sizes |= {size for symbol in term.symbols for size in symbol.shape}
        for factor in (t.TWO, *(t.Size(size) for size in sorted(sizes) if size.isalpha())):
            yield _with_part(term, place, t.Multiply(factor, part))
            yield _with_part(term, place, t.Divide(part, factor))


def _fewer_factors(term: Term) -> Iterator[Term]:
    if isinstance(term, t.Multiply | t.Hadamard):
        yield from (kept for kept, lost in (term.parts, term.parts[::-1]) if lost.symbols)
    elif isinstance(term, t.Divide) and term.bottom.symbols:
        yield term.top
        yield from [t.Divide(t.ONE, term.bottom)] * (
            bool(term.top.symbols) and shapes.constant(term.top) is None
        )


def is_slope(term: Term, function: t.Call, world: World) -> bool:
    """Whether `term` is the gradient of the function or of its logarithm, up to a constant factor."""
    slope = t.Derivative(function.body, function.parameters[0])
    term = t.Transpose(term) if term.shape != slope.shape else term
    return term.shape == slope.shape and any(
        is_equal(term, each, world) or multiple(term, each, world)
        for each in (t.Divide(slope, function.body), slope)
    )
