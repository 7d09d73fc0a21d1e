"""What every kind of question has, and what a kind must supply."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import Field

from grader.checks.scope import Scope
from grader.model import Finding, Json, RubricItem, Shown, Status
from grader.settings import Strict

Share = Annotated[float, Field(ge=0, le=1)]


class Unreadable(Exception):
    """The answer is there, but it is not an answer of this kind."""

    def __init__(self, code: str, message: str, hint: str = "", detail: str = "") -> None:
        super().__init__(message)
        self.finding = Finding(code, message, hint, detail)


@dataclass(frozen=True)
class Reading:
    """An answer in its clean form."""

    value: Any
    shown: Shown
    notes: tuple[Finding, ...] = ()
    canonical: str = ""  # equal for equivalent answers; by default the shown text
    flaw: Finding | None = None  # it cannot be right, as with a wrong length, but may be a known mistake


@dataclass(frozen=True)
class Outcome:
    """A judgement, as a share of the question's points."""

    credit: float
    findings: tuple[Finding, ...] = ()
    status: Status | None = None  # where the credit alone does not tell, such as "review"
    shown: Shown | None = None  # the answer again, now with marks on it
    evidence: str = ""

    @property
    def right(self) -> bool:
        return self.credit == 1 and self.status is None


class Question(Strict):
    """A question of assignment.yaml."""

    # The fields that a graded handout may carry. Every other field needs a default.
    PUBLIC: ClassVar[frozenset[str]] = frozenset({"kind", "title", "prompt", "points"})
    # Whether a Markdown cell that starts "Answer: ID" may hold the answer.
    TEXTUAL: ClassVar[bool] = False

    kind: str
    title: str = ""
    prompt: str = Field(description="Markdown with $…$ mathematics; <<name>> inserts a value.")
    points: float = Field(1, ge=0)
    hints: tuple[str, ...] = Field((), description="Shown one more at each failed try, in practice handouts.")
    using: dict[str, str] = Field({}, description="Parameter names that pick another value here.")
    mistakes: tuple[str, ...] = Field((), description="Wrong solvers in key.py, or lists of them.")
    partial_credit: dict[str, Share] = Field({}, description="The share that a finding's code earns.")
    follows: str | None = Field(None, description="Computes this answer from the student's earlier ones.")
    figure: str | None = Field(None, description="Describes a figure for the report.")

    def key_names(self) -> Iterator[tuple[str, str]]:
        """Each (field, name) by which this question refers to key.py."""
        yield from (("mistakes", name) for name in self.mistakes)
        for field in ("follows", "figure"):
            if name := getattr(self, field):
                yield field, name

    def needs(self) -> str | None:
        """What the author has left out, in words, if the question cannot be marked as it stands."""
        return None

    def rubric_items(self) -> tuple[RubricItem, ...]:
        """What a person marks by, when the answer goes to review."""
        return ()

    def addendum(self) -> str:
        """Markdown that follows the prompt, such as a choice's options."""
        return ""

    def stub(self, name: str, outline: Json) -> str:
        """The handout's starter code, which must count as no answer."""
        return f'{name} = r"""\n\n"""' if self.TEXTUAL else f"{name} = ..."

    def outline(self, scope: Scope) -> Json:
        """What reading an answer needs to know, as JSON. Graded handouts carry it, so it holds no answer."""
        return {}

    def expected(self, scope: Scope) -> Any:
        """One right answer, in a form that `read` takes; None where there is none to show."""
        return None

    def read(self, given: Any, outline: Json) -> Reading:
        """The clean form of plain data from the student, or `Unreadable`."""
        raise NotImplementedError

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        """The judgement, before mistakes are named and follow-through is allowed."""
        raise NotImplementedError

    def judge_without_key(self, reading: Reading, outline: Json) -> Outcome | None:
        """The judgement in a graded handout, or None where only the key could tell."""
        return None

    def matches(self, reading: Reading, other: Any, scope: Scope) -> bool:
        """Whether the student's answer is `other`, the output of a wrong solver or of `follows`."""
        return False

    def is_built_on(self, reading: Reading, earlier: Question, value: Any) -> bool:
        """Whether the answer is made from `value`, the student's answer to `earlier`, in the right way."""
        return False

    def is_model_answer(self, outcome: Outcome) -> bool:
        """Whether this is how what `expected` gives should be judged."""
        return outcome.right

    def empty_answers(self) -> Iterator[tuple[str, str]]:
        """Answers that show no work and must not earn full marks, each after what it is called."""
        return iter(())

    def reconsider(self, reading: Reading, followed: Any) -> Reading:
        """The reading again, now that we know what follows from the student's earlier answers."""
        return reading

    def trivial(self, value: Any) -> bool:
        """Whether a clean value takes no work to give, and so earns no follow-through."""
        return False
