"""The command `demo`."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from grader.model import UsageError


def register(app: typer.Typer) -> None:
    app.command()(demo)


def demo(
    out: Annotated[Path, typer.Option(help="Gets one folder for each assignment.")] = Path("demo-output"),
) -> None:
    """Grade the bundled sample class."""
    from grader.course import locate
    from grader.course.assignment import load
    from grader.staff.grading import grade_class
    from grader.staff.samples import write_class

    folders = locate.assignments_in(locate.bundled_course())
    if not folders:
        raise UsageError("This is the students' edition, which has no sample class.")
    status = 0
    for name, folder in folders.items():
        assignment = load(str(folder))
        with tempfile.TemporaryDirectory(prefix="marginalia-") as workspace:
            status |= grade_class(assignment, write_class(assignment, Path(workspace)), out / name)
        print()
    print("The students are made up. Open a class page, and follow its links to their reports:")
    print(*(f"  {out / name / 'index.html'}" for name in folders), sep="\n")
    raise typer.Exit(status)
