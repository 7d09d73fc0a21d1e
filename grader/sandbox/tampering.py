"""Notices the cheap ways to fool a test that runs beside the code it tests. It is no boundary."""

from __future__ import annotations

import ast
import builtins
import contextlib
import functools
import importlib
import inspect
import os
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from importlib.machinery import PathFinder
from types import FunctionType, MethodType, ModuleType
from typing import Any

from grader.sandbox.readable import library_folders

TEST_FILE = "<test>"
_WATCHED = ("builtins", "math", "numpy", "numpy.linalg", "numpy.testing", "pandas", "pandas.testing")
_ABSENT = object()


def is_library(module: str) -> bool:
    top = module.partition(".")[0]
    return top in sys.stdlib_module_names or bool(PathFinder.find_spec(top, library_folders()))


def _paths(trees: Sequence[ast.AST]) -> Iterator[list[str]]:
    """Each name that is read, with the attributes that follow it."""
    for node in (node for tree in trees for node in ast.walk(tree)):
        path: list[str] = []
        while isinstance(node, ast.Attribute):
            path.insert(0, node.attr)
            node = node.value
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield [node.id, *path]


def _imports(trees: Sequence[ast.AST]) -> Iterator[tuple[str, str, list[str]]]:
    """Each name that is imported from a library, the module to load, and the way from its package."""
    for node in (node for tree in trees for node in ast.walk(tree)):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            module = (node.module or "") if isinstance(node, ast.ImportFrom) else alias.name
            path = module.split(".")
            path = (
                [*path, alias.name]
                if isinstance(node, ast.ImportFrom)
                else path[: None if alias.asname else 1]
            )
            if module and is_library(module):
                yield alias.asname or path[-1], module, path


class Watch:
    """Made before any student code has run. `root` holds the student's files."""

    def __init__(self, root: str) -> None:
        self._root = os.path.join(root, "")
        self._modules = [sys.modules[name] for name in _WATCHED if name in sys.modules]
        self._before = {id(module): dict(vars(module)) for module in self._modules}

    def is_students(self, thing: Any) -> bool:
        if isinstance(thing, functools.partial | MethodType | staticmethod | classmethod):
            return self.is_students(thing.func if isinstance(thing, functools.partial) else thing.__func__)
        if isinstance(thing, FunctionType):
            file = thing.__code__.co_filename
            if file.startswith("<") and file != TEST_FILE:  # made by exec
                return str(thing.__globals__.get("__file__")).startswith(self._root)
            return file != TEST_FILE and (file.startswith(self._root) or not os.path.isabs(file))
        if isinstance(thing, ModuleType):
            return str(vars(thing).get("__file__")).startswith(self._root)
        kind = thing if isinstance(thing, type) else type(thing)
        if kind.__module__ == "unittest.mock":
            return not isinstance(thing, type) and callable(thing)
        return any(isinstance(one, FunctionType) and self.is_students(one) for one in vars(kind).values())

    def replaced(
        self, trees: Sequence[ast.AST], scope: Mapping[str, Any], given: Collection[str]
    ) -> set[str]:
        """What this test relies on that is no longer a library's own. `given` names a library's things."""
        imported = {name: (module, path) for name, module, path in _imports(trees)}
        paths = {tuple(path) for path in _paths(trees)}
        own = {path[0] for path in paths if path[0] in scope and path[0] not in {*given, *imported}}
        found = set()
        for first, *rest in paths:
            with contextlib.suppress(Exception):  # the test itself will meet it, and say so
                if first in imported:
                    module, (package, *way) = imported[first]
                    importlib.import_module(module)
                    start, rest, is_given = sys.modules[package], [*way, *rest], True
                    first = package
                elif first in scope:
                    # A built-in's name is fair to take, if that is the very thing that is tested.
                    borrowed = first in vars(builtins) and callable(scope[first]) and own != {first}
                    start, is_given = scope[first], first in given or borrowed
                else:
                    start, first, rest, is_given = builtins, "builtins", [first], True
                if self._leads_astray(start, rest, is_given):
                    found.add(".".join([first, *rest]).removeprefix("builtins."))
        return {path for path in found if not any(path.startswith(f"{other}.") for other in found)}

    def _leads_astray(self, holder: Any, path: Sequence[str], is_given: bool) -> bool:
        if self.is_students(holder):
            return is_given
        if not path:
            return False
        is_given |= isinstance(holder, ModuleType)
        if not (is_given or isinstance(holder, type)):
            holder = type(holder)  # an object may hold the student's functions; its class may not
        found = inspect.getattr_static(holder, path[0], _ABSENT)
        before = self._before.get(id(holder), {}).get(path[0], found)
        if before is not found and callable(before):
            return True
        return found is not _ABSENT and self._leads_astray(found, path[1:], True)

    @contextlib.contextmanager
    def allowing_changes(self) -> Iterator[None]:
        """A test may itself put something else in a built-in's place, such as for `input`."""
        earlier = dict(vars(builtins))
        try:
            yield
        finally:
            changed = {name: now for name, now in vars(builtins).items() if earlier.get(name) is not now}
            self._before[id(builtins)].update(changed)

    def equals_anything(self, value: Any) -> bool:
        if isinstance(value, list | tuple):
            return any(
                self.equals_anything(item) for item in value[:20] if not isinstance(item, list | tuple)
            )
        if not (type(value).__module__ == "unittest.mock" or self.is_students(type(value).__eq__)):
            return False
        try:
            return bool(value == object())
        except Exception:
            return False
