"""The commands `demo` and `check`."""

from __future__ import annotations

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from grader.model import Result, UsageError, Verdict

_WATCH_SECONDS = 0.3
_ALWAYS_FOR_A_PERSON = ("missing-package", "answer-in-other-file", "other-handout")


def register(app: typer.Typer) -> None:
    app.command()(demo)
    app.command()(check)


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


def check(
    assignment: Annotated[str, typer.Argument(help="A folder, or a name in the course or the handout.")],
    file: Annotated[Path, typer.Argument(help="A notebook, a module, a folder or a zip.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print only the result, as JSON.")] = False,
    html: Annotated[Path | None, typer.Option(help="Also write the student's report here.")] = None,
    student: Annotated[str | None, typer.Option(help="Whose variant; by default the file's name.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again at every save, until Ctrl-C.")] = False,
) -> None:
    """Check one submission. Exit 0 if no answer is wrong, missing or unable to run, else 1."""
    from grader.sandbox.slot import Slot

    with Slot(warm=False) as slot:  # first, so that its server starts while the rest is imported
        from grader.course.assignment import Assignment
        from grader.student.checking import check_file, resolve

        against = resolve(assignment, file)
        if html and not isinstance(against, Assignment):
            raise UsageError("--html needs the assignment itself, not a handout.")
        while True:
            seen = _stamps(file)
            result = check_file(against, file, slot, student)
            if html and isinstance(against, Assignment):
                from grader.reports.student import render_report

                html.write_text(render_report(against.sheet(result.variant), result), encoding="utf-8")
            _print(result, as_json)
            if not watch:
                raise typer.Exit(int(not _passes(result)))
            print(f"\nWatching {file}. Ctrl-C stops.\n", file=sys.stderr)
            while _stamps(file) in (seen, {}):  # an editor may save by deleting and renaming
                time.sleep(_WATCH_SECONDS)


def _passes(result: Result) -> bool:
    """An answer that a person will judge is no failure, but code or a file that did not work here is."""
    from grader.marking.causes import cause_among

    def broke(verdict: Verdict) -> bool:
        return cause_among(finding.code for finding in verdict.findings) not in ("", *_ALWAYS_FOR_A_PERSON)

    return all(
        one.status == "correct" or (one.status == "review" and not broke(one)) for one in result.questions
    )


def _stamps(path: Path) -> dict[Path, int]:
    try:
        return {one: one.stat().st_mtime_ns for one in (path, *path.rglob("*.py"), *path.rglob("*.ipynb"))}
    except OSError:
        return {}


def _print(result: Result, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_json()), flush=True)
        return
    from grader.reports.terminal import result_text

    print(result_text(result, colour=sys.stdout.isatty()), flush=True)
    for finding in result.staff:
        if finding.code.endswith("-error"):
            print(f"For the author: {finding.message}", file=sys.stderr)
