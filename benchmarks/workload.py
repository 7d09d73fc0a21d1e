"""Distinct made-up submissions of `dual`, and a stopwatch that counts every descendant's processor time."""

from __future__ import annotations

import contextlib
import json
import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from grader.sandbox.confinement import adopt_orphans

GRADER = str(Path(sys.executable).with_name("grader"))
# The questions that otter-grader and nbgrader can be given. They cannot check the proof.
SHARED = (
    "alpha_star",
    "w_star",
    "support_vectors",
    "on_margin",
    "margin",
    "slackness",
    "solve_dual",
    "predict",
)

_SOLVER = """def solve_dual(X, y):
    Q = {q}
    alpha = np.zeros(len(y))
    for _ in range({steps}):
        gradient = 1 - Q @ alpha
        unmet = np.where(alpha > 0, np.abs(gradient), gradient)
        i = unmet.argmax()
        if unmet[i] < 1e-7:
            break
        alpha[i] = max(0.0, alpha[i] + gradient[i] / Q[i, i])
    return alpha"""
_PROOF = '''dual_derivation = r"""
{opening} w = XYα into the Lagrangian. Since Y is diagonal, Yᵀ = Y, and so
L = ½(XYα)ᵀ(XYα) + αᵀ1 − αᵀYXᵀ(XYα)
  = {a}/{b} αᵀYᵀXᵀXYα + αᵀ1 − αᵀYᵀXᵀXYα
  = αᵀ1 − ½αᵀYᵀXᵀXYα.
"""'''


def answers(number: int, *, proof: bool = True) -> dict[str, str]:
    """One student's code for each question. No two share an α or a proof; one answer in five is wrong."""
    rng = random.Random(number)

    def mostly(right: str, wrong: str) -> str:
        return wrong if rng.random() < 0.2 else right

    t, share = rng.uniform(0.02, 0.31), rng.uniform(0.2, 0.8)
    alpha = [part * total for part in (share, 1 - share) for total in (1 - 3 * t, 1 + 2 * t, t)]
    labelled = "np.outer(y, y) * (X.T @ X)"
    code = {
        "alpha_star": f"alpha_star = np.array({alpha}){mostly('', ' / 2')}",
        "w_star": "w_star = X @ (y * alpha_star)",
        "support_vectors": "support_vectors = list(np.flatnonzero(alpha_star) + 1)",
        "on_margin": f"on_margin = {mostly('[1, 2, 3, 4, 5, 6]', '[1, 2, 4, 5]')}",
        "margin": f"margin = {mostly('1', '2')} / sp.sqrt(sp.Matrix([1, -1]).dot([1, -1]))",
        "slackness": f"slackness = {mostly(repr(['a', 'c']), repr(['a', 'b']))}",
        "dual_derivation": _PROOF.format(
            opening=rng.choice(["Put", "Substitute", "Plug"]),
            a=number + 1,
            b=mostly(str(2 * number + 2), "1"),
        ),
        "solve_dual": _SOLVER.format(q=mostly(labelled, f"2 * {labelled}"), steps=20_000 + number),
        "predict": f"def predict(w, X):\n    return np.where(w @ X {mostly('>=', '>')} 0, 1, -1)",
    }
    return code if proof else {name: code[name] for name in SHARED}


def cell(name: str, source: str, **role: Any) -> dict[str, Any]:
    marks = {"grade": False, "solution": False, "locked": False, "task": False, **role}
    metadata = {"nbgrader": {**marks, "grade_id": name, "schema_version": 3}}
    blank: dict[str, Any] = {"cell_type": "code", "outputs": [], "execution_count": None}
    return {**blank, "id": name, "metadata": metadata, "source": source}


def saved(cells: list[dict[str, Any]]) -> str:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
    )


def notebook(code: dict[str, str], tests: dict[str, str] | None = None) -> str:
    """With the cell metadata and the empty test cells that nbgrader needs. The other two ignore them."""
    setup = "import numpy as np\nimport sympy as sp\n"
    setup += (
        "X = np.array([[1.0, 0, 3, -1, 0, -3], [0, -1, 2, 0, 1, -2]])\ny = np.array([1.0, 1, 1, -1, -1, -1])"
    )
    cells = [cell("setup", setup, locked=True)]
    for name, source in code.items():
        cells.append(cell(name, source, solution=True))
        if name in SHARED:
            cells.append(cell(f"test_{name}", (tests or {}).get(name, ""), grade=True, locked=True, points=1))
    return saved(cells)


def write_class(folder: Path, size: int, *, proof: bool = True) -> Path:
    folder.mkdir(parents=True)
    for number in range(size):
        (folder / f"s{number:05}.ipynb").write_text(notebook(answers(number, proof=proof)))
    return folder


@dataclass(frozen=True)
class Cost:
    wall: float
    processor: float
    main_megabytes: float


def measure(command: Sequence[str | Path], cwd: Path | None = None, *, watch_memory: bool = False) -> Cost:
    adopt_orphans()
    before, started, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
    # A kernel is started as `python`, which must be that of the command's own environment.
    environment = {**os.environ, "PATH": f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"}
    with subprocess.Popen(
        command, cwd=cwd, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        while watch_memory and process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, psutil.Process(process.pid).memory_info().rss)
            time.sleep(0.1)
    wall = time.perf_counter() - started
    if process.returncode:
        raise SystemExit(f"{command} ended with status {process.returncode}")
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Cost(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, peak / 2**20)
