"""For each rule, a step that it accepts and one that it refuses."""

from fractions import Fraction

import pytest

from grader.maths.algebra.statements import Eigenvalue
from grader.maths.meaning.claims import statements_of, term_of
from grader.maths.meaning.declaring import declare
from grader.maths.proofs import kernel as core
from grader.maths.proofs.kernel import RULES, Absurd, Fact, Kernel, Lemma
from grader.maths.proofs.theories import calculus, equations, logic, order, spectra

THEOREM = {"A": "symmetric matrix n x n", "B": "matrix n x n", "P": "positive definite matrix n x n"}
THEOREM |= {"u": "vector n", "a": "scalar", "b": "scalar", "c": "positive"}
LETTERS = {"z": "vector n", "k": "scalar", "Q": "orthogonal matrix n x n", "D": "diagonal matrix n x n"}
LETTERS |= {"R": "matrix n x n"}
SETTING = declare(
    THEOREM | LETTERS, definitions={"f(a)": "a²", "g(a)": "abs(a) − a²", "h(a)": "−a²", "o": "0"}
)
PSD, PD = "is positive semi-definite", "is positive definite"


def T(text):
    return term_of(text, SETTING)


def S(text):
    return Absurd() if text == "absurd" else next(statements_of(text, SETTING))


LEMMA = Lemma((T("k"),), (S("k > 0"),), (S("k³ > 0"),))
KERNEL = Kernel(declare(THEOREM).world, [], [LEMMA])
USE = (S("Au = a u"), equations.t.Multiply(T("B"), equations.hole(S("Au = a u"))))
EIGEN = "z is an eigenvector of A with eigenvalue a"
# The rule, its witnesses, its premises, a conclusion that follows, and one that does not.
STEPS = [
    (core.as_stated, [], ["a ≥ b"], "b − a ≤ 0", "a > b"),
    (equations.identity, [], [], "(AB)ᵀ = BᵀA", "AB = BA"),
    (equations.combination, [[USE]], ["Au = a u"], "BAu = a Bu", "ABu = a Bu"),
    (equations.cancellation, [T("a")], ["a b = 0", "a ≠ 0"], "b = 0", "a = 0"),
    (order.linear, [[(Fraction(2), S("a ≥ b"))]], ["a ≥ b"], "2a ≥ 2b", "2a > 2b"),
    (order.product, [[T("a"), T("b")]], ["a ≥ 0", "b ≥ 0"], "a b ≥ 0", "a b > 0"),
    (order.square, [T("Bu")], [], "uᵀBᵀBu ≥ 0", "uᵀBBu ≥ 0"),
    (order.monotone, [], [], "exp(a) > 0", "abs(a) > 0"),
    (order.entrywise, [], ["uᵢ ≥ 0"], "u ≥ 0", "u > 0"),
    (order.division, [T("c")], ["c > 0", "c a ≥ 0"], "a ≥ 0", "b ≥ 0"),
    (order.roots, [], ["a ≥ 0", "b ≥ 0", "a² ≥ b²"], "a ≥ b", "b ≥ a"),
    (order.apart, [1], ["a > b"], "a ≠ b", "a ≠ 0"),
    (order.vanishing, [], ["uᵀu ≤ 0"], "u = 0", "z = 0"),
    (order.pinched, [], ["a ≥ b", "a ≤ b"], "a = b", "a = 0"),
    (logic.instance, [S("uᵢ ≥ 0"), T("uᵢ").indices[0], T("1")], ["uᵢ ≥ 0"], "u₁ ≥ 0", "u₂ ≥ 0"),
    (spectra.gram, [S("A = RᵀR"), T("R")], ["a > 0", f"A {PSD}"], "a > 0", "b > 0"),
    (calculus.lowest, [], ["f(a) ≥ f(o)"], "o minimises f", "o minimises h"),
    (logic.clash, [S("a > 0")], ["a > 0", "a ≤ 0"], "absurd", "b > 0"),
    (logic.by_contradiction, [S("a > 0")], ["absurd"], "a ≤ 0", "a < 0"),
    (logic.lemma, [LEMMA, {T("k"): T("a")}], ["a > 0"], "a³ > 0", "b³ > 0"),
    (spectra.definition, [], ["BB = B"], "B is idempotent", "B is symmetric"),
    (spectra.unfolding, [S(EIGEN)], [EIGEN], "z ≠ 0", "a ≠ 0"),
    (spectra.declared, [], [], f"P {PD}", f"A {PD}"),
    (spectra.weakening, ["positive definite"], [f"A {PD}"], "A is invertible", "A is idempotent"),
    (spectra.definite, [T("z")], ["zᵀAz ≥ 0", "A is symmetric"], f"A {PSD}", f"A {PD}"),
    (spectra.quadratic_form, [T("u"), T("A")], [f"A {PSD}"], "uᵀAu ≥ 0", "uᵀAz ≥ 0"),
    (spectra.diagonal_entry, [], [f"A {PD}"], "Aᵢᵢ > 0", "Aᵢⱼ > 0"),
    (spectra.by_diagonal, [], ["D is diagonal", "Dᵢᵢ ≥ 0"], f"D {PSD}", f"D {PD}"),
    (spectra.cone, [[(T("c"), T("A"), T("B"))]], [f"A {PSD}", "c ≥ 0"], f"c BᵀAB {PSD}", f"c BAB {PSD}"),
    (spectra.closure, [T("A ⊙ P")], [f"A {PSD}", f"P {PSD}"], f"A ⊙ P {PSD}", f"AP {PSD}"),
    (
        spectra.by_spectrum,
        [],
        ["the eigenvalues of A are nonnegative", "A is symmetric"],
        f"A {PSD}",
        f"A {PD}",
    ),
    (
        spectra.every_eigenvalue,
        [T("k")],
        ["k ≥ 0", "A is symmetric"],
        "the eigenvalues of A are nonnegative",
        "the eigenvalues of A are positive",
    ),
    (
        spectra.eigenvalue_sign,
        [T("A")],
        ["a is an eigenvalue of A", "the eigenvalues of A are positive"],
        "a > 0",
        "b > 0",
    ),
    (
        spectra.spectral_map,
        [T("c")],
        ["the eigenvalues of A are nonnegative", "c > 0"],
        "the eigenvalues of A + cI are positive",
        "the eigenvalues of A − cI are positive",
    ),
    (
        spectra.eigenvector,
        [T("u")],
        ["Au = a u", "u ≠ 0"],
        "a is an eigenvalue of A",
        "b is an eigenvalue of A",
    ),
    (
        spectra.singularity,
        [S("det(A − aI) = 0")],
        ["det(A − aI) = 0"],
        "a is an eigenvalue of A",
        "A − aI is invertible",
    ),
    (spectra.injective, [T("z"), 1], ["Bz ≠ 0"], "B is invertible", "A is invertible"),
    (spectra.nonzero_image, [T("B"), T("u")], ["u ≠ 0", "B has full column rank"], "Bu ≠ 0", "Au ≠ 0"),
    (
        spectra.nonzero_eigenvalue,
        [S("a is an eigenvalue of A")],
        ["a is an eigenvalue of A", "A is invertible"],
        "a ≠ 0",
        "b ≠ 0",
    ),
    (
        spectra.invertible_product,
        [[T("A"), T("B")]],
        ["A is invertible", "B is invertible"],
        "AB is invertible",
        "A + B is invertible",
    ),
    (spectra.choice, [S(EIGEN)], ["a > 0", "a is an eigenvalue of A"], "a > 0", "z ≠ 0"),
    (
        spectra.decomposition,
        [S("A = QDQᵀ"), [T("Q"), T("D"), T("Q")]],
        ["a > 0", "A is symmetric"],
        "a > 0",
        "b > 0",
    ),
    (
        spectra.similar_diagonal,
        [T("Q"), T("D")],
        ["A = QDQᵀ", "Q is orthogonal", "D is diagonal"],
        "Dᵢᵢ is an eigenvalue of A",
        "Dᵢⱼ is an eigenvalue of A",
    ),
    (calculus.curvature, [], ["2 ≥ 0"], "f is convex", "g is convex"),
    (calculus.stationary, [], ["0 = 0"], "o minimises f", "o minimises h"),
]


def granted(text):
    """As a hypothesis, so that it rests on nothing supposed."""
    return Kernel(KERNEL.world, [S(text)]).given(S(text))


def test_every_rule_is_tried():
    assert {step[0] for step in STEPS} == RULES


@pytest.mark.parametrize(
    ("by", "witnesses", "premises", "follows", "other"), STEPS, ids=[step[0].__name__ for step in STEPS]
)
def test_a_rule_accepts_what_follows_and_refuses_what_does_not(by, witnesses, premises, follows, other):
    facts = [granted(text) for text in premises]
    assert KERNEL.infer(by, S(follows), witnesses, facts).claim == S(follows)
    assert KERNEL.infer(by, S(other), witnesses, facts) is None


@pytest.mark.parametrize(
    ("vector", "form"),
    [("u", granted("uᵀAu ≥ 0")), ("z", KERNEL.assume(S("zᵀAz ≥ 0")))],
    ids=["a vector of the theorem", "a vector of which something is supposed"],
)
def test_only_an_arbitrary_vector_shows_definiteness(vector, form):
    assert (
        KERNEL.infer(spectra.definite, S(f"A {PSD}"), [T(vector)], [form, granted("A is symmetric")]) is None
    )


def test_an_eigenvector_cannot_prove_its_own_existence():
    source, goal = S(EIGEN), Eigenvalue(T("A"), T("a"))
    supposed = KERNEL.assume(source)
    parts = [
        KERNEL.infer(spectra.unfolding, each, [source], [supposed]) for each in spectra.conditions(source)
    ]
    circular = KERNEL.infer(spectra.eigenvector, goal, [T("z")], parts)
    assert circular.assumptions == {source}
    assert KERNEL.infer(spectra.choice, goal, [source], [circular, circular]) is None


def test_a_minimum_cannot_rest_on_where_the_variable_is():
    supposed = KERNEL.assume(S("f(a) ≥ f(o)"))
    assert KERNEL.infer(calculus.lowest, S("o minimises f"), [], [supposed]) is None


def test_only_the_kernel_makes_a_fact():
    assert KERNEL.given(S("a > 0")) is None
    assert KERNEL.infer(lambda *_: core.Needs(), S("a > 0"), [], []) is None
    with pytest.raises(TypeError):
        Fact(S("a > 0"), frozenset(), "given", (), object())
