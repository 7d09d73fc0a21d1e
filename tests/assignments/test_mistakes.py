"""Each named mistake, made in a submission as a student would write it, loses marks and is named."""

import pytest

DUAL = """
X = np.array([[1, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])
y = np.array([1, 1, 1, -1, -1, -1])
"""
RIDGE = "X, Y, lam = np.array([[1.0, 2], [2, 4], [3, 6]]), np.array([1, 2, 2]), 2\n"
MARGINS = """
X, y = np.array([[4, 2], [-1, -3], [0.25, 0], [0.75, 0]]), np.array([-1, 1, -1, 1])
w, b = np.array([2, 3]), -1
"""
QP = """
from cvxopt import matrix, solvers
solvers.options["show_progress"] = False

def qp(P, upper=None, balance=None):
    n = len(P)
    G, h = -np.eye(n), np.zeros(n)
    if upper:
        G, h = np.vstack([G, np.eye(n)]), np.r_[h, np.full(n, upper)]
    equality = () if balance is None else (balance[None, :] * 1.0, 0.0)
    return np.ravel(solvers.qp(*map(matrix, (P * 1.0, -np.ones(n), G, h, *equality)))["x"])
"""
Q = "np.outer(y, y) * (X.T @ X)"


def function(signature, *lines):
    return f"def {signature}:\n" + "".join(f"    {line}\n" for line in lines)


def ridge(*lines):
    return "ridge", "ridge", function("ridge(X, y, lam)", "n, d = X.shape", "I = np.eye(d)", *lines)


def definiteness(numbers, zero="1e-9", order=(0, 1, 2, 3)):
    tests = [
        f"if (e > {zero}).all(): return 'positive definite'",
        f"if (e < -{zero}).all(): return 'negative definite'",
        f"if (e >= -{zero}).all(): return 'positive semidefinite'",
        f"if (e <= {zero}).all(): return 'negative semidefinite'",
    ]
    body = function("definiteness(A)", f"e = {numbers}", *(tests[i] for i in order), "return 'indefinite'")
    return "ridge", "definiteness", body


def slack(*lines):
    return "margins", "slack", function("slack(X, y, w, b)", "s = X.dot(w) + b", *lines)


def soft_margin(alpha="qp(Q, C, y)", among="(a > 1e-4 * C) & (a < 0.999 * C)", result="w, b"):
    lines = ["Q = np.outer(y, y) * (X @ X.T)", f"a = {alpha}", "w = (a * y) @ X", f"sv = {among}"]
    body = function("soft_margin(X, y, C)", *lines, "b = np.mean(y[sv] - X[sv] @ w)", f"return {result}")
    return "margins", "soft_margin", QP + body


def svc(C):
    fit = f"m = SVC(kernel='linear', C={C}).fit(X, y)"
    body = function("soft_margin(X, y, C)", fit, "return m.coef_[0], m.intercept_[0]")
    return "margins", "soft_margin", "from sklearn.svm import SVC\n" + body


def choose_c(score, result):
    held_out = "fit(C, np.delete(X, f, 0), np.delete(y, f)).score(X[f], y[f])"
    body = function(
        "choose_c(X, y, candidates, folds)",
        "fit = lambda C, X, y: SVC(kernel='linear', C=C).fit(X, y)",
        f"scores = [{score or f'np.mean([{held_out} for f in folds])'} for C in candidates]",
        f"return {result}",
    )
    return "margins", "choose_c", "from sklearn.svm import SVC\n" + body


def solve_dual(*lines):
    return "dual", "solve_dual", QP + function("solve_dual(X, y)", *lines)


def kernel_dual(*lines):
    return "kernels", "kernel_dual", QP + function("kernel_dual(K, y)", *lines)


def returns(assignment, signature, result):
    return assignment, signature.partition("(")[0], function(signature, f"return {result}")


def typed(assignment, question, value, before=""):
    return assignment, question, f"{before}\n{question} = {value}\n"


def xi_table(score="X @ w + b", correct="np.sign(s) == y", xi="np.maximum(0, 1 - y * s)"):
    table = f"dict(i=[5, 6, 7, 8], score=s, prediction=np.sign(s), correct={correct}, xi={xi})"
    return typed("margins", "xi_table", table, f"{MARGINS}s = {score}")


CASES = [
    ("lambda-ignored", *ridge("return np.linalg.inv(X.T @ X) @ X.T @ y")),
    ("lambda-ignored", *ridge("return np.linalg.pinv(X) @ y")),
    ("lambda-ignored", *typed("ridge", "theta_star", "[0.157, 0.314]")),
    ("lambda-halved", *ridge("return np.linalg.solve(X.T @ X + 0.5 * lam * I, X.T @ y)")),
    ("lambda-halved", *typed("ridge", "theta_star", "['11/71', '22/71']")),
    ("lambda-doubled", *ridge("return np.linalg.solve(X.T @ X + 2 * lam * I, X.T @ y)")),
    ("lambda-times-n", *ridge("return np.linalg.solve(X.T @ X / n + lam * I, X.T @ y / n)")),
    ("lambda-on-every-entry", *ridge("return np.linalg.inv(X.T @ X + lam) @ X.T @ y")),
    ("lambda-added-to-theta", *ridge("return np.linalg.inv(X.T @ X) @ X.T @ y + lam")),
    ("lambda-subtracted", *ridge("return np.linalg.inv(X.T @ X - lam * I) @ X.T @ y")),
    ("theta-sign-flipped", *ridge("return np.linalg.solve(X.T @ X + lam * I, -X.T @ y)")),
    ("intercept-fitted", *ridge("X = X - X.mean(0)", "return np.linalg.solve(X.T @ X + lam * I, X.T @ y)")),
    (
        "intercept-column-added",
        *ridge("X = np.c_[X, np.ones(n)]", "return np.linalg.solve(X.T @ X + lam * np.eye(d + 1), X.T @ y)"),
    ),
    ("elementwise-inverse", *ridge("return (X.T @ X + lam * I) ** -1 @ X.T @ y")),
    ("elementwise-product", *ridge("return np.linalg.inv(X.T @ X + lam * I) * X.T.dot(y)")),
    ("eigenvalues-not-shifted", *typed("ridge", "shifted_eigenvalues", "[70, 0]")),
    ("diagonal-for-eigenvalues", *typed("ridge", "shifted_eigenvalues", "[16, 58]")),
    (
        "eigenvalues-wrong-gram",
        *typed("ridge", "shifted_eigenvalues", "np.linalg.eigvals(X @ X.T) + lam", RIDGE),
    ),
    (
        "lambda-on-every-entry",
        *typed("ridge", "shifted_eigenvalues", "np.linalg.eigvals(X.T @ X + lam)", RIDGE),
    ),
    ("definiteness-from-diagonal", *definiteness("A.diagonal()")),
    ("definiteness-from-entries", *definiteness("A")),
    ("definite-called-semi", *definiteness("np.linalg.eigvalsh(A)", order=(2, 3, 0, 1))),
    ("zero-eigenvalue-mishandled", *definiteness("np.linalg.eigvalsh(A)", order=(0, 1))),
    ("slack-not-clipped", *slack("return 1 - y * s")),
    ("slack-label-left-out", *slack("return np.clip(1 - s, 0, None)")),
    ("slack-label-left-out", *xi_table(xi="[0, 13, 1.5, 0.5]")),
    ("slack-bias-left-out", *slack("return [max(0, 1 - t * np.dot(w, x)) for x, t in zip(X, y)]")),
    ("slack-sign-flipped", *slack("return np.maximum(1 + y * s, 0)")),
    ("slack-divided-by-norm", *slack("return np.maximum(0, 1 - y * s) / np.sqrt(w @ w)")),
    ("slack-from-distance", *slack("return np.maximum(0, 1 - y * s / np.sqrt(w @ w))")),
    ("slack-zero-inside-margin", *slack("return np.where(y * s < 0, 1 - y * s, 0)")),
    ("slack-zero-inside-margin", *typed("margins", "xi_table", "[14, 13, 0, 0]")),
    ("slack-to-boundary", *xi_table(xi="[13, 12, 0, 0]")),
    (
        "score-bias-left-out",
        *typed("margins", "score_table", "[[1, 21, 1], [2, -7, -1], [3, 0, 1], [4, 2, 1]]"),
    ),
    ("score-times-label", *typed("margins", "score_table", "[20, 8, 1, 1]")),
    ("inside-margin-misclassified", *xi_table(correct="['no'] * 4")),
    ("misclassified-swapped", *xi_table(correct="['yes', 'yes', 'no', 'no']")),
    ("beyond-for-on-margin", *typed("margins", "support_vectors", "[1, 2]")),
    ("margin-full-width", *typed("margins", "margin", "'2/sqrt(13)'")),
    ("margin-full-width", *typed("dual", "margin", "1.414")),
    ("margin-norm-squared", *typed("margins", "margin", "1 / 13")),
    ("margin-functional", *typed("dual", "margin", "1")),
    ("given-hyperplane-not-optimal", *typed("margins", "w_star", "(2, 3)")),
    ("weights-wrong-scale", *typed("margins", "w_star", "(1, 0)")),
    ("weights-wrong-scale", *typed("dual", "w_star", "[3, -3]")),
    ("weights-sign-flipped", *typed("dual", "w_star", "[-1, 1]")),
    (
        "weights-labels-left-out",
        *typed("dual", "w_star", "X @ alpha_star", DUAL + "alpha_star = np.array([0, 1, 0, 0, 2/3, 1/3])"),
    ),
    ("weights-alpha-left-out", *typed("dual", "w_star", "X @ y", DUAL)),
    ("bias-sign-flipped", *typed("margins", "b_star", "1")),
    ("bias-left-out", *typed("margins", "b_star", "0")),
    ("objective-half-dropped", *typed("margins", "objective", "13 + 28")),
    ("objective-norm-not-squared", *typed("margins", "objective", "np.sqrt(13) / 2 + 28")),
    ("objective-penalty-only", *typed("margins", "objective", "14 + 13 + 0.5 + 0.5")),
    ("objective-bias-penalised", *typed("margins", "objective", "(4 + 9 + 1) / 2 + 28")),
    ("soft-margin-swapped", *soft_margin(result="b, w")),
    ("bias-averaged-over-bound", *soft_margin(among="a > 1e-4")),
    ("soft-margin-bias-negated", *soft_margin(result="w, np.mean(X[sv] @ w - y[sv])")),
    ("soft-margin-sign-flipped", *soft_margin(result="-w, -b")),
    ("soft-margin-normalised", *soft_margin(result="w / np.linalg.norm(w), b / np.linalg.norm(w)")),
    ("soft-margin-no-upper-bound", *soft_margin(alpha="qp(Q, None, y)", among="a > 1e-3 * a.max()")),
    ("soft-margin-bias-left-out", *soft_margin(alpha="qp(Q, C)")),
    ("soft-margin-c-ignored", *svc("1.0")),
    ("soft-margin-half-dropped", *svc("C / 2")),
    ("soft-margin-mean-slack", *svc("C / len(y)")),
    ("c-by-training-accuracy", *choose_c("fit(C, X, y).score(X, y)", "candidates[np.argmax(scores)]")),
    ("c-worst-chosen", *choose_c(None, "candidates[np.argmin(scores)]")),
    ("c-index-returned", *choose_c(None, "np.argmax(scores)")),
    ("alpha-negative", *typed("dual", "alpha_star", "[2, 1, 0, -1, 0, 0]")),
    ("alpha-times-labels", *typed("dual", "alpha_star", "[0, 1, 0, 0, -0.667, -0.333]")),
    ("alpha-times-labels", *solve_dual(f"return qp({Q}) * y")),
    ("alpha-nonzero-only", *typed("dual", "alpha_star", "[1, 0.667, 0.333]")),
    ("alpha-nonzero-only", *solve_dual(f"a = qp({Q})", "return a[a > 1e-4]")),
    (
        "alpha-dual-coef",
        *typed(
            "dual",
            "alpha_star",
            "SVC(kernel='linear', C=1e6).fit(X.T, y).dual_coef_",
            DUAL + "from sklearn.svm import SVC",
        ),
    ),
    ("alpha-labels-left-out", *solve_dual("return qp(X.T @ X)")),
    ("alpha-labels-left-out", *kernel_dual("return qp(K)")),
    ("alpha-half-dropped", *solve_dual(f"return qp(2 * {Q})")),
    ("alpha-half-dropped", *typed("dual", "alpha_star", "[0, 0.5, 0, 0, 0.333, 0.167]")),
    ("alpha-half-twice", *solve_dual(f"return qp(0.5 * {Q})")),
    ("alpha-bias-added", *solve_dual(f"return qp({Q}, balance=y)")),
    ("alpha-bias-added", *typed("kernels", "alpha_star", "[1 / 225] * 8")),
    ("alpha-upper-bound-added", *solve_dual(f"return qp({Q}, upper=1.0)")),
    ("alpha-x-transposed", *solve_dual("return qp(np.outer(y, y) * (X @ X.T))")),
    ("alpha-kernel-as-data", *kernel_dual("return qp(np.outer(y, y) * (K.T @ K))")),
    (
        "alpha-not-converged",
        *solve_dual(
            f"Q, a = {Q}, np.zeros(len(y))",
            "while abs(np.minimum(a, Q @ a - 1)).max() > 0.05:",
            "    a = np.maximum(0, a + (1 - Q @ a) / np.trace(Q))",
            "return a",
        ),
    ),
    (
        "margin-for-support",
        *typed("dual", "support_vectors", "[1, 2, 3, 4, 5, 6]", "alpha_star = [1, 1, 0, 0, 0, 0]"),
    ),
    ("support-for-margin", *typed("dual", "on_margin", "[2, 5, 6]", "alpha_star = [0, 1, 0, 0, 2/3, 1/3]")),
    ("zero-score-negative", *returns("dual", "predict(w, X)", "[1 if w @ x > 0 else -1 for x in X.T]")),
    ("zero-score-unlabelled", *returns("dual", "predict(w, X)", "np.sign(X.T @ w)")),
    ("scores-for-labels", *returns("dual", "predict(w, X)", "X.T @ w")),
    ("labels-zero-one", *returns("dual", "predict(w, X)", "(X.T @ w >= 0).astype(int)")),
    (
        "kernel-labels-left-out",
        *returns("kernels", "kernel_predict(alpha, y, K)", "np.where(K.T @ alpha >= 0, 1, -1)"),
    ),
    (
        "kernel-alpha-left-out",
        *returns("kernels", "kernel_predict(alpha, y, K)", "np.where(K.T @ y >= 0, 1, -1)"),
    ),
    ("kernel-offset-left-out", *returns("kernels", "gram(X, Z)", "np.square(X.T @ Z)")),
    ("kernel-square-misplaced", *returns("kernels", "gram(X, Z)", "1 + X.T.dot(Z) ** 2")),
    ("kernel-not-squared", *returns("kernels", "gram(X, Z)", "X.T @ Z + 1")),
    ("kernel-rows-as-points", *returns("kernels", "gram(X, Z)", "(X @ Z.T + 1) ** 2")),
    (
        "features-root-two-left-out",
        *returns("kernels", "feature_map(x)", "[x[0] ** 2, x[1] ** 2, x[0] * x[1], *x, 1]"),
    ),
    (
        "features-two-for-root-two",
        *returns("kernels", "feature_map(x)", "[1, *(2 * x), *x**2, 2 * x.prod()]"),
    ),
    ("radii-not-squared", *typed("kernels", "squared_radii", "[1, 2.915, 4]")),
    ("boundary-midway", *typed("kernels", "squared_radii", "[1, 2.5**2, 16]")),
    ("lambda-ignored", *typed("ridge", "gradient", "'-X^T (Y - X theta)'")),
    ("gradient-chain-rule-sign", *typed("ridge", "gradient", "'lambda theta + X^T Y - X^T X theta'")),
    ("lambda-ignored", *typed("ridge", "closed_form", "'(X^T X)^-1 X^T Y'")),
    ("closed-form-inverse-left-out", *typed("ridge", "closed_form", "'(X^T X + lambda I) X^T Y'")),
]


@pytest.mark.parametrize(
    ("code", "assignment", "question", "work"), CASES, ids=[f"{c[2]}:{c[0]}" for c in CASES]
)
def test_the_mistake_is_named(mark, code, assignment, question, work):
    (verdict,) = (v for v in mark(assignment, "import numpy as np\n" + work).questions if v.id == question)
    assert verdict.findings[0].code == code, verdict.findings
    assert verdict.score < verdict.max_score


def test_at_least_forty_distinct_mistakes_are_covered():
    assert len({code for code, *_ in CASES}) >= 40
