import numpy as np
import pytest

from grader.checks.examples import example
from grader.course.assignment import load


def at_random(name, question, rng):
    """An answer of about the right form, or of none."""
    numbers = rng.integers(-9, 10, size=rng.integers(1, 7)) / 7
    if parameters := getattr(question, "parameters", None):
        body = rng.choice([f"return {numbers[0]}", f"return {numbers.tolist()}", "return 1 / 0", "pass"])
        return f"def {name}({', '.join(parameters)}): {body}"
    forms = {
        "number": repr(float(numbers[0])),
        "choice": repr(str(rng.choice(list(getattr(question, "options", "a"))))),
        "expression": repr(f"{rng.integers(2, 9)} X^T Y"),
        "proof": repr(f"We have 1 = {rng.integers(2, 9)}."),
    }
    return (
        f"{name} = {rng.choice([forms.get(question.kind, str(numbers.tolist()))] * 5 + ['...', 'nowhere'])}"
    )


@pytest.mark.parametrize("assignment", ["ridge", "margins", "dual", "kernels"])
def test_every_random_answer_below_full_marks_has_a_next_step(mark, assignment):
    rng, questions = np.random.default_rng(15), load(assignment).questions
    for _ in range(3):
        result = mark(assignment, [at_random(name, question, rng) for name, question in questions.items()])
        lost = [verdict for verdict in result.questions if verdict.score < verdict.max_score]
        assert len(lost) >= 5
        assert [verdict.id for verdict in lost if not any(one.hint for one in verdict.findings)] == []


def test_an_unexplained_answer_gets_the_authors_first_hint(mark):
    (verdict,) = (one for one in mark("ridge", "theta_star = [0.9, 17]").questions if one.id == "theta_star")
    assert [one.hint for one in verdict.findings] == [load("ridge").questions["theta_star"].hints[0]]


@pytest.mark.parametrize(("value", "said"), [(1.07, "close"), (730, "far off"), (1.7, "More than rounding")])
def test_without_a_hint_the_advice_is_about_the_students_own_value(mark, toy, value, said):
    assert said in mark(toy, f"first = {value}").questions[0].findings[0].hint


def test_a_failed_public_case_can_be_pasted_and_run(mark, toy):
    source = "def double(x):\n    print('a\\nb')\n    seen.append(x)\n    return x + 1\nseen = []"
    detail = mark(toy, source).questions[1].findings[-1].detail
    assert "# expected: [2, 4]\n# got: [2, 3]" in detail
    exec(f"{source}\n{detail}", namespace := {})
    assert np.array_equal(namespace["seen"], [[1, 2]])


def test_a_long_input_is_given_whole_and_exactly():
    given = np.random.default_rng(0).normal(size=(60, 4))
    exec(example("len", {"X": given}, {}, "").detail, namespace := {})
    assert np.array_equal(namespace["X"], given)
