"""The processor time of one more submission: Marginalia, otter-grader and nbgrader, on the same notebooks.

python -m benchmarks.peers [FOLDER [dual] [otter] [nbgrader]], where FOLDER keeps the two peers' environments
between runs, and the names choose whose format the assignment is in.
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

from benchmarks import foreign
from benchmarks.workload import GRADER, SHARED, Cost, answers, measure, notebook, write_class
from grader.checks.function import Function
from grader.checks.notation import python
from grader.course.assignment import load

Scores = dict[tuple[str, str], float]  # the share earned, by student and question
Run = Callable[[Path, int], tuple[Cost, Scores]]
Write = Callable[[Path, int], None]

_ROUNDS = 3
_PACKAGES = {"otter": "otter-grader", "nbgrader": "nbgrader"}
_LIBRARIES = ("numpy", "sympy", "pandas", "matplotlib", "scikit-learn", "ipykernel")
# One process for the whole class, with no zip to unpack, no PDF and no container.
_OTTER = """
import glob, json, pathlib
from otter.execute import grade_notebook
scores = []
for path in sorted(glob.glob("class/*.ipynb")):
    results = grade_notebook(path, tests_glob=sorted(glob.glob("tests/*.py")), test_dir="tests")
    tests = results.results.items()
    scores += [[pathlib.Path(path).stem, name, test.score / test.possible] for name, test in tests]
json.dump(scores, open("scores.json", "w"))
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


def _graded(assignment: str | Path, sent: Path, out: Path) -> tuple[Cost, Scores]:
    cost = measure([GRADER, "grade", assignment, sent, "--out", out])
    results = [json.loads(path.read_bytes()) for path in (out / "results").iterdir()]
    if {result["confinement"] for result in results} != {"full"}:
        raise SystemExit("This machine cannot confine submissions fully, so the figure would flatter us.")
    marks = ((result["student"], one) for result in results for one in result["questions"])
    return cost, {
        (who, one["id"].removeprefix("test_")): one["score"] / one["max_score"] for who, one in marks
    }


def _ours(folder: Path, size: int, proof: bool = False) -> tuple[Cost, Scores]:
    """The peers' asserts give no partial credit."""
    cost, scores = _graded("dual", write_class(folder / "class", size, proof=proof), folder / "out")
    return cost, {key: float(share == 1) for key, share in scores.items() if key[1] in SHARED}


def _floor(folder: Path, size: int) -> tuple[Cost, Scores]:
    notebooks = write_class(folder / "class", size, proof=False)
    return measure([sys.executable, "-m", "benchmarks.floor", notebooks]), {}


def _ours_for_otter(folder: Path, size: int) -> tuple[Cost, Scores]:
    foreign.write_for_otter(folder, size)
    return _graded(folder, folder / "class", folder / "out")


def _ours_for_nbgrader(folder: Path, size: int) -> tuple[Cost, Scores]:
    foreign.write_for_nbgrader(folder, size)
    return _graded(folder / "source" / foreign.NAME, folder / "submitted", folder / "out")


def _dual_for_otter(folder: Path, size: int) -> None:
    write_class(folder / "class", size, proof=False)
    (folder / "tests").mkdir()
    for name, test in _tests().items():
        head = f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {name!r}\n@test_case()\n"
        body = f"def test(np, X, y, {', '.join(SHARED)}):\n{textwrap.indent(test, '    ')}\n"
        (folder / "tests" / f"{name}.py").write_text(head + body)


def _dual_for_nbgrader(folder: Path, size: int) -> None:
    hidden = {
        name: f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS" for name, test in _tests().items()
    }
    notebooks = {"source": notebook(answers(0, proof=False), hidden)}
    notebooks |= {f"submitted/s{number:05}": notebook(answers(number, proof=False)) for number in range(size)}
    for place, text in notebooks.items():
        (folder / place / "dual").mkdir(parents=True)
        (folder / place / "dual/dual.ipynb").write_text(text)


def _otter(scripts: Path, write: Write, folder: Path, size: int) -> tuple[Cost, Scores]:
    write(folder, size)
    cost = measure([scripts / "python", "-c", _OTTER], folder)
    return cost, {
        (who, name): share for who, name, share in json.loads((folder / "scores.json").read_bytes())
    }


def _nbgrader(scripts: Path, write: Write, folder: Path, size: int) -> tuple[Cost, Scores]:
    write(folder, size)
    (source,) = (folder / "source").iterdir()
    measure([scripts / "nbgrader", "generate_assignment", source.name], folder)
    cost = measure([scripts / "nbgrader", "autograde", source.name], folder)  # it writes no feedback pages
    rows = sqlite3.connect(folder / "gradebook.db").execute(
        """SELECT a.student_id, c.name, g.auto_score FROM grade g JOIN base_cell c ON c.id = g.cell_id
        JOIN submitted_notebook n ON n.id = g.notebook_id
        JOIN submitted_assignment a ON a.id = n.assignment_id"""
    )
    return cost, {(who, name.removeprefix("test_")): score for who, name, score in rows}


def _installed(home: Path, peer: str) -> Path:
    scripts = home / peer / "bin"
    if not scripts.exists():
        subprocess.run([sys.executable, "-m", "venv", home / peer], check=True)
    subprocess.run([scripts / "pip", "install", "-q", _PACKAGES[peer], *_LIBRARIES], check=True)
    return scripts


def _compare(graders: dict[str, tuple[Run, int, int]], scratch: str) -> None:
    """The difference of two class sizes leaves out the start."""
    seconds: dict[str, list[float]] = {name: [] for name in graders}
    scores: dict[str, Scores] = {}
    for _ in range(_ROUNDS):  # in turn, so that a change in the machine's speed reaches all alike
        for name, (run, few, many) in graders.items():
            small, _verdicts = run(Path(tempfile.mkdtemp(dir=scratch)), few)
            large, scores[name] = run(Path(tempfile.mkdtemp(dir=scratch)), many)
            seconds[name].append((large.processor - small.processor) / (many - few))
    ours = scores[next(iter(graders))]
    peer = min(statistics.median(seconds[name]) for name in graders if name in _PACKAGES.values())
    for name, times in seconds.items():
        rounds = ", ".join(f"{one:.4f}" for one in sorted(times))
        agreed = sum(ours[key] == share for key, share in scores[name].items())
        verdicts = f"; {agreed} of {len(scores[name])} verdicts agree with the first row" * bool(scores[name])
        ratio = peer / statistics.median(times)
        print(f"{name}: {rounds} s; {ratio:.1f}× as fast as the faster peer{verdicts}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(sys.argv[1] if sys.argv[1:] else scratch).resolve()
        otter, nbgrader = _installed(home, "otter"), _installed(home, "nbgrader")
        # Ours needs larger classes to rise above the noise.
        tables: dict[str, dict[str, tuple[Run, int, int]]] = {
            "dual": {
                "Marginalia": (_ours, 20, 520),
                "otter-grader": (partial(_otter, otter, _dual_for_otter), 3, 15),
                "nbgrader": (partial(_nbgrader, nbgrader, _dual_for_nbgrader), 3, 15),
                "Marginalia, with a proof": (partial(_ours, proof=True), 20, 520),
                "the floor": (_floor, 20, 520),
            },
            "otter": {
                "Marginalia, on otter's format": (_ours_for_otter, 20, 220),
                "otter-grader": (partial(_otter, otter, foreign.write_for_otter), 2, 8),
            },
            "nbgrader": {
                "Marginalia, on nbgrader's format": (_ours_for_nbgrader, 20, 220),
                "nbgrader": (partial(_nbgrader, nbgrader, foreign.write_for_nbgrader), 2, 8),
            },
        }
        for name in sys.argv[2:] or tables:
            _compare(tables[name], scratch)


if __name__ == "__main__":
    main()
