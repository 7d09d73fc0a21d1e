"""From each LMS's download to its import file. The deadline is 20 September at 23:59, and a day costs 1."""

import zipfile

import nbformat
import pytest

from grader.course.assignment import load
from grader.staff import adjusting
from grader.staff.exporting import export_class
from grader.staff.grading import grade_class
from tests.gradebook.made_up import FOUR, RIGHT, SIX, course, read_csv, write, zipped


@pytest.fixture
def round_trip(tmp_path):
    def round_trip(target, download, sheet=None):
        roster = sheet and write(tmp_path / "sheet.csv", sheet)
        paths = [write(tmp_path / "download.zip", download)]
        assert grade_class(load(str(course(tmp_path))), paths, tmp_path / "out", jobs=1, roster=roster) == 0
        export_class(tmp_path / "out", target)
        return read_csv(tmp_path / f"out/export/{'grades' if target == 'csv' else target}.csv")

    return round_trip


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_canvas(round_trip, tmp_path):
    notebook = nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(RIGHT)]))
    download = {
        "doejane_101_5001_hw-1.ipynb": notebook,
        "doejane_LATE_102_5002_hw.py": "from helper import slope, offset\n",
        "doejane_LATE_102_5003_helper-2.py": SIX,
        "núñezjosé_103_5004_hw.zip": zipped({"hw/hw.py": FOUR}),
    }
    sheet = (
        "\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Quiz (8),Homework 1 (9),Current Score\n"
        "    Points Possible,,,,,5.00,20.00,(read only)\n"
        '"Doe, Jane",101,001,jd1,A,5,,\n"Doe, Jane",102,002,jd2,B,4,,\n'
        '"Núñez, José",103,003,jn,A,3,,\n"Ho, Cy",104,004,cy,A,,,\n"Student, Test",999,,9f8e,A,,,\n'
    )
    assert round_trip("canvas", download, sheet) == [
        ["Student", "ID", "Section", "Homework 1 (9)"],
        ["    Points Possible", "", "", "20.00"],
        ["Ho, Cy", "104", "A", "0"],
        ["Doe, Jane", "101", "A", "20"],
        ["Doe, Jane", "102", "B", "10"],
        ["Núñez, José", "103", "A", "8"],
    ]
    returned = members(tmp_path / "out/export/canvas-feedback.zip")
    assert len(returned) == 3
    assert returned.keys() <= download.keys()
    feedback = nbformat.reads(returned["doejane_101_5001_hw-1.ipynb"].decode(), 4)
    nbformat.validate(feedback)
    assert "10 / 10" in feedback.cells[0].source
    (module,) = (data.decode() for name, data in returned.items() if name.endswith(".py"))
    assert "Flagged late" in module
    assert all(line.startswith("#") for line in module.splitlines())


def test_moodle(round_trip, tmp_path):
    download = {
        "Jane Doe_7_assignsubmission_file/hw.py": RIGHT,
        "Jane Doe_8_assignsubmission_file/hw.py": SIX,
        "José Núñez_9_assignsubmission_file/hw.py": FOUR,
    }
    sheet = (
        '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",'
        '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
        'Participant 7,"Jane Doe",a@x.edu,Submitted,,10.00,Yes,"Sunday, 20 September 2026, 11:05 PM",-,Kept\n'
        'Participant 8,"Jane Doe",b@x.edu,Submitted,,10.00,Yes,"Tuesday, 22 September 2026, 1:05 AM",-,\n'
        'Participant 9,"José Núñez",c@x.edu,Submitted,,10.00,Yes,"Sunday, 20 September 2026, 1:05 PM",-,\n'
    )
    assert [(row[0], row[4], *row[-2:]) for row in round_trip("moodle", download, sheet)] == [
        ("Identifier", "Grade", "Last modified (grade)", "Feedback comments"),
        ("Participant 7", "10", "-", "Kept"),
        ("Participant 8", "4", "-", ""),
        ("Participant 9", "4", "-", ""),
    ]
    returned = members(tmp_path / "out/export/moodle-feedback.zip")
    assert list(returned) == [name.replace("hw.py", "feedback.html") for name in download]
    assert b"2 days late" in returned["Jane Doe_8_assignsubmission_file/feedback.html"]


def test_blackboard(round_trip, tmp_path):
    download = {
        "Homework 1_jd1_attempt_2026-09-19-10-00-00_hw.py": FOUR,
        "Homework 1_jd1_attempt_2026-09-20-23-59-00_hw.py": RIGHT,
        "Homework 1_jd1_attempt_2026-09-20-23-59-00.txt": "Name: Jane Doe (jd1)\n",
        "Homework 1_jd2_attempt_2026-09-21-00-10-00_hw.py": SIX,
        "Homework 1_j_n_attempt_2026-09-20-10-00-00_tarea número 1.py": FOUR,
    }
    column = "Homework 1 [Total Pts: 10 Score] |56"
    sheet = (
        f'\ufeff"Last Name","First Name","Username","Quiz [Total Pts: 5 Score] |55","{column}"\n'
        "Doe,Jane,jd1,5,Needs Grading\nDoe,Jane,jd2,4,Needs Grading\nNúñez,José,j_n,3,Needs Grading\n"
    )
    assert round_trip("blackboard", download, sheet) == [
        ["Last Name", "First Name", "Username", column],
        ["Núñez", "José", "j_n", "4"],
        ["Doe", "Jane", "jd1", "10"],
        ["Doe", "Jane", "jd2", "5"],
    ]
    adjusting.extend(tmp_path / "out", "jd2", "2026-09-21", "ill")
    export_class(tmp_path / "out", "blackboard")
    assert read_csv(tmp_path / "out/export/blackboard.csv")[-1][-1] == "6"


def test_brightspace_namesakes_wait_until_the_roster_tells_them_apart(round_trip, capsys):
    download = {
        "11-678 - Jane Doe - Sep 20, 2026 105 PM/hw.py": RIGHT,
        "12-678 - Jane Doe - Sep 20, 2026 106 PM/hw.py": SIX,
        "13-678 - José Núñez - Sep 20, 2026 1105 AM/hw.py": RIGHT,
        "13-678 - José Núñez - Sep 21, 2026 105 PM/hw.py": FOUR,
        "index.html": "<html></html>",
    }
    rows = [
        "OrgDefinedId,Last Name,First Name,"
        "Homework 1 Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator",
        "#001,Doe,Jane,,#",
        "#002,Doe,Jane,,#",
        "#003,Núñez,José,,#",
    ]
    header = ["OrgDefinedId", "Homework 1 Points Grade", "End-of-Line Indicator"]
    assert round_trip("brightspace", download, "\n".join(rows)) == [header, ["#003", "3", "#"]]
    assert "certainly theirs: Jane-Doe_11, Jane-Doe_12" in capsys.readouterr().out

    sheet = "\n".join(f"{row},{id}" for row, id in zip(rows, ["Brightspace ID", 12, 11, ""], strict=True))
    assert round_trip("brightspace", download, sheet)[1:] == [
        ["#001", "6", "#"],
        ["#002", "10", "#"],
        ["#003", "3", "#"],
    ]


def test_gradescope(round_trip):
    people = [("Jane Doe", "a", "21 03:58"), ("Jane Doe", "b", "21 04:00"), ("José Núñez", "c", "19 12:00")]
    metadata = "".join(
        f"submission_{n}:\n  :submitters:\n  - :name: {name}\n    :email: {user}@x.edu\n    :sid: '00{n}'\n"
        f"  :created_at: 2026-09-{time}:00.000000000 Z\n"
        for n, (name, user, time) in enumerate(people)
    )
    download = {f"export/submission_{n}/hw.py": code for n, code in enumerate([RIGHT, SIX, FOUR])}
    assert round_trip("csv", {**download, "export/submission_metadata.yml": metadata})[1:] == [
        ["a@x.edu", "Jane Doe", "000", "a@x.edu", "10", "10", "graded", "0", "0"],
        ["b@x.edu", "Jane Doe", "001", "b@x.edu", "5", "10", "graded", "1", "1"],
        ["c@x.edu", "José Núñez", "002", "c@x.edu", "4", "10", "graded", "0", "0"],
    ]


def test_nbgrader(round_trip):
    download = {
        "submitted/josé/tiny/hw.py": RIGHT,
        "submitted/josé/tiny/timestamp.txt": "2026-09-22 09:02:24.791359 UTC",
    }
    assert round_trip("csv", download)[1] == ["josé", "", "", "", "8", "10", "graded", "2", "2"]
