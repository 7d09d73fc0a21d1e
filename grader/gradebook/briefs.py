"""What is kept of each submission and result: little enough that a whole class fits in memory."""

from __future__ import annotations

import hashlib
import json
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from grader.model import Group, Identity, Json, Origin, Result, Status, Submission, Verdict, as_json

_NOTHING: Mapping[str, Any] = {}


def _in_general(exception: str) -> str:
    """Without its place and its sizes."""
    kind, reason = exception.split()[0].rstrip(".:"), exception.partition(": ")[2].partition("\n")[0]
    return f"{kind}: {re.sub(r'[0-9]+', 'N', reason)[:200]}"


class Cell(NamedTuple):
    """As much of a Verdict as a whole class's worth can keep in memory."""

    id: str
    status: Status
    score: float
    max_score: float
    digest: str
    codes: Sequence[str]
    items: Sequence[str] | None = None
    pictures: str = ""  # a hash of them
    raised: str = ""  # the exception that it failed with, without what differs from student to student
    moved: float = 0.0  # how much of the score comes of changes to the rubric

    @staticmethod
    def of(verdict: Verdict) -> Cell:
        drawn = " ".join(picture.png for picture in verdict.pictures)
        return Cell(
            verdict.id,
            verdict.status,
            verdict.score,
            verdict.max_score,
            verdict.digest,
            [finding.code for finding in verdict.findings],
            verdict.items,
            drawn and hashlib.sha256(drawn.encode()).hexdigest()[:16],
            next((_in_general(each.message) for each in verdict.findings if each.code == "exception"), ""),
        )

    @property
    def as_graded(self) -> float:
        return round(self.score - self.moved, 4)


def _shared(stored: Any) -> Any:
    """Most of a class's texts, lists and cells are equal to many others, and so need memory only once."""
    match stored:
        case str():
            return sys.intern(stored)
        case list():
            return _shared_list(tuple(stored))
        case float():
            return _shared_number(stored)
    return _NOTHING if stored == {} else stored


@lru_cache(maxsize=1024)
def _shared_number(number: float) -> float:
    return number


@lru_cache(maxsize=1024)
def _shared_list(texts: tuple[str, ...]) -> Sequence[str]:
    return list(texts)


@lru_cache(maxsize=1024)
def _shared_cell(stored: str) -> Cell:
    return Cell(*map(_shared, json.loads(stored)))


def _shared_fields(stored: Json, *but: str) -> Json:
    return {name: value if name in but else _shared(value) for name, value in stored.items()}


@dataclass(frozen=True, slots=True)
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
        typed: Json = {"identity": Identity(**_shared_fields(data["identity"]))}
        if origin := data.get("origin"):
            typed["origin"] = Origin(**_shared_fields(origin))
        if group := data.get("group"):
            typed["group"] = Group(**{**group, "members": tuple(group["members"])})
        return Record(**{**_shared_fields(data), **typed})

    def text(self) -> str:
        return json.dumps(as_json(self))

    @property
    def sent(self) -> bool:
        return self.origin is not None

    @property
    def time(self) -> datetime | None:
        return datetime.fromisoformat(self.submitted_at) if self.submitted_at else None


@dataclass(frozen=True, slots=True)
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
        cells = [Cell.of(verdict) for verdict in result.questions]
        staff = [finding.message for finding in result.staff]
        details = (result.file, result.unused_files, result.missing_packages, staff, result.confinement)
        return Brief(cells, result.variant, *details, content)

    @staticmethod
    def from_json(data: Json) -> Brief:
        cells = [_shared_cell(json.dumps(cell)) for cell in data["cells"]]
        return Brief(**{**_shared_fields(data, "cells"), "cells": cells})

    def text(self) -> str:
        return json.dumps(as_json(self))

    @property
    def files(self) -> str:
        return f"files:{self.content}"

    def answer(self, cell: Cell) -> str:
        """What a mark is tied to. Where no answer could be read, a marker went by the files."""
        return cell.digest + cell.pictures if cell.digest else self.files
