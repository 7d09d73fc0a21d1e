import json
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from grader.course.assignment import load
from grader.gradebook.store import open_gradebook
from grader.model import UsageError
from grader.staff import adjusting
from grader.staff.exporting import export_class
from grader.staff.grading import grade_class
from tests.gradebook.made_up import ASSIGNMENT, FOUR, RIGHT, SIX, WRITTEN, course, read_csv, write

GRADER = Path(sys.executable).with_name("grader")


def grade(folder, *paths, text=ASSIGNMENT, **options):
    assignment = load(str(course(folder / "course", text)))
    return grade_class(assignment, [folder / path for path in paths], folder / "out", jobs=1, **options)


def totals(folder):
    return {row[0]: (row[1], row[3]) for row in read_csv(folder / "out/grades.csv")[1:]}


def written(out):
    files = (path for path in out.rglob("*") if path.suffix in (".csv", ".html", ".json"))
    return {path.relative_to(out): path.read_bytes() for path in files}


def test_grading_again_marks_what_changed_says_who_moved_and_loses_nobody(tmp_path, capsys):
    roster = write(tmp_path / "class/roster.csv", "student,name\nada,Ada Byron\nbob,Bob Noor\ncy,Cy Ho\n")
    write(tmp_path / "class", {"ada.py": RIGHT, "bob.py": SIX})
    assert grade(tmp_path, "class", roster=roster) == 0
    assert read_csv(tmp_path / "out/grades.csv") == [
        ["student", "score", "max_score", "status", "slope", "offset"],
        ["ada", "10", "10", "graded", "6", "4"],
        ["bob", "6", "10", "graded", "6", "0"],
        ["cy", "0", "10", "missing", "0", "0"],
    ]
    first = written(tmp_path / "out")
    (tmp_path / "out/feedback/ada.html").unlink()
    grade(tmp_path, "class")
    assert "2 unchanged" in capsys.readouterr().out
    assert written(tmp_path / "out") == first

    write(tmp_path / "again/bob.py", FOUR)
    grade(tmp_path, "again")
    said = capsys.readouterr().out
    assert "graded before: 1 student (bob)" in said
    assert "bob: 6 → 4 (slope -6, offset +4)" in said
    assert totals(tmp_path) == {"ada": ("10", "graded"), "bob": ("4", "graded"), "cy": ("0", "missing")}


def test_editing_a_question_after_manual_marking_loses_no_mark(tmp_path, cli):
    out, text = tmp_path / "out", ASSIGNMENT + WRITTEN
    write(tmp_path / "class", {"ada.py": SIX + "why = 'It is convex.'", "bob.py": RIGHT + "why = 'Because.'"})
    grade(tmp_path, "class", text=text)
    adjusting.override(out, "bob", "why", "1", "thin", None)
    done = cli("override", out, "ada", "why", "3,5", "--reason", "read it", "--comment", "Nearly <all>.")
    assert "ada: 6 → 9.5" in done.stdout
    assert json.loads((out / "results/ada.json").read_text())["score"] == 9.5
    assert "Nearly &lt;all&gt;." in (out / "feedback/ada.html").read_text()

    write(tmp_path / "class/bob.py", RIGHT + "why = 'A better reason.'")
    grade(tmp_path, "class", text=text.replace("answer: 5", "answer: 70").replace("is it unique", "only one"))
    assert totals(tmp_path) == {"ada": ("13.5", "graded"), "bob": ("7", "review")}
    assert "→ 3.5, “Nearly <all>.”  (read it)" in cli("history", out, "ada").stdout


def test_points_that_wait_for_a_marker_are_not_reported_as_simply_lost(tmp_path, capsys):
    write(tmp_path / "class/ada.py", RIGHT)
    grade(tmp_path, "class")
    write(
        tmp_path / "class/ada.py",
        SIX + "import a_package_that_staff_lack as absent\noffset = absent.offset\n",
    )
    grade(tmp_path, "class")
    assert "ada: 10 → 6 (offset -4 until it is reviewed)" in capsys.readouterr().out


def test_an_export_is_retired_when_a_mark_changes(tmp_path):
    write(tmp_path / "class/ada.py", RIGHT)
    grade(tmp_path, "class")
    export_class(tmp_path / "out", "csv")
    adjusting.excuse(tmp_path / "out", "ada", True, "ill")
    assert totals(tmp_path) == {"ada": ("", "excused")}
    assert [path.name for path in (tmp_path / "out/export").iterdir()] == ["grades.csv.outdated"]


def test_student_text_stays_text(tmp_path, capsys):
    names = ["=1+1", "[bold]x[red]", "x'); DROP TABLE marks;--", "a&b #1 100%"]
    write(tmp_path / "class", {f"{name}.py": RIGHT for name in names})
    grade(tmp_path, "class")
    assert set(totals(tmp_path)) == {"'=1+1", *names[1:]}
    assert "[bold]x[red]" in capsys.readouterr().out
    assert 'href="feedback/a%26b%20%231%20100%25.html">a&amp;b' in (tmp_path / "out/index.html").read_text()


def test_a_grader_error_gives_exit_1_and_is_tried_again(tmp_path, capsys):
    write(tmp_path / "class/ada.py", RIGHT + "broken = 1")
    folder = course(
        tmp_path / "course", ASSIGNMENT + "  broken: {kind: custom, prompt: Any., check: fails}\n"
    )
    write(folder / "key.py", "def fails(student):\n    return 1 / 0\n")
    for _ in range(2):
        assert grade_class(load(str(folder)), [tmp_path / "class"], tmp_path / "out", jobs=1) == 1
    assert totals(tmp_path) == {"ada": ("10", "grader-error")}
    assert "unchanged" not in capsys.readouterr().out


def test_a_folder_that_holds_other_grades_is_refused(tmp_path):
    write(tmp_path / "class/ada.py", RIGHT)
    mine = write(tmp_path / "out/grades.csv", "kept by hand")
    with pytest.raises(UsageError, match="would be overwritten"):
        grade(tmp_path, "class")
    mine.unlink()
    grade(tmp_path, "class")
    other = course(tmp_path / "course").rename(tmp_path / "course/assignments/other")
    with pytest.raises(UsageError, match="holds the grades of tiny, not other"):
        grade_class(load(str(other)), [tmp_path / "class"], tmp_path / "out")


def stored_results(out):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{out}/gradebook.db?mode=ro", uri=True)) as db,
    ):
        return db.execute("SELECT count(*) FROM results").fetchone()[0]
    return 0


@pytest.fixture(scope="module")
def slow_class(tmp_path_factory):
    """The command without its output folder, and what an unbroken run writes."""
    folder = tmp_path_factory.mktemp("slow")
    files = {f"s{n:02}.py": f"import time\ntime.sleep(0.1)\nslope = {n}\n" for n in range(16)}
    write(folder / "class", files)
    grade(folder, "class")
    command = [GRADER, "grade", folder / "course/assignments/tiny", folder / "class", "--jobs", "1", "--out"]
    return command, written(folder / "out")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_resumes_to_the_same_output_even_when_resumed_twice_at_once(slow_class, tmp_path, stop):
    command, unbroken = slow_class
    with subprocess.Popen([*command, tmp_path], stdout=subprocess.DEVNULL) as run:
        while not stored_results(tmp_path) and run.poll() is None:
            time.sleep(0.01)
        run.send_signal(stop)
    assert run.returncode == (130 if stop == signal.SIGINT else -stop)
    with open_gradebook(tmp_path) as book:
        assert {each.status for each in book.standings()} == {"graded", "unmarked"}
    runs = [subprocess.Popen([*command, tmp_path], stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert all("unchanged" in run.communicate()[0] and run.returncode == 0 for run in runs)
    assert written(tmp_path) == unbroken
