import json
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

import grader
from grader.course.assignment import load
from grader.staff import handouts
from grader.student import handout


def released(assignment, folder, practice=False):
    handouts.release(load(str(assignment)), folder, [], practice=practice)
    return folder


def run_module(folder, name, code):
    """What the checks in `code` print, after the handout's own set-up and starter code."""
    source = (folder / f"{name}.py").read_text()
    (folder / "mine.py").write_text(f"{source}\nprint('=====')\n{code}")
    done = subprocess.run(
        [sys.executable, folder / "mine.py"], capture_output=True, text=True, cwd=folder.parent.parent
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.partition("=====")[2] + done.stderr


@pytest.mark.parametrize("name", ["ridge", "margins", "dual", "kernels", "logistic"])
def test_an_untouched_handout_is_valid_runs_and_is_held_for_a_person(mark, tmp_path, name):
    folder = released(name, tmp_path)
    nbformat.validate(nbformat.read(folder / f"{name}.ipynb", 4))
    whole = {path.name: path.read_bytes() for path in folder.iterdir()}
    result = mark(name, whole)
    verdicts = {(verdict.status, verdict.score, verdict.findings[0].code) for verdict in result.questions}
    assert verdicts == {("review", 0, "nothing-answered")}
    assert run_module(folder, name, "check()").count("no answer") == len(result.questions)


@pytest.mark.parametrize("name", ["ridge", "margins", "dual", "kernels", "logistic"])
def test_a_graded_handout_finds_no_fault_in_the_model_solution_and_gives_no_value_away(tmp_path, name):
    shown = run_module(
        released(name, tmp_path), name, (load(name).folder / "solution.py").read_text() + "\ncheck()"
    )
    proofs = sum(question.kind == "proof" for question in load(name).questions.values())
    assert shown.count("✓ correct") == proofs
    assert shown.count("○ not checked here") == len(load(name).questions) - proofs


def test_a_graded_handout_holds_no_answer_no_hidden_case_and_no_reference(toy, tmp_path):
    folder = released(toy, tmp_path)
    pack = json.loads((folder / "toy.check.json").read_text())
    assert pack["questions"]["first"] == {"kind": "number", "prompt": "One."}
    assert len(pack["outlines"]["double"]["examples"]) == 2
    (wheel,) = folder.glob("*.whl")
    assert {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()} == {
        "grader",
        "marginalia_student",
    }
    assert (folder / "data.csv").is_file()


def test_a_graded_check_runs_the_public_cases_and_warns_of_a_forbidden_import(toy, tmp_path):
    shown = run_module(
        released(toy, tmp_path), "toy", "import sqlite3\ndef double(x): return x\ncheck('double')"
    )
    assert "✗ incorrect" in shown and "# got: [1, 2]" in shown and "imported sqlite3" in shown


def test_a_practice_check_gives_full_verdicts_and_one_more_hint_each_time(tmp_path):
    folder = released("dual", tmp_path, practice=True)
    code = "alpha_star = [0, 1, 0, 0, -2/3, -1/3]\ncheck('alpha_star')\ncheck('alpha_star')\n"
    shown = run_module(
        folder, "dual", code + "alpha_star = [1, 1, 0, 0, 0, 0]\nw_star = [1, -1]\ncheck('w_star')"
    )
    assert shown.count("Hint:") == 3
    assert "w_star  ✓ correct" in shown
    assert "alpha_star has changed since you checked it" in shown
    with pytest.raises(grader.UsageError, match="practice"):
        released("dual", folder)


def test_a_practice_handout_holds_no_model_solution_and_names_a_package_that_it_lacks(toy, tmp_path):
    folder = shutil.copytree(toy, tmp_path / "toy")
    (folder / "solution").mkdir()
    (folder / "solution.py").rename(folder / "solution/work.py")
    assignment = load(str(folder))
    (folder / "key.py").write_text("import absent_solver")
    handouts.release(assignment, tmp_path / "out", [], practice=True)
    assert not [
        name for name in zipfile.ZipFile(tmp_path / "out/toy.practice").namelist() if "solution" in name
    ]
    with pytest.raises(grader.UsageError, match=r"needs absent_solver\. Run `pip install -r"):
        handout.open_handout(tmp_path / "out" / handout.pack_name("toy"))


def test_check_with_a_wrong_name_says_what_it_takes(toy, tmp_path):
    assert "Did you mean 'first'?" in run_module(released(toy, tmp_path), "toy", "check('frist')")
