"""Where a student stands: the automatic result, with manual marks and policy laid over it."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from grader.marking.causes import UNOPENED, cause_among
from grader.model import (
    Finding,
    Group,
    Identity,
    Json,
    Origin,
    Result,
    RubricItem,
    Status,
    Submission,
    as_json,
)

WAITING = ("review", "grader-error")
Overall = Literal["graded", "missing", "excused", "review", "grader-error", "unmarked"]


@lru_cache(maxsize=4096)
def figure(points: float) -> str:
    return f"{round(points, 4) + 0:.4f}".rstrip("0").rstrip(".")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Cell(NamedTuple):
    """As much of a Verdict as a whole class's worth can keep in memory."""

    id: str
    status: Status
    score: float
    max_score: float
    digest: str
    codes: Sequence[str]


@dataclass(frozen=True)
class Decision:
    """What a marker chose. `points` beats the rubric's `items`; with neither, the automatic score stands."""

    points: float | None = None
    items: tuple[str, ...] = ()
    comment: str = ""


@dataclass(frozen=True)
class Mark:
    """A decision, and what the marker was looking at."""

    decision: Decision
    answer: str
    automatic: float
    out_of: float
    revision: int


@dataclass(frozen=True)
class Marked:
    mark: Mark
    status: Status
    score: float
    findings: tuple[Finding, ...]
    doubt: str  # why a person should look at it again


def apply_mark(mark: Mark, cell: Cell, brief: Brief, rubric: Sequence[RubricItem]) -> Marked:
    decision = mark.decision
    items = [item for item in rubric if item.id in decision.items]
    findings = [Finding("rubric", f"{item.text} ({item.points:+g})") for item in items]
    if decision.points is None and not decision.items:
        score, status = cell.score, cell.status
    else:
        given = sum(item.points for item in items) if decision.points is None else decision.points
        score = round(min(max(given, 0.0), cell.max_score), 4)
        status = "correct" if score >= cell.max_score else "partial" if score else "incorrect"
    if decision.comment or not findings:
        findings.append(Finding("marker-comment", decision.comment or "A marker set this score."))

    doubt = ""
    if mark.answer not in (cell.digest, brief.files):
        doubt = "the answer has changed since it was marked"
    elif mark.out_of != cell.max_score:
        doubt = f"it was marked out of {figure(mark.out_of)}, and is now out of {figure(cell.max_score)}"
    elif len(items) < len(decision.items):
        doubt = "a rubric item that it had is gone"
    elif cell.score > max(score, mark.automatic):
        doubt = f"the automatic score has risen to {figure(cell.score)}"
    return Marked(mark, "review" if doubt else status, score, tuple(findings), doubt)


@dataclass(frozen=True)
class Record:
    """What is kept of a Submission. `content` is a hash of its files."""

    name: str
    attempt: str
    submitted_at: str | None
    flagged_late: bool
    identity: Identity
    unused: Sequence[str]
    refusal: str
    content: str
    origin: Origin | None = None
    group: Group | None = None
    listed: bool | None = None
    extension: str | None = None
    doubt: str = ""

    @staticmethod
    def of(submission: Submission, content: str) -> Record:
        sent = submission.submitted_at if submission.origin else None
        return Record(
            submission.name,
            submission.attempt,
            sent.isoformat() if sent else None,
            submission.flagged_late,
            submission.identity,
            submission.unused,
            submission.refusal.message if submission.refusal else "",
            content,
            submission.origin,
            submission.group,
            submission.listed,
            submission.extension.isoformat() if submission.extension else None,
            submission.doubt,
        )

    @staticmethod
    def from_json(data: Json) -> Record:
        typed: Json = {"identity": Identity(**data["identity"])}
        if origin := data.get("origin"):
            typed["origin"] = Origin(**origin)
        if group := data.get("group"):
            typed["group"] = Group(**{**group, "members": tuple(group["members"])})
        return Record(**{**data, **typed})

    def text(self) -> str:
        return json.dumps(as_json(self))

    @property
    def sent(self) -> bool:
        return self.origin is not None

    @property
    def time(self) -> datetime | None:
        return datetime.fromisoformat(self.submitted_at) if self.submitted_at else None


@dataclass(frozen=True)
class Brief:
    """As much of a Result as the class's files need. `content` is that of the files which gave it."""

    cells: Sequence[Cell] = ()
    variant: int = 0
    file: str = ""
    unused: Sequence[str] = ()
    missing_packages: Sequence[str] = ()
    staff: Sequence[str] = ()
    confinement: str = ""
    content: str = ""

    @staticmethod
    def of(result: Result, content: str) -> Brief:
        cells = [
            Cell(v.id, v.status, v.score, v.max_score, v.digest, [finding.code for finding in v.findings])
            for v in result.questions
        ]
        staff = [finding.message for finding in result.staff]
        details = (result.file, result.unused_files, result.missing_packages, staff, result.confinement)
        return Brief(cells, result.variant, *details, content)

    @staticmethod
    def from_json(data: Json) -> Brief:
        return Brief(**{**data, "cells": [Cell(*cell) for cell in data["cells"]]})

    @property
    def files(self) -> str:
        return f"files:{self.content}"

    def answer(self, cell: Cell) -> str:
        """What a mark is tied to. Where no answer could be read, a marker went by the files."""
        return cell.digest or self.files


@dataclass(frozen=True)
class Standing:
    student: str
    record: Record
    brief: Brief
    fingerprint: str
    unmarked: bool  # a run was stopped before it reached this student
    outdated: bool  # marked by an earlier version of the assignment or of the grader
    marked: Mapping[str, Marked] = field(default_factory=dict)
    orphans: Sequence[str] = ()  # questions that have a manual mark and no longer exist
    extension: datetime | None = None
    excused: bool = False
    days_late: int = 0
    late_percent: float = 0.0

    @cached_property
    def cells(self) -> Sequence[Cell]:
        """With manual marks applied."""
        if not self.marked:
            return self.brief.cells
        return [
            cell._replace(status=marked.status, score=marked.score)
            if (marked := self.marked.get(cell.id))
            else cell
            for cell in self.brief.cells
        ]

    @cached_property
    def earned(self) -> float:
        return round(sum((cell.score for cell in self.cells), 0.0), 4)

    @cached_property
    def max_score(self) -> float:
        return round(sum((cell.max_score for cell in self.brief.cells), 0.0), 4)

    @property
    def penalty(self) -> float:
        return self.late_percent and round(min(self.earned, self.max_score * self.late_percent / 100), 4)

    @property
    def score(self) -> float:
        return round(self.earned - self.penalty, 4)

    @cached_property
    def status(self) -> Overall:
        statuses = {cell.status for cell in self.cells}
        if self.excused:
            return "excused"
        if self.unmarked:
            return "unmarked"
        if "grader-error" in statuses:
            return "grader-error"
        if "review" in statuses or (self.record.doubt and self.record.sent):
            return "review"
        return "graded" if self.record.sent or self.marked else "missing"

    @property
    def doubt(self) -> str:
        """Why it is not known which work counts. A mark by hand settles that for someone who sent none."""
        return "" if self.excused or (self.marked and not self.record.sent) else self.record.doubt

    @property
    def unopened(self) -> str:
        """Why nothing was marked, for as long as no person has decided."""
        waiting = (cause_among(cell.codes) for cell in self.cells if cell.status == "review")
        return next((cause for cause in waiting if cause in UNOPENED), "")

    @property
    def unused(self) -> list[str]:
        return list(dict.fromkeys([*self.record.unused, *self.brief.unused]))

    @property
    def notes(self) -> list[str]:
        """What the student is told beside the score."""
        if self.excused:
            return ["You are excused from this assignment: this score does not count."]
        notes = []
        if (group := self.record.group) and group.shared:
            notes.append(f"This is the work of your group, {group.name}.")
        if self.extension:
            notes.append(f"Your deadline was extended to {self.extension.isoformat(' ', 'minutes')}.")
        if self.days_late:
            days = counted(self.days_late, "day")
            late = (
                f"Submitted {days} late" if self.record.submitted_at else f"Flagged late, counted as {days}"
            )
            cost = f"{figure(self.penalty)} taken from the {figure(self.earned)} that you earned"
            share = f"the penalty is {figure(self.late_percent)}% of the maximum"
            notes.append(f"{late}: {cost} ({share})." if self.penalty else f"{late}, at no cost.")
        return notes

    def final(self, result: Result) -> Result:
        """The result as its student sees it: with manual marks, and without what is for staff."""
        verdicts = []
        for verdict in result.questions:
            if marked := self.marked.get(verdict.id):
                # What the engine said is dropped where the marker has settled or overruled it.
                overruled = marked.status != verdict.status and (
                    verdict.status in WAITING or marked.status == "correct"
                )
                findings = marked.findings + (() if overruled else verdict.findings)
                evidence = verdict.evidence if marked.status == verdict.status else ""
                verdict = replace(
                    verdict, status=marked.status, score=marked.score, findings=findings, evidence=evidence
                )
            verdicts.append(verdict)
        return replace(result, student=self.student, questions=tuple(verdicts), staff=())
