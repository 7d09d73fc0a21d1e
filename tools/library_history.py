"""Writes the table of names that only some releases of the scientific libraries have.

python tools/library_history.py PYTHON... > grader/marking/library_history.txt

Each PYTHON is an interpreter with one release of each library, oldest first. This file also runs in each of
them, so it keeps to what Python 3.7 understands.
"""

from __future__ import annotations

import contextlib
import importlib
import inspect
import json
import pkgutil
import subprocess
import sys
import warnings
from collections.abc import Iterator
from typing import Any

LIBRARIES = ("numpy", "scipy", "pandas", "sklearn", "matplotlib")
_NOT_FOR_HOMEWORK = ("test", "setup", "conftest", "distutils", "f2py", "backend", "sphinx", "doc", "compat")
_DEEPER = ("scipy.sparse", "scipy.spatial", "scipy.cluster", "sklearn.datasets", "sklearn.externals")
# Where these are gone, a student's object lacks them. The other classes count by their constructors alone.
_CLASSES = ("ndarray", "matrix", "DataFrame", "Series", "Index", "Axes", "Figure", "csr_matrix", "csc_matrix")


def _keywords(name: str, member: Any) -> Iterator[str]:
    with contextlib.suppress(Exception):
        yield from [f"{name}()." + keyword for keyword in inspect.signature(member).parameters]


def _module_names(path: str, library: str) -> Iterator[str]:
    try:
        module = importlib.import_module(path)
    except Exception:
        return
    yield path
    for name in dir(module) if path == library else getattr(module, "__all__", dir(module)):
        member = None
        with contextlib.suppress(Exception):  # a lazy attribute may fail in any way
            member = getattr(module, name)
        if name.startswith("_") or member is None:
            continue
        yield f"{path}.{name}"
        if callable(member):
            yield from _keywords(f"{library}.{name}", member)
        if inspect.isclass(member) and issubclass(member, Exception):
            yield f"exception.{name}"
        if inspect.isclass(member) and (name in _CLASSES or library == "sklearn"):
            for attribute in (one for one in dir(member) if not one.startswith("_")):
                yield f"{library}.{name}.{attribute}"
                yield from _keywords(f"{library}.{attribute}", getattr(member, attribute, None))
    if path == library or path in _DEEPER:
        for found in pkgutil.iter_modules(getattr(module, "__path__", [])):
            if not found.name.startswith(("_", *_NOT_FOR_HOMEWORK)):
                yield from _module_names(f"{path}.{found.name}", library)


def _survey() -> dict[str, Any]:
    warnings.simplefilter("ignore")
    survey = {}
    for library in LIBRARIES:
        names = sorted(set(_module_names(library, library)))
        survey[library] = [".".join(sys.modules[library].__version__.split(".")[:2]), names]
    return survey


def _table(surveys: list[dict[str, Any]]) -> Iterator[str]:
    """Lines of an owner, a release that had these names in it, and the names."""
    rows: dict[tuple[str, str], set[str]] = {}
    for library in LIBRARIES:
        releases = [(survey[library][0], set(survey[library][1])) for survey in surveys]
        # The last two are the oldest and the newest release that the grader itself may run on.
        always = releases[-1][1] & releases[-2][1]
        latest = {name: version for version, names in releases for name in names}
        present = {name.partition("()")[0] for name in releases[-1][1]}
        for name, version in latest.items():
            owner, _, last = name.rpartition(".")
            if owner == "exception":
                rows.setdefault((owner, "any"), set()).add(last)
            # What is inside a thing that is itself gone needs no line.
            elif name not in always and (owner.partition("()")[0] in present or owner.endswith(_CLASSES)):
                rows.setdefault((owner, version), set()).add(last)
    return (" ".join([*key, *sorted(names)]) for key, names in sorted(rows.items()))


def main(pythons: list[str]) -> None:
    if not pythons:
        with contextlib.redirect_stdout(sys.stderr):
            survey = _survey()
        print(json.dumps(survey))
        return
    print(*_table([json.loads(subprocess.check_output([python, __file__])) for python in pythons]), sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
