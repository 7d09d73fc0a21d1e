"""Work that could not be opened waits for a person, who settles it in groups or replaces it."""

import pytest

from grader.course.assignment import load
from grader.model import UsageError
from grader.staff import settling
from grader.staff.exporting import export_class
from grader.staff.grading import grade_class
from tests.gradebook.made_up import RIGHT, SIX, course, read_csv, write

CLASS = {
    "ada.py": RIGHT,
    "bob.ipynb": '{"cells": [',
    "cy.pdf": "%PDF-1.7",
    "di.ipynb": "<!DOCTYPE html><title>Sign in</title>",
    "ed.py": "slope = ...\noffset = ...",
    "flo.py": "import my_utils\nslope = my_utils.slope\noffset = 99",
}


@pytest.fixture
def grade(tmp_path):
    assignment = load(str(course(tmp_path / "course")))
    write(tmp_path / "class", CLASS)

    def run():
        grade_class(assignment, [tmp_path / "class"], tmp_path / "out", jobs=1)

    run()
    return run


def totals(folder):
    return {row[0]: (row[1], row[3]) for row in read_csv(folder / "out/grades.csv")[1:]}


def test_unopened_work_is_named_and_stays_out_of_exports(capsys, grade, tmp_path):
    said, page = " ".join(capsys.readouterr().out.split()), (tmp_path / "out/index.html").read_text()
    for words in ("cut short", "PDF", "untouched starter", "own file"):
        assert words in said and words in page
    assert "install" not in said
    export_class(tmp_path / "out", "csv")
    (exported,) = (tmp_path / "out/export").glob("*.csv")
    assert [row[0] for row in read_csv(exported)[1:]] == ["ada"]


def test_a_group_is_settled_at_once_and_can_be_reopened(grade, tmp_path):
    settling.settle(tmp_path / "out", "wrong-file-type", "50%", "late upload fault", "")
    settling.settle(tmp_path / "out", "missing-package", "full", "seen it run", "")
    found = totals(tmp_path)
    assert (found["cy"], found["di"], found["flo"]) == (("5", "graded"), ("5", "graded"), ("6", "graded"))
    assert found["bob"] == found["ed"] == ("0", "review")
    settling.settle(tmp_path / "out", "wrong-file-type", "auto", "too generous", "")
    assert totals(tmp_path)["cy"] == ("0", "review")
    with pytest.raises(UsageError, match="not a decision"):
        settling.settle(tmp_path / "out", "unopened", "150%", "why", "")


def test_a_replacement_holds_until_the_student_sends_something_else(grade, tmp_path):
    settling.replace_files(tmp_path / "out", "bob", write(tmp_path / "mail/hw.py", RIGHT), "sent by mail")
    grade()
    assert totals(tmp_path)["bob"] == ("10", "graded")
    (tmp_path / "class/bob.ipynb").unlink()
    write(tmp_path / "class/bob.py", SIX)
    grade()
    assert totals(tmp_path)["bob"] == ("6", "graded")


@pytest.mark.parametrize(("settled", "total"), [("0", ("10", "graded")), ("50%", ("5", "review"))])
def test_a_replacement_lifts_only_a_zero_for_unopened_work(grade, tmp_path, settled, total):
    settling.settle(tmp_path / "out", "unopened", settled, "no reply", "")
    settling.replace_files(tmp_path / "out", "bob", write(tmp_path / "mail/hw.py", RIGHT), "sent by mail")
    grade()
    assert totals(tmp_path)["bob"] == total
    assert totals(tmp_path)["cy"][1] == "graded"
