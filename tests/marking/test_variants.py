import json

import pytest

from grader.course.assignment import load
from grader.model import UsageError
from grader.reports.student import render_report

FILES = {
    "config.yaml": "",
    ".secret": "a secret\n",
    "assignments/a/assignment.yaml": """
        variants: 5
        questions:
          twice: {kind: number, prompt: 'Double $<<n>>$.', answer: doubled}
          f: {kind: function, prompt: x, parameters: [n], answer: doubled, cases: public, hidden: secret}
    """,
    "assignments/a/key.py": """
        def given(): return {"n": 1}
        def variant(rng): return {"n": int(rng.integers(10, 10**6))}
        def doubled(n): return 2 * n
        def public(rng): return [rng.random()]
        def secret(rng): return [rng.random()]
    """,
}


@pytest.fixture
def folder(tmp_path, write_files):
    return write_files(tmp_path, FILES) / "assignments/a"


def two_students(assignment):
    other = next(name for name in "bcdefghijk" if assignment.variant_of(name) != assignment.variant_of("ada"))
    return [(name, assignment.givens(assignment.variant_of(name))["n"]) for name in ("ada", other)]


def test_variants_and_hidden_cases_follow_the_secret_and_public_cases_do_not(folder):
    def drawn():
        assignment = load(str(folder))
        cases = [
            assignment.questions["f"].case_set(which, assignment.scope(0)) for which in ("cases", "hidden")
        ]
        return [
            [assignment.variant_of(str(n)) for n in range(60)],
            assignment.givens(1),
            *(c[0].arguments for c in cases),
        ]

    before = drawn()
    assert drawn() == before
    assert set(before[0]) == {1, 2, 3, 4, 5}
    (folder.parents[1] / ".secret").write_text("another")
    assert [one == other for one, other in zip(before, drawn(), strict=True)] == [False, False, True, False]


def test_a_secret_saved_again_by_an_editor_gives_the_same_numbers_or_a_message(folder):
    before, secret = load(str(folder)).givens(1), folder.parents[1] / ".secret"
    secret.write_bytes("a secret\r\n".encode("utf-8-sig"))
    assert load(str(folder)).givens(1) == before
    secret.write_bytes("a secret\r\n".encode("utf-16"))
    with pytest.raises(UsageError, match="not UTF-8"):
        load(str(folder))


def test_another_students_answer_is_wrong_and_flagged_to_staff_only(mark, folder):
    assignment = load(str(folder))
    (ada, own), (_, theirs) = two_students(assignment)
    assert mark(folder, f"twice = {2 * own}", ada).questions[0].status == "correct"
    result = mark(folder, f"twice = {2 * theirs}", ada)
    assert (result.questions[0].status, result.staff[0].code) == ("incorrect", "other-variant")
    page = render_report(assignment.sheet(result.variant), result)
    assert "variant " not in page and str(own) in page


def test_work_on_another_variants_handout_goes_to_a_person(mark, folder):
    assignment = load(str(folder))
    (ada, _), (other, theirs) = two_students(assignment)
    stamp = f"from grader import self_check\ncheck = self_check('a', variant={assignment.variant_of(other)})"
    result = mark(folder, f"{stamp}\ntwice = {2 * theirs}", ada)
    assert (result.questions[0].status, result.staff[0].code) == ("review", "other-handout")


def test_check_picks_a_variant_and_refuses_to_guess_without_the_secret(cli, folder, tmp_path):
    _, (other, theirs) = two_students(load(str(folder)))
    (tmp_path / "ada.py").write_text(f"twice = {2 * theirs}")
    arguments = ("check", folder, tmp_path / "ada.py", "--json", "--student", other)
    assert json.loads(cli(*arguments).stdout)["score"] == 1
    (tmp_path / ".secret").unlink()
    refused = cli(*arguments)
    assert (refused.returncode, ".secret" in refused.stderr) == (2, True)


def test_with_a_roster_each_student_gets_a_handout_with_their_own_numbers(cli, folder, tmp_path):
    students = two_students(load(str(folder)))
    (tmp_path / "roster.csv").write_text("id,name\n" + "".join(f"{name},Made Up\n" for name, _ in students))
    assert cli("release", folder, "--out", tmp_path / "out").returncode == 2
    assert (
        cli("release", folder, "--out", tmp_path / "out", "--roster", tmp_path / "roster.csv").returncode == 0
    )
    for name, n in students:
        assert f"\nn = {n}\n" in (tmp_path / "out" / name / "a.py").read_text()


@pytest.mark.parametrize("reveal", [True, False])
def test_the_expected_answer_shows_only_where_it_is_revealed(mark, tmp_path, write_files, reveal):
    yaml = f"reveal: {reveal}\nquestions: {{a: {{kind: vector, prompt: x, answer: [4321, 5]}}}}"
    result = mark(write_files(tmp_path / "r", {"assignment.yaml": yaml}), "a = [1, 2]")
    assert ("4321" in json.dumps(result.to_json())) == reveal
