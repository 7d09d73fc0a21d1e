"""Grades a class into an output folder, marking only what has changed since the last run."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from zoneinfo import ZoneInfo

from filelock import FileLock, Timeout
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from grader.course import locate
from grader.course.assignment import Assignment
from grader.gradebook import recording
from grader.gradebook.enrolment import enrol
from grader.gradebook.lateness import Deadline
from grader.gradebook.schema import transaction
from grader.gradebook.standing import counted
from grader.gradebook.store import FILE, Gradebook, open_gradebook
from grader.lms.classes import Intake, read_class
from grader.lms.groups import Earlier
from grader.lms.roster import people, read_table
from grader.lms.sheets import Table
from grader.marking.fingerprint import fingerprint
from grader.marking.pool import MarkingPool
from grader.model import Submission, UsageError
from grader.reports.publish import publish, withdraw, writing
from grader.reports.statistics import can_be_settled, some
from grader.reports.summary import Scores, print_changes, print_summary, say, scores, terminal
from grader.staff.adjusting import CHOSEN
from grader.staff.settling import with_replacements
from grader.staff.verifying import warn_of_a_failing_solution

INTERRUPTED = 130


def grade_class(
    assignment: Assignment,
    paths: Sequence[Path],
    out: Path,
    *,
    jobs: int | None = None,
    roster: Path | None = None,
    scheduler: str | None = None,
    new_secret: bool = False,
) -> int:
    """Returns the exit code: 1 if the grader itself failed on one of these submissions."""
    console = terminal()
    table = read_table(roster) if roster else None
    private = [out, roster] if roster else [out]
    _check_folders(paths, out)
    assignment.warn_of_doubts()
    try:
        with _sole_run(out, console) as workspace, open_gradebook(out, create=True, thorough=True) as book:
            recording.check_assignment(book, assignment.name)
            if not new_secret:
                _check_secret(book, assignment)
            # A result lost to a power cut is marked again, so it need not wait for the disk.
            book.db.execute("PRAGMA synchronous = NORMAL")
            intake = _read(book, assignment, paths, workspace, table or book.roster(), private)
            sent = [each for each in intake.submissions if each.origin]
            say(console, f"Found {' and '.join(intake.sources)}: {_senders(sent)}.")
            for note in intake.notes:
                say(console, note, "yellow")
            contents = {each.student: recording.content(each) for each in intake.submissions}
            _name_replacements(console, book, sent, contents)
            before, waiting = _enrol(book, assignment, intake, table, contents)
            if unchanged := len({each.student for each in sent} - {each.student for each in waiting}):
                say(console, f"{unchanged:,} unchanged since the last run.")
            with MarkingPool(assignment, jobs, scheduler) as pool:
                pool.hide(*paths, *private)
                _mark(book, assignment, pool, waiting, contents)
                del intake, sent, waiting  # a large class's standings take their place in memory
                standings = publish(book, pool.map)
            print_summary(console, book, standings)
            print_changes(console, before, standings)
    except KeyboardInterrupt:
        say(console, "Stopped. What was marked is kept: run the same command to carry on.", "yellow")
        return INTERRUPTED
    say(console, f"Class page: {out / 'index.html'}   Reports: {out / 'feedback'}")
    if any(cell.status == "review" for each in standings if each.status == "review" for cell in each.cells):
        say(console, f"To mark what waits for a person: grader review {out}")
    if can_be_settled(standings):
        say(console, f"To decide a whole [group] at once: grader settle {out}")
    cells = (cell for each in standings if each.student in contents for cell in each.brief.cells)
    return int(any(cell.status == "grader-error" for cell in cells))


def _senders(sent: Sequence[Submission]) -> str:
    groups = {each.group for each in sent if each.group and each.group.shared}
    among = f", {sum(len(group.members) for group in groups):,} of them in {counted(len(groups), 'group')}"
    return counted(len(sent), "student") + (among if groups else "")


def _check_folders(paths: Sequence[Path], out: Path) -> None:
    for path in paths:
        if not path.exists():
            raise UsageError(f"There is no file or folder {path}.")
    if all(path.resolve() == out.resolve() for path in paths):
        raise UsageError(f"{out} holds the submissions. Choose another --out.")
    if not ((out / FILE).exists() or (out / "results").is_dir()):
        for name in ("grades.csv", "index.html"):
            if (out / name).exists():
                raise UsageError(
                    f"{out / name} would be overwritten, and no {FILE} is beside it. Choose another --out."
                )


def _check_secret(book: Gradebook, assignment: Assignment) -> None:
    assignment.variant_of("")  # a missing secret is one message, before anything is changed
    stored = book.setting("seal")
    if stored is None and book.setting("assignment"):  # a gradebook that kept none: its variants tell
        drawn = [each for each in book.standings() if each.brief.variant and not each.unmarked]
        changed = any(each.brief.variant != assignment.variant_of(each.student) for each in drawn)
    else:
        changed = stored not in (None, assignment.seal)
    if changed:
        raise UsageError(
            f"The course's secret is not the one that {book.folder} was graded with, so students would be "
            f"marked on other numbers. Nothing was changed. Restore {assignment.course / locate.SECRET_FILE} "
            f"(or check {locate.SECRET_VARIABLE}). If the change is meant, add --new-secret."
        )


@contextmanager
def _sole_run(out: Path, console: Console) -> Iterator[Path]:
    """Gives a workspace. It is inside `out`, so that what a killed run leaves is cleared by the next."""
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / ".grading.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(console, f"Another run is grading into {out}; waiting for it to finish.", "yellow")
        lock.acquire()
    workspace = out.resolve() / ".unpacked"
    try:
        shutil.rmtree(workspace, ignore_errors=True)
        yield workspace
    finally:
        shutil.rmtree(workspace, ignore_errors=True)
        lock.release()


def _read(
    book: Gradebook,
    assignment: Assignment,
    paths: Sequence[Path],
    workspace: Path,
    table: Table | None,
    private: Sequence[Path],
) -> Intake:
    known = {
        student: Earlier(record.origin, record.group, record.content)
        for student, record in recording.records(book).items()
        if record.origin
    }
    roster = people(table) if table else ()
    # The roster may lie among the submissions, also in a later run that does not name it.
    skip = [*private, *(path / table.file for path in paths if table)]
    intake = read_class(
        paths,
        workspace,
        assignment=assignment.name,
        roster=roster,
        known=known,
        chosen=book.setting(CHOSEN),
        skip=skip,
    )
    return replace(intake, submissions=with_replacements(book, intake.submissions))


def _name_replacements(
    console: Console, book: Gradebook, sent: Sequence[Submission], contents: Mapping[str, str]
) -> None:
    """Another section's ada.py or an older download would otherwise take a student's place unnoticed."""
    earlier = {student: record.content for student, record in recording.records(book).items() if record.sent}
    students = (submission.student for submission in sent)
    if replaced := [each for each in students if earlier.get(each, contents[each]) != contents[each]]:
        say(console, f"These files replace others that were graded before: {some(replaced, 20)}.", "yellow")


def _enrol(
    book: Gradebook, assignment: Assignment, intake: Intake, table: Table | None, contents: Mapping[str, str]
) -> tuple[dict[str, Scores], list[Submission]]:
    """The scores before this run, and who needs marking."""
    deadline = Deadline(assignment.due, ZoneInfo(assignment.config.time_zone), assignment.late)
    terms = (assignment.name, fingerprint(assignment), assignment.sheet(0), deadline)
    with writing(book.folder), transaction(book.db):
        earlier = book.standings() if book.setting("assignment") else []
        before = {standing.student: scores(standing) for standing in earlier if standing.fingerprint}
        recording.store_terms(book, *terms)
        book.store_setting("seal", assignment.seal)
        book.store_setting("notes", intake.notes)
        if table:
            book.store_setting("roster", asdict(table))
        waiting = enrol(book, intake.submissions, contents)
        if earlier and waiting:  # marking takes long, and the files must not outlive what they say
            withdraw(book, book.standings())
    return before, waiting


def _mark(
    book: Gradebook,
    assignment: Assignment,
    pool: MarkingPool,
    waiting: Sequence[Submission],
    contents: Mapping[str, str],
) -> None:
    if not waiting:
        return
    console = terminal(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    variants = {0}
    trial = warn_of_a_failing_solution if assignment.layout or assignment.origin else None
    # A group's work is marked once, under the id of whichever member comes first.
    alike: dict[object, list[Submission]] = defaultdict(list)
    for each in waiting:
        alike[(each.group, contents[each.student]) if each.group else each.student].append(each)
    members = {first.student: [first, *others] for first, *others in alike.values()}
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task("Marking", total=len(members))
        for done, result in enumerate(pool.mark([each[0] for each in members.values()], trial), 1):
            if result.variant not in variants:
                variants.add(result.variant)
                recording.store_sheet(book, result.variant, assignment.sheet(result.variant))
            with transaction(book.db):
                for each in members[result.student]:
                    recording.store_result(
                        book, replace(result, student=each.student), contents[each.student]
                    )
            progress.advance(task)
            if not console.is_terminal and done % max(100, len(members) // 10) == 0:
                say(console, f"Marked {done:,} of {len(members):,}.")
