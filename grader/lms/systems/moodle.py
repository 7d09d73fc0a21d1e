"""Moodle: folders named `<name>_<number>_assignsubmission_file`, and the grading worksheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from grader.lms.base import Attempt, Cells, Columns, Download, Listing, Lms, contents, numbered
from grader.lms.feedback import Feedback
from grader.lms.people import Claim, Person, folded, spells
from grader.lms.sheets import Table, csv_text, inert
from grader.lms.times import holds_a_time, read_written_time
from grader.lms.transfer import NUMBER, Grade, Transfer
from grader.model import Identity, Origin, UsageError

# The students who are in no team make up one without a number.
_FOLDER = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)_?(.*)")
_PARTICIPANT = re.compile(r"(\D{3,})(\d+)")


class Moodle(Lms):
    name = "moodle"
    title = "Moodle"
    takes_grades = takes_feedback = True
    accounts: ClassVar = {"moodleparticipant": name}

    def names_so(self, name: str) -> bool:
        return bool(_FOLDER.fullmatch(name))

    is_student_folder = names_so

    def read_download(self, listing: Listing) -> Download | None:
        return self.download(listing, self._pieces(listing))

    def _pieces(self, listing: Listing) -> Iterator[tuple[str, Attempt]]:
        for top, entries in listing.tops.items():
            if match := _FOLDER.fullmatch(top):
                name, number, _, file = match.groups("")
                origin = Origin(self.name, number or name, {"": top.removesuffix(file)})
                claim = Claim(name, Identity(accounts={self.name: number})) if number else Claim(team=name)
                yield top, Attempt(origin, numbered(name, number), contents(entries, file), claim)

    def read_columns(self, table: Table, columns: Columns) -> Columns | None:
        """Moodle translates the headings of its worksheet, but keeps their order."""
        named = {folded(cell): at for at, cell in enumerate(table.header)}
        identifier = named.get("identifier", 0)
        word = _participant_word(table, identifier)
        if not word or _PARTICIPANT.fullmatch(table.header[identifier].strip()):
            return None
        times = [at for at in range(len(table.header)) if _holds_times(table, at)]
        top = _maximum(table)
        if "participant" not in word and not (top and (times or "identifier" in named)):
            return None
        own = {field: at for field, at in columns.items() if at != identifier} | {self.name: identifier}
        if "identifier" in named and "status" in named:
            own["status"] = named["status"]
        elif top:
            own = _translated(table, top) | own
            after = [at for at in times if at > top]
            own |= {"modified": after[0]} if len(after) > 1 else {}  # the last is the grade's
        if "lastmodifiedsubmission" in named:
            own["modified"] = named["lastmodifiedsubmission"]
        return own | (
            {"due": named["duedate"]} if "duedate" in named and _varies(table, named["duedate"]) else {}
        )

    def read_person(self, person: Person, cells: Cells) -> Person | None:
        if not (number := _PARTICIPANT.fullmatch(cells[self.name])):
            return None
        accounts = {**person.identity.accounts, self.name: number[2]}
        person = replace(person, identity=replace(person.identity, accounts=accounts))
        status, modified = cells.get("status", ""), cells.get("modified", "").strip("-")
        granted = [part.rpartition(": ")[2] for part in status.split(" - ") if re.search(r"\d{4}", part)]
        granted += filter(holds_a_time, [cells.get("due", "")])
        try:
            extension = max(map(read_written_time, granted), default=None)
            sent = modified and not status.casefold().startswith("no submission")
            time = read_written_time(modified) if sent else person.submitted_at
        except ValueError as error:
            return replace(person, note=f"{error}, so this work is not counted late.")
        return replace(person, submitted_at=time, extension=extension)

    def interpret(self, claims: Mapping[str, Claim], roster: Sequence[Person]) -> Mapping[str, Claim]:
        """A folder's number is a participant's or a team's, and only its name can say which."""
        listed = {person.identity.accounts.get(self.name): person for person in roster}
        teams = {folded(person.group) for person in roster if person.group}
        numbers = {key: claim.identity.accounts.get(self.name) for key, claim in claims.items()}
        holders = {key: listed[number] for key, number in numbers.items() if number and number in listed}
        own = {key for key, person in holders.items() if _is_called(person, claims[key].name, teams)}
        individual = 2 * len(own) > len(holders)  # a download is all teams' or all individuals'
        hidden = _hidden_name([claim.name for claim in claims.values()], roster)

        def read(key: str, claim: Claim) -> Claim:
            person, name = holders.get(key), folded(claim.name)
            if person and key in own:
                # Before 4.1, a team's work is there once for each member, as "<team>-<name>".
                repeated = name.startswith(folded(person.group)) and not spells(name, person.name)
                return replace(claim, together=person.group if repeated else "")
            if person:
                unnamed = (hidden and name.endswith(hidden)) or not (person.name or teams)
                is_team = not (individual or unnamed)
            else:
                is_team = None not in listed and not own and not (hidden and name.endswith(hidden))
            return Claim(team=claim.name) if name in teams or (is_team and name) else claim

        return {key: read(key, claim) for key, claim in claims.items()}

    def write_import(self, transfer: Transfer) -> str:
        advice = "Download the assignment's grading worksheet from Moodle"
        table, roster = transfer.own_sheet(lambda identity: self.name in identity.accounts, advice)
        named = {folded(cell): at for at, cell in enumerate(table.header) if cell.strip()}
        top = _maximum(table)
        if top is None or len({person.row[top].strip() for person in roster}) > 1:
            raise UsageError(f"{table.file} needs the same maximum grade, a number, in every row.")
        # The import writes the instructor's own comments back, so they must not change.
        comments = named.get("feedbackcomments", max(named.values()))
        score = transfer.scale(roster[0].row[top].strip())
        transfer.leave_out_excused()
        lines = [list(table.header)]
        for grade, person in transfer.rows(roster):
            line = [cell if at == comments else inert(cell) for at, cell in enumerate(person.row)]
            line[named.get("grade", top - 1)] = score(grade)
            lines.append(line)
        transfer.notes.append(
            "Upload the worksheet first: after the feedback zip, Moodle would skip its rows."
        )
        return csv_text(lines)

    def feedback_file(self, grade: Grade, feedback: Feedback) -> tuple[str, bytes] | None:
        folder = grade.origin.uploads.get("") if grade.origin and grade.origin.source == self.name else None
        # Work that came by email. In a team assignment, Moodle would take the number for a team's.
        if not (folder or grade.group) and (number := grade.identity.accounts.get(self.name)):
            folder = f"{re.sub(r'[_/]', ' ', grade.name)}_{number}_assignsubmission_file"
        return (f"{folder}/feedback.html", feedback.report()) if folder else None


def _participant_word(table: Table, at: int) -> str:
    """The word before the number, if most of a column reads like "Participant 7"."""
    found = Counter(folded(match[1]) for match in map(_PARTICIPANT.fullmatch, table.column(at)) if match)
    return next((word for word, count in found.items() if 2 * count > len(table.rows)), "")


def _holds_times(table: Table, at: int) -> bool:
    cells = table.column(at)
    return any(cells) and all(cell in ("", "-") or holds_a_time(cell) for cell in cells)


def _varies(table: Table, at: int) -> bool:
    return len(set(table.column(at))) > 1


def _maximum(table: Table) -> int | None:
    """The column of the maximum grade, which every row repeats. The grade stands before it."""
    headings = [folded(cell) for cell in table.header]
    places = [headings.index("maximumgrade")] if "maximumgrade" in headings else range(len(headings))
    for at in reversed(places):
        for cell, count in Counter(table.column(at)).most_common(1):
            if headings[at] and 2 * count > len(table.rows) and NUMBER.fullmatch(cell):
                return at
    return None


def _translated(table: Table, top: int) -> Columns:
    """Before the grade: the name, unless marking is blind; the ids that the site shows; the status."""
    before = range(1, top - 1)
    emails = [at for at in before if any("@" in cell for cell in table.column(at))]
    dated = [at for at in before if any(" - " in cell and holds_a_time(cell) for cell in table.column(at))]
    is_named = bool(emails) or len(set(table.column(1))) == len(table.rows) > 1
    found = {"email": emails, "status": dated, "name": [1] if is_named and 1 not in emails + dated else []}
    return {field: columns[0] for field, columns in found.items() if columns}


def _is_called(person: Person, name: str, teams: set[str]) -> bool:
    """Whether a folder's name is this person's, perhaps after their team's or their username."""
    if folded(name) in teams and folded(name) != folded(person.group):
        return False
    whole = folded(person.name)
    return bool(whole) and (spells(name, person.name) or (folded(name).endswith(whole) and len(whole) > 3))


def _hidden_name(names: Sequence[str], roster: Sequence[Person]) -> str:
    """What blind marking calls everybody: a name that all bear, or the word of the identifiers."""
    if len(names) > 1 and len(set(names)) == 1:
        return folded(names[0])
    cells = (_PARTICIPANT.fullmatch(cell.strip()) for person in roster[:1] for cell in person.row)
    return next((folded(match[1]) for match in cells if match), "")
