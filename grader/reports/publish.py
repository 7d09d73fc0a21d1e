"""Writes an output folder's files from its gradebook: all that has changed, and nothing else."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from filelock import FileLock

from grader.gradebook.schema import transaction
from grader.gradebook.standing import Standing
from grader.gradebook.store import Gradebook
from grader.gradebook.tables import grade_rows
from grader.lms.sheets import csv_text
from grader.model import Result, Sheet
from grader.reports.class_page import render_class_page
from grader.reports.student import render_report

EXPORTS = "export"
Job = tuple[Path, Sheet, Standing, str]
Spread = Callable[[Callable[[Job], None], Iterable[Job]], Iterator[None]]


def writing(folder: Path) -> FileLock:
    return FileLock(folder.resolve() / ".writing.lock", is_singleton=True)


def publish(book: Gradebook, spread: Spread = map) -> list[Standing]:
    """Returns the standings that the files now show. `spread` is a `map` that may use other processes."""
    with writing(book.folder):
        standings = book.standings()
        _write_reports(book, withdraw(book, standings), spread)
    return standings


def withdraw(book: Gradebook, standings: Sequence[Standing]) -> list[tuple[Standing, str]]:
    """Leave no file that says other than `standings`, so that the run can be stopped at any moment.

    Returns those whose reports are to be written, each with its stamp.
    """
    folder = book.folder
    present = set()
    for name in ("feedback", "results"):
        (folder / name).mkdir(exist_ok=True)
        present |= {path.name for path in (folder / name).iterdir()}
    sheet_stamp = cache(lambda variant: hashlib.sha256(repr(book.sheet(variant)).encode()).hexdigest())
    stamped = [
        (each, _stamp(each, sheet_stamp(each.brief.variant))) for each in standings if not each.unmarked
    ]
    written = dict(book.db.execute("SELECT student, stamp FROM written"))
    fresh = {
        each.student
        for each, stamp in stamped
        if written.get(each.student) == stamp and {f"{each.student}.html", f"{each.student}.json"} <= present
    }
    if len(fresh) < len(standings) or written.keys() - fresh:
        _retire_exports(folder)
    for student in written.keys() - fresh:
        for path in _files(folder, student):
            path.unlink(missing_ok=True)
    _replace(folder / "grades.csv", [csv_text(grade_rows(book.sheet(), standings))])
    _replace(folder / "index.html", render_class_page(book, standings))
    stale = [(each, stamp) for each, stamp in stamped if each.student not in fresh]
    # A file is trusted only once it is whole, so a run that is killed while it writes one writes it again.
    with transaction(book.db):
        book.db.executemany(
            "DELETE FROM written WHERE student = ?", ((one,) for one in written.keys() - fresh)
        )
        book.db.executemany("INSERT INTO written VALUES (?, '')", ((each.student,) for each, _ in stale))
    return stale


def render(sheet: Sheet, standing: Standing, stored: str) -> tuple[str, str]:
    """One student's report and result file."""
    result = standing.final(Result.from_json(json.loads(stored)))
    report = render_report(
        sheet, result, name=standing.record.name, total=standing.score, notes=standing.notes
    )
    data = result.to_json()
    del data["staff"]
    data |= {
        "score": standing.score,
        "status": standing.status,
        "days_late": standing.days_late,
        "late_penalty": standing.penalty,
        "attempt": standing.record.attempt,
        "unused_files": standing.unused,
        "group": standing.record.group and standing.record.group.name,
    }
    return report, json.dumps(data)


def _files(folder: Path, student: str) -> tuple[Path, Path]:
    return folder / "feedback" / f"{student}.html", folder / "results" / f"{student}.json"


def _stamp(standing: Standing, sheet: str) -> str:
    return hashlib.sha256(f"{standing!r}{sheet}".encode()).hexdigest()[:32]


def _write_reports(book: Gradebook, stale: Sequence[tuple[Standing, str]], spread: Spread) -> None:
    sheet = cache(book.sheet)
    folder = book.folder.resolve()
    jobs = ((folder, sheet(each.brief.variant), each, book.result_text(each.student)) for each, _ in stale)
    written = zip(stale, spread(_write_report, jobs), strict=True)
    while batch := list(islice(written, 100)):
        with transaction(book.db):
            done = ((each.student, stamp) for (each, stamp), _ in batch)
            book.db.executemany("REPLACE INTO written VALUES (?, ?)", done)


def _write_report(job: Job) -> None:
    folder, sheet, standing, stored = job
    for path, text in zip(_files(folder, standing.student), render(sheet, standing, stored), strict=True):
        path.write_bytes(_encoded(text))


def _retire_exports(folder: Path) -> None:
    """Under a name that no LMS accepts, an export made before a change cannot be uploaded by mistake."""
    for path in (folder / EXPORTS).glob("*"):
        if path.suffix in (".csv", ".zip"):
            path.replace(path.with_name(f"{path.name}.outdated"))


def _encoded(text: str) -> bytes:
    """A student's string can hold half a surrogate pair, which is no character."""
    return text.encode("utf-8", "replace")


def _replace(path: Path, pieces: Iterable[str]) -> None:
    draft = path.with_name(f".{path.name}.draft")
    with draft.open("wb") as file:
        file.writelines(map(_encoded, pieces))
    draft.replace(path)
