import gc
import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("MARGINALIA_SECRET", None)
gc.set_threshold(100_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

GRADER = Path(sys.executable).with_name("grader")


@pytest.fixture(scope="session")
def cli():
    def run(*arguments, **options):
        return subprocess.run([GRADER, *map(str, arguments)], capture_output=True, text=True, **options)

    return run


@pytest.fixture(scope="session")
def mark():
    """mark(assignment, work) gives a Result. Work is a module's source, a list of cells, or files by name."""
    from grader.course.assignment import load
    from grader.marking.submission import AutoMarker
    from grader.marking.upload import Upload

    markers = {}

    def run(assignment, work, student="student"):
        if assignment not in markers:
            if len(markers) > 5:
                markers.pop(next(iter(markers))).close()
            markers[assignment] = AutoMarker(load(str(assignment)))
        if isinstance(work, list):
            work = {"work.ipynb": _notebook(work)}
        elif isinstance(work, str):
            work = {"work.py": textwrap.dedent(work)}
        files = {name: data.encode() if isinstance(data, str) else data for name, data in work.items()}
        return markers[assignment].mark(Upload(student, files))

    yield run
    for marker in markers.values():
        marker.close()


def _notebook(cells):
    """A cell is code, or a pair of its type and its text."""
    pairs = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    made = [{"cell_type": kind, "source": textwrap.dedent(text).strip("\n")} for kind, text in pairs]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": made})


@pytest.fixture(scope="session")
def notebook():
    return _notebook


@pytest.fixture(scope="session")
def write_files():
    def write(folder, files):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return folder

    return write


@pytest.fixture(scope="session")
def toy(tmp_path_factory, write_files):
    """A quick assignment with short limits: first = 1, last = 2, double(x) and negate(x)."""
    files = {
        "assignment.yaml": """
            limits: {cell_seconds: 1.2, call_seconds: 0.8, memory_mb: 400, output_characters: 200}
            forbidden_imports: [sqlite3]
            questions:
              first: {kind: number, prompt: One., answer: 1}
              double: {kind: function, prompt: Twice., parameters: [x], answer: twice,
                       cases: public, hidden: secret, probes: spare}
              negate: {kind: function, prompt: Minus., parameters: [x], answer: minus,
                       cases: public, hidden: secret}
              last: {kind: number, prompt: Two., answer: 2}
        """,
        "key.py": """
            import numpy as np
            def twice(x): return 2 * x
            def minus(x): return -x
            def public(): return [np.array([1.0, 2]), np.array([3.0, 5, 4])]
            def secret(): return [np.array([-987654.0, 7]), np.array([123457.0, -2, 0])]
            def spare(): return [np.array([1.0, 6]), np.array([-1.0, 3])]
        """,
        "solution.py": """
            first, last = 1, 2
            def double(x): return x + x
            def negate(x): return 0 - x
        """,
        "public/data.csv": "1,2\n",
    }
    return write_files(tmp_path_factory.mktemp("course") / "toy", files)
