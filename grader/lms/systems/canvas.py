"""Canvas: a flat zip of `<name>[_LATE]_<user>_<attachment>_<file>`, and the gradebook's export."""

from __future__ import annotations

import re
import statistics
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from grader.intake.archives import MEGABYTE, Entry, is_code
from grader.lms.base import Attempt, Cells, Columns, Download, Listing, Lms, contents
from grader.lms.feedback import Feedback
from grader.lms.people import Claim, Person, folded, leftover, spells, words
from grader.lms.sheets import Table, csv_text, inert
from grader.lms.transfer import Grade, Transfer
from grader.model import Identity, Origin

_NUMBERS = re.compile(r"(?=_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$)")
_ANONYMOUS = re.compile(r"(LATE_|late_)?anon_([A-Za-z0-9]+)_(?:(\d+)_(.+)|((?:text|link)\.html))")
_RENAMED = re.compile(r"(.+)-[1-9]\d?(\.\w+)?")
_MOST_FROM_ONE = 4
_HIDDEN = "canvas_anonymous"
_TO_LEARN_WHOSE = (
    "Canvas's anonymous download holds no user ids. End anonymous grading there, download again and grade "
    "into this folder, which keeps the marks; or add an `Anonymous ID` column to the roster"
)


@dataclass(frozen=True)
class _File:
    top: str
    name: str | None  # of the student or the group; None if anonymous
    user: str
    attachment: int
    file: str
    late: bool


class Canvas(Lms):
    name = "canvas"
    title = "Canvas"
    precedence = 2
    takes_grades = takes_feedback = True
    accounts: ClassVar = {"canvasid": name, "canvasuserid": name, "anonymousid": _HIDDEN}

    def names_so(self, name: str) -> bool:
        return bool(_readings(name))

    def is_by_chance(self, download: Download, zip_name: str) -> bool:
        """A student's own hw_1_2_final.py reads as a download of one. Canvas calls its zip submissions."""
        senders = {attempt.origin.key for attempt in download.attempts}
        return len(senders) == 1 and not zip_name.startswith("submissions")

    def read_download(self, listing: Listing) -> Download | None:
        tops = listing.tops
        files = _files(tops)
        if not files or 2 * len(files) < len(tops):
            return None
        # A zip holds one attempt of each student, so only two downloads in one folder can differ in this.
        sent: dict[tuple[str, bool], list[_File]] = defaultdict(list)
        for file in sorted(files, key=lambda file: file.attachment):
            sent[file.user, file.late].append(file)
        claimed = {file.top for file in files}
        rest = [entry for entry in listing.entries if entry.top not in claimed]
        return Download("a Canvas download", [self._attempt(own, tops) for own in sent.values()], rest)

    def _attempt(self, files: Sequence[_File], tops: Mapping[str, Sequence[Entry]]) -> Attempt:
        last = files[-1]
        given = list(zip(files, _names_given_back(files, tops), strict=True))
        origin = Origin(
            self.name,
            last.user,
            {name: file.top for file, name in given},
            receipt=str(last.attachment or ""),
            flags_lateness=True,
        )
        if last.name is None:
            claim = Claim("", Identity(accounts={_HIDDEN: last.user}), anonymous=_TO_LEARN_WHOSE)
        else:
            claim = Claim(last.name, Identity(accounts={self.name: last.user}))
        return Attempt(
            origin,
            f"{last.name or 'anon'}_{last.user}",
            tuple(entry for file, name in given for entry in contents(tops[file.top], name)),
            claim,
            label="flagged late" if last.late else "",
            late=last.late,
            order=last.attachment,
        )

    def read_columns(self, table: Table, columns: Columns) -> Columns | None:
        headings = [folded(cell) for cell in table.header]
        smallest = {"student", "id", "section"} <= set(headings) and (
            headings[:3] == ["student", "id", "section"] or table.titled(r".+ \(\d+\)")
        )
        if "id" not in headings or not (smallest or {"sisloginid", "sisuserid"} & set(headings)):
            return None
        own = {field: at for field, at in columns.items() if headings[at] != "id"}
        if "sisuserid" in headings:
            own["sid"] = headings.index("sisuserid")
        if "student" in own and not {"name", "last"} & own.keys():
            own["name"] = own.pop("student")
        return {**own, self.name: headings.index("id")}

    def read_person(self, person: Person, cells: Cells) -> Person | None:
        """The posting policy and the points are in rows without an id."""
        identity = person.identity
        return person if identity.accounts or identity.username or identity.sid else None

    def interpret(self, claims: Mapping[str, Claim], roster: Sequence[Person]) -> Mapping[str, Claim]:
        """A group's files bear its name, and the id of one member."""
        listed = {person.identity.accounts.get(self.name): person for person in roster if person.name}
        senders = {
            key: listed[user]
            for key, claim in claims.items()
            if (user := claim.identity.accounts.get(self.name)) and user in listed
        }
        odd = {key: each for key, each in senders.items() if not spells(claims[key].name, each.name)}
        if 2 * len(odd) < len(senders):  # among individuals, a name in another form is no group's
            sent = {person.student for person in senders.values()}
            absent = {word for each in roster if each.student not in sent for word in words(each.name)}
            odd = {key: each for key, each in odd.items() if _is_another(claims[key].name, each, absent)}
        return {**claims, **{key: replace(claims[key], team=claims[key].name or "?") for key in odd}}

    def write_import(self, transfer: Transfer) -> str:
        table, title, maximum = transfer.table, transfer.column or transfer.title, ""
        roster = [person for person in transfer.roster if self.name in person.identity.accounts]
        if table and roster:
            columns = {at: found[1] for at, found in table.titled(r"(.+) \(\d+\)").items()}
            if (at := transfer.grade_column(table, columns)) is not None:
                title = table.header[at]
                points = (row[at] for _, row in table.rows if "pointspossible" in map(folded, row))
                maximum = next(points, "").strip()
            rows = [(grade, person.name, person.identity) for grade, person in transfer.rows(roster)]
        else:
            reason = "no Canvas ID: give the gradebook as --sheet"
            transfer.keep(lambda grade: self.name in grade.identity.accounts, reason)
            rows = [(grade, grade.name, grade.identity) for grade in transfer.included]
        if not maximum:
            transfer.notes.append(
                f"Canvas looks for an assignment named {title!r} (see --column), and may create one."
            )
        if uneven := transfer.uneven_groups():
            transfer.notes.append(
                f"Members have different scores in {', '.join(uneven)}. In a group assignment, first tick "
                "“Assign grades to each student individually”, or one member's grade replaces the others'."
            )
        score = transfer.scale(maximum)
        lines = [
            ["Student", "ID", "Section", title],
            ["    Points Possible", "", "", maximum or f"{transfer.out_of:.12g}"],
        ]
        for grade, name, identity in rows:
            cells = (name, identity.accounts[self.name], identity.section)
            lines.append([*map(inert, cells), "EX" if grade.excused else score(grade)])
        return csv_text(lines, table.delimiter if table and roster else ",")

    def feedback_file(self, grade: Grade, feedback: Feedback) -> tuple[str, bytes] | None:
        """Canvas hands a file back under the name that the student gave it, so it must be of that type."""
        forms = {
            ".zip": feedback.zipped,
            ".ipynb": feedback.notebook,
            ".py": feedback.module,
            ".html": feedback.report,
        }
        sent = grade.origin.uploads if grade.origin and grade.origin.source == self.name else {}
        files = {given: top for given, top in sent.items() if any(each.attachment for each in _readings(top))}
        for names in ([files.get(feedback.marked, "")], files.values()):
            for suffix, form in forms.items():
                if name := next((name for name in names if name.lower().endswith(suffix)), ""):
                    return name, form()
        return None


def _is_another(name: str, person: Person, absent: set[str]) -> bool:
    rest = leftover(name, person.name)
    return rest == folded(name) or any(len(word) > 1 and word in rest for word in absent)


def _is_word(name: str) -> bool:
    return all(char in "_-" or unicodedata.category(char)[0] in "LMN" for char in name)


def _readings(top: str) -> list[_File]:
    """Every way to split the name: the student's name and the file's may both hold `_7_`."""
    if match := _ANONYMOUS.fullmatch(top):
        return [_File(top, None, match[2], int(match[3] or 0), match[4] or match[5], bool(match[1]))]
    readings = []
    for match in _NUMBERS.finditer(top):
        name, flags = re.subn(r"_(LATE|late)$", "", top[: match.start()])
        if _is_word(name):
            readings.append(_File(top, name, match[1], int(match[2] or 0), match[3] or match[4], bool(flags)))
    return readings


def _files(tops: Mapping[str, Sequence[Entry]]) -> list[_File]:
    readings = [found for top in tops if (found := _readings(top))]
    # Attachments are numbered as they arrive, so those of one assignment are close together.
    sure = [found[0].attachment for found in readings if len(found) == 1 and found[0].attachment]
    typical = statistics.median(sure) if sure else None
    files = [
        found[0]
        if typical is None or found[0].late
        else min(found, key=lambda reading: abs(reading.attachment - typical))
        for found in readings
    ]
    people = {(file.user, file.name) for file in files}
    uploads = [(file.user, file.attachment) for file in files if file.attachment]
    if len(people) > len({user for user, _ in people}) or len(uploads) > len(set(uploads)):
        return []  # Canvas never repeats these numbers: they are dates or the like
    if len(people) == 1 and sum(is_code(file.file) for file in files) > _MOST_FROM_ONE:
        return []  # a class whose files are named like hw_1_1001_ada.py
    return files


def _names_given_back(files: Sequence[_File], tops: Mapping[str, Sequence[Entry]]) -> Iterator[str]:
    """Canvas calls a student's second `points.csv` `points-1.csv`, which their code would not find.

    The number is the student's own if two files would lose it to one name, or if their code mentions it.
    """
    splits = [_RENAMED.fullmatch(file.file) for file in files]
    plain = [
        "".join(split.groups("")) if split else file.file for file, split in zip(files, splits, strict=True)
    ]
    uses = Counter(plain)
    code = (
        [tops[file.top][0] for file in files if is_code(file.file)] if len(files) > 1 and any(splits) else []
    )
    text = b"\n".join(map(_start_of, code))
    for file, split, name in zip(files, splits, plain, strict=True):
        mentioned = split and name.encode() not in text and f"{split[1]}-".encode() in text
        is_imported = name.endswith(".py") and file.file.encode() not in text
        yield name if uses[name] == 1 and (is_imported or not mentioned) else file.file


def _start_of(entry: Entry) -> bytes:
    try:
        with open(entry.path or "", "rb") as file:
            return file.read(20 * MEGABYTE)
    except OSError:
        return b""  # marking says so, to this student alone
