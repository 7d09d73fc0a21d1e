"""Writes the files that an instructor uploads, and says who is not in them."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from grader.gradebook import feedback
from grader.gradebook.exports import TARGETS, Export, export_grades
from grader.gradebook.standing import counted
from grader.gradebook.store import Gradebook, open_gradebook
from grader.intake.roster import read_table
from grader.model import UsageError
from grader.reports.publish import EXPORTS, publish, writing
from grader.reports.summary import say, terminal

_FEEDBACK = {"canvas": feedback.canvas_file, "moodle": feedback.moodle_file}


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
    path = folder / EXPORTS / f"{'grades' if target == 'csv' else target}.csv"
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
        path.write_text(export.text, "utf-8-sig" if target == "csv" else "utf-8", newline="")
        say(console, f"Wrote {path}: {counted(len(export.included), 'student')}.")
        if target in _FEEDBACK:
            _write_feedback(book, export, target)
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


def _write_feedback(book: Gradebook, export: Export, target: str) -> None:
    path = book.folder / EXPORTS / f"{target}-feedback.zip"
    without = []

    def files() -> Iterator[tuple[str, bytes]]:
        for standing in export.included:
            if file := _FEEDBACK[target](book, standing):
                yield file
            elif standing.record.sent:
                without.append(standing.student)

    feedback.write_zip(path, files())
    count = sum(standing.record.sent for standing in export.included) - len(without)
    if count:
        say(terminal(), f"Wrote {path}: {counted(count, 'student')}.")
    else:
        path.unlink()
    if without:
        who = ", ".join(without) if count else "anyone"
        export.notes.append(f"{target.title()} has no upload to attach feedback to for {who}; see feedback/.")
