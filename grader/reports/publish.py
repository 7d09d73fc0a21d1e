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
from grader.gradebook.tables import csv_text, grade_rows
from grader.model import Result, Sheet
from grader.reports.class_page import render_class_page
from grader.reports.student import render_report

EXPORTS = "export"
Job = tuple[Sheet, Standing, str]
Spread = Callable[[Callable[[Job], tuple[str, str]], Iterable[Job]], Iterator[tuple[str, str]]]


def writing(folder: Path) -> FileLock:
    return FileLock(folder.resolve() / ".writing.lock", is_singleton=True)


def publish(book: Gradebook, spread: Spread = map) -> list[Standing]:
    """Returns the standings that the files now show. `spread` is a `map` that may use other processes."""
    with writing(book.folder):
        standings = book.standings()
        _replace(book.folder / "grades.csv", csv_text(grade_rows(book.sheet(), standings)))
        _write_reports(book, standings, spread)
        _replace(book.folder / "index.html", render_class_page(book, standings))
    return standings


def render(job: Job) -> tuple[str, str]:
    """One student's report and result file."""
    sheet, standing, stored = job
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
    }
    return report, json.dumps(data)


def _files(folder: Path, student: str) -> tuple[Path, Path]:
    return folder / "feedback" / f"{student}.html", folder / "results" / f"{student}.json"


def _stamp(standing: Standing, sheet: str) -> str:
    return hashlib.sha256(f"{standing!r}{sheet}".encode()).hexdigest()[:32]


def _write_reports(book: Gradebook, standings: Sequence[Standing], spread: Spread) -> None:
    folder = book.folder
    present = set()
    for name in ("feedback", "results"):
        (folder / name).mkdir(exist_ok=True)
        present |= {path.name for path in (folder / name).iterdir()}
    sheet = cache(book.sheet)
    sheet_stamp = cache(lambda variant: hashlib.sha256(repr(sheet(variant)).encode()).hexdigest())
    stamps = {
        each.student: _stamp(each, sheet_stamp(each.brief.variant)) for each in standings if each.fingerprint
    }
    written = dict(book.db.execute("SELECT student, stamp FROM written"))
    stale = [
        each
        for each in standings
        if each.fingerprint
        and not (
            written.get(each.student) == stamps[each.student]
            and {f"{each.student}.html", f"{each.student}.json"} <= present
        )
    ]
    gone = written.keys() - stamps.keys()
    if not (stale or gone):
        return
    _retire_exports(folder)
    for student in gone:
        for path in _files(folder, student):
            path.unlink(missing_ok=True)
    # A file is trusted only once it is whole, so a run that is killed here writes it again.
    with transaction(book.db):
        book.db.executemany("DELETE FROM written WHERE student = ?", ((student,) for student in gone))
        book.db.executemany("REPLACE INTO written VALUES (?, '')", ((each.student,) for each in stale))
    jobs = ((sheet(each.brief.variant), each, book.result_text(each.student)) for each in stale)
    rendered = zip(stale, spread(render, jobs), strict=True)
    while batch := list(islice(rendered, 100)):
        for standing, texts in batch:
            for path, text in zip(_files(folder, standing.student), texts, strict=True):
                path.write_bytes(_encoded(text))
        with transaction(book.db):
            done = ((each.student, stamps[each.student]) for each, _ in batch)
            book.db.executemany("REPLACE INTO written VALUES (?, ?)", done)


def _retire_exports(folder: Path) -> None:
    """Under a name that no LMS accepts, an export made before a change cannot be uploaded by mistake."""
    for path in (folder / EXPORTS).glob("*"):
        if path.suffix in (".csv", ".zip"):
            path.replace(path.with_name(f"{path.name}.outdated"))


def _encoded(text: str) -> bytes:
    """A student's string can hold half a surrogate pair, which is no character."""
    return text.encode("utf-8", "replace")


def _replace(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(_encoded(text))
    draft.replace(path)
