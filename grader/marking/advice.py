"""Gives a next step to any answer that has lost points and has been told only that it is wrong."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from grader.model import Finding, Status

_RUN_IT = "Run the input below, and print each step of your function until one is not what you get by hand."
_BY_CODE = {
    "wrong-shape": "Count how many values the question asks for, and what each one stands for.",
    "permuted": "Check the order in which the question asks for them.",
    "wrong-cells": "Work the first crossed cell again from its definition: the same slip may be in the rest.",
    "wrong-points": "Write down the condition that a point must meet, and test each point against it.",
    "formula-differs": "Put small numbers into each line of your working, and find the first that changes.",
    "hidden-case-failed": (
        "Look for what you assume and the question does not promise: a size, a sign, no ties, no zeros."
    ),
    "out-of-time": "Take out or shorten the slow cells, then run `grader check` on your file.",
    "out-of-memory": "Look for an array that is far larger than you meant, as broadcasting can make.",
    "forbidden-import": "Take the import out, and write that part yourself.",
    "proof-bare-jump": "Write out the steps in between, one equality at a time.",
    "proof-no-conclusion": "Compare your last line with what was to be proved, and add the steps between.",
}
_BY_FAMILY = {
    "chose-": "Take each option in turn, and either argue it from the definitions or find a counterexample.",
    "left-out-": "Take each option that you left out, and try to find a counterexample to it.",
    "proof-": "Start from the line before it, and change one thing at a time, saying which rule allows each.",
}
_BY_STATUS = {
    "missing": "Give the answer under the question's name, and check it before you hand in.",
    "unreadable": "Read again what form the question asks for, and see how `check` reads your answer.",
    "error": "Restart Python, run your work from the top, and mend the first error that it shows.",
    "timeout": "Look for a loop that never ends, or for far more iterations than are needed.",
    "review": "Look here again once it has been marked.",
    "grader-error": "You need do nothing: the staff have been told.",
}
_JUDGED = ("incorrect", "partial")


def with_next_step(
    findings: Sequence[Finding], status: Status, authors: str, given: Any, right: Any
) -> tuple[Finding, ...]:
    """`authors` is the question's first hint. `given` and `right` are the two values, where there are any."""
    if status == "correct" or any(each.hint or each.code == "not-checked" for each in findings):
        return tuple(findings)
    first, *rest = findings or [Finding("wrong-value", "This is not right.")]
    if status in _JUDGED and authors and first.code != "wrong-shape":
        hint = authors
    elif status != "review" and any(each.code == "example" for each in rest):
        hint = _RUN_IT
    elif status in _JUDGED:
        by_family = next((text for start, text in _BY_FAMILY.items() if first.code.startswith(start)), "")
        hint = _BY_CODE.get(first.code) or by_family or _about_value(first.code, given, right)
    else:
        hint = (status != "review" and _BY_CODE.get(first.code)) or _BY_STATUS[status]
    return replace(first, hint=hint), *rest


def _about_value(code: str, given: Any, right: Any) -> str:
    """Only what is true of a wide range of values, so that it cannot be used to close in on the answer."""
    try:
        own, wanted = np.asarray(given, dtype=float), np.asarray(right, dtype=float)
    except (TypeError, ValueError, OverflowError):
        own = wanted = np.array(np.nan)
    if code != "wrong-value" or own.shape != wanted.shape or not np.isfinite([own, wanted]).all():
        return "Put your answer back into the question's conditions, and trace the one that fails."
    size, gap = np.abs(wanted).max(initial=0), np.abs(own - wanted).max(initial=0)
    if gap <= size / 10:
        return "You are close. Keep exact values until the last step, and check the smallest terms."
    if size and np.any(own) and not size / 10 < np.abs(own).max() < size * 10:
        return "Its size is far off. Estimate what to expect, and look for a lost square or division."
    return (
        "More than rounding is wrong. Write out the definition, put the data in, and check each step by hand."
    )
