"""Which releases of Python and the libraries are here, and which errors another release would not raise."""

from __future__ import annotations

import contextlib
import functools
import importlib.metadata
import re
import sys
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from grader.model import Finding
from grader.sandbox.values import Failure

# By the name that is imported.
DISTRIBUTIONS = {name: name for name in ("numpy", "scipy", "sympy", "pandas", "matplotlib", "cvxopt")}
DISTRIBUTIONS["sklearn"] = "scikit-learn"

_KEYWORD = re.compile(r"(\w+)(?:\.__init__)?\(\) got an unexpected keyword argument '(\w+)'")
_SAYS_SO = re.compile(
    r"was removed in|ha(s|ve) been removed|deprecated|no longer (support|allow)", re.IGNORECASE
)
# Calls that still exist and have become stricter: the error's words, and the last release without it.
_STRICTER = (
    ("only 0-dimensional arrays can be converted", "numpy", "2.3"),
    ("has an inhomogeneous shape", "numpy", "1.23"),
    ("Unable to avoid copy while creating an array", "numpy", "1.26"),
    ("out of bounds for (u?int)", "numpy", "1.26"),
    ('arrays to stack must be passed as a "sequence"', "numpy", "1.24"),
    ("arrays must be \\(arrays of\\) 3-dimensional vectors", "numpy", "2.4"),
    ("`x0` must only have one dimension|'x0' must only have one dimension", "scipy", "1.10"),
    ("np.matrix is not supported", "sklearn", "1.1"),
    ("Invalid value .* for dtype", "pandas", "2.2"),
    ("Multi-dimensional indexing", "pandas", "1.5"),
    ("(output array|assignment destination) is read-only", "pandas", "2.2"),
)
_PYTHON_2 = (
    *("xrange", "raw_input", "basestring", "cPickle", "urllib2"),
    *(f"builtins.dict.{name}" for name in ("iteritems", "iterkeys", "itervalues", "has_key")),
)
# Parts of the standard library that went in Python 3.8 to 3.13.
_FORMERLY_STANDARD = re.compile(
    r"time\.clock|fractions\.gcd|imp|distutils|collections\.(Iterable|(Mutable)?(Mapping|Sequence)|Callable)"
)


class Difference(NamedTuple):
    library: str
    release: str  # one that would not have raised the error, if that is known

    def __str__(self) -> str:
        name = DISTRIBUTIONS.get(self.library, self.library)
        theirs = f"{name} {self.release}" if self.release else f"an older {name}"
        return f"Your work is marked with {name} {installed().get(name, '')}, and {theirs} may accept this."


@functools.cache
def installed() -> dict[str, str]:
    found = {"python": ".".join(map(str, sys.version_info[:3]))}
    for distribution in DISTRIBUTIONS.values():
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            found[distribution] = importlib.metadata.version(distribution)
    return found


def release(version: str) -> tuple[int, ...]:
    """As far as features can differ: 2.4 of 2.4.6."""
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


@functools.cache
def _history() -> dict[str, str]:
    """Each name that only some releases have, with one that has it. tools/library_history.py makes it."""
    rows = map(str.split, Path(__file__).with_name("library_history.txt").read_text("utf-8").splitlines())
    return {f"{owner}.{name}": version for owner, version, *names in rows for name in names}


def is_library_exception(name: str) -> bool:
    return f"exception.{name}" in _history()


def _sought(failure: Failure, imports: Collection[str]) -> Iterator[str]:
    """The names in the history that the failure may be about."""
    if failure.type == "NameError":
        yield from (f"{star[:-1]}{failure.name}" for star in sorted(imports) if star.endswith(".*"))
    elif keyword := _KEYWORD.search(failure.message):
        yield from (
            f"{library}.{keyword[1]}().{keyword[2]}" for library in DISTRIBUTIONS if library in imports
        )
    else:
        yield failure.name
        yield failure.name.replace("numpy.matrix.", "numpy.ndarray.")


def difference(failure: Failure, imports: Collection[str]) -> Difference | None:
    """Only what some release really had counts, so a misspelt name is never blamed on a version."""
    if failure.is_a("NameError", "AttributeError", "ImportError"):
        if failure.name in _PYTHON_2:
            return Difference("python", "2")
        if _FORMERLY_STANDARD.fullmatch(failure.name):
            return Difference("python", "")
    for name in _sought(failure, imports):
        if version := _history().get(name):
            return Difference(name.partition(".")[0], version)
    used = [library for library in DISTRIBUTIONS if library in imports or library == "numpy"]
    for words, library, last in _STRICTER:
        newer = release(installed().get(DISTRIBUTIONS[library], "")) > release(last)
        if newer and library in used and re.search(words, f"{failure.message}\n{failure.cause}"):
            return Difference(library, last)
    if _SAYS_SO.search(failure.message):
        named = (one for one in used if one in f"{failure.name} {failure.message}".lower())
        return Difference(next(named, "numpy"), "")
    return None


def mismatch(recorded: Mapping[str, str], imports: Collection[str]) -> Finding | None:
    """For a student: where what they use here is another release than the one that will mark them."""
    here = installed()
    used = [DISTRIBUTIONS[library] for library in DISTRIBUTIONS if library in imports]
    names = [
        one for one in used if one in here and release(recorded.get(one, here[one])) != release(here[one])
    ]
    pins = " ".join(f"{name}=={recorded[name]}" for name in names)
    if release(here["python"]) > release(recorded.get("python", here["python"])):  # newer syntax would fail
        names.append("python")
    if not names:
        return None
    pairs = "; ".join(f"{name} {here[name]} here, but {recorded[name]} when it is marked" for name in names)
    hint = (
        f"To check with the same: pip install {pins}" if pins else "Avoid syntax that only your Python has."
    )
    return Finding("other-versions", f"Your work runs on {pairs}. What passes here may fail there.", hint)
