"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    """Each fenced block, with the file name that the line before it ends in, if any."""
    return re.findall(r"(?:`([\w/.]+)`:\n\n)?```(\w*)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def shell(script, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path}
    done = subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_authors_page_gives_five_verified_questions_in_sixty_lines(tmp_path):
    script = "".join(
        f"cat > {file} <<'END'\n{text}END\n" if file else text for file, _, text in blocks("docs/author.md")
    )
    printed = shell(script + "pytest -q -k kmeans", tmp_path)
    assert "✓ kmeans: 5 questions" in printed and "1 passed" in printed
    folder = tmp_path / "my-course/assignments/kmeans"
    assert sum(len((folder / name).read_text().splitlines()) for name in ("assignment.yaml", "key.py")) <= 60
    assert (tmp_path / "my-course/handout/kmeans.ipynb").is_file()


def test_the_instructors_commands_run(tmp_path, write_files, notebook):
    roster = "Student,ID,SIS Login ID,Section\nMade Up,7,ada,A\n"
    write_files(tmp_path, {"roster.csv": roster, "madeup_7_1_dual.py": "w_star = [1, -1]"})
    write_files(tmp_path, {"other_8_2_dual.ipynb": "{", "hw.ipynb": notebook(["margin = 1"])})
    script = "".join(text for _, language, text in blocks("docs/instructor.md") if language == "sh")
    # `review` waits for a person; its page has tests of its own.
    script = re.sub(r"grader review.*", "", script)
    printed = shell(f"python -m zipfile -c submissions.zip *_dual.*\n{script}", tmp_path)
    assert "regrade request" in printed and "illness" in printed


def test_every_form_on_the_students_page_is_read(mark):
    rows = dict(
        re.findall(r"^\| (a number|a choice) \| (.*) \|$", (ROOT / "docs/student.md").read_text(), re.M)
    )
    for question, asked in (("margin", "a number"), ("slackness", "a choice")):
        for form in re.findall(r"`(.*?)`", rows[asked]):
            result = mark("dual", f"import sympy\nfrom fractions import Fraction\n{question} = {form}")
            assert {v.status for v in result.questions if v.id == question} <= {"correct", "incorrect"}
    ((_, _, cell),) = [block for block in blocks("docs/student.md") if block[1] == "markdown"]
    assert mark("ridge", [("markdown", cell)]).questions[-1].status == "review"


def test_the_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert doctest.testfile(str(ROOT / "docs/interface.md"), module_relative=False) == (0, 3)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
