"""A notebook or module as a list of steps, with what can be known of them before they run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grader.model import Finding


class Refused(Exception):
    """A file that cannot be marked at all."""

    def __init__(self, code: str, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.finding = Finding(code, message, hint)


@dataclass(frozen=True, eq=False)
class Step:
    """One top-level statement. Steps of one `group` (a cell) share a time limit and stop together."""

    source: str
    file: str  # "cell 3", or the module's name
    line: int
    group: int
    binds: frozenset[str] = frozenset()  # names that it defines or changes; "*" where it may be any
    reads: frozenset[str] = frozenset()
    imports: frozenset[str] = frozenset()
    optional: bool = False  # an import or a magic, which may have worked for the student: its cell goes on
    stub: bool = False  # starter code, left as it was
    main_block: str = ""  # under `if __name__ == "__main__"`: the same source, made to run
    defect: Finding | None = None  # why it cannot run


@dataclass(frozen=True)
class Text:
    """An answer written under "Answer: ID"."""

    body: str
    group: int


@dataclass(frozen=True)
class Program:
    file: str
    module: str = "__main__"
    steps: tuple[Step, ...] = ()
    texts: Mapping[str, Text] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)  # by `Step.file`, as the student wrote them
    prose: Mapping[str, str] = field(default_factory=dict)  # Markdown and raw cells

    @property
    def imports(self) -> frozenset[str]:
        return frozenset().union(*(step.imports for step in self.steps))

    @property
    def defined(self) -> frozenset[str]:
        return frozenset(self.texts).union(*(step.binds for step in self.steps if not step.stub))

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {file: source.split("\n") for file, source in self.sources.items()}

    def locate(self, file: str, number: int) -> tuple[str, str]:
        """Such as " in cell 3, line 2", and that line; nothing, unless it is a line of the student's."""
        lines = self._lines.get(file, [])
        if not 0 < number <= len(lines):
            return "", ""
        return f" in {file}, line {number}", lines[number - 1].strip()[:200]
