"""The well-known libraries: which are loaded before a child starts, and how they are adapted to it."""

from __future__ import annotations

import contextlib
import ctypes
import functools
import re
import sys
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

import numpy as np

from grader.sandbox import plots

# Each is loaded whole and in this order, so what a child finds loaded depends on its own files alone.
# The server is not confined, so it loads no name that a student chose.
FAMILIES = {
    "matplotlib": "matplotlib.pyplot",
    "scipy": "scipy.linalg scipy.optimize scipy.sparse scipy.spatial scipy.special",
    "scipy.stats": "scipy.stats",
    "pandas": "pandas",
    "sklearn": """
        sklearn.cluster sklearn.compose sklearn.datasets sklearn.decomposition sklearn.ensemble sklearn.impute
        sklearn.linear_model sklearn.metrics sklearn.model_selection sklearn.naive_bayes sklearn.neighbors
        sklearn.pipeline sklearn.preprocessing sklearn.svm sklearn.tree
    """,
    "sympy": "sympy",
    "cvxopt": "cvxopt cvxopt.solvers",
    "numpy.testing": "numpy.testing",
    "pytest": "pytest",
}
_BRINGS = {
    "pylab": ("matplotlib",),
    "mpl_toolkits": ("matplotlib",),
    "seaborn": ("matplotlib", "scipy", "scipy.stats", "pandas"),
    "scipy.stats": ("scipy", "scipy.stats"),
    "sklearn": ("scipy", "scipy.stats", "pandas", "sklearn"),
}
_NAMES = "|".join(map(re.escape, sorted({*FAMILIES, *_BRINGS}, reverse=True)))
_IMPORT = re.compile(rf"(?:import |from |%|, )({_NAMES})\b".encode())
_DRAWS = re.compile(rb"\.(plot|hist|boxplot)\b")

# NumPy's former names for types and constants. Each always meant just this.
_FORMER_NAMES = {
    **{kind.__name__: kind for kind in (int, float, complex, object, str)},
    **dict.fromkeys(("Inf", "Infinity", "infty", "PINF"), np.inf),
    **dict.fromkeys(("NaN", "NAN"), np.nan),
    "NINF": -np.inf,
    "float_": np.float64,
    "complex_": np.complex128,
}
_FLAGS_OFFSET, _IMMUTABLE = 21 * ctypes.sizeof(ctypes.c_void_p), 1 << 8


def families_in(sources: Iterable[bytes]) -> tuple[str, ...]:
    """A quick guess from unparsed files. What it misses, the child imports for itself."""
    found: set[str] = set()
    for source in sources:
        named = {name.decode() for name in _IMPORT.findall(source)}
        found.update(*(_BRINGS.get(name, (name,)) for name in named))
        if "pandas" in named and _DRAWS.search(source):
            found.add("matplotlib")
        if b"np.testing." in source:
            found.add("numpy.testing")
    return tuple(family for family in FAMILIES if family in found)


def _one_number(convert: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def converted(array: Any) -> Any:
        if array.size != 1:
            raise TypeError("only length-1 arrays can be converted to Python scalars")
        return convert(np.asarray(array).reshape(()))

    return converted


def _let_one_entry_be_a_number() -> None:
    """As until NumPy 2.3: `float(w.T @ x)` and `theta[j] = column[j]`, which homework is full of.

    No hook reaches these conversions, so the type is unlocked for a moment. Where its flags are not in
    their usual place nothing is changed, and the error goes to a person as a difference of version.
    """
    flags = ctypes.c_ulong.from_address(id(np.ndarray) + _FLAGS_OFFSET)
    if sys.implementation.name != "cpython" or flags.value != np.ndarray.__flags__:
        return
    locked = flags.value & _IMMUTABLE
    flags.value &= ~_IMMUTABLE
    for name in ("__float__", "__int__", "__complex__"):
        setattr(np.ndarray, name, _one_number(getattr(np.ndarray, name)))
    flags.value |= locked


def adapt_numpy() -> None:
    if np.lib.NumpyVersion(np.__version__) >= "2.4.0":
        _let_one_entry_be_a_number()
    vars(np).update(_FORMER_NAMES)
    # `from numpy import *` gave the constants too, but must go on leaving `float` and `int` alone.
    vars(np)["__all__"] = [*np.__all__, *(name for name in _FORMER_NAMES if not name.islower())]


def _ignored(*_: object, **__: object) -> None:
    return None


def _adapt_matplotlib(matplotlib: ModuleType) -> None:
    vars(matplotlib)["use"] = _ignored  # there is no screen


def _adapt_styles(style: ModuleType) -> None:
    use = style.use

    @functools.wraps(use)
    def use_if_known(name: Any) -> None:
        with contextlib.suppress(OSError):  # styles are renamed, and many are the student's own
            use(name)

    vars(style)["use"] = use_if_known


def _adapt_tqdm(notebook: ModuleType) -> None:
    vars(notebook).update(tqdm=sys.modules["tqdm"].tqdm, trange=sys.modules["tqdm"].trange)  # no widgets


# What is done to a module once it has been imported.
ADAPTATIONS: dict[str, Callable[[ModuleType], None]] = {
    "matplotlib": _adapt_matplotlib,
    "matplotlib.pyplot": plots.adapt_pyplot,
    "matplotlib.style": _adapt_styles,
    "tqdm.notebook": _adapt_tqdm,
}
