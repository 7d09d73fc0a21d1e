"""Finds the settings of a question that are valid, and have no effect."""

from __future__ import annotations

import difflib
from collections.abc import Iterator, Mapping
from typing import Any

from grader.checks.base import Question
from grader.checks.mistakes import code_of, solvers_of
from grader.course.files import YamlFile
from grader.course.mangling import Doubt


def idle_settings(file: YamlFile, name: str, question: Question, key: Mapping[str, Any]) -> Iterator[Doubt]:
    for setting in question.unused_keys():
        if getattr(question, setting):
            message = f"a {question.kind} question does not use `{setting}`."
            yield Doubt(file.line_of(("questions", name, setting)), message, certain=False)
    # A condition's code is known only once it fails, so only a slip from a mistake's code can be seen.
    codes = {code_of(solver) for solver in solvers_of(question, key)}
    for code in question.partial_credit.keys() - codes:
        for meant in difflib.get_close_matches(code, codes - question.partial_credit.keys(), 1, 0.8):
            message = f"no mistake of {name} has the code {code!r}. Did you mean {meant!r}?"
            yield Doubt(file.line_of(("questions", name, "partial_credit", code)), message, certain=False)
