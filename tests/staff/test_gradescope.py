"""The autograder's two programs, without installing anything. tests/staff/test_install.py installs it."""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest

from grader.course.assignment import load
from grader.staff.gradescope import write_autograder
from grader.staff.scaffold import STARTERS
from tests.gradebook.made_up import ASSIGNMENT, SIX, course, write


def unpacked(folder, text=ASSIGNMENT):
    with zipfile.ZipFile(write_autograder(load(str(course(folder / "course", text))), folder)) as archive:
        archive.extractall(folder / "source")
    return load(str(folder / "source/course/assignments/tiny"))


def test_the_default_memory_limit_fits_the_default_container_and_a_larger_one_is_named(tmp_path, capsys):
    assert unpacked(tmp_path / "default").paper(0).limits.memory_mb <= 768 / 2
    assert not capsys.readouterr().err
    assert (
        unpacked(tmp_path / "own", ASSIGNMENT + "limits: {memory_mb: 2000}").paper(0).limits.memory_mb == 2000
    )
    assert "at least 2448 MB" in capsys.readouterr().err


@pytest.mark.parametrize(("extended", "score"), [(None, 5), ("2026-09-22T00:00:00Z", 6)])
def test_no_test_is_hidden_and_a_group_has_its_latest_deadline(tmp_path, extended, score):
    unpacked(tmp_path)
    metadata = {
        "created_at": "2026-09-21T10:00:00Z",
        "assignment": {"due_date": "2026-09-21T00:00:00Z"},
        "users": [{"email": "ada@x.edu"}, {"email": "ben@x.edu", "assignment": {"due_date": extended}}],
    }
    write(
        tmp_path, {"submission/hw.py": SIX, "results": {}, "submission_metadata.json": json.dumps(metadata)}
    )
    command = [sys.executable, "-m", "grader.staff.gradescope", tmp_path]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    results = json.loads((tmp_path / "results/results.json").read_text())
    assert (results["score"], {test["visibility"] for test in results["tests"]}) == (
        score,
        {"after_published"},
    )
    assert (results["stdout_visibility"], "Confinement:" in printed) == ("hidden", True)


@pytest.mark.parametrize("tool", ["apt-get", "dnf", None])
def test_setup_installs_python_with_what_the_image_has_or_says_what_it_needs(tmp_path, tool):
    """The image is a PATH of stand-ins. The Python that they install stops the script with 42."""
    bash = shutil.which("bash")
    python = f'#!{bash}\n[ "$1" = -c ] || exit 42\n'
    installer = f"#!{bash}\n[[ $3 = python3.11* ]] && {shutil.which('cp')} -p ../python ../bin/python3.11\n"
    write(tmp_path, {"source": {}, "bin": {tool: installer} if tool else {}, "python": python})
    for program in [tmp_path / "python", *(tmp_path / "bin").iterdir()]:
        program.chmod(0o755)
    image = {"PATH": str(tmp_path / "bin"), "AUTOGRADER_ROOT": str(tmp_path)}
    done = subprocess.run([bash, STARTERS / "setup.sh"], env=image, capture_output=True, text=True)
    assert (done.returncode, "needs Python 3.11" in done.stderr) == ((42, False) if tool else (1, True))
