"""Checks one file, against an assignment or against the handout in the current folder."""

from __future__ import annotations

import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from grader.course import locate
from grader.course.assignment import Assignment, load
from grader.course.paper import Paper
from grader.intake.uploads import read_one
from grader.marking import versions
from grader.marking.submission import AutoMarker, mark_upload
from grader.marking.upload import Upload
from grader.model import Result, UsageError
from grader.sandbox.slot import Slot
from grader.student import handout


@dataclass(frozen=True)
class Handout:
    paper: Paper
    marked_with: Mapping[str, str]

    @staticmethod
    def at(path: Path) -> Handout:
        return Handout(handout.open_handout(path), handout.versions_in(path))


def resolve(reference: str, submission: Path) -> Assignment | Handout:
    """A course comes before a handout, and any assignment before a practice handout, whose key would run."""
    here = Path.cwd()
    nearby = (
        None if locate.course_above(here) or Path(reference).is_dir() else handout.find(reference, [here])
    )
    if nearby and not handout.is_practice(nearby):
        return Handout.at(nearby)
    try:
        locate.assignment_folder(reference)
    except UsageError:
        if found := handout.find(reference, [here, submission.parent]):
            return Handout.at(found)
        if not Path(reference).exists():
            raise
    if Path(reference).exists() and not (Path(reference) / "assignment.yaml").is_file():
        from grader.foreign import opening  # which most checks do not need

        return opening.load(reference, [submission, submission.parent])
    return load(reference)


def check_file(against: Assignment | Handout, path: Path, slot: Slot, student: str | None = None) -> Result:
    if not path.exists():
        raise UsageError(f"There is no file {path}.")
    with tempfile.TemporaryDirectory(prefix="marginalia-") as workspace:
        upload = Upload.of(read_one(path, Path(workspace), student))
    if isinstance(against, Handout):
        return _check_with_handout(against, upload, slot)
    marker = AutoMarker(against, [path], slot)
    marker.require(against.config.min_confinement)
    marker.protection.announce()
    return marker.mark(upload)


def _check_with_handout(against: Handout, upload: Upload, slot: Slot) -> Result:
    protection = slot.configure([], against.paper.forbidden)
    protection.announce()
    attempt = mark_upload(upload, against.paper, slot)
    programs = (*attempt.selection.programs, *attempt.selection.helpers) if attempt.selection else ()
    imports = frozenset[str]().union(*(program.imports for program in programs))
    warning = versions.mismatch(against.marked_with, imports) if programs else None
    findings = (*attempt.result.findings, *filter(None, [warning]))
    return replace(
        attempt.result, findings=findings, confinement=protection.level, versions=versions.installed()
    )
