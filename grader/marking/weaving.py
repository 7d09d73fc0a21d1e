"""Puts an assignment's tests among a student's cells, each where it is due, and runs the two together."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from grader.checks.probes import Probe, observe
from grader.course.layout import Layout
from grader.intake import starters, tags
from grader.intake.program import Cell, Program, Step, Trial
from grader.intake.selection import Selection
from grader.marking.failures import censored
from grader.model import Result
from grader.sandbox.session import Rules, Session
from grader.sandbox.values import Reply

_MOST_TIMEOUTS = 2  # in one question, whose other tests are then not run
_CHECKS = re.compile(r"\bcheck\s*\(")
_QUOTED = re.compile(r"""["'](?:[^"'\n]*/)?([^"'\n/]+?)(?:\.py)?["']""")
_HAS_PICTURE = re.compile(r"!\[|<img", re.IGNORECASE)


@dataclass(frozen=True)
class Turn:
    """One place at which a question's tests may run."""

    question: str
    position: int  # how many of the student's steps come before it
    after: Step | None = None  # the student's call of `check`, without which it does not run
    moved: bool = False  # it was meant to run somewhere else
    trials: dict[Probe, Trial] = field(default_factory=dict)


class Copy:
    """A student's copy of one starter notebook. Cells are counted from 0."""

    def __init__(self, layout: Layout, starter: str, program: Program) -> None:
        self._layout, self.starter, self.cells = layout, layout.starters[starter], program.cells
        self._given = layout.steps[starter]
        self._questions = [name for name, home in layout.homes.items() if home == starter]
        self.alignment = starters.align(self.starter, program.cells)
        self._origins = {number: index for index, number in self.alignment.found.items()}
        self._groups = itertools.count(-1, -1)
        self._sources = dict(program.sources)
        self._woven: list[Step] = []
        self._own: list[Step] = []
        self.turns: list[Turn] = []
        self.drawings: dict[int, Trial] = {}
        self._weave(program)
        self.program = replace(program, steps=tuple(self._own), sources=self._sources)
        self.woven = replace(self.program, steps=tuple(self._woven))

    def _original(self, number: int) -> Cell:
        return self.starter[self._origins[number]] if number in self._origins else Cell("", "")

    def _weave(self, program: Program) -> None:
        cells = self.cells or (Cell("code", ""),)  # a script is one cell
        by_cell: defaultdict[int, list[Step]] = defaultdict(list)
        for step in program.steps:
            by_cell[step.group - 1 if self.cells else 0].append(
                replace(step, source=step.main_block) if step.main_block else step
            )
        label = (
            "cell {}"
            if all(" of " not in step.file for step in program.steps[:1])
            else f"cell {{}} of {program.file}"
        )
        kept = [
            number
            for number, cell in enumerate(cells)
            if tags.IGNORE not in cell.tags or self._original(number).tags
        ]
        for number in kept:
            if tags.LOCKED in self._original(number).tags:
                by_cell[number] = self._restored(
                    number, by_cell[number], label.replace("{}", str(number + 1), 1)
                )
        asked = {
            name: place
            for number in kept
            for name, place in self._checks(number, cells[number], by_cell[number])
        }
        answers = {number for name in self._questions for number in self.answer(name)}
        for number in kept:
            if by_cell[number] and not cells[number].source.startswith("%%"):
                self._seed(by_cell[number][0].group)
            for step in by_cell[number]:
                self._own.append(step)
                self._woven.append(step)
                for name in (name for name, place in asked.items() if place is step):
                    self._add(Turn(name, len(self._own), after=step), within=step.group)
            if number in answers and by_cell[number] and not cells[number].pictures:
                self.drawings[number] = Trial(
                    "", "", 1, next(self._groups), request={"do": "figures"}, within=number + 1
                )
                self._woven.append(self.drawings[number])
            for name in (name for name, place in asked.items() if place == number):
                self._seed(group := next(self._groups))
                by_text = (
                    self._layout.cells_of(name, tags.TESTS) and number not in self.alignment.by_id.values()
                )
                self._add(Turn(name, len(self._own), moved=bool(by_text)), within=group)
        last = next(self._groups)
        for name in self._questions:
            if not isinstance(asked.get(name), int):
                self._add(
                    Turn(name, len(self._own), moved=bool(self._layout.cells_of(name, tags.TESTS))),
                    within=last,
                )

    def _restored(self, number: int, steps: list[Step], label: str) -> list[Step]:
        """A test cell has no steps of its own: the question's tests take its place."""
        original = self._original(number)
        if set(tags.named(original.tags, tags.TESTS)).intersection(self._questions):
            return []
        if (original.kind, original.source) == (self.cells[number].kind, self.cells[number].source):
            return steps
        self._sources[label] = original.source
        return [replace(step, file=label, group=number + 1) for step in self._given[self._origins[number]]]

    def _checks(self, number: int, cell: Cell, steps: Sequence[Step]) -> Iterator[tuple[str, Step | int]]:
        """The questions that are tested at a step of this cell, or after it. Only the last time counts."""
        free = [name for name in self._questions if not self._layout.cells_of(name, tags.TESTS)]
        for step in steps:
            if not (step.definition or step.defect) and _CHECKS.search(step.source):
                yield from ((name, step) for name in _QUOTED.findall(step.source) if name in free)
        original = self._original(number).tags
        yield from (
            (name, number) for name in tags.named((*original, *cell.tags), tags.CHECK) if name in free
        )
        yield from ((name, number) for name in tags.named(original, tags.TESTS) if name in self._questions)

    def _seed(self, group: int) -> None:
        if seed := self._layout.seed:
            self._woven.append(
                Step(seed.statement(), "the seed", 1, group, imports=frozenset({"random"}), optional=True)
            )

    def _add(self, turn: Turn, within: int) -> None:
        for _, probes in itertools.groupby(self._layout.probes[turn.question], lambda probe: probe.case):
            group = next(self._groups)
            for probe in probes:
                request = {"do": "test", "question": turn.question, "form": probe.form, "parts": probe.parts}
                request["given"] = sorted(probe.reads & self._layout.libraries)
                turn.trials[probe] = Trial(
                    "", "", 1, group, reads=probe.reads, request=request, hidden=probe.hidden, within=within
                )
        self._woven += turn.trials.values()
        self.turns.append(turn)

    def changed(self) -> list[int]:
        """The cells in which the student wrote, other than tests, which are not theirs to write."""
        written = (
            number
            for number in sorted(self.alignment.changed)
            if not tags.named(self._original(number).tags, tags.TESTS)
        )
        return [
            number
            for number in written
            if not re.search(r"\b(import otter|grader\.(export|check))", self.cells[number].source)
            or self._origins.get(number) is not None
            or self.cells[number].source.count("\n") > 2
        ]

    def answer(self, question: str) -> list[int]:
        """What was changed or added at the question's cells, with the given code among them; or nothing."""
        places = self._layout.cells_of(question, tags.ANSWER)
        if not places:
            return []
        first = places[0]
        # Some write their answer on in the cell that asks the question.
        first -= first > 0 and self.starter[first - 1].kind == "markdown" and not self.starter[first - 1].tags
        covers = self.alignment.changed
        changed = [n for n in self.changed() if covers[n].start <= places[-1] and covers[n].stop > first]
        code = (self.alignment.found.get(index) for index in places if self.starter[index].kind == "code")
        return sorted({*changed, *(number for number in code if number is not None)}) if changed else []

    def lost_names(self) -> frozenset[str]:
        """What the starter's test cells define, where they are not in their places."""
        moved = (probe for turn in self.turns if turn.moved for probe in turn.trials)
        return frozenset().union(*(probe.binds for probe in moved))


class Weave:
    """`selection` is the student's work as it is run, without the tests."""

    def __init__(self, layout: Layout, selection: Selection) -> None:
        self.layout = layout
        by_file = {program.file: program for program in selection.programs}
        self.copies = {
            name: Copy(layout, name, by_file[files[0]]) for name, files in selection.copies.items()
        }
        self.selection, self._woven = (
            _with_programs(
                selection, {copy.program.file: getattr(copy, version) for copy in self.copies.values()}
            )
            for version in ("program", "woven")
        )
        self._turns = {
            trial: turn
            for copy in self.copies.values()
            for turn in copy.turns
            for trial in turn.trials.values()
        }
        self.replies: Mapping[Step, Reply] = {}  # from the run that counts
        self._after_hidden: set[Step] = set()

    def run(self, session: Session, rules: Rules) -> Mapping[Step, Reply]:
        """How the student's own steps went, in words that no hidden test can have had a part in."""
        self._session = session
        session.run(self._woven, replace(rules, is_due=self._is_due))
        self.replies = dict(session.replies)
        steps = [step for program in self._woven.programs for step in program.steps]
        self._after_hidden = set(
            itertools.dropwhile(
                lambda step: not (isinstance(step, Trial) and step.hidden and self.ran(step)), steps
            )
        )
        return {
            step: self._told(step, reply)
            for step, reply in self.replies.items()
            if not isinstance(step, Trial)
        }

    def _told(self, step: Step, reply: Reply) -> Reply:
        if step not in self._after_hidden or not reply.failure or reply.failure.kind == "skipped":
            return reply
        again = reply if reply.failure.fatal else self.retold(step)
        return (
            again
            if again.failure and again is not reply
            else Reply(failure=censored(reply.failure, lambda _: False))
        )

    def retold(self, step: Step) -> Reply:
        """The reply from a run in which no hidden test came before it, if the step could be run again."""
        return (
            self._session.without_hidden_tests()[step] if step in self._after_hidden else self.replies[step]
        )

    def may_be_shown(self, step: Step, reply: Reply) -> bool:
        return step not in self._after_hidden or reply is not self.replies[step]

    def ran(self, step: Step, replies: Mapping[Step, Reply] | None = None) -> bool:
        reply = (self.replies if replies is None else replies).get(step)
        return reply is not None and not (reply.failure and reply.failure.kind == "skipped")

    def turn(self, question: str, replies: Mapping[Step, Reply] | None = None) -> Turn:
        """The first at which its tests ran, or else the last."""
        turns = [turn for turn in self.copies[self.layout.homes[question]].turns if turn.question == question]
        return next(
            (turn for turn in turns if any(self.ran(one, replies) for one in turn.trials.values())), turns[-1]
        )

    def _is_due(self, trial: Trial, replies: Mapping[Step, Reply]) -> bool:
        if not (turn := self._turns.get(trial)):
            return True
        if turn.after and (turn.after not in replies or replies[turn.after].failure):
            return False
        if not turn.after and self.turn(turn.question, replies) is not turn:
            return False
        earlier = [(probe, one, replies[one]) for probe, one in turn.trials.items() if one in replies]
        if (
            sum(bool(reply.failure and reply.failure.kind == "timeout") for *_, reply in earlier)
            >= _MOST_TIMEOUTS
        ):
            return False
        return all(observe(probe, reply).passed for probe, one, reply in earlier if one.group == trial.group)

    def owners(self) -> dict[str, list[tuple[int, str]]]:
        """By file, the cells of answers that have pictures: each one's number from 1, and its question."""
        found: dict[str, list[tuple[int, str]]] = {}
        for name, home in self.layout.homes.items():
            for number in copy.answer(name) if (copy := self.copies.get(home)) else ():
                assert copy
                if copy.cells[number].pictures or _HAS_PICTURE.search(copy.cells[number].source):
                    found.setdefault(copy.program.file, []).append((number + 1, name))
        return found

    def holds_no_work(self, result: Result) -> bool:
        """Whether it is the untouched starter, or is nothing like the starter and earns nothing."""
        copies = [copy for copy in self.copies.values() if copy.starter]
        if any(verdict.status == "grader-error" for verdict in result.questions) or len(copies) < len(
            self.copies
        ):
            return False
        if not any(starters.resembles(copy.cells, copy.starter) for copy in copies):
            return not result.score and not any(copy.program.written & self.layout.granted for copy in copies)
        steps = (step for copy in copies for step in copy.program.steps if step.binds - {"_", "grader"})
        written = any(
            not (step.stub or step.optional) and "".join(step.source.split()) not in self.layout.code
            for step in steps
        )
        return not (written or any(copy.answer(name) for copy in copies for name in copy._questions))


def _with_programs(selection: Selection, programs: Mapping[str, Program]) -> Selection:
    first, *others = (programs.get(one.file, one) for one in selection.programs)
    return replace(selection, program=first, others=tuple(others))
