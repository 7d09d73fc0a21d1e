"""The symbolic proofs hold, and stop holding when a step or an assumption is spoilt."""

from dataclasses import replace

import pytest
from sympy import Identity, MatrixSymbol, S

from reference.proofs import PROOFS, InvalidStep, Proof
from reference.proofs import theorems as t
from reference.proofs.rules import (
    Algebra,
    Equal,
    Gradient,
    Invertible,
    Nonzero,
    Positive,
    Singular,
    Squares,
    TrivialKernel,
)
from reference.proofs.words import identical

STEPS = [(name, i) for name, proof in PROOFS.items() for i in range(len(proof.steps))]


def corrupted(claim):
    match claim:
        case Equal(left, right):
            return Equal(left, right + MatrixSymbol("E", *left.shape))
        case Positive(of, strict):
            return Positive(-of, strict)
        case Singular(of):
            return Singular(of + Identity(t.d))
        case Invertible(of):
            return Invertible(of - t.lam * t.I)
        case Gradient(of, variable, equals):
            return Gradient(of, variable, 2 * equals)


@pytest.mark.parametrize("name", PROOFS)
def test_each_proof_holds(name):
    assert len(PROOFS[name].check()) == len(PROOFS[name].steps) > 0


def test_the_conclusions_are_the_courses():
    assert identical(PROOFS["theorem_1"].check()[-1].of, t.X.T * t.X + t.lam * t.I)
    assert identical(PROOFS["gradient"].check()[-1].equals, t.lam * t.theta + t.X.T * (t.X * t.theta - t.Y))


@pytest.mark.parametrize(("name", "i"), STEPS)
def test_a_corrupted_step_fails_at_that_step(name, i):
    steps = list(PROOFS[name].steps)
    steps[i] = replace(steps[i], claim=corrupted(steps[i].claim))
    with pytest.raises(InvalidStep) as raised:
        replace(PROOFS[name], steps=tuple(steps)).check()
    assert raised.value.number == i + 1


@pytest.mark.parametrize("name", [name for name, proof in PROOFS.items() if proof.assumptions])
def test_the_assumptions_are_needed(name):
    with pytest.raises(InvalidStep):
        replace(PROOFS[name], assumptions=()).check()


@pytest.mark.parametrize(
    "steps",
    [
        [Squares(Positive(t.z.T * t.X.T * t.X * t.z), ((S.One, t.X * t.z),))],
        [Squares(Positive(t.shift * t.z.T * t.z), ((t.shift, t.z),))],
        [*PROOFS["lemma_1"].steps, TrivialKernel(Invertible(t.X.T * t.X), t.z)],
        [Algebra(Equal(t.A * t.X.T * t.X, t.X.T * t.X * t.A))],
    ],
    ids=[
        "a Gram matrix is definite",
        "any shift is positive",
        "semi-definite is invertible",
        "matrices commute",
    ],
)
def test_tempting_falsehoods_are_refused(steps):
    with pytest.raises(InvalidStep):
        Proof("", (Nonzero(t.z),), tuple(steps)).check()
