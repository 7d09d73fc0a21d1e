"""The Gradescope autograder: the zip that installs it, and the program that it runs."""

from __future__ import annotations

import json
import sys
import tempfile
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from grader.course import locate
from grader.course.assignment import Assignment, load
from grader.gradebook.lateness import Deadline
from grader.intake.uploads import read_one, student_id
from grader.lms.owners import group_of
from grader.marking.causes import cause_among
from grader.marking.fingerprint import files_under, reference_folder
from grader.marking.submission import AutoMarker
from grader.marking.upload import Upload
from grader.model import Json, Result
from grader.reports.terminal import findings_text, verdict_text
from grader.reports.wording import points_text
from grader.settings import Limits
from grader.staff import wheels
from grader.staff.handouts import write
from grader.staff.scaffold import STARTERS

_CONTAINER_MB = 768
_MEMORY_MB = 320  # the rest is for the judge, and for the libraries that student code shares


def write_autograder(assignment: Assignment, out: Path) -> Path:
    assignment.variant_of("")  # refuses variants without a secret
    config = assignment.config
    if config.limits.memory_mb == Limits().memory_mb:
        config = config.model_copy(
            update={"limits": config.limits.model_copy(update={"memory_mb": _MEMORY_MB})}
        )
    stated = assignment.settings.limits.model_dump(exclude_unset=True)
    if (wanted := stated.get("memory_mb", config.limits.memory_mb)) > _MEMORY_MB:
        print(
            f"limits.memory_mb is {wanted}, which does not fit Gradescope's default of {_CONTAINER_MB} MB. "
            f"Choose a container of at least {wanted + _CONTAINER_MB - _MEMORY_MB} MB there.",
            file=sys.stderr,
        )
    wheel, content = wheels.engine_wheel(with_reference=True)
    own = files_under(assignment.folder, ("solution.py", "samples"))
    files = {
        **{name: (STARTERS / name).read_bytes() for name in ("setup.sh", "run_autograder")},
        wheel: content,
        "requirements.txt": f"./{wheel}[classroom]\n".encode(),
        "course/config.yaml": config.model_dump_json(exclude_unset=True).encode(),
        f"course/{locate.SECRET_FILE}": assignment.secret or b"",
        **wheels.within(f"course/assignments/{assignment.name}", own),
    }
    name = f"{assignment.name}-autograder.zip"
    write(out, {name: wheels.zipped(files)})
    return out / name


def _users(metadata: Json) -> list[Json]:
    return metadata.get("users") or [{}]


def _late_percent(assignment: Assignment, metadata: Json) -> float:
    """Gradescope's deadline comes first, since it holds extensions. A group has its members' latest."""
    common = (metadata.get("assignment") or {}).get("due_date")
    stated = ((user.get("assignment") or {}).get("due_date") or common for user in _users(metadata))
    due = max(map(datetime.fromisoformat, filter(None, stated)), default=assignment.due)
    deadline = Deadline(due, ZoneInfo(assignment.config.time_zone), assignment.late)
    sent = datetime.fromisoformat(metadata["created_at"]) if metadata.get("created_at") else None
    return deadline.percent(deadline.days_late(sent, flagged=False, extension=None))


def _results(assignment: Assignment, result: Result, late_percent: float) -> Json:
    tests: list[Json] = [
        {
            "name": assignment.questions[verdict.id].title or verdict.id,
            "number": str(number),
            "score": verdict.score,
            "max_score": verdict.max_score,
            "status": "passed" if verdict.status == "correct" else "failed",
            "output": verdict_text(verdict),
            "output_format": "text",
            # Students may submit as often as they like, so an early verdict would answer a question for them.
            "visibility": "after_published",
        }
        for number, verdict in enumerate(result.questions, 1)
    ]
    unread = [f"{v.id} ({v.status})" for v in result.questions if v.status in ("missing", "unreadable")]
    lines = [f"Received {result.file}." if result.file else "", findings_text(result.findings)]
    lines += [f"No answer could be read for: {', '.join(unread)}."] if unread else []
    held = [v.id for v in result.questions if cause_among(finding.code for finding in v.findings)]
    lines += [f"Not marked here, and left for the staff: {', '.join(held)}."] if held else []
    lines += [f"Late: {points_text(late_percent)}% of the maximum is taken off."] if late_percent else []
    return {
        "score": round(max(0.0, result.score - result.max_score * late_percent / 100), 4),
        "output": "\n".join(filter(None, lines)),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }


def _for_staff(result: Result) -> str:
    """Printed, since Gradescope hides the total from students while any test is hidden."""
    waiting = [verdict.id for verdict in result.questions if verdict.status in ("review", "grader-error")]
    lines = [f"Confinement: {result.confinement}.", findings_text(result.staff)]
    lines += [f"To mark by hand: {', '.join(waiting)}."] if waiting else []
    return "\n".join(filter(None, lines))


def _close_to_students(source: Path) -> None:
    """Without Landlock, only permissions keep the child's user from the key and the reference."""
    reference = reference_folder()
    installed = [reference] if reference and reference.is_relative_to(source.resolve()) else []
    for path in (source / "course", *source.glob("*.whl"), *installed):
        path.chmod(path.stat().st_mode & 0o700)


def _run(root: Path) -> None:
    _close_to_students(root / "source")
    (folder,) = locate.assignments_in(root / "source" / "course").values()
    assignment = load(str(folder))
    described = root / "submission_metadata.json"
    metadata = json.loads(described.read_bytes()) if described.is_file() else {}
    ids = {student_id(str(user.get("sid") or user.get("email") or "student")) for user in _users(metadata)}
    group = group_of("", ids)
    with tempfile.TemporaryDirectory() as workspace, AutoMarker(assignment, [root / "submission"]) as marker:
        marker.require(assignment.config.min_confinement)
        marker.protection.announce()
        submission = read_one(root / "submission", Path(workspace), group.members[0])
        result = marker.mark(Upload.of(replace(submission, group=group)))
    draft = root / "results" / "results.json.part"
    draft.write_text(json.dumps(_results(assignment, result, _late_percent(assignment, metadata))))
    draft.replace(root / "results" / "results.json")
    print(_for_staff(result))


if __name__ == "__main__":
    _run(Path(sys.argv[1]))
