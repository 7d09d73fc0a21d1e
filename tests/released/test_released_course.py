"""course-0.1.0.zip was written by the first release, and is never written again.

It is what `grader init` and `grader new extra` made, with a deadline, a late policy and a made-up secret.
Two made-up classes were graded, adjusted and exported in it. The wheel and the HTML pages are left out.
"""

import json
import zipfile
from pathlib import Path

import pytest

from grader.course.assignment import load
from grader.gradebook.store import open_gradebook
from grader.staff.exporting import export_class
from grader.staff.grading import grade_class


@pytest.fixture
def course(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("course-0.1.0.zip")) as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_it_still_passes_verify(course, cli):
    done = cli("verify", cwd=course)
    assert (done.returncode, done.stdout.count("✓")) == (0, 5), done.stdout + done.stderr


def written(out, lms):
    with zipfile.ZipFile(out / f"export/{lms}-feedback.zip") as archive:
        return (out / "grades.csv").read_text(), (out / f"export/{lms}.csv").read_text(), archive.namelist()


def holds(now, then):
    """Whether JSON has all that it had. It may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize(
    ("lms", "reasons"), [("canvas", ["regrade", "ill", "joined late"]), ("moodle", ["regrade"])]
)
def test_its_gradebook_opens_whole_and_can_be_graded_again(course, lms, reasons):
    out = course / "grades" / lms
    files = written(out, lms)
    results = {path: json.loads(path.read_text()) for path in (out / "results").iterdir()}
    export_class(out, lms, unfinished=True)
    assert written(out, lms) == files
    for path, then in results.items():
        now = json.loads(path.read_text())
        for old, new in zip(then["questions"], now["questions"], strict=True):
            if new["evidence"] == "marker":  # a person's comment takes the place of the checker's objections
                assert holds(new["findings"][0], old.pop("findings")[0])
                del old["evidence"]
        assert holds(now, then), path.name
        assert (out / "feedback" / f"{path.stem}.html").is_file()
    with open_gradebook(out) as book:
        assert [change.why for change in book.history()] == reasons

    assert grade_class(load(str(course / "assignments/dual")), [course / f"{lms}.zip"], out, jobs=1) == 0
    export_class(out, lms, unfinished=True)
    assert written(out, lms) == files
