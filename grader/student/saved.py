"""The answers in Markdown cells, which a running Python can see only in the saved file."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.intake import documents
from grader.intake.program import Refused, Text


def own_file(namespace: Mapping[str, Any], assignment: str, *, in_notebook: bool) -> Path | None:
    """As the editor names it. Failing that, the last saved of the notebooks here that check `assignment`."""
    named = [namespace.get(key) for key in ("__file__", "__vsc_ipynb_file__", "__session__")]
    for name in filter(None, [*named, in_notebook and os.environ.get("JPY_SESSION_NAME")]):
        for path in (Path(str(name)), Path(Path(str(name)).name)):
            if path.suffix in (".py", ".ipynb") and path.is_file():
                return path
    notebooks = [path for path in Path.cwd().glob("*.ipynb") if in_notebook and _checks(path, assignment)]
    return max(notebooks, key=lambda path: path.stat().st_mtime, default=None)


def _checks(path: Path, assignment: str) -> bool:
    try:
        return b"self_check" in (content := path.read_bytes()) and assignment.encode() in content
    except OSError:
        return False


def texts_in(path: Path, answers: Collection[str]) -> dict[str, Text] | None:
    """Each is placed just before or just after its variable, as it is in the file. None if unreadable."""
    try:
        program = documents.read(path.name, path.read_bytes(), answers)
    except (OSError, Refused):
        return None

    def side(name: str, text: Text) -> int:
        return -1 if any(name in step.binds and step.group > text.group for step in program.steps) else 1

    return {name: replace(text, group=side(name, text)) for name, text in program.texts.items()}
