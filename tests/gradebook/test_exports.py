from datetime import datetime

import pytest

from grader.gradebook import manual
from grader.gradebook.exports import export_grades
from grader.gradebook.standing import Decision
from grader.lms.roster import read_table
from grader.lms.sheets import inert
from grader.model import Identity, UsageError, Verdict
from tests.gradebook.made_up import BY, fill, sheet, slope, why, write

BLANK = [Verdict("slope", "missing", 0, 6), Verdict("why", "missing", 0, 4)]


def export(book, target, text=None, **options):
    table = read_table(write(book.folder / "sheet.csv", text)) if text else None
    return export_grades(target, book.sheet(), book.standings(), table=table, **options)


def included(*arguments, **options):
    return [standing.student for standing in export(*arguments, **options).included]


@pytest.fixture
def jane(book):
    identity = Identity(username="jd", accounts={"canvas": "1", "moodle": "7"})
    fill(book, {"jd": [slope(), why()]}, jd={"identity": identity, "name": "=Jane Doe"})
    manual.set_marks(book, "why", {"jd": None}, Decision(1.5), BY)
    return book


def test_unfinished_marks_are_left_out_and_named_unless_asked_for(book):
    failed = [Verdict("slope", "grader-error", 0, 6), BLANK[1]]
    fill(book, {"ada": [slope(), why()], "bob": failed, "cy": [slope(), BLANK[1]]})
    assert included(book, "csv") == ["cy"]
    assert list(export(book, "csv").left_out.values()) == [["ada"], ["bob"]]
    assert included(book, "csv", unfinished=True) == ["ada", "bob", "cy"]


def test_an_absence_is_no_zero_while_a_submission_matches_nobody(book):
    fill(book, {"ada": BLANK}, ada={"origin": None, "listed": True})
    assert included(book, "csv") == ["ada"]
    fill(book, {"adda": BLANK}, adda={"listed": False})
    assert included(book, "csv") == ["adda"]


def test_an_absence_is_no_zero_for_someone_with_an_extension(book):
    fill(book, {"ada": BLANK}, ada={"origin": None})
    manual.set_extension(book, "ada", datetime(2026, 9, 22), BY)
    assert (included(book, "csv"), included(book, "csv", unfinished=True)) == ([], ["ada"])


def test_a_score_out_of_an_earlier_maximum_is_never_exported(book):
    fill(book, {"ada": [slope(), why()]})
    fill(book, {"bob": [slope(), why(points=9)]}, paper=sheet(points=9), version="2")
    assert included(book, "csv", unfinished=True) == ["bob"]


def test_canvas_needs_no_sheet_and_marks_the_excused(jane):
    assert export(jane, "canvas").text.splitlines()[2] == "'=Jane Doe,1,,7.5"
    manual.set_excused(jane, "jd", True, BY)
    assert export(jane, "canvas").text.splitlines()[2].endswith(",EX")


def test_scores_are_scaled_to_a_translated_worksheet_and_take_its_decimal_comma(jane):
    header = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Geändert,Feedback als Kommentar"
    )
    done = export(jane, "moodle", f'{header}\nTeilnehmer/in7,Jane Doe,jd@x.edu,Abgegeben,,"25,00",-,- gut\n')
    assert done.text == f'{header}\nTeilnehmer/in7,Jane Doe,jd@x.edu,Abgegeben,"18,75","25,00",-,- gut\n'
    assert done.notes[0] == "Scores out of 10 were scaled to the sheet's 25."


def test_another_assignments_column_is_never_filled_by_guess(jane):
    text = 'Username,Quiz [Total Pts: 10 Score] |55,"HW [Total Pts: 1,000 Score] |56"\njd,3,\n'
    with pytest.raises(UsageError, match=r"no column named 'Homework 1'.*--column: Quiz"):
        export(jane, "blackboard", text)
    assert export(jane, "blackboard", text, column="quiz").text.splitlines()[1] == "jd,7.5"
    with pytest.raises(UsageError, match="1,000"):
        export(jane, "blackboard", text, column="HW")


def test_columns_may_be_moved_and_the_file_saved_with_semicolons(jane):
    moodle = export(jane, "moodle", "Maximum Grade;Identifier;Grade\n20;Participant 7;\n")
    assert moodle.text.splitlines()[1] == "20,Participant 7,15"
    blackboard = export(jane, "blackboard", "Homework 1 [Total Pts: 10 Score] |5;Username\n;jd\n")
    assert blackboard.text.splitlines()[1] == "jd,7.5"


def test_a_students_number_is_not_taken_for_someone_elses_canvas_id(book):
    fill(book, {"101": BLANK}, **{"101": {"name": "Ada Byron"}})
    assert included(book, "canvas", 'Student,ID,Section\n"Ho, Cy",101,A\n') == []


@pytest.mark.parametrize("target", ["moodle", "blackboard", "brightspace"])
def test_a_missing_sheet_is_asked_for(jane, target):
    with pytest.raises(UsageError, match="--sheet"):
        export(jane, target)


@pytest.mark.parametrize("text", ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", " =1"])
def test_a_formula_is_made_text(text):
    assert inert(text) == f"'{text}"
