"""Finds the course, its secret and its assignments."""

from __future__ import annotations

import os
from pathlib import Path

from grader.checks.scope import nearest
from grader.model import UsageError

SECRET_FILE = ".secret"
SECRET_VARIABLE = "MARGINALIA_SECRET"
ENGINE = Path(__file__).resolve().parents[1]


def bundled_course() -> Path:
    """Beside the engine in a wheel; in a checkout, the checkout itself."""
    installed = ENGINE.parent / "marginalia_course"
    return installed if installed.is_dir() else ENGINE.parent


def course_above(folder: Path) -> Path | None:
    for parent in (folder, *folder.parents):
        if (parent / "config.yaml").is_file() and (parent / "assignments").is_dir():
            return parent
    return None


def current_course() -> Path:
    return course_above(Path.cwd()) or bundled_course()


def assignments_in(course: Path) -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(course.glob("assignments/*/assignment.yaml"))}


def assignment_folder(reference: str) -> Path:
    """`reference` is a folder, or a name in the current course; outside a course, a bundled one."""
    if (Path(reference) / "assignment.yaml").is_file():
        return Path(reference).resolve()
    known = assignments_in(current_course())
    if reference in known:
        return known[reference]
    choices = f" There are: {', '.join(known)}." if known else ""
    raise UsageError(f"There is no assignment {reference!r}.{nearest(reference, known) or choices}")


def secret_of(course: Path) -> bytes | None:
    path = course / SECRET_FILE
    secret = os.environ.get(SECRET_VARIABLE, "")
    if not secret and path.is_file():
        try:  # as text, since an editor's byte order mark must not change every student's numbers
            secret = path.read_text("utf-8-sig")
        except UnicodeDecodeError:
            raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    return secret.strip().encode() or None
