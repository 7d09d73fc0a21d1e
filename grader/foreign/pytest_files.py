"""A folder of pytest files, each of which becomes a question of the kind `tests`."""

from __future__ import annotations

import ast
import keyword
import re
import tempfile
from collections.abc import Collection
from pathlib import Path

from grader.checks.scope import KeyFault
from grader.checks.tests import Tests
from grader.foreign.draft import Draft, files_in
from grader.intake import names
from grader.model import UsageError
from grader.sandbox.tampering import is_library

_TEST_FILE = re.compile(r"test_(\w+)\.py|(\w+)_test\.py")


def in_path(path: Path) -> list[Path]:
    found = [path] if path.is_file() else [*path.glob("*.py"), *path.glob("tests/*.py")]
    return sorted(one for one in found if _TEST_FILE.fullmatch(one.name))


def read(path: Path, leaving_out: Collection[Path]) -> Draft:
    """What the tests import, and is neither a library nor a helper in tests/, is what students write."""
    from grader.checks.pytest_plugin import Suite

    tests = in_path(path)
    folder = path if path.is_dir() else path.parent
    folder = folder.parent if folder.name == "tests" else folder
    draft = Draft(folder.name)
    helpers = [one for one in (folder / "tests").glob("*.py") if one not in tests]
    helpers += folder.glob("conftest.py")
    imported = {module for one in (*tests, *helpers) for module in _imports(one)} - {
        one.stem for one in helpers
    }
    unknown = {one for one in imported if not is_library(one)}
    here = [one for home in (folder, folder / "src") for one in home.glob("*.py") if one.stem in imported]
    modules = sorted({one.stem for one in here} or unknown)
    if len(modules) > 1 and not here:
        raise UsageError(
            f"{path}: the tests import {', '.join(modules)}, and nothing shows which students write. "
            "Install those that are libraries, and put the solution of the others in the folder."
        )
    draft.add_files("solution", folder, here)
    found = list(files_in(folder, leaving_out))
    work = {one.relative_to(folder).parts[0] for one in found if one.suffix in (".py", ".ipynb", ".zip")}
    data = [one for one in found if one.relative_to(folder).parts[0] not in work]
    draft.add_files("public", folder, (one for one in data if "solution" not in one.name.lower()))
    draft.add_files("private", folder, [*tests, *helpers, *data, *files_in(folder / "tests", leaving_out)])
    for test in tests:
        name = "".join(filter(None, _TEST_FILE.findall(test.name)[0]))
        will_do = name.isidentifier() and not keyword.iskeyword(name) and name not in draft.questions
        draft.questions[name if will_do else re.sub(r"^(?=\d)", "test_", test.stem)] = {
            "kind": "tests",
            "prompt": ast.get_docstring(_parsed(test)) or "",
            "tests": f"private/{test.relative_to(folder).as_posix()}",
            **({"modules": modules} if modules else {}),
        }
    # A point for each test, as far as they can be counted without a student.
    with tempfile.TemporaryDirectory(prefix="marginalia-") as scratch:
        draft.write(Path(scratch))
        for name, question in draft.questions.items():
            try:
                question["points"] = len(Suite(Tests(**question), name, Path(scratch)).listed() or [None])
            except KeyFault as fault:
                raise UsageError(f"{folder}: {str(fault).removeprefix('private/')}") from None
    return draft


def _parsed(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise UsageError(f"{path}, line {error.lineno}: this is not Python: {error.msg}.") from None


def _imports(path: Path) -> set[str]:
    return {module.partition(".")[0] for one in _parsed(path).body for module in names.used(one)[1]} - {
        "tests"
    }
