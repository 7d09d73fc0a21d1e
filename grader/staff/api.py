"""The two jobs that scripts and tests call from Python."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from grader.foreign.opening import load
from grader.sandbox.slot import Slot
from grader.staff.verifying import faults_in
from grader.student.checking import check_file


def mark(
    assignment: str | os.PathLike[str], submission: str | os.PathLike[str], *, student: str | None = None
) -> dict[str, Any]:
    """Mark one file, folder or zip, and return what `grader check --json` prints."""
    with Slot(warm=False) as slot:
        return check_file(
            load(os.fspath(assignment), [Path(submission)]), Path(submission), slot, student
        ).to_json()


def verify(assignment: str | os.PathLike[str], *, variants: int | None = None) -> None:
    """Do what `grader verify` does, and raise AssertionError with the faults, so that it can be a test."""
    if faults := faults_in(load(os.fspath(assignment)), variants):
        raise AssertionError("\n".join(faults))
