"""Each LMS's download with its own sheet, where a careless reading gives a wrong mark."""

from datetime import datetime

import openpyxl
import pytest

from grader.lms.roster import read_roster
from grader.lms.times import read_written_time
from grader.model import UsageError
from tests.gradebook.made_up import write

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,hw (77)\n    Points Possible,,,,,100.00\n"
    '"Abara, Ada",101,s1,ada,A,\n"Brill, Ben",102,s2,ben,A,\n"Cruz, Cy",103,s3,cy,A,\n'
)
MOODLE = (
    'Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"\n'
)
SUNDAY = '"Sunday, 20 September 2026, 1:05 PM"'
BLACKBOARD = (
    '"Last Name","First Name","Username","hw [Total Pts: 100 Score] |138"\nAbara,Ada,ada,\nBrill,Ben,ben,\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Last Name,First Name,hw Points Grade <Numeric MaxPoints:100>\n#N0123456,Abara,Ada,\n"
)
ATTEMPT = "hw_{}_attempt_2026-09-20-13-05-00"


def worksheet(*rows, status="Submitted for grading"):
    return MOODLE + "".join(
        f'Participant {number},{name},{number}@x.edu,"{status}",{team},,100.00,Yes,{SUNDAY},-,\n'
        for number, name, team in rows
    )


def marks(rows, who, column):
    return {row[who]: row[column] for row in rows if row[who]}


@pytest.mark.parametrize("team", ["team1", "abarabrill", ""])
@pytest.mark.parametrize("unfinished", [False, True])
def test_a_canvas_group_of_unknown_members_gives_no_partner_a_zero(exported, team, unfinished):
    _, rows, said = exported("canvas", {f"{team}_101_9001_hw.py": "80"}, CANVAS, unfinished=unfinished)
    assert marks(rows, "ID", "hw (77)") == {"101": "80"}
    assert "looks like group work" in said


def test_a_name_in_another_form_among_individuals_is_no_group(exported):
    sheet = CANVAS + '"Dunn, Di",104,s4,di,A,\n'
    download = {"abaraadamarie_101_1_hw.py": "1", "brillben_102_2_hw.py": "2", "cruzcy_103_3_hw.py": "3"}
    assert marks(exported("canvas", download, sheet)[1], "ID", "hw (77)")["104"] == "0"


def test_canvas_work_under_another_groups_name_is_not_shared(exported):
    sheet = "name,canvas_user_id,group_name\nAda Abara,101,Red\nBen Brill,102,Red\nCy Cruz,103,Blue\n"
    _, rows, said = exported("canvas", {"blue_101_9001_hw.py": "80"}, sheet)
    assert (marks(rows, "ID", "hw"), "members are not known" in said) == ({"101": "80"}, True)


def test_canvas_names_keep_their_combining_marks(exported):
    sheet = 'Student,ID,Section\n"Kaya, İpek",103,A\n"शर्मा, प्रिया",104,A\n"Ho, Cy",105,A\n'
    download = {"kayai\u0307pek_103_9003_hw.py": "3", "शर्माप्रिया_104_9004_hw.py": "4"}
    assert marks(exported("canvas", download, sheet)[1], "ID", "hw") == {"103": "3", "104": "4", "105": "0"}


def test_a_vowel_sign_tells_two_names_apart(exported):
    _, rows, _ = exported("csv", {"रमा/hw.py": "3", "ada/hw.py": "4"}, "id,name\n7,राम\nada,Ada\n")
    assert marks(rows, "student", "score") == {"ada": "4", "रमा": "3"}


def test_an_anonymous_canvas_download_says_what_it_needs_and_exports_no_zero(exported):
    download = {"anon_aB3xZ_9001_hw.py": "70", "LATE_anon_Qw81k_9002_hw.py": "80"}
    _, rows, said = exported("canvas", download, CANVAS, unfinished=True)
    assert (marks(rows, "ID", "hw (77)"), "`Anonymous ID` column" in said) == ({}, True)
    sheet = "Student,ID,Section,Anonymous ID\nAda Abara,101,A,Qw81k\nBen Brill,102,A,aB3xZ\n"
    assert marks(exported("canvas", download, sheet)[1], "ID", "hw") == {"101": "80", "102": "70"}


def test_a_canvas_sheet_with_split_names_and_a_posting_row(exported):
    sheet = (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,hw (77),Total\n,,,,,,Manual Posting,\n"
        "    Points Possible,,,,,,50.00,(read only)\nAbara,Ada,101,s1,ada,A,,\nStudent,Test,999,,abcdef,A,,\n"
    )
    _, rows, _ = exported("canvas", {"abaraada_101_9001_hw.py": "80"}, sheet)
    assert marks(rows, "ID", "hw (77)") == {"101": "40"}


TEAMS = [(21, "Ada Abara", "Team A"), (22, "Ben Brill", "Team A"), (12, "Cy Cruz", "Team B")]


@pytest.mark.parametrize(
    "folders",
    [
        ["Team A_12_assignsubmission_file", "Team B_21_assignsubmission_file"],
        ["Team A_5_assignsubmission_file", "Team B_6_assignsubmission_file"],
    ],
)
def test_a_moodle_teams_number_is_not_a_participants(exported, folders):
    download = {f"{folders[0]}/hw.py": "90", f"{folders[1]}/hw.py": "10"}
    _, rows, _ = exported("moodle", download, worksheet(*TEAMS))
    assert marks(rows, "Full name", "Grade") == {"Ada Abara": "90", "Ben Brill": "90", "Cy Cruz": "10"}
    for sheet, as_roster in [(worksheet(*TEAMS), False), (worksheet(*TEAMS).replace("Group", "Other"), True)]:
        _, rows, said = exported("moodle", download, sheet, as_roster=as_roster, unfinished=True)
        assert (rows, "looks like group work" in said) == ([], True)


def test_moodles_older_team_folders_are_one_piece_of_work(exported):
    download = {f"Team A-{name}_{n}_assignsubmission_file_/hw.py": "90" for n, name, _ in TEAMS[:2]}
    export, rows, said = exported("moodle", download, worksheet(*TEAMS[:2]))
    assert ([row["Grade"] for row in rows], "each handed in" in said) == (["90", "90"], False)
    assert {each.record.group.shared for each in export.included} == {True}


def test_two_moodle_teams_of_one_name_reach_nobody(exported):
    download = {"Team A_1_assignsubmission_file/hw.py": "90", "Team A_2_assignsubmission_file/hw.py": "10"}
    _, rows, said = exported("moodle", download, worksheet(*TEAMS[:2]), unfinished=True)
    assert (rows, "different work" in said) == ([], True)


@pytest.mark.parametrize("named", [False, True])
def test_moodles_blind_marking(exported, named):
    sheet = (
        worksheet((21, "Ada Abara", "")) if named else "Identifier,Grade,Maximum grade\nParticipant 21,,100\n"
    )
    _, rows, _ = exported("moodle", {"Participant_21_assignsubmission_file_hw.py": "90"}, sheet)
    assert marks(rows, "Identifier", "Grade") == {"Participant 21": "90"}


def test_someone_whom_moodle_says_has_handed_in_gets_no_zero(exported):
    sheet = worksheet((21, "Ada Abara", ""), (22, "Ben Brill", ""))
    _, rows, said = exported("moodle", {"Ada Abara_21_assignsubmission_file/hw.py": "90"}, sheet)
    assert (marks(rows, "Full name", "Grade"), "Download them all" in said) == ({"Ada Abara": "90"}, True)


@pytest.mark.parametrize(
    "sheet",
    [
        worksheet(
            (21, "Ada Abara", "A"),
            status="Submitted for grading - Extension granted until: Friday, 25 September 2026, 5:00 PM",
        ),
        "Identifiant,Nom complet,Adresse de courriel,Statut,Groupe,Note,Note maximale,Modifiable,"
        "Remis,Noté,Avis\n"
        "Participant21,Ada Abara,a@x.edu,\"Remis - Prolongé jusqu'au : vendredi 25 septembre 2026, "
        '17:00",A,,"20,00",Oui,"dimanche 20 septembre 2026, 13:05",-,\n',
        "ID;Vollständiger Name;E-Mail-Adresse;Status;Gruppe;Bewertung;Bestwertung;Änderbar;Abgabe;Bewertet\n"
        "Teilnehmer/in21;Ada Abara;a@x.edu;Abgegeben - Verlängert bis: Freitag, 25. September 2026, 17:00;A;;"
        "20,00;Ja;Sonntag, 20. September 2026, 13:05;Montag, 21. September 2026, 09:00\n",
    ],
)
def test_a_worksheet_in_any_language_gives_the_team_the_time_and_the_extension(tmp_path, sheet):
    (ada,) = read_roster(write(tmp_path / "sheet.csv", sheet))
    assert (ada.name, ada.identity.accounts, ada.group) == ("Ada Abara", {"moodle": "21"}, "A")
    assert (ada.submitted_at, ada.extension) == (datetime(2026, 9, 20, 13, 5), datetime(2026, 9, 25, 17))


def test_an_extension_that_cannot_be_read_is_named_and_costs_nothing(tmp_path):
    sheet = worksheet((21, "Ada Abara", ""), status="Submitted - Extension: 3 Thermidor 2026, 17:00")
    (ada,) = read_roster(write(tmp_path / "sheet.csv", sheet))
    assert (ada.submitted_at, "line 2" in ada.note, "Thermidor" in ada.note) == (None, True, True)


@pytest.mark.parametrize(
    "text",
    [
        "Tuesday, March 10, 2026, 1:05 p.m.",
        "mar. 10 mars 2026, 13h05",
        "martes, 10 de marzo de 2026, 13:05",
        "terça-feira, 10 mar. 2026, 13:05",
        "tiistaina 10. maaliskuuta 2026, 13.05",
        "wtorek, 10 marca 2026, 13:05",
        "вторник, 10 марта 2026, 13:05",
        "10 Mart 2026, Salı, 1:05 ÖS",
        "2026. március 10., kedd, 13:05",
        "2026年 03月 10日(火曜日) 13:05",
        "2026년 3월 10일, 화요일, 오후 1:05",
    ],
)
def test_a_time_in_words(text):
    assert read_written_time(text) == datetime(2026, 3, 10, 13, 5)


def test_a_month_that_two_languages_mean_differently_needs_its_weekday():
    assert read_written_time("úterý, 10. listopadu 2026, 13.05").month == 11
    assert read_written_time("subota, 10. listopada 2026., 13:05").month == 10
    for text in ("10 listopada 2026, 13:05", "10/03/2026 13:05"):
        with pytest.raises(ValueError, match="cannot be sure"):
            read_written_time(text)


def test_blackboards_default_sheet_is_utf_16_with_tabs(exported):
    sheet = BLACKBOARD.replace(",", "\t").replace("Abara", "Núñez").encode("utf-16")
    _, rows, _ = exported("blackboard", {f"{ATTEMPT.format('ada')}_hw.py": "90"}, sheet)
    assert [list(row.values()) for row in rows] == [
        ["Núñez", "Ada", "ada", "90"],
        ["Brill", "Ben", "ben", "0"],
    ]


@pytest.mark.parametrize(("shown", "mark"), [("Score", "18"), ("Percentage", "90"), ("Porcentaje", "90")])
def test_a_blackboard_column_gets_what_it_shows(exported, shown, mark):
    download = {f"{ATTEMPT.format('ada')}_hw.py": "90"}
    _, rows, _ = exported("blackboard", download, BLACKBOARD.replace("100 Score", f"20 {shown}"))
    assert list(rows[0].values())[-1] == mark
    with pytest.raises(UsageError, match="shows Letter"):
        exported("blackboard", download, BLACKBOARD.replace("Score", "Letter"))


def receipt(username, stored):
    return f"Name: A B ({username})\r\n\r\nFiles:\r\n\tOriginal filename: hw.py\r\n\tFilename: {stored}\r\n"


@pytest.mark.parametrize(
    ("bens", "stored"),
    [("3f9a1c.py", "3f9a1c.py"), (f"{ATTEMPT.format('ben')}_hw.py",) * 2, ("3f9a1c.py", "gone.py")],
)
def test_a_receipt_never_gives_anyone_a_classmates_file(exported, bens, stored):
    download = {f"{ATTEMPT.format('ben')}.txt": receipt("ben", bens), bens: "90"}
    assert [list(row.values())[-1] for row in exported("blackboard", download, BLACKBOARD)[1]] == ["0", "90"]
    download[f"{ATTEMPT.format('ada')}.txt"] = receipt("ada", stored)
    export, *_ = exported("blackboard", download, BLACKBOARD)
    ada = next(each for each in export.included if each.student == "ada")
    assert (ada.score, stored in ada.record.refusal) == (0, True)


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("Ada Abara - 20 September, 2026 1105 AM/", "Ada Abara - 20 September, 2026 305 PM/"),
        ("N0123456 - Ada Abara- Sep 20, 2026 105 PM - ", "N0123456 - Ada Abara- Sep 20, 2026 6:31 PM - "),
        ("Abara, Ada - Sept. 9, 2026 1259 a.m./", "Abara, Ada - Sept. 9, 2026 100 a.m./"),
        ("Ada Abara - 2026-09-20 0905/", "Ada Abara - 2026-09-20 1305/"),
    ],
)
def test_brightspaces_forms_of_name_and_time(exported, early, late):
    download = {f"11-678 - {late}hw.py": "90", f"11-678 - {early}hw.py": "10", "index.html": ""}
    assert marks(exported("brightspace", download, BRIGHTSPACE)[1], "OrgDefinedId", "hw Points Grade") == {
        "#N0123456": "90"
    }


def test_attempts_that_cannot_be_put_in_order_are_refused(exported):
    download = {f"11-678 - Ada Abara - {day} Thermidor 2026 105 PM/hw.py": "1" for day in (1, 2)}
    with pytest.raises(UsageError, match="the last is not known"):
        exported("brightspace", download, BRIGHTSPACE)


def test_a_mistyped_student_number_does_not_reach_its_holder(exported):
    metadata = "submission_1:\n  :submitters:\n  - {':name': Jane Doe, ':sid': '8'}\n"
    download = {"submission_metadata.yml": metadata, "submission_1/hw.py": "90"}
    _, rows, _ = exported("csv", download, "id,name\n7,Jane Doe\n8,Jane Ho\n")
    assert "90" not in [row["score"] for row in rows if row["name"] == "Jane Ho"]


def workbook(path, **tabs):
    book = openpyxl.Workbook()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(path)
    return path


def test_a_workbook_gives_its_cells_as_they_were_typed(tmp_path):
    sent = datetime(2026, 9, 20, 13, 5)
    rows = [
        ["Autumn"],
        [],
        ["ID", "Name", "Group", "Submitted at"],
        [20260000001, "José Núñez", 3, sent],
        ["007"],
    ]
    jose, bond = read_roster(workbook(tmp_path / "a.xlsx", Notes=[["Nothing here"]], Class=rows))
    assert (jose.student, jose.name, jose.group, jose.submitted_at) == (
        "20260000001",
        "José Núñez",
        "3",
        sent,
    )
    assert bond.student == "007"
    with pytest.raises(UsageError, match="tabs A and B"):
        read_roster(workbook(tmp_path / "b.xlsx", A=rows, B=rows))


def test_a_worksheet_with_a_maximum_missing_is_refused(exported):
    sheet = worksheet(*TEAMS).replace("100.00", "", 1)
    with pytest.raises(UsageError, match="the same maximum grade"):
        exported("moodle", {"Team A_1_assignsubmission_file/hw.py": "90"}, sheet)
