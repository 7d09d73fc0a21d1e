"""What works in Jupyter or Colab works here."""

import pytest

INCIDENTAL = [
    "import os; os.chdir('/content/drive/MyDrive/homework 1')",
    "%cd C:/Users/me/hw",
    "from google.colab import data_table; data_table.enable_dataframe_formatter()",
    "import matplotlib.pyplot as plt; plt.style.use('seaborn-whitegrid')",
    "import matplotlib; matplotlib.use('TkAgg')",
    "import ipywidgets; ipywidgets.interact(abs, x=1)",
    "%load_ext tensorboard",
    "%colab_only on",
    "open('/home/me/log.txt', 'w')",
    "import getpass; getpass.getuser()",
]


@pytest.mark.parametrize("line", INCIDENTAL)
def test_an_incidental_line_does_not_take_its_cell_with_it(mark, toy, line):
    assert mark(toy, [f"{line}\nimport numpy as np", "first = np.ones(1)[0]"]).score == 1


SQUARE = "def square(x): return x * x\n"
WORKS = {
    "pylab": ["%pylab inline", "first = sqrt(1)"],
    "a progress bar": ["from tqdm.notebook import tqdm\nfirst = sum(tqdm([0, 1]))"],
    "a process pool": [
        SQUARE + "import multiprocessing as m\nwith m.Pool(2) as p: first = p.map(square, [1])[0]"
    ],
    "an executor": [
        SQUARE
        + "from concurrent.futures import ProcessPoolExecutor as P\nfirst = P().submit(square, 1).result()"
    ],
    "a thread pool": ["from multiprocessing.pool import ThreadPool\nfirst = ThreadPool(2).map(abs, [-1])[0]"],
    "a task": ["import asyncio\ntask = asyncio.create_task(asyncio.sleep(0, 1))", "first = await task"],
    "the last output": ["3 - 2", "first = _"],
    "a display handle": ["handle = display('a', display_id=True)\nfirst = handle.update('b') or 1"],
    "getsource": [SQUARE, "import inspect\nfirst = inspect.getsource(square).count('return')"],
    "one entry as a number": [
        "import numpy as np\nw = np.zeros(1)\nw[0] = np.ones(1)\nfirst = float(w[None])"
    ],
    "numpy's former names": ["import numpy as np\nfirst = np.float(1) if np.Inf > 0 else 0"],
}


@pytest.mark.parametrize("habit", WORKS)
def test_a_notebook_habit_works(mark, toy, habit):
    result = mark(toy, WORKS[habit])
    assert (result.score, result.findings) == (1, ())


SUPPORT = {
    "data above": ("first = int(open('../data/n.txt').read())", {"data/n.txt": "1"}),
    "data on their Drive": ("first = int(open('/content/drive/My Drive/n.txt').read())", {"work/n.txt": "1"}),
    "a Windows path": ("first = int(open('..\\\\Data\\\\n.txt').read())", {"data/n.txt": "1"}),
    "a module above": (
        "import sys; sys.path.append('../src')\nfrom aid import one\nfirst = one",
        {"src/aid.py": "one = 1"},
    ),
    "a package above": ("from src.aid import one\nfirst = one", {"src/aid.py": "one = 1"}),
}


@pytest.mark.parametrize("layout", SUPPORT)
def test_support_files_are_found_beside_or_above_the_notebook(mark, toy, notebook, layout):
    cell, files = SUPPORT[layout]
    assert mark(toy, {"work/a.ipynb": notebook([cell]), **files}).score == 1


def test_a_notebook_can_run_another(mark, toy, notebook):
    files = {"a.ipynb": notebook(["%run b.ipynb", "first = one"]), "b.ipynb": notebook(["one = 1\nlast = 2"])}
    assert mark(toy, files).score == 2
