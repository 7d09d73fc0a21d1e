"""Grades on their way into an LMS's import file: who is in it, and what the instructor must be told."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.lms.matching import match
from grader.lms.people import Claim, Person, folded
from grader.lms.sheets import Table
from grader.model import Group, Identity, Origin, UsageError

NUMBER = re.compile(r"\d+(?:[.,](?!\d{3}$)\d+)?")  # 1,000 may be one or a thousand


@dataclass(frozen=True)
class Grade:
    student: str
    name: str
    identity: Identity
    origin: Origin | None
    group: Group | None
    score: float
    excused: bool


@dataclass
class Transfer:
    title: str  # of the assignment
    assignment: str
    out_of: float
    table: Table | None = None  # the instructor's own sheet from the LMS
    roster: Sequence[Person] = ()  # the people on it
    column: str | None = None  # the one that was asked for
    claims: Mapping[str, Claim] = field(default_factory=dict)  # everyone's, included or not
    included: list[Grade] = field(default_factory=list)
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)

    def keep(self, test: Callable[[Grade], object], reason: str) -> None:
        for grade in self.included:
            if not test(grade):
                self.left_out[reason].append(grade.student)
        self.included = [grade for grade in self.included if test(grade)]

    def leave_out_excused(self) -> None:
        self.keep(
            lambda grade: not grade.excused, "excused: this import cannot say so, so enter it in the LMS"
        )

    def own_sheet(self, has_id: Callable[[Identity], object], advice: str) -> tuple[Table, list[Person]]:
        roster = [person for person in self.roster if has_id(person.identity)]
        if not (self.table and roster):
            raise UsageError(f"{advice}, and give it with --sheet.")
        return self.table, roster

    def rows(self, roster: Sequence[Person]) -> list[tuple[Grade, Person]]:
        """Each included student with their row of the instructor's sheet."""
        found = match(self.claims, roster)
        self.keep(
            lambda grade: grade.student in found or not self.claims[grade.student].team,
            "a group's work, whose members are not known",
        )
        self.keep(lambda grade: grade.student in found, "no row of the sheet is certainly theirs")
        matched = {person.student for person in found.values()}
        if absent := [person.student for person in roster if person.student not in matched]:
            self.left_out["on the sheet, with no submission that is certainly theirs"] = absent
        return [(grade, found[grade.student]) for grade in self.included]

    def grade_column(self, table: Table, titles: Mapping[int, str]) -> int | None:
        """Among `titles`, the one that bears the assignment's title or name, or that was asked for."""
        wanted = [self.column] if self.column else [self.title, self.assignment]
        found = [
            at
            for at, title in titles.items()
            if {folded(title), folded(table.header[at])}.intersection(map(folded, wanted))
        ]
        if len(found) == 1:
            return found[0]
        if titles:
            raise UsageError(
                f"{table.file} has {'several columns' if found else 'no column'} named {wanted[0]!r}. "
                f"Choose one with --column: {'; '.join(table.header[at] for at in found or titles)}."
            )
        return None

    def scale(self, maximum: str) -> Callable[[Grade], str]:
        """Scores as the LMS's column takes them: out of its maximum, and with its decimal mark."""
        if maximum and not NUMBER.fullmatch(maximum):
            raise UsageError(f"Cannot be sure of the sheet's maximum, {maximum}. Write it as 1000 or 12.5.")
        theirs = float(maximum.replace(",", ".") or 0)
        factor = theirs / self.out_of if theirs and self.out_of else 1
        if factor != 1:
            self.notes.append(f"Scores out of {self.out_of:g} were scaled to the sheet's {theirs:g}.")
        mark = "," if "," in maximum else "."
        return lambda grade: f"{round(grade.score * factor, 4):.12g}".replace(".", mark)

    def uneven_groups(self) -> list[str]:
        """Those whose members share their work and not their score."""
        scores = defaultdict(set)
        for grade in self.included:
            if grade.group and grade.group.shared and not grade.excused:
                scores[grade.group.name].add(grade.score)
        return [name for name, given in scores.items() if len(given) > 1]
