"""A class list: an LMS's own sheet, or any table with a header row."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from grader.dates import read_time
from grader.intake.uploads import student_id
from grader.lms.base import Cells, Columns, Lms
from grader.lms.people import GROUP_WORDS, Person, folded
from grader.lms.sheets import Grid, Row, Table, grids
from grader.lms.systems import SYSTEMS
from grader.lms.times import read_written_time
from grader.model import Identity, UsageError

_NAMING = {
    "student": "student",
    "name": "name fullname studentname displayname",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "username": "username user login loginid sisloginid netid uniqname",
    "email": "email emailaddress mail studentemail",
    "sid": "sid studentid studentnumber studentno idnumber sisuserid orgdefinedid id userid identifier",
}
FIELDS = {
    **_NAMING,
    "section": "section sections",
    "submitted": "submittedat",
    "group": f"{GROUP_WORDS} groupname groupno groupnumber projectgroup teamname teamnumber projectteam",
}
_ACCOUNTS = {heading: account for lms in SYSTEMS.values() for heading, account in lms.accounts.items()}
_HEADINGS = {folded(each): field for field, all_ in FIELDS.items() for each in all_.split()} | _ACCOUNTS
_NO_GROUP = ("", "na", "nan", "none", "null", "nogroup", "noteam", "individual", "solo", "tbd", "unassigned")
_NOT_PEOPLE = ("studenttest", "teststudent")
_SUMMARIES = ("total", "totals", "average")
_MOST_TITLE_ROWS = 20


def read_roster(path: Path) -> Sequence[Person]:
    return people(read_table(path))


def read_table(path: Path) -> Table:
    """The header is the row, in whichever reading of the file, that names the most ids and names."""
    candidates = [candidate for grid in grids(path) for candidate in _headers(path.name, grid)]
    if not candidates:
        raise UsageError(f"{path} has no header row. Name a column student, id, username, email or name.")
    (named, _), tab, table = max(candidates, key=lambda candidate: candidate[0])
    if others := {each[1] for each in candidates if each[0][0] == named and each[2].rows} - {tab}:
        raise UsageError(f"{path} lists students on the tabs {tab} and {min(others)}. Save one tab as CSV.")
    width, body = len(table.header), []
    for line, row in table.rows:
        # A stray delimiter would shift a name into the place of an id.
        if any(cell.strip() for cell in row[width:]):
            raise UsageError(
                f"{path}, line {line}: {len(row)} cells under {width} headings. "
                f"Put quotes round any cell that holds {table.delimiter!r}."
            )
        if row != table.header:
            body.append((line, [*row, *[""] * width][:width]))
    return replace(table, rows=body)


def _headers(file: str, grid: Grid) -> Iterator[tuple[tuple[int, int], str, Table]]:
    for at, (_, header) in enumerate(grid.rows[:_MOST_TITLE_ROWS]):
        table = Table(file, grid.delimiter, header, grid.rows[at + 1 :])
        columns, lms = _layout(replace(table, rows=table.rows[:200]))
        naming = [field for field in columns if field in _NAMING or field in _ACCOUNTS.values()]
        if naming:
            yield (len(naming) + bool(lms), -at), grid.tab, table


def _layout(table: Table) -> tuple[Columns, Lms | None]:
    """The columns, and the LMS whose own sheet this is."""
    columns: Columns = {}
    for at, heading in enumerate(map(folded, table.header)):
        if heading in _HEADINGS:
            columns.setdefault(_HEADINGS[heading], at)
    for lms in SYSTEMS.values():
        if own := lms.read_columns(table, columns):
            return own, lms
    only_name = "student" in columns and not {"name", "last"} & columns.keys()
    if only_name and any(" " in cell for cell in table.column(columns["student"])):
        columns["name"] = columns.pop("student")
    return columns, None


def people(table: Table) -> list[Person]:
    columns, lms = _layout(table)
    found: dict[str, tuple[int, Person]] = {}
    for line, row in table.rows:
        where = f"{table.file}, line {line}"
        cells = {field: _bare(row[at], where) for field, at in columns.items()}
        person = _person(cells, row, where)
        if person and lms:
            person = lms.read_person(person, cells)
        if person is None or not (own := _own_id(person)):
            continue
        person = replace(person, student=student_id(own), note=person.note and f"{where}: {person.note}")
        first_line, first = found.setdefault(person.student.casefold(), (line, person))
        if first is not person:
            _check_same(first, person, f"{table.file}, lines {first_line} and {line}")
    if not found:
        raise UsageError(f"{table.file} lists no students.")
    return [person for _, person in found.values()]


def _own_id(person: Person) -> str:
    identity = person.identity
    ids = (person.student, identity.username, identity.sid, identity.email, *identity.accounts.values())
    return next((each for each in (*ids, person.name) if folded(each)), "")


def _check_same(first: Person, again: Person, where: str) -> None:
    """A student in two sections is listed twice."""
    one, other = ((each.name, replace(each.identity, section="")) for each in (first, again))
    if one != other or (first.student == student_id(first.name) and one[1] == Identity()):
        raise UsageError(f"{where}: both are {again.student!r}. Give each student an id of their own.")
    if first.group.casefold() != again.group.casefold():
        raise UsageError(f"{where}: {again.student!r} is in two groups. Keep the one for this assignment.")


def _bare(cell: str, where: str) -> str:
    """Without what an LMS (#) or a spreadsheet (' and ="…") puts round an id to keep it text."""
    if "\n" in cell.strip() and re.search(r"[,;\t|]", cell.partition("\n")[2]):
        raise UsageError(f"{where}: a cell runs over several lines. Is a quote left open above it?")
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        raise UsageError(f"{where}: a spreadsheet has rounded an id to {text}. Format the column as text.")
    return re.sub(r'^[#\']|^="(.*)"$|^(\d+)\.0$', r"\1\2", text)


def _person(cells: Cells, row: Row, where: str) -> Person | None:
    name = cells.get("name") or f"{cells.get('first', '')} {cells.get('last', '')}".strip()
    if folded(name) in _NOT_PEOPLE or (row and folded(row[0]) in _SUMMARIES):
        return None
    ids = {field: cells.get(field, "") for field in ("username", "email", "sid", "section")}
    accounts = {account: cells[account] for account in _ACCOUNTS.values() if cells.get(account)}
    group = cells.get("group", "")
    return Person(
        cells.get("student", ""),
        name,
        Identity(accounts=accounts, **ids),
        row,
        "" if folded(group) in _NO_GROUP else group,
        _submitted_at(cells.get("submitted", ""), where),
    )


def _submitted_at(text: str, where: str) -> datetime | None:
    if text in ("", "-"):
        return None
    iso = re.sub(r"^(\d\d?)\.(\d\d?)\.(\d{4})", r"\3-\2-\1", text)  # with dots, the day is always first
    for read in (datetime.fromisoformat, read_time, read_written_time):
        with suppress(ValueError):
            return read(iso)
    raise UsageError(f"{where}: cannot be sure of the time {text!r}. Write it as 2026-09-20 13:05.")
