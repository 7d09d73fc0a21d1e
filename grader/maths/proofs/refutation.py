"""A counterexample to a claim, on which every hypothesis and every supposition holds."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from grader.maths.algebra import terms as t
from grader.maths.algebra.comparison import compare, described, free_indices, values, written
from grader.maths.algebra.evaluation import Evaluator, by_instance
from grader.maths.algebra.instances import World, samples
from grader.maths.algebra.statements import Eigenvalue, Property, Relation, Statement, conditions, failures
from grader.maths.algebra.terms import ZERO
from grader.maths.proofs.kernel import Claim, oriented, symbols_in, terms_of
from grader.maths.proofs.theories.spectra import shifted


def narrowed(world: World, supposed: Sequence[Statement]) -> World:
    own = sorted(
        {symbol for each in supposed for symbol in symbols_in(each)} - {*world.symbols},
        key=lambda each: each.name,
    )
    return (
        World((*world.symbols, *own), world.dimensions, (*world.hypotheses, *supposed), hasty=True)
        if supposed
        else world
    )


def counterexample(claim: Claim, world: World) -> str | None:
    if isinstance(claim, Eigenvalue) and not claim.vector:
        found = compare(t.Determinant(shifted(claim.matrix, claim.value)), ZERO, world)
        return f"With {found.example}, it is not." if found.result == "different" else None
    if isinstance(claim, Relation) and claim.sign == "=":
        found = compare(claim.left, claim.right, world)
        sides = f"the left side is {found.given} and the right side is {found.wanted}."
        if found.result != "different":
            return None
        return f"With {found.example}, {sides}" if found.example else sides.capitalize()
    if isinstance(claim, Relation):
        return _of_inequality(claim, world) if claim.sign != "≠" else None
    if isinstance(claim, Eigenvalue) or (isinstance(claim, Property) and claim.quality != "singular"):
        first = conditions(claim)[0]
        return _of_property(first, world) if isinstance(first, Property) else counterexample(first, world)
    return None


def _of_inequality(claim: Relation, world: World) -> str | None:
    gap = oriented(claim)[1]
    for sample in samples(world.including(gap)):
        value, kinked, extreme = values(gap, sample.batch, free_indices(gap))
        rows = by_instance(value, len(sample.draws))
        for place in np.flatnonzero(
            np.isfinite(rows).all(axis=1) & (rows.min(axis=1) < -1e-4) & ~kinked & ~extreme
        ).tolist():
            exact = values(gap, sample.precise(place), free_indices(gap))[0]
            if exact.astype(float).min() < -1e-4:
                sides = (
                    written(Evaluator(sample.precise(place))(side)[0, 0])
                    for side in (claim.left, claim.right)
                    if not side.indices
                )
                shown = " and ".join(sides) if not gap.indices else ""
                return f"With {described(sample, place, (gap,)) or 'any values'}, " + (
                    f"the two sides are {shown}." if shown else "it fails."
                )
    return None


def _of_property(claim: Property, world: World) -> str | None:
    """Only where it fails clearly: a matrix may be definite, and too nearly singular for floats to tell."""
    weaker = {
        "positive definite": "positive semi-definite",
        "positive eigenvalues": "nonnegative eigenvalues",
    }
    tried = Property(weaker.get(claim.quality, claim.quality), claim.matrix)  # type: ignore[arg-type]
    for sample in samples(world.including(claim.matrix)):
        evaluate = Evaluator(sample.batch)
        failed = failures(tried, evaluate) > 0
        matrix = by_instance(evaluate(claim.matrix), len(sample.draws))
        simple = (
            np.isfinite(matrix).all(axis=1)
            & (np.abs(matrix).max(axis=1) < 1e3)
            & ~evaluate.extreme(claim.matrix)
        )
        if failed[simple].mean() > 0.5 if simple.any() else False:
            return (
                f"With {described(sample, int(np.flatnonzero(failed & simple)[0]), terms_of(claim))}, "
                "it is not."
            )
    return None
