"""What is said of a wrong function with no authoring, and what a partly right one earns."""

import pytest

YAML = """
questions:
  ridge: {kind: function, prompt: x, parameters: [X, y, lam], answer: solve, cases: few, hidden: many}
  loss: {kind: function, prompt: x, parameters: [X, y, lam], answer: cost, cases: few, hidden: many}
  scale: {kind: function, prompt: x, parameters: [x], answer: scaled, cases: vectors,
          credit: by_case, points: 4}
  shout: {kind: function, prompt: x, parameters: [x], answer: upper, cases: words, case_sensitive: true}
  descend: {kind: function, prompt: x, parameters: [x, rate], answer: settle, cases: starts}
"""
KEY = """
import numpy as np
def solve(X, y, lam): return np.linalg.solve(X.T @ X + len(X) * lam * np.eye(X.shape[1]), X.T @ y)
def cost(X, y, lam): return np.mean(y ** 2) + lam, X.T @ y / len(y)
def few(rng): return [(rng.normal(size=(n, 3)), rng.normal(size=n), lam) for n, lam in ((5, 0.3), (7, 0.7))]
def many(rng): return [(rng.normal(size=(n, 4)), rng.normal(size=n), 1.3) for n in (11, 3)]
def scaled(x): return x * np.sqrt(2)
vectors = [np.array([1.0, 2]), np.array([-3.0, 4]), np.array([5.0, 6, 7]), np.array([8.0, 1])]
def upper(x): return x.upper()
words = ["ab", "c d"]
def settle(x, rate):
    while x > 1: x -= rate
    return x
starts = [(5.3, 0.5), (7.1, 0.25)]
"""
RIDGE = """def ridge(X, y, lam):
    n, d = X.shape
    w = np.linalg.solve(X.T @ X + {} * np.eye(d), X.T @ y)
    {}"""


@pytest.fixture(scope="module")
def verdict(mark, tmp_path_factory, write_files):
    folder = write_files(tmp_path_factory.mktemp("diagnosis"), {"assignment.yaml": YAML, "key.py": KEY})

    def run(source):
        name = source[4 : source.index("(")]
        return next(one for one in mark(folder, f"import numpy as np\n{source}").questions if one.id == name)

    return run


@pytest.mark.parametrize(
    ("source", "code", "words"),
    [
        (RIDGE.format("lam", "return w"), "argument-rescaled", "lam/n, where n is the number of rows of X"),
        (RIDGE.format("n * lam ** 2", "return w"), "argument-rescaled", "lam²"),
        (RIDGE.format("n", "return w"), "argument-ignored", "if lam were 1"),
        (RIDGE.format("n * lam", "return w + lam / 2"), "off-by-constant", "constant was added"),
        (RIDGE.format("n * lam", "return w * lam"), "off-by-factor", "multiplied by lam"),
        (RIDGE.format("n * lam", "w[-1] = 0\n    return w"), "one-wrong-entry", "the last entry"),
        (
            RIDGE.format("n * lam", "return w if n > d else w[:n]"),
            "fails-on-a-kind-of-input",
            "more columns than rows",
        ),
        (RIDGE.format("n * lam", "y -= y.mean()\n    return w + X.T @ y"), "changes-its-input", "argument y"),
        (RIDGE.format("n * lam", "return w.round(4)"), "nearly-right", "few digits"),
        (
            "def loss(X, y, lam): return np.mean(y ** 2) + lam, X.T @ y",
            "off-by-factor",
            "value 2: this is the right result multiplied by the number of rows",
        ),
        ("def loss(X, y, lam): return np.mean(y ** 2), X.T @ y / len(y)", "argument-ignored", "lam were 0"),
        ("def loss(X, y, lam): return np.max(y), X.T @ y / len(y)", "wrong-part", "only value 1"),
        ("def scale(x): return 1.41 * x", "rounded-constant", "1.41 is only a rounding of √2"),
    ],
)
def test_what_holds_across_the_cases_is_said(verdict, source, code, words):
    assert words in {finding.code: finding.message for finding in verdict(source).findings}[code]


def test_nothing_is_said_that_does_not_hold_and_a_solver_that_never_ends_is_given_up(verdict):
    found = verdict("def descend(x, rate): return x * x")
    assert [finding.code for finding in found.findings] == ["wrong-output", "example"]


@pytest.mark.parametrize(
    ("body", "status", "score"),
    [
        ("return abs(x) * 2 ** 0.5", "partial", 3),
        ("a, b = x\n    return np.array([a, b]) * 2 ** 0.5", "partial", 3),
        ("return x", "incorrect", 0),
        ("return x * 2 ** 0.5 if x[0] > 0 else __import__('os')._exit(1)", "partial", 3),
        ("return x if x[0] < 2 else np.mat(x)", "review", 0),
    ],
)
def test_each_case_earns_its_share(verdict, body, status, score):
    found = verdict(f"def scale(x):\n    {body}")
    assert (found.status, found.score) == (status, score)


def test_text_can_be_exact(verdict):
    assert [verdict(f"def shout(x): return x.{way}()").score for way in ("upper", "lower")] == [1, 0]
