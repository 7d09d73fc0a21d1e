"""The processor time of one more submission: Marginalia, otter-grader and nbgrader, on the same notebooks.

python -m benchmarks.peers [FOLDER], where FOLDER keeps the two peers' environments between runs.
"""

from __future__ import annotations

import json
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.workload import GRADER, SHARED, Cost, answers, measure, notebook, write_class
from grader.checks.function import Function
from grader.checks.notation import python
from grader.course.assignment import load

Passed = dict[tuple[str, str], bool]  # by student and question
Run = Callable[[Path, int], tuple[Cost, Passed]]

_ROUNDS = 3
_PACKAGES = {"otter": "otter-grader", "nbgrader": "nbgrader"}
# One process for the whole class, with no zip to unpack, no PDF and no container.
_OTTER = """
import glob, json, pathlib
from otter.execute import grade_notebook
passed = []
for path in sorted(glob.glob("class/*.ipynb")):
    results = grade_notebook(path, tests_glob=sorted(glob.glob("tests/*.py")), test_dir="tests")
    tests = results.results.items()
    passed += [[pathlib.Path(path).stem, name, bool(test.passed_all)] for name, test in tests]
json.dump(passed, open("passed.json", "w"))
"""


def _tests() -> dict[str, str]:
    """Our checks as asserts, on the same cases and to the same tolerances."""
    paper = load("dual").paper(0)

    def cases(name: str) -> str:
        question, scope = paper.questions[name], paper.scopes[name]
        assert isinstance(question, Function)
        listed = [*question.case_set("cases", scope), *question.case_set("hidden", scope)]
        return " ".join(python([(*case.arguments, case.output) for case in listed]).split())

    return {
        "alpha_star": "assert min(alpha_star) >= 0\n"
        "assert abs(sum(alpha_star) - np.sum((X @ (y * alpha_star)) ** 2) / 2 - 1) < 1e-5",
        "w_star": "assert np.allclose(w_star, [1, -1], atol=5e-4)",
        "support_vectors": "assert set(support_vectors) == set(np.flatnonzero(alpha_star) + 1)",
        "on_margin": "assert set(on_margin) == {1, 2, 3, 4, 5, 6}",
        "margin": "assert abs(float(margin) - 0.5 ** 0.5) < 5e-4",
        "slackness": "assert set(slackness) == {'a', 'c'}",
        "solve_dual": f"for A, b, best in {cases('solve_dual')}:\n"
        "    dual = lambda a: a.sum() - np.sum((A @ (b * a)) ** 2) / 2\n"
        "    got = solve_dual(A, b)\n"
        "    assert got.min() >= -1e-5 and abs(dual(got) - dual(best)) < 1e-5 * dual(best)",
        "predict": f"for w, A, labels in {cases('predict')}:\n"
        "    assert np.array_equal(predict(w, A), labels)",
    }


def _ours(folder: Path, size: int, proof: bool = False) -> tuple[Cost, Passed]:
    sent = write_class(folder / "class", size, proof=proof)
    cost = measure([GRADER, "grade", "dual", sent, "--out", folder / "out"])
    results = [json.loads(path.read_bytes()) for path in (folder / "out/results").iterdir()]
    if {result["confinement"] for result in results} != {"full"}:
        raise SystemExit("This machine cannot confine submissions fully, so the figure would flatter us.")
    return cost, {(r["student"], q["id"]): q["status"] == "correct" for r in results for q in r["questions"]}


def _otter(scripts: Path) -> Run:
    def run(folder: Path, size: int) -> tuple[Cost, Passed]:
        write_class(folder / "class", size, proof=False)
        (folder / "tests").mkdir()
        for name, test in _tests().items():
            head = (
                f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {name!r}\n@test_case()\n"
            )
            body = f"def test(np, X, y, {', '.join(SHARED)}):\n{textwrap.indent(test, '    ')}\n"
            (folder / "tests" / f"{name}.py").write_text(head + body)
        cost = measure([scripts / "python", "-c", _OTTER], folder)
        return cost, {(who, name): ok for who, name, ok in json.loads((folder / "passed.json").read_bytes())}

    return run


def _nbgrader(scripts: Path) -> Run:
    def run(folder: Path, size: int) -> tuple[Cost, Passed]:
        hidden = {
            name: f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS" for name, test in _tests().items()
        }
        notebooks = {"source": notebook(answers(0, proof=False), hidden)}
        notebooks |= {
            f"submitted/s{number:05}": notebook(answers(number, proof=False)) for number in range(size)
        }
        for place, text in notebooks.items():
            (folder / place / "dual").mkdir(parents=True)
            (folder / place / "dual/dual.ipynb").write_text(text)
        measure([scripts / "nbgrader", "generate_assignment", "dual"], folder)
        cost = measure([scripts / "nbgrader", "autograde", "dual"], folder)  # it writes no feedback pages
        rows = sqlite3.connect(folder / "gradebook.db").execute(
            """SELECT a.student_id, c.name, g.auto_score FROM grade g JOIN base_cell c ON c.id = g.cell_id
            JOIN submitted_notebook n ON n.id = g.notebook_id
            JOIN submitted_assignment a ON a.id = n.assignment_id"""
        )
        return cost, {(who, name.removeprefix("test_")): score == 1 for who, name, score in rows}

    return run


def _installed(home: Path, peer: str) -> Path:
    scripts = home / peer / "bin"
    if not (scripts / peer).exists():
        subprocess.run([sys.executable, "-m", "venv", home / peer], check=True)
        subprocess.run(
            [scripts / "pip", "install", "-q", _PACKAGES[peer], "numpy", "sympy", "ipykernel"], check=True
        )
    return scripts


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(sys.argv[1] if sys.argv[1:] else scratch).resolve()
        # The difference of two class sizes leaves out the start. Ours needs more to rise above the noise.
        graders: dict[str, tuple[Run, int, int]] = {
            "Marginalia": (_ours, 20, 320),
            "otter-grader": (_otter(_installed(home, "otter")), 3, 15),
            "nbgrader": (_nbgrader(_installed(home, "nbgrader")), 3, 15),
            "Marginalia, with a proof": (partial(_ours, proof=True), 20, 320),
        }
        seconds: dict[str, list[float]] = {name: [] for name in graders}
        passed: dict[str, Passed] = {}
        for _ in range(_ROUNDS):  # in turn, so that a change in the machine's speed reaches all alike
            for name, (run, few, many) in graders.items():
                small, _verdicts = run(Path(tempfile.mkdtemp(dir=scratch)), few)
                large, passed[name] = run(Path(tempfile.mkdtemp(dir=scratch)), many)
                seconds[name].append((large.processor - small.processor) / (many - few))
    for name, times in seconds.items():
        ratio = statistics.median(times) / statistics.median(seconds["Marginalia"])
        shared = [key for key in passed[name] if key[1] in SHARED]
        agreed = sum(passed["Marginalia"][key] == passed[name][key] for key in shared)
        print(f"{name}: {[round(t, 3) for t in sorted(times)]} s, {ratio:.1f}×; agree {agreed}/{len(shared)}")


if __name__ == "__main__":
    main()
