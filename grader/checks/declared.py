"""What formulas, derivations and proofs have in common: their declarations, and text that is mathematics."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar

from grader.checks.base import Question, Unreadable
from grader.maths.declarations import Declarations
from grader.maths.errors import MathsError
from grader.model import UsageError

if TYPE_CHECKING:
    from grader.maths.meaning.setting import Setting

_DECLARATIONS = ("symbols", "indexed", "definitions", "hypotheses")


class Declared(Question, Declarations):
    PUBLIC: ClassVar[frozenset[str]] = Question.PUBLIC | frozenset(_DECLARATIONS)
    TEXTUAL: ClassVar[bool] = True
    IN_MATHS: ClassVar[bool] = True

    def legend(self) -> str:
        setting = self.setting()
        names = ", ".join(f"`{name}`" for name in (*setting.values, *setting.functions))
        return names and f"symbols: {names}"

    def setting(self) -> Setting:
        with authors():
            return _setting(json.dumps([getattr(self, key) for key in _DECLARATIONS]))


@functools.lru_cache(maxsize=256)
def _setting(declarations: str) -> Setting:
    from grader.maths.meaning.declaring import declare

    return declare(*json.loads(declarations))


def require_instances(setting: Setting) -> None:
    from grader.maths.algebra.instances import samples

    with authors():
        if not samples(setting.world):
            raise UsageError(
                "No values were found that meet all the hypotheses. Do they contradict each other?"
            )


@contextmanager
def authors(where: str = "") -> Iterator[None]:
    """Mathematics that cannot be read here is the author's fault."""
    try:
        yield
    except MathsError as error:
        raise UsageError(f"In {where}: {error}" if where else str(error)) from None


def unreadable(error: MathsError, text: str, setting: Setting) -> Unreadable:
    """With the line of the fault, and a caret under it."""
    hint, pointer = error.hint, ""
    if error.code == "unknown-symbol":
        hint = f"Use {', '.join([*setting.values, *setting.functions])}."
    if (position := error.position) is not None:
        start = max(text.rfind("\n", 0, position) + 1, position - 60)
        pointer = text[start : position + 40].split("\n")[0] + "\n" + " " * (position - start) + "^"
    return Unreadable(f"formula-{error.code}", str(error), hint, pointer)
