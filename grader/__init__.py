"""Marginalia, an auto-grader for mathematical courses.

The names in `__all__` are the whole Python interface. Every submodule is private.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.checks.conditions import Condition
    from grader.model import UsageError
    from grader.staff.api import mark, verify
    from grader.student.notebook import self_check

__all__ = ["Condition", "UsageError", "mark", "self_check", "verify"]

# Loaded on first use: the server that runs student code imports this package too, and must stay small.
_HOMES = {
    "Condition": "grader.checks.conditions",
    "UsageError": "grader.model",
    "mark": "grader.staff.api",
    "self_check": "grader.student.notebook",
    "verify": "grader.staff.api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(importlib.import_module(_HOMES[name]), name)
