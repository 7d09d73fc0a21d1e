import stat
import zipfile

import pytest

from grader.intake import archives
from grader.intake.archives import Bounds
from grader.intake.uploads import read_one, student_id
from tests.gradebook.made_up import write, zipped


@pytest.fixture
def read(tmp_path):
    return lambda name, content: read_one(write(tmp_path / name, content), tmp_path / "workspace")


def texts(submission):
    return {name: path.read_text() for name, path in submission.files.items()}


@pytest.mark.parametrize("name", ["ada", "ada.zip"])
def test_junk_and_the_wrapping_folder_are_dropped(read, name):
    junk = ["__MACOSX/hw/._a.py", "hw/.ipynb_checkpoints/a-checkpoint.ipynb", "hw/.DS_Store", "hw/._a.py"]
    submission = read(name, {"hw/a.py": "a", "hw/data/b.csv": "b", **dict.fromkeys(junk, "junk")})
    assert (submission.student, texts(submission)) == ("ada", {"a.py": "a", "data/b.csv": "b"})


def test_a_zip_within_a_zip_is_opened(read):
    assert texts(read("ada.zip", {"hw.zip": zipped({"hw/a.py": "a"})})) == {"a.py": "a"}


def test_a_zip_of_data_beside_code_stays_a_zip(read):
    assert set(read("ada", {"a.py": "a", "data.zip": {"x.csv": "1"}}).files) == {"a.py", "data.zip"}


def test_a_zip_of_code_beside_code_is_opened_too(read):
    assert "hw/b.ipynb" in read("ada", {"a.py": "a", "hw.zip": {"b.ipynb": "{}"}}).files


def test_no_name_in_a_zip_leads_out_of_it(read, tmp_path):
    submission = read("ada.zip", {"../../up.py": "1", f"{tmp_path}/root.py": "2", "..\\back\\slash.py": "3"})
    assert sorted(texts(submission).values()) == ["1", "2", "3"]
    assert all(path.is_relative_to(tmp_path / "workspace") for path in submission.files.values())
    assert not any(".." in name or name.startswith("/") for name in submission.files)
    assert {path.name for path in tmp_path.iterdir()} == {"ada.zip", "workspace"}


def test_links_are_listed_and_not_followed(tmp_path):
    secret = write(tmp_path / "private/key.py", "secret")
    folder = write(tmp_path / "ada", {"a.py": "a"})
    (folder / "b.py").symlink_to(secret)
    (folder / "more").symlink_to(secret.parent)
    link = zipfile.ZipInfo("b.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    archive = write(tmp_path / "bob.zip", {"a.py": "a", link: str(secret)})
    for path in (folder, archive):
        submission = read_one(path, tmp_path / "workspace")
        assert texts(submission) == {"a.py": "a"}
        assert submission.unused[0].startswith("b.py (a link")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({f"{n}.py": "" for n in range(6)}, "more than 5 files"),
        ({"a.py": " " * 3_000_000}, "unpacks to more than 2 MB"),
    ],
)
def test_a_zip_past_the_limits_is_refused_before_it_is_unpacked(read, tmp_path, monkeypatch, files, cause):
    monkeypatch.setattr(archives, "STUDENT", Bounds(members=5, size=2_000_000))
    submission = read("ada.zip", files)
    assert (submission.refusal.code, submission.files) == ("archive-too-large", {})
    assert cause in submission.refusal.message
    assert not (tmp_path / "workspace").exists()


def test_a_truncated_zip_is_refused(read):
    refusal = read("ada.zip", zipped({"a.py": "a"})[:40]).refusal
    assert (refusal.code, refusal.message) == (
        "archive-unreadable",
        "ada.zip is damaged, or is not a zip file.",
    )


def test_what_is_left_beside_a_damaged_notebook_is_not_marked_in_its_place(read):
    data = bytearray(zipped({"hw.ipynb": "x" * 50, "helper.py": "h"}))
    data[40] ^= 0xFF
    submission = read("ada.zip", bytes(data))
    assert not submission.files
    assert "hw.ipynb was not opened: damaged" in submission.refusal.message


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Jose\u0301 O’Neil", "José O’Neil"), ("../x", "_x"), ("a<b>\n", "a_b_"), ("nul", "_nul"), ("..", "_")],
)
def test_an_id_is_a_safe_file_name(text, expected):
    assert student_id(text) == expected


def test_long_ids_are_shortened_and_stay_distinct():
    first, second = student_id("é" * 200 + "a"), student_id("é" * 200 + "b")
    assert first != second
    assert len(first.encode()) < 200
