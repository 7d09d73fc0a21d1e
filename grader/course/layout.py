"""The starter notebooks of an assignment whose tests run among the student's cells, and what stands where."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from pydantic import Field

from grader.checks.base import Question
from grader.intake import notebooks, starters, statements, tags
from grader.intake.program import Cell, Refused, Step
from grader.model import Json, UsageError
from grader.sandbox.tampering import is_library
from grader.settings import Strict

_CUSTOMARY = frozenset({"np", "numpy", "pd", "pandas", "plt", "math", "scipy"})


class Seed(Strict):
    value: int = Field(ge=0, lt=2**32)
    variable: str | None = Field(None, pattern=r"^[^\W\d]\w*$", description="Set this, and seed nothing.")

    def statement(self) -> str:
        if self.variable:
            return f"{self.variable} = {self.value}"
        return f"__import__('numpy').random.seed({self.value}); __import__('random').seed({self.value})"


def _steps_of(cell: Cell) -> list[Step]:
    return statements.split(cell.source, "", 0) if cell.kind == "code" else []


class Layout:
    """Without a starter, there is one that has no name and no cells."""

    def __init__(self, folder: Path, questions: Mapping[str, Question], seed: Seed | None) -> None:
        self.seed = seed
        try:
            paths = sorted(folder.glob("*.ipynb"))
            found = {path.name: notebooks.from_json(str(path), path.read_bytes()).cells for path in paths}
        except Refused as refused:
            raise UsageError(refused.finding.message) from None
        self.starters: Mapping[str, Sequence[Cell]] = found or {"": ()}
        self.probes = {name: question.inline_tests() for name, question in questions.items()}
        # A question that no cell names is the first notebook's.
        self.homes = dict.fromkeys(questions, next(iter(self.starters)))
        self._places: dict[tuple[str, str], list[int]] = {}
        for starter, index, prefix, name in self._tagged():
            if name in questions:
                self.homes[name] = starter
                self._places.setdefault((name, prefix), []).append(index)
        self.steps = {
            starter: [
                [] if set(tags.named(cell.tags, tags.TESTS)) & questions.keys() else _steps_of(cell)
                for cell in cells
            ]
            for starter, cells in self.starters.items()
        }

    def _tagged(self) -> Iterator[tuple[str, int, str, str]]:
        """Each tag that names a question: the starter, the cell, the tag's prefix and the question."""
        for starter, cells in self.starters.items():
            for index, cell in enumerate(cells):
                for prefix in (tags.TESTS, tags.CHECK, tags.ANSWER):
                    yield from ((starter, index, prefix, name) for name in tags.named(cell.tags, prefix))

    def cells_of(self, question: str, prefix: str) -> list[int]:
        return self._places.get((question, prefix), [])

    def unplaced(self) -> list[str]:
        return [
            name for name, probes in self.probes.items() if not (probes or self.cells_of(name, tags.ANSWER))
        ]

    def descriptions(self) -> dict[str, Json]:
        def tested(starter: str) -> frozenset[str]:
            own = (
                probe for name, home in self.homes.items() if home == starter for probe in self.probes[name]
            )
            return frozenset().union(*(probe.reads for probe in own if not probe.hidden))

        return {name: starters.description(cells, tested(name)) for name, cells in self.starters.items()}

    @cached_property
    def sources(self) -> bytes:
        parts = (part for probes in self.probes.values() for probe in probes for part in probe.parts)
        return "\n".join(part["source"] for part in parts).encode()

    @cached_property
    def _all_steps(self) -> list[Step]:
        return [step for cells in self.steps.values() for steps in cells for step in steps]

    @cached_property
    def code(self) -> set[str]:
        """The starters' statements, without their spacing."""
        return {"".join(step.source.split()) for step in self._all_steps}

    @cached_property
    def _test_steps(self) -> list[Step]:
        parts = (part for probes in self.probes.values() for probe in probes for part in probe.parts)
        return [step for part in parts for step in statements.split(part["source"], "", 0)]

    @cached_property
    def granted(self) -> frozenset[str]:
        """The names that a starter itself defines."""
        return _defined(self._all_steps)

    @cached_property
    def replaceable(self) -> frozenset[str]:
        """Names and attributes that the assignment itself sets, so that a change to one is no trick."""
        steps = [*self._all_steps, *self._test_steps]
        attributes = (re.findall(r"\.(\w+) *=[^=]", step.source) for step in steps)
        variables = _defined([step for step in self._test_steps if not step.definition])
        return (self.granted - self.helpers).union(variables, *attributes)

    @cached_property
    def helpers(self) -> frozenset[str]:
        """Functions that only locked cells define."""
        locked: dict[bool, list[Step]] = {True: [], False: []}
        for starter, cells in self.starters.items():
            for cell, steps in zip(cells, self.steps[starter], strict=True):
                is_locked = tags.LOCKED in cell.tags
                locked[is_locked] += [step for step in steps if step.definition or not is_locked]
        return _defined(locked[True]) - _defined(locked[False])

    @cached_property
    def libraries(self) -> frozenset[str]:
        """The names under which a test may expect a library's things, or a function of an earlier test's."""
        imports = (step for step in (*self._all_steps, *self._test_steps) if step.optional and step.imports)
        bound = (step.binds for step in imports if all(map(is_library, step.imports)))
        functions = (step.binds for step in self._test_steps if step.definition)
        return _CUSTOMARY.union(*bound, *functions) - self.replaceable


def _defined(steps: Sequence[Step]) -> frozenset[str]:
    """Neither by importing, nor by setting an attribute."""
    own = (
        step for step in steps if not (step.optional and step.imports) and not re.match(r"\w+\.", step.source)
    )
    return frozenset().union(*(step.binds for step in own))
