import pytest

from grader.lms.classes import read_class
from grader.lms.groups import Earlier
from grader.lms.roster import read_roster
from grader.model import Origin, UsageError
from tests.gradebook.made_up import write, zipped


def by_student(tmp_path, *paths, **options):
    return {each.student: each for each in read_class(paths, tmp_path / "workspace", **options).submissions}


@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_each_file_folder_and_zip_is_a_student_and_a_bad_one_costs_only_itself(tmp_path, name):
    files = {
        "ada.py": "",
        "b.o.b/hw.ipynb": "",
        "cy.zip": zipped({"hw.py": ""}),
        "di.zip": "no",
        "ed.pdf": "",
    }
    found = by_student(tmp_path, write(tmp_path / name, files))
    assert {student: list(each.files) for student, each in found.items()} == {
        "ada": ["ada.py"],
        "b.o.b": ["hw.ipynb"],
        "cy": ["hw.py"],
        "di": [],
        "ed": ["ed.pdf"],
    }
    assert [student for student, each in found.items() if each.refusal] == ["di"]


def test_an_empty_folder_and_a_lone_folder_are_students(tmp_path):
    assert list(by_student(tmp_path, write(tmp_path / "one", {"ada": {"a.py": "", "b.py": ""}}))) == ["ada"]
    assert list(by_student(tmp_path, write(tmp_path / "two", {"ada": {}, "bob.py": ""}))) == ["ada", "bob"]


def test_zips_given_side_by_side_are_students(tmp_path):
    paths = [write(tmp_path / name, {"hw_1_2_a.py": "", "b.py": ""}) for name in ("ada.zip", "bob.zip")]
    assert list(by_student(tmp_path, *paths)) == ["ada", "bob"]


def test_files_with_one_stem_are_kept_apart_and_named(tmp_path):
    one = write(tmp_path / "one", {"ada.py": "1", "ada.ipynb": "2", "bob.py": "3"})
    two = write(tmp_path / "two", {"bob.py": "4"})
    intake = read_class([one, two], tmp_path / "workspace")
    found = {each.student: [path.read_text() for path in each.files.values()] for each in intake.submissions}
    assert found == {"ada.py": ["1"], "ada.ipynb": ["2"], "one_bob.py": ["3"], "two_bob.py": ["4"]}
    assert [note.partition(" have")[0] for note in intake.notes] == [
        "one/ada.ipynb and one/ada.py",
        "one/bob.py and two/bob.py",
    ]


def test_a_file_given_twice_is_one_student(tmp_path):
    folder = write(tmp_path / "class", {"ada.py": "", "bob.py": ""})
    assert list(by_student(tmp_path, folder, folder / "ada.py", folder)) == ["ada", "bob"]


def test_dates_in_file_names_are_not_taken_for_canvas_ids(tmp_path):
    folder = write(tmp_path / "class", {"ada_2026_12_hw.py": "", "bob_2026_12_hw.py": ""})
    assert list(by_student(tmp_path, folder)) == ["ada_2026_12_hw", "bob_2026_12_hw"]


def test_a_class_named_like_one_canvas_students_files_is_not_merged(tmp_path):
    folder = write(tmp_path / "class", {f"hw_1_{1000 + n}_work.py": "" for n in range(5)})
    assert len(by_student(tmp_path, folder)) == 5


def test_a_roster_gives_ids_and_names_and_shows_who_sent_nothing(tmp_path):
    rows = "id,name,email\n007,Ada Byron,ada@x.edu\n008,Bob Noor,bn@x.edu\n009,Cy Ho,\n010,Di Fox,\n"
    roster = read_roster(write(tmp_path / "roster.csv", rows))
    folder = write(tmp_path / "class", {"ADA.py": "", "8.py": "", "ho_cy.py": "", "zed.py": ""})
    found = by_student(tmp_path, folder, roster=roster)
    assert [(each.student, each.name, list(each.files)) for each in found.values()] == [
        ("007", "Ada Byron", ["ADA.py"]),
        ("008", "Bob Noor", ["8.py"]),
        ("009", "Cy Ho", ["ho_cy.py"]),
        ("010", "Di Fox", []),
        ("zed", "", ["zed.py"]),
    ]
    assert found["zed"].listed is False


def test_a_name_that_two_share_matches_neither(tmp_path):
    roster = read_roster(write(tmp_path / "roster.csv", "username,name\njd1,Jane Doe\njd2,Jane Doe\n"))
    found = by_student(tmp_path, write(tmp_path / "class", {"doejane_1_11_a.py": ""}), roster=roster)
    assert {student: bool(each.files) for student, each in found.items()} == {
        "doejane_1": True,
        "jd1": False,
        "jd2": False,
    }


def test_a_namesake_in_a_later_run_does_not_take_a_graded_students_place(tmp_path):
    roster = read_roster(write(tmp_path / "roster.csv", "username,name\njd,Jane Doe\n"))
    folder = write(tmp_path / "class", {"doejane_2_22_a.py": ""})
    found = by_student(tmp_path, folder, roster=roster, known={"jd": Earlier(Origin("canvas", "1"))})
    assert [student for student, each in found.items() if each.files] == ["doejane_2"]


@pytest.mark.parametrize(
    ("name", "content", "cause"), [("class", {}, "no submissions"), ("class.zip", "half", "is damaged")]
)
def test_nothing_to_grade_is_a_usage_error(tmp_path, name, content, cause):
    with pytest.raises(UsageError, match=cause):
        by_student(tmp_path, write(tmp_path / name, content))
