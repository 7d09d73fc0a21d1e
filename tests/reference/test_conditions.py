"""Judging α, supports and hyperplanes by the conditions that define them."""

import numpy as np
import pytest
from scipy.optimize import linprog

import reference
from reference import conditions
from reference.mistakes import multipliers
from reference.optimality import optimum_within

X = np.array([[1.0, 0], [0, -1], [3, 2], [-1, 0], [0, 1], [-3, -2]])
y = np.array([1.0, 1, 1, -1, -1, -1])
SIX = reference.solve_svm(X, y, bias=False)


def failures(optimum, alpha, rounding=0.0):
    return {
        c.code: c
        for c in conditions.dual_conditions(optimum, np.array(alpha, float), rounding)
        if not c.holds
    }


def test_the_rounding_box_agrees_with_highs():
    rng, verdicts = np.random.default_rng(0), []
    for _ in range(300):
        t, (p, q, r) = rng.choice([0, 1 / 3, rng.uniform(0, 1 / 3)]), rng.choice([0, 1, rng.uniform()], 3)
        alpha = np.array([1 - 3 * t, 1 + 2 * t, t] * 2) * [p, q, r, 1 - p, 1 - q, 1 - r]
        typed = alpha.round(3) + 0.001 * rng.choice([-1, 0, 0, 0, 1], 6)
        bounds = [(max(0, a - 5e-4), a + 5e-4) for a in typed]
        theirs = (
            typed.min() >= 0 and linprog(np.zeros(6), A_eq=X.T * y, b_eq=[1, -1], bounds=bounds).status == 0
        )
        assert optimum_within(SIX, typed, 5e-4) == theirs
        verdicts.append(theirs)
    assert 50 < sum(verdicts) < 250


def test_a_typed_alpha_wrong_in_its_third_decimal_is_not_optimal():
    assert "alpha-not-optimal" in failures(SIX, [1.003, 1, 0, 0, 0, 0], 5e-4)


def test_a_negative_entry_is_named_even_when_w_is_right():
    assert "α₄ = −1 is negative, at point 4" in failures(SIX, [2, 1, 0, -1, 0, 0])["alpha-negative"].message


def test_slackness_speaks_of_the_students_own_w():
    found = failures(SIX, [1, 1, 0.4, 0, 0, 0])
    assert "α₃ = 0.4" in found["slackness-violated"].message
    assert "w = (2.2, −0.2)" in found["slackness-violated"].message
    assert "Point 2" in found["margin-violated"].message


def test_the_box_and_the_balance_are_named():
    optimum = reference.solve_svm(X, y, 0.25)
    assert set(failures(optimum, [1, 1, 0, 0, 0, 0])) == {"alpha-above-c", "alpha-unbalanced"}


@pytest.mark.parametrize(
    "alpha", [[0] * 6, [1] * 6, [6 / 68] * 6, [1, 0, 0, 0, 0, 0], [1e300] * 6, [np.nan] * 6, [1, 1]]
)
def test_a_guess_earns_nothing(alpha):
    assert max(condition.credit for condition in failures(SIX, alpha).values()) == 0


def test_a_solver_that_comes_close_earns_half():
    assert failures(SIX, [0.95, 0.95, 0, 0, 0, 0])["alpha-not-optimal"].credit == 0.5


def test_any_b_of_the_interval_is_optimal():
    optimum = reference.solve_svm([[0.0], [1.0]], [-1, 1], 0.5)
    holds = [
        conditions.primal_conditions(optimum, np.array([0.5]), b)[0].holds for b in (-1.1, -1, 0, 0.5, 0.6)
    ]
    assert holds == [False, True, True, True, False]


def test_the_soft_margin_duals_mistakes_are_recognised():
    points, labels = np.array([[1.0], [2.0]]), np.array([-1.0, 1.0])
    optimum = reference.solve_svm(points, labels, 1)
    # The hard margin has w = 2. Without a bias, α₁ = C and point 2 lies on the margin of w = ½.
    for mistake, alpha in [
        (multipliers.alpha_no_upper_bound, [2, 2]),
        (multipliers.alpha_bias_left_out, [1, 0.75]),
    ]:
        assert mistake(optimum) == pytest.approx(alpha)
        assert mistake.recognises(np.array(alpha, float), optimum)
        assert not mistake.recognises(np.ones(2), optimum)
