import pytest

KEY = """
import numpy as np
import pytest

def fits(student):
    model = student.Mean(scale=2).fit(np.array([1.0, 3]))
    assert model.value == pytest.approx(4), "The scaled mean of 1 and 3 is off."
    assert student.describe(model) == {"value": 4}
    assert model.ready
    with pytest.raises(ValueError):
        model.fit([])

def broken(student):
    1 / 0

def returns(student):
    return student.limit == 3
"""
YAML = """
questions:
  Mean: {kind: custom, prompt: x, check: fits, seconds: 0.4}
  broken: {kind: custom, prompt: x, check: broken}
  limit: {kind: custom, prompt: x, check: returns, points: 0}
"""
WORK = """
limit = 2
def describe(model): return {"value": model.value}
class Mean:
    ready = True
    def __init__(self, scale): self.scale = scale
    def fit(self, x):
        if not len(x): raise ValueError
        self.value = self.scale * x.mean()
        return self
"""


@pytest.fixture(scope="module")
def assignment(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("custom"), {"assignment.yaml": YAML, "key.py": KEY})


@pytest.mark.parametrize(
    ("old", "new", "status", "words"),
    [
        ("", "", "correct", None),
        ("x.mean()", "x.sum()", "incorrect", "The scaled mean of 1 and 3 is off."),
        ("ready = True", "ready = object()", "incorrect", "A plain value was expected"),
        ("raise ValueError", "return", "incorrect", "DID NOT RAISE"),
        ("x.mean()", "x.average()", "error", "AttributeError in work.py, line 9"),
        ("x.mean()", "sum(range(10**14))", "timeout", "time limit"),
        ("class Mean", "class Maen", "missing", "Mean is not defined"),
    ],
)
def test_a_check_makes_objects_and_calls_their_methods(mark, assignment, old, new, status, words):
    verdict = mark(assignment, WORK.replace(old, new)).questions[0]
    assert verdict.status == status
    assert words in " ".join(f.message for f in verdict.findings) if words else verdict.score == 1


def test_a_bug_in_a_check_is_our_fault_on_that_question_only(mark, assignment):
    result = mark(assignment, WORK)
    assert [verdict.status for verdict in result.questions] == ["correct", "grader-error", "grader-error"]
    assert "ZeroDivisionError: division by zero (key.py, line 13)" in result.staff[0].message
    assert "ZeroDivision" not in str(result.questions)


def test_work_that_a_check_may_reach_any_part_of_is_never_grouped_by_one_definition(mark, assignment):
    verdict = mark(assignment, WORK.replace("model.value}", "0}")).questions[0]
    assert verdict.status == "incorrect" and "class Mean" in verdict.answer.text
    assert verdict.digest == ""
