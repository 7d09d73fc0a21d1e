import pytest


def marks(mark, source):
    return {
        v.id: (v.score / v.max_score, [f.code for f in v.findings]) for v in mark("dual", source).questions
    }


def test_a_w_computed_from_a_wrong_alpha_earns_the_share(mark):
    found = marks(mark, "alpha_star = [3, 1, 0, 0, 0, 0]\nw_star = [3, -1]\nmargin = 10 ** -0.5")
    assert found["alpha_star"][0] == 0
    assert found["w_star"] == found["margin"] == (0.5, ["follow-through"])


def test_a_w_that_does_not_follow_earns_nothing(mark):
    assert marks(mark, "alpha_star = [3, 1, 0, 0, 0, 0]\nw_star = [3, 2]")["w_star"][0] == 0


@pytest.mark.parametrize("alpha", ["[0] * 6", "[1e-6] * 6", "[1, 0, 0, -1, 0, 0]"])
def test_trivial_answers_cannot_farm_it(mark, alpha):
    assert marks(mark, f"alpha_star = {alpha}\nw_star = [0, 0]")["w_star"][0] == 0


def test_rounding_carries_through_in_full(mark):
    found = marks(mark, "alpha_star = [0, 1, 0, 0, 0.667, 0.333]\nw_star = [0.999, -1.001]")
    assert (found["alpha_star"][0], found["w_star"]) == (1, (1, ["rounding-carried"]))


def test_what_follows_from_an_undecided_answer_goes_to_a_person(mark):
    result = mark("dual", "import absent_solver\nalpha_star = absent_solver.go()\nw_star = [3, -1]")
    assert [verdict.status for verdict in result.questions[:2]] == ["review", "review"]


def test_support_vectors_are_those_of_the_students_roughly_rounded_alpha(mark):
    alpha = "alpha_star = [0, 1.67, 0.33, 0, 0, 0]\n"
    assert marks(mark, alpha + "support_vectors = [2, 3]")["support_vectors"][0] == 1
    assert marks(mark, alpha + "support_vectors = [1, 2, 3, 4, 5, 6]")["support_vectors"][0] == 0


def test_exact_fractions_near_an_optimum_are_not_a_rounding_slip(mark):
    result = mark("kernels", "alpha_star = [46/75, 0, 46/75, 0, 7/150, 0, 7/150, 0]")
    (verdict,) = [verdict for verdict in result.questions if verdict.id == "alpha_star"]
    assert verdict.status != "correct" and "too-few-decimals" not in [f.code for f in verdict.findings]
