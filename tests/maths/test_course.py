from pathlib import Path

import pytest
import yaml

from grader.checks.expression import Expression

COURSE = yaml.safe_load(Path(__file__).with_name("course.yaml").read_text("utf-8"))
RIGHT = [(name, text) for name, entry in COURSE.items() for text in entry["right"]]
WRONG = [(name, *pair) for name, entry in COURSE.items() for pair in entry["wrong"].items()]


def question(name):
    return Expression(kind="expression", prompt="", **COURSE[name]["question"])


@pytest.mark.parametrize(("name", "text"), RIGHT)
def test_a_right_answer_is_correct(mark, name, text):
    assert mark(question(name), text)[0] == "correct"


@pytest.mark.parametrize(("name", "text", "code"), WRONG)
def test_a_wrong_answer_has_its_slip_named(mark, name, text, code):
    status, outcome = mark(question(name), text)
    assert (status, outcome.findings[0].code) == ("incorrect", code)


@pytest.mark.parametrize(
    "text",
    [
        "The gradient is twice $(1/m) X^T(σ(Xθ) − y)$.",
        "It is minus (1/m) Xᵀ(y − σ(Xθ)).",
        "The gradient is not (1/m) Xᵀ(σ(Xθ) − y).",
    ],
)
def test_words_that_may_change_a_formula_send_it_to_a_person(mark, text):
    status, outcome = mark(question("logistic_gradient"), text)
    assert (status, outcome.findings[0].code) == ("review", "formula-words")


def test_an_answer_of_another_shape_is_unreadable(mark):
    status, outcome = mark(question("logistic_gradient"), "XᵀX")
    assert (status, outcome.findings[0].code) == ("unreadable", "formula-shape")
