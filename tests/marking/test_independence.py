"""A mark depends on the work alone: not on the batch, its order, or what befell our machine."""

import os
import random
import shutil
import signal

import pytest

from grader.course.assignment import load
from grader.marking.pool import MarkingPool
from grader.marking.submission import AutoMarker
from grader.marking.upload import Upload
from grader.model import Submission
from grader.sandbox.session import Session

CLASS = {
    "plots": {"a.py": "import matplotlib.pyplot as plt\nplt.rcParams['font.size'] = 1\nfirst = 1"},
    "leans on PIL": {"a.py": "import PIL\nfirst = PIL.Image and 1"},
    "counts modules": {"a.py": "import sys\nfirst = len(sys.modules)"},
    "counts after scipy": {"a.py": "import sys, scipy\nfirst = len(sys.modules)"},
    "shadows a module": {"a.py": "from timeit import one\nfirst = one", "timeit.py": "one = 1"},
    "draws": {"a.py": "import random, numpy\nfirst = random.Random().random() + numpy.random.rand()"},
    "draws with sympy": {"a.py": "import sympy\nfirst = sympy.randMatrix(1)[0]"},
    "patches numpy": {"a.py": "import numpy\nnumpy.ones = None\nfirst = 2"},
    "changes its input": {"a.py": "def double(x):\n    x *= 2\n    return x\ndef negate(x): return -x"},
    "writes a file": {"a.py": "open('data.csv', 'w').write('5,5')\nfirst = 1"},
    "reads that file": {"a.py": "first, last = eval(open('data.csv').read())"},
    "crashes": {"a.py": "import os\nos._exit(1)\nlast = 2"},
    "is cut short": {"a.ipynb": '{"cells": ['},
}


def test_shuffling_and_splitting_a_class_changes_no_result(toy, tmp_path, write_files):
    assignment, rng = load(str(toy)), random.Random(11)
    submissions = [
        Submission(name, {path.name: path for path in write_files(tmp_path / name, files).iterdir()})
        for name, files in CLASS.items()
    ]

    def results(batch, jobs):
        with MarkingPool(assignment, jobs) as pool:
            return {result.student: result for result in pool.mark(batch)}

    whole = results(submissions, 1)
    assert len({result.questions[0].status for result in whole.values()}) >= 5
    for _ in range(2):
        rng.shuffle(submissions)
        cut = rng.randrange(3, len(submissions) - 3)
        assert results(submissions[:cut], 1) | results(submissions[cut:], 2) == whole


ANALYSIS = """
import sys
loaded = set(sys.modules)
import matplotlib.pyplot as plt, pandas as pd
from sklearn import get_config, set_config
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
found = plt.get_fignums(), plt.rcParams["font.size"], pd.options.display.max_rows, get_config()["display"]
table = pd.DataFrame({"x": [0.0, 1, 2, 3], "y": [0, 0, 1, 1]})
LogisticRegression().fit(table[["x"]], table.y)
plt.scatter(table.x, table.y)
table.x.plot.hist()
first = 1 + len(set(sys.modules) - loaded)
last = 2 * (found == ([], 10, 60, "diagram"))
plt.rcParams["font.size"] = pd.options.display.max_rows = 1
set_config(display="text")
"""


def test_an_analysis_finds_its_libraries_loaded_and_as_no_classmate_left_them(mark, toy):
    results = [mark(toy, ANALYSIS) for _ in range(10)]
    assert [result.score for result in results] == [2] * 10


@pytest.fixture
def marked_despite(toy, monkeypatch):
    """Marks right work, and lets `mishap(child)` befall the first so many children as they start to run."""

    def run(mishap, times):
        original, left = Session._run_program, iter(range(times))

        def troubled(self, connection):
            if next(left, None) is not None:
                mishap(connection.child)
            original(self, connection)

        monkeypatch.setattr(Session, "_run_program", troubled)
        with AutoMarker(load(str(toy))) as marker:
            return marker.mark(Upload("a", {"a.py": (toy / "solution.py").read_bytes()}))

    return run


def kill(child):
    os.kill(child.pid, signal.SIGKILL)


def test_a_child_that_is_killed_from_outside_is_tried_again(marked_despite):
    result = marked_despite(kill, 1)
    assert (result.score, result.staff) == (4, ())


def test_a_child_that_is_always_killed_is_our_fault(marked_despite):
    assert {verdict.status for verdict in marked_despite(kill, 1000).questions} == {"grader-error"}


def test_points_lost_on_a_full_disk_are_our_fault(mark, toy, monkeypatch):
    usage = shutil.disk_usage(toy)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=0))
    first, *_, last = mark(toy, "first, last = 1, 5").questions
    assert (first.status, last.status) == ("correct", "grader-error")
