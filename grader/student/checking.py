"""Checks one file, against an assignment or against the handout in the current folder."""

from __future__ import annotations

import tempfile
from dataclasses import replace
from pathlib import Path

from grader.course import locate
from grader.course.assignment import Assignment, load
from grader.course.paper import Paper
from grader.intake.classes import read_one
from grader.marking.submission import Marker, Upload, mark_upload
from grader.model import Result, UsageError
from grader.sandbox.slot import Slot
from grader.student import handout


def resolve(reference: str, submission: Path) -> Assignment | Paper:
    """A course comes before a handout, and any assignment before a practice handout, whose key would run."""
    here = Path.cwd()
    nearby = (
        None if locate.course_above(here) or Path(reference).is_dir() else handout.find(reference, [here])
    )
    if nearby and not handout.is_practice(nearby):
        return handout.open_handout(nearby)
    try:
        locate.assignment_folder(reference)
    except UsageError:
        if found := handout.find(reference, [here, submission.parent]):
            return handout.open_handout(found)
        raise
    return load(reference)


def check_file(against: Assignment | Paper, path: Path, slot: Slot, student: str | None = None) -> Result:
    if not path.exists():
        raise UsageError(f"There is no file {path}.")
    with tempfile.TemporaryDirectory(prefix="marginalia-") as workspace:
        upload = Upload.of(read_one(path, Path(workspace), student))
    if isinstance(against, Paper):
        protection = slot.configure([], against.forbidden)
        protection.announce()
        return replace(mark_upload(upload, against, slot)[0], confinement=protection.level)
    marker = Marker(against, [path], slot)
    marker.require(against.config.min_confinement)
    marker.protection.announce()
    return marker.mark(upload)
