"""Uses each library once in the server: much is imported on first use, which every child would pay for.

The work is fixed, so a child finds the same whoever came before. It leaves no file open, so nothing is drawn.
"""

from __future__ import annotations

import contextlib
import importlib
import io
import sys
import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from grader.sandbox import wire

_POINTS = np.array([[0.0, 1], [1, 0], [2, 3], [3, 1]])
_LABELS = np.array([0, 0, 1, 1])


def _sympy(sympy: Any) -> None:
    x = sympy.Symbol("x")
    matrix = sympy.Matrix([[1, 2], [3, sympy.Rational(1, 2)]])
    symbol = sympy.MatrixSymbol("A", 2, 2)
    sympy.simplify((x + 1) ** 2 / sympy.sqrt(2) - x)
    sympy.solve(x**2 - 2, x)
    str([matrix.inv() * matrix.T, matrix.eigenvals(), matrix.norm(), (symbol.T * symbol + symbol).inv()])
    for number in range(2, 30):
        wire.encode([1 / sympy.sqrt(sympy.Matrix([number, -1]).dot([1, 1])), matrix * number])


def _pyplot(pyplot: Any) -> None:
    importlib.import_module("PIL.Image").preinit()
    try:
        _, axes = pyplot.subplots()
        axes.plot(*_POINTS.T, label="line")
        axes.scatter(*_POINTS.T)
        axes.hist(_LABELS)
        axes.legend()
    finally:
        pyplot.close("all")


def _pandas(pandas: Any) -> None:
    table = pandas.read_csv(io.StringIO("a,b,c\n1,2.5,x\n2,3.5,y\n"))
    str([table[table.a > 1], table.describe(), table.groupby("c").b.mean()])
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        try:
            table.b.plot.hist()
        finally:
            pyplot.close("all")


def _scikit_learn(linear_model: Any) -> None:
    pandas = sys.modules.get("pandas")
    points = pandas.DataFrame(_POINTS, columns=["a", "b"]) if pandas else _POINTS
    linear_model.LogisticRegression(random_state=0).fit(points, _LABELS).score(points, _LABELS)


_FIRST_USES: dict[str, Callable[[Any], None]] = {
    "sympy": _sympy,
    "matplotlib.pyplot": _pyplot,
    "pandas": _pandas,
    "sklearn.linear_model": _scikit_learn,
}


def use_once(modules: Iterable[str]) -> None:
    for name in modules:
        if name in _FIRST_USES and name in sys.modules:
            with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):  # it is only speed
                _FIRST_USES[name](sys.modules[name])
