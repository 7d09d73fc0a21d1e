from datetime import UTC, datetime

import pytest

from grader.lms.classes import read_class
from grader.model import UsageError
from tests.gradebook.made_up import write


@pytest.fixture(params=["download", "download.zip"])
def read(request, tmp_path):
    def read(files, source):
        intake = read_class([write(tmp_path / request.param, files)], tmp_path / "workspace", assignment="hw")
        assert source in intake.sources[0]
        return {each.student: each for each in intake.submissions}

    return read


def texts(submission):
    return {name: path.read_text() for name, path in submission.files.items()}


def test_canvas(read):
    found = read(
        {
            "doejane_LATE_123_4567_hw1-1.ipynb": "a",
            "doejane_LATE_123_4568_helper-2.py": "b",
            "doejane_124_4570_2026_12_hw.py": "c",
            "o_neil_2_125_4571_hw.py": "d",
            "núñezjosé_126_text.html": "e",
            "LATE_anon_x9Yz_4572_hw.py": "f",
        },
        "Canvas",
    )
    assert {student: (texts(each), each.flagged_late) for student, each in found.items()} == {
        "doejane_123": ({"hw1.ipynb": "a", "helper.py": "b"}, True),
        "doejane_124": ({"2026_12_hw.py": "c"}, False),
        "o_neil_2_125": ({"hw.py": "d"}, False),
        "núñezjosé_126": ({"text.html": "e"}, False),
        "anon_x9Yz": ({"hw.py": "f"}, True),
    }


def test_two_canvas_downloads_in_one_folder_are_not_mixed(read):
    files = {"ho_1_10_hw.py": "old", "ho_1_11_helper.py": "old", "ho_LATE_1_20_hw-1.py": "new"}
    (submission,) = read(files, "Canvas").values()
    assert (texts(submission), submission.flagged_late) == ({"hw.py": "new"}, True)
    assert [text.split()[0] for text in submission.unused] == ["hw.py", "helper.py"]


def test_moodle_with_and_without_folders(read):
    found = read(
        {
            "Jane Doe_7_assignsubmission_file/hw.py": "a",
            "Jane Doe_7_assignsubmission_onlinetext/onlinetext.html": "note",
            "Jane Doe_8_assignsubmission_file_/hw.py": "b",
            "José Núñez_9_assignsubmission_file_my_hw.py": "c",
        },
        "Moodle",
    )
    assert {student: texts(each) for student, each in found.items()} == {
        "Jane-Doe_7": {"hw.py": "a", "onlinetext.html": "note"},
        "Jane-Doe_8": {"hw.py": "b"},
        "José-Núñez_9": {"my_hw.py": "c"},
    }


def test_blackboard_takes_the_last_attempt_whole(read):
    found = read(
        {
            "HW_1_j_doe_attempt_2026-09-19-10-00-00_hw.py": "old",
            "HW_1_j_doe_attempt_2026-09-19-10-00-00_helper.py": "old",
            "HW_1_j_doe_attempt_2026-09-20-09-00-00_hw.py": "new",
            "HW_1_j_doe_attempt_2026-09-20-09-00-00.txt": "Name: Jane Doe (j_doe)\r\nAssignment: HW 1\r\n",
            "HW_1_cy_attempt_2026-09-20-09-00-00_hw.py": "c",
        },
        "Blackboard",
    )
    jane = found["j_doe"]
    assert list(found) == ["cy", "j_doe"]
    assert (jane.name, texts(jane), jane.submitted_at) == (
        "Jane Doe",
        {"hw.py": "new"},
        datetime(2026, 9, 20, 9),
    )
    assert jane.attempt.startswith("attempt 2 of 2")
    assert len(jane.unused) == 2


def test_a_blackboard_username_is_the_same_in_a_download_of_one(read):
    stem = "HW_1_j_doe_attempt_2026-09-20-09-00-00"
    assert list(read({f"{stem}_hw.py": "", f"{stem}.txt": "Name: Jane Doe (j_doe)\n"}, "Blackboard")) == [
        "j_doe"
    ]


def test_brightspace_hours_have_no_padding_and_a_later_pdf_does_not_displace_the_work(read):
    found = read(
        {
            "11-678 - Jane Doe - Sep 20, 2026 105 PM/hw.py": "13:05",
            "11-678 - Jane Doe - Sep 20, 2026 1205 AM/hw.py": "00:05",
            "11-678 - Jane Doe - Sep 21, 2026 900 AM/notes.pdf": "",
            "12-678 - Jane Doe - Sep 9, 2026 1230 PM - a - b.py": "flat",
            "index.html": "",
        },
        "Brightspace",
    )
    assert {student: (texts(each), each.submitted_at) for student, each in found.items()} == {
        "Jane-Doe_11": ({"hw.py": "13:05"}, datetime(2026, 9, 20, 13, 5)),
        "Jane-Doe_12": ({"a - b.py": "flat"}, datetime(2026, 9, 9, 12, 30)),
    }


def test_gradescope_gives_each_member_of_a_group_the_work(read):
    metadata = """---
submission_1:
  :submitters:
  - {':name': Jane Doe, ':email': JD@x.edu, ':sid': '007'}
  - :name: Cy Ho
    :email: cy@x.edu
    :sid:
  :created_at: 2020-02-27 06:58:05.746365000 Z
submission_2:
  :submitters:
  :created_at: 2020-02-27 06:00:00.000000000 -08:00
"""
    files = {"submission_metadata.yml": metadata, "submission_1/hw.py": "a", "submission_2/hw.py": "b"}
    found = read({f"assignment_9_export/{name}": text for name, text in files.items()}, "Gradescope")
    assert {student: texts(each)["hw.py"] for student, each in found.items()} == {
        "cy@x.edu": "a",
        "jd@x.edu": "a",
        "submission_2": "b",
    }
    assert found["jd@x.edu"].identity.sid == "007"
    assert found["cy@x.edu"].submitted_at == datetime(2020, 2, 27, 6, 58, 5, 746365, UTC)
    assert found["submission_2"].submitted_at == datetime(2020, 2, 27, 14, tzinfo=UTC)


def test_nbgrader_takes_only_this_assignment(read):
    files = {
        "submitted/ada/hw/a.ipynb": "a",
        "submitted/ada/hw/timestamp.txt": "2026-12-25 09:02:24.791359 UTC",
        "submitted/ada/other/a.ipynb": "other",
        "submitted/bob/other/a.ipynb": "other",
    }
    found = read(files, "nbgrader")
    assert {student: texts(each) for student, each in found.items()} == {"ada": {"a.ipynb": "a"}, "bob": {}}
    assert found["ada"].submitted_at == datetime(2026, 12, 25, 9, 2, 24, 791359, UTC)


def test_nbgrader_with_several_other_assignments_is_not_guessed_at(read):
    files = {f"ada/{name}/timestamp.txt": "2026-12-25 09:02:24 UTC" for name in ("ps1", "ps2")}
    with pytest.raises(UsageError, match="holds ps1, ps2, and none is named hw"):
        read(files, "nbgrader")


def test_a_file_added_to_a_download_by_hand_is_a_student(read):
    assert list(read({"ho_1_10_hw.py": "", "li_2_11_hw.py": "", "ada.py": ""}, "Canvas")) == [
        "ada",
        "ho_1",
        "li_2",
    ]


def test_a_download_spread_out_by_the_shell_is_recognised(tmp_path):
    folder = write(tmp_path / "all", {f"Jane Doe_{n}_assignsubmission_file": {"hw.py": ""} for n in (7, 8)})
    intake = read_class(sorted(folder.iterdir()), tmp_path / "workspace")
    assert [each.student for each in intake.submissions] == ["Jane-Doe_7", "Jane-Doe_8"]


@pytest.mark.parametrize(
    ("sent", "names"),
    [
        ({"hw-1.py": "load('points.csv')", "points-1.csv": ""}, {"hw.py", "points.csv"}),
        ({"hw.py": "load(f'points-{n}.csv')", "points-1.csv": ""}, {"hw.py", "points-1.csv"}),
        ({"hw.py": "", "hw-2.py": ""}, {"hw.py", "hw-2.py"}),
        ({"part-1.py": "", "part-2.py": ""}, {"part-1.py", "part-2.py"}),
        (
            {"hw.py": "import aid  # aid-free", "aid-3.py": "", "y-2026.csv": ""},
            {"hw.py", "aid.py", "y-2026.csv"},
        ),
    ],
)
def test_a_canvas_students_files_belong_together_under_the_names_that_they_gave(read, sent, names):
    (submission,) = read(
        {f"ho_1_{900 + n}_{name}": sent[name] for n, name in enumerate(sent)}, "Canvas"
    ).values()
    assert (submission.files.keys(), submission.unused) == (names, ())
