"""A student's copy of one starter notebook: where each question's tests go in it, and what was written."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.checks.probes import Probe
from grader.course.layout import Layout
from grader.intake import starters, tags
from grader.intake.program import Program, Step, Trial

_CHECKS = re.compile(r"\bcheck\s*\(")
_QUOTED = re.compile(r"""["'](?:[^"'\n]*/)?([^"'\n/]+?)(?:\.py)?["']""")
_FEWEST_WORDS = 4  # in prose that may be an answer


@dataclass(frozen=True)
class Turn:
    """One place at which a question's tests may run."""

    question: str
    position: int  # how many of the student's steps come before it
    after: Step | None = None  # the student's call of `check`, without which it does not run
    moved: bool = False  # its cell was not found by its id
    last: bool = False  # it is at the end, for want of any other place
    trials: dict[Probe, Trial] = field(default_factory=dict)


class Copy:
    """`program` is what the student's cells run, and `woven` has the tests too. Cells are counted from 0."""

    def __init__(self, layout: Layout, starter: str, program: Program) -> None:
        self._layout, self._given = layout, layout.steps[starter]
        self.starter, self.cells = layout.starters[starter], program.cells
        self.questions = [name for name, home in layout.homes.items() if home == starter]
        self._alignment = starters.align(self.starter, self.cells)
        self._origins = {number: index for index, number in self._alignment.found.items()}
        # The cells in which the student wrote, other than tests, which are not theirs to write.
        self.changed = [number for number in sorted(self._alignment.changed) if not self._tests_in(number)]
        self.answers = {
            name: self._answer(name) for name in self.questions if layout.cells_of(name, tags.ANSWER)
        }
        self.turns: list[Turn] = []
        self.drawings: dict[int, Trial] = {}
        self._groups = itertools.count(-1, -1)
        self._sources = dict(program.sources)
        self._own: list[Step] = []
        self._woven: list[Step] = []
        self._weave(self._steps_by_cell(program))
        self.program = replace(program, steps=tuple(self._own), sources=self._sources)
        self.woven = replace(self.program, steps=tuple(self._woven))

    def _tags(self, number: int) -> tuple[str, ...]:
        """The starter's own, for this cell of the student's."""
        return self.starter[self._origins[number]].tags if number in self._origins else ()

    def _tests_in(self, number: int) -> list[str]:
        return [name for name in tags.named(self._tags(number), tags.TESTS) if name in self.questions]

    def _steps_by_cell(self, program: Program) -> dict[int, list[Step]]:
        """A test cell has none: the question's tests take its place. A script is one cell, run as main."""
        if not self.cells:
            return {0: [replace(step, source=step.main_block or step.source) for step in program.steps]}
        own: defaultdict[int, list[Step]] = defaultdict(list)
        for step in program.steps:
            own[step.group - 1].append(step)
        found: dict[int, list[Step]] = {}
        for number, cell in enumerate(self.cells):
            original = self.starter[self._origins[number]] if tags.LOCKED in self._tags(number) else cell
            if self._tests_in(number):
                found[number] = []
            elif (original.kind, original.source) != (cell.kind, cell.source):
                label = f"cell {number + 1} of {program.file}, as it was given"
                self._sources[label] = original.source
                given = self._given[self._origins[number]]
                found[number] = [replace(step, file=label, group=number + 1) for step in given]
            elif tags.IGNORE not in cell.tags or tags.LOCKED in self._tags(number):
                found[number] = own[number]
        return found

    def _weave(self, by_cell: Mapping[int, Sequence[Step]]) -> None:
        # Only the last time that a question is checked counts.
        places = dict(pair for number, steps in by_cell.items() for pair in self._checks(number, steps))
        asked: defaultdict[Step | int, list[str]] = defaultdict(list)
        for name, place in places.items():
            asked[place].append(name)
        answers = {number for numbers in self.answers.values() for number in numbers}
        for number, steps in by_cell.items():
            if steps and not (self.cells and self.cells[number].source.startswith("%%")):
                self._seed(steps[0].group)
            for step in steps:
                self._own.append(step)
                self._woven.append(step)
                for name in asked.get(step, ()):
                    self._add(Turn(name, len(self._own), after=step), within=step.group)
            if steps and number in answers and not self.cells[number].pictures:
                self.drawings[number] = Trial.of({"do": "figures"}, next(self._groups), within=number + 1)
                self._woven.append(self.drawings[number])
            if number in asked:
                self._seed(group := next(self._groups))
                moved = bool(self._tests_in(number)) and number not in self._alignment.by_id.values()
                for name in asked[number]:
                    self._add(Turn(name, len(self._own), moved=moved), within=group)
        group = next(self._groups)
        for name in (name for name in self.questions if not isinstance(places.get(name), int)):
            self._add(Turn(name, len(self._own), moved=self._has_a_cell(name), last=True), within=group)

    def _has_a_cell(self, question: str) -> bool:
        return bool(self._layout.cells_of(question, tags.TESTS))

    def _checks(self, number: int, steps: Sequence[Step]) -> Iterator[tuple[str, Step | int]]:
        """The questions that are tested at a step of this cell, or after it."""
        calls = (
            step for step in steps if not (step.definition or step.defect) and _CHECKS.search(step.source)
        )
        own = self.cells[number].tags if self.cells else ()
        found: list[tuple[str, Step | int]] = [
            (name, step) for step in calls for name in _QUOTED.findall(step.source)
        ]
        found += [(name, number) for name in tags.named((*self._tags(number), *own), tags.CHECK)]
        yield from (pair for pair in found if pair[0] in self.questions and not self._has_a_cell(pair[0]))
        yield from ((name, number) for name in self._tests_in(number))

    def _seed(self, group: int) -> None:
        if seed := self._layout.seed:
            self._woven.append(
                Step(seed.statement(), "the seed", 1, group, imports=frozenset({"random"}), optional=True)
            )

    def _add(self, turn: Turn, within: int) -> None:
        for _, probes in itertools.groupby(self._layout.probes[turn.question], lambda probe: probe.case):
            group = next(self._groups)
            for probe in probes:
                trial = Trial.of(probe.request(turn.question, self._layout.libraries), group, within)
                turn.trials[probe] = replace(trial, reads=probe.reads, hidden=probe.hidden)
        self._woven += turn.trials.values()
        self.turns.append(turn)

    def _answer(self, question: str) -> list[int]:
        """What was changed or added at the question's cells, with the given code among them; or nothing."""
        places = self._layout.cells_of(question, tags.ANSWER)
        first, before = places[0], self.starter[places[0] - 1]
        # Some write their answer straight under the question, or on in its cell.
        if first and before.kind == "markdown" and not tags.named(before.tags, tags.ANSWER):
            first -= 1
        covers = self._alignment.changed
        changed = [
            one for one in self.changed if covers[one].start <= places[-1] and covers[one].stop > first
        ]
        code = (self._alignment.found.get(index) for index in places if self.starter[index].kind == "code")
        return sorted({*changed, *(number for number in code if number is not None)}) if changed else []

    def stray_prose(self, question: str) -> list[int]:
        """For a question that is answered in words: those at no question's place, below any header."""
        places, top = self._layout.cells_of(question, tags.ANSWER), min(self._origins, default=0)
        if not places or self.starter[places[-1]].kind == "code":
            return []
        unplaced = {number for number in self.changed if number >= top}.difference(*self.answers.values())
        prose = (number for number in sorted(unplaced) if self.cells[number].kind != "code")
        return [
            one
            for one in prose
            if len(self.cells[one].source.split()) >= _FEWEST_WORDS or self.has_picture(one)
        ]

    def has_picture(self, number: int) -> bool:
        return self.cells[number].pictures or bool(re.search(r"(?i)!\[|<img", self.cells[number].source))

    def lost_names(self) -> frozenset[str]:
        """What the starter's test cells define, where they are not in their places."""
        moved = (probe for turn in self.turns if turn.moved for probe in turn.trials)
        return frozenset().union(*(probe.binds for probe in moved))
