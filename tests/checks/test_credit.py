"""Small numbers, relative tolerances, credit by option, and a model on held-out data."""

import pytest

import grader

YAML = """
questions:
  small: {kind: number, prompt: x, answer: 0.00007}
  noise: {kind: number, prompt: x, answer: nearly_zero}
  large: {kind: number, prompt: x, answer: 52000, tolerance: 0.01}
  pick: {kind: choice, prompt: x, options: {a: A, b: B, c: C, d: D}, answer: [a, b],
         multiple: true, credit: by_option}
  Sign: {kind: model, prompt: x, data: split, arguments: {offset: 0}, threshold: 0.9}
  norm: {kind: function, prompt: x, parameters: [x], answer: size, cases: few, hidden: more,
         starter: "def norm(x):\\n    total = 0\\n    return total"}
"""
KEY = """
nearly_zero = 0.1 + 0.2 - 0.3
def split(rng):
    X = rng.normal(size=(200, 2))
    return X[:100], 1 * (X[:100, 0] > 0), X[100:], 1 * (X[100:, 0] > 0)
def size(x): return abs(x)
few, more = [1, -2], [-3]
"""
SIGN = """
class Sign:
    def __init__(self, offset): self.offset = offset
    def fit(self, X, y): self.seen = y
    def predict(self, X): return {}
"""
SOLUTION = "small, noise, large, pick = 7e-5, 0, 52e3, 'ab'\ndef norm(x): return max(x, -x)\n" + SIGN.format(
    "X[:, 0] > 0"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_files):
    return write_files(
        tmp_path_factory.mktemp("credit") / "a",
        {"assignment.yaml": YAML, "key.py": KEY, "solution.py": SOLUTION},
    )


def verdict(mark, folder, name, source):
    return next(one for one in mark(folder, f"{SOLUTION}\n{source}").questions if one.id == name)


@pytest.mark.parametrize(
    ("name", "given", "score"),
    [
        *[("small", given, 1) for given in ("0.00007", "7.02e-5", "0.0001")],
        *[("small", given, 0) for given in ("0", "0.0004", "-0.00007", "0.00002")],
        ("noise", "0", 1),
        *[("large", given, score) for given, score in (("52500", 1), ("51480", 1), ("52600", 0))],
        *[
            ("pick", given, score)
            for given, score in (("'a'", 0.75), ("'abc'", 0.75), ("'ac'", 0.5), ("'cd'", 0))
        ],
    ],
)
def test_an_answer_earns(mark, folder, name, given, score):
    assert verdict(mark, folder, name, f"{name} = {given}").score == score


@pytest.mark.parametrize(
    ("prediction", "status", "code"),
    [
        ("[int(row[0] > self.offset) for row in X]", "correct", "held-out-score"),
        ("self.seen", "incorrect", "below-threshold"),
        ("X[:, 0]", "incorrect", "not-labels"),
        ("X[:5, 0] > 0", "incorrect", "wrong-shape"),
        ("X.missing", "error", "exception"),
    ],
)
def test_a_model_is_scored_on_held_out_data(mark, folder, prediction, status, code):
    found = verdict(mark, folder, "Sign", SIGN.format(prediction))
    assert (found.status, found.findings[0].code) == (status, code)


def test_starter_code_that_was_left_as_it_is_is_no_answer(mark, folder):
    assert verdict(mark, folder, "norm", "def norm(x):\n    total = 0\n    return total").status == "missing"


def test_verify_refuses_a_threshold_that_a_constant_meets_and_release_says_so(
    cli, folder, tmp_path, write_files
):
    grader.verify(folder)
    files = {"assignment.yaml": YAML.replace("0.9}", "0.4}"), "key.py": KEY, "solution.py": SOLUTION}
    done = cli("release", write_files(tmp_path / "lax", files), "--out", tmp_path / "handout")
    assert (
        done.returncode == 0
        and "fails `grader verify`" in done.stderr
        and "predicts a constant" in done.stderr
    )
