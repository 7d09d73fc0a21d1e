"""Formulas within a whole submission: follow-through, and macros from another cell."""

import pytest

from grader import verify

YAML = """
questions:
  loss:
    kind: expression
    prompt: x
    symbols: &symbols {x: vector n, m: scalar}
    answer: Σᵢ (xᵢ − m)² + m²
  slope: {kind: expression, prompt: x, symbols: *symbols, answer: 2(n + 1)m − 2Σᵢ xᵢ}
  best: {kind: expression, prompt: x, symbols: *symbols, answer: (Σᵢ xᵢ)/(n + 1)}
  scaled: {kind: expression, prompt: x, symbols: *symbols, answer: exp((Σᵢ xᵢ)/(n + 1))}
  keyed: {kind: expression, prompt: x, symbols: *symbols, answer: 3(Σᵢ xᵢ)/(n + 1) + 1, follows: tripled}
  steps:
    kind: derivation
    prompt: x
    symbols: *symbols
    of: d/dm Σᵢ (xᵢ − m)²
    answer: 2nm − 2Σᵢ xᵢ
  total: {kind: vector, prompt: x, answer: [1, 2]}
  shifted: {kind: vector, prompt: x, answer: [2, 3], follows: plus_one}
"""
KEY = """
def tripled(best): return f"3 {best} + 1"
def plus_one(total): return total + 1
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("formulas"), {"assignment.yaml": YAML, "key.py": KEY})


def verdicts(mark, folder, **answers):
    result = mark(folder, "".join(f"{name} = {answer!r}\n" for name, answer in answers.items()))
    found = [each for each in result.questions if each.id in answers]
    return [(each.score, [finding.code for finding in each.findings]) for each in found]


@pytest.mark.parametrize(
    "answers",
    [
        {"loss": "Σᵢ (xᵢ − m)²", "slope": "2nm − 2Σᵢ xᵢ"},
        {"loss": "Σᵢ (xᵢ − m)²", "best": "(Σᵢ xᵢ)/n"},
        {"slope": "2nm − 2Σᵢ xᵢ", "best": "(Σᵢ xᵢ)/n"},
        {"best": "(Σᵢ xᵢ)/n", "scaled": "exp((Σᵢ xᵢ)/n)"},
        {"best": "(Σᵢ xᵢ)/n", "keyed": "1 + (3/n) Σᵢ xᵢ"},
    ],
)
def test_a_formula_built_on_a_wrong_one_gets_follow_through(mark, folder, answers):
    assert verdicts(mark, folder, **answers)[1] == (0.5, ["follow-through"])


@pytest.mark.parametrize(
    "answers",
    [
        {"slope": "2nm − 2Σᵢ xᵢ", "best": "Σᵢ xᵢ"},
        {"slope": "0", "best": "Σᵢ xᵢ"},
        {"slope": "m", "best": "0"},
    ],
)
def test_a_formula_that_does_not_follow_or_takes_no_work_gets_none(mark, folder, answers):
    assert verdicts(mark, folder, **answers)[1][0] == 0


def test_an_earlier_answer_that_took_no_work_earns_no_follow_through(mark, folder):
    assert verdicts(mark, folder, total=[5, 5], shifted=[6, 6])[1][0] == 0.5
    assert verdicts(mark, folder, total=[0, 0], shifted=[1, 1])[1][0] == 0


def test_a_macro_may_be_defined_in_another_cell(mark, folder):
    macros = ("markdown", r"$\newcommand{\total}{\sum_i \obs} \def\obs{x_i}$")
    result = mark(folder, [macros, ("markdown", "Answer: best\n" + r"$\frac{\total}{n+1}$")])
    assert result.questions[2].status == "correct"


def test_verify_refuses_a_follows_that_names_no_source(tmp_path, write_files):
    files = {"assignment.yaml": YAML.replace("follows: tripled", "follows: steps"), "key.py": KEY}
    with pytest.raises(AssertionError, match="steps is no function"):
        verify(write_files(tmp_path, files))
