"""otter-grader's master notebook, which holds the questions, their solutions and their tests."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from grader.foreign import otter_tests
from grader.foreign.draft import Cell, Draft, files_in, unsupported, without_regions
from grader.foreign.otter_config import configured
from grader.intake import tags
from grader.model import Json, UsageError

_BOUNDARY = re.compile(r"#\s+(?:(begin|end)\s+(question|prompt|solution|tests)|assignment\s+config)", re.I)
_FENCE = re.compile(r"^[ \t]*```otter[ \t]*\n(.*?)\n[ \t]*```[ \t]*$", re.M | re.S)
_TEST_CONFIG = re.compile(r"\A.*#\s*BEGIN\s*TEST\s*CONFIG.*\n((?:.*\n)*?).*#\s*END\s*TEST\s*CONFIG.*", re.I)


def _unfenced(cells: Sequence[Cell]) -> Iterator[Cell]:
    """An ```otter block in Markdown stands for a raw cell, which Colab does not have."""
    for cell in cells:
        parts = _FENCE.split(cell.source) if cell.kind != "code" else [cell.source]
        for number, part in enumerate(parts):
            if len(parts) == 1:
                yield cell
            elif part.strip():
                yield Cell("raw" if number % 2 else "markdown", part.strip())


def is_master(cells: Sequence[Cell]) -> bool:
    return any(
        _BOUNDARY.match(cell.source) if cell.kind == "raw" else _in_first_format(cell)
        for cell in _unfenced(cells)
    )


def _in_first_format(cell: Cell) -> bool:
    return cell.kind == "markdown" and bool(
        re.search(r"^```\s*\nBEGIN (QUESTION|ASSIGNMENT)", cell.source, re.M)
    )


def _settings(where: str, text: str) -> Json:
    try:
        found = yaml.safe_load(text) or {}
    except yaml.YAMLError as error:
        raise UsageError(
            f"{where}: its settings are not valid YAML: {' '.join(str(error).split())}"
        ) from None
    if not isinstance(found, dict):
        raise UsageError(f"{where}: its settings should be keys and values.")
    return found


def _section(config: Json, key: str) -> Json:
    return config[key] if isinstance(config.get(key), dict) else {}


def _without_solutions(where: str, source: str) -> str:
    source = without_regions(where, source, r"^\s*# BEGIN SOLUTION NO PROMPT", r"# END SOLUTION\s*$")
    source = without_regions(where, source, r"^\s*# BEGIN SOLUTION", r"# END SOLUTION\s*$", "...")
    source = re.sub(r"(?m)^.*# (SOLUTION NO PROMPT|(BEGIN|END) PROMPT|SEED)[ \t]*$\n?", "", source)
    source = re.sub(r"(?m)^([ \t]*[\w.,\[\]'\" ]+=)(?!=).*# ?SOLUTION.*", r"\1 ...", source)
    return re.sub(r"(?m)^([ \t]*).*# ?SOLUTION.*", r"\1...", source)


def _as_doctest(where: str, body: Sequence[ast.stmt], saved: Json) -> str:
    """The cell's saved output is what is expected."""
    outputs = saved.get("outputs") or ()
    match body[-1:]:
        case [ast.Expr(value=last)] if not (outputs or saved.get("execution_count")):
            if not re.match(r"None$|[\w.]*assert\w*\(", ast.unparse(last)):
                raise UsageError(
                    f"{where}: a test has no saved output to expect. Run the notebook and save it."
                )
    printed = (one.get("text") or one.get("data", {}).get("text/plain", "") for one in outputs)
    examples = (">>> " + ast.unparse(statement).replace("\n", "\n... ") for statement in body)
    expected = re.sub(r"(?m)^[ \t]*\n", "<BLANKLINE>\n", "".join(map("".join, printed)))
    return "\n".join([*examples, expected])


@dataclass
class _Question:
    config: Json
    start: int  # among the starter's cells
    prompt: list[str] = field(default_factory=list)
    cases: dict[str, Json] = field(default_factory=dict)
    has_place_to_answer: bool = False


class Master:
    """Gives the tests, and the starter and the solution much as `otter assign` writes them."""

    def __init__(self, path: Path) -> None:
        self._path, self._config = path, Json()
        self._draft = Draft(path.stem)
        self._starter: list[Cell] = []
        self._solution: list[Cell] = []
        self._blocks: list[str] = []

    def read(self, cells: Sequence[Cell]) -> Draft:
        path, draft = self._path, self._draft
        if any(map(_in_first_format, cells)):
            raise unsupported(
                path, "the master format of otter 3 and earlier (its autograder zip can be graded)"
            )
        for number, cell in enumerate(cells, 1):
            for part in _unfenced([cell]):
                self._take(f"{path}, cell {number}", part)
        if self._blocks:
            raise UsageError(f"{path}: “# BEGIN {self._blocks[-1].upper()}” is never ended.")
        start = [Cell("code", "# Initialize Otter\nimport otter\ngrader = otter.Notebook()")]
        start *= bool(self._config.get("init_cell", True))
        draft.add_notebook(f"starter/{path.name}", [*start, *self._starter])
        draft.add_notebook(f"solution/{path.name}", [*start, *self._solution])
        for key, folder in (
            ("files", "public"),
            ("autograder_files", "public"),
            ("student_files", "solution"),
        ):
            for name in self._config.get(key) or ():
                self._add_file(folder, str(name))
        config = {**_section(self._config, "generate")}
        config["plugins"] = config.get("plugins") or self._config.get("plugins")
        if variable := (seed := _section(self._config, "seed")).get("variable"):
            config |= {"seed": seed.get("autograder_value"), "seed_variable": variable}
        draft.name = str(self._config.get("name") or draft.name)
        return configured(draft, config, path)

    def _add_file(self, folder: str, name: str) -> None:
        home = self._path.parent.resolve()
        path = home / name
        if not path.exists():
            raise UsageError(f"{self._path} lists {name} among its files, but there is no {path}.")
        inside = ".." not in Path(name).parts and path.is_relative_to(home)
        self._draft.add_files(
            folder, home if inside else path.parent, files_in(path) if path.is_dir() else [path]
        )

    def _take(self, where: str, cell: Cell) -> None:
        if re.match(r"#\s*ignore|##\s*ignore\s*##", cell.source, re.I):
            return
        if cell.kind == "raw" and (boundary := _BOUNDARY.match(cell.source)):
            self._cross(where, (boundary[1] or "").lower(), (boundary[2] or "").lower(), cell.source)
            return
        if re.search(r"(?m)# BEGIN PLUGIN( EXPORT)?\s*$", cell.source):
            raise unsupported(self._path, "a plugin (# BEGIN PLUGIN)")
        block = self._blocks[-1] if self._blocks else ""
        if block == "tests":
            for case in self._case(where, cell):  # otter keeps only the last function of each name
                self._question.cases[case.get("key", where)] = case
            return
        source = without_regions(where, cell.source, r"(?i)^\s*#\s*BEGIN\s*IGNORE", r"# END IGNORE\s*$")
        cell = replace(cell, source=re.sub(r"(?m)^.*# IGNORE[ \t]*$\n?", "", source))
        self._solution.append(cell)
        if cell.kind == "code" and (
            block == "solution" or self._config.get("strip_solutions_from_all_cells")
        ):
            cell = replace(cell, source=_without_solutions(where, cell.source))
        elif block == "solution" and "otter_include" not in cell.tags:
            if self._question.config.get("manual") and not self._question.has_place_to_answer:
                self._starter.append(Cell("markdown", "_Type your answer here, replacing this text._"))
                self._question.has_place_to_answer = True
            return
        if block == "question" and cell.kind == "markdown":
            self._question.prompt.append(cell.source)
        self._starter.append(cell)

    def _cross(self, where: str, edge: str, block: str, source: str) -> None:
        if not edge:
            settings = _settings(where, source)
            if named := settings.get("config_file"):
                file = self._path.parent / str(named)
                self._config |= _settings(str(file), file.read_text("utf-8-sig"))
            self._config |= settings
        elif self._blocks != ["question"][: block != "question"] + [block][: edge == "end"]:
            inside = f"inside “# BEGIN {self._blocks[-1].upper()}”" if self._blocks else "outside a question"
            raise UsageError(f"{where}: “# {edge.upper()} {block.upper()}” cannot stand {inside}.")
        elif edge == "begin":
            self._blocks.append(block)
            if block == "question":
                self._question = _Question(_settings(where, source), len(self._starter))
            self._question.has_place_to_answer |= block == "prompt"
        elif self._blocks.pop() == "question":
            self._finish(where, self._question)

    def _case(self, where: str, cell: Cell) -> list[Json]:
        if not cell.source.strip():
            return []
        stated = _TEST_CONFIG.match(cell.source)
        case: dict[str, Any] = {"hidden": bool(re.match(r"[ \t]*#.*\bhidden\b", cell.source, re.I))}
        case |= _settings(where, stated[1]) if stated else {}
        try:
            body = ast.parse(textwrap.dedent(cell.source[stated.end() if stated else 0 :])).body
        except SyntaxError as error:
            raise UsageError(f"{where}: this test is not Python: {error.msg}.") from None
        if _section(self._config, "tests").get("ok_format", True):
            return [{**case, "doctest": _as_doctest(where, body, cell.saved)}]
        if not (body and isinstance(body[0], ast.FunctionDef)):
            raise UsageError(f"{where}: with ok_format: false, a test must start with a function.")
        return [{**case, "function": ast.unparse(body[0]), "key": body[0].name}]

    def _finish(self, where: str, question: _Question) -> None:
        config, name = question.config, str(question.config.get("name", ""))
        if not name or name in self._draft.questions:
            raise UsageError(f"{where}: the question that ends here needs a name of its own.")
        points, manual = config.get("points"), bool(config.get("manual"))
        made: Json = {"kind": "manual" if manual else "inline", "prompt": "\n\n".join(question.prompt)}
        if manual:
            for index in range(question.start, len(self._starter)):
                cell = self._starter[index]
                self._starter[index] = replace(cell, tags=(*cell.tags, tags.ANSWER + name))
            made["points"] = points or 0
        if question.cases:
            points = points.get("each", 1) * len(question.cases) if isinstance(points, dict) else points
            made |= otter_tests.scored(
                where, points, config.get("all_or_nothing"), [*question.cases.values()]
            )
            shown = config.get("check_cell", True) and not all(
                case["hidden"] for case in question.cases.values()
            )
            for cells in (self._starter, self._solution):
                if shown or not cells:
                    cells.append(Cell("code", f'grader.check("{name}")'))
                else:
                    cells[-1] = replace(cells[-1], tags=(*cells[-1].tags, tags.CHECK + name))
        if manual or question.cases:
            self._draft.questions[name] = made
