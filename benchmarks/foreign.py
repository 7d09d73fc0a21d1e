"""Made-up assignments in the peers' own formats, which each peer and Marginalia grade from the same files.

The work is a small analysis: it reads and groups a table with pandas, fits a line and a scikit-learn
classifier, and draws two figures.
"""

from __future__ import annotations

import json
import random
from pathlib import Path
from typing import Any

from benchmarks.workload import cell, saved

NAME = "trips"
_SETUP = """import numpy as np
import pandas as pd
import matplotlib.pyplot as plt
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
trips = pd.read_csv('trips.csv')"""
_CLASSIFIER = """train, test = train_test_split(trips, random_state=0)
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(train[[{0!r}]], train.fare > 25)
accuracy = model.score(test[[{0!r}]], test.fare > 25)"""
# For each question: a right answer, a wrong one, a public test and a hidden one.
_QUESTIONS = {
    "long": (
        "long = trips[trips.km > 10]",
        "long = trips[trips.km < 10]",
        "long.km.min() > 10",
        "len(long) == (trips.km > 10).sum()",
    ),
    "by_day": (
        "by_day = trips.groupby('day').fare.mean()",
        "by_day = trips.groupby('day').fare.sum()",
        "len(by_day) == 7",
        "np.isclose(by_day[3], trips.fare[trips.day == 3].mean())",
    ),
    "standard": (
        "def standard(x):\n    return (x - x.mean()) / np.std(x)",
        "def standard(x):\n    return (x - x.mean()) / np.var(x)",
        "np.allclose(standard(np.array([1.0, 3.0])), [-1, 1])",
        "np.isclose(np.std(standard(trips.fare)), 1)",
    ),
    "slope": (
        "slope, start = np.polyfit(trips.km, trips.fare, 1)",
        "start, slope = np.polyfit(trips.km, trips.fare, 1)",
        "1 < slope < 3",
        "np.isclose(slope, trips.km.cov(trips.fare) / trips.km.var())",
    ),
    "ax": (
        "fig, ax = plt.subplots()\nax.scatter(trips.km, trips.fare)\nax.set_xlabel('km')\nplt.show()",
        "fig, ax = plt.subplots()\nax.scatter(trips.km, trips.fare)\nplt.show()",
        "len(ax.collections) == 1",
        "ax.get_xlabel() == 'km'",
    ),
    "accuracy": (_CLASSIFIER.format("km"), _CLASSIFIER.format("day"), "0 < accuracy <= 1", "accuracy > 0.9"),
    "bars": (
        "bars = trips.fare.plot.hist(bins=20)\nplt.show()",
        "bars = trips.fare.plot.hist()\nplt.show()",
        "bars.get_ylabel() == 'Frequency'",
        "len(bars.patches) == 20",
    ),
}


def _table() -> str:
    rng = random.Random(0)
    rows = ((number % 7, rng.uniform(1, 20)) for number in range(2000))
    return "day,km,fare\n" + "".join(
        f"{day},{km:.2f},{5 + 2 * km + rng.gauss(0, 1):.2f}\n" for day, km in rows
    )


def _answers(student: int) -> dict[str, str]:
    """One in five is wrong."""
    rng = random.Random(student)
    return {name: f"# {student}\n{forms[rng.random() < 0.2]}" for name, forms in _QUESTIONS.items()}


def _write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def write_for_otter(folder: Path, size: int) -> None:
    files = {"trips.csv": _table()}
    for name, (_, _, *tests) in _QUESTIONS.items():
        cases = [{"code": f">>> bool({test})\nTrue", "hidden": bool(at)} for at, test in enumerate(tests)]
        test = {"name": name, "points": 1, "suites": [{"cases": cases}]}
        files[f"tests/{name}.py"] = f"OK_FORMAT = True\ntest = {test!r}\n"
    for student in range(size):
        sources = ["import otter\ngrader = otter.Notebook()", _SETUP]
        for name, answer in _answers(student).items():
            sources += [answer, f"grader.check({json.dumps(name)})"]
        cells: list[dict[str, Any]] = [
            cell(f"c{number}", source) | {"metadata": {}} for number, source in enumerate(sources)
        ]
        files[f"class/s{student:05}.ipynb"] = saved(cells)
    _write(folder, files)


def write_for_nbgrader(folder: Path, size: int) -> None:
    def notebook(answers: dict[str, str], hidden: bool) -> str:
        cells: list[dict[str, Any]] = [cell("setup", _SETUP, locked=True)]
        for name, (_, _, public, secret) in _QUESTIONS.items():
            test = (
                f"assert {public}"
                + f"\n### BEGIN HIDDEN TESTS\nassert {secret}\n### END HIDDEN TESTS" * hidden
            )
            cells += [
                cell(name, answers[name], solution=True),
                cell(f"test_{name}", test, grade=True, locked=True, points=1),
            ]
        return saved(cells)

    right = {name: forms[0] for name, forms in _QUESTIONS.items()}
    files = {f"source/{NAME}/trips.csv": _table(), f"source/{NAME}/{NAME}.ipynb": notebook(right, True)}
    for student in range(size):
        files[f"submitted/s{student:05}/{NAME}/{NAME}.ipynb"] = notebook(_answers(student), False)
    _write(folder, files)
