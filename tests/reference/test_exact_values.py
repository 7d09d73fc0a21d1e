"""The course's worked examples, whose exact optima were found independently of this library."""

import json
from fractions import Fraction
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import reference
from reference.hyperplanes import on_margin, soft_objective
from reference.optimality import is_optimal

VALUES = json.loads(Path(__file__).with_name("exact_values.json").read_text())
KERNELS = {
    "(1+x.z)^2": reference.polynomial_kernel,
    "(x.z)^2": partial(reference.polynomial_kernel, offset=0),
}
FEASIBLE = [name for name, value in VALUES.items() if value.get("feasible") is True]
INFEASIBLE = [name for name, value in VALUES.items() if value.get("feasible") is False]


def exact(value):
    return tuple(map(exact, value)) if isinstance(value, list) else Fraction(value)


def floats(value):
    return np.array(exact(value), dtype=float)


def solved(example):
    X, y, C = floats(example["X"]), floats(example["y"]), floats(example["C"]) if example["C"] else np.inf
    if "kernel" in example:
        return reference.solve_kernel_svm(KERNELS[example["kernel"]](X, X), y, C, bias=example["bias"])
    return reference.solve_svm(X, y, C, bias=example["bias"])


def polynomial(example, alpha):
    """The coefficients of Σαᵢyᵢk(xᵢ, x), in the example's order of monomials."""
    terms = [
        [a * label * c for c in (1, 2 * p, 2 * q, p * p, 2 * p * q, q * q)]
        for a, label, (p, q) in zip(alpha, exact(example["y"]), exact(example["X"]), strict=True)
    ]
    return tuple(map(sum, zip(*terms, strict=True)))[-len(example["w"]) :]


@pytest.mark.parametrize("name", FEASIBLE)
def test_fractions_match_every_figure(name):
    example = VALUES[name]
    kernel = KERNELS.get(example.get("kernel"))
    found = reference.exact_svm(example["X"], example["y"], example["C"], bias=example["bias"], kernel=kernel)
    assert (polynomial(example, found.alpha) if kernel else found.w) == exact(example["w"])
    assert found.b_interval == exact(example["b_interval"] or ["0", "0"])
    assert found.objective == exact(example["objective"])
    assert np.array(found.alpha) @ found.Q @ np.array(found.alpha) == exact(example["w_norm_sq"])
    assert found.margins == exact(example["margins_at_mid_b"])
    assert found.slack == exact(example["xi_at_mid_b"])
    assert found.on_margin == set(example["on_margin_at_mid_b"])
    assert set(found.vertices) == set(exact(example["alpha_vertices"]))
    assert (len(found.vertices) == 1) == example["alpha_unique"]
    points = range(1, len(example["y"]) + 1)
    subsets = [list(s) for size in range(len(points) + 1) for s in combinations(points, size)]
    assert [s for s in subsets if found.is_support(frozenset(s))] == example["valid_support_sets"]


@pytest.mark.parametrize("name", FEASIBLE)
def test_floating_point_matches_every_figure(name):
    example, found = VALUES[name], solved(VALUES[name])
    assert_allclose(
        polynomial(example, found.alpha) if "kernel" in example else found.w, floats(example["w"]), atol=1e-10
    )
    assert_allclose(found.b_interval, floats(example["b_interval"] or ["0", "0"]), atol=1e-10)
    assert_allclose(found.objective, floats(example["objective"]), rtol=1e-10)
    assert_allclose(found.margin**-2, floats(example["w_norm_sq"]), rtol=1e-10)
    assert_allclose(found.slack, floats(example["xi_at_mid_b"]), atol=1e-10)
    assert found.on_margin == set(example["on_margin_at_mid_b"])
    assert sorted(found.support) in example["valid_support_sets"]
    for vertex in floats(example["alpha_vertices"]):
        assert is_optimal(found, vertex)
        assert is_optimal(found, vertex.round(3), 5e-4)


@pytest.mark.parametrize("name", INFEASIBLE)
def test_inseparable_examples_raise_with_a_witness(name):
    example = VALUES[name]
    with pytest.raises(reference.NotSeparable) as raised:
        solved(example)
    X, y = floats(example["X"]), floats(example["y"])
    K = KERNELS.get(example.get("kernel"), reference.linear_kernel)(X, X)
    for witness in (raised.value.witness, floats(example["farkas"])):
        assert witness.min() >= 0
        assert witness.sum() == pytest.approx(1)
        assert_allclose(K @ (witness * y), 0, atol=1e-10)
        assert not example["bias"] or abs(witness @ y) < 1e-12


def test_the_alpha_of_the_notes_is_optimal_but_no_vertex():
    example, stated = VALUES["six_points_hard_nobias"], VALUES["six_points_stated_alpha"]
    X, y, alpha, optimum = (
        floats(example["X"]),
        floats(example["y"]),
        floats(stated["alpha"]),
        solved(example),
    )
    assert is_optimal(optimum, alpha)
    assert optimum.problem.dual(alpha) == pytest.approx(floats(stated["dual"]))
    assert exact(stated["alpha"]) not in reference.exact_svm(X, y, bias=False).vertices
    assert_allclose(reference.kernel_predict(alpha, y, X @ X.T), floats(stated["scores_with_y"]))
    assert_allclose(alpha @ reference.linear_kernel(X, X), floats(stated["scores_printed_formula_without_y"]))


def test_the_symmetric_alpha_gives_the_three_circles():
    example = VALUES["circles_poly2_nobias"]
    X, y, alpha = floats(example["X"]), floats(example["y"]), floats(example["alpha_symmetric"])
    assert is_optimal(solved(example), alpha)
    radii = np.sqrt(floats([example["radius_sq"][curve] for curve in ("minus", "boundary", "plus")]))
    K = reference.polynomial_kernel(X, np.outer(radii, [0.6, 0.8]))
    assert_allclose((solved(example).alpha * y) @ K, [-1, 0, 1], atol=1e-10)
    assert_allclose(
        alpha @ reference.polynomial_kernel(X, X), floats(example["scores_printed_formula_without_y"])
    )


def test_the_given_hyperplane():
    example = VALUES["given_hyperplane"]
    X, y, w, b = (floats(example[name]) for name in ("X", "y", "w", "b"))
    assert_allclose(reference.slack(X, y, w, b), floats(example["xi"]))
    assert list(np.flatnonzero(reference.predict(X, w, b) != y) + 1) == example["misclassified"]
    assert on_margin(X, y, w, b) == set(example["on_margin"])
    for C, objective in example["soft_objective"].items():
        assert soft_objective(X, y, w, b, floats(C)) == pytest.approx(floats(objective))


@pytest.mark.parametrize("lam", ["1/10", "1", "10"])
def test_ridge(lam):
    example = VALUES["ridge_four_points"]
    theta = reference.ridge(floats(example["X"]), floats(example["y"]), floats(lam))
    assert_allclose(theta, floats(example["theta"][lam]), rtol=1e-12)
