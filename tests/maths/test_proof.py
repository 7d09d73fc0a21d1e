import runpy
import subprocess
import sys
from pathlib import Path
from random import Random

import pydantic
import pytest
import yaml

from grader.checks.proof import Proof
from grader.model import UsageError

HERE = Path(__file__).parent
CORPUS = {e["id"]: e for f in HERE.glob("corpus/*.yaml") for e in yaml.safe_load(f.read_text("utf-8"))}
NEW = yaml.safe_load((HERE / "new_theorems.yaml").read_text("utf-8"))["questions"]


@pytest.mark.parametrize(
    ("folder", "name"),
    [("ridge", "lemma_1"), ("ridge", "lemma_2"), ("ridge", "theorem_1"), ("dual", "dual_derivation")],
)
def test_the_model_solutions_pass(questions, mark, folder, name):
    solution = runpy.run_path(str(HERE.parents[1] / "assignments" / folder / "solution.py"))
    assert mark(questions[name], solution[name])[0] == "correct"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("lemma-2-flawed-jump", "proof-bare-jump"),
        ("lemma-2-flawed-zero", "proof-vector-may-be-zero"),
        ("lemma-2-flawed-circular", "proof-assumes-goal"),
        ("lemma-2-flawed-example", "proof-numeric-example"),
        ("lemma-2-flawed-divides", "proof-divide-by-vector"),
        ("lemma-2-flawed-no-identity", "proof-scalar-plus-matrix"),
        ("lemma-2-flawed-symmetric", "proof-extra-assumption"),
        ("lemma-1-flawed-z-matrix", "z-is-a-matrix"),
        ("lemma-1-flawed-x-square", "x-is-square"),
        ("theorem-1-flawed-wrong-lemma", "lemmas-confused"),
        ("theorem-1-flawed-forward", "needs-minus-lambda"),
        ("theorem-1-flawed-inverse", "proof-assumes-goal"),
        ("dual-derivation-flawed-swapped", "proof-matrices-commuted"),
        ("dual-derivation-flawed-jump", "proof-bare-jump"),
    ],
)
def test_known_errors_are_named(questions, mark, name, code):
    _, outcome = mark(questions[CORPUS[name]["question"]], CORPUS[name]["text"])
    assert code in [finding.code for finding in outcome.findings]


def test_the_first_bad_line_is_marked_and_has_a_counterexample(questions, mark):
    text = "Let v ≠ 0 with Av = kv.\n(A + λI)v = Av + λv\n= kv − λv\n= (k − λ)v."
    status, outcome = mark(questions["lemma_2"], text)
    assert (status, outcome.credit, outcome.evidence) == ("partial", 0.25, "counterexample")
    assert [row["mark"] for row in outcome.shown.rows] == ["verified", "verified", "wrong", "verified"]
    assert outcome.findings[0].message.startswith("Line 3:")
    assert "A = [[" in outcome.findings[0].detail
    assert "".join(part["text"] for part in outcome.shown.rows[2]["parts"]) == "= kv − λv"


def test_a_sound_proof_with_unread_words_has_full_marks_suggested_and_those_words_marked(questions, mark):
    text = CORPUS["lemma-2-sound-plain"]["text"] + "This resembles a translation."
    status, outcome = mark(questions["lemma_2"], text)
    assert (status, outcome.credit, [each.code for each in outcome.findings]) == (
        "review",
        1,
        ["proof-wording-only"],
    )
    unread = [part["text"] for row in outcome.shown.rows for part in row["parts"] if part.get("unread")]
    assert unread == ["resembles a translation"]


def test_a_false_goal_is_the_authors_fault():
    with pytest.raises(UsageError, match="is false"):
        Proof(kind="proof", prompt="", symbols={"x": "scalar"}, goal="x² ≥ x").outline(None)


def test_verify_hands_in_empty_proofs(monkeypatch):
    class Rehearsed:
        def value_faults(self):
            return iter(())

    question = Proof(
        kind="proof", prompt="", symbols={"P": "matrix n x n"}, hypotheses=["P² = P"], goal="(I − P)² = I − P"
    )
    assert list(question.rehearse(Rehearsed(), None)) == []
    monkeypatch.setattr("grader.maths.proofs.goals.is_shown", lambda *_: True)
    assert len(list(question.rehearse(Rehearsed(), None))) == 3


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("outer_gram", "For any z, zᵀXXᵀz = ‖Xᵀz‖² ≥ 0, so XXᵀ is PSD.", "correct"),
        ("outer_gram", "For any z, zᵀXXᵀz ≥ 0, so XXᵀ is PSD.", "incorrect"),
        (
            "squared_eigenvalue",
            "Let Av = kv, v ≠ 0. A²v = A(kv) = kAv = k²v. So A² has eigenvalue k².",
            "correct",
        ),
        ("squared_eigenvalue", "Let Av = kv, v ≠ 0. A²v = k²v. So A² has eigenvalue k².", "partial"),
        ("squared_eigenvalue", "Let Av = kv, v ≠ 0. A²v = A(kv) = 2kv. So A² has eigenvalue k².", "partial"),
    ],
)
def test_a_new_theorem_needs_only_yaml(mark, name, text, status):
    assert mark(Proof(**NEW[name]), text)[0] == status


def test_a_handout_checks_a_proof_in_full(questions):
    public = Proof(**questions["theorem_1"].model_dump(include=Proof.PUBLIC))
    assert public.judge_without_key(public.read(CORPUS["theorem-1-sound-minus"]["text"], {}), {}).right
    assert "answer" not in Proof.PUBLIC


def test_obligations_must_add_up_to_the_points():
    with pytest.raises(pydantic.ValidationError, match="3 points"):
        Proof(**{**NEW["squared_eigenvalue"], "points": 5})


@pytest.mark.parametrize("goal", ["XX is symmetric", "XXᵀ is lovely", "B is symmetric", ""])
def test_an_unreadable_goal_is_the_authors_fault(goal):
    with pytest.raises(UsageError):
        Proof(**{**NEW["outer_gram"], "goal": goal}).outline(None)


@pytest.mark.parametrize(
    "text", ["x " * 9000, "A = A. " * 1000, "(A + B + C)^12 v = 9^9^9^9 v", "(" * 5000, "."]
)
def test_oversized_or_empty_text_earns_nothing(questions, mark, text):
    assert mark(questions["lemma_2"], text)[1].credit == 0


def test_jumbled_proofs_always_get_a_verdict_with_a_reason(questions, mark):
    random = Random(1)
    entries = [CORPUS[name] for name in sorted(CORPUS)]
    for _ in range(200):
        entry = random.choice(entries)
        words = entry["text"].split(" ")
        for _ in range(3):
            words[random.randrange(len(words))] = random.choice(random.choice(entries)["text"].split(" "))
        status, outcome = mark(questions[entry["question"]], " ".join(words))
        assert (status == "correct") != bool(outcome.findings)


def test_importing_the_checks_loads_no_grammar():
    code = (
        "import sys, grader.checks.proof, grader.checks.expression;"
        " sys.exit(bool({'grader.maths.notation.parser', 'sympy'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_unnamed_k_is_an_eigenvalue_of_the_matrix_just_spoken_of(questions, mark):
    shifted = "By Lemma 2, the eigenvalues of λI + XᵀX are k + λ > 0. So it is invertible."
    assert mark(questions["theorem_1"], f"By Lemma 1, XᵀX is PSD. {shifted}")[0] == "correct"
    assert mark(questions["theorem_1"], shifted)[0] == "review"


def test_values_listed_with_commas_are_a_numeric_example(questions, mark):
    _, outcome = mark(questions["lemma_2"], "Take k = 1, λ = 3. Then k + λ is an eigenvalue of A + λI.")
    assert "proof-numeric-example" in [finding.code for finding in outcome.findings]


def test_a_pitfall_that_has_no_meaning_is_not_held_against_a_student(mark):
    fields = {"kind": "proof", "prompt": "", "symbols": {"X": "matrix n x d"}, "goal": "XᵀX is symmetric"}
    pitfalls = {"oops": {"when": ["X is invertible"], "message": "m"}}
    text = "XᵀX = I. So XᵀX is symmetric."
    assert mark(Proof(**fields, pitfalls=pitfalls), text) == mark(Proof(**fields), text)


def test_a_markdown_cells_html_is_no_part_of_the_proof(questions, mark):
    text = (
        "<font color=red><b>Proof.</b> Let v ≠ 0 with Av = kv.<br/> <p>Then (A + λI)v = Av + λv = (k + λ)v."
        "</p> So <i>k + λ</i> is an eigenvalue of A + λI.</font>"
    )
    assert mark(questions["lemma_2"], text)[0] == "correct"


def test_a_verdict_does_not_depend_on_the_proofs_marked_before_it(questions, mark):
    text = (
        "Let p ≠ 0 with Ap = kp. (A + λI)p = Ap + λp = kp + λp = (k + λ)p. So k + λ is an eigenvalue of "
        "A + λI."
    )
    assert [mark(questions["lemma_2"], text)[0] for _ in range(2)] == ["correct", "correct"]


@pytest.mark.parametrize(
    ("plain", "typed"), [(" ", "\u00a0"), ("\n", "\r\n"), ("≠", "=\u0338"), ("Let", "\ufeffLet")]
)
def test_a_proof_is_read_however_it_was_typed(questions, mark, plain, typed):
    text = "Let v ≠ 0 with Av = kv.\n(A + λI)v = Av + λv\n= (k + λ)v (by step 1)\n"
    text += "So k + λ is an eigenvalue of A + λI."
    assert mark(questions["lemma_2"], text.replace(plain, typed))[0] == "correct"
