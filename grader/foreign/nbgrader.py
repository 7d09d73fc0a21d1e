"""nbgrader's assignments: a folder source/NAME, with the settings of the course above it."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from grader.foreign import autotest
from grader.foreign.draft import (
    Cell,
    Draft,
    files_in,
    read_notebook,
    require_python,
    unsupported,
    without_regions,
)
from grader.intake import tags
from grader.model import Json, UsageError

CONFIG = "nbgrader_config.py"
_DEFAULTS: Json = {
    "begin_solution_delimeter": "BEGIN SOLUTION",
    "end_solution_delimeter": "END SOLUTION",
    "begin_test_delimeter": "BEGIN HIDDEN TESTS",
    "end_test_delimeter": "END HIDDEN TESTS",
    "begin_mark_scheme_delimeter": "BEGIN MARK SCHEME",
    "end_mark_scheme_delimeter": "END MARK SCHEME",
    "code_stub": "# YOUR CODE HERE\nraise NotImplementedError()",
    "text_stub": "YOUR ANSWER HERE",
    "header": "",
    "footer": "",
    "timeout": 30,
    "ignore": [],
    "exclude_overwriting": {},
    "penalty_method": "none",
    "autotest_filename": "autotests.yml",
    "autotest_delimiter": "AUTOTEST",
    "hashed_delimiter": "HASHED",
}
_NO_TIMEOUT = 600


def is_notebook(path: Path) -> bool:
    return any(cell.metadata("nbgrader").get("grade_id") for cell in read_notebook(path)[0])


def _course_settings(course: Path, assignment: str) -> Json:
    """The file is read and never run: it needs nbgrader, and often the machine that it was written on."""
    path, settings = course / CONFIG, dict(_DEFAULTS)
    try:
        tree = ast.parse(path.read_bytes() if path.is_file() else "")
    except SyntaxError as error:
        raise UsageError(f"{path}, line {error.lineno}: this is not Python: {error.msg}.") from None
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets=[ast.Attribute(value=ast.Attribute(attr=owner), attr=key)], value=value):
                if re.fullmatch(
                    r"(Autograde|AssignLatePenalties)\.(plugin_class|\w*preprocessors)", f"{owner}.{key}"
                ):
                    raise unsupported(path, f"a plugin ({owner}.{key})")
                if key in settings and (key != "timeout" or owner.startswith("Execute")):
                    settings[key] = _constant(path, key, value)
    if isinstance(stubs := settings["code_stub"], dict):
        settings["code_stub"] = stubs.get("python", _DEFAULTS["code_stub"])
    settings["exclude_overwriting"] = settings["exclude_overwriting"].get(assignment, [])
    return settings


def _constant(path: Path, key: str, value: ast.expr) -> Any:
    try:
        match value:
            case ast.Call(func=ast.Name(id="dict"), args=[], keywords=keywords):
                return {keyword.arg: ast.literal_eval(keyword.value) for keyword in keywords}
            case ast.Call(func=ast.Attribute(attr="join"), args=parts) if key in ("header", "footer"):
                return "/".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
        return ast.literal_eval(value)
    except ValueError:
        raise UsageError(f"{path}, line {value.lineno}: {key} is computed. Write its value out.") from None


def read_folder(folder: Path, leaving_out: Collection[Path]) -> Draft:
    course = next(
        (parent for parent in folder.parents[:3] if (parent / CONFIG).is_file()), folder.parent.parent
    )
    settings = _course_settings(course, folder.name)
    seconds = settings["timeout"] if (settings["timeout"] or 0) > 0 else _NO_TIMEOUT
    limits = {"cell_seconds": seconds, "submission_seconds": 20 * seconds, "memory_mb": 2048}
    draft = Draft(folder.name, {"limits": limits})
    if settings["penalty_method"] == "zero":
        draft.settings["late"] = {"percent_per_day": 100}
    files = [
        path
        for path in files_in(folder, leaving_out)
        if not any(
            fnmatch(part, one) for one in settings["ignore"] for part in path.relative_to(folder).parts
        )
    ]
    sources = [path for path in files if path.parent == folder and path.suffix == ".ipynb"]
    edited = [folder / name for name in settings["exclude_overwriting"]]
    support = [path for path in files if path not in sources and path.name != settings["autotest_filename"]]
    draft.add_files("public", folder, (path for path in support if path not in edited))
    draft.add_files("solution", folder, (path for path in support if path in edited))
    around = [_cells_of(course / settings[part]) if settings[part] else [] for part in ("header", "footer")]
    notebooks = {path: [*around[0], *_cells_of(path), *around[1]] for path in sources}
    counts = Counter(_id(cell) for cells in notebooks.values() for cell in cells if _is_graded(cell))
    for path, cells in notebooks.items():
        _check(path, cells, settings)
        places = [place / settings["autotest_filename"] for place in (folder, course, folder.parent.parent)]
        cells = autotest.expanded(path, cells, places, settings, draft)
        starter = list(_released(path, cells, settings, draft, {one for one in counts if counts[one] > 1}))
        draft.add_notebook(f"starter/{path.name}", starter)
        solved = (
            whole if _is(whole, "solution") else cell for whole, cell in zip(cells, starter, strict=True)
        )
        draft.add_notebook(f"solution/{path.name}", solved)
    return draft


def _cells_of(path: Path) -> list[Cell]:
    cells, metadata = read_notebook(path)
    require_python(path, metadata)
    return cells


def _id(cell: Cell) -> str:
    return str(cell.metadata("nbgrader").get("grade_id") or "")


def _is(cell: Cell, flag: str) -> bool:
    return bool(cell.metadata("nbgrader").get(flag))


def _is_graded(cell: Cell) -> bool:
    return _is(cell, "grade") or _is(cell, "task")


def _check(path: Path, cells: Sequence[Cell], settings: Json) -> None:
    ids = Counter(
        _id(cell) for cell in cells if _is_graded(cell) or _is(cell, "solution") or _is(cell, "locked")
    )
    if twice := [name for name, count in ids.items() if count > 1 and name]:
        raise UsageError(f"{path}: two cells have the id {twice[0]}. Give each its own.")
    for number, cell in enumerate(cells, 1):
        if _is_graded(cell) and not _id(cell):
            raise UsageError(f"{path}, cell {number} is graded, but has no id.")
        # Only a released copy has checksums and no solutions, and it has lost its hidden tests.
        unsolved = _flush(settings["code_stub"]) in _flush(cell.source) and _is(cell, "checksum")
        if unsolved and _is(cell, "solution") and path.parent.parent.name != "source":
            raise UsageError(f"{path} is a released copy, without the hidden tests. Name source/NAME.")


def _flush(source: str) -> str:
    return re.sub(r"(?m)^[ \t]+", "", source)


def _released(
    path: Path, cells: Sequence[Cell], settings: Json, draft: Draft, shared: set[str]
) -> Iterator[Cell]:
    """Each cell as students get it; its question goes into `draft`. `shared` ids are in two notebooks."""
    prompt: list[str] = []
    asked = False
    for number, cell in enumerate(cells, 1):
        where, name = (
            f"{path}, cell {number}",
            f"{path.stem}.{_id(cell)}" if _id(cell) in shared else _id(cell),
        )
        source = _for_students(where, cell, settings)
        if cell.kind == "markdown" and not _is(cell, "solution"):
            prompt, asked = [source] if asked or _is(cell, "task") else [*prompt[-1:], source], False
        marks = [tags.ID + _id(cell)] if _id(cell) else []
        if _id(cell) and not _is(cell, "solution") and (_is(cell, "locked") or _is(cell, "grade")):
            marks.append(tags.LOCKED)
        if _is_graded(cell):
            question: Json = {"kind": "manual", "prompt": "\n\n".join(prompt), "points": _points(where, cell)}
            if cell.kind == "code" and not (_is(cell, "solution") or _is(cell, "task")):
                question |= {"kind": "inline", "cases": [{"cell": _with_our_marks(cell.source, settings)}]}
                marks.append(tags.TESTS + name)
            else:
                marks.append(tags.ANSWER + name)
                question |= {} if _is(cell, "solution") else {"task": True}
            headings = re.findall(r"(?m)^#+ +(.+)", question["prompt"])
            titled = (
                {"title": headings[-1].strip()} if headings and re.fullmatch(r"cell-\w+", _id(cell)) else {}
            )
            draft.questions[name], asked = {"kind": question["kind"], **titled, **question}, True
        yield replace(cell, source=source, tags=tuple(marks))


def _points(where: str, cell: Cell) -> float:
    points = cell.metadata("nbgrader").get("points")
    try:
        return float(points or 0)
    except (TypeError, ValueError):
        raise UsageError(f"{where}: {points!r} is not a number of points.") from None


def _for_students(where: str, cell: Cell, settings: Json) -> str:
    stub, source = settings["code_stub" if cell.kind == "code" else "text_stub"], cell.source
    if _is(cell, "solution") and settings["begin_solution_delimeter"] not in source:
        return str(stub)
    for region, filling in (("solution", stub), ("test", ""), ("mark_scheme", "")):
        begin, end = (re.escape(settings[f"{edge}_{region}_delimeter"]) for edge in ("begin", "end"))
        source = without_regions(where, source, begin, end, filling)
    return source


def _with_our_marks(source: str, settings: Json) -> str:
    """A course may choose its own words for what is hidden, and a mark scheme is hidden too."""
    for region in ("test", "mark_scheme"):
        for edge, mark in zip(("begin", "end"), tags.HIDDEN, strict=True):
            words = re.escape(settings[f"{edge}_{region}_delimeter"])
            source = re.sub(rf"(?m)^([ \t]*).*{words}.*", rf"\1### {mark}", source)
    return source.rstrip() + "\n"
