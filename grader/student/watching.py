"""Warns, after a cell, of what would make grading disagree with the last check."""

from __future__ import annotations

import inspect
import sys
import time
import uuid
from collections.abc import Iterable
from typing import Any

from grader.sandbox import wire


def shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _state(value: Any) -> str:
    """Equal for a value, or a function, that has only been defined again in the same way."""
    if inspect.isfunction(value):
        value = value.__code__
    if inspect.iscode(value):
        return repr((value.co_code, value.co_names, [_state(constant) for constant in value.co_consts]))
    try:
        return repr(wire.encode(value))
    except Exception:
        return type(value).__name__


class Watch:
    def __init__(self, namespace: dict[str, Any], cell_seconds: float) -> None:
        self._namespace, self._cell_seconds = namespace, cell_seconds
        self._checked: dict[str, str] = {}
        self._warnings: dict[str, str] = {}  # the display that holds each, so that it can be withdrawn
        self._started: float | None = None
        hooks = {"pre_run_cell": self._before_cell, "post_run_cell": self._after_cell}
        for event, hook in hooks.items() if shell() else ():
            for earlier in list(shell().events.callbacks[event]):  # from an earlier run of this cell
                if isinstance(watch := getattr(earlier, "__self__", None), Watch):
                    shell().events.unregister(event, earlier)
                    self._warnings = watch._warnings
            shell().events.register(event, hook)

    def checked(self, asked: Iterable[str], answered: Iterable[str], seconds: float) -> None:
        """`seconds` were spent in checking, which grading does not do."""
        if self._started is not None:
            self._started += seconds
        for name in asked:
            self._checked.pop(name, None)
            if display := self._warnings.pop(name, None):
                _display("", display, update=True)
        self._checked |= {name: _state(self._namespace.get(name)) for name in answered}
        self._warn_of_changes()

    def _before_cell(self, *_: object) -> None:
        self._started = time.monotonic()

    def _after_cell(self, result: Any = None) -> None:
        self._warn_of_changes()
        installs = "pip " in str(getattr(getattr(result, "info", None), "raw_cell", ""))
        seconds = time.monotonic() - (self._started or time.monotonic())
        if seconds > self._cell_seconds and not installs:
            limit = f"When your work is marked, a cell is stopped after {self._cell_seconds:g} s."
            print(f"Warning: this cell took {seconds:.1f} s. {limit}", file=sys.stderr)

    def _warn_of_changes(self) -> None:
        for name, state in list(self._checked.items()):
            if _state(self._namespace.get(name)) != state:
                del self._checked[name]
                advice = f'The last definition is what is marked, so run check("{name}") again.'
                warning = f"Warning: {name} has changed since you checked it. {advice}"
                if hasattr(shell(), "kernel"):
                    self._warnings[name] = uuid.uuid4().hex
                    _display(warning, self._warnings[name], update=False)
                else:
                    print(warning, file=sys.stderr)


def _display(text: str, display: str, *, update: bool) -> None:
    shell().display_pub.publish({"text/plain": text}, transient={"display_id": display}, update=update)
