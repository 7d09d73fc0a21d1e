"""Random formulas, each made together with a numpy function that shares no code with the evaluator."""

from random import Random

import numpy as np
import pytest

from grader.maths.algebra.evaluation import Evaluator
from grader.maths.algebra.instances import samples
from grader.maths.algebra.printing import latex, plain
from grader.maths.meaning.claims import term_of
from grader.maths.meaning.declaring import declare

SETTING = declare(
    {"X": "matrix n x d", "A": "positive definite matrix d x d", "y": "vector n", "w": "vector d"}
    | {"a": "scalar", "c": "positive", "R": "random scalar", "Z": "random vector d"},
    {"x": "rows of X"},
    {"g(u)": "1/(1 + exp(−u))"},
)


def expectation(function, at):
    outcomes = [function(at | {name: at[name + "s"][k] for name in "RZ"}) for k in range(len(at["chances"]))]
    return np.tensordot(at["chances"], outcomes, axes=1)


def gradient(function, at):
    steps = 1e-5 * np.eye(len(at["w"]))
    return (
        np.array([function(at | {"w": at["w"] + h}) - function(at | {"w": at["w"] - h}) for h in steps])
        / 2e-5
    )


# For a number (s), a vector (v) and a matrix (m): the text, the sorts of its parts, and its value.
RULES = {
    "s": [
        ("a", "", lambda at: at["a"]),
        ("c", "", lambda at: at["c"]),
        ("n", "", lambda at: len(at["y"])),
        ("‖y‖₁", "", lambda at: np.abs(at["y"]).sum()),
        ("{} − {}", "ss", lambda at, p, q: p(at) - q(at)),
        ("{}/(1 + {}²)", "ss", lambda at, p, q: p(at) / (1 + q(at) ** 2)),
        ("log(c + {}²)", "s", lambda at, p: np.log(at["c"] + p(at) ** 2)),
        ("g({})", "s", lambda at, p: 0.5 + np.tanh(p(at) / 2) / 2),
        ("max(a, {} + 0.123)", "s", lambda at, p: max(at["a"], p(at) + 0.123)),
        ("{}ᵀ{}", "vv", lambda at, p, q: p(at) @ q(at)),
        ("‖{}‖²", "v", lambda at, p: p(at) @ p(at)),
        ("trace({})", "m", lambda at, p: np.trace(p(at))),
        ("log(det(A + {0}ᵀ{0}))", "m", lambda at, p: np.linalg.slogdet(at["A"] + p(at).T @ p(at))[1]),
        ("∏ᵢ cos(yᵢ + xᵢᵀ{})", "v", lambda at, p: np.prod(np.cos(at["y"] + at["X"] @ p(at)))),
        ("E[(R + {})²]", "s", lambda at, p: expectation(lambda o: (o["R"] + p(at)) ** 2, at)),
    ],
    "v": [
        ("w", "", lambda at: at["w"]),
        ("Xᵀy", "", lambda at: at["X"].T @ at["y"]),
        ("{} {}", "sv", lambda at, p, q: p(at) * q(at)),
        ("{} {}", "mv", lambda at, p, q: p(at) @ q(at)),
        ("{} ⊙ {}", "vv", lambda at, p, q: p(at) * q(at)),
        ("g({})", "v", lambda at, p: 0.5 + np.tanh(p(at) / 2) / 2),
        ("∇_w {}", "s", lambda at, p: gradient(p, at)),
        ("Σᵢ (tanh(xᵢᵀ{}) − yᵢ) xᵢ", "v", lambda at, p: at["X"].T @ (np.tanh(at["X"] @ p(at)) - at["y"])),
        ("Σᵢ 1[yᵢ > 0.001] xᵢ", "", lambda at: at["X"].T @ (at["y"] > 0.001)),
    ],
    "m": [
        ("A", "", lambda at: at["A"]),
        ("Σᵢ xᵢxᵢᵀ", "", lambda at: at["X"].T @ at["X"]),
        ("{} {}ᵀ", "vv", lambda at, p, q: np.outer(p(at), q(at))),
        ("diag({})", "v", lambda at, p: np.diag(p(at))),
        ("(A + {0}ᵀ{0})⁻¹", "m", lambda at, p: np.linalg.inv(at["A"] + p(at).T @ p(at))),
        ("∂{}/∂w", "v", lambda at, p: gradient(p, at).T),
        ("Cov(Z)", "", lambda at: np.cov(at["Zs"].T, aweights=at["chances"], bias=True)),
    ],
}


def formula(random, sort, depth, derivatives=1):
    fitting = [
        rule
        for rule in RULES[sort]
        if (depth > 0) >= bool(rule[1]) and (derivatives or not {"∇", "∂"} & {*rule[0]})
    ]
    text, sorts, value = random.choice(fitting)
    left = derivatives - bool({"∇", "∂"} & {*text})
    parts = [formula(random, each, depth - 1, left) for each in sorts]
    return text.format(*(f"({part})" for part, _ in parts)), lambda at: value(
        at, *(each for _, each in parts)
    )


def formulas(seed, count):
    random = Random(seed)
    return [formula(random, random.choice("svm"), 3) for _ in range(count)]


def instance(batch, place):
    at = {"chances": batch.chances.ravel()}
    for symbol, value in batch.values.items():
        outcomes = value[:, place].reshape(len(value), *(size for size in value.shape[2:] if size > 1))
        at |= {symbol.name + "s": outcomes, symbol.name: outcomes[0]}
    return at


def test_the_evaluator_agrees_with_numpy_and_finite_differences():
    near_zero = 3  # the instance whose entries lie within ±1, where finite differences are accurate
    for place, (text, function) in enumerate(formulas(0, 250)):
        batch = samples(SETTING.world)[place % 2].batch
        found = Evaluator(batch)(term_of(text, SETTING))
        value = found[0, min(near_zero, found.shape[1] - 1)].squeeze()
        np.testing.assert_allclose(
            value, function(instance(batch, near_zero)), rtol=1e-4, atol=1e-5, err_msg=text
        )


def test_precise_arithmetic_agrees_with_floats():
    sample = samples(SETTING.world)[0]
    for text, _ in formulas(1, 60):
        term = term_of(text, SETTING)
        fast, precise = Evaluator(sample.batch)(term), Evaluator(sample.precise(3))(term)
        np.testing.assert_allclose(
            precise[0, 0].astype(float), fast[0, min(3, fast.shape[1] - 1)], atol=1e-9, err_msg=text
        )


@pytest.mark.parametrize("printed", [plain, latex])
def test_a_printed_term_reads_back_as_the_same_term(printed):
    terms = {text: term_of(text, SETTING) for text, _ in formulas(2, 250)}
    assert [printed(term) for term in terms.values() if term_of(printed(term), SETTING) is not term] == []


@pytest.mark.parametrize(
    ("symbols", "hypotheses", "holds"),
    [
        ({"P": "matrix n x n"}, ["P² = P"], lambda P: np.allclose(P @ P, P)),
        ({"Q": "orthogonal matrix n x n"}, [], lambda Q: np.allclose(Q.T @ Q, np.eye(len(Q)))),
        ({"X": "matrix n x d"}, ["X has full column rank"], lambda X: np.linalg.matrix_rank(X) == X.shape[1]),
        ({"y": "binary vector n"}, ["Σᵢ yᵢ = 1"], lambda y: sorted(y.ravel()) == [0] * (len(y) - 1) + [1]),
        ({"a": "positive", "b": "scalar"}, ["b > a²"], lambda a, b: b > a**2 and a > 0),
        (
            {"A": "symmetric matrix n x n", "k": "scalar"},
            ["k is an eigenvalue of A"],
            lambda A, k: np.isclose(np.linalg.eigvalsh(A), k).any() and np.allclose(A, A.T),
        ),
    ],
)
def test_every_instance_meets_the_hypotheses(symbols, hypotheses, holds):
    setting = declare(symbols, hypotheses=hypotheses)
    drawn = [
        [sample.batch.values[setting.values[name]][0, place] for name in symbols]
        for sample in samples(setting.world)
        for place in range(len(sample.draws))
    ]
    assert len(drawn) >= 20
    assert all(holds(*values) for values in drawn)
