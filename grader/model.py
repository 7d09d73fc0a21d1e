"""The frozen types that pass between the layers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal

RESULT_FORMAT = 1

Status = Literal[
    "correct", "partial", "incorrect", "missing", "unreadable", "error", "timeout", "review", "grader-error"
]
Json = dict[str, Any]

# The codes of findings that say an answer is wrong without saying why.
UNEXPLAINED = frozenset(
    {"wrong-value", "wrong-cells", "wrong-points", "wrong-output", "hidden-case-failed", "formula-differs"}
)


class UsageError(Exception):
    """A fault in what the user asked for or configured: one message, exit 2, no traceback."""


@dataclass(frozen=True)
class Finding:
    """One remark. Every field is plain text, never markup, because it may quote the student."""

    code: str
    message: str
    hint: str = ""
    detail: str = ""  # shown in a fixed-width block: a line of code, an input and its output


@dataclass(frozen=True)
class Shown:
    """An answer as it was read.

    `text` is always its plain form. `latex` is set for mathematics. A table has `rows` of
    {"cells": [{"text", "mark"}]} under `header`, with mark "right", "wrong", "follows" or "". A proof has
    `rows` of {"mark", "note", "parts": [{"text"} or {"text", "latex"}]}, with mark "verified", "wrong",
    "undecided" or "".
    """

    style: Literal["text", "maths", "code", "markdown", "table", "proof"]
    text: str
    latex: str = ""
    header: tuple[str, ...] = ()
    rows: tuple[Json, ...] = ()

    @staticmethod
    def from_json(data: Json) -> Shown:
        return Shown(**{**data, "header": tuple(data["header"]), "rows": tuple(data["rows"])})


@dataclass(frozen=True)
class Picture:
    """A plot, a photograph or a page of the student's."""

    png: str  # in base64
    caption: str = ""


@dataclass(frozen=True)
class Verdict:
    """The mark for one question."""

    id: str
    status: Status
    score: float
    max_score: float
    findings: tuple[Finding, ...] = ()
    answer: Shown | None = None
    expected: Shown | None = None  # only where the assignment reveals it
    figure: Json | None = None
    evidence: str = ""  # what the verdict rests on, such as "algebra" or "sampling"
    digest: str = ""  # equal for equivalent answers; empty where only the whole work can say
    pictures: tuple[Picture, ...] = ()
    items: tuple[str, ...] | None = None  # the rubric items that it earns, where the checker goes by them

    @staticmethod
    def from_json(data: Json) -> Verdict:
        shown = {key: Shown.from_json(data[key]) for key in ("answer", "expected") if data.get(key)}
        findings = tuple(Finding(**finding) for finding in data["findings"])
        pictures = tuple(Picture(**picture) for picture in data.get("pictures", ()))
        items = None if data.get("items") is None else tuple(data["items"])
        return Verdict(**{**data, **shown, "findings": findings, "pictures": pictures, "items": items})


@dataclass(frozen=True)
class Result:
    """The automatic marks for one submission. It holds no time or path, so equal work gives equal results."""

    assignment: str
    student: str
    questions: tuple[Verdict, ...]
    findings: tuple[Finding, ...] = ()  # about the submission as a whole
    staff: tuple[Finding, ...] = ()  # never shown to the student
    file: str = ""  # the file that was marked
    unused_files: tuple[str, ...] = ()
    missing_packages: tuple[str, ...] = ()
    variant: int = 0  # 0 is the assignment's own data
    confinement: str = "none"
    versions: Mapping[str, str] = field(default_factory=dict)  # of Python and the libraries that it ran on

    @property
    def score(self) -> float:
        return round(sum((verdict.score for verdict in self.questions), 0.0), 4)

    @property
    def max_score(self) -> float:
        return round(sum((verdict.max_score for verdict in self.questions), 0.0), 4)

    def to_json(self) -> Json:
        head = {"format": RESULT_FORMAT, "assignment": self.assignment, "student": self.student}
        return {**head, "score": self.score, "max_score": self.max_score, **as_json(self)}

    @staticmethod
    def from_json(data: Json) -> Result:
        return Result(
            assignment=data["assignment"],
            student=data["student"],
            questions=tuple(Verdict.from_json(verdict) for verdict in data["questions"]),
            findings=tuple(Finding(**finding) for finding in data["findings"]),
            staff=tuple(Finding(**finding) for finding in data["staff"]),
            file=data["file"],
            unused_files=tuple(data["unused_files"]),
            missing_packages=tuple(data["missing_packages"]),
            variant=data["variant"],
            confinement=data["confinement"],
            versions=data.get("versions", {}),
        )


@dataclass(frozen=True)
class RubricItem:
    id: str
    text: str
    points: float


@dataclass(frozen=True)
class Prompt:
    """A question as it was set. `text` is Markdown with $…$ mathematics."""

    id: str
    kind: str
    title: str
    text: str
    points: float
    rubric: tuple[RubricItem, ...] = ()
    slips: Mapping[str, str] = field(
        default_factory=dict
    )  # for staff: what a finding's code means, in Markdown


@dataclass(frozen=True)
class Sheet:
    """An assignment as one variant's students saw it: all that a report needs besides the result."""

    assignment: str
    title: str
    course: str
    introduction: str
    prompts: tuple[Prompt, ...]

    @staticmethod
    def from_json(data: Json) -> Sheet:
        prompts = tuple(
            Prompt(**{**prompt, "rubric": tuple(RubricItem(**item) for item in prompt["rubric"])})
            for prompt in data["prompts"]
        )
        return Sheet(**{**data, "prompts": prompts})


@dataclass(frozen=True, slots=True)
class Identity:
    """The ids that a person goes by. Each is empty where it is not known."""

    username: str = ""
    email: str = ""
    sid: str = ""  # the institution's student number
    accounts: Mapping[str, str] = field(default_factory=dict)  # the number that each LMS gives them
    stem: str = ""  # a file's or a folder's name, which may be any of these
    section: str = ""

    def over(self, other: Identity) -> Identity:
        """With the gaps filled from `other`."""
        known = {name: value for name, value in as_json(self).items() if value}
        return Identity(**{**as_json(other), **known, "accounts": {**other.accounts, **self.accounts}})


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a piece of work came from."""

    source: str  # an LMS, or "file"
    sender: str  # the same in every download, whatever the roster
    uploads: Mapping[str, str] = field(default_factory=dict)  # the LMS's name for each file, or for "" all
    own: bool = True  # False for a group's or a partner's
    receipt: str = ""  # the same for this upload, even where its sender is hidden
    flags_lateness: bool = False  # the source says who is late, and gives no times
    unknown_owners: str = ""  # why it may belong to students who seem to have sent nothing

    @property
    def key(self) -> str:
        return f"{self.source}:{self.sender}"


@dataclass(frozen=True)
class Group:
    name: str
    members: tuple[str, ...]  # in order of id; the group has the first one's variant
    shared: bool = True  # one piece of work stands for them all


@dataclass(frozen=True, slots=True)
class Submission:
    """The work that counts for one student. Someone for whom there is none has no origin."""

    student: str  # unique in the class, and safe as a file name
    files: Mapping[str, Path] = field(default_factory=dict)  # by relative name, as the student named them
    name: str = ""
    attempt: str = ""  # which attempt this is, in words
    submitted_at: datetime | None = None  # naive where the source gives no zone: the course's applies
    flagged_late: bool = False  # the source says late, and gives no time
    identity: Identity = field(default_factory=Identity)
    unused: tuple[str, ...] = ()  # files left aside before marking, each with its reason
    refusal: Finding | None = None  # why the upload could not be opened
    origin: Origin | None = None
    group: Group | None = None
    listed: bool | None = None  # on the roster; None where there is no roster
    extension: datetime | None = None  # granted in the LMS
    doubt: str = ""  # why staff must say whether this is the work that counts


def as_json(value: Any) -> Any:
    """Dataclasses as dicts and tuples as lists. Unlike `dataclasses.asdict`, it copies nothing else."""
    if isinstance(value, tuple):
        return [as_json(item) for item in value]
    kind: Any = type(value)
    if (names := _field_names(kind)) is None:
        return value
    return {name: item if type(item := getattr(value, name)) is str else as_json(item) for name in names}


@cache
def _field_names(kind: Any) -> list[str] | None:
    return [item.name for item in fields(kind)] if is_dataclass(kind) else None
