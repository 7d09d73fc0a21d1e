"""What every kind of question has, and what a kind must supply."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Protocol

from pydantic import Field

from grader.checks.disclosure import Disclosed, Example
from grader.checks.examinee import Examining, Sitting, Stage
from grader.checks.probes import Probe
from grader.checks.scope import Scope
from grader.model import Finding, Json, Picture, RubricItem, Shown, Status
from grader.settings import Strict

Share = Annotated[float, Field(ge=0, le=1)]


class Unreadable(Exception):
    """The answer is there, but it is not an answer of this kind."""

    for_a_person = False  # it may well be sound, in a form that is beyond the reader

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
    pictures: tuple[Picture, ...] = ()
    items: tuple[str, ...] | None = None  # the rubric items that earn the credit

    @property
    def right(self) -> bool:
        return self.credit == 1 and self.status is None


NEEDS_MARKER = Outcome(0.0, (Finding("needs-marker", "A person will mark this answer."),), "review")
CHECKED_LATER = Outcome(
    0.0, (Finding("not-checked", "This question is checked only after you hand it in."),), "review"
)


class Rehearsal(Protocol):
    """What `grader verify` lends a question that tries its own check."""

    @property
    def name(self) -> str: ...

    def value_faults(self) -> Iterator[str]:
        """From reading and judging the key's answer, what follows from earlier ones, and each mistake."""

    def mistake_faults(self, finding: Finding, outcome: Outcome | None) -> Iterator[str]:
        """From how a mistake was judged; None if it had no output."""


class Question(Strict):
    """A question of assignment.yaml.

    A kind whose answer is a value supplies `read` and `judge`. One that runs code overrides `examine`,
    `examine_without_key` and `rehearse` instead.
    """

    # The fields that a graded handout may carry. Every other field needs a default.
    PUBLIC: ClassVar[frozenset[str]] = frozenset({"kind", "title", "prompt", "points", "file"})
    # Whether a Markdown cell that starts "Answer: ID" may hold the answer.
    TEXTUAL: ClassVar[bool] = False
    # Whether the answer is typed mathematics: handouts then say how to write it, and never hold the key's.
    IN_MATHS: ClassVar[bool] = False
    # Whether a later answer may follow from this one.
    SOURCE: ClassVar[bool] = True
    # Whether the answer is an object that is put to work, so that its id stands for no value in key.py.
    IS_CODE: ClassVar[bool] = False
    # Whether its check may reach any part of the work, so that no one definition stands for the answer.
    OPEN_ENDED: ClassVar[bool] = False
    # Whether an answer that fits another variant is too unlikely to be chance.
    TELLS_VARIANT: ClassVar[bool] = False
    # Whether the answer is a place in a notebook, as against a name that the student defines.
    IN_PLACE: ClassVar[bool] = False

    kind: str
    title: str = ""
    prompt: str = Field(description="Markdown with $…$ mathematics; <<name>> inserts a value.")
    points: float = Field(1, ge=0)
    hints: tuple[str, ...] = Field((), description="For a wrong answer that no known mistake explains.")
    using: dict[str, str] = Field({}, description="Parameter names that pick another value here.")
    mistakes: tuple[str, ...] = Field((), description="Wrong solvers in key.py, or lists of them.")
    partial_credit: dict[str, Share] = Field({}, description="The share that a finding's code earns.")
    follows: str | None = Field(None, description="Computes this answer from the student's earlier ones.")
    figure: str | None = Field(None, description="Describes a figure for the report.")
    file: str | None = Field(None, description="The file that counts, where several define this answer.")

    def examine(self, sitting: Sitting, scope: Scope) -> Examining:
        """All that it takes to judge one student's answer."""
        yield Stage.OPEN
        return sitting.judge_value(scope)

    def examine_without_key(self, sitting: Sitting) -> Outcome:
        """As far as a graded handout can tell."""
        return sitting.judge_value(None)

    def rehearse(self, rehearsal: Rehearsal, scope: Scope) -> Iterator[str]:
        """The faults of its own check, found without running any submission."""
        return rehearsal.value_faults()

    def leaks(self, name: str, scope: Scope, disclosed: Disclosed) -> Iterator[str]:
        """How a graded handout gives this question's secrets away."""
        if {name, str(getattr(self, "answer", ""))} & (disclosed.inserted - disclosed.givens.keys()):
            yield "a prompt inserts its answer"

    def examples(self, scope: Scope) -> list[Example]:
        """The inputs and outputs that a handout shows."""
        return []

    def solvers(self) -> tuple[str, ...]:
        """The functions of key.py that would answer it."""
        return ()

    def names_used(self, key: Mapping[str, Any]) -> set[str]:
        """The student's names that it may ask for, besides its own id."""
        return set()

    def inline_tests(self) -> Sequence[Probe]:
        """Its tests that run among the student's own cells."""
        return ()

    def disclosed(self) -> Question:
        """With no test hidden, so that an author can see why the model solution fails."""
        return self

    def modules_used(self, name: str) -> tuple[str, ...]:
        """The student's modules that it imports by name."""
        return ()

    def files_used(self) -> Iterator[tuple[str, str]]:
        """Each (field, path) by which it refers to a file of the assignment's."""
        yield from ()

    @property
    def needs_marker(self) -> bool:
        """Whether even a right answer goes to a person."""
        return False

    @property
    def may_be_on_paper(self) -> bool:
        """Whether a scan or an essay could hold the answer."""
        return self.TEXTUAL

    def key_names(self) -> Iterator[tuple[str, str]]:
        """Each (field, name) by which this question refers to key.py."""
        yield from (("mistakes", name) for name in self.mistakes)
        for field in ("follows", "figure"):
            if name := getattr(self, field):
                yield field, name

    def unused_keys(self) -> tuple[str, ...]:
        """Those that every question takes, and that this kind has no use for."""
        return ("follows", "mistakes") if self.IS_CODE else ()

    def needs(self) -> str | None:
        """What the author has left out, in words, if the question cannot be marked as it stands."""
        return None

    def rubric_items(self) -> tuple[RubricItem, ...]:
        """What a person marks by, when the answer goes to review."""
        return ()

    def slips(self) -> dict[str, str]:
        """For the class page, by code: Markdown that says more of a finding than a student may be told."""
        return {}

    def addendum(self) -> str:
        """Markdown that follows the prompt, such as a choice's options."""
        return ""

    def legend(self) -> str:
        """Markdown for the handout, on what an answer may be written with."""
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

    def right_forms(self, expected: Any) -> Iterator[tuple[Any, str]]:
        """Other ways to give the expected answer, each with the fault if it is not accepted."""
        yield from ()

    def completed(self, output: Any, scope: Scope) -> Any:
        """A mistake's output as a whole answer."""
        return output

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

    def reconsider(self, reading: Reading, followed: Any) -> Reading:
        """The reading again, now that we know what follows from the student's earlier answers."""
        return reading

    def trivial(self, value: Any) -> bool:
        """Whether a clean value takes no work to give, and so earns no follow-through."""
        return False
