"""An assignment of ours as a reader puts it together, and the notebooks that readers take apart."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from grader.intake import archives, notebooks
from grader.intake.program import Refused
from grader.model import Json, UsageError


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    tags: tuple[str, ...] = ()
    saved: Json = field(default_factory=dict)  # the cell as it is in the file

    def metadata(self, key: str) -> Json:
        found = (self.saved.get("metadata") or {}).get(key)
        return found if isinstance(found, dict) else {}


def unsupported(path: Path, what: str) -> UsageError:
    return UsageError(f"{path} uses {what}, which Marginalia does not support. Nothing was graded.")


def read_notebook(path: Path) -> tuple[list[Cell], Json]:
    """Its cells and its metadata."""
    content = path.read_bytes()
    try:
        parsed = notebooks.from_json(str(path), content).cells
    except Refused as refused:
        raise UsageError(refused.finding.message) from None
    document = json.loads(content)
    if "cells" not in document:
        raise unsupported(path, "version 3 of the notebook format")
    cells = [
        Cell(saved.get("cell_type", "code"), cell.source, cell.tags, saved)
        for cell, saved in zip(parsed, document["cells"], strict=True)
    ]
    return cells, document.get("metadata") or {}


def require_python(path: Path, metadata: Json) -> None:
    kernel, language = metadata.get("kernelspec") or {}, metadata.get("language_info") or {}
    name = kernel.get("language") or language.get("name") or {"ir": "R"}.get(kernel.get("name", ""), "python")
    if not str(name).lower().startswith("python"):
        raise unsupported(path, f"the language {name}")


def without_regions(where: str, text: str, begin: str, end: str, stub: str = "") -> str:
    """With `stub` for each stretch of lines from one that matches `begin` to one that matches `end`."""
    kept: list[str] = []
    opened = ""
    for line in text.split("\n"):
        if opened:
            opened = "" if re.search(end, line) else opened
        elif re.search(begin, line):
            opened, indent = line.strip(), line[: len(line) - len(line.lstrip())]
            kept += [indent + one for one in stub.splitlines()]
        else:
            kept.append(line)
    if opened:
        raise UsageError(f"{where}: “{opened}” is never ended.")
    return "\n".join(kept)


def files_in(folder: Path, leaving_out: Collection[Path] = ()) -> Iterator[Path]:
    """Without what editors and systems leave behind, or the output of an earlier grading."""
    left_out = {path.resolve() for path in leaving_out}
    for parent, folders, files in os.walk(folder, followlinks=True):
        if Path(parent) != folder and {"gradebook.db", ".grading.lock", "pyvenv.cfg"}.intersection(files):
            folders.clear()
            continue
        for names in (folders, files):
            wanted = (name for name in names if not (name.startswith(".") or archives.is_junk(name)))
            names[:] = sorted(name for name in wanted if Path(parent, name).resolve() not in left_out)
        yield from (path for name in files if (path := Path(parent, name)).is_file())


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def choose_scalar_style(self) -> str:
        """PyYAML would write code with a space at the end of a line as one long quoted string."""
        text = self.event.value  # type: ignore[union-attr]
        printable = all(letter.isprintable() or letter in "\n\t" for letter in text)
        is_block = "\n" in text and printable and not text[0].isspace()
        return "|" if is_block else str(super().choose_scalar_style())


# Text such as 1e5 or 089 is a number when we read it, though not to PyYAML.
_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "'" * (not text[:1].isalpha() or text.lower() in ("true", "false"))
    ),
)


@dataclass
class Draft:
    name: str
    settings: Json = field(default_factory=dict)  # of assignment.yaml
    questions: dict[str, Json] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)

    def add_notebook(self, name: str, cells: Iterable[Cell]) -> None:
        def saved(cell: Cell) -> Json:
            unrun: Json = {"outputs": [], "execution_count": None} if cell.kind == "code" else {}
            metadata = {"tags": list(dict.fromkeys(cell.tags))} if cell.tags else {}
            return {"cell_type": cell.kind, "metadata": metadata, "source": cell.source, **unrun}

        document = {"cells": list(map(saved, cells)), "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        self.files[name] = json.dumps(document, indent=1, ensure_ascii=False).encode()

    def add_files(self, folder: str, root: Path, paths: Iterable[Path]) -> None:
        self.files |= {f"{folder}/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}

    def write(self, folder: Path) -> None:
        content = {"title": self.name, **self.settings, "questions": self.questions}
        text = yaml.dump(content, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)
        for name, data in {"assignment.yaml": text.encode(), **self.files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
