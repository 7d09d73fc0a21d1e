"""A failed case, as code that the student can paste and run."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from typing import Any

from grader.checks import notation
from grader.model import Finding

_MOST_CHARACTERS = 20_000
_MOST_OUTPUT = 1000


def _assignment(parameter: str, value: Any) -> str | None:
    """Whole or not at all: part of an input cannot be run."""
    if not notation.is_literal(value) or getattr(value, "size", 0) > _MOST_CHARACTERS:
        return None
    source = f"{parameter} = {notation.python(value, len(parameter) + 3)}"
    return source if len(source) <= _MOST_CHARACTERS else None


def example(name: str, arguments: Mapping[str, Any], results: Mapping[str, Any], printed: str) -> Finding:
    """`results` are labelled outputs, such as the one expected and the one got. They become comments."""
    assignments = {parameter: _assignment(parameter, value) for parameter, value in arguments.items()}
    lines = [
        source or f"# {parameter} is {' '.join(notation.text(arguments[parameter]).split())}"
        for parameter, source in assignments.items()
    ]
    if any("np." in source for source in assignments.values() if source):
        lines.insert(0, "import numpy as np")
    lines.append(f"{name}({', '.join(arguments)})")
    said = [f"{label}: {notation.text(value, _MOST_OUTPUT)}" for label, value in results.items()]
    said += [f"printed:\n{printed.rstrip()}"] if printed.strip() else []
    lines += textwrap.indent("\n".join(said), "# ", lambda _: True).splitlines()
    message = (
        "Try it on this input." if all(assignments.values()) else "It fails on this input, shown in part."
    )
    return Finding("example", message, detail="\n".join(lines))
