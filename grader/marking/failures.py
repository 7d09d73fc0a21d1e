"""Puts a failure of student code into words."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from dataclasses import replace

from grader.checks.base import Outcome
from grader.marking.versions import is_library_exception
from grader.model import Finding, Status
from grader.sandbox.values import Failure
from grader.settings import Limits

_STANDARD = ("StatisticsError", "JSONDecodeError", "InvalidOperation", "PicklingError", "UFuncTypeError")
_HINTS = {
    "FileNotFoundError": "Only the assignment's files and your own are there. Check the name.",
    "SystemExit": "Take out the call to exit.",
    "RecursionError": "A function keeps calling itself.",
}


def stopped(status: Status, *findings: Finding) -> Outcome:
    return Outcome(0.0, findings, status)


def censored(failure: Failure, in_source: Callable[[str], bool]) -> Failure:
    """Without anything that code could have chosen after it saw a hidden input, but for a line number."""

    def known(name: str) -> bool:
        built_in = isinstance(getattr(builtins, name, None), type)
        return built_in or name in _STANDARD or is_library_exception(name) or in_source(name)

    last = failure.name.rpartition(".")[2]
    return replace(
        failure,
        type=next(filter(known, (failure.type, *failure.bases)), "An exception"),
        message=failure.message if failure.kind in ("timeout", "killed") else "",  # only we report these
        name=failure.name if in_source(last) and _harmless_owner(failure.name, in_source) else "",
    )


def _harmless_owner(name: str, in_source: Callable[[str], bool]) -> bool:
    """Only the first part of a dotted name is ever repeated."""
    package = name.partition(".")[0]
    return in_source(package) or package in ("numpy", "builtins")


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
        case "killed":
            return stopped("error", Finding("killed", f"{subject} was ended from outside{because}."))
        case "too-large":
            return stopped("error", Finding("too-large", f"The value is too large to bring back{because}."))
        case "uncarried":
            return stopped("error", Finding("not-carried", f"The value cannot be brought back{because}."))
        case "skipped" | "undefined":
            return stopped("error", Finding("not-run", "This was not run."))
    if failure.type == "NotImplementedError" and in_call:
        return stopped(
            "missing", Finding("not-answered", "This is not written yet: it raises NotImplementedError.")
        )
    code, hint = "exception", _HINTS.get(failure.type, "")
    if "may not be imported" in failure.message:
        code = "forbidden-import"
    message = f"{failure.type}{place}{because.strip() or '.'}"
    return stopped("error", Finding(code, message, hint, source))
