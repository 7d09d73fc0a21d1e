"""Writes the files that an instructor uploads, and says who is not in them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from grader.gradebook.exports import PLAIN, TARGETS, Export, export_grades, grade_of
from grader.gradebook.feedback import feedback_for
from grader.gradebook.standing import Standing, counted
from grader.gradebook.store import Gradebook, open_gradebook
from grader.lms.base import Lms
from grader.lms.feedback import write_zip
from grader.lms.roster import read_table
from grader.lms.systems import SYSTEMS
from grader.model import UsageError
from grader.reports.publish import EXPORTS, publish, writing
from grader.reports.summary import say, terminal


def export_class(
    folder: Path,
    target: str,
    *,
    sheet: Path | None = None,
    column: str | None = None,
    unfinished: bool = False,
) -> None:
    if target not in TARGETS:
        raise UsageError(f"There is no format {target!r}. Choose from {', '.join(TARGETS)}.")
    path = folder / EXPORTS / f"{'grades' if target == PLAIN else target}.csv"
    if sheet and sheet.resolve().parent == path.parent.resolve():
        raise UsageError(f"Keep your own sheet outside {path.parent}, whose files are replaced.")
    console = terminal()
    with open_gradebook(folder, thorough=True) as book, writing(folder):
        table = read_table(sheet) if sheet else book.roster()
        export = export_grades(
            target, book.sheet(), publish(book), table=table, column=column, unfinished=unfinished
        )
        path.parent.mkdir(exist_ok=True)
        # Excel needs the byte-order mark to show accents; an LMS may take it for part of a heading.
        path.write_text(export.text, "utf-8-sig" if target == PLAIN else "utf-8", newline="")
        say(console, f"Wrote {path}: {counted(len(export.included), 'student')}.")
        if (lms := SYSTEMS.get(target)) and lms.takes_feedback:
            _write_feedback(book, export, lms)
    zeros = {
        "Given 0, having sent nothing": [each for each in export.included if each.status == "missing"],
        "Included with a score that may yet change": [
            each for each in export.included if each.status in ("review", "grader-error")
        ],
        "Graded before the assignment or the grader changed": [
            each for each in export.included if each.outdated
        ],
    }
    lines = [
        f"{text}: {', '.join(each.student for each in group)}." for text, group in zeros.items() if group
    ]
    lines += [f"Left out, {reason}: {', '.join(students)}." for reason, students in export.left_out.items()]
    for line in export.notes + lines:
        say(console, line, "yellow")


def _write_feedback(book: Gradebook, export: Export, lms: Lms) -> None:
    path = book.folder / EXPORTS / f"{lms.name}-feedback.zip"
    by_upload: dict[str, list[Standing]] = defaultdict(list)
    for standing in export.included:
        if origin := standing.record.origin:
            by_upload[origin.key].append(standing)
    served: list[str] = []
    without: list[str] = []
    uneven: list[str] = []

    def files() -> Iterator[tuple[str, bytes]]:
        for first, *others in by_upload.values():
            students = [each.student for each in (first, *others)]
            # A whole group reads its one file, which must not show what holds for one member.
            if any(_told(each) != _told(first) for each in others):
                uneven.extend(students)
            elif file := lms.feedback_file(grade_of(first), feedback_for(book, first)):
                served.extend(students)
                yield file
            else:
                without.extend(students)

    write_zip(path, files())
    if served:
        say(terminal(), f"Wrote {path}: {counted(len(served), 'student')}.")
    else:
        path.unlink()
    if without:
        who = ", ".join(without) if served or uneven else "anyone"
        export.notes.append(f"{lms.title} has no upload to attach feedback to for {who}; see feedback/.")
    if uneven:
        export.notes.append(
            f"A group shares one file of feedback, and the reports of {', '.join(uneven)} differ within "
            "their groups. Hand those back from feedback/."
        )


def _told(standing: Standing) -> object:
    decisions = {key: each.mark.decision for key, each in standing.marked.items()}
    return standing.score, standing.notes, decisions
