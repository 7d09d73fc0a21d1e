from datetime import datetime

import pytest

from grader.lms.roster import read_roster
from grader.model import UsageError
from tests.gradebook.made_up import write

CLEAN = "id,name,email\n007,José Núñez,jn@x.edu\n008,Jane Doe,jd@x.edu\n"


@pytest.fixture
def read(tmp_path):
    return lambda content: read_roster(write(tmp_path / "roster.csv", content))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Class list, autumn\n,,\n" + CLEAN.replace("\n", ",\n\n,,,\n"),
        CLEAN.replace("id,name,email", "Student ID,FULL NAME,E-mail"),
        CLEAN.replace("007", '="007"').replace("008", "'008"),
        CLEAN + CLEAN,
        CLEAN + "Total,2,\n",
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        "Last name,First name,ID\nNúñez,José,007\nDoe,Jane,008",
    ],
)
def test_a_roster_as_spreadsheets_save_it(read, text):
    assert [(each.student, each.name) for each in read(text)] == [("007", "José Núñez"), ("008", "Jane Doe")]


def test_a_single_column_of_ids(read):
    assert [each.student for each in read("student\nada\nbob\n")] == ["ada", "bob"]


def test_canvas_rows_that_are_not_people_are_skipped(read):
    (jane,) = read(
        "Student,ID,SIS User ID,SIS Login ID,Section,HW (1)\n"
        ",,,,,Manual Posting\n    Points Possible,,,,,10\n"
        '"Doe, Jane",123,007,jdoe,A,\n"Student, Test",999,,9f8e,A,\n'
    )
    assert (jane.student, jane.name, jane.identity.accounts["canvas"]) == ("jdoe", "Doe, Jane", "123")


def test_a_moodle_worksheet_gives_the_time_of_submission(read):
    (jane,) = read(
        'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (submission)"\n'
        'Participant 7,"Jane Doe",jd@x.edu,Submitted,,10.00,"Sunday, 20 September 2026, 1:05 PM"\n'
    )
    assert (jane.identity.accounts["moodle"], jane.submitted_at) == ("7", datetime(2026, 9, 20, 13, 5))


def test_a_translated_moodle_worksheet(read):
    (jane,) = read(
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in7,Jane Doe,jd@x.edu,Abgegeben,,"10,00",-\n'
    )
    assert (jane.student, jane.name, jane.identity.accounts["moodle"]) == ("jd@x.edu", "Jane Doe", "7")


def test_a_wide_roster_with_numbered_usernames_is_not_a_moodle_worksheet(read):
    (ada,) = read("id,year,name,a,b,c,d\ns001,2,Ada Byron,1,1,1,1\n")
    assert (ada.student, ada.name) == ("s001", "Ada Byron")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04 cut short", "not a workbook"),
        ("id,group\n7,A\n7,B\n", "lines 2 and 3: '7' is in two groups"),
        ("007,Jane Doe\n", "no header row"),
        ("id,name\n", "lists no students"),
        ("id,name\n7,Jane Doe\n7,Cy Ho\n", "lines 2 and 3: both are '7'"),
        ("name\nJane Doe\nJane Doe\n", "an id of their own"),
        ("name,id\nDoe, Jane,7\n", "line 2: 3 cells under 2 headings"),
        ('id,name\n7,"Jane Doe\n8,Cy Ho\n', "quote"),
        ("id,name\n1.23457E+11,Jane Doe\n", "rounded an id"),
        ("id,submitted at\n7,01/02/2026\n", "line 2: cannot be sure of the time"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(UsageError, match=cause):
        read(content)
