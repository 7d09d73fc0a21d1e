"""The commands that take a class from its download to its uploaded grades."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

Folder = Annotated[Path, Argument(metavar="DIR", help="The output folder of `grader grade`.")]
Student = Annotated[str, Argument(help="As in grades.csv.")]
Students = Annotated[str, Argument(help="As in grades.csv; or a group's name, for all its members.")]
Reason = Annotated[str, Option(help="Kept in the history. The student does not see it.")]


def register(app: typer.Typer) -> None:
    for command in (grade, review, export):
        app.command()(command)
    for adjustment in (settle, replace, choose, override, extend, excuse, history):
        app.command(rich_help_panel="Adjusting grades")(adjustment)


def grade(
    assignment: Annotated[str, Argument(help="A folder, a name in the course, or another grader's.")],
    paths: Annotated[list[Path], Argument(metavar="PATH", help="Files, a folder or an LMS download.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where the gradebook and the reports go.")],
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Submissions at once; one per core by default.")
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="The class, as CSV or .xlsx. It is remembered.")
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Mark on this Dask cluster.")] = None,
    new_secret: Annotated[bool, Option("--new-secret", help="Accept that the secret has changed.")] = False,
) -> None:
    """Grade a class. Run again, it marks only what has changed."""
    from grader.foreign.opening import load
    from grader.staff.grading import grade_class

    loaded = load(assignment, [*paths, out, *filter(None, [roster])])
    raise typer.Exit(
        grade_class(loaded, paths, out, jobs=jobs, roster=roster, scheduler=scheduler, new_secret=new_secret)
    )


def review(
    folder: Folder,
    port: Annotated[int, Option(min=0, max=65535, help="On 127.0.0.1; 0 takes any that is free.")] = 0,
    browser: Annotated[bool, Option(help="Open the page as well as printing its address.")] = True,
) -> None:
    """Mark written answers and undecided proofs, or override marks, on a local page."""
    from grader.reports.review.server import serve

    serve(folder, port, browser)


def export(
    folder: Folder,
    to: Annotated[str, Option(metavar="FORMAT", help="canvas, moodle, blackboard, brightspace or csv.")],
    sheet: Annotated[
        Path | None, Option(metavar="FILE", help="The LMS's own sheet; the roster by default.")
    ] = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The assignment's name in the LMS.")] = None,
    unfinished: Annotated[bool, Option("--all", help="Include students whose marks are not final.")] = False,
) -> None:
    """Write the files to upload to an LMS, in DIR/export."""
    from grader.staff.exporting import export_class

    export_class(folder, to.lower(), sheet=sheet, column=column, unfinished=unfinished)


def settle(
    folder: Folder,
    group: Annotated[str | None, Argument(help="Such as missing-file. Without one, they are listed.")] = None,
    score: Annotated[
        str | None,
        Argument(help="0, full, a share such as 50%, keep for the points so far, or auto to undo."),
    ] = None,
    reason: Reason = "",
    comment: Annotated[str, Option(help="Shown in the students' reports.")] = "",
    student: Annotated[
        list[str] | None, Option(metavar="ID", help="Only this student; may be repeated.")
    ] = None,
) -> None:
    """Decide at once all the answers that wait for one cause."""
    from grader.staff import settling

    if group is None:
        settling.print_groups(folder)
    else:
        settling.settle(folder, group, score or "", reason, comment, student or ())


def replace(
    folder: Folder,
    student: Students,
    file: Annotated[str, Argument(help="A notebook, a module, a folder or a zip; or none to undo.")],
    reason: Reason,
) -> None:
    """Have another file marked in place of what a student sent."""
    from grader.staff import settling

    settling.replace_files(folder, student, None if file == "none" else Path(file), reason)


def choose(
    folder: Folder,
    student: Student,
    reason: Reason,
    undo: Annotated[bool, Option("--undo", help="Take the choice back.")] = False,
) -> None:
    """Where several members of a group handed in, have this one's work count for all."""
    from grader.staff import adjusting

    adjusting.choose(folder, student, reason, undo=undo)


def override(
    folder: Folder,
    student: Students,
    question: str,
    points: Annotated[str, Argument(help="A number, or auto to go back to the automatic mark.")],
    reason: Reason,
    comment: Annotated[str | None, Option(help="Shown in the student's report.")] = None,
    alike: Annotated[
        bool, Option("--alike", help="Also for everyone with the same answer and the same mark.")
    ] = False,
) -> None:
    """Set a student's or a group's score for one question."""
    from grader.staff import adjusting

    adjusting.override(folder, student, question, points, reason, comment, alike=alike)


def extend(
    folder: Folder,
    student: Students,
    until: Annotated[str, Argument(help='2026-09-20, "2026-09-20 17:00", or none to withdraw it.')],
    reason: Reason,
) -> None:
    """Give a student or a group a later deadline."""
    from grader.staff import adjusting

    adjusting.extend(folder, student, until, reason)


def excuse(
    folder: Folder,
    student: Students,
    reason: Reason,
    undo: Annotated[bool, Option("--undo", help="Count their score again.")] = False,
) -> None:
    """Excuse a student or a group from the assignment."""
    from grader.staff import adjusting

    adjusting.excuse(folder, student, not undo, reason)


def history(
    folder: Folder, student: Annotated[str | None, Argument(help="Everyone by default.")] = None
) -> None:
    """List every change to a mark: when, who, what and why."""
    from grader.staff import adjusting

    adjusting.print_history(folder, student)
