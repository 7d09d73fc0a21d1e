"""The cells of a CSV file or a workbook, and CSV that a spreadsheet can open safely."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.model import UsageError

Row = Sequence[str]

_MOST_BYTES = 50_000_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # not by suffix: Blackboard's .xls is text
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_HARMLESS = re.compile(r"-|[+-]?\d+([.,]\d+)?")


@dataclass(frozen=True)
class Table:
    """A sheet from its header on, each row as wide as the header and with its line number."""

    file: str
    delimiter: str
    header: Row
    rows: Sequence[tuple[int, Row]]

    def titled(self, pattern: str) -> dict[int, re.Match[str]]:
        """The columns whose headings match."""
        headings = (unicodedata.normalize("NFKC", cell).strip() for cell in self.header)
        matches = (re.fullmatch(pattern, heading, re.IGNORECASE) for heading in headings)
        return {at: found for at, found in enumerate(matches) if found}

    def column(self, at: int) -> list[str]:
        return [cell.strip() for _, row in self.rows for cell in row[at : at + 1]]


@dataclass(frozen=True)
class Grid:
    """One way to read a file: with one delimiter, or one tab of a workbook. It has no empty rows."""

    rows: Sequence[tuple[int, Row]]
    delimiter: str = ","
    tab: str = ""


def grids(path: Path) -> Iterator[Grid]:
    if path.stat().st_size > _MOST_BYTES:
        raise UsageError(f"{path} is larger than {_MOST_BYTES // 1_000_000} MB, the limit for a sheet.")
    data = path.read_bytes()
    return _tabs(path, data) if data.startswith(_WORKBOOKS) else _delimited(path, data)


def _delimited(path: Path, data: bytes) -> Iterator[Grid]:
    from charset_normalizer import from_bytes

    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise UsageError(f"{path} is not text that can be read. In a spreadsheet, save it as “CSV UTF-8”.")
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(str(text), None), delimiter=delimiter, skipinitialspace=True)
        try:
            yield Grid([(reader.line_num, row) for row in reader if any(map(str.strip, row))], delimiter)
        except csv.Error as error:
            raise UsageError(f"{path}, line {reader.line_num}: {error}.") from None


def _tabs(path: Path, data: bytes) -> Iterator[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for tab in workbook.sheet_names:
            cells = workbook.get_sheet_by_name(tab).to_python(skip_empty_area=False)
            rows = enumerate(([_as_typed(cell) for cell in row] for row in cells), 1)
            yield Grid([(line, row) for line, row in rows if any(map(str.strip, row))], tab=tab)
    except CalamineError as error:
        raise UsageError(f"{path} is not a workbook that can be read ({error}). Save it as CSV.") from None


def _as_typed(cell: object) -> str:
    return f"{cell:.15G}" if isinstance(cell, float) else str(cell)


def inert(text: str) -> str:
    """`text`, with the apostrophe that stops a spreadsheet from running it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def csv_text(rows: Iterable[Row], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()
