"""What a cell's metadata says of its part in grading, as tags. A starter notebook has them written out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

ID = "id:"  # the same in the starter and in each student's copy
LOCKED = "locked"  # the starter's text is run, whatever the student's says
TESTS = "tests:"  # this question's tests run in the cell's place
CHECK = "check:"  # this question's tests run after the cell
ANSWER = "answer:"  # the cell belongs to this question, which a person marks
FIXED = "not-editable"
IGNORE = "otter_ignore"
HIDDEN = ("BEGIN HIDDEN TESTS", "END HIDDEN TESTS")  # comments around the hidden lines of a test

_MOST = 200


def of_cell(metadata: Any) -> tuple[str, ...]:
    return tuple(tag[:300] for tag in _tags(metadata) if isinstance(tag, str))[:_MOST]


def _tags(metadata: Any) -> Iterator[Any]:
    match metadata:
        case {"nbgrader": {"grade_id": str(name)}}:
            yield ID + name
    match metadata:
        case {"otter": {"tests": list(names)}}:
            yield from (f"{CHECK}{name}" for name in names)
    match metadata:
        case {"otter": {"ignore": True}}:
            yield IGNORE
    match metadata:
        case {"editable": False}:
            yield FIXED
    match metadata:
        case {"tags": list(written)}:
            yield from written


def released_as(metadata: Any) -> str:
    """A code cell stays one, though a stray key has turned it into Markdown."""
    match metadata:
        case {"nbgrader": {"cell_type": "code"}}:
            return "code"
    return ""


def named(tags: tuple[str, ...], prefix: str) -> list[str]:
    return [tag.removeprefix(prefix) for tag in tags if tag.startswith(prefix)]
