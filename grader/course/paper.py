"""One variant of an assignment: all that marking needs."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.checks import notation
from grader.checks.base import Question
from grader.checks.examinee import Examining, Sitting, Stage
from grader.checks.scope import Scope, Terms
from grader.course.layout import Layout
from grader.intake import statements
from grader.intake.selection import Wanted
from grader.model import Json
from grader.settings import Limits

_PLACEHOLDER = re.compile(r"<<\s*([^\W\d]\w*)\s*>>")


def filled(text: str, scope: Scope) -> str:
    """Prose with each <<name>> replaced by its value."""
    return _PLACEHOLDER.sub(lambda found: notation.latex(scope.value(found[1])), text)


def placeholders(text: str) -> list[str]:
    return _PLACEHOLDER.findall(text)


@dataclass(frozen=True, eq=False)
class Paper:
    """The questions, and the terms on which a submission is run."""

    assignment: str
    variant: int
    questions: Mapping[str, Question]
    limits: Limits
    forbidden: tuple[str, ...]
    public_files: Mapping[str, bytes]
    layout: Layout | None = field(default=None, kw_only=True)  # where tests run among the student's cells

    def outline(self, name: str) -> Json:
        raise NotImplementedError

    def examining(self, sitting: Sitting) -> Examining:
        raise NotImplementedError

    @property
    def key(self) -> Mapping[str, Any]:
        return {}

    @functools.cached_property
    def starters(self) -> set[str]:
        """The statements of the handout's starter code, without their spacing."""
        found: set[str] = set()
        for name, question in self.questions.items():
            with contextlib.suppress(Exception):  # a fault in the key is reported with its own question
                steps = statements.split(question.stub(name, self.outline(name)), "", 0)
                found.update("".join(step.source.split()) for step in steps)
        return found

    @functools.cached_property
    def wanted(self) -> Wanted:
        others = set().union(*(question.names_used(self.key) for question in self.questions.values()))
        files = {name: question.file for name, question in self.questions.items() if question.file}
        answers = [name for name, question in self.questions.items() if not question.IN_PLACE]
        modules = sorted(
            {one for name, question in self.questions.items() for one in question.modules_used(name)}
        )
        starters = self.layout.descriptions() if self.layout else None
        return Wanted(self.assignment, answers, sorted(others.difference(answers)), files, starters, modules)


@dataclass(frozen=True, eq=False)
class PublicPaper(Paper):
    """As a graded handout has it."""

    outlines: Mapping[str, Json]

    def outline(self, name: str) -> Json:
        return self.outlines[name]

    def examining(self, sitting: Sitting) -> Examining:
        yield Stage.OPEN
        return self.questions[sitting.name].examine_without_key(sitting)


@dataclass(frozen=True, eq=False)
class KeyedPaper(Paper):
    reveal: bool
    scopes: Mapping[str, Scope]
    _outlines: dict[str, Json] = field(default_factory=dict)

    def outline(self, name: str) -> Json:
        if name not in self._outlines:
            self._outlines[name] = self.questions[name].outline(self.scopes[name])
        return self._outlines[name]

    def examining(self, sitting: Sitting) -> Examining:
        return self.questions[sitting.name].examine(sitting, self.scopes[sitting.name])

    @property
    def key(self) -> Mapping[str, Any]:
        scope = next(iter(self.scopes.values()))
        return {**scope.key, "folder": scope.value("folder")}


def scopes_for(
    questions: Mapping[str, Question], key: Mapping[str, Any], givens: Mapping[str, Any], terms: Terms
) -> tuple[Scope, dict[str, Scope]]:
    """The variant's scope, and each question's."""
    scopes: dict[str, Scope] = {}

    @functools.cache
    def expected(name: str) -> Any:
        return questions[name].expected(scopes[name])

    answers = {
        name: functools.partial(expected, name)
        for name, question in questions.items()
        if not question.IS_CODE
    }
    shared = Scope(key, givens, answers, terms=terms)
    scopes |= {name: shared.with_aliases(question.using) for name, question in questions.items()}
    return shared, scopes
