"""Overrides, extensions and excusals from the command line, and the history of them all."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from grader.dates import read_time
from grader.gradebook import manual
from grader.gradebook.manual import Signature
from grader.gradebook.schema import transaction
from grader.gradebook.standing import Decision, figure
from grader.gradebook.store import Gradebook, login, open_gradebook
from grader.model import UsageError
from grader.reports.publish import publish
from grader.reports.statistics import some
from grader.reports.summary import say, terminal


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

    def change(book: Gradebook, by: Signature) -> None:
        with transaction(book.db):
            (standing,) = book.standings([student])
            decision = None
            if points != "auto":
                earlier = standing.marked.get(question)
                kept = earlier.mark.decision.comment if earlier else ""
                decision = Decision(_points(points), comment=kept if comment is None else comment)
            others = manual.alike(standing, question, book.standings()) if alike else []
            manual.set_marks(book, question, dict.fromkeys([student, *others]), decision, by)
        if alike:
            say(
                terminal(),
                f"With the same answer and mark: {some(others, len(others)) if others else 'nobody'}.",
            )

    _adjust(folder, student, reason, change)


def extend(folder: Path, student: str, until: str, reason: str) -> None:
    deadline = None if until == "none" else _deadline(until)
    _adjust(folder, student, reason, lambda book, by: manual.set_extension(book, student, deadline, by))


def excuse(folder: Path, student: str, excused: bool, reason: str) -> None:
    _adjust(folder, student, reason, lambda book, by: manual.set_excused(book, student, excused, by))


def print_history(folder: Path, student: str | None) -> None:
    console = terminal()
    with open_gradebook(folder) as book:
        changes = book.history(student)
    for each in changes:
        about = f"{each.student or 'everyone'} {each.question}".strip()
        say(console, f"{each.at}  {each.who}  {about}: {each.change}  ({each.why})")
    if not changes:
        say(console, "No mark has changed since it was first given.")


def _adjust(folder: Path, student: str, reason: str, change: Callable[[Gradebook, Signature], None]) -> None:
    with open_gradebook(folder, thorough=True) as book:
        book.row(student)
        (before,) = book.standings([student])
        change(book, Signature(login(), reason))
        after = next(standing for standing in publish(book) if standing.student == student)
    scores = f"{figure(before.score)} → {figure(after.score)} out of {figure(after.max_score)}"
    say(terminal(), f"{student}: {scores} ({after.status}).")


def _points(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise UsageError(f"{text!r} is not a score. Give a number such as 2.5, or auto.") from None


def _deadline(text: str) -> datetime:
    try:
        return read_time(text)
    except ValueError as error:
        raise UsageError(f"That is not a deadline: {error}. To withdraw an extension, write none.") from None
