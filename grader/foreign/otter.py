"""otter-grader's assignments: a master notebook, an autograder zip, or tests in a folder or a notebook."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from grader.foreign import otter_tests
from grader.foreign.draft import Cell, Draft, files_in, read_notebook, require_python, unsupported
from grader.foreign.otter_config import CONFIG, config_in, configured
from grader.foreign.otter_master import Master, is_master

_GENERATED = ("dist", "autograder", "student", "source", "tests")  # folder names that say nothing


def is_notebook(path: Path) -> bool:
    """Whether it is a master notebook, or carries its tests."""
    cells, metadata = read_notebook(path)
    return is_master(cells) or bool((metadata.get("otter") or {}).get("tests"))


def test_files(folder: Path) -> list[Path]:
    tests = folder / "tests"
    if any(path.suffix.lower() == ".r" for path in tests.glob("*")):
        raise unsupported(tests, "the language R")
    found = sorted(tests.glob("[!._]*.py"))
    return found if any(map(otter_tests.is_test_file, found)) else []


def read_folder(folder: Path, leaving_out: Collection[Path], name: str = "") -> Draft:
    """A folder with tests/, or an unpacked autograder zip, which keeps its other files in files/."""
    own = [
        path for path in files_in(folder, leaving_out) if path.parent == folder and path.suffix == ".ipynb"
    ]
    config = config_in(folder)
    named = own[0].stem if len(own) == 1 and folder.name in _GENERATED else folder.name
    draft = Draft(str(config.get("assignment_name") or name or named))
    for path in test_files(folder):
        draft.questions |= otter_tests.read(str(path), path.stem, path.read_bytes())
    if (folder / "run_autograder").is_file():
        draft.add_files("public", folder / "files", files_in(folder / "files"))
    else:
        draft.add_files("public", folder, _support(folder, leaving_out))
    # Any other notebook here may as well be a student's.
    for path in own:
        cells, metadata = read_notebook(path)
        if _role(cells) == "solution" or (len(own) == 1 and _role(cells)):
            require_python(path, metadata)
            draft.add_notebook(f"{_role(cells)}/{path.name}", cells)
            break
    return configured(draft, config, folder / CONFIG)


def read_file(path: Path, leaving_out: Collection[Path]) -> Draft:
    cells, metadata = read_notebook(path)
    require_python(path, metadata)
    if is_master(cells):
        return Master(path).read(cells)
    config = config_in(path.parent)
    draft = Draft(str(metadata["otter"].get("assignment_name") or path.stem))
    for name, test in metadata["otter"]["tests"].items():
        draft.questions |= otter_tests.read(f"{path}, test {name}", name, test)
    draft.add_files("public", path.parent, _support(path.parent, leaving_out))
    if role := _role(cells):
        draft.add_notebook(f"{role}/{path.name}", cells)
    return configured(draft, config, path.parent / CONFIG)


def _role(cells: Sequence[Cell]) -> str:
    """Whether a notebook that otter wrote is the solution or the starter; nothing if it does not show."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    if re.search(r"# ?(BEGIN )?SOLUTION", code):
        return "solution"
    return "starter" if re.search(r"(^|=|return)\s*\.\.\.\s*$", code, re.M) else ""


def _support(folder: Path, leaving_out: Collection[Path]) -> list[Path]:
    """Nothing says which files students' code needs, so it gets all but tests, solutions and others' work."""
    found = list(files_in(folder, [*leaving_out, folder / "tests", folder / CONFIG]))
    work = {path.relative_to(folder).parts[0] for path in found if path.suffix == ".ipynb"}
    return [
        path
        for path in found
        if path.relative_to(folder).parts[0] not in work
        and not re.search(r"solution|autograder|[-_]sol\.", str(path.relative_to(folder)), re.I)
    ]
