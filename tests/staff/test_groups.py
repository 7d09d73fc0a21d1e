"""Group work from the download to the export. The deadline is 20 September at 23:59, and a day costs 1."""

import json
import zipfile

import pytest

from grader.course.assignment import load
from grader.gradebook.store import open_gradebook
from grader.marking.submission import AutoMarker
from grader.model import UsageError
from grader.reports.review.groups import question_view
from grader.staff import adjusting, settling
from grader.staff.exporting import export_class
from grader.staff.grading import grade_class
from tests.gradebook.made_up import ASSIGNMENT, FOUR, RIGHT, SIX, WRITTEN, course, read_csv, write

ROSTER = (
    "student,name,group\nada,Ada Abara,Red\nben,Ben Brill,red\ncy,Cy Cruz,Red\ndi,Di Dunn,-\ned,Ed Eze,-\n"
)
CANVAS = 'Student,ID,SIS Login ID,Section\n"Abara, Ada",101,ada,A\n"Brill, Ben",102,ben,A\n'


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def grade(tmp_path, out):
    """Each call grades a new folder, and gives everyone's score and status."""
    runs = iter(range(99))

    def grade(files, roster=ROSTER, text=ASSIGNMENT):
        paths = [write(tmp_path / f"run-{next(runs)}", files)]
        listed = roster and write(tmp_path / "roster.csv", roster)
        assert grade_class(load(str(course(tmp_path, text))), paths, out, jobs=1, roster=listed) == 0
        return totals(out)

    return grade


def totals(out):
    return {row[0]: f"{row[1]} {row[3]}" for row in read_csv(out / "grades.csv")[1:]}


def exported(out, **options):
    export_class(out, "csv", **options)
    return {row[0]: row[4] for row in read_csv(out / "export/grades.csv")[1:]}


@pytest.mark.parametrize("file", ["ben.py", "RED.py"])
def test_a_groups_work_is_marked_and_reviewed_once_and_reaches_every_member(grade, out, monkeypatch, file):
    marked, mark = [], AutoMarker.mark
    monkeypatch.setattr(
        AutoMarker, "mark", lambda self, upload: marked.append(upload.files) or mark(self, upload)
    )
    found = grade({file: SIX + "why = 'It is convex.'", "di.py": FOUR}, text=ASSIGNMENT + WRITTEN)
    assert found == dict.fromkeys(["ada", "ben", "cy"], "6 review") | {"di": "4 graded", "ed": "0 missing"}
    assert sum(map(bool, marked)) == 2
    assert "your group, Red" in (out / "feedback/cy.html").read_text()
    assert json.loads((out / "results/cy.json").read_text())["student"] == "cy"
    with open_gradebook(out) as book:
        waiting = [each for each in question_view(book, "why", book.standings())["groups"] if each["waiting"]]
    assert [len(each["students"]) for each in waiting] == [3]


def test_an_override_or_an_extension_reaches_the_group_or_one_member(grade, out):
    grade({"ada.py": SIX}, "student,group,submitted at\nada,7,2026-09-22 10:00\nben,7,\n7,,\n")
    adjusting.override(out, "group:7", "offset", "2", "right method", None)
    adjusting.extend(out, "ben", "2026-09-22", "ill")
    assert totals(out) == {"7": "0 missing", "ada": "6 graded", "ben": "8 graded"}
    adjusting.extend(out, "group:7", "2026-09-22", "the server was down")
    adjusting.override(out, "ada", "slope", "1", "took no part", None)
    adjusting.excuse(out, "7", True, "an id comes before a group's name")
    assert totals(out) == {"7": " excused", "ada": "3 graded", "ben": "8 graded"}


def test_two_members_who_both_hand_in_wait_until_staff_choose(grade, out, capsys):
    files = {"ada.py": SIX, "ben.py": RIGHT}
    found = grade(files)
    assert [found[each] for each in ("ada", "ben", "cy")] == ["6 review", "10 review", "0 missing"]
    for said in (capsys.readouterr().out, (out / "index.html").read_text()):
        assert "In Red, ada and ben handed in different work" in said
    assert exported(out).keys() == {"di", "ed"}
    assert exported(out, unfinished=True).keys() == {"ada", "ben", "di", "ed"}
    with pytest.raises(UsageError, match="no one piece of work"):
        adjusting.override(out, "Red", "slope", "1", "why", None)
    adjusting.choose(out, "ben", "the final version")
    assert set(grade(files).values()) == {"10 graded", "0 missing"}
    assert exported(out) == {"ada": "10", "ben": "10", "cy": "10", "di": "0", "ed": "0"}
    adjusting.choose(out, "ben", "asked again", undo=True)
    assert grade(files) == found


@pytest.mark.parametrize("other", [{"ben.py": SIX}, {"ben.txt": "See Ada's."}])
def test_the_same_files_or_a_note_from_a_partner_are_no_rival(grade, capsys, other):
    assert grade({"ada.py": SIX, **other})["ben"] == "6 graded"
    assert "ada and ben each handed in" in capsys.readouterr().out


def test_a_partners_later_file_does_not_displace_a_members_own_work(grade, out):
    grade({"ada.py": RIGHT})
    found = grade({"ben.py": FOUR})
    assert [found[each] for each in ("ada", "ben", "cy")] == ["10 review", "4 review", "10 review"]
    assert grade({"di.py": SIX}) == found | {"di": "6 graded"}


def test_a_groups_history_is_that_of_all_its_members(grade, out, capsys):
    grade({"ada.py": SIX})
    adjusting.override(out, "ben", "offset", "2", "his own idea", None)
    adjusting.excuse(out, "cy", True, "she was ill")
    adjusting.excuse(out, "di", True, "in no group")
    adjusting.print_history(out, "Red")
    said = capsys.readouterr().out
    assert ("his own idea" in said, "she was ill" in said, "in no group" in said) == (True, True, False)


def test_tutorial_groups_share_nothing(grade, out, capsys):
    roster = "student,group\n" + "".join(f"{team}{n},{team}\n" for team in "abc" for n in range(4))
    files = {f"{team}{n}.py": code for team in "ab" for n, code in enumerate([RIGHT, SIX, FOUR])}
    grade(files | {"c0.py": RIGHT}, roster)
    assert "each student is graded alone" in capsys.readouterr().out
    assert list(exported(out, unfinished=True).values()) == [*["10", "6", "4", "0"] * 2, "10"]


def test_groups_that_each_section_numbers_for_itself_are_refused(grade):
    rows = (f"{section}{team}{n},{section},{team}\n" for section in "AB" for team in "12" for n in "xy")
    with pytest.raises(UsageError, match="each section numbered its own"):
        grade({"A1x.py": RIGHT}, "student,section,group\n" + "".join(rows))


def test_a_name_that_is_a_students_and_another_groups_reaches_neither(grade, out):
    grade({"7.py": RIGHT}, "student,group\n7,1\nada,7\nben,7\n")
    assert exported(out, unfinished=True) == {"7-2": "10"}


def test_a_corrected_roster_moves_a_student_and_the_groups_marks_with_them(grade, out):
    files = {"red.py": SIX}
    grade(files)
    adjusting.override(out, "red", "offset", "2", "right method", None)
    adjusting.excuse(out, "ada", True, "ill")
    moved = ROSTER.replace("Abara,Red", "Abara,").replace("Cruz,Red", "Cruz,").replace("Dunn,-", "Dunn,Red")
    found = grade(files, moved)
    assert [found[each] for each in ("ada", "ben", "di")] == [" excused", "8 graded", "8 graded"]
    assert found["cy"].endswith("review")  # the mark by hand is kept, and no longer fits


def test_someone_who_has_left_a_group_is_not_exported_with_its_mark(grade, out):
    grade({"red.py": SIX})
    grade({"di.py": FOUR}, ROSTER.replace("Cruz,Red", "Cruz,"))
    assert exported(out) == {"ada": "6", "ben": "6", "di": "4", "ed": "0"}


def test_marks_given_before_a_moodle_teams_members_were_known_reach_them_all(grade, out, capsys):
    files = {"Red_22_assignsubmission_file/hw.py": SIX}
    grade(files, None)
    adjusting.override(out, "Red_22", "offset", "2", "right method", None)
    header = "Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade\n"
    rows = "Participant 21,Ada,ada@x,,Red,,10\nParticipant 23,Ben,ben@x,,Red,,10\n"
    rows += "Participant 22,Cy,cy@x,,B,,10\n"
    assert grade(files, header + rows) == {"ada@x": "8 graded", "ben@x": "8 graded", "cy@x": "0 missing"}
    export_class(out, "moodle")
    with zipfile.ZipFile(out / "export/moodle-feedback.zip") as archive:
        assert archive.namelist() == ["Red_22_assignsubmission_file/feedback.html"]
    adjusting.override(out, "ben@x", "slope", "1", "took no part", "For Ben's eyes.")
    export_class(out, "moodle")
    assert not (out / "export/moodle-feedback.zip").exists()
    assert "reports of ada@x, ben@x differ" in capsys.readouterr().out


def test_moodles_extension_counts_until_staff_give_another(grade, out):
    sheet = (
        "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\nParticipant 21,Ada,"
        '"Submitted - Extension granted until: Friday, 25 September 2026, 5:00 PM",,10,'
        '"Thursday, 24 September 2026, 1:05 PM"\n'
    )
    assert grade({"Ada_21_assignsubmission_file/hw.py": RIGHT}, sheet) == {"21": "10 graded"}
    adjusting.extend(out, "21", "2026-09-23", "less was agreed")
    assert totals(out) == {"21": "9 graded"}


def test_marks_given_anonymously_follow_their_students(grade, out):
    grade({"anon_x9_9001_hw.py": SIX, "anon_y8_9002_hw.py": FOUR}, CANVAS)
    adjusting.override(out, "anon_x9", "offset", "2", "right method", None)
    found = grade({"brillben_102_9001_hw.py": SIX, "abaraada_101_9002_hw.py": FOUR}, CANVAS)
    assert found == {"ada": "4 graded", "ben": "8 graded"}


def test_canvas_is_told_to_grade_individually_where_members_differ(grade, out, capsys):
    grade({"red_101_9001_hw.py": SIX}, CANVAS.replace("Section", "Section,Group").replace(",A\n", ",A,Red\n"))
    export_class(out, "canvas")
    assert "individually" not in capsys.readouterr().out
    adjusting.override(out, "ben", "slope", "1", "took no part", None)
    export_class(out, "canvas")
    assert [row[-1] for row in read_csv(out / "export/canvas.csv")[2:]] == ["6", "1"]
    assert "individually" in capsys.readouterr().out


def test_a_replacement_for_one_member_is_the_groups(grade, out, tmp_path):
    files = {"ben.ipynb": '{"cells": ['}
    grade(files)
    settling.replace_files(out, "cy", write(tmp_path / "mail/hw.py", RIGHT), "sent by mail")
    assert list(grade(files).values())[:3] == ["10 graded"] * 3


def test_a_group_is_marked_on_its_handout_or_on_any_members(tmp_path, cli, out):
    key = "def given(): return {'n': 1}\ndef variant(rng): return {'n': int(rng.integers(10**6))}\n"
    key += "def twice(n): return 2 * n\n"
    folder = course(tmp_path, "variants: 50\nquestions: {double: {kind: number, prompt: 2n., answer: twice}}")
    write(tmp_path, {".secret": "made up", "assignments/tiny/key.py": key, "roster.csv": ROSTER})
    assignment = load(str(folder))
    assert len({assignment.variant_of(each) for each in ("ada", "ben", "cy")}) == 3
    assert (
        cli("release", folder, "--out", tmp_path / "all", "--roster", tmp_path / "roster.csv").returncode == 0
    )
    assert cli("release", folder, "--out", tmp_path / "own", "--student", "cy").returncode == 0
    assert (tmp_path / "all/ada/tiny.py").read_text() == (tmp_path / "all/cy/tiny.py").read_text()
    shared, own = (
        (tmp_path / name / "tiny.py").read_text() + "\ndouble = 2 * n\n" for name in ("all/cy", "own")
    )
    retyped = f"double = {2 * assignment.givens(assignment.variant_of('ada'))['n']}"
    for work in (shared, own, retyped):
        grade_class(
            assignment, [write(tmp_path / "in/ben.py", work)], out, jobs=1, roster=tmp_path / "roster.csv"
        )
        assert list(totals(out).values())[:3] == ["1 graded"] * 3
