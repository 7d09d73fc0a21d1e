"""Decisions on work that could not be marked as it came: for a whole group at once, or with another file."""

from __future__ import annotations

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from grader.gradebook import manual, recording
from grader.gradebook.briefs import Cell
from grader.gradebook.manual import Signature
from grader.gradebook.schema import transaction
from grader.gradebook.standing import WAITING, Decision, Standing, counted
from grader.gradebook.store import Gradebook, login, nearest, open_gradebook
from grader.intake import archives
from grader.intake.uploads import read_one
from grader.marking.causes import DIFFERENCES, UNOPENED, cause_among
from grader.model import Submission, UsageError
from grader.reports.publish import publish, writing
from grader.reports.statistics import some
from grader.reports.summary import print_changes, say, scores, terminal
from grader.staff.adjusting import students_called

REPLACEMENTS = "replacements"
_ALL_UNOPENED, _OURS = "unopened", "grader-error"
_GROUPS = {**UNOPENED, **DIFFERENCES, _ALL_UNOPENED: "nothing could be marked", _OURS: "the grader failed"}


def _groups_of(cell: Cell) -> list[str]:
    if cell.status == _OURS:
        return [_OURS]
    cause = cause_among(cell.codes) if cell.status == "review" else ""
    return [cause, _ALL_UNOPENED] if cause in UNOPENED else [cause] if cause else []


def _members(standings: Sequence[Standing], *, settled: bool) -> dict[str, list[tuple[Standing, Cell]]]:
    """By group, the answers that still wait; or those that a person has settled."""
    groups = defaultdict(list)
    for standing in standings:
        for cell, now in zip(standing.brief.cells, standing.cells, strict=True):
            wanted = cell.id in standing.marked if settled else now.status in WAITING
            for group in _groups_of(cell) if wanted and not (standing.excused or standing.unmarked) else ():
                groups[group].append((standing, cell))
    return groups


def _students(members: Sequence[tuple[Standing, Cell]]) -> list[str]:
    return list(dict.fromkeys(standing.student for standing, _ in members))


def print_groups(folder: Path) -> None:
    console = terminal()
    with open_gradebook(folder) as book:
        groups = _members(book.standings(), settled=False)
    for group, members in sorted(groups.items()):
        who = some(_students(members), 20)
        say(console, f"{group}: {_GROUPS[group]}. {counted(len(members), 'answer')} of {who}.")
    if not groups:
        say(console, "Nothing waits here but what `grader review` is for.")


def _share(text: str) -> float | None:
    """Of each answer's points; None keeps what each has earned so far."""
    if text in ("keep", "auto"):
        return None
    percent = {"0": "0%", "full": "100%"}.get(text, text)
    if not re.fullmatch(r"\d+(\.\d+)?%", percent) or float(percent[:-1]) > 100:
        raise UsageError(f"{text!r} is not a decision. Give 0, full, a share such as 50%, keep, or auto.")
    return float(percent[:-1]) / 100


def settle(
    folder: Path, group: str, score: str, reason: str, comment: str, students: Collection[str] = ()
) -> None:
    """Give every answer that waits for this cause one share of its points. `auto` takes that back."""
    share, by = _share(score), Signature(login(), reason)
    if group not in _GROUPS:
        advice = nearest(group, list(_GROUPS)) or f" `grader settle {folder}` lists them."
        raise UsageError(f"There is no group {group!r}.{advice}")
    with open_gradebook(folder, thorough=True) as book:
        with transaction(book.db):
            for student in students:
                book.row(student)
            standings = book.standings(list(students) or None)
            if not (members := _members(standings, settled=score == "auto").get(group)):
                raise UsageError(f"No answer {'was settled' if score == 'auto' else 'waits'} under {group}.")
            for standing, cell in members:
                points = cell.score if share is None else round(share * cell.max_score, 4)
                decision = None if score == "auto" else Decision(points, comment=comment)
                manual.set_marks(book, cell.id, {standing.student: None}, decision, by)
        after = publish(book)
    console, done = terminal(), "Reopened" if score == "auto" else "Settled"
    say(console, f"{done} {counted(len(members), 'answer')} of {some(_students(members), 20)}.")
    print_changes(console, {standing.student: scores(standing) for standing in standings}, after)


def replace_files(folder: Path, student: str, path: Path | None, reason: str) -> None:
    """Have `path` marked in place of what the student sent, at the time that they sent it. None undoes it."""
    by = Signature(login(), reason)
    change = f"files replaced by {path.name}" if path else "replacement withdrawn"
    with open_gradebook(folder, thorough=True) as book, writing(folder):
        records = recording.records(book)
        students = students_called(book, student)
        if (group := records[students[0]].group) and group.shared:  # it is one piece of work
            students = [each for each in group.members if each in records and records[each].group == group]
        if not any(records[each].sent for each in students):
            raise UsageError(
                f"{student} sent nothing to replace. Give `grader grade` the file, named after them."
            )
        replaced = book.setting(REPLACEMENTS) or {}
        rows = {book.row(each): records[each] for each in students if records[each].sent}
        if path is None and not [row for row in rows if replaced.pop(str(row), None)]:
            raise UsageError(f"{student}'s files have not been replaced.")
        for row, record in rows.items():
            if path:
                _keep_copy(path, home := folder / REPLACEMENTS / str(row))
                earlier = replaced.get(str(row), {})
                upload = earlier["instead_of"] if earlier.get("is") == record.content else record.content
                stored = recording.content(Submission(student, _files_in(home)))
                replaced[str(row)] = {"instead_of": upload, "is": stored}
        with transaction(book.db):
            book.store_setting(REPLACEMENTS, replaced)
            if path:
                _lift_zeros(book, students, by)
            for row in rows:
                recording.await_marking(book, row)
                book.log(by.who, row, "", change, by.why)
        publish(book)
    say(terminal(), f"{', '.join(students)}: {change}. Run the same `grader grade` command again to mark it.")


def _lift_zeros(book: Gradebook, students: list[str], by: Signature) -> None:
    """A 0 for work that could not be opened says nothing of the file that replaces it."""
    for standing, cell in _members(book.standings(students), settled=True).get(_ALL_UNOPENED, ()):
        if standing.marked[cell.id].mark.decision.points == 0:
            manual.set_marks(book, cell.id, {standing.student: None}, None, by)


def _keep_copy(path: Path, home: Path) -> None:
    home.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=home.parent) as workspace:
        opened = read_one(path, Path(workspace, "unpacked"))
        if opened.refusal or not opened.files:
            raise UsageError(opened.refusal.message if opened.refusal else f"{path} holds no files.")
        draft = Path(workspace, "draft")
        for name, source in opened.files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, draft / name)
        shutil.rmtree(home, ignore_errors=True)
        draft.rename(home)


def _files_in(home: Path) -> dict[str, Path]:
    return {entry.name: entry.path for entry in archives.list_folder(home) if entry.path}


def with_replacements(book: Gradebook, submissions: Sequence[Submission]) -> list[Submission]:
    """A replacement holds for as long as the upload is the one that it replaced."""
    replaced = book.setting(REPLACEMENTS) or {}
    if not replaced:
        return list(submissions)
    origins = {str(book.row(one)): record.origin for one, record in recording.records(book).items()}
    rows = {origin.key: row for row, origin in origins.items() if origin and row in replaced}

    def current(submission: Submission) -> Submission:
        row = rows.get(submission.origin.key, "") if submission.origin else ""
        if row not in replaced or replaced[row]["instead_of"] != recording.content(submission):
            return submission
        if not (home := book.folder / REPLACEMENTS / row).is_dir():
            raise UsageError(
                f"{home}, which replaces {submission.student}'s files, is gone. "
                "Restore it, or run `grader replace` again."
            )
        unused = tuple(f"{name} (replaced by staff)" for name in submission.files)
        return replace(submission, files=_files_in(home), refusal=None, unused=unused)

    return [current(submission) for submission in submissions]
