"""Modules that only talk to a person or to Colab, imitated where they are not installed."""

from __future__ import annotations

import builtins
import os
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from grader.intake.selection import is_candidate


def nothing(*_: object, **__: object) -> None:
    return None


def _upload(*_: object, **__: object) -> dict[str, bytes]:
    """With one data file here, it is plain what the student would have chosen."""
    names = [name for name in os.listdir() if os.path.isfile(name) and not is_candidate(name)]
    if len(names) != 1:
        raise FileNotFoundError("files.upload() needs someone to choose a file")
    return {names[0]: Path(names[0]).read_bytes()}


class _ProgressBar:
    def __init__(self, iterable: Any = None, *_: object, total: int | None = None, **__: object) -> None:
        self.iterable, self.total, self.n = iterable, total, 0

    def __iter__(self) -> Iterator[Any]:
        for item in self.iterable:
            yield item
            self.n += 1

    def __len__(self) -> int:
        return len(self.iterable) if self.total is None else self.total

    def __enter__(self) -> Self:
        return self

    def update(self, n: int = 1) -> None:
        self.n += n

    __exit__ = close = refresh = reset = clear = nothing
    set_description = set_description_str = set_postfix = set_postfix_str = nothing
    write = staticmethod(nothing)


def _counted_bar(*bounds: int, **_: object) -> Iterable[int]:
    return _ProgressBar(range(*bounds))


_COLAB = {
    "drive": ("mount", "flush_and_unmount"),
    "files": ("download", "view"),
    "output": ("clear", "enable_custom_widget_manager", "disable_custom_widget_manager"),
    "auth": ("authenticate_user",),
    "patches": ("cv2_imshow",),
    "data_table": ("enable_dataframe_formatter", "disable_dataframe_formatter"),
}
_BARS = {"tqdm": _ProgressBar, "tqdm_notebook": _ProgressBar, "trange": _counted_bar, "tnrange": _counted_bar}
_MEMBERS: dict[str, dict[str, Any]] = {
    **{name: {} for name in ("google", "google.colab", "past")},
    **{f"google.colab.{part}": dict.fromkeys(names, nothing) for part, names in _COLAB.items()},
    **{f"tqdm{part}": _BARS for part in ("", ".auto", ".autonotebook", ".notebook", ".std")},
    "past.builtins": {"xrange": builtins.range},
}
_MEMBERS["google.colab.files"]["upload"] = _upload


class StandIns:
    """The last finder on sys.meta_path, and the loader of what it finds."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _MEMBERS else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(_MEMBERS[module.__name__])
