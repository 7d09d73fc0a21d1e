"""A check that an author writes. It runs on the trusted side; its calls cross the wire."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from grader.checks.asserting import run_check
from grader.checks.coded import Coded
from grader.checks.examinee import Examining, Sitting, Stage
from grader.checks.remote import Line
from grader.checks.scope import Scope


def names_asked_in(source: str) -> set[str]:
    return set(re.findall(r"\bstudent\.(\w+)", source))


class Custom(Coded):
    OPEN_ENDED = True

    kind: Literal["custom"]
    check: str = Field("", description="A function of `student` that asserts, or yields conditions.")

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        yield "check", self.check

    def needs(self) -> str | None:
        return None if self.check else "a `check`"

    def names_used(self, key: Mapping[str, Any]) -> set[str]:
        check = inspect.unwrap(key[self.check]) if self.check in key else None
        file = Path(check.__code__.co_filename) if inspect.isfunction(check) else None
        return names_asked_in(file.read_text("utf-8", "replace")) if file and file.is_file() else set()

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        yield Stage.CHECKS
        with Line(sitting.work, self.seconds) as line:
            return run_check(
                self.check, sitting.with_answers(scope), lambda: line.answered, student=line.student
            )
