"""The usual slips in a formula. Each is found by making one small change that puts the formula right."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import count, islice

import numpy as np

from grader.maths.algebra import shapes
from grader.maths.algebra import terms as t
from grader.maths.algebra.comparison import agree, compare, free_indices, paired, values
from grader.maths.algebra.evaluation import Evaluator
from grader.maths.algebra.instances import World, samples
from grader.maths.algebra.terms import Term
from grader.maths.errors import MathsError
from grader.model import Finding

_Edit = Callable[[Term], Iterator[Term]]
_MOST_EDITS = 40  # of each sort

SIGN = Finding("off-by-sign", "Your formula has the opposite sign to the right one.", "Follow each minus sign through your working.")
FACTOR = Finding("off-by-factor", "Your formula is a constant multiple of the right one.", "Look for a ½ or a 2, lost or added.")
TRANSPOSED = Finding("transposed", "A transpose is missing from your formula, or there is one too many.", "Write down the shape of each factor.")
TERM_SIGN = Finding("term-sign", "One term of your formula has the wrong sign.", "Follow each minus sign through its brackets.")
TERM_FACTOR = Finding("term-factor", "One term of your formula is off by a constant factor.", "Look for a ½, a 2 or a 1/n, lost or added.")
EXTRA_TERM = Finding("extra-term", "Your formula has a term too many.", "Which terms cancel, or do not depend on the variable?")
MISSING_TERM = Finding("missing-term", "A term is missing from your formula.", "Account for each term that you started from.")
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
            mine, right = paired(evaluate(one), evaluate(other), len(sample.draws))
            defined = np.isfinite(mine + right).all(axis=1)
            likely = 2 * (defined & ~agree(mine, right)).sum() <= defined.sum()
            return bool(likely) and compare(one, other, world).result == "equal"
        except MathsError:
            return False

    if given.shape == wanted.shape and (found := _multiple(given, wanted, world)):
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
        if theirs and any(same(given, edited) for form in (wanted, *others) for edited in _edits(form, theirs)):
            return finding
    return None


def _multiple(given: Term, wanted: Term, world: World) -> Finding | None:
    """A constant, or a constant times a power of a dimension."""
    sample, indices = samples(world)[0], free_indices(given, wanted)
    mine, right = paired(*(values(term, sample.batch, indices)[0] for term in (given, wanted)), len(sample.draws))
    with np.errstate(all="ignore"):
        ratios = (mine / right)[np.isfinite(mine / right) & (np.abs(right) > 1e-9)]
    if not ratios.size or np.ptp(np.quantile(ratios, [0.2, 0.8])) > 1e-7 * abs(ratio := float(np.median(ratios))):
        return None
    sizes: list[tuple[Term, int, str]] = [(t.ONE, 1, "")]
    sizes += [(t.Size(name), sample.batch.size(name), name) for name in world.dimensions]
    for size, value, name in sizes:
        for power in (1, -1, 2, -2) if name else (1,):
            constant = Fraction(ratio / value**power).limit_denominator(1000)
            scaled = t.Multiply(t.Multiply(t.number(constant), t.Power(size, t.number(power))), wanted)
            if constant and (name or constant != 1) and compare(given, scaled, world).result == "equal":
                if not name:
                    return SIGN if constant == -1 else FACTOR
                message = f"Your formula is off by a factor that depends only on {name}, such as a dropped 1/{name}."
                return Finding("off-by-size", message, "Is this a sum, or a mean?")
    return None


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
        case t.Multiply(left, right) if not (left.is_scalar or right.is_scalar) and left.shape[0] == right.shape[1]:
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
        yield from [t.Divide(t.ONE, term.bottom)] * (bool(term.top.symbols) and shapes.constant(term.top) is None)
