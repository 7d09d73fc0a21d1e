"""Looks through a graded handout for anything that students must not have."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from grader.checks import arrays
from grader.checks.function import Function
from grader.checks.numeric import Numeric
from grader.course.assignment import Assignment
from grader.course.paper import placeholders
from grader.intake import statements
from grader.sandbox.readable import SOLUTION_PACKAGES

_TELLING = 20  # characters; shorter code may be alike by chance


def _squeezed(text: str) -> str:
    return re.sub(r"[\s#]+", "", text)


def _same(one: Any, other: Any) -> bool:
    """For arrays of several entries: single numbers are equal by chance too often."""
    return (
        isinstance(one, np.ndarray)
        and one.dtype.kind in "if"
        and one.size > 1
        and arrays.within(one, other, 1e-6)
    )


def leaks(assignment: Assignment, variant: int, files: Mapping[str, bytes]) -> Iterator[str]:
    paper = assignment.paper(variant)
    for name, content in files.items():
        if assignment.secret and assignment.secret in content:
            short = ", which is so short that this may be chance" if len(assignment.secret) < 8 else ""
            yield f"{name} holds the course's secret{short}"
        if name.endswith(".whl"):
            packed = {member.partition("/")[0] for member in zipfile.ZipFile(io.BytesIO(content)).namelist()}
            yield from (f"{name} holds {package}/" for package in packed.intersection(SOLUTION_PACKAGES))
    texts = {
        name: _squeezed(content.decode(errors="replace"))
        for name, content in files.items()
        if not name.endswith(".whl")
    }
    for what, secret in _secret_texts(assignment):
        yield from (f"{name} holds {what}" for name, text in texts.items() if _squeezed(secret) in text)
    prose = [
        assignment.settings.introduction,
        *(one.prompt + one.addendum() for one in paper.questions.values()),
    ]
    inserted = {name for text in prose for name in placeholders(text)}
    public = {
        name: one.case_set("cases", paper.scopes[name])
        for name, one in paper.questions.items()
        if isinstance(one, Function)
    }
    givens = assignment.givens(variant)
    for name, question in paper.questions.items():
        scope = paper.scopes[name]
        if isinstance(question, Function):
            shown = {json.dumps(case.packed) for case in (*public[name], *question.case_set("probes", scope))}
            hidden = [json.dumps(case.packed) for case in question.case_set("hidden", scope)]
            if hidden and shown.issuperset(hidden):
                yield f"{name}: its hidden cases are also public cases or probes"
        elif {name, str(getattr(question, "answer", ""))} & (inserted - givens.keys()):
            yield f"{name}: a prompt inserts its answer"
        elif isinstance(question, Numeric):
            right = question.right(scope)
            yield from (
                f"{name}: the given {given} is its answer" for given in givens if _same(givens[given], right)
            )
            for function, cases in public.items():
                results = [case.output for case in cases if _uses(case.arguments, givens)]
                parts = [part for one in results for part in (one if isinstance(one, tuple) else [one])]
                if any(_same(part, right) for part in parts):
                    yield f"{name}: a public case of {function} gives its answer away"


def _uses(arguments: tuple[Any, ...], givens: Mapping[str, Any]) -> bool:
    arrays_given = [
        given for given in givens.values() if isinstance(given, np.ndarray) and given.dtype.kind in "if"
    ]
    return any(_same(argument, given) for argument in arguments for given in arrays_given)


def _secret_texts(assignment: Assignment) -> Iterator[tuple[str, str]]:
    for name, question in assignment.questions.items():
        answer = getattr(question, "answer", None)
        if (
            question.kind in ("expression", "derivation", "proof")
            and isinstance(answer, str)
            and len(_squeezed(answer)) > 12
        ):
            yield f"the answer to {name}", answer
    solvers = {one.answer for one in assignment.questions.values() if isinstance(one, Function)}
    for file, wanted in (
        ("solution.py", set(assignment.questions)),
        ("key.py", {*solvers, *assignment.questions}),
    ):
        path = assignment.folder / file
        for step in statements.split(path.read_text("utf-8-sig"), file, 0) if path.is_file() else ():
            if (names := step.binds & wanted) and len(_squeezed(step.source)) > _TELLING:
                yield f"the definition of {min(names)} from {file}", step.source
    for path in sorted((assignment.folder / "private").rglob("*")):
        if path.is_file() and len(text := path.read_bytes().decode(errors="replace")) > _TELLING:
            yield f"private/{path.name}", text
