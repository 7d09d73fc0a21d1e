"""A digest of everything, besides the submission, that a result depends on."""

from __future__ import annotations

import hashlib
import importlib.util
import sys
from collections.abc import Iterable
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.locate import ENGINE
from grader.sandbox.readable import library_folders


def files_under(folder: Path, leaving_out: Iterable[str] = ()) -> dict[str, bytes]:
    """By relative name. `leaving_out` names files and folders at the top."""
    found = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if path.is_file() and parts[0] not in leaving_out and "__pycache__" not in parts:
            found["/".join(parts)] = path.read_bytes()
    return found


def reference_folder() -> Path | None:
    found = importlib.util.find_spec("reference")
    return Path(found.origin).parent if found and found.origin else None


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def product_version() -> str:
    """Of the code itself: two checkouts with one version number may mark differently."""
    reference = reference_folder()
    return digest(files_under(ENGINE), files_under(reference) if reference else None)[:12]


def fingerprint(assignment: Assignment) -> str:
    packages = sorted(path.name for folder in library_folders() for path in Path(folder).glob("*-info"))
    return digest(
        product_version(),
        sys.version,
        packages,
        assignment.name,
        assignment.seeds(0),
        assignment.config.model_dump(include={"limits", "preload", "min_confinement"}),
        assignment.settings.model_dump(exclude={"due", "late"}, exclude_unset=True),
        files_under(assignment.folder, ("assignment.yaml", "solution.py", "samples")),
    )
