"""A pytest file. It runs on the trusted side, and reaches the student's code as a custom check does."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from grader.checks.base import Outcome, Question, Rehearsal
from grader.checks.coded import Coded
from grader.checks.custom import names_asked_in
from grader.checks.examinee import Examining, Sitting, Stage
from grader.checks.scope import KeyFault, Scope
from grader.checks.tally import Mark, tally
from grader.sandbox.tampering import is_library


class Tests(Coded):
    OPEN_ENDED = True

    kind: Literal["tests"]
    tests: str = Field("", description="A pytest file, such as private/test_stack.py.")
    modules: tuple[str, ...] = Field(
        (), description="What it imports that students write; by default, the id."
    )
    public: tuple[str, ...] = Field((), description="Tests whose failures students see. * matches anything.")
    weights: dict[str, Annotated[float, Field(ge=0)]] = Field({}, description="By test; 1 by default.")

    def files_used(self) -> Iterator[tuple[str, str]]:
        if self.tests:
            yield "tests", self.tests

    def modules_used(self, name: str) -> tuple[str, ...]:
        return self.modules or (() if is_library(name) else (name,))

    def needs(self) -> str | None:
        if self.tests.startswith("public/"):
            return "its `tests` outside public/, which students get"
        return None if self.tests else "`tests`, a pytest file"

    def disclosed(self) -> Question:
        return self.model_copy(update={"public": ("*",)})

    def names_used(self, key: Mapping[str, Any]) -> set[str]:
        """Too many do no harm."""
        if "folder" not in key:
            return set()
        path: Path = key["folder"] / self.tests
        names = set()
        for source in (
            one.read_text("utf-8-sig", "replace") for one in (path, *path.parent.glob("conftest.py"))
        ):
            names |= names_asked_in(source)
            try:
                nodes = list(ast.walk(ast.parse(source)))
            except SyntaxError:  # pytest will say so
                continue
            imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
            names |= {alias.name for node in imports for alias in node.names}
            if any(isinstance(node, ast.Import) for node in nodes):
                names |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
            if "*" in names:
                names |= {node.id for node in nodes if isinstance(node, ast.Name)}
        return names - {"*"}

    def rehearse(self, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
        from grader.checks.pytest_plugin import Suite

        yield from Suite(self, rehearsal.name, scope.value("folder")).faults()

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        from grader.checks.pytest_plugin import Suite  # pytest is slow to import

        suite = Suite(self, sitting.name, scope.value("folder"))
        marks: list[Mark] = []
        for stage, hidden in ((Stage.OPEN, False), (Stage.HIDDEN, True)):
            yield stage
            if suite.may_have(hidden=hidden):
                if isinstance(found := suite.run(sitting.work, hidden=hidden), Outcome):
                    return found
                marks += found
        if not marks:
            raise KeyFault(f"{self.tests} has no test that is run")
        return replace(tally(marks), evidence="check")
