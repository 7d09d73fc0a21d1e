"""Makes paths that were right on the student's machine lead to the files that are here."""

from __future__ import annotations

import builtins
import functools
import io
import itertools
import os
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy.lib._datasource


def _parts(path: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", path.casefold()) if part not in ("", ".", "..")]


def _shared_ending(one: str, other: str) -> int:
    pairs = zip(reversed(_parts(one)), reversed(_parts(other)), strict=False)
    return len(list(itertools.takewhile(lambda pair: pair[0] == pair[1], pairs)))


class Files:
    """What was handed in, with the assignment's own files, under `root`."""

    def __init__(self, root: str, names: Sequence[str]) -> None:
        self.root, self.names = root, names

    def folders(self) -> list[str]:
        nested = (name.split("/")[:-1] for name in self.names)
        return sorted({"/".join(parts[:end]) for parts in nested for end in range(len(parts) + 1)})

    def meant(self, path: str, among: Sequence[str]) -> str | None:
        """The one name that ends most like `path`, whatever its slashes and capitals."""
        shared = {name: _shared_ending(path, name) for name in among}
        most = max(shared.values(), default=0)
        best = [name for name, count in shared.items() if count == most]
        return os.path.join(self.root, best[0]) if most and len(best) == 1 else None

    def inside(self, path: str) -> bool:
        return f"{os.path.abspath(path)}{os.sep}".startswith(self.root + os.sep)


def _reading(files: Files, opener: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(opener)
    def opened(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        try:
            return opener(file, mode, *arguments, **keywords)
        except (FileNotFoundError, PermissionError):
            path = os.fspath(file) if isinstance(file, os.PathLike) else file
            if not (isinstance(path, str) and set(mode) <= set("rbt")):
                raise
            if not (meant := files.meant(path, files.names)):
                raise
            # In a folder that is here, a file that is not, such as a cache, is really absent.
            folder = os.path.abspath(os.path.dirname(path))
            is_here = os.path.dirname(path) and os.path.isdir(folder) and files.inside(folder)
            if is_here and folder != os.path.dirname(meant):
                raise
            return opener(meant, mode, *arguments, **keywords)

    return opened


def redirect(files: Files) -> None:
    """A file that is not where the code looks is found by its name, and nobody leaves the folder."""
    vars(builtins)["open"] = vars(io)["open"] = _reading(files, open)
    vars(numpy.lib._datasource)["open"] = _reading(files, numpy.lib._datasource.open)
    change = os.chdir

    def chdir(path: Any) -> None:
        if isinstance(path, int) or (files.inside(os.fsdecode(path)) and os.path.isdir(path)):
            change(path)
        elif meant := files.meant(os.fsdecode(path), files.folders()):
            change(meant)

    vars(os)["chdir"] = chdir
