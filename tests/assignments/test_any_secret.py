"""Whatever secret seeds the hidden cases, honest solvers pass and mistakes fail by a wide margin."""

import inspect
import os
import runpy
from pathlib import Path

import numpy as np
import pytest

from reference.conditions import OBJECTIVE_TOLERANCE, excess
from reference.mistakes.multipliers import alpha_labels_left_out
from reference.optimality import SOLVER_TOLERANCE, distance, progress
from reference.validation import could_be_best

SEEDS = range(int(os.environ.get("SEEDS", "4")))
FAMILIES = sorted(Path(__file__).with_name("honest").glob("by_*.py"))
KEYS = {
    path.parent.name: runpy.run_path(str(path))
    for path in Path(__file__).parents[2].glob("assignments/*/key.py")
}
ON_TOP = """
def solve_dual(X, y):
    return kernel_dual(X.T @ X, y)

def choose_c(X, y, candidates, folds):
    def accuracy(C, fold):
        w, b = soft_margin(np.delete(X, fold, axis=0), np.delete(y, fold), C)
        return np.mean(np.where(X[fold] @ np.ravel(w) + b >= 0, 1, -1) == y[fold])
    return max(candidates, key=lambda C: np.mean([accuracy(C, fold) for fold in folds]))
"""


def hidden(assignment, source, seed):
    return list(KEYS[assignment][source](np.random.default_rng(seed)))


def call(function, **known):
    return function(**{name: known[name] for name in inspect.signature(function).parameters if name in known})


def alpha_error(optimum, alpha):
    if alpha.shape != optimum.alpha.shape:
        return np.inf
    return distance(optimum, alpha)


@pytest.fixture(params=FAMILIES, ids=lambda path: path.stem)
def source(request):
    return request.param.read_text(encoding="utf-8") + ON_TOP


def test_honest_solvers_get_full_marks(mark, source):
    wanted = {"dual": ["solve_dual"], "kernels": ["kernel_dual"], "margins": ["soft_margin", "choose_c"]}
    for assignment, questions in wanted.items():
        verdicts = [verdict for verdict in mark(assignment, source).questions if verdict.id in questions]
        assert [verdict.status for verdict in verdicts] == ["correct"] * len(questions), verdicts


def test_honest_solvers_use_at_most_half_the_tolerance(source):
    student = {}
    exec(source, student)
    for seed in SEEDS:
        for assignment, name in [("dual", "solve_dual"), ("kernels", "kernel_dual")]:
            for case in hidden(assignment, "dual_hidden", seed):
                error = alpha_error(KEYS[assignment]["optimum"](*case), np.ravel(student[name](*case)))
                assert error < SOLVER_TOLERANCE / 2, (name, seed)
        for case in hidden("margins", "soft_hidden", seed):
            w, b = student["soft_margin"](*case)
            assert excess(KEYS["margins"]["optimum"](*case), np.ravel(w), b) < OBJECTIVE_TOLERANCE / 2, seed
    for seed in SEEDS[::4]:
        for case in hidden("margins", "search_hidden", seed):
            assert student["choose_c"](*case) == KEYS["margins"]["best_c"](
                case[2], KEYS["margins"]["accuracy"](*case)
            )


@pytest.mark.parametrize("assignment", ["dual", "kernels"])
def test_wrong_multipliers_miss_by_a_hundred_tolerances(assignment):
    key = KEYS[assignment]
    for seed in SEEDS:
        optima = [key["optimum"](*case) for case in hidden(assignment, "dual_hidden", seed)]
        # Only on a square X, which is a public case, does the transposed problem have an answer.
        optima.append(key["optimum"](*next(key["dual_examples"]())))
        for mistake in key["ALPHA_MISTAKES"] + key["SOLVER_MISTAKES"]:
            errors = [
                alpha_error(optimum, alpha) for optimum in optima if (alpha := mistake(optimum)) is not None
            ]
            assert max(errors) > 100 * SOLVER_TOLERANCE, (mistake.code, seed)
        for guess in (np.zeros_like, np.ones_like, lambda y: np.full(len(y), 1 / len(y))):
            assert min(progress(optimum, guess(optimum.alpha)) for optimum in optima) <= 0


def test_a_solver_that_stalls_on_the_wrong_problem_still_has_its_mistake_named():
    sample = Path(__file__).parents[2] / "assignments/dual/samples/sample-no-labels.py"
    solve = runpy.run_path(str(sample))["solve_dual"]
    for seed in [499, 1313, *SEEDS]:  # on the first two it does not converge
        for case in hidden("dual", "dual_hidden", seed):
            assert alpha_labels_left_out.recognises(solve(*case), KEYS["dual"]["optimum"](*case)), seed


@pytest.mark.parametrize("assignment", ["dual", "kernels"])
def test_no_wrong_problem_is_taken_for_another(assignment):
    key = KEYS[assignment]
    changed = [mistake for mistake in key["SOLVER_MISTAKES"] if mistake.code != "alpha-not-converged"]
    for seed in SEEDS:
        cases = [*key["dual_examples"](), *hidden(assignment, "dual_hidden", seed)]
        optima = [key["optimum"](*case) for case in cases]
        for made in key["ALPHA_MISTAKES"] + key["SOLVER_MISTAKES"]:
            outputs = [(alpha, optimum) for optimum in optima if (alpha := made(optimum)) is not None]
            named = [one for one in changed if all(one.recognises(*output) for output in outputs)]
            assert named == [made] * (made in changed), (made.code, seed)


def test_wrong_hyperplanes_miss_by_five_tolerances():
    key = KEYS["margins"]
    for seed in SEEDS:
        optima = [key["optimum"](*case) for case in hidden("margins", "soft_hidden", seed)]
        for mistake in key["SOFT_MARGIN_MISTAKES"]:
            if mistake.code != "soft-margin-swapped":
                errors = [excess(optimum, *found) for optimum in optima if (found := mistake(optimum))]
                assert max(errors) > 5 * OBJECTIVE_TOLERANCE, (mistake.code, seed)


def test_one_candidate_is_clearly_best_and_no_rule_of_thumb_finds_it():
    for seed in SEEDS:
        positions, ranks, trained = set(), set(), []
        for X, y, candidates, folds in hidden("margins", "search_hidden", seed):
            (best,) = could_be_best(KEYS["margins"]["accuracy"](X, y, candidates, folds))
            positions.add(best)
            ranks.add(sorted(candidates).index(candidates[best]))
            trained.append(KEYS["margins"]["SEARCH_MISTAKES"][0](X, y, candidates) == candidates[best])
        assert positions == ranks == {0, 1, 2}
        assert not all(trained)


@pytest.mark.parametrize(
    ("assignment", "cases", "names", "right", "mistakes"),
    [
        ("ridge", "ridge_hidden", "X y lam", "theta", "SOLVER_MISTAKES"),
        ("ridge", "definiteness_hidden", "A", "classified", "DEFINITENESS_MISTAKES"),
        ("margins", "slack_hidden", "X y w b", "hinge", "SLACK_MISTAKES"),
        ("dual", "predict_hidden", "w X", "predicted", "LABEL_MISTAKES"),
        ("kernels", "predict_hidden", "alpha y K", "predicted", "LABEL_MISTAKES"),
    ],
)
def test_wrong_values_are_a_hundredth_out_or_more(assignment, cases, names, right, mistakes):
    def far(one, other):
        if one is None or isinstance(one, str):
            return one not in (None, other)
        return one.shape != other.shape or np.abs(one - other).max() > 0.01 * np.abs(other).max()

    key = KEYS[assignment]
    for seed in SEEDS:
        known = [dict(zip(names.split(), case, strict=True)) for case in hidden(assignment, cases, seed)]
        if mistakes == "LABEL_MISTAKES":
            known = [case | {"scores": call(key["scores"], **case)} for case in known]
        for mistake in key[mistakes]:
            assert any(far(call(mistake, **case), call(key[right], **case)) for case in known), (
                mistake.code,
                seed,
            )


def test_no_eigenvalue_is_near_the_threshold_that_the_prompt_gives():
    for seed in SEEDS:
        for (A,) in hidden("ridge", "definiteness_hidden", seed):
            sizes = np.abs(np.linalg.eigvalsh(A))
            assert ((sizes < 1e-12) | (sizes > 1e-4)).all()
