"""Seeded comparisons with scikit-learn and cvxopt, and behaviour on degenerate data."""

import subprocess
import sys
from fractions import Fraction

import cvxopt
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import Ridge
from sklearn.metrics import pairwise
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

import reference
from reference.hyperplanes import soft_objective
from reference.kernels import quadratic_features
from reference.problem import certify
from reference.validation import cross_validate


def blobs(seed, n=None):
    rng = np.random.default_rng(seed)
    n, d = n or rng.integers(6, 50), rng.integers(2, 7)
    y = rng.permutation(np.resize([1.0, -1, 1], n))
    return rng.normal(size=(n, d)) + np.outer(y, rng.normal(size=d)) * 0.6 + rng.normal(size=d), y


def separable(seed, bias):
    X, _ = blobs(seed)
    w = np.random.default_rng(seed).normal(size=X.shape[1])
    scores = X @ w - bias * np.median(X @ w)
    y = np.where(scores >= 0, 1.0, -1.0)
    return X + 0.1 * np.outer(y, w), y


def primal_by_cvxopt(X, y, C, bias):
    """The optimal value and w, from the primal over (w, b, ξ), which this library never solves."""
    n, d = X.shape
    b, s = int(bias), n * int(np.isfinite(C))
    P = np.diag(np.r_[np.ones(d), np.zeros(b + s)])
    G = np.vstack(
        [-np.hstack([X * y[:, None], y[:, None][:, :b], np.eye(n)[:, :s]]), -np.eye(d + b + s)[d + b :]]
    )
    q, h = np.r_[np.zeros(d + b), np.full(s, C)], np.r_[-np.ones(n), np.zeros(s)]
    options = {"show_progress": False, "abstol": 1e-10, "reltol": 1e-10}
    found = cvxopt.solvers.qp(*map(cvxopt.matrix, (P, q, G, h)), options=options)
    return found["primal objective"], np.ravel(found["x"])[:d]


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("C", [0.01, 1, 100, np.inf])
def test_agrees_with_cvxopt(C, bias):
    for seed in range(20):
        X, y = blobs(seed) if np.isfinite(C) else separable(seed, bias)
        found, (objective, w) = reference.solve_svm(X, y, C, bias=bias), primal_by_cvxopt(X, y, C, bias)
        assert found.objective == pytest.approx(objective, rel=1e-7)
        assert_allclose(found.w, w, atol=1e-4 * max(1, np.abs(w).max()))
        if np.isfinite(C):
            for b in found.b_interval:
                assert soft_objective(X, y, found.w, b, C) == pytest.approx(objective, rel=1e-7)


@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        (reference.linear_kernel, {"kernel": "linear"}),
        (reference.polynomial_kernel, {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 1}),
        (reference.rbf_kernel, {"kernel": "rbf", "gamma": 1}),
    ],
)
def test_agrees_with_scikit_learn(kernel, theirs):
    for seed in range(20):
        X, y = blobs(seed)
        K = kernel(X, X)
        assert_allclose(
            K, pairwise.pairwise_kernels(X, metric=theirs["kernel"], filter_params=True, **theirs)
        )
        found, model = (
            reference.solve_kernel_svm(K, y, 2),
            SVC(C=2, tol=1e-5, max_iter=10**6, **theirs).fit(X, y),
        )
        assert_allclose((found.alpha * y) @ K, model.decision_function(X) - model.intercept_, atol=2e-3)
        assert found.b_interval[0] - 2e-3 <= model.intercept_[0] <= found.b_interval[1] + 2e-3


def test_a_large_problem_agrees_with_cvxopt():
    X, y = blobs(1, n=320)
    assert reference.solve_svm(X, y, 1).objective == pytest.approx(
        primal_by_cvxopt(X, y, 1, True)[0], rel=1e-7
    )


def test_b_outside_its_interval_is_worse():
    X, y = np.array([[0.0], [1.0]]), np.array([-1.0, 1.0])
    found = reference.solve_svm(X, y, 0.5)
    assert_allclose(found.b_interval, (-1, 0.5))
    assert min(soft_objective(X, y, found.w, b, 0.5) for b in (-1.01, 0.51)) > found.objective + 1e-3


@pytest.mark.parametrize("bias", [True, False])
def test_duplicate_points_and_features_change_nothing_but_alpha(bias):
    for seed in range(10):
        X, y = separable(seed, bias)
        objective, w = primal_by_cvxopt(X, y, np.inf, bias)
        found = reference.solve_svm(np.tile(X, (3, 2)), np.tile(y, 3), bias=bias)
        assert_allclose(found.w, np.tile(w, 2) / 2, atol=1e-4 * np.abs(w).max())
        assert found.objective == pytest.approx(objective / 2, rel=1e-7)


@pytest.mark.parametrize("scale", [1e-8, 1e-3, 1e3, 1e8])
def test_uniform_scaling_and_shifting_are_solved(scale):
    X, y = separable(3, True)
    _, w = primal_by_cvxopt(X, y, np.inf, True)
    assert_allclose(reference.solve_svm(scale * (X + 1000), y).w * scale, w, atol=1e-4)


@pytest.mark.parametrize("power", range(13))
def test_a_thin_margin_is_right_or_refused_but_never_called_inseparable(power):
    gap = 10.0**-power
    X, y = np.array([[1, gap], [-2, gap], [2, -gap], [-1, -gap]]), np.array([1.0, 1, -1, -1])
    try:
        found = reference.solve_svm(X, y)
    except reference.NotCertified:
        assert power > 3
    else:
        assert_allclose(found.w * gap, [0, 1], atol=1e-6)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("powers", [(0, 4), (-2, 3), (-4, 4), (0, 8)])
def test_features_on_very_different_scales_are_solved(powers, bias):
    """Weak duality, worked in fractions, shows how far the answer can be from the optimum."""
    exact = np.vectorize(Fraction, otypes=[object])
    for seed, C in enumerate([0.01, 1, 100, np.inf] * 3):
        X, y = blobs(seed) if np.isfinite(C) else separable(seed, bias)
        X = (X.round() if seed < 3 else X) * np.logspace(*powers, X.shape[1])
        found = reference.solve_svm(X, y, C, bias=bias)
        X, y, w, alpha = map(exact, (X, y, found.w, found.alpha))
        xi = np.maximum(0, 1 - y * (X @ w + Fraction(found.b)))
        assert 0 <= alpha.min() <= alpha.max() <= C and not (bias and abs(alpha @ y) > 1e-12 * alpha.sum())
        assert np.isfinite(C) or xi.max() < 1e-7
        primal = w @ w / 2 + (C * xi.sum() if np.isfinite(C) else 0)
        dual = alpha.sum() - np.square((alpha * y) @ X).sum() / 2
        assert float(primal) == pytest.approx(float(dual), rel=1e-6)


def test_real_measurements_need_no_standardising():
    X, labels = load_breast_cancer(return_X_y=True)
    y = 2.0 * labels - 1
    assert X.std(axis=0).max() > 1e5 * X.std(axis=0).min()
    assert reference.solve_svm(X, y, 1).objective == pytest.approx(
        primal_by_cvxopt(X, y, 1, True)[0], rel=1e-6
    )


def test_a_w_that_is_not_the_optimum_is_not_certified():
    X, y = np.array([[1.0, 0], [-1, 0]]), np.array([1.0, -1])
    found = reference.solve_svm(X, y)
    assert certify(found.problem, found.alpha, np.array([1.0, 0]))
    # It meets every margin, and its objective is within 1e-8 of the best.
    assert certify(found.problem, found.alpha, np.array([1.0, 1e-4])) is None


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("d", "C"), [(10, 1), (2, 100), (6, np.inf)])
def test_a_large_kernel_problem_is_solved_in_parts(monkeypatch, d, C, bias):
    y = np.resize([1.0, -1], 400)
    X = np.random.default_rng(d).normal(size=(400, d)) + (0.4 if np.isfinite(C) else 1) * y[:, None]
    K = reference.rbf_kernel(X, X, 1 / d)
    assert_allclose(K, pairwise.rbf_kernel(X, gamma=1 / d), atol=1e-13)
    monkeypatch.setattr("reference.estimates.by_dual", None)  # which would factorise all of K
    found = reference.solve_kernel_svm(K, y, C, bias=bias)
    assert_allclose(found.problem.K, K, rtol=1e-13)
    G, h = np.vstack([-np.eye(400), np.eye(400)]), np.repeat([0.0, min(C, 1e4)], 400)
    parts = [K * np.outer(y, y), -np.ones(400), G, h, *([y[None, :], np.zeros(1)] if bias else [])]
    theirs = cvxopt.solvers.qp(*map(cvxopt.matrix, parts), options={"show_progress": False, "reltol": 1e-9})
    assert found.objective == pytest.approx(-theirs["primal objective"], rel=1e-7)


def test_close_points_far_from_the_rest_keep_their_digits_in_a_large_kernel_matrix():
    X = np.r_[np.zeros((200, 1)), [[1e8], [1e8 + 1]]]
    assert reference.rbf_kernel(X, X)[-1, -2] == pytest.approx(np.exp(-1), rel=1e-14)


def test_a_large_matrix_that_is_barely_indefinite_or_asymmetric_is_no_kernel():
    X, y = blobs(1, n=300)
    K = reference.linear_kernel(X, X)
    with pytest.raises(ValueError, match="semi-definite"):
        reference.solve_kernel_svm(K - 1e-4 * np.eye(300), y, 1)
    K[3, 290] += 1e-6
    with pytest.raises(ValueError, match="symmetric"):
        reference.solve_kernel_svm(K, y, 1)


def test_one_point_with_both_labels():
    X, y = [[1.0, 2], [1, 2]], [1, -1]
    with pytest.raises(reference.NotSeparable):
        reference.solve_svm(X, y)
    found = reference.solve_svm(X, y, 3)
    assert found.objective == pytest.approx(6)
    assert_allclose(found.b_interval, (-1, 1))


def test_a_huge_c_gives_the_hard_margin():
    X, y = separable(5, True)
    assert_allclose(reference.solve_svm(X, y, 1e10).w, primal_by_cvxopt(X, y, np.inf, True)[1], atol=1e-4)


def test_a_nearly_optimal_alpha_is_not_certified():
    found = reference.solve_svm(*blobs(0), 1)
    assert certify(found.problem, found.alpha)
    assert certify(found.problem, found.alpha * (1 - 1e-5)) is None


@pytest.mark.parametrize(
    ("X", "y", "C"),
    [
        ([[1], [2]], [1, 0], 1),
        ([[1], [2]], [1, 1], 1),
        ([[1], [np.nan]], [1, -1], 1),
        ([[1], [2]], [1, -1], 0),
        ([[1]], [1, -1], 1),
    ],
)
def test_bad_input_is_refused(X, y, C):
    with pytest.raises(ValueError, match="must"):
        reference.solve_svm(X, y, C)


def test_an_indefinite_matrix_is_no_kernel():
    with pytest.raises(ValueError, match="semi-definite"):
        reference.solve_kernel_svm([[1, 2], [2, 1]], [1, -1], 1)


def test_cross_validation_agrees_with_scikit_learn():
    candidates, folds = [0.01, 0.3, 10], np.arange(36).reshape(3, 12)
    splits = [(np.delete(np.arange(36), fold), fold) for fold in folds]
    for seed in range(6):
        X, y = blobs(seed, n=36)
        theirs = np.array(
            [cross_val_score(SVC(C=C, kernel="linear", tol=1e-5), X, y, cv=splits).mean() for C in candidates]
        )
        least, nominal, greatest = cross_validate(X, y, candidates, folds).T
        assert_allclose(nominal, theirs)
        assert (least <= nominal).all()
        assert (nominal <= greatest).all()
        assert theirs[candidates.index(reference.choose_c(X, y, candidates, folds))] == pytest.approx(
            theirs.max()
        )


def test_ridge_agrees_with_scikit_learn_and_with_its_own_objective():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        n, d = rng.integers(1, 12, 2)
        X, y, lam, at = (
            rng.normal(size=(n, d)),
            rng.normal(size=n),
            10 ** rng.uniform(-3, 2),
            rng.normal(size=d),
        )
        assert_allclose(
            reference.ridge(X, y, lam), Ridge(lam, fit_intercept=False).fit(X, y).coef_, atol=1e-8
        )
        rises = [
            reference.ridge_objective(X, y, lam, at + h) - reference.ridge_objective(X, y, lam, at - h)
            for h in np.eye(d)
        ]
        assert_allclose(reference.ridge_gradient(X, y, lam, at), np.array(rises) / 2, atol=1e-9)


def test_least_squares_without_a_unique_solution_is_refused():
    with pytest.raises(ValueError, match="not unique"):
        reference.ridge(np.array([[1.0, 2], [2, 4]]), np.ones(2), 0)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_definiteness_survives_rounding(scale):
    for seed in range(20):
        X = np.random.default_rng(seed).normal(size=(6, 3))
        assert reference.definiteness(scale * X.T @ X) == "positive definite"
        assert reference.definiteness(scale * X @ X.T) == "positive semi-definite"
        assert reference.definiteness(-scale * X.T @ X) == "negative definite"
        assert reference.definiteness(-scale * X @ X.T) == "negative semi-definite"
        assert reference.definiteness(scale * X * [1, 1, -1] @ X.T) == "indefinite"


def test_the_feature_map_has_the_kernel_as_its_inner_product():
    x, z = np.array([2.0, -3]), np.array([0.5, 4])
    assert quadratic_features(x) @ quadratic_features(z) == pytest.approx((1 + 1 - 12) ** 2)


def test_solving_imports_neither_scipy_nor_sympy():
    program = (
        "import sys, reference, reference.conditions\n"
        "reference.exact_svm([[0], [1]], [-1, 1]).vertices\n"
        "print(sorted({'scipy', 'sympy', 'grader'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"
