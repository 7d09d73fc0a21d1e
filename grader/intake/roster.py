"""A class list: an LMS's own export, or any CSV with a header row."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from pathlib import Path

from grader.intake.uploads import student_id
from grader.model import UsageError

_HEADINGS = {
    "student": "student",
    "name": "name fullname studentname displayname",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "username": "username user login loginid sisloginid netid uniqname",
    "email": "email emailaddress mail studentemail",
    "sid": "sid studentid studentnumber studentno idnumber sisuserid orgdefinedid id userid",
    "canvas": "canvasid canvasuserid",
    "brightspace": "brightspaceid",
    "moodle": "identifier",
    "section": "section sections",
    "submitted": "lastmodifiedsubmission submittedat",
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings.split()}
_IDS = ("student", "username", "sid", "email", "canvas", "brightspace", "moodle")
_NOT_PEOPLE = {"pointspossible", "studenttest", "teststudent"}
# Moodle's, and those of a spreadsheet's in which the day cannot be mistaken for the month.
_DATES = ("%A, %d %B %Y,", "%A, %B %d, %Y,", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y")
_CLOCKS = ("%I:%M %p", "%H:%M", "%H:%M:%S")
_PARTICIPANT = re.compile(r"(\D+ |Teilnehmer/in)(\d+)")


@dataclass(frozen=True)
class Table:
    """A CSV file from its header on, each row as wide as the header and with its line number."""

    file: str
    delimiter: str
    header: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]


@dataclass(frozen=True)
class Person:
    student: str
    name: str
    identity: Mapping[str, str]
    row: Sequence[str]
    submitted_at: datetime | None = None


def read_roster(path: Path) -> Sequence[Person]:
    return people(read_table(path))


def folded(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    return "".join(char for char in unicodedata.normalize("NFKD", text).casefold() if char.isalnum())


def read_table(path: Path) -> Table:
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.") from None
    candidates = []
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, row) for row in reader if any(cell.strip() for cell in row)]
        except csv.Error as error:
            raise UsageError(f"{path}, line {reader.line_num}: {error}.") from None
        for at, (_, header) in enumerate(rows[:20]):
            if fields := _columns(header, [row for _, row in rows[at + 1 :]]).keys() - {
                "section",
                "submitted",
            }:
                candidates.append((len(fields), -at, delimiter, header, rows[at + 1 :]))
    if not candidates:
        raise UsageError(f"{path} has no header row. Name a column student, id, username, email or name.")
    *_, delimiter, header, rows = max(candidates, key=lambda candidate: candidate[:2])
    body = []
    for line, row in rows:
        # A stray delimiter would shift a name into the place of an id.
        if any(cell.strip() for cell in row[len(header) :]):
            raise UsageError(
                f"{path}, line {line}: {len(row)} cells under {len(header)} headings. "
                f"Put quotes round any cell that holds {delimiter!r}."
            )
        if row != header:
            body.append((line, (row + [""] * len(header))[: len(header)]))
    return Table(path.name, delimiter, header, body)


def _columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[str, int]:
    headings = [folded(cell) for cell in header]
    columns: dict[str, int] = {}
    for at, heading in enumerate(headings):
        is_canvas = heading == "id" and {"sisloginid", "sisuserid"} & set(headings)
        if is_canvas or (heading == "id" and headings[:3] == ["student", "id", "section"]):
            columns["canvas"] = at
        elif heading in _FIELDS:
            columns.setdefault(_FIELDS[heading], at)
    if "moodle" in columns and not _participants(rows, columns["moodle"]):
        columns.setdefault("sid", columns.pop("moodle"))
    elif (
        "moodle" not in columns
        and len(header) >= 7
        and not _participants([header], 0)
        and _participants(rows, 0)
    ):
        # Moodle translates the headings of its worksheet, but keeps their order.
        columns = {field: at for field, at in columns.items() if at} | {"moodle": 0}
        columns.setdefault("name", 1)
        for at, cell in enumerate(rows[0][:5]):
            if "@" in cell:
                columns.setdefault("email", at)
    if "student" in columns and not {"name", "last"} & columns.keys():
        at = columns["student"]
        if "canvas" in columns or any(" " in cell.strip() for row in rows for cell in row[at : at + 1]):
            columns["name"] = columns.pop("student")
    return columns


def _participants(rows: Sequence[Sequence[str]], at: int) -> bool:
    """Whether most of a column reads like Moodle's "Participant 7"."""
    cells = (cell.strip() for row in rows for cell in row[at : at + 1])
    return 2 * sum(bool(_PARTICIPANT.fullmatch(cell)) for cell in cells) > len(rows)


def people(table: Table) -> list[Person]:
    columns = _columns(table.header, [row for _, row in table.rows])
    found: dict[str, tuple[int, Person]] = {}
    for line, row in table.rows:
        where = f"{table.file}, line {line}"
        person = _person({field: _bare(row[at], where) for field, at in columns.items()}, row, where)
        if person is None:
            continue
        first_line, first = found.setdefault(person.student.casefold(), (line, person))
        ids = [{key: each.identity.get(key) for key in _IDS} for each in (first, person)]
        if first is not person and (
            first.name != person.name or ids[0] != ids[1] or not any(ids[0].values())
        ):
            raise UsageError(
                f"{table.file}, lines {first_line} and {line}: both are {person.student!r}. "
                "Give each student an id of their own."
            )
    if not found:
        raise UsageError(f"{table.file} lists no students.")
    return [person for _, person in found.values()]


def _bare(cell: str, where: str) -> str:
    """Without what Brightspace (#) and spreadsheets (' and ="…") put round an id to keep it text."""
    if "\n" in cell.strip() and re.search(r"[,;\t|]", cell.partition("\n")[2]):
        raise UsageError(f"{where}: a cell runs over several lines. Is a quote left open above it?")
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        raise UsageError(f"{where}: a spreadsheet has rounded an id to {text}. Format the column as text.")
    return re.sub(r'^[#\']|^="(.*)"$|^(\d+)\.0$', r"\1\2", text)


def _person(cells: dict[str, str], row: Sequence[str], where: str) -> Person | None:
    name = cells.pop("name", "") or f"{cells.pop('first', '')} {cells.pop('last', '')}".strip()
    time = cells.pop("submitted", "")
    identity = {field: value for field, value in cells.items() if value}
    if "moodle" in identity:
        identity["moodle"] = re.sub(r"^\D+", "", identity["moodle"])
    own = next((identity[field] for field in _IDS if field in identity), "")
    # Canvas puts its posting policy and its points in rows without an ID.
    if folded(name) in _NOT_PEOPLE or not folded(own or name) or ("canvas" in cells and not own):
        return None
    return Person(student_id(own or name), name, identity, row, _submitted_at(time, where))


def _submitted_at(text: str, where: str) -> datetime | None:
    if text in ("", "-"):
        return None
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for date, clock in product(_DATES, _CLOCKS):
        with suppress(ValueError):
            return datetime.strptime(text, f"{date} {clock}")
    raise UsageError(f"{where}: cannot be sure of the time {text!r}. Write it as 2026-09-20 13:05.")
