"""Made-up people, their files, and gradebooks that are filled without running any code."""

import csv
import io
import zipfile
from zoneinfo import ZoneInfo

from grader.gradebook import recording
from grader.gradebook.enrolment import enrol
from grader.gradebook.lateness import Deadline
from grader.gradebook.manual import Signature
from grader.model import Finding, Origin, Prompt, Result, RubricItem, Sheet, Shown, Submission, Verdict
from grader.settings import LatePolicy

BY = Signature("tutor", "a test")
NO_DEADLINE = Deadline(None, ZoneInfo("UTC"), LatePolicy())
RUBRIC = (RubricItem("convex", "Says that $J$ is convex", 2), RubricItem("unique", "Concludes uniqueness", 2))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write(path, content):
    """A file from text or bytes, or a folder or zip from a dict of those."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not isinstance(content, dict):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    elif path.suffix == ".zip":
        path.write_bytes(zipped(content))
    else:
        path.mkdir(exist_ok=True)
        for name, inner in content.items():
            write(path / name, inner)
    return path


def read_csv(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def sheet(rubric=RUBRIC, points=4):
    prompts = (
        Prompt("slope", "number", "The slope", "Give $w$.", 6),
        Prompt("why", "written", "Uniqueness", "Why is $w^*$ unique?", points, rubric),
    )
    return Sheet("tiny", "Homework 1", "A made-up course", "", prompts)


def slope(value=2, code="wrong-value"):
    answer = Shown("text", str(value))
    if value == 2:
        return Verdict("slope", "correct", 6, 6, answer=answer, digest="2")
    findings = (Finding(code, f"{value} is not the slope."),)
    return Verdict("slope", "incorrect", 0, 6, findings, answer, digest=str(value))


def why(text="It is convex.", points=4):
    findings = (Finding("awaits-marker", "A person will mark this."),)
    return Verdict("why", "review", 0, points, findings, Shown("markdown", text), digest=text)


def proof(*items, status=None, text="A proof.", code="proof-false-step"):
    """`why` as the checker marks it: by the items of RUBRIC."""
    status = status or ("incorrect", "partial", "correct")[len(items)]
    wrong = status != "correct"
    row = {"mark": "wrong" if wrong else "verified", "note": "This is not true" * wrong}
    parts = [{"text": text}, {"text": " by a trick", "unread": code == "proof-wording-only"}]
    findings = (Finding(code, "Line 1: This is not true."),) * wrong
    shown = Shown("proof", text, rows=({**row, "parts": parts},))
    return Verdict("why", status, 2.0 * len(items), 4, findings, shown, digest=text, items=items)


def fill(book, verdicts, *, paper=None, deadline=NO_DEADLINE, version="1", **submitted):
    """Records a run, in which each student's verdicts stand for their files too."""
    paper = paper or sheet()
    recording.store_terms(book, paper.assignment, version, paper, deadline)
    submissions = [
        Submission(student, **{"origin": Origin("file", student), **submitted.get(student, {})})
        for student in verdicts
    ]
    contents = {student: repr([each.answer for each in own]) for student, own in verdicts.items()}
    waiting = [submission.student for submission in enrol(book, submissions, contents)]
    for student in waiting:
        result = Result("tiny", student, tuple(verdicts[student]), file="hw.py", confinement="full")
        recording.store_result(book, result, contents[student])
    return waiting


ASSIGNMENT = """\
title: Homework 1
due: 2026-09-20 23:59:00
late: {percent_per_day: 10}
questions:
  slope: {kind: number, prompt: Give the slope., points: 6, answer: 2}
  offset: {kind: number, prompt: Give the offset., points: 4, answer: 5}
"""
WRITTEN = """\
  why:
    kind: written
    prompt: Why is it unique?
    points: 4
    rubric:
      convex: {text: Says that it is convex, points: 4}
"""
RIGHT = "slope = 2\noffset = 5\n"
SIX = "slope = 2\noffset = 70\n"
FOUR = "slope = 70\noffset = 5\n"


def course(folder, text=ASSIGNMENT):
    """A course in Detroit with one assignment, whose folder is returned."""
    assignment = {"assignment.yaml": text, "key.py": "", "solution.py": RIGHT}
    write(
        folder, {"config.yaml": "time_zone: America/Detroit\npreload: []\n", "assignments/tiny": assignment}
    )
    return folder / "assignments" / "tiny"
