"""Notation that may well be sound, and that the reader does not know."""

from __future__ import annotations

import re

from grader.maths.errors import MathsError, UnknownSymbol

_DOTS_OR_INTEGRAL = re.compile(r"\\[lcvd]?dots|[…⋯∫]|,\s*\.\.\.|\\int(?![a-z])")
_CALL = re.compile(r"(?:\\[a-z]+\{)?(?<![A-Za-z])([A-Za-z][a-z]{2,})\}?(?:\\left)?\(")
_CONDITIONAL = re.compile(
    r"(?:[EP𝔼ℙ]|Var|Cov)\}? ?(?:\\left)?[\[(][^|\])]{1,80}(?:\||\\mid)[^|\])]{1,80}[\])]"
)


def recognise(error: MathsError, text: str) -> None:
    """Marks the error if such notation may be its cause, and names the notation where that is sure."""
    at = -1 if error.position is None else error.position
    called = next((found[1] for found in _CALL.finditer(text) if found.start() <= at < found.end(1)), "")
    if called and isinstance(error, UnknownSymbol):
        error.reason = f"{called} is not one of the functions that are read"
    elif any(found.start() <= at < found.end() for found in _CONDITIONAL.finditer(text)):
        error.reason = "Conditional expectations and probabilities are not read"
    elif not _DOTS_OR_INTEGRAL.search(text):
        return
    error.may_be_sound = True
