"""Puts a failure of student code into words."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable
from dataclasses import replace

from grader.checks.base import Outcome
from grader.model import Finding, Status
from grader.sandbox.values import Failure
from grader.settings import Limits

_NUMPY_REMOVED = re.compile(r"removed in the NumPy 2|module 'numpy[\w.]*' has no attribute|np\.\w+` was")
_HINTS = {
    "PermissionError": "While it is marked, your code has no network and only its own folder.",
    "FileNotFoundError": "Only the assignment's files and your own are there. Use their bare names.",
    "SystemExit": "Take out the call to exit.",
    "RecursionError": "A function keeps calling itself.",
}


def stopped(status: Status, *findings: Finding) -> Outcome:
    return Outcome(0.0, findings, status)


def censored(failure: Failure, in_source: Callable[[str], bool]) -> Failure:
    """Without anything that code could have chosen after it saw a hidden input, but for a line number."""
    known = isinstance(getattr(builtins, failure.type, None), type) or failure.type == "LinAlgError"
    return replace(
        failure,
        type=failure.type if known or in_source(failure.type) else "An exception",
        message=failure.message if failure.kind == "timeout" else "",  # only we can report a timeout
        name=failure.name if in_source(failure.name) else "",
    )


def describe(failure: Failure, place: str, source: str, limits: Limits, *, in_call: bool) -> Outcome:
    """`place` is such as " in cell 3, line 2", and `source` is that line."""
    subject = "Your function" if in_call else f"The statement{place}"
    because = f": {failure.message}" if failure.message else ""
    match failure.kind:
        case "timeout":
            limit = failure.message if in_call else f"{limits.cell_seconds:g} s"
            message = f"{subject} was stopped: it went past the time limit of {limit}."
            hint = "Look for a loop that never ends, or for far more iterations than are needed."
            return stopped("timeout", Finding("timeout", message, hint, source))
        case "budget":
            message = (
                f"This did not finish: your work had used up its {limits.submission_seconds:g} s, "
                "or had been stopped too many times."
            )
            return stopped("timeout", Finding("out-of-time", message))
        case "memory":
            message = f"{subject} needed more than the {limits.memory_mb} MB of memory that is allowed."
            return stopped("error", Finding("out-of-memory", message, detail=source))
        case "crash":
            return stopped(
                "error", Finding("crash", f"{subject} ended Python itself{because}.", detail=source)
            )
        case "too-large":
            return stopped(
                "unreadable", Finding("too-large", f"The value is too large to bring back{because}.")
            )
        case "skipped" | "undefined":
            return stopped("error", Finding("not-run", "This was not run."))
    if failure.type == "NotImplementedError" and in_call:
        return stopped(
            "missing", Finding("not-answered", "This is not written yet: it raises NotImplementedError.")
        )
    code, hint = "exception", _HINTS.get(failure.type, "")
    if "may not be imported" in failure.message:
        code = "forbidden-import"
    elif "input() cannot be used" in failure.message:
        code, hint = "asks-for-input", "Put the value in the code instead."
    elif _NUMPY_REMOVED.search(failure.message):
        code, hint = "numpy-removed", "Your work is marked with NumPy 2, which dropped some older names."
    message = f"{failure.type}{place}{because.strip() or '.'}"
    return stopped("error", Finding(code, message, hint, source))
