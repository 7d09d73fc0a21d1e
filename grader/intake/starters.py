"""Finds the cells of a starter notebook again in a student's copy, by their ids or else by their text."""

from __future__ import annotations

import difflib
import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.intake import tags
from grader.intake.program import Cell, Program, Step
from grader.model import Json

_LEAST_SHARE = 0.25  # of a starter's cells, in a copy of it
_MOST_COMPARED = 3000  # cells; comparing takes the square
# Added as a notebook is released, and no part of anybody's words.
_ADDED = re.compile(r"<!--\s*(BEGIN|END) QUESTION\s*-->|^_Points:_ .*", re.MULTILINE)


def words(cell: Cell) -> str:
    return "".join(_ADDED.sub("", cell.source).split())


def _ids(cell: Cell) -> list[str]:
    return tags.named(cell.tags, tags.ID)[:1]


def _marks(cells: Sequence[Cell]) -> set[str]:
    """What a copy of these cells would have in common with them."""
    return {mark for cell in cells for mark in (*_ids(cell), words(cell)[:200]) if mark}


def _code(cells: Sequence[Cell]) -> list[str]:
    return [text for cell in cells if cell.kind == "code" and (text := words(cell))]


def description(cells: Sequence[Cell], tested: Collection[str]) -> Json:
    """What tells a copy of this starter from other files. `tested` are names that its public tests use."""
    return {"marks": sorted(_marks(cells)), "code": _code(cells), "tested": sorted(tested)}


def resembles(cells: Sequence[Cell], starter: Sequence[Cell]) -> bool:
    return len(_marks(cells) & _marks(starter)) >= _LEAST_SHARE * len(_marks(starter))


class _Likeness(NamedTuple):
    """Of a file to a starter, in the order in which it counts."""

    is_copy: bool
    is_close: bool
    holds_work: bool
    has_its_name: bool
    share: float  # of the starter's cells
    is_no_helper: bool
    tested: int


def _likeness(name: str, starter: Json, program: Program, imported: Collection[str]) -> _Likeness:
    path, given = PurePosixPath(program.file), "\n".join(starter["code"])
    share = len(_marks(program.cells).intersection(starter["marks"])) / max(1, len(starter["marks"]))
    named, tested = path.name.lower() == name.lower(), len(program.written.intersection(starter["tested"]))
    is_copy = share >= _LEAST_SHARE or named or bool(tested and program.cells and not starter["marks"])
    worked = any("".join(step.source.split()) not in given for step in work_in(program))
    return _Likeness(
        is_copy, share >= 2 * _LEAST_SHARE, worked, named, share, path.stem not in imported, tested
    )


def work_in(program: Program) -> Iterator[Step]:
    """The steps that define something, other than blanks, imports and the setting up of otter."""
    steps = (step for step in program.steps if step.binds - {"_"} and "otter" not in step.reads)
    return (step for step in steps if not (step.stub or step.optional))


def copies_of(
    starters: Mapping[str, Json], programs: Sequence[Program], *, unread: bool
) -> dict[str, list[str]]:
    """By starter: the file to mark, then any other that is as plainly work on it. No file stands for two.

    `unread` says that some file could not be read, and so is likelier to be the one than any stranger.
    """
    imported = frozenset[str]().union(*(program.imports for program in programs))
    code = {program.file: _code(program.cells) for program in programs}
    likeness = {
        (name, program.file): _likeness(name, starter, program, imported)
        for name, starter in starters.items()
        for program in programs
    }
    ranked = sorted(likeness, key=likeness.__getitem__, reverse=True)
    chosen: dict[str, str] = {}
    for name, file in ranked:
        will_do = likeness[name, file].is_copy or (len(starters) == 1 and not unread)
        if will_do and name not in chosen and file not in chosen.values():
            chosen[name] = file
    found = {name: [chosen[name]] for name in starters if name in chosen}
    for file in sorted(code.keys() - chosen.values()):
        name = next(name for name, one in ranked if one == file)
        own = likeness[name, file]
        if name in chosen and own.is_copy and own[:3] == likeness[name, chosen[name]][:3]:
            found[name] += [file] * (code[file] != code[chosen[name]])
    return found


@dataclass(frozen=True)
class Alignment:
    """Cells are counted from 0."""

    by_id: Mapping[int, int]  # for a cell of the starter, the student's
    found: Mapping[int, int]  # the same, with those that only their text gives away
    # For each cell that the student changed or added, the starter's cells that it may stand for.
    changed: Mapping[int, range]


def _by_id(starter: Sequence[Cell], cells: Sequence[Cell]) -> dict[int, int]:
    """Of several copies of one cell, the last; but one that was left alone comes before one that was not."""
    places = {name: index for index, cell in enumerate(starter) for name in _ids(cell)}
    found: dict[int, int] = {}
    for number, cell in enumerate(cells):
        for index in (places[name] for name in _ids(cell) if name in places):
            original = words(starter[index])
            if index not in found or words(cell) == original or words(cells[found[index]]) != original:
                found[index] = number
    return found


def _keyed(cells: Sequence[Cell], known: Mapping[int, int]) -> Iterator[tuple[int, str | int]]:
    for number, cell in enumerate(cells):
        if number in known or words(cell) or cell.pictures:
            yield number, known.get(number, words(cell))


def align(starter: Sequence[Cell], cells: Sequence[Cell]) -> Alignment:
    by_id = _by_id(starter, cells)
    ours = list(_keyed(starter, {index: index for index in by_id}))
    theirs = list(_keyed(cells, {number: index for index, number in by_id.items()}))
    keys = [key for _, key in ours], [key for _, key in theirs[:_MOST_COMPARED]]
    found, changed = dict(by_id), dict[int, range]()
    anchors = [(-1, -1)]
    for block in difflib.SequenceMatcher(None, *keys, autojunk=False).get_matching_blocks():
        anchors += [(ours[block.a + step][0], theirs[block.b + step][0]) for step in range(block.size)]
    found |= anchors[1:]
    anchors.append((len(starter), len(cells)))
    numbers = [number for number, _ in theirs]
    # A notebook is released with cells at either end that nobody can edit.
    ends = (
        itertools.takewhile(lambda one: tags.FIXED in cells[one].tags, order)
        for order in (numbers, numbers[::-1])
    )
    present = set(numbers).difference(*ends)
    for (index, number), (next_index, next_number) in itertools.pairwise(anchors):
        # What is added between two cells that are both still there goes with the one before.
        between = range(max(0, index + (next_index > index + 1)), next_index)
        changed |= dict.fromkeys(present.intersection(range(number + 1, next_number)), between)
    for index, number in found.items():
        changed.pop(number, None)
        if words(cells[number]) != words(starter[index]):
            changed[number] = range(index, index + 1)
    return Alignment(by_id, found, changed)
