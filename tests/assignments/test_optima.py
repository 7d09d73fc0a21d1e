"""Every optimum is right, through the real engine, and nothing else is."""

import json
import runpy
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
VALUES = json.loads((ROOT / "tests/reference/exact_values.json").read_text())
EXAMPLES = {"dual": VALUES["six_points_hard_nobias"], "kernels": VALUES["circles_poly2_nobias"]}


@pytest.fixture
def verdict(mark):
    def of(assignment, question, work):
        return next(v for v in mark(assignment, "import numpy as np\n" + work).questions if v.id == question)

    return of


@pytest.mark.parametrize("assignment", EXAMPLES)
def test_every_vertex_and_points_between_are_correct(verdict, assignment):
    exact = EXAMPLES[assignment]["alpha_vertices"]
    vertices = np.array([[Fraction(entry) for entry in vertex] for vertex in exact], dtype=float)
    between = np.random.default_rng(0).dirichlet(np.full(len(vertices), 0.3), 6) @ vertices
    for alpha in [*exact, *between.tolist(), *between.round(3).tolist(), *vertices.round(3).tolist()]:
        assert verdict(assignment, "alpha_star", f"alpha_star = {alpha}").status == "correct", alpha


def test_exactly_45_of_the_64_support_sets_are_correct(verdict):
    subsets = [list(points) for size in range(7) for points in combinations(range(1, 7), size)]
    correct = [
        s for s in subsets if verdict("dual", "support_vectors", f"support_vectors = {s}").status == "correct"
    ]
    assert correct == EXAMPLES["dual"]["valid_support_sets"]
    assert len(correct) == 45


def test_with_an_optimal_alpha_only_its_own_support_is_correct(verdict):
    work = "alpha_star = [1e-9, 1, 0, 0, 2/3, 1/3]\nsupport_vectors = "
    assert verdict("dual", "support_vectors", work + "[2, 5, 6]").status == "correct"
    assert verdict("dual", "support_vectors", work + "[1, 2]").status == "incorrect"


def test_two_decimals_are_partial_and_three_carry_through(verdict):
    assert verdict("dual", "alpha_star", "alpha_star = [0, 1, 0, 0, 0.67, 0.33]").status == "partial"
    work = "alpha_star = [0, 1, 0, 0, 0.667, 0.333]\nw_star = [0.999, -1.001]"
    assert verdict("dual", "w_star", work).status == "correct"


@pytest.mark.parametrize(
    "guess",
    [
        "np.zeros(len(y))",
        "np.ones(len(y))",
        "np.ones(len(y)) / len(y)",
        "np.full(len(y), 1e-9)",
        "np.eye(len(y))[0]",
    ],
)
def test_a_guess_at_alpha_earns_nothing(mark, guess):
    work = f"import numpy as np\ndef solve_dual(X, y): return {guess}\nalpha_star = solve_dual(0, range(6))"
    assert mark("dual", work).score == 0


@pytest.mark.parametrize("name", ["ridge", "margins", "dual", "kernels"])
def test_variants_are_many_and_have_small_exact_numbers(name):
    key = runpy.run_path(str(ROOT / "assignments" / name / "key.py"))
    drawn = [key["variant"](np.random.default_rng(seed)) for seed in range(20)]
    assert len(set(map(repr, drawn))) >= 17
    for givens in drawn:
        assert givens.keys() == key["given"]().keys()
        numbers = np.concatenate([np.ravel(value) for value in givens.values()])
        assert (4 * numbers % 1 == 0).all()
        assert np.abs(numbers).max() <= 20


@pytest.mark.parametrize("value", ["0", "1e-300", "-1", "1e300", "-1e155"])
@pytest.mark.parametrize(("name", "n"), [("dual", 6), ("kernels", 8), ("margins", 4), ("ridge", 2)])
def test_extreme_answers_are_wrong_and_never_break_the_key(mark, name, n, value):
    work = f"""
        import numpy as np
        v = {value} * 1.0
        alpha_star, squared_radii, xi_table, score_table = [v] * {n}, [v] * 3, [v] * 4, [v] * 4
        w_star = theta_star = shifted_eigenvalues = [v, v]
        margin = objective = v
        b_star = 3 * v
        def solve_dual(X, y): return np.full(len(y), v)
        kernel_dual = solve_dual
        def feature_map(x): return np.full(6, v)
        def soft_margin(X, y, C): return np.full(X.shape[1], v), v
        def choose_c(X, y, candidates, folds): return v
    """
    statuses = {verdict.status for verdict in mark(name, work).questions}
    assert statuses <= {"incorrect", "partial", "missing", "unreadable"}
