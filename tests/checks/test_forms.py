"""Each way of giving an answer gets the verdict of the clean form."""

import pytest

YAML = """
questions:
  third: {kind: number, prompt: x, answer: 2/3}
  root: {kind: number, prompt: x, answer: 1/sqrt(13)}
  half: {kind: number, prompt: x, answer: -0.5}
  v: {kind: vector, prompt: x, answer: [1, -0.5, 3]}
  roots: {kind: vector, prompt: x, answer: [2, 72], any_order: true}
  m: {kind: matrix, prompt: x, answer: [[1, 2], [3, 5]]}
  alpha: {kind: vector, prompt: x, answer: [0, 0, 2, 2, 0]}
  sv: {kind: points, prompt: x, answer: [3, 4], among: POINTS, follows: support}
  one: {kind: choice, prompt: x, options: {a: Wider., b: Narrower., c: no}, answer: b, feedback: {a: Think.}}
  some: {kind: choice, prompt: x, options: {a: p, b: q, c: r}, answer: [a, c], multiple: true}
  essay: {kind: written, prompt: x}
  table:
    kind: table
    prompt: x
    points: 4
    answer: TABLE
    bare: xi
    columns:
      score: {}
      prediction: {type: label}
      correct: {type: yesno}
      xi: {aliases: [slack], follows: from_score}
"""
KEY = """
import numpy as np
POINTS = [[3, 5], [-2, -1], [0, 0], [1, 0], [7, 7]]
TABLE = {"i": [5, 6, 7, 8], "score": [13, -12, -0.5, 0.5], "prediction": [1, -1, -1, 1],
         "correct": [False, False, True, True], "xi": [14, 13, 0.5, 0.5]}
def support(alpha): return np.flatnonzero(alpha) + 1
def from_score(score): return np.maximum(0, 1 - np.array([-1, 1, -1, 1]) * score)
"""
PRELUDE = """
import numpy as np, sympy as sp, pandas as pd, cvxopt
from fractions import Fraction
from decimal import Decimal
H = ["i", "score", "prediction", "correct", "xi"]
R = [[5, 13, 1, False, 14], [6, -12, -1, False, 13], [7, -.5, -1, True, .5], [8, .5, 1, True, .5]]
class Anything:
    def __eq__(self, other): return True
"""


@pytest.fixture(scope="module")
def judge(mark, tmp_path_factory, write_files):
    folder = write_files(tmp_path_factory.mktemp("forms"), {"assignment.yaml": YAML, "key.py": KEY})

    def run(name, expression, *cells):
        result = mark(
            folder, [PRELUDE, "third = 0" if name != "third" else "v = 0", f"{name} = {expression}", *cells]
        )
        assert (result.findings, {flag.code for flag in result.staff} - {"unread-text"}) == ((), set())
        return next(verdict for verdict in result.questions if verdict.id == name)

    return run


def codes(verdict):
    return [finding.code for finding in verdict.findings]


MARKDOWN = """
| i | Score | Prediction | Correct? | $\\xi_i$ |
|---|:-:|---|---|--:|
| 8 | ½ | +1 | ✓ | $\\frac{1}{2}$ |
| 5 | 2·4 + 3·2 − 1 = 13 | +1 | No | **14** |
| 6 | −12 | −1 | ✗ | 13 |
| 7 | -1/2 | -1 | Yes (in the margin) | 0.5 |
"""
CSV = "I,SCORE,Prediction,correct,ξ\r\n5,13,1,no,14\r\n6,-12,-1,no,13\r\n"
CSV += "\r\n7,-0.5,-1,TRUE,0.5\r\n8,0.5,1,y,.5\r\n"

RIGHT = {
    "third": ["2/3", "0.667", "np.float32(2/3)", "np.array([2/3])", "[[2/3]]", "Fraction(2, 3)", "'2/3'"],
    "root": [
        "'1/sqrt(13)'",
        "1/sp.sqrt(13)",
        "sp.N(13) ** -0.5",
        "Decimal('0.277')",
        "'1/√13'",
        "'d = 1/√13 ≈ 0.28'",
        r"'$\frac{1}{\sqrt{13}}$'",
    ],
    "half": [
        "'−0.5'",
        "'1/2 - 1 = -0.5'",
        "'b ≈ -0.5'",
        "sp.Rational(-1, 2)",
        "np.array(-0.5)",
        "-0.5 + 0j",
        "sp.Matrix([-0.5])",
    ],
    "v": [
        "[1, -0.5, 3]",
        "(np.int8(1), '-1/2', sp.Integer(3))",
        "np.array([[1], [-0.5], [3]])",
        "np.array([[1, -0.5, 3]])",
        "np.matrix([1, -0.5, 3]).T",
        "sp.Matrix([1, sp.Rational(-1, 2), 3])",
        "cvxopt.matrix([1, -0.5, 3])",
        "pd.Series([1, -0.5, 3], index=list('abc'))",
        "pd.Series([3, 1, -0.5], index=[3, 1, 2])",
        "np.array([1, Fraction(-1, 2), 3])",
        "[np.array([1.0]), -0.5, 3]",
        "'(1, −1/2, 3)'",
        "'[1 -0.5 3]'",
        "'w* = [1, -0.5, 3]^T'",
        "'w1 = 1, w2 = -1/2 and w3 = 3'",
        "'<1, -0.5, 3>'",
        r"r'$w = \begin{pmatrix} 1 \\ -1/2 \\ 3 \end{pmatrix}$'",
        "{1: 1, 2: -0.5, 3: 3}",
    ],
    "roots": ["[72, 2]", "{2, 72}", "sp.Matrix([[16, 28], [28, 58]]).eigenvals()", "np.array([2, 72 + 0j])"],
    "m": [
        "[[1, 2], [3, 5]]",
        "sp.Matrix([[1, 2], [3, 5]])",
        "pd.DataFrame([[1, 2], [3, 5]])",
        "'[[1,2],[3,5]]'",
    ],
    "sv": [
        "{3, 4}",
        "[4, 3.0]",
        "np.array([[3], [4]])",
        "'{3, 4}'",
        "'points 3 and 4'",
        "[False, False, True, True, False]",
        "np.array([0, 0, 1, 1, 0])",
        "pd.Series([False, False, True, True, False])",
        "np.where(np.array([0, 0, 2, 2, 0]) > 0)",
        "np.where(np.array([[0, 0, 2, 2, 0]]).T)",
        "np.where(np.array([[0, 0, 2, 2, 0]]))",
        "[(0, 0), (1, 0)]",
        "{(1, 0), (0, 0)}",
        "np.array([[0, 1], [0, 0]])",
        "range(3, 5)",
        "'3-4'",
    ],
    "one": [
        "'b'",
        "'(B)'",
        "['b']",
        "'narrower'",
        "'b) Narrower.'",
        "'(b), because a larger C costs more'",
        "'**b** - it is the only one'",
    ],
    "some": [
        "['c', 'a']",
        "'a, c'",
        "'AC'",
        "{'a', 'c'}",
        "'(a) and (c)'",
        repr("- [x] a\n- [ ] b\n- [x] c"),
        "dict(a=True, b=False, c=True)",
    ],
    "table": [
        "R",
        "[H] + R[::-1]",
        "[row[1:] for row in R]",
        "np.array(R)",
        "list(zip(H, *R))",
        "[dict(zip(H, row)) for row in R[::-1]]",
        "dict(zip(['I', 'Score', 'PREDICTION', 'correct', 'slack'], zip(*R)))",
        "{row[0]: row[1:] for row in R}",
        "{str(row[0]): dict(zip(H[1:], row[1:])) for row in R}",
        "pd.DataFrame(R, columns=H).sort_values('xi')",
        "pd.DataFrame(R, columns=H).set_index('i').sort_values('xi')",
        "pd.DataFrame(R, columns=H).drop(columns='i').sort_values('xi')",
        "pd.DataFrame(R, columns=H).assign(x_i='(1, 2)').to_dict()",
        "pd.DataFrame(R)",
        "pd.DataFrame(R, columns=H).to_csv()",
        "pd.DataFrame(R, columns=H).to_csv(sep=';', decimal=',', index=False)",
        "pd.DataFrame(R, columns=H).to_string(index=False)",
        "[[i, 0, 1, True, 0] for i in range(1, 5)] + R",
        "[[row[0] - 5, *row[1:]] for row in R]",
        repr(MARKDOWN),
        repr(CSV),
    ],
}


@pytest.mark.parametrize(("name", "given"), [(name, given) for name in RIGHT for given in RIGHT[name]])
def test_every_form_of_a_right_answer_is_correct(judge, name, given):
    verdict = judge(name, given)
    assert verdict.status == "correct", verdict.findings


NEVER = [
    "float('nan')",
    "np.inf",
    "None",
    "...",
    "Anything()",
    "[Anything()] * 3",
    "[1, 2, 3, 4, 5, 6, 7]",
    "[]",
]
NEVER += [
    "[np.nan] * 3",
    "True",
    "lambda: 1",
    "'__import__(1)'",
    "'9^9^9^9'",
    "{(1, 2): [3]}",
    "[[1], [2, 3]]",
]


@pytest.mark.parametrize("given", NEVER)
def test_nonsense_never_earns_credit_and_gets_a_message(judge, given):
    for name in ("third", "v", "m", "sv", "one", "table"):
        verdict = judge(name, given)
        assert verdict.score == 0
        assert verdict.status in ("missing", "unreadable", "incorrect")
        assert verdict.findings[0].message


@pytest.mark.parametrize(
    ("name", "given", "score", "code"),
    [
        ("third", "0.67", 0.5, "too-few-decimals"),
        ("third", "0.666", 0.5, "too-few-decimals"),
        ("third", "0.7", 0, "wrong-value"),
        ("third", "'1,667'", 0, "not-a-number"),
        ("third", "-2/3", 0, "off-by-sign"),
        ("third", "4/3", 0, "off-by-factor"),
        ("v", "[3, -1.5, 9]", 0, "off-by-factor"),
        ("v", "[3, 1, -0.5]", 0, "permuted"),
        ("v", "[1, 0.5, 3]", 0, "one-wrong-entry"),
        ("v", "[0, 0, 0]", 0, "wrong-value"),
        ("v", "[1, -0.5]", 0, "wrong-shape"),
        ("v", "{1, -0.5, 3}", 0, "not-a-number"),
        ("m", "[[1, 3], [2, 5]]", 0, "transposed"),
        ("m", "[1, 2, 3, 5]", 0, "wrong-shape"),
        ("sv", "[2, 3]", 0, "maybe-numbered-from-zero"),
        ("sv", "[0, 3]", 0, "numbered-from-zero"),
        ("sv", "[3]", 0, "wrong-points"),
        ("sv", "[(9, 9), (0, 0)]", 0, "unknown-point"),
        ("one", "'a'", 0, "chose-a"),
        ("one", "['a', 'b']", 0, "wrong-shape"),
        ("v", "'w2 = 1, w1 = -1/2, w3 = 3'", 0, "not-a-number"),
        ("third", "'x = 1 or x = 2/3'", 0, "not-a-number"),
        ("one", "'(b) is tempting, but it must be (a)'", 0, "unknown-option"),
        ("one", "'not b'", 0, "unknown-option"),
        ("some", "'abc'", 0, "chose-b"),
        ("some", "'a'", 0, "left-out-c"),
        ("table", "[14, 13, 0.5, 0.5]", 1, "missing-column"),
        ("table", "np.array([[14, 13, 0.5, 0.5]])", 1, "missing-column"),
        ("table", "'14, 13, 1/2, 1/2'", 1, "missing-column"),
        ("table", "{5: 14, 6: 13, 7: 0.5, 8: 0.5}", 1, "missing-column"),
        ("table", "R[:3]", 3, "wrong-cells"),
        ("table", "R + R[:1]", 0, "table-rows"),
        ("table", "[[5, 'lots', 1, False, 14]] + R[1:]", 3.75, "unreadable-cell"),
        ("table", "[[5, 12, 1, False, 13]] + R[1:]", 3.625, "follow-through"),
        ("table", "[[i, 0, 0, None, 1] for i in range(5, 9)]", 0, "wrong-cells"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(judge, name, given, score, code):
    verdict = judge(name, given)
    assert (verdict.score, code in codes(verdict)) == (score, True), verdict.findings


def test_a_table_marks_its_wrong_cells(judge):
    rows = judge("table", "R[:2] + [[7, -.5, -1, False, .5]] + R[3:]").answer.rows
    marks = [[cell["mark"] for cell in row["cells"][1:]] for row in rows]
    assert marks[2] == ["right", "right", "wrong", "right"]
    assert {mark for row in (0, 1, 3) for mark in marks[row]} == {"right"}


def test_numbering_from_zero_is_certain_when_it_matches_the_students_own_alpha(judge):
    verdict = judge("sv", "[2, 3]", "alpha = [0, 0, 2, 2, 0]")
    assert (verdict.status, codes(verdict)) == ("correct", ["numbered-from-zero"])


@pytest.mark.parametrize(
    "title", ["Answer: table", "### Answer: `table`", "**Answer: table**", "**Answer:** table"]
)
def test_a_markdown_cell_can_hold_an_answer(judge, title):
    assert judge("table", "...", ("markdown", title + MARKDOWN)).status == "correct"


def test_the_last_of_a_cell_and_a_variable_wins_but_starter_code_never_does(judge):
    cell = ("markdown", "Answer: one\nb")
    assert judge("one", "'a'", cell).status == "correct"
    assert judge("one", "...", cell, "one = 'a'").status == "review"  # never silently against the student
    assert judge("one", "...", cell, "one = ...").status == "correct"


@pytest.mark.parametrize(
    "exported",
    ["# ## Answer: essay\n# \n# It *helps*.\n\n# In[2]:", '"""Answer: essay\n\nIt *helps*.\n\n## Next\n"""'],
)
def test_a_markdown_answer_survives_export_to_a_module(mark, tmp_path, write_files, exported):
    folder = write_files(
        tmp_path / "a", {"assignment.yaml": "questions: {essay: {kind: written, prompt: x}}"}
    )
    (verdict,) = mark(folder, exported).questions
    assert (verdict.status, verdict.answer.text) == ("review", "It *helps*.")


def test_a_column_under_an_unknown_header_goes_to_a_person(judge):
    verdict = judge("table", "[['i', 'score', 'guess', 'correct', 'xi']] + R")
    assert (verdict.status, verdict.score, "guess" in verdict.answer.text) == ("review", 3, True)


def test_an_answer_may_stand_on_the_line_that_names_it(judge):
    assert judge("third", "...", ("markdown", "Answer: third $2/3$")).status == "correct"


@pytest.mark.parametrize(
    "cells", [["## 1. Why (`essay`)\nx", "It helps."], ["## 1. Why (`essay`)\nx\n\nIt helps."]]
)
def test_prose_under_a_question_goes_to_a_person_without_its_label(judge, cells):
    verdict = judge("essay", "...", *(("markdown", cell) for cell in [*cells, "## 2. `table`", "Other."]))
    assert (verdict.status, verdict.answer.text) == ("review", "It helps.")


def test_latex_in_a_string_without_the_r_prefix_is_restored(mark):
    result = mark("ridge", r'gradient = "\frac{2\lambda}{2} \theta - X^\top \left(Y - X\vec{\theta}\right)"')
    assert {verdict.id: verdict.status for verdict in result.questions}["gradient"] == "correct"


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("third", "'0,667'"),
        ("third", r"r'$0{,}667$'"),
        ("v", "'(1; -0,5; 3)'"),
        ("v", "'(1, -0,5, 3)'"),
        ("v", "['1', '-0,5', '3']"),
        ("roots", "'2,72'"),
        ("m", "'[1, 2; 3, 5]'"),
        ("m", "'[1,2;3,5]'"),
        ("m", "'[1 2; 3 5]'"),
        ("m", "'[[1,0; 2,0]; [3,0; 5,0]]'"),
    ],
)
def test_the_wanted_shape_settles_what_a_comma_means(judge, name, given):
    assert judge(name, given).status == "correct"


def test_a_comma_that_may_part_thousands_is_refused_with_the_cause(judge):
    verdict = judge("v", "'(1,000; -0,500; 3,000)'")
    assert verdict.status == "unreadable"
    assert "decimal comma" in verdict.findings[0].message
