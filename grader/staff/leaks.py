"""Looks through a graded handout for anything that students must not have."""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator, Mapping

from grader.checks.disclosure import Disclosed
from grader.course.assignment import Assignment
from grader.course.paper import placeholders
from grader.intake import statements
from grader.sandbox.readable import SOLUTION_PACKAGES

_TELLING = 20  # characters; shorter code may be alike by chance


def _squeezed(text: str) -> str:
    return re.sub(r"[\s#]+", "", text)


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
    examples = {name: question.examples(paper.scopes[name]) for name, question in paper.questions.items()}
    disclosed = Disclosed(assignment.givens(variant), inserted, examples)
    for name, question in paper.questions.items():
        yield from (f"{name}: {leak}" for leak in question.leaks(name, paper.scopes[name], disclosed))


def _secret_texts(assignment: Assignment) -> Iterator[tuple[str, str]]:
    for name, question in assignment.questions.items():
        answer = getattr(question, "answer", None)
        if question.IN_MATHS and isinstance(answer, str) and len(_squeezed(answer)) > 12:
            yield f"the answer to {name}", answer
    solvers = {solver for question in assignment.questions.values() for solver in question.solvers()}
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
