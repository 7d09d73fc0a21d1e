"""Brightspace: folders or files named `<number>-<number> - <name> - <time>`, and the grades export."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from grader.lms.base import Attempt, Download, Listing, Lms, contents, numbered
from grader.lms.people import Claim, Person, folded, spells, words
from grader.lms.sheets import csv_text, inert
from grader.lms.times import read_written_time
from grader.lms.transfer import Transfer
from grader.model import Identity, Origin, UsageError

# The hour has no padding, and the colon after it is dropped or replaced.
_NAME = re.compile(
    r"(?P<number>\d+)-\d+ - (?P<who>.+?) ?- (?P<date>(?=(?:(?!- ).){0,30}\d{4})(?:(?!- ).){6,40}?) "
    r"(?P<hour>\d\d?)(?:[_.]| ?h ?)?(?P<minute>\d\d)(?P<half> ?[AaPp]\.? ?[Mm]\.?)?(?: - (?P<file>.+))?"
)
_STUDENT_NUMBER = re.compile(r"[A-Za-z]{0,3}\d{4,}[A-Za-z]?")
_IDS = r"Org ?Defined ?Id|Username"


class Brightspace(Lms):
    name = "brightspace"
    title = "Brightspace"
    takes_grades = True
    accounts: ClassVar = {"brightspaceid": name}

    def names_so(self, name: str) -> bool:
        return bool(_NAME.fullmatch(name))

    is_student_folder = names_so

    def read_download(self, listing: Listing) -> Download | None:
        return self.download(listing, self._pieces(listing))

    def _pieces(self, listing: Listing) -> Iterator[tuple[str, Attempt]]:
        for top, entries in listing.tops.items():
            if not (match := _NAME.fullmatch(top)):
                continue
            number, (first, _, rest) = match["number"], match["who"].partition(" - ")
            sid, name = (first, rest) if rest and _STUDENT_NUMBER.fullmatch(first) else ("", match["who"])
            claim = Claim(name, Identity(sid=sid, accounts={self.name: number}))
            time = f"{match['date']} {match['hour']}:{match['minute']}{match['half'] or ''}"
            files = contents(entries, match["file"])
            attempt = Attempt(Origin(self.name, number), numbered(name, number), files, claim, label=time)
            try:
                yield top, attempt.at(read_written_time(time))
            except ValueError as error:
                yield top, attempt.untimed(top, error)

    def interpret(self, claims: Mapping[str, Claim], roster: Sequence[Person]) -> Mapping[str, Claim]:
        """What stands before the sender's name is one of their ids, or their group."""
        names = {frozenset(words(person.name)) for person in roster}
        split = {
            key: claim.name.rpartition(" - ")[::2]
            for key, claim in claims.items()
            if " - " in claim.name and frozenset(words(claim.name)) not in names
        }
        holders = {folded(each): one for one in roster for each in (one.identity.sid, one.identity.username)}
        teams = {folded(person.group) for person in roster if person.group}
        # A short number is a group's, even where it happens to be its sender's id.
        own = sum(
            not (first in teams or first.isdigit()) and first in holders and spells(name, holders[first].name)
            for first, name in ((folded(first), name) for first, name in split.values())
        )
        read = dict(claims)
        for key, (first, name) in split.items():
            if 2 * own > len(split):
                read[key] = Claim(name, replace(claims[key].identity, stem=first))
            else:
                read[key] = Claim(name, team=first)  # the folder's number is the group's
        return read

    def write_import(self, transfer: Transfer) -> str:
        table = transfer.table
        if not (table and (ids := table.titled(_IDS))):
            raise UsageError(
                "Export the grades from Brightspace with names, and OrgDefinedId or Username, "
                "and give that file with --sheet."
            )
        columns = table.titled(r"(.+) Points Grade(?: <.*?Max ?Points: ?([\d.,]+).*>| <.*>)?")
        at = transfer.grade_column(table, {at: found[1] for at, found in columns.items()})
        title, maximum = (transfer.column or transfer.title, "") if at is None else columns[at].groups("")
        if not maximum:
            transfer.notes.append(
                f"The sheet gives no maximum for {title!r}, so scores are out of {transfer.out_of:g}. "
                "Check that Brightspace has an item of that name (see --column) and that maximum."
            )
        score = transfer.scale(maximum)
        transfer.leave_out_excused()
        headings = ["Username" if folded(each[0]) == "username" else "OrgDefinedId" for each in ids.values()]
        lines = [[*headings, f"{title} Points Grade", "End-of-Line Indicator"]]
        for grade, person in transfer.rows(transfer.roster):
            lines.append([*(inert(person.row[each]) for each in ids), score(grade), "#"])
        return csv_text(lines)
