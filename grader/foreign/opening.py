"""Recognises whose assignment a path is. Another grader's is imported, and then loaded like one of ours."""

from __future__ import annotations

import atexit
import re
import shutil
import tempfile
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from grader.course import assignment, locate
from grader.course.assignment import Assignment
from grader.foreign import nbgrader, otter, pytest_files
from grader.foreign.draft import Draft, unsupported
from grader.intake import archives
from grader.intake.uploads import student_id
from grader.model import UsageError

_EXPECTED = (
    "an otter master notebook or autograder zip, a folder with tests/*.py, or nbgrader's source/NAME folder"
)


def _scratch() -> Path:
    """Kept until we exit, since the workers load from it. Only this user can enter it."""
    folder = tempfile.mkdtemp(prefix="marginalia-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def is_foreign(reference: str) -> bool:
    """Whether this is a path that is no assignment of ours. A name in the course comes first."""
    path = Path(reference)
    if not path.exists() or (path / "assignment.yaml").is_file():
        return False
    if reference not in locate.assignments_in(locate.current_course()):
        return True
    # Outside a course, a folder of one's own is not hidden by a bundled assignment of the same name.
    try:
        return not locate.course_above(Path.cwd()) and bool(_reader(path.resolve()))
    except UsageError:
        return False


def load(reference: str, leaving_out: Collection[Path] = ()) -> Assignment:
    """`leaving_out` may lie in the assignment's folder, and are not its files: submissions, the output."""
    if not is_foreign(reference):
        return assignment.load(reference)
    path = Path(reference).resolve()
    draft, scratch = read(path, leaving_out), _scratch()
    if course := locate.course_above(path):
        shutil.copy(course / "config.yaml", scratch)
    draft.write(scratch / draft.name)
    try:
        return replace(assignment.load(str(scratch / draft.name)), origin=path)
    except UsageError as error:
        raise UsageError(
            re.sub(r"\A.*?assignment\.yaml, line \d+", lambda _: str(path), str(error))
        ) from None


def write(path: Path, out: Path | None) -> Path:
    """By default among the current course's assignments, or else in the current folder."""
    if not path.exists():
        raise UsageError(f"There is no file or folder {path}.")
    if (path / "assignment.yaml").is_file():
        raise UsageError(f"{path} is already an assignment of Marginalia's.")
    made = load(str(path.resolve()), [out] if out else [])
    course = locate.course_above(Path.cwd())
    out = out or (course / "assignments" if course else Path("assignments")) / made.name
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise UsageError(
            f"{out} is already there, and nothing was changed. Choose another folder with --out."
        )
    shutil.copytree(made.folder, out, dirs_exist_ok=True)
    return out


def read(path: Path, leaving_out: Collection[Path] = ()) -> Draft:
    if not (found := _reader(path)):
        raise UsageError(f"{path} is not an assignment: it has no assignment.yaml, and is not {_EXPECTED}.")
    form, path = found
    match form:
        case "zip":
            draft = _zipped(path)
        case "otter notebook":
            draft = otter.read_file(path, leaving_out)
        case "otter":
            draft = otter.read_folder(path, leaving_out)
        case "nbgrader":
            draft = nbgrader.read_folder(path, leaving_out)
        case _:
            draft = pytest_files.read(path, leaving_out)
    if not draft.questions:
        raise UsageError(f"{path} has no test and no question for a marker, so there is nothing to grade.")
    draft.name = student_id(draft.name)
    return draft


def _reader(path: Path) -> tuple[str, Path] | None:
    """The format, and the file or folder to read."""
    suffix = path.suffix.lower()
    if path.is_file():
        if suffix in (".rmd", ".qmd", ".r"):
            raise unsupported(path, "R Markdown, Quarto or R")
        if suffix == ".ipynb" and otter.is_notebook(path):
            return "otter notebook", path
        if suffix == ".ipynb":
            return (
                _reader(path.parent) if nbgrader.is_notebook(path) or otter.test_files(path.parent) else None
            )
        return ("zip", path) if suffix == ".zip" else ("pytest", path) if pytest_files.in_path(path) else None
    if path.name == "tests" and otter.test_files(path.parent):
        return "otter", path.parent
    if otter.test_files(path):
        return "otter", path
    notebooks = sorted(one for one in path.glob("[!.]*.ipynb") if one.is_file())
    if any(map(nbgrader.is_notebook, notebooks)):
        return "nbgrader", path
    choices = [one for one in notebooks if otter.is_notebook(one)] or sorted(path.glob("*autograder*.zip"))
    choices = choices or sorted(
        {one.parent for one in (path.parent if path.name == "source" else path).glob("source/*/*.ipynb")}
    )
    if len(choices) > 1:
        names = ", ".join(str(one.relative_to(path)) for one in choices[:8])
        raise UsageError(f"{path} holds several assignments. Name one of them: {names}.")
    return _reader(choices[0]) if choices else ("pytest", path) if pytest_files.in_path(path) else None


def _zipped(path: Path) -> Draft:
    workspace, folder = _scratch(), _scratch()
    try:
        entries = archives.list_zip(path, workspace, archives.CLASS)
    except archives.BadArchive as error:
        raise UsageError(f"{path} {error}.") from None
    if not any(entry.top == "tests" for entry in entries):
        entries = archives.unwrapped(entries)
    for entry in entries:
        if entry.problem:
            raise UsageError(f"{path}: {entry.name} was not opened: {entry.problem}.")
        if entry.path:
            (folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(entry.path, folder / entry.name)
    try:
        if not otter.test_files(folder):
            raise UsageError(f"{path} is not an autograder zip of otter's: it has no tests/*.py of its kind.")
        return otter.read_folder(folder, (), re.sub(r"-autograder_[\dT_]+$", "", path.stem))
    except UsageError as error:
        raise UsageError(str(error).replace(str(folder), str(path))) from None
