"""nbgrader's AUTOTEST comments: each becomes asserts on what the model solution gives at that point."""

from __future__ import annotations

import ast
import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import jinja2
import yaml

from grader.foreign.draft import Cell, Draft
from grader.marking.console import Console
from grader.model import Json, UsageError


def expanded(
    path: Path, cells: list[Cell], places: Sequence[Path], settings: Json, draft: Draft
) -> list[Cell]:
    """`places` are where the templates may be. The solution runs confined, like any submission."""
    keyword = settings["autotest_delimiter"]

    def asks(line: str) -> bool:
        return line.lstrip().startswith("#") and keyword in line

    asking = [
        n for n, cell in enumerate(cells) if cell.kind == "code" and any(map(asks, cell.source.split("\n")))
    ]
    if not asking:
        return cells
    file = next((place for place in places if place.is_file()), None)
    if not file:
        raise UsageError(
            f"{path} uses {keyword}, but there is no {places[0].name} beside it or in the course."
        )
    files = {
        name.partition("/")[2]: data for name, data in draft.files.items() if not name.endswith(".ipynb")
    }
    cells = list(cells)
    with Console(files, draft.settings["limits"]) as console:
        for number, cell in enumerate(cells[: asking[-1] + 1]):
            try:
                if number in asking:
                    writer = _Writer(_templates(file), console.evaluate, settings, f"{path.name} {number}")
                    cells[number] = replace(cell, source="\n".join(writer.lines(cell.source, asks)))
                elif cell.kind == "code":
                    console.evaluate(cell.source)
            except Console.Failed as failure:
                if number in asking:
                    where = f"{path}, cell {number + 1}"
                    raise UsageError(
                        f"{where}: the solution fails, so {keyword} has nothing to expect: {failure}"
                    ) from None
            except (LookupError, TypeError, AttributeError, yaml.YAMLError, jinja2.TemplateError) as error:
                raise UsageError(f"{file} cannot be used: {type(error).__name__}: {error}") from None
    return cells


def _templates(file: Path) -> Json:
    kernels = yaml.safe_load(file.read_bytes())
    return dict(kernels.get("python3") or kernels["python"])


def _filled(template: str, **values: str) -> str:
    return jinja2.Environment().from_string(template).render(**values)


class _Writer:
    def __init__(self, templates: Json, evaluate: Callable[[str], str], settings: Json, salt: str) -> None:
        self._templates, self._evaluate, self._settings, self._salt = templates, evaluate, settings, salt

    def lines(self, source: str, asks: Callable[[str], bool]) -> Iterator[str]:
        waiting: list[str] = []
        setup = [self._templates.get("setup") or ""]
        for line in source.split("\n"):
            if not asks(line):
                waiting.append(line)
                continue
            self._evaluate("\n".join([*waiting, *setup]))
            yield from (*waiting, *setup)
            waiting, setup = [], []
            before, _, after = line.partition(self._settings["autotest_delimiter"])
            for snippet in filter(None, map(str.strip, after.split(";"))):
                yield from self._asserts(snippet, hashed=self._settings["hashed_delimiter"] in before)
        self._evaluate("\n".join(waiting))
        yield from (*waiting, self._templates.get("success") or "")

    def _shown(self, expression: str) -> str:
        """As a notebook shows its value, less the quotes of a string."""
        pretty = "__import__('IPython.lib.pretty', fromlist=['pretty']).pretty"
        return str(ast.literal_eval(self._evaluate(f"{pretty}({expression})"))).strip('"').strip("'")

    def _asserts(self, snippet: str, hashed: bool) -> Iterator[str]:
        templates, by_type = self._templates, self._templates["templates"]
        kind = self._shown(_filled(templates["dispatch"], snippet=snippet))
        for test in by_type.get(kind) or by_type["default"]:
            asked = _filled(templates["normalize"], snippet=_filled(test["test"], snippet=snippet))
            if hashed:
                salt = hashlib.sha256(f"{self._salt} {snippet}".encode()).hexdigest()[:6]
                asked = _filled(templates["hash"], snippet=asked, salt=salt)
            message = _filled(test["fail"], snippet=snippet).replace('"', r"\"")
            yield _filled(templates["check"], snippet=asked, value=self._shown(asked), message=message)
