from random import Random

import numpy as np
import pytest

from grader.maths.exact import dense, evaluate
from grader.maths.instances import draw, leaves
from grader.maths.normal import equal, normal
from grader.maths.shapes import meaning
from grader.maths.symbols import declare
from grader.maths.syntax import parse

SYMBOLS = declare(
    {"X": "matrix n x d", "A": "matrix n x n", "B": "matrix n x n", "S": "symmetric matrix n x n"}
    | {"D": "diagonal matrix n x n", "u": "vector n", "v": "vector n", "z": "vector d", "1": "vector n"}
    | {"a": "scalar", "b": "scalar"}
)
LEAVES = {("n", "d"): "X", ("n", "n"): "ABS", ("n", "1"): "uv", ("d", "1"): "z", ("1", "1"): "ab2"}


def term(text):
    return meaning(parse(text), SYMBOLS)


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
        value = np.array(instance.values[atom.name], dtype=object)
        return value.T if atom.flipped else value

    def word_value(word):
        return np.linalg.multi_dot([np.eye(len(array(word[0])), dtype=int), *map(array, word)])

    total = np.zeros(shape, dtype=object)
    for (factors, word), coefficient in poly.items():
        for atom, power in factors:
            base = word_value(atom.inside[0][0][0][1]).item() if atom.inside else instance.values[atom.name]
            coefficient *= base**power
        total = total + coefficient * (word_value(word) if word else np.eye(shape[0], dtype=int))
    return total.tolist()


def test_the_normal_form_and_exact_evaluation_never_disagree():
    random = Random(3)
    parts = leaves(term(name) for name in "XABSuvzab")
    instance = draw(parts, random, (2, 3), range(-999, 1000))
    forms_by_value = {}
    for _ in range(1200):
        shape = random.choice("nd1"), random.choice("nd1")
        formula = term(random_formula(random, *shape, random.choice((1, 2, 3))))
        size = tuple(map(instance.size, shape))
        value = dense(evaluate(formula, instance), *size)
        assert value_of_normal_form(normal(formula), instance, size) == list(map(list, value))
        assert forms_by_value.setdefault((shape, value), normal(formula)) == normal(formula)
    assert 300 < len(forms_by_value) < 1100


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
