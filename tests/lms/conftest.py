import csv
import io
import shutil
from zoneinfo import ZoneInfo

import pytest

from grader.gradebook import recording
from grader.gradebook.enrolment import enrol
from grader.gradebook.exports import export_grades
from grader.gradebook.lateness import Deadline
from grader.gradebook.store import open_gradebook
from grader.lms.classes import read_class
from grader.lms.roster import people, read_table
from grader.model import Prompt, Result, Sheet, Verdict
from grader.settings import LatePolicy
from tests.gradebook.made_up import write

SHEET = Sheet("hw", "hw", "", "", (Prompt("q", "number", "", "", 100),))


def score_of(submission):
    """No code is run: the work is worth the sum of the numbers in hw.py and points.csv."""
    texts = (path.read_text() for name, path in submission.files.items() if name in ("hw.py", "points.csv"))
    return sum(int(text.split()[0]) for text in texts)


@pytest.fixture
def exported(tmp_path):
    """exported(target, download, sheet) gives the export, its rows and what the intake said."""

    def exported(target, download, sheet, *, as_roster=True, **options):
        folder = tmp_path / "run"
        shutil.rmtree(folder, ignore_errors=True)
        table = read_table(write(folder / "sheet.csv", sheet))
        paths = [write(folder / "submissions.zip", download)]
        intake = read_class(
            paths, folder / "work", assignment="hw", roster=people(table) if as_roster else ()
        )
        with open_gradebook(folder, create=True) as book:
            book.db.execute("PRAGMA synchronous = OFF")
            recording.store_terms(book, "hw", "1", SHEET, Deadline(None, ZoneInfo("UTC"), LatePolicy()))
            contents = {each.student: recording.content(each) for each in intake.submissions}
            for each in enrol(book, intake.submissions, contents):
                verdict = Verdict("q", "partial" if each.files else "missing", score_of(each), 100)
                recording.store_result(book, Result("hw", each.student, (verdict,)), contents[each.student])
            export = export_grades(target, SHEET, book.standings(), table=table, **options)
        said = " ".join([*intake.notes, *export.notes, *export.left_out])
        return export, list(csv.DictReader(io.StringIO(export.text))), said

    return exported
