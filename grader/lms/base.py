"""What the module of one LMS provides, and the pieces that a download is read into."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import ClassVar

from grader.dates import AmbiguousZone, read_time
from grader.intake.archives import Entry, by_top, descend
from grader.lms.feedback import Feedback
from grader.lms.people import Claim, Person
from grader.lms.sheets import Table
from grader.lms.transfer import Grade, Transfer
from grader.model import Origin

Columns = dict[str, int]  # by field: one of `roster.FIELDS`, or the name of an account
Cells = Mapping[str, str]


@dataclass(frozen=True)
class Attempt:
    origin: Origin
    student: str  # the id to use when no roster gives one
    entries: tuple[Entry, ...]
    claim: Claim = field(default_factory=Claim)
    label: str = ""
    time: datetime | None = None
    late: bool = False
    order: float | None = 0  # a later attempt has a greater one; None where that cannot be told
    aside: tuple[str, ...] = ()  # the student's other files, each with why it is not part of this
    note: str = ""  # for staff

    def at(self, time: datetime) -> Attempt:
        order = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
        return replace(self, time=time, label=f"submitted {time.isoformat(' ', 'seconds')}", order=order)

    def untimed(self, where: str, error: ValueError) -> Attempt:
        """One odd time stops nobody's mark."""
        return replace(self, order=None, note=f"{where}: {error}. The work was graded, and not counted late.")

    def stamped(self, text: str, where: str) -> Attempt:
        """With a time that is in UTC unless it says otherwise."""
        try:
            time = read_time(text)
        except AmbiguousZone as doubt:
            zone = text.strip()[-4:].strip()
            note = f"{where}: {zone} has several meanings, so the course's time zone was used."
            return replace(self.at(doubt.time), note=note)
        except ValueError as error:
            return self.untimed(where, error)
        return self.at(time.replace(tzinfo=time.tzinfo or UTC))


@dataclass(frozen=True)
class Download:
    source: str
    attempts: Sequence[Attempt]
    rest: Sequence[Entry] = ()  # what the LMS did not name


@dataclass(frozen=True)
class Listing:
    """What lies in one folder or zip."""

    entries: Sequence[Entry]
    folder: str  # its name
    assignment: str

    @property
    def tops(self) -> dict[str, list[Entry]]:
        return by_top(self.entries)


class Lms:
    """Each module of `systems` subclasses this, and overrides what its LMS has."""

    name: ClassVar[str]  # in `--to`, in origins and among accounts
    title: ClassVar[str]
    # Downloads with a file of their own are tried first, and names that can occur by chance last.
    precedence: ClassVar[int] = 1
    takes_grades: ClassVar[bool] = False
    takes_feedback: ClassVar[bool] = False
    accounts: ClassVar[Mapping[str, str]] = {}  # folded headings of any roster, and the account under each

    def names_so(self, name: str) -> bool:
        """Whether one file's or folder's name suggests a download."""
        raise NotImplementedError

    def is_student_folder(self, name: str) -> bool:
        return False

    def is_by_chance(self, download: Download, zip_name: str) -> bool:
        """Whether a zip among others is more likely one student's own."""
        return False

    def read_download(self, listing: Listing) -> Download | None:
        raise NotImplementedError

    def read_columns(self, table: Table, columns: Columns) -> Columns | None:
        """For its own sheet, the columns that their headings alone do not give."""
        return None

    def read_person(self, person: Person, cells: Cells) -> Person | None:
        """A row of its own sheet. None for one that is no student's."""
        return person

    def interpret(self, claims: Mapping[str, Claim], roster: Sequence[Person]) -> Mapping[str, Claim]:
        """What only the roster can tell of its download's names, such as which are groups'."""
        return claims

    def write_import(self, transfer: Transfer) -> str:
        raise NotImplementedError

    def feedback_file(self, grade: Grade, feedback: Feedback) -> tuple[str, bytes] | None:
        """One member of the archive that hands feedback back."""
        return None

    def download(self, listing: Listing, pieces: Iterable[tuple[str, Attempt]]) -> Download | None:
        """From what each file or folder at the top holds. Those of one sender and label are one attempt."""
        whole: dict[tuple[str, str], Attempt] = {}
        claimed = set()
        for top, piece in pieces:
            claimed.add(top)
            if earlier := whole.get(key := (piece.origin.key, piece.label)):
                origin = replace(piece.origin, uploads={**piece.origin.uploads, **earlier.origin.uploads})
                piece = replace(earlier, entries=earlier.entries + piece.entries, origin=origin)
            whole[key] = piece
        rest = [entry for entry in listing.entries if entry.top not in claimed]
        return Download(f"a {self.title} download", list(whole.values()), rest) if whole else None


def contents(top: Sequence[Entry], file: str | None = None) -> tuple[Entry, ...]:
    """A flat file under the name that the student gave it, or the inside of a folder."""
    if "/" in top[0].name:
        return tuple(descend(top))
    return tuple(entry.named(file if file and file.strip(".") else entry.name) for entry in top)


def numbered(name: str, number: str) -> str:
    return f"{'-'.join(name.split())}_{number}".rstrip("_")
