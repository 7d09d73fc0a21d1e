"""How a child imports: the student's own modules, the libraries that are adapted, and what is forbidden."""

from __future__ import annotations
import __future__

import ast
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from types import ModuleType
from typing import Any

from grader.intake import names, python2
from grader.sandbox.libraries import ADAPTATIONS
from grader.sandbox.paths import Files
from grader.sandbox.stand_ins import StandIns

# Names that a module of the student's failed to define, each with the error; "*" after a star import.
LOST: dict[str, BaseException] = {}

_PACKAGE = "_submission"


def cause_of(error: BaseException) -> BaseException:
    """The error that left a name undefined, in place of the NameError that follows from it."""
    if isinstance(error, NameError):
        return LOST.get(error.name or "") or LOST.get("*") or error
    return error


class _OwnLoader(SourceFileLoader):
    """A package or a file that is not here costs only the names that needed it, as in the main file."""

    def exec_module(self, module: ModuleType) -> None:
        namespace, flags = vars(module), 0
        lost: dict[str, BaseException] = {}
        source = decode_source(self.get_data(self.path))
        for statement in ast.parse(python2.as_python_3(source), self.path).body:
            code = compile(ast.Module([statement], []), self.path, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            try:
                exec(code, namespace)
            except (ImportError, OSError, NameError) as error:
                bound = set(names.bound(statement))
                if isinstance(cause_of(error), NameError) or bound & namespace.keys():
                    raise  # a typo; or a name would keep a value that it was meant to lose
                lost |= dict.fromkeys(bound, cause_of(error))
                LOST.update(lost)

        def missing(name: str) -> Any:
            raise lost.get(name) or AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

        if lost:
            namespace.setdefault("__getattr__", missing)


class _AdaptingLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        ADAPTATIONS[self.name](module)


class _Finder:
    """Python's own search of sys.path, with our loaders."""

    root = ""  # of the student's files, once there are any

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not (self.root or name in ADAPTATIONS):
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            if self.root and spec.origin.startswith(self.root + os.sep):
                spec.loader = _OwnLoader(name, spec.origin)
            elif name in ADAPTATIONS:
                spec.loader = _AdaptingLoader(name, spec.origin)
        return spec


_finder = _Finder()


class _Forbidden:
    """Gives a forbidden import its own message. Confinement, not this, is what keeps files unread."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._prefixes = tuple(f"{module}." for module in modules)

    def covers(self, name: str) -> bool:
        return f"{name}.".startswith(self._prefixes)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if self.covers(name):
            raise ImportError(f"{name} may not be imported in this assignment", name=name)
        return None


def adapt_libraries() -> None:
    """From now on, each library is adapted as it is imported."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _finder)


def _unload(modules: Sequence[str]) -> None:
    # Only if need be: to look at every module is to copy the server's memory that holds it.
    if not (prefixes := tuple(f"{module}." for module in modules if module in sys.modules)):
        return
    for name in [name for name in sys.modules if f"{name}.".startswith(prefixes)]:
        package, _, last = name.rpartition(".")
        del sys.modules[name]
        if package in sys.modules:
            vars(sys.modules[package]).pop(last, None)


def arrange(files: Files, forbidden: Sequence[str]) -> None:
    """Let code import what was handed in."""
    _finder.root = files.root
    # Last, since on the student's machine it took a changed sys.path to reach them.
    sys.path += [os.path.join(files.root, folder) for folder in files.folders()[:200]]
    _unload(forbidden)
    sys.meta_path.insert(0, _Forbidden(forbidden))
    # The real otter would run the student's own copy of the tests, and try to make a PDF.
    sys.meta_path.insert(1, StandIns("otter"))
    sys.meta_path.append(StandIns())
    package = sys.modules[_PACKAGE] = ModuleType(_PACKAGE)
    package.__path__ = [files.root]


def start_in(files: Files, folder: str, own: Sequence[str]) -> str:
    """Look in `folder` first, and return its package, for relative imports.

    The student's modules `own` take the place of any others that are loaded under the same names.
    """
    home = os.path.join(files.root, folder)
    sys.path.insert(0, home)
    _unload([name for name in own if _file_of(name) != os.path.join(home, f"{name}.py")])
    return ".".join([_PACKAGE, *filter(None, folder.split("/"))])


def _file_of(module: str) -> str | None:
    return getattr(sys.modules.get(module), "__file__", None)
