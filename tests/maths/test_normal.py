from random import Random

import numpy as np
import pytest

from grader.maths.algebra.evaluation import Batch, Evaluator
from grader.maths.algebra.normal import equal, normal
from grader.maths.meaning.claims import term_of
from grader.maths.meaning.declaring import declare

SYMBOLS = declare(
    {"X": "matrix n x d", "A": "matrix n x n", "B": "matrix n x n", "S": "symmetric matrix n x n"}
    | {"D": "diagonal matrix n x n", "u": "vector n", "v": "vector n", "z": "vector d", "1": "vector n"}
    | {"a": "scalar", "b": "scalar"}
)
LEAVES = {("n", "d"): "X", ("n", "n"): "ABS", ("n", "1"): "uv", ("d", "1"): "z", ("1", "1"): "ab2"}


def term(text):
    return term_of(text, SYMBOLS)


def random_formula(random, rows, columns, depth):
    if depth <= 0 and (rows, columns) in LEAVES:
        return random.choice(LEAVES[rows, columns])
    if depth <= 0:
        return "(X^T X)" if rows == columns else f"({random_formula(random, columns, rows, 0)})^T"

    def part(height, width):
        return f"({random_formula(random, height, width, depth - random.choice((1, 1, 2)))})"

    middle = random.choice("nd1")
    return random.choice(
        [
            lambda: f"{part(rows, columns)} {random.choice('+-')} {part(rows, columns)}",
            lambda: f"{part(rows, middle)} {part(middle, columns)}",
            lambda: f"{part('1', '1')} {part(rows, columns)}",
            lambda: f"{part(columns, rows)}^T",
        ]
    )()


def value_of_normal_form(poly, instance, shape):
    """An evaluator of normal forms that shares no code with the one for terms."""

    def array(atom):
        value = instance[atom.name]
        return value.T if atom.flipped else value

    def word_value(word):
        return np.linalg.multi_dot([np.eye(len(array(word[0])), dtype=int), *map(array, word)])

    total = np.zeros(shape, dtype=object)
    for (factors, word), coefficient in poly.items():
        for atom, power in factors:
            base = word_value(atom.inside[0][0][0][1]).item() if atom.inside else instance[atom.name].item()
            coefficient = coefficient * base**power
        total = total + coefficient * (word_value(word) if word else np.eye(shape[0], dtype=int))
    return total.tolist()


def test_the_normal_form_and_evaluation_never_disagree():
    random, numbers, sizes = Random(3), np.random.default_rng(3), {"n": 2, "d": 3, "1": 1}
    symbols = [term(name) for name in "XABSuvzab"]
    instance = {
        each.name: numbers.integers(-99, 100, [*map(sizes.get, each.shape)]).astype(object)
        for each in symbols
    }
    instance["S"] = instance["S"] + instance["S"].T
    evaluate = Evaluator(
        Batch(sizes, {each: instance[each.name].astype(float)[None, None] for each in symbols})
    )
    forms = set()
    for _ in range(600):
        shape = random.choice("nd1"), random.choice("nd1")
        formula = term(random_formula(random, *shape, random.choice((1, 2, 3))))
        value = np.array(value_of_normal_form(normal(formula), instance, tuple(map(sizes.get, shape))), float)
        np.testing.assert_allclose(evaluate(formula)[0, 0], value, rtol=1e-9, atol=1e-3)
        forms.add(str(normal(formula)))
    assert len(forms) > 200


@pytest.mark.parametrize(
    ("left", "right", "same"),
    [
        ("u^T v", "v^T u", True),
        ("(u^T v) A u", "A u v^T u", True),
        ("‖u + v‖²", "u·u + 2<u, v> + v'v", True),
        ("(S + A)^T", "S + A^T", True),
        ("a/(a + b) + b/(a + b)", "a/a", True),
        ("inv(A)^T", "inv(A^T)", True),
        ("sum_i u_i v_i", "u^T v", True),
        ("sum_i u_i", "u^T 1", True),
        ("sum_i D_ii u_i v_i", "u^T D v", True),
        ("sum_k A_{ik} B_{kj}", "(AB)_{ij}", True),
        ("sum_k A_{ik} B_{jk}", "(AB)_{ij}", False),
        ("AB - BA", "0", False),
        ("u^T A v", "v^T A u", False),
        ("u v^T", "v u^T", False),
        ("inv(X^T X) X^T X", "I", False),
        ("det(A + B)", "det(A) + det(B)", False),
        ("sqrt(a^2)", "a", False),
    ],
)
def test_identities_are_told_from_near_misses(left, right, same):
    assert equal(normal(term(left)), normal(term(right))) is same
