"""A notebook or module as a list of steps, with what can be known of them before they run."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.model import Finding, Json

_NAME_SETS = ("binds", "reads", "touches", "imports")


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
    touches: frozenset[str] = frozenset()  # names that it may change, by a method or through `global`
    imports: frozenset[str] = frozenset()
    definition: bool = False  # a function or a class: what it reads, it reads when it is called
    optional: bool = False  # an import or a magic, which may have worked for the student: its cell goes on
    stub: bool = False  # starter code, left as it was
    main_block: str = ""  # under `if __name__ == "__main__"`: the same source, made to run
    defect: Finding | None = None  # why it cannot run
    echo: int | None = None  # it is the expression that ends a cell, whose value is `_` and `Out[echo]`
    # What the notebook's saved outputs say of its cell. They can be forged, so they never earn a mark.
    ran_cleanly: bool = False
    saved_error: str = ""

    def to_json(self) -> Json:
        data = {key: sorted(value) if key in _NAME_SETS else value for key, value in vars(self).items()}
        return {**data, "defect": self.defect and vars(self.defect)}

    @staticmethod
    def from_json(data: Json) -> Step:
        sets = {key: frozenset(data[key]) for key in _NAME_SETS}
        return Step(**{**data, **sets, "defect": data["defect"] and Finding(**data["defect"])})


@dataclass(frozen=True, eq=False)
class Trial(Step):
    """An instructor's test among the student's steps. It is sent only when it is due, and has no source."""

    request: Json = field(default_factory=dict)
    hidden: bool = False
    within: int = 0  # the cell whose figures it can see; its `group` has a time limit of its own

    @staticmethod
    def of(request: Json, group: int = 0, within: int = 0) -> Trial:
        return Trial("", "", 1, group, request=request, within=within)


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    count: int = 0  # the number that it was last run under
    ran_cleanly: bool = False
    saved_error: str = ""
    tags: tuple[str, ...] = ()
    printed: str = ""  # its saved output, as far as that is text
    pictures: bool = False  # whether it has any among its saved outputs


@dataclass(frozen=True)
class Text:
    """An answer written under "Answer: ID"."""

    body: str
    group: int
    place: str = ""  # such as "cell 4"
    opening: str = ""  # its first cell, if it runs over several
    earlier: Sequence[str] = ()  # other answers under the same title


@dataclass(frozen=True)
class Program:
    file: str
    module: str = "__main__"
    steps: tuple[Step, ...] = ()
    texts: Mapping[str, Text] = field(default_factory=dict)
    sources: Mapping[str, str] = field(default_factory=dict)  # by `Step.file`, as the student wrote them
    prose: Mapping[str, str] = field(default_factory=dict)  # Markdown and raw cells
    python: str = ""  # the version that a notebook says it ran on
    cells: tuple[Cell, ...] = ()  # of a notebook, where the assignment has tests or answers among them

    def to_json(self) -> Json:
        return {
            **{key: getattr(self, key) for key in ("file", "module", "sources", "prose", "python")},
            "steps": [step.to_json() for step in self.steps],
            "cells": [vars(cell) for cell in self.cells],
            "texts": {name: vars(text) for name, text in self.texts.items()},
        }

    @staticmethod
    def from_json(data: Json) -> Program:
        texts = {name: Text(**text) for name, text in data["texts"].items()}
        cells = tuple(Cell(**{**cell, "tags": tuple(cell["tags"])}) for cell in data["cells"])
        steps = tuple(map(Step.from_json, data["steps"]))
        return Program(**{**data, "steps": steps, "texts": texts, "cells": cells})

    @property
    def imports(self) -> frozenset[str]:
        return frozenset().union(*(step.imports for step in self.steps))

    @property
    def defined(self) -> frozenset[str]:
        return frozenset(self.texts).union(*(step.binds for step in self.steps if not step.stub))

    @property
    def written(self) -> frozenset[str]:
        """What it defines by its own work, as against importing it."""
        imported = (step for step in self.steps if step.stub or (step.optional and step.imports))
        steps = set(self.steps).difference(imported)
        return frozenset(self.texts).union(*(step.binds for step in steps))

    @cached_property
    def _lines(self) -> dict[str, list[str]]:
        return {file: source.split("\n") for file, source in self.sources.items()}

    def locate(self, file: str, number: int) -> tuple[str, str]:
        """Such as " in cell 3, line 2", and that line; nothing, unless it is a line of the student's."""
        lines = self._lines.get(file, [])
        if not 0 < number <= len(lines):
            return "", ""
        return f" in {file}, line {number}", lines[number - 1].strip()[:200]

    @cached_property
    def _definitions(self) -> dict[str, list[Step]]:
        found: dict[str, list[Step]] = {}
        for step in self.steps:
            for name in step.binds if step.definition else ():
                found.setdefault(name, []).append(step)
        return found

    def called(self, names: Iterable[str]) -> set[Step]:
        """The definitions that may run when these names are used."""
        found: set[Step] = set()
        waiting = list(names)
        while waiting:
            fresh = [step for step in self._definitions.get(waiting.pop(), ()) if step not in found]
            found.update(fresh)
            waiting += [name for step in fresh for name in step.reads]
        return found

    def needed_for(self, answers: Collection[str]) -> set[Step]:
        """The steps that could have a say in these names. It errs towards too many."""
        variables = {
            name for step in self.steps if not (step.definition or step.imports) for name in step.binds
        }
        changers: dict[str, list[Step]] = {}
        for step in self.steps:
            inner = [] if step.definition else [step, *self.called(step.reads)]
            # Whatever is given a variable may change it in place.
            changed = step.binds.union(*(part.touches | (part.reads & variables) for part in inner))
            for name in changed:
                changers.setdefault(name, []).append(step)
        found: set[Step] = set()
        waiting = [*answers, "*"]
        while waiting:
            fresh = [step for step in changers.pop(waiting.pop(), ()) if step not in found]
            found.update(fresh)
            waiting += [name for step in fresh for name in step.reads]
        return found
