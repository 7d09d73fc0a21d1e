"""Each of a student's files that is run has a namespace of its own, in the one child."""

from __future__ import annotations

import builtins
import os
import sys
from dataclasses import dataclass
from types import ModuleType

from grader.model import Json
from grader.sandbox import chance, importing, paths, plots, shell
from grader.sandbox.interpreter import Interpreter


@dataclass
class _Space:
    module: ModuleType
    folder: str  # where its code last was
    imported: bool = False  # another file has run it already, and holds its very classes


class Spaces:
    def __init__(self, root: str, start: Json) -> None:
        self._root, self._programs = root, start["programs"]
        self._files = paths.Files(root, start["files"])
        self._spaces: dict[str, _Space] = {}
        self._current, self._cell = "", None
        paths.redirect(self._files)
        shell.furnish(start["ipython"])
        importing.arrange(self._files, start["forbidden"])
        if start["python_2"]:
            vars(builtins).update(xrange=range, unicode=str, long=int)
        self.interpreter = Interpreter({}, start["output"], root)
        self._enter(next(iter(self._programs)))
        if start["tested"]:
            self.interpreter.expect_tests()
        chance.restart()

    def perform(self, request: Json) -> Json:
        file = request.get("space", self._current)
        if file != self._current:
            self._enter(file)
        cell = (
            request["group"]
            if request["do"] in ("run", "test", "figures") and self._programs[file]["module"] == "__main__"
            else file
        )
        if cell != self._cell:
            self._cell = cell
            plots.end_cell()
        if request["do"] == "run" and self._spaces[file].imported:
            return {"value": None}
        return self.interpreter.perform(request)

    def _enter(self, file: str) -> None:
        program, folder = self._programs[file], file.rpartition("/")[0]
        if self._current:
            self._spaces[self._current].folder = os.getcwd()
        if file not in self._spaces:
            self._spaces[file] = self._open(file, folder, program)
        space, self._current = self._spaces[file], file
        os.chdir(space.folder)
        if not space.imported:
            shell.inhabit(space.module)
        self.interpreter.use(vars(space.module), in_loop=program["in_loop"])

    def _open(self, file: str, folder: str, program: Json) -> _Space:
        path, home = os.path.join(self._root, file), os.path.join(self._root, folder)
        for module in list(sys.modules.values()) if self._spaces else ():
            names = getattr(module, "__dict__", {})
            if names.get("__file__") == path and names.keys() >= set(program["answers"]):
                return _Space(module, home, imported=True)
        module = ModuleType(program["module"]) if self._spaces else shell.MODULE
        module.__name__, module.__file__ = program["module"], path
        module.__package__ = importing.start_in(self._files, folder, program["own"])
        return _Space(module, home)
