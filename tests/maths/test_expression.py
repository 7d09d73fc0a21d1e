import pytest
import sympy

from grader.checks.base import Unreadable
from grader.checks.expression import Expression
from grader.model import UsageError
from grader.sandbox.values import Formula


@pytest.mark.parametrize(
    ("text", "evidence"),
    [
        ("inv(X.T @ X + lam*I) @ X.T @ Y", "algebra"),
        (r"$\theta^* = \left(X^\top X + \lambda \mathbf{I}_d\right)^{-1} X^T \vec{Y}$", "algebra"),
        ("np.linalg.inv(X.T.dot(X) + lam * np.eye(d)).dot(X.T).dot(Y)", "algebra"),
        ("Xᵀ(XXᵀ + λI)⁻¹Y", "sampling"),
    ],
)
def test_a_right_formula_is_accepted_in_any_notation(questions, mark, text, evidence):
    status, outcome = mark(questions["closed_form"], text)
    assert (status, outcome.evidence) == ("correct", evidence)


def test_what_sympy_prints_is_read(questions, mark):
    n, d, lam = sympy.symbols("n d lambda")
    X, Y = sympy.MatrixSymbol("X", n, d), sympy.MatrixSymbol("Y", n, 1)
    formula = (lam * sympy.Identity(d) + X.T * X).inv() * X.T * Y
    assert mark(questions["closed_form"], Formula(str(formula)))[0] == "correct"


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("gradient", "X'Y - X'Xθ - λθ", "off-by-sign"),
        ("gradient", "2X'(Xθ - Y) + 2λθ", "off-by-factor"),
        ("gradient", "X'(Xθ - Y)", "missing-term"),
        ("gradient", "X'XX'Xθ", "formula-differs"),
        ("closed_form", "inv(X'X) X'X inv(X'X + λI) X'Y", "formula-undefined"),
    ],
)
def test_a_wrong_formula_is_named(questions, mark, name, text, code):
    status, outcome = mark(questions[name], text)
    assert (status, [finding.code for finding in outcome.findings]) == ("incorrect", [code])


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ("XX", "X is n×d, so X X has no meaning"),
        ("inv(X'X + λ)X'Y", "write λI"),
        ("X'Y / (X'X + λI)", "multiply by its inverse"),
        ("X'z", "z is not one of the symbols"),
        ("2θ = inv(X'X + λI)X'Y", "Give one formula"),
        ("X'Y + ", "at character 5"),
        ("X'Y; print(1)", "at character"),
        ("9^9^9^9", "too large"),
        ("((((λ^9)^9)^9)^9) θ", "at most 40"),
        ("θ" + " + θ" * 400, "at most 1000"),
        ([1, 2], "not a formula"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_reason(questions, mark, given, says):
    with pytest.raises(Unreadable, match=says):
        mark(questions["closed_form"], given)


def test_equal_formulas_share_a_canonical_form(questions):
    forms = [questions["gradient"].read(text, {}).canonical for text in ("X'(Xθ - Y)", "-X'Y + X'Xθ", "X'Y")]
    assert forms[0] == forms[1] != forms[2]


def test_a_wrong_solvers_formula_is_matched(questions):
    reading = questions["gradient"].read("X'Xθ - X'Y", {})
    assert questions["gradient"].matches(reading, "Xᵀ(Xθ − Y)", None)
    assert not questions["gradient"].matches(reading, "Xᵀ(Xθ + Y)", None)


def test_a_wrong_solver_is_matched_even_if_it_is_often_undefined(questions):
    reading = questions["closed_form"].read("inv(X'X)X'Y", {})
    assert questions["closed_form"].matches(reading, "(XᵀX)⁻¹XᵀY", None)


@pytest.mark.parametrize(
    ("answer", "given", "status"),
    [
        ("1/(1 + exp(-x))", "e^x/(e^x + 1)", "correct"),
        ("abs(x)", "x", "incorrect"),
        ("max(0, 1 - x)", "1 - x", "incorrect"),
        ("sin(x)^2 + cos(x)^2", 1, "correct"),
        ("x + 1", "(x^2 - 1)/(x - 1)", "correct"),
    ],
)
def test_scalar_functions_are_compared_by_sampling(mark, answer, given, status):
    assert (
        mark(Expression(kind="expression", prompt="", symbols={"x": "scalar"}, answer=answer), given)[0]
        == status
    )


@pytest.mark.parametrize("symbols", [{"x": "tensor"}, {"y": "scalar"}])
def test_an_authors_fault_is_raised_by_the_outline(symbols):
    with pytest.raises(UsageError):
        Expression(kind="expression", prompt="", symbols=symbols, answer="x").outline(None)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("closed_form", r"\boxed{(X^TX+\lambda I)^{-1}X^Ty}"),
        ("closed_form", "np.linalg.solve(X.T @ X + lam * I, X.T @ Y)"),
        ("gradient", "grad J = λθ − Xᵀ(Y − Xθ) = (λI + XᵀX)θ − XᵀY"),
    ],
)
def test_working_and_habits_of_notation_cost_nothing(questions, mark, name, text):
    assert mark(questions[name], text)[0] == "correct"


def test_working_whose_sides_differ_is_not_one_formula(questions):
    with pytest.raises(Unreadable, match="one formula"):
        questions["gradient"].read("λθ = (λI + XᵀX)θ − XᵀY", {})


def test_one_after_a_matrix_is_the_declared_vector_of_ones(mark):
    symbols = {"Q": "matrix n x n", "1": "vector n"}
    question = Expression(kind="expression", prompt="", symbols=symbols, answer="inv(I - Q) 1")
    assert question.outline(None)["shape"] == ["n", "1"]
    for text in ("(I-Q)^-1 1", r"\mathbf{1} + Q (I-Q)^{-1} \mathbf{1}"):
        assert mark(question, text)[0] == "correct"


@pytest.mark.parametrize(
    ("symbols", "answer", "given", "status"),
    [
        ({"x": "vector n", "n": "count"}, "Σᵢ (xᵢ + 1)", "n + Σᵢ xᵢ", "correct"),
        ({"a": "scalar"}, "max(0, a − 1000)", "0", "incorrect"),
        ({"a": "scalar"}, "a/3", "0.3333333333333 a", "incorrect"),
        ({"a": "scalar", "b": "scalar"}, "exp(ab)", "p/(1 − p), where p = 1/(1 + exp(−ab))", "correct"),
        ({"a": "scalar"}, "a/2", "0,5a", "correct"),
        ({"x": "vector n", "c": "scalar"}, "Σᵢ (xᵢ + c)", "Σᵢ xᵢ + c", "review"),
    ],
)
def test_dimensions_kinks_rounding_and_ambiguity(mark, symbols, answer, given, status):
    assert mark(Expression(kind="expression", prompt="", symbols=symbols, answer=answer), given)[0] == status


@pytest.mark.parametrize(
    "text",
    [
        "Σ_a Σ_b Σ_c Σ_f Σ_g Σ_h Y_a Y_b Y_c Y_f Y_g Y_h θ",
        "∂/∂λ ∂/∂λ ∂/∂λ ∂/∂λ λθ",
        r"\def\a{\a\a} \a",
        "(" * 200 + "θ" + ")" * 200,
    ],
)
def test_what_is_past_a_limit_is_refused(questions, text):
    with pytest.raises(Unreadable) as refusal:
        questions["gradient"].read(text, {})
    assert refusal.value.finding.code == "formula-too-large"


@pytest.mark.parametrize(
    ("answer", "text", "status"),
    [
        ("[[1, 2], [3, 4]]", "[[1,2],[3,4]]", "correct"),
        ("[[1, 2], [3, 4]]", "[1,2;3,4]", "correct"),
        ("[[1, 2], [3, 4]]", "[[1,3],[2,4]]", "incorrect"),
        ("c*[[2,1],[1,2]]", "c*[[2, 1], [1, 2]]", "correct"),
        ("(1, 2) c", "(1,2)c", "correct"),
        ("(1, 2 c)", "(1,2c)", "correct"),
        ("(1, 2, c)", "(1,2,c)", "correct"),
        ("(1.5, 2.5)", "(1,5, 2,5)", "correct"),
        ("c/2", "(0,5)c", "correct"),
        ("c/2", "(0,6)c", "incorrect"),
        ("(1,5 + c)^2", "(c + 3/2)^2", "correct"),
        (r"\frac{1,5}{c}", "3/(2c)", "correct"),
    ],
)
def test_a_comma_between_digits_in_brackets_parts_entries_or_is_a_decimal_comma(mark, answer, text, status):
    question = Expression(kind="expression", prompt="", symbols={"c": "scalar"}, answer=answer)
    assert mark(question, text)[0] == status


@pytest.mark.parametrize(
    ("text", "says", "for_a_person"),
    [
        ("softmax(Z)", "softmax is not one of the functions", True),
        (r"\operatorname{erf}\left(Z\right)", "erf is not one of the functions", True),
        ("E[E[Z|W]]", "Conditional expectations", True),
        (r"\mathbb{E}[Z \mid W]", "Conditional expectations", True),
        ("Z + q", "q is not one of the symbols", False),
        ("exp(q)", "q is not one of the symbols", False),
        ("E[|Z|] + )", "cannot stand here", False),
    ],
)
def test_notation_that_is_beyond_the_reader_is_named_and_left_to_a_person(text, says, for_a_person):
    symbols = {"Z": "random scalar", "W": "random scalar"}
    with pytest.raises(Unreadable, match=says) as refused:
        Expression(kind="expression", prompt="", symbols=symbols, answer="E[Z]").read(text, {})
    assert refused.value.for_a_person == for_a_person
