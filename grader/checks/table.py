"""A table, marked cell by cell."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

import numpy as np
from pydantic import Field

from grader.checks import arrays, grids, notation
from grader.checks.arrays import Array
from grader.checks.base import Outcome, Question, Reading, Unreadable
from grader.checks.numeric import ROUGH_CREDIT, Valued, too_rough
from grader.checks.scope import KeyFault, Scope, parameters
from grader.model import Finding, Json, Shown, Status
from grader.settings import Strict

_INDEX_HEADERS = ("i", "point", "index", "idx", "id", "#", "point number", "row")
_WORDS = {
    "yesno": {
        **dict.fromkeys(("yes", "y", "true", "t", "✓", "✔", "✅", "☑", "correct", r"\checkmark"), 1.0),
        **dict.fromkeys(
            ("no", "n", "false", "f", "✗", "✘", "×", "x", "❌", "incorrect", "wrong", r"\times"), 0.0
        ),
    },
    "label": {"+": 1.0, "positive": 1.0, "pos": 1.0, "-": -1.0, "−": -1.0, "negative": -1.0, "neg": -1.0},
    "number": {},
}


_OTHER_HEADERS = Finding("unknown-headers", "A person will see whether one of those is the column meant.")


class Column(Strict):
    type: Literal["number", "label", "yesno"] = "number"
    aliases: tuple[str, ...] = ()
    weight: float = Field(1, gt=0)
    follows: str | None = Field(None, description="Computes this column from the student's other columns.")

    def read(self, cell: Any) -> float:
        """A cell's value; NaN if it is empty."""
        if isinstance(cell, str):
            # Working may stand before the result: 2·4 + 3·2 − 1 = 13.
            cell = cell.rpartition("=")[2].strip("*`$ \t\ufe0f")
            word = re.sub(r"(?<=\w) \([^()]*\)$", "", cell[:200]).casefold()  # yes (inside the margin)
            if word in _WORDS[self.type]:
                return _WORDS[self.type][word]
            cell = None if cell in ("", "...", "…", "?") else cell
        if cell is None or cell is ... or (isinstance(cell, float) and np.isnan(cell)):
            return np.nan
        if isinstance(cell, bool) and self.type == "yesno":
            return float(cell)
        array = arrays.read_array(cell, ())
        if array.size != 1:
            raise Unreadable("not-a-number", "A cell holds one value.")
        return float(array.item())

    def write(self, value: float) -> str:
        if np.isnan(value):
            return ""
        if self.type == "yesno" and value in (0, 1):
            return "yes" if value else "no"
        return "+1" if self.type == "label" and value == 1 else notation.number_text(value)


def _point_number(label: Any) -> int | None:
    if isinstance(label, str):
        found = re.fullmatch(r"[^\d.-]{0,20}(\d{1,6})(\.0*)?\D{0,20}", label)
        return int(found[1]) if found else None
    return int(label) if isinstance(label, int | float) and abs(label) < 1e6 and label % 1 == 0 else None


class Table(Valued):
    TELLS_VARIANT = True
    PUBLIC = Question.PUBLIC | {"index", "columns", "bare", "decimals"}
    TEXTUAL = True

    kind: Literal["table"]
    index: str = Field("i", description="The column that numbers the rows.")
    columns: dict[str, Column] = Field(min_length=1)
    bare: str | None = Field(None, description="The column that a lone vector means.")
    decimals: int = Field(3, ge=1, le=12)

    def key_names(self) -> Iterator[tuple[str, str]]:
        yield from super().key_names()
        yield from (("columns", column.follows) for column in self.columns.values() if column.follows)

    def needs(self) -> str | None:
        if self.bare and self.bare not in self.columns:
            return f"a column {self.bare!r}, which `bare` names"
        return super().needs()

    def stub(self, name: str, outline: Json) -> str:
        header = [self.index, *self.columns]
        rows = [header, ["-" * len(cell) for cell in header]]
        rows += [[str(number), *(" " * len(cell) for cell in self.columns)] for number in outline["rows"]]
        return f'{name} = """\n' + "".join(f"| {' | '.join(row)} |\n" for row in rows) + '"""'

    def expected(self, scope: Scope) -> dict[str, Array]:
        stated = self.stated_answer(scope)
        if lacking := [name for name in (self.index, *self.columns) if name not in stated]:
            raise KeyFault(f"the key's table has no column {lacking[0]!r}")
        return self._columns(stated)

    def completed(self, output: Any, scope: Scope) -> Any:
        return {**self.expected(scope), **output} if isinstance(output, dict) else output

    def _columns(self, table: Any) -> dict[str, Array]:
        """A table from the key, or its `bare` column alone."""
        if not isinstance(table, Mapping):
            return {self.bare or "": np.ravel(np.asarray(table, dtype=float))}
        kinds = {self.index: Column(), **self.columns}
        return {
            name: np.array([kinds[name].read(cell) for cell in np.asarray(cells).tolist()])
            for name, cells in table.items()
            if name in kinds
        }

    def outline(self, scope: Scope) -> Json:
        return {"rows": [int(number) for number in self.expected(scope)[self.index]]}

    def _layout(self) -> grids.Layout:
        headers = dict.fromkeys(map(grids.normal, (*_INDEX_HEADERS, self.index)), self.index)
        for name, column in self.columns.items():
            headers |= dict.fromkeys(map(grids.normal, (name, f"{name}s", *column.aliases)), name)
        return grids.Layout(self.index, list(self.columns), headers, self.bare)

    def _aligned(
        self, records: list[dict[Any, Any]], wanted: list[int]
    ) -> tuple[list[dict[Any, Any]], list[Finding]]:
        """The student's row for each wanted point, and any note on how they were numbered."""
        labels = [_point_number(record.get(self.index, record.get(grids.LABEL))) for record in records]
        numbers = [number for number in labels if number is not None]
        if len(numbers) < len(labels) or not records:
            if len(records) != len(wanted):
                raise Unreadable(
                    "wrong-shape", f"The table should have {len(wanted)} rows, but has {len(records)}."
                )
            if any(self.index in record for record in records) and numbers:
                raise Unreadable("table-rows", f"Not every row has a point's number in column {self.index}.")
            return records, []
        if len(set(numbers)) < len(numbers):
            raise Unreadable("table-rows", f"Point {max(numbers, key=numbers.count)} has more than one row.")
        meant = numbers
        if sorted(numbers) != sorted(wanted):
            if 0 in numbers or {number + 1 for number in numbers} == set(wanted):
                meant = [number + 1 for number in numbers]
            if sorted(meant) == list(range(1, len(wanted) + 1)) and set(meant) != set(wanted):
                meant = [wanted[number - 1] for number in meant]
        by_number = dict(zip(meant, records, strict=True))
        note = Finding("rows-renumbered", f"Your rows were taken to be points {notation.listing(meant)}.")
        renumbered = meant != numbers and self.index in records[0]
        return [by_number.get(number, {}) for number in wanted], [note] if renumbered else []

    def read(self, given: Any, outline: Json) -> Reading:
        wanted = outline["rows"]
        records, unknown = grids.records(given, self._layout(), len(wanted))
        records, notes = self._aligned(records, wanted)
        table = {self.index: np.array(wanted, dtype=float)}
        unread = []
        for name, column in self.columns.items():
            table[name] = np.full(len(wanted), np.nan)
            for row, record in enumerate(records):
                try:
                    table[name][row] = column.read(record.get(name))
                except Unreadable:
                    unread.append(f"{notation.text(record[name], 30)} ({name}, point {wanted[row]})")
        if unread:
            notes.append(
                Finding("unreadable-cell", f"These cells could not be read: {notation.listing(unread, 4)}.")
            )
        if absent := [name for name in self.columns if not any(name in record for record in records)]:
            hint = f"Headers that were not recognised: {notation.listing(unknown)}." if unknown else ""
            notes.append(
                Finding("missing-column", f"There is no column for {notation.listing(absent)}.", hint)
            )
            notes += [_OTHER_HEADERS] if unknown else []
        if all(np.isnan(table[name]).all() for name in self.columns) and _OTHER_HEADERS not in notes:
            if notes:
                raise Unreadable(notes[-1].code, notes[-1].message, notes[-1].hint)
            raise Unreadable("not-answered", "The table has not been filled in.")
        written = Shown("code", given.strip() if isinstance(given, str) else notation.text(given, 5000))
        return Reading(table, written if _OTHER_HEADERS in notes else self._shown(table, {}), tuple(notes))

    def _shown(self, table: Mapping[str, Array], marks: Mapping[str, Any]) -> Shown:
        columns = {self.index: Column(), **self.columns}
        rows = [
            [
                {
                    "text": column.write(table[name][row]),
                    "mark": str(marks[name][row]) if name in marks else "",
                }
                for name, column in columns.items()
            ]
            for row in range(len(table[self.index]))
        ]
        lines = [list(columns), *([cell["text"] for cell in row] for row in rows)]
        text = "\n".join(" | ".join(line) for line in lines)
        return Shown("table", text, header=tuple(columns), rows=tuple({"cells": row} for row in rows))

    def _followed(self, name: str, table: Mapping[str, Array], scope: Scope) -> Any:
        """Which cells of a column follow from the student's other columns."""
        if not (function := self.columns[name].follows):
            return False
        sources = [source for source in parameters(scope.key[function]) if source in self.columns]
        if not all(np.any(np.nan_to_num(table[source])) for source in sources):
            return False
        filled = ~np.any([np.isnan(table[source]) for source in sources], axis=0)
        followed = scope.call(function, **table)
        if followed is None:
            return False
        return filled & (
            np.abs(table[name] - self._columns({name: followed})[name]) <= arrays.rounding(self.decimals)
        )

    def judge(self, reading: Reading, scope: Scope) -> Outcome:
        table, right = reading.value, scope.remember(("expected", id(self)), lambda: self.expected(scope))
        tolerance, share = arrays.rounding(self.decimals), scope.terms.follow_through
        marks, earned, rough = {}, 0.0, False
        wrong: list[str] = []
        followed: list[str] = []
        for name, column in self.columns.items():
            error = np.abs(table[name] - right[name])
            exact = error <= tolerance
            near = ~exact & (error <= 10 * tolerance) & (column.type == "number")
            follows = ~exact & ~near & (not exact.all() and share > 0 and self._followed(name, table, scope))
            marks[name] = np.select([exact, follows], ["right", "follows"], "wrong")
            earned += column.weight * float(np.mean(exact + ROUGH_CREDIT * near + share * follows))
            rough |= bool(near.any())
            for cells, remarks in ((~exact & ~near & ~follows, wrong), (follows, followed)):
                if cells.any() and not np.isnan(table[name]).all():
                    points = table[self.index][cells].astype(int)
                    remarks.append(f"{name} at point{'s' * (len(points) > 1)} {notation.listing(points)}")
        findings = list(too_rough(self.decimals).findings) if rough else []
        if wrong:
            findings.insert(0, Finding("wrong-cells", f"Wrong or empty: {'; '.join(wrong)}."))
        if followed:
            message = (
                f"These follow from your own earlier cells, and earn {share:.0%}: {'; '.join(followed)}."
            )
            findings.append(Finding("follow-through", message))
        perfect = all((column == "right").all() for column in marks.values())
        credit = 1.0 if perfect else earned / sum(column.weight for column in self.columns.values())
        if not perfect and not findings and not reading.notes:
            findings.append(Finding("wrong-cells", "Some columns are empty."))
        status: Status | None = "review" if _OTHER_HEADERS in reading.notes else None
        # The marker needs to see the columns that were not understood.
        return Outcome(credit, tuple(findings), status, None if status else self._shown(table, marks))

    def judge_without_key(self, reading: Reading, outline: Json) -> Outcome | None:
        empty = sum(int(np.isnan(column).sum()) for column in reading.value.values())
        finding = Finding("not-checked", f"Cells that are empty or could not be read: {empty}.")
        return Outcome(0.0, (finding,), "review") if empty else None

    def matches(self, reading: Reading, other: Any, scope: Scope) -> bool:
        """On the columns that both have, which must include one where `other` is not the right answer."""
        tolerance, right = arrays.rounding(self.decimals), self.expected(scope)
        shared = {
            name: cells
            for name, cells in self._columns(other).items()
            if name in self.columns and not np.isnan(reading.value[name]).all()
        }
        return all(
            arrays.within(reading.value[name], cells, tolerance) for name, cells in shared.items()
        ) and any(not arrays.within(right[name], cells, tolerance) for name, cells in shared.items())

    def trivial(self, value: Any) -> bool:
        return not any(
            np.any(np.nan_to_num(value[name])) for name in ([self.bare] if self.bare else self.columns)
        )
