"""Where a student stands: the automatic result, with manual marks and policy laid over it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import Literal

from grader.gradebook import explanation
from grader.gradebook.briefs import Brief, Cell, Record
from grader.gradebook.rubric import Rubric, total
from grader.marking.causes import UNOPENED, cause_among
from grader.model import Result, Status

WAITING = ("review", "grader-error")
Overall = Literal["graded", "missing", "excused", "review", "grader-error", "unmarked"]


@lru_cache(maxsize=4096)
def score_text(points: float) -> str:
    """To the four decimals that are stored, with no trailing zeros."""
    return f"{round(points, 4) + 0:.4f}".rstrip("0").rstrip(".")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True)
class Decision:
    """What a marker chose. `points` beats the rubric's `items`; with neither, the automatic score stands."""

    points: float | None = None
    items: tuple[str, ...] = ()
    comment: str = ""

    @property
    def scores(self) -> bool:
        return self.points is not None or bool(self.items)


@dataclass(frozen=True)
class Mark:
    """A decision, and what the marker was looking at."""

    decision: Decision
    answer: str
    automatic: float
    out_of: float
    revision: int


@dataclass(frozen=True)
class AppliedMark:
    """What a manual mark comes to, beside the current result and rubric."""

    mark: Mark
    status: Status
    score: float
    doubt: str  # why a person should look at it again


def _status(score: float, max_score: float) -> Status:
    return "correct" if score >= max_score else "partial" if score else "incorrect"


def _within(score: float, max_score: float) -> float:
    return round(min(max(score, 0.0), max_score), 4)


def rescored(cell: Cell, declared: Rubric, in_force: Rubric) -> Cell:
    """The checker's mark, once markers have changed what the items that it ticked are worth."""
    if not cell.items or (now := total(in_force, cell.items)) == (then := total(declared, cell.items)):
        return cell
    score = _within(cell.score + now - then, cell.max_score)  # credit for part of an item stays as it is
    status = cell.status if cell.status in WAITING else _status(score, cell.max_score)
    return cell._replace(status=status, score=score, moved=round(score - cell.score, 4))


def apply_mark(mark: Mark, cell: Cell, brief: Brief, rubric: Rubric) -> AppliedMark:
    decision = mark.decision
    score, status = cell.score, cell.status
    if decision.scores:
        given = total(rubric, decision.items) if decision.points is None else decision.points
        score = _within(given, cell.max_score)
        status = _status(score, cell.max_score)

    doubt, out_of = "", score_text(cell.max_score)
    if mark.answer not in (brief.answer(cell), brief.files):
        doubt = "the answer has changed since it was marked"
        if cell.status not in WAITING:
            doubt += f", and the checker gives the new one {score_text(cell.score)} of {out_of}"
    elif mark.out_of != cell.max_score:
        doubt = f"it was marked out of {score_text(mark.out_of)}, and is now out of {out_of}"
    elif set(decision.items) - {item.id for item in rubric}:
        doubt = "a rubric item that it had is gone"
    elif cell.score > score and cell.as_graded > mark.automatic:
        doubt = f"the automatic score has risen to {score_text(cell.score)}"
    return AppliedMark(mark, "review" if doubt else status, score, doubt)


@dataclass(frozen=True, slots=True)
class Standing:
    student: str
    record: Record
    brief: Brief
    fingerprint: str
    unmarked: bool  # a run was stopped before it reached this student
    outdated: bool  # marked by an earlier version of the assignment or of the grader
    marked: Mapping[str, AppliedMark] = field(default_factory=dict)
    orphans: Sequence[str] = ()  # questions that have a manual mark and no longer exist
    extension: datetime | None = None
    excused: bool = False
    days_late: int = 0
    late_percent: float = 0.0
    rubrics: Mapping[str, Rubric] = field(default_factory=dict)  # with the points now in force
    # Every page of the class asks for these many times.
    cells: Sequence[Cell] = field(init=False, repr=False, compare=False)  # with manual marks applied
    earned: float = field(init=False, repr=False, compare=False)
    status: Overall = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", self._with_marks())
        object.__setattr__(self, "earned", round(sum([cell.score for cell in self.cells], 0.0), 4))
        object.__setattr__(self, "status", self._overall())

    def _with_marks(self) -> Sequence[Cell]:
        if not self.marked:
            return self.brief.cells
        return [
            cell._replace(status=marked.status, score=marked.score)
            if (marked := self.marked.get(cell.id))
            else cell
            for cell in self.brief.cells
        ]

    @property
    def max_score(self) -> float:
        return round(sum([cell.max_score for cell in self.brief.cells], 0.0), 4)

    @property
    def penalty(self) -> float:
        return self.late_percent and round(min(self.earned, self.max_score * self.late_percent / 100), 4)

    @property
    def score(self) -> float:
        return round(self.earned - self.penalty, 4)

    def _overall(self) -> Overall:
        statuses = {cell.status for cell in self.cells}
        if self.excused:
            return "excused"
        if self.unmarked:
            return "unmarked"
        if "grader-error" in statuses:
            return "grader-error"
        if "review" in statuses or (self.record.doubt and self.record.sent):
            return "review"
        return "graded" if self.record.sent or self._scored_by_hand else "missing"

    @property
    def _scored_by_hand(self) -> bool:
        return any(marked.mark.decision.scores for marked in self.marked.values())

    @property
    def doubt(self) -> str:
        """Why it is not known which work counts. A mark by hand settles that for someone who sent none."""
        return "" if self.excused or (self._scored_by_hand and not self.record.sent) else self.record.doubt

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
            cost = f"{score_text(self.penalty)} taken from the {score_text(self.earned)} that you earned"
            share = f"the penalty is {score_text(self.late_percent)}% of the maximum"
            notes.append(f"{late}: {cost} ({share})." if self.penalty else f"{late}, at no cost.")
        return notes

    def final(self, result: Result) -> Result:
        """The result as its student sees it: with manual marks, and without what is for staff."""
        moved = {cell.id: cell for cell in self.brief.cells if cell.moved}
        verdicts = []
        for verdict in result.questions:
            if cell := moved.get(verdict.id):
                verdict = replace(verdict, status=cell.status, score=cell.score)
            marked, rubric = self.marked.get(verdict.id), self.rubrics.get(verdict.id, ())
            decision = marked.mark.decision if marked else Decision()
            if marked and decision.scores:
                decided = replace(verdict, status=marked.status, score=marked.score)
                verdict = explanation.by_marker(verdict, decided, rubric, decision.items, decision.comment)
            else:
                verdict = explanation.by_checker(verdict, rubric, decision.comment)
                verdict = replace(verdict, status=(marked or verdict).status)
            verdicts.append(verdict)
        return replace(result, student=self.student, questions=tuple(verdicts), staff=())
