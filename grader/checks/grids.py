"""Turns every way of writing a table into records: one dict for each row, from column name to cell."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.checks import arrays
from grader.checks.base import Unreadable
from grader.maths.notation.vocabulary import bare_words
from grader.sandbox.values import Frame, Series

MAX_CELLS = 5000
LABEL = object()  # the key of a row's label: a DataFrame's index, or a dict's key
_RULE = re.compile(r"[\s|:+=—–-]*")


def normal(header: Any) -> str:
    """A header without its case, markup or trailing subscript: `$\\xi_i$`, `ξᵢ` and `XI` are one."""
    words = bare_words(str(header)[:100])
    return " ".join(words[:-1] if len(words) > 1 and words[-1] == "i" else words)


@dataclass(frozen=True)
class Layout:
    """The table that was asked for."""

    index: str
    columns: Sequence[str]
    headers: Mapping[str, str]  # from each accepted header, normalised, to its column or the index
    bare: str | None

    def names(self, header: Any) -> bool:
        return isinstance(header, str) and normal(header) in self.headers

    def unheaded(self, width: int) -> list[Any]:
        """What the columns of a table without headers are."""
        shapes: list[list[Any]] = [[self.index, *self.columns], [*self.columns]]
        for shape in shapes + ([[self.bare], [self.index, self.bare]] if self.bare else []):
            if len(shape) == width:
                return shape
        message = f"The table has {width} columns and no headers that were recognised."
        raise Unreadable("table-headers", message, f"Use the headers {', '.join(shapes[0])}.")


def _is_row(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _listed(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray) else value


def _text_rows(text: str, layout: Layout) -> list[list[str]]:
    lines = [line.strip(" ") for line in text.lstrip("\ufeff").splitlines() if not _RULE.fullmatch(line)]
    if any("|" in line for line in lines):
        lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines if "|" in line]
        return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)] for line in lines]
    lines = [line for line in lines if not line.startswith(("```", "sep="))]

    def cut(separator: str) -> list[list[str]]:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows if any(cell.strip() for cell in row)]

    def fitness(rows: list[list[str]]) -> tuple[int, bool]:
        """How many headers a separator brings out, and whether it makes even rows of several cells."""
        widths = set(map(len, rows))
        return max((sum(map(layout.names, row)) for row in rows), default=0), len(widths) == 1 < max(widths)

    try:
        return max(map(cut, "\t;, "), key=fitness)
    except csv.Error as error:
        raise Unreadable("not-a-table", f"This text is not a table: {error}.") from None


def _zip(header: Sequence[Any], rows: Sequence[Sequence[Any]]) -> list[list[tuple[Any, Any]]]:
    for number, row in enumerate(rows, 1):
        if len(row) < len(header) or any(not isinstance(cell, str) or cell for cell in row[len(header) :]):
            message = f"Row {number} has {len(row)} cells, but the table has {len(header)} columns."
            raise Unreadable(
                "ragged", message, "Give every row a cell in each column. Write decimals with a point."
            )
    return [list(zip(header, row, strict=False)) for row in rows]


def _from_rows(rows: list[Any], layout: Layout) -> list[list[tuple[Any, Any]]]:
    if all(isinstance(row, dict) for row in rows):
        return [list(row.items()) for row in rows]
    if not any(map(_is_row, rows)):
        rows = [[cell] for cell in rows]
    if not all(map(_is_row, rows)):
        raise Unreadable("ragged", "Some rows of this table are lists and some are not.")
    known = [sum(map(layout.names, row)) for row in rows]
    if max(known) == 1 < sum(layout.names(row[0]) for row in rows if row) and len(set(map(len, rows))) == 1:
        return _from_rows(list(zip(*rows, strict=True)), layout)  # the headers run down the side
    if (best := max(known)) > 1 or (best == 1 and (known[0] or len(rows[0]) == 1)):
        top = known.index(best)  # whatever stands above the header is a title
        return _zip([cell if cell != "" else LABEL for cell in rows[top]], rows[top + 1 :])
    return _zip(layout.unheaded(len(rows[0])), rows)


def _from_dict(table: dict[Any, Any], layout: Layout) -> list[list[tuple[Any, Any]]]:
    parts = [
        dict(zip(v.index, v.values, strict=True)) if isinstance(v, Series) else _listed(v)
        for v in table.values()
    ]
    if not any(map(layout.names, table)):  # by point number
        return [[(LABEL, label), *row] for label, row in zip(table, _from_rows(parts, layout), strict=True)]
    labelled = [part for part in parts if isinstance(part, dict)]
    labels = list(labelled[0]) if labelled else None
    columns = [
        [part.get(label) for label in labels] if isinstance(part, dict) and labels else part for part in parts
    ]
    if not all(map(_is_row, columns)) or len(set(map(len, columns))) > 1:
        raise Unreadable("ragged", "The columns of this table do not all have the same length.")
    header, columns = ([LABEL, *table], [labels, *columns]) if labels else (list(table), columns)
    return _zip(header, list(zip(*columns, strict=False)))


def _pairs(given: Any, layout: Layout, height: int) -> list[list[tuple[Any, Any]]]:
    if isinstance(given, str):
        if len(given) > 20 * MAX_CELLS:
            raise Unreadable("too-large", f"A table may have at most {MAX_CELLS:,} cells.")
        given = _text_rows(given.strip().removeprefix("[").removesuffix("]"), layout)
    given = _listed(given)
    match given:
        case Frame() if any(map(layout.names, given.columns)):
            rows = [[label, *row] for label, row in zip(given.index, given.rows, strict=True)]
            return _zip([LABEL, *given.columns], rows)
        case Frame() | Series():
            body = (
                _from_rows(given.rows if isinstance(given, Frame) else given.values, layout)
                if given.index
                else []
            )
            return [
                [(LABEL, label), *row] for label, row in zip(given.index[::-1], body[::-1], strict=False)
            ][::-1]
        case dict() if given:
            return _from_dict(given, layout)
        case [row] if layout.bare and _is_row(_listed(row)) and len(row) == height > 1:
            return _from_rows(list(_listed(row)), layout)
        case [_, *_]:
            return _from_rows([_listed(row) for row in given], layout)
        case [] | dict():
            return []
    raise Unreadable("not-a-table", f"A table was expected, but this is {arrays.describe(given)}.")


def records(given: Any, layout: Layout, height: int) -> tuple[list[dict[Any, Any]], list[str]]:
    """The rows, keyed by column name, and the headers that mean nothing to us."""
    try:
        rows = _pairs(given, layout, height)
    except TypeError:  # such as a list used as a row's label
        raise Unreadable("not-a-table", "This is not laid out as a table.") from None
    if sum(map(len, rows)) > MAX_CELLS:
        raise Unreadable("too-large", f"A table may have at most {MAX_CELLS:,} cells.")
    unknown: dict[str, None] = {}
    found = []
    for pairs in rows:
        record: dict[Any, Any] = {}
        for header, cell in pairs:
            column = LABEL if header is LABEL else layout.headers.get(normal(header))
            if column is None:
                unknown[str(header)[:40]] = None
            elif column not in record:
                record[column] = cell
            elif column is not LABEL:
                raise Unreadable("table-headers", f"Two columns both mean {column}.", "Keep one of them.")
        found.append(record)
    return found, list(unknown)
