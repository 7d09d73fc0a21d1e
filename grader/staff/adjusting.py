"""Overrides, extensions and excusals from the command line, and the history of them all."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from operator import attrgetter
from pathlib import Path

from grader.dates import read_time
from grader.gradebook import manual
from grader.gradebook.manual import Signature
from grader.gradebook.recording import records
from grader.gradebook.schema import transaction
from grader.gradebook.standing import Decision, Standing, score_text
from grader.gradebook.store import Gradebook, login, nearest, open_gradebook
from grader.model import UsageError
from grader.reports.publish import publish
from grader.reports.statistics import some
from grader.reports.summary import say, terminal

CHOSEN = "chosen"  # the setting that says, by group, whose work counts
_GROUP = "group:"


def override(
    folder: Path,
    student: str,
    question: str,
    points: str,
    reason: str,
    comment: str | None,
    *,
    alike: bool = False,
) -> None:
    """`alike` reaches everyone who gave the same answer and has the same mark."""

    def change(book: Gradebook, standing: Standing, by: Signature) -> None:
        decision = None
        if points != "auto":
            earlier = standing.marked.get(question)
            kept = earlier.mark.decision.comment if earlier else ""
            decision = Decision(_points(points), comment=kept if comment is None else comment)
        if standing.student != student and (group := standing.record.group) and not group.shared:
            raise UsageError(
                f"{group.name} has no one piece of work. Name a student, or see `grader choose`."
            )
        others = manual.alike(standing, question, book.standings()) if alike else []
        manual.set_marks(book, question, dict.fromkeys([standing.student, *others]), decision, by)
        if others:
            say(terminal(), f"With the same answer and mark: {some(others, len(others))}.")

    _adjust(folder, student, reason, change)


def extend(folder: Path, student: str, until: str, reason: str) -> None:
    deadline = None if until == "none" else _deadline(until)
    _adjust(
        folder, student, reason, lambda book, each, by: manual.set_extension(book, each.student, deadline, by)
    )


def excuse(folder: Path, student: str, excused: bool, reason: str) -> None:
    _adjust(
        folder, student, reason, lambda book, each, by: manual.set_excused(book, each.student, excused, by)
    )


def choose(folder: Path, student: str, reason: str, *, undo: bool = False) -> None:
    """Have what `student` handed in count for their whole group."""
    by = Signature(login(), reason)
    with open_gradebook(folder, thorough=True) as book, transaction(book.db):
        row, record = book.row(student), records(book)[student]
        if not record.group:
            raise UsageError(f"{student} is in no group.")
        chosen, name = book.setting(CHOSEN) or {}, record.group.name
        if undo and not chosen.pop(name, None):
            raise UsageError(f"Nobody's work has been chosen for {name}.")
        if not undo:
            if not record.sent:
                raise UsageError(f"{student} handed in nothing. Name the member whose work counts.")
            chosen[name] = student
        book.store_setting(CHOSEN, chosen)
        change = f"no work is chosen for {name}" if undo else f"their work counts for {name}"
        book.log(by.who, row, "", change, by.why)
    say(terminal(), f"{student}: {change}. Run `grader grade` again, with that work among its paths.")


def students_called(book: Gradebook, name: str) -> list[str]:
    """One student, or all of a group. An id comes before a group of that name, which is `group:NAME`."""
    everyone = records(book)
    wanted = name.removeprefix(_GROUP).casefold()
    members = [
        each for each, record in everyone.items() if record.group and record.group.name.casefold() == wanted
    ]
    if name in everyone:
        return [name]
    if not members:
        names = [*everyone, *{record.group.name for record in everyone.values() if record.group}]
        raise UsageError(f"There is no student or group {name!r} in {book.folder}.{nearest(name, names)}")
    return sorted(members)


def print_history(folder: Path, student: str | None) -> None:
    console = terminal()
    with open_gradebook(folder) as book:
        students = [None] if student is None else students_called(book, student)
        histories = [book.history(each) for each in students]
    first = histories[0]  # each has the changes that reached everybody
    changes = sorted(
        [*first, *(one for own in histories[1:] for one in own if one.student)], key=attrgetter("at")
    )
    for each in changes:
        about = f"{each.student or 'everyone'} {each.question}".strip()
        say(console, f"{each.at}  {each.who}  {about}: {each.change}  ({each.why})")
    if not changes:
        say(console, "No mark has changed since it was first given.")


def _adjust(
    folder: Path, name: str, reason: str, change: Callable[[Gradebook, Standing, Signature], None]
) -> None:
    with open_gradebook(folder, thorough=True) as book:
        with transaction(book.db):
            before = {each.student: each for each in book.standings(students_called(book, name))}
            by = Signature(login(), reason)
            for standing in before.values():
                change(book, standing, by)
        after = [standing for standing in publish(book) if standing.student in before]
    console = terminal()
    for each in after:
        moved = f"{score_text(before[each.student].score)} → {score_text(each.score)}"
        say(console, f"{each.student}: {moved} out of {score_text(each.max_score)} ({each.status}).")
        if each.student == name and (group := each.record.group) and group.shared:
            say(console, f"That is for {name} alone. To reach the whole group, name '{_GROUP}{group.name}'.")


def _points(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise UsageError(f"{text!r} is not a score. Give a number such as 2.5, or auto.") from None


def _deadline(text: str) -> datetime:
    try:
        return read_time(text)
    except ValueError as error:
        raise UsageError(f"That is not a deadline: {error}. To withdraw an extension, write none.") from None
