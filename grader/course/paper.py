"""One variant of an assignment: all that marking needs."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.checks import notation
from grader.checks.base import Question
from grader.checks.function import Function
from grader.checks.scope import Scope, Terms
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
    """In a graded handout there is no key: it has `outlines` and no `scopes`."""

    assignment: str
    variant: int
    questions: Mapping[str, Question]
    limits: Limits
    forbidden: tuple[str, ...]
    public_files: Mapping[str, bytes]
    reveal: bool = False
    scopes: Mapping[str, Scope] = field(default_factory=dict)
    outlines: dict[str, Json] = field(default_factory=dict)

    def outline(self, name: str) -> Json:
        if name not in self.outlines:
            self.outlines[name] = self.questions[name].outline(self.scopes[name])
        return self.outlines[name]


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
        if not isinstance(question, Function)
    }
    shared = Scope(key, givens, answers, terms=terms)
    scopes |= {name: shared.with_aliases(question.using) for name, question in questions.items()}
    return shared, scopes
