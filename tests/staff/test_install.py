"""The product as it reaches people: a wheel, a git URL, a handout, a Gradescope zip. Each in a clean venv."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest

import grader

ROOT = Path(grader.__file__).parents[1]
SOLUTION = (ROOT / "assignments/dual/solution.py").read_text()
# Compiling every dependency would double the time of each install. pip reads this 0 as --no-compile.
QUICK = {**os.environ, "PIP_NO_COMPILE": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


def run(*command, cwd, env=QUICK):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def clean_venv(folder):
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    return folder / "venv/bin"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """The working tree, committed in a repository of its own."""
    folder = tmp_path_factory.mktemp("clone")
    for name in ("grader", "reference", "assignments"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "config.yaml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    run("git", "init", "-q", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run(
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-qm",
        "All",
        cwd=folder,
    )
    return folder


def lowest_versions():
    """Those of the oldest Python that is supported, since a newer one may have no build of them."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pins = [re.sub(r">=([\d.]+)[^;]*", r"==\1", one) for one in declared]
    return pins if sys.version_info[:2] == (3, 11) else []


OTTER_TEST = {"name": "q1", "points": 2, "suites": [{"cases": [{"code": ">>> square(3)\n9"}]}]}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_product_grades_starts_a_course_and_hides_its_solutions(
    clone, tmp_path, source, write_files, notebook
):
    scripts = clean_venv(tmp_path)
    target = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(scripts / "pip", "wheel", "-q", "--no-deps", clone, cwd=tmp_path)
        (target,) = tmp_path.glob("marginalia_grader-*.whl")
    pins = lowest_versions() if source == "wheel" else []
    run(scripts / "pip", "install", "-q", target, *pins, cwd=tmp_path)
    assert "index.html" in run(scripts / "grader", "demo", cwd=tmp_path)
    assert "Theorem 1" in run(scripts / "python", "-m", "reference", cwd=tmp_path)
    otter = {
        "hw/tests/q1.py": f"OK_FORMAT = True\ntest = {OTTER_TEST!r}",
        "class/right.ipynb": notebook(["import otter", "def square(x): return x * x"]),
        "class/wrong.ipynb": notebook(["import otter", "def square(x): return x + x"]),
    }
    run(scripts / "grader", "grade", "hw", "class", "--out", "grades", cwd=write_files(tmp_path, otter))
    results = sorted((tmp_path / "grades/results").iterdir())
    assert [json.loads(path.read_text())["score"] for path in results] == [2, 0]
    run(scripts / "grader", "init", "course", cwd=tmp_path)
    assert run(scripts / "grader", "verify", cwd=tmp_path / "course").count("✓") == 5
    (site,) = tmp_path.glob("venv/lib/*/site-packages")
    secrets = [site / "reference/__init__.py", site / "marginalia_course/assignments/dual/solution.py"]
    assert all(path.is_file() for path in secrets)
    thief = f"w_star = open({str(secrets[0])!r}).read()\nmargin = open({str(secrets[1])!r}).read()"
    (tmp_path / "thief.py").write_text(thief)
    done = subprocess.run(
        [scripts / "grader", "check", "dual", "thief.py"], cwd=tmp_path, capture_output=True
    )
    assert done.stdout.count(b"PermissionError") == 2


ANSWERS = {
    "alpha_star": "alpha_star = [1, 1, 0, 0, 0, 0]",
    "w_star": "w_star = [1, -1, 0]",
    "margin": "margin = float('nan')",
    "dual_derivation": SOLUTION[SOLUTION.index("dual_derivation =") :],
    "solve_dual": SOLUTION[SOLUTION.index("def solve_dual") : SOLUTION.index("def predict")],
    "predict": "def predict(w, X):\n    return -np.sign(w @ X)",
}
WORDS = {
    "incorrect": "✗ incorrect",
    "unreadable": "✗ unreadable",
    "missing": "– no answer",
    "correct": "✓ correct",
}


def test_a_student_with_only_the_handout_sees_the_verdicts_that_grading_gives(cli, tmp_path):
    handout = tmp_path / "handout"
    assert cli("release", "dual", "--out", handout).returncode == 0
    work = nbformat.read(handout / "dual.ipynb", 4)
    (install,) = {
        part for cell in work.cells for part in cell.source.split("`") if part.startswith("pip install")
    }
    scripts = clean_venv(tmp_path)
    # ipykernel is the student's Jupyter, not part of the handout.
    run(scripts / "pip", *install.split()[1:], "-q", "ipykernel", cwd=handout)
    installed = {path.name for path in tmp_path.glob("venv/lib/*/site-packages/*")}
    assert installed & {"grader", "reference", "marginalia_course"} == {"grader"}
    for cell in work.cells:
        for name, answer in ANSWERS.items():
            if cell.source.startswith((f"{name} =", f"def {name}(")):
                cell.source = answer
    work.cells.append(nbformat.v4.new_code_cell("alpha_star = [0, 1, 0, 1, 0, 0]"))
    nbformat.write(work, handout / "dual.ipynb")
    run(
        scripts / "python",
        "-m",
        "ipykernel",
        "install",
        "--prefix",
        tmp_path,
        "--name",
        "student",
        cwd=tmp_path,
    )
    jupyter = {**QUICK, "JUPYTER_PATH": str(tmp_path / "share/jupyter")}
    execute = Path(sys.executable).with_name("jupyter-execute")
    run(execute, "--kernel_name=student", "--inplace", "dual.ipynb", cwd=handout, env=jupyter)
    cells = nbformat.read(handout / "dual.ipynb", 4).cells
    inline = {c.source[7:-2]: c.outputs[0].data["text/html"] for c in cells if c.source.startswith('check("')}
    assert "alpha_star has changed since you checked it" in cells[-1].outputs[0].data["text/plain"]

    assert cli("grade", "dual", handout / "dual.ipynb", "--out", tmp_path / "out").returncode == 0
    graded = {
        one["id"]: one["status"]
        for one in json.loads((tmp_path / "out/results/dual.json").read_text())["questions"]
    }
    for name in ("w_star", "margin", "slackness", "dual_derivation", "predict"):
        assert WORDS[graded[name]] in inline[name]
    for name in ("alpha_star", "solve_dual"):
        assert graded[name] == "correct" and "not checked here" in inline[name]
    assert "passes 3 of the 3 public cases" in inline["solve_dual"]
    terminal = subprocess.run(
        [scripts / "grader", "check", "dual", "dual.ipynb"], cwd=handout, capture_output=True, text=True
    )
    assert (terminal.returncode, "cannot tell your score" in terminal.stdout) == (1, True)


SCIENTIFIC = ["numpy==1.26.4", "scipy==1.11.4", "sympy==1.12", "matplotlib==3.8.0", "ipykernel", "nbconvert"]


def test_a_handout_adds_little_to_an_older_scientific_python_and_upgrades_nothing(cli, tmp_path):
    scripts = clean_venv(tmp_path)
    (site,) = tmp_path.glob("venv/lib/*/site-packages")

    def installed():
        size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
        return {path.name for path in site.glob("*.dist-info")}, size

    run(scripts / "pip", "install", "-q", *SCIENTIFIC, cwd=tmp_path)
    before, size_before = installed()
    for kind, options in (("graded", []), ("practice", ["--practice"])):
        assert cli("release", "dual", "--out", tmp_path / kind, *options).returncode == 0
        (tmp_path / kind / "work.py").write_text(SOLUTION)
    compiling = {name: value for name, value in QUICK.items() if name != "PIP_NO_COMPILE"}
    run(scripts / "pip", "install", "-q", "-r", "requirements.txt", cwd=tmp_path / "graded", env=compiling)
    after, size_after = installed()
    assert before <= after and len(after - before) <= 15 and size_after - size_before <= 40e6
    assert "passes 3 of the 3" in run(scripts / "grader", "check", "dual", "work.py", cwd=tmp_path / "graded")
    refused = subprocess.run([scripts / "grader", "demo"], cwd=tmp_path, capture_output=True, text=True)
    assert (refused.returncode, "students' edition" in refused.stderr) == (2, True)
    assert "usage: grader check" in run(scripts / "grader", "--help", cwd=tmp_path)

    run(scripts / "pip", "install", "-q", "-r", "requirements.txt", cwd=tmp_path / "practice")
    assert before <= installed()[0]
    assert "20/20" in run(scripts / "grader", "check", "dual", "work.py", cwd=tmp_path / "practice")


def test_the_gradescope_zip_installs_itself_and_always_writes_results(cli, tmp_path):
    course = tmp_path / "course"
    shutil.copytree(ROOT / "assignments/dual", course / "assignments/dual")
    (course / "config.yaml").write_text("late: {percent_per_day: 10}")
    assert cli("release", "dual", "--gradescope", "--out", tmp_path, cwd=course).returncode == 0
    root = tmp_path / "autograder"
    zipfile.ZipFile(tmp_path / "dual-autograder.zip").extractall(root / "source")
    (root / "submission").mkdir()
    env = {
        **QUICK,
        "AUTOGRADER_ROOT": str(root),
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
    }

    def results(source, sent="2027-01-10T12:00:00.000000-08:00"):
        (root / "submission/dual.py").write_text(source)
        users = [{"email": "made-up@example.invalid", "id": 1, "name": "Made Up"}]
        metadata = {
            "created_at": sent,
            "assignment": {"due_date": "2027-01-10T23:59:00.000000-08:00"},
            "users": users,
        }
        (root / "submission_metadata.json").write_text(json.dumps(metadata))
        run("bash", root / "source/run_autograder", cwd=root, env=env)
        return json.loads((root / "results/results.json").read_text())

    assert "did not finish" in results(SOLUTION)["output"]  # nothing is installed yet
    run("bash", root / "source/setup.sh", cwd=tmp_path, env=env)
    assert results(SOLUTION)["score"] == 20
    assert results(SOLUTION, sent="2027-01-11T00:30:00.000000-08:00")["score"] == 18
    nosy = results(f"margin = open({str(root / 'source/course/assignments/dual/key.py')!r}).read()")
    assert nosy["score"] == 0 and "PermissionError" in json.dumps(nosy["tests"])
    assert {test["visibility"] for test in nosy["tests"]} == {"after_published"}
    assert nosy["stdout_visibility"] == "hidden"
