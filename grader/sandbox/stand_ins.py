"""Modules that only talk to a person, to Colab or to another grader, imitated."""

from __future__ import annotations

import builtins
import functools
import os
import re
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


class _Otter:
    """otter's Notebook, and all that it returns. The instructor's tests are run for it, so it runs none."""

    def __init__(self, *_: object, **__: object) -> None:
        pass

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __repr__(self) -> str:
        return ""


@functools.cache
def _asserts_of_nose() -> dict[str, Any]:
    """nose does not run on today's Python, and its asserts were unittest's under other names."""
    import unittest

    case = unittest.TestCase()
    own = {
        re.sub("([A-Z])", r"_\1", name).lower(): getattr(case, name)
        for name in dir(case)
        if re.fullmatch("assert[A-Za-z]+", name)
    }
    return own | {"ok_": case.assertTrue, "eq_": case.assertEqual, "assert_equals": case.assertEqual}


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
    **{name: {} for name in ("google", "google.colab", "past", "nose", "nose.tools")},
    "otter": {"Notebook": _Otter, "__version__": ""},
    "otter.test_files": {"test_case": lambda *_, **__: lambda function: function},
    **{f"google.colab.{part}": dict.fromkeys(names, nothing) for part, names in _COLAB.items()},
    **{f"tqdm{part}": _BARS for part in ("", ".auto", ".autonotebook", ".notebook", ".std")},
    "past.builtins": {"xrange": builtins.range},
}
_MEMBERS["google.colab.files"]["upload"] = _upload


class StandIns:
    """A finder on sys.meta_path, and the loader of what it finds: everything, or `only` one package."""

    def __init__(self, only: str = "") -> None:
        self._only = only

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        known = name in _MEMBERS and self._only in ("", name.partition(".")[0])
        return ModuleSpec(name, self, is_package=True) if known else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        vars(module).update(_asserts_of_nose() if name == "nose.tools" else _MEMBERS[name])
        if name == "nose":
            __import__("nose.tools")
