"""The commands `init`, `new`, `import`, `verify`, `release` and `schema`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from grader.model import UsageError


class _File(StrEnum):
    config = "config"
    assignment = "assignment"


def register(app: typer.Typer) -> None:
    for command in (init, new, verify, release, schema):
        app.command()(command)
    app.command("import")(import_)


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a course to edit: settings, the bundled assignments, a secret and a CI workflow."""
    from grader.staff.scaffold import init_course

    init_course(folder)
    print(f"Made a course in {folder}. Go into it, then try `grader verify` or `grader new NAME`.")
    print("Its .secret is kept out of git. Back it up: variants and hidden cases are drawn from it.")


def new(name: str) -> None:
    """Add a small working assignment to the current course."""
    from grader.staff.scaffold import new_assignment

    print(f"Made {new_assignment(name)}. Edit it, and run `grader verify {name}`.")


def import_(
    path: Annotated[Path, typer.Argument(help="An assignment for otter-grader, nbgrader or pytest.")],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="By default, assignments/NAME.")] = None,
) -> None:
    """Write another grader's assignment as one of ours, which gives the same scores."""
    from grader.foreign.opening import write

    folder = write(path, out)
    print(f"Wrote {folder}. It holds the hidden tests: keep it from students.")
    print(f"Edit its assignment.yaml, and run `grader verify {folder}`.")


def verify(
    assignments: Annotated[list[str] | None, typer.Argument(help="By default, all of the course's.")] = None,
    variants: Annotated[int | None, typer.Option(min=0, help="Try this many, whatever is set.")] = None,
) -> None:
    """Check the assignments themselves. Exit 1 on any fault."""
    from grader.course import locate
    from grader.foreign.opening import is_foreign, load
    from grader.gradebook.standing import counted
    from grader.staff.verifying import faults_in

    folders = [
        Path(one).resolve() if is_foreign(one) else locate.assignment_folder(one) for one in assignments or ()
    ]
    folders = folders or list(locate.assignments_in(locate.current_course()).values())
    if not folders:
        raise UsageError("There are no assignments here. `grader new NAME` makes one.")
    status = 0
    for folder in folders:
        try:
            assignment = load(str(folder))
            faults = faults_in(assignment, variants)
        except UsageError as error:  # the others are still worth checking
            typer.echo(f"grader: {error}", err=True)
            status = 2
            continue
        count = assignment.settings.variants if variants is None else variants
        tried = counted(len(assignment.questions), "question")
        tried += f", {counted(count, 'variant')}" if count else ""
        print(
            f"✗ {assignment.name}" if faults else f"✓ {assignment.name}: {tried}",
            *faults,
            sep="\n    ",
            flush=True,
        )
        status = max(status, bool(faults))
    raise typer.Exit(int(status))


def release(
    assignment: str,
    out: Annotated[Path, typer.Option(help="The folder to write.")],
    practice: Annotated[
        bool, typer.Option("--practice", help="Full verdicts; it carries its answers.")
    ] = False,
    roster: Annotated[Path | None, typer.Option(help="With variants: one handout for each student.")] = None,
    student: Annotated[str | None, typer.Option(help="With variants: this student's handout.")] = None,
    gradescope: Annotated[
        bool, typer.Option("--gradescope", help="Write an autograder zip instead.")
    ] = False,
) -> None:
    """Write the student handout."""
    from grader.foreign.opening import load
    from grader.intake.uploads import student_id
    from grader.lms.owners import roster_groups
    from grader.lms.roster import read_roster
    from grader.staff import handouts
    from grader.staff.gradescope import write_autograder
    from grader.staff.verifying import warn_of_faults

    loaded = load(assignment)
    if gradescope and (practice or roster or student):
        raise UsageError("--gradescope writes one autograder for the whole class, and takes only --out.")
    warn_of_faults(loaded)
    if gradescope:
        print(f"Wrote {write_autograder(loaded, out)}. It holds the answers: keep it from students.")
        return
    people = read_roster(roster) if roster else []
    students = [student_id(student)] if student else [person.student for person in people]
    groups = roster_groups(people) if loaded.settings.variants else {}
    folders = handouts.release(loaded, out, students, practice=practice, groups=groups)
    kind = "practice" if practice else "graded"
    print(f"Wrote {f'{len(folders)} {kind} handouts' if len(folders) > 1 else f'a {kind} handout'} in {out}.")
    if any(len(groups[each].members) > 1 for each in students if each in groups):
        print("The roster has groups: all the members of one have the variant of the first, in order of id.")
    if practice:
        print("A practice handout carries its answers.")


def schema(file: _File) -> None:
    """Print the JSON Schema of config.yaml or assignment.yaml, for editors."""
    from grader.staff.scaffold import schema_text

    print(schema_text(file.value), end="")
