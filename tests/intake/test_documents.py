"""Ordinary mess gets the clean result, or a message that names the cause."""

import json

import pytest

NUMBERS = "first = 1\nlast = 2"
DOUBLE = "def double(x):\n    return 2 * x"
NEGATE = "def negate(x):\n    return -x"
CELLS = [NUMBERS, DOUBLE, NEGATE]
MODULE = "\n".join(CELLS) + "\n"


def codes(verdict):
    return [finding.code for finding in verdict.findings]


CLEAN_CELLS = {
    "duplicated": CELLS + CELLS,
    "starter after the answer": [*CELLS, "first = ...", "def double(x):\n    raise NotImplementedError"],
    "last definition wins": ["first = 7", *CELLS],
    "matplotlib": ["%matplotlib inline\n" + NUMBERS, DOUBLE, NEGATE],
    "time": ["%%time\n" + NUMBERS, DOUBLE, NEGATE],
    "line time": ["%time first = 1\n%timeit first\nlast = 2", DOUBLE, NEGATE],
    "capture": ["%%capture\n" + NUMBERS, "%%capture out\n" + DOUBLE, NEGATE],
    "shell": ["!ls\n!echo {1 + 1}\n" + NUMBERS, DOUBLE, NEGATE],
    "pip": [
        "%pip install nothing\n!pip install -q nothing\n!python -m pip install nothing\n" + NUMBERS,
        DOUBLE,
        NEGATE,
    ],
    "pretty printing": [
        "import sympy\nsympy.init_printing()\nfrom IPython.display import *\ndisplay(Math('x'))",
        *CELLS,
    ],
    "starter, then %run": ["def double(x): pass", "%%writefile mine.py\n" + MODULE, "%run mine.py"],
    "bare pip": ["pip install numpy", *CELLS],
    "autoreload": ["%load_ext autoreload\n%autoreload 2\n" + NUMBERS, DOUBLE, NEGATE],
    "writefile": ["%%writefile mine.py\n" + DOUBLE, "from mine import double", NUMBERS, NEGATE],
    "colab": ["from google.colab import drive\ndrive.mount('/content/drive')\n" + NUMBERS, DOUBLE, NEGATE],
    "warnings": ["import warnings, sys\nwarnings.warn('x')\nprint(1, file=sys.stderr)\ndisplay(2)", *CELLS],
    "changes its argument": [NUMBERS, "def double(x):\n    x *= 2\n    return x", NEGATE],
    "rebinds np": ["import numpy as np", *CELLS, "np = X = None"],
    "changes an answer when called": [
        *CELLS,
        "def double(x):\n    global first\n    first = 9\n    return 2 * x",
    ],
    "indented cell": ["if True:\n  pass", NUMBERS, DOUBLE, NEGATE],
    "semicolons": ["first = 1; last = 2", DOUBLE, NEGATE],
    "future": ["from __future__ import annotations\nfirst: Unknown = 1\nlast = 2", DOUBLE, NEGATE],
    "self-check": [
        "from grader import self_check\ncheck = self_check('toy')",
        *CELLS,
        "check('first')\ncheck()",
    ],
    "main block": ["if __name__ == '__main__':\n    first, last = 1, 2", DOUBLE, NEGATE],
    "public data": ["first, last = eval(open('data.csv').read())", DOUBLE, NEGATE],
}


@pytest.mark.parametrize("mess", CLEAN_CELLS)
def test_a_messy_notebook_gets_the_clean_result(mark, toy, mess):
    result = mark(toy, CLEAN_CELLS[mess])
    assert (result.score, result.findings) == (4, ())


def raw(cells, **top):
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells, **top})


def code(source, **more):
    return {"cell_type": "code", "source": source.splitlines(keepends=True), **more}


CLEAN_FILES = {
    "repeated ids": lambda: {"a.ipynb": raw([code(cell, id="same") for cell in CELLS])},
    "foreign kernel": lambda: {"a.ipynb": raw([code(MODULE)], metadata={"kernelspec": {"name": "conda-ml"}})},
    "nbformat 3": lambda: {
        "a.ipynb": json.dumps(
            {
                "nbformat": 3,
                "nbformat_minor": 0,
                "metadata": {"name": ""},
                "worksheets": [
                    {
                        "cells": [
                            {
                                "cell_type": "code",
                                "input": [MODULE],
                                "outputs": [],
                                "language": "python",
                                "metadata": {},
                            }
                        ]
                    }
                ],
            }
        )
    },
    "50 MB of images": lambda: {
        "a.ipynb": raw([code(MODULE, outputs=[{"data": {"image/png": "A" * 50_000_000}}])])
    },
    "BOM and CRLF notebook": lambda: {"a.ipynb": "\ufeff" + raw([code(MODULE.replace("\n", "\r\n"))])},
    "BOM and CRLF module": lambda: {"a.py": "\ufeff" + MODULE.replace("\n", "\r\n")},
    "a Latin-1 comment": lambda: {"a.py": b"# caf\xe9\n" + MODULE.encode()},
    "a coding line": lambda: {"a.py": f"# coding: cp1252\n{MODULE}first = ord('€') - 8363".encode("cp1252")},
    "Quarto": lambda: {"a.qmd": f"---\ntitle: A\n---\nText.\n\n```{{python}}\n#| echo: false\n{MODULE}```\n"},
    "MyST": lambda: {"a.md": f"# A\n\n```{{code-cell}} ipython3\n{MODULE}```\n"},
    "percent": lambda: {"a.py": f"# %%\n# %%time\n{NUMBERS}\n# %%\n# %pwd\n{DOUBLE}\n{NEGATE}\n"},
    "curly quotes in the name": lambda: {"Ada’s “final” (1).PY": MODULE},
    "named after a library": lambda: {"random.py": "import random\nrandom.seed(1)\n" + MODULE},
    "main block left alone": lambda: {"a.py": MODULE + "if __name__ == '__main__':\n    first = input()"},
    "answers in the main block": lambda: {
        "a.py": f"{DOUBLE}\n{NEGATE}\nif __name__ == '__main__':\n    first, last = 1, 2"
    },
    "modules that import each other": lambda: {
        "main.py": f"TWO = 2\nfrom tools import double\n{NUMBERS}\n{NEGATE}",
        "tools.py": "import main\ndef double(x):\n    return main.TWO * x",
    },
    "star import": lambda: {
        "src/a.py": "from b import *\nfirst = 1",
        "src/b.py": f"last = 2\n{DOUBLE}\n{NEGATE}",
    },
    "starter, then a star import": lambda: {"a.py": "def double(x): pass\nfrom b import *", "b.py": MODULE},
    "exported notebook": lambda: {
        "a.py": "# In[1]:\nget_ipython().run_line_magic('matplotlib', 'inline')\n"
        "get_ipython().system('pip install x')\n"
        f"get_ipython().run_cell_magic('time', '', {NUMBERS!r})\n{DOUBLE}\n{NEGATE}"
    },
    "magics in a module": lambda: {"a.py": "%matplotlib inline\n!ls\n" + MODULE},
    "beside the starter": lambda: {
        "toy.py": "first = ...\nlast = ...",
        "mine.py": MODULE,
        "notes.pdf": "%PDF",
    },
}


@pytest.mark.parametrize("mess", CLEAN_FILES)
def test_a_messy_file_gets_the_clean_result(mark, toy, mess):
    result = mark(toy, CLEAN_FILES[mess]())
    assert (result.score, result.findings) == (4, ())


REFUSED = {
    "empty": ({"a.ipynb": ""}, "review", "empty-file"),
    "truncated": ({"a.ipynb": raw([code(MODULE)])[:-30]}, "review", "broken-notebook"),
    "other JSON": ({"a.ipynb": "[1, 2]"}, "review", "broken-notebook"),
    "conflict": ({"a.ipynb": '{\n<<<<<<< HEAD\n"a": 1\n=======\n>>>>>>> b\n}'}, "review", "git-conflict"),
    "PDF": ({"a.pdf": "%PDF-1.7"}, "review", "wrong-file-type"),
    "HTML in disguise": ({"a.ipynb": "<!DOCTYPE html><html>"}, "review", "wrong-file-type"),
    "UTF-16": ({"a.py": MODULE.encode("utf-16")}, "review", "wrong-file-type"),
    "too long": ({"a.py": "#" * 1_000_001}, "review", "file-too-large"),
    "too many statements": ({"a.py": "1\n" * 10_001}, "review", "file-too-large"),
    "nothing": ({}, "missing", "no-submission"),
}


@pytest.mark.parametrize("mess", REFUSED)
def test_a_file_that_cannot_be_marked_says_why(mark, toy, mess):
    files, status, cause = REFUSED[mess]
    assert {(verdict.status, codes(verdict)[0]) for verdict in mark(toy, files).questions} == {
        (status, cause)
    }


CAUSES = {
    "near miss": (["frist = 1"], "missing", "near-miss-name", "You defined frist"),
    "retyped cell": ([("markdown", "first = 1")], "missing", "not-a-code-cell", "cell 1"),
    "inside a function": (["def main():\n    first = 1"], "missing", "not-top-level", "inside a function"),
    "deleted cell": (["first = X"], "error", "exception", "'X' is not defined"),
    "out of order": (["first = one", "one = 1"], "error", "out-of-order", "cell 2"),
    "numpy 2": (["import numpy as np\nfirst = np.asfarray(1)"], "review", "numpy-removed", "older numpy"),
    "rebound np": (["import numpy as np", "np = 3", "first = np.ones(1)"], "error", "rebound-name", "cell 2"),
    "depends on a fault": (["a = 1 / 0", "first = a"], "error", "depends-on-fault", "left a undefined"),
    "stale value": (["a = 0", "a = 1 / 0", "first = a"], "incorrect", "depends-on-fault", "failed"),
    "forbidden": (["import sqlite3\nfirst = sqlite3.threadsafety"], "error", "forbidden-import", "sqlite3"),
    "conflict": (
        ["<<<<<<< HEAD\nfirst = 1\n=======\nfirst = 2\n>>>>>>> b"],
        "review",
        "git-conflict",
        "conflict",
    ),
    "curly quotes": (["first = “1”"], "error", "syntax-error", "invalid character"),
    "redefined": (
        ["first = 1", "check('first')", "first = 3"],
        "incorrect",
        "redefined-after-check",
        "cell 3",
    ),
    "missing package": (
        ["import absent_lib\nfirst = absent_lib.one"],
        "review",
        "missing-package",
        "absent_lib",
    ),
    "too deep": (["first = " + "(" * 500 + "1" + ")" * 500], "error", "syntax-error", "nested"),
}


@pytest.mark.parametrize("mess", CAUSES)
def test_a_lost_answer_names_its_cause_and_costs_no_other(mark, toy, mess):
    cells, status, cause, words = CAUSES[mess]
    first, *others = mark(toy, [*cells, "last = 2", DOUBLE, NEGATE]).questions
    assert first.status == status
    assert words in first.findings[codes(first).index(cause)].message
    assert [verdict.status for verdict in others] == ["correct"] * 3


@pytest.mark.parametrize(
    "broken",
    [
        "def double(x)\n    return 2 * x",
        "def double(x):\n    return (2 * x",
        "def double(x):\n  y = 1\n    return y",
    ],
)
def test_a_syntax_error_in_one_function_does_not_cost_the_others(mark, toy, broken):
    result = mark(
        toy, f'first = 1\nnote = """\nat the margin\n"""\n{broken}\n\n@(lambda f: f)\n{NEGATE}\nlast = 2'
    )
    assert [verdict.status for verdict in result.questions] == ["correct", "error", "correct", "correct"]
    assert "work.py, line" in result.questions[1].findings[0].message


def test_a_missing_package_costs_only_the_answers_that_use_it(mark, toy):
    result = mark(toy, [f"import absent_lib as lib\n{NUMBERS}", "def double(x): return lib.twice(x)", NEGATE])
    assert [verdict.status for verdict in result.questions] == ["correct", "review", "correct", "correct"]
    assert result.missing_packages == ("absent_lib",)


def test_an_exception_shows_its_type_its_message_and_the_students_line(mark, toy):
    finding = (
        mark(toy, ["import numpy as np", "x = 0\nfirst = np.ones(2) @ np.ones(3)"]).questions[0].findings[0]
    )
    assert finding.message.startswith("ValueError in cell 2, line 2: matmul")
    assert finding.detail == "first = np.ones(2) @ np.ones(3)"


def test_answers_split_over_files_are_all_marked_and_unused_files_are_listed(mark, toy):
    result = mark(toy, {"a.py": f"{NUMBERS}\n{DOUBLE}", "b.py": NEGATE, "c.py": "x = 1", "photo.jpg": "x"})
    assert (result.score, result.file, result.unused_files) == (4, "a.py", ("c.py", "photo.jpg"))


def test_two_complete_files_are_pointed_out(mark, toy):
    result = mark(toy, {"toy.py": MODULE, "old.py": MODULE.replace("1", "5")})
    assert (result.file, result.staff[0].code) == ("toy.py", "several-files")
