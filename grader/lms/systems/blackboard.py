"""Blackboard Original: files named `<title>_<username>_attempt_<time>_<file>`, and the Grade Center."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from grader.intake.archives import MEGABYTE, Entry, safe_part
from grader.lms.base import Attempt, Download, Listing, Lms, contents
from grader.lms.people import Claim, folded
from grader.lms.sheets import csv_text, inert
from grader.lms.transfer import Transfer
from grader.model import Identity, Origin, UsageError

_FILE = re.compile(r"((.+?_.+?)_attempt_(\d{4}(?:-\d\d){5}))(?:_(.+)|\.txt)")
_COLUMN = r"(.+?) \[[^\]\d]*([\d.,]+) ?([^\]]*)\] ?\|\w+"
_PERCENTAGE = re.compile(r"p(er|or|our|ro)[cz]ent|процент|百分")
_NOT_A_NUMBER = ("letter", "completeincomplete")


@dataclass(frozen=True)
class _Receipt:
    name: str = ""
    username: str = ""  # a group has none
    files: Sequence[tuple[str, str]] = ()  # as the student named each, and as it is stored


class Blackboard(Lms):
    name = "blackboard"
    title = "Blackboard"
    takes_grades = True

    def names_so(self, name: str) -> bool:
        return bool(_FILE.fullmatch(name))

    def read_download(self, listing: Listing) -> Download | None:
        return self.download(listing, self._pieces(listing.tops))

    def _pieces(self, tops: Mapping[str, Sequence[Entry]]) -> Iterator[tuple[str, Attempt]]:
        matches = {top: match for top in tops if (match := _FILE.fullmatch(top))}
        receipts = {match[1]: _receipt(tops[top][0]) for top, match in matches.items() if not match[4]}
        title = _title([match[2] for match in matches.values()])
        # A student's comment is part of the receipt, so a receipt is never believed against another name.
        listed = Counter(stored for each in receipts.values() for stored in {file[1] for file in each.files})
        present = Counter(match[1] for match in matches.values() if match[4])
        for top, match in matches.items():
            receipt = receipts.get(match[1], _Receipt())
            attempt = self._attempt(match, receipt, title)
            originals = {stored: original for original, stored in receipt.files}
            if match[4]:
                yield top, replace(attempt, entries=contents(tops[top], originals.get(top, match[4])))
                continue
            # With no file at all, the receipt may hold an answer that was typed in.
            alone = not (present[match[1]] or originals)
            yield top, replace(attempt, entries=contents(tops[top], "receipt.txt") if alone else ())
            for stored, original in originals.items():
                if stored in matches and matches[stored][1] == match[1]:
                    continue
                if stored in tops and stored not in matches and listed[stored] == 1:
                    yield stored, replace(attempt, entries=contents(tops[stored], original))
                elif stored in tops or not present[match[1]] >= len(originals):
                    why = "also claimed by another attempt" if stored in tops else "not in the download"
                    yield top, replace(attempt, entries=(Entry(original, problem=f"{stored} is {why}"),))

    def _attempt(self, match: re.Match[str], receipt: _Receipt, title: str) -> Attempt:
        if receipt.username and match[2].endswith(f"_{receipt.username}"):
            username, name = receipt.username, receipt.name
        else:
            username, name = match[2][len(title) + 1 :], ""
        is_group = " " in username or (not receipt.username and folded(receipt.name) == folded(username))
        claim = Claim(team=username) if is_group else Claim(name, Identity(username=username))
        attempt = Attempt(Origin(self.name, username), username, (), claim, label=match[3])
        try:
            return attempt.at(datetime.strptime(match[3], "%Y-%m-%d-%H-%M-%S"))
        except ValueError:
            return attempt.untimed(match[1], ValueError("there is no such time"))

    def write_import(self, transfer: Transfer) -> str:
        advice = "Download the Grade Center from Blackboard"
        table, roster = transfer.own_sheet(lambda identity: identity.username, advice)
        columns = table.titled(_COLUMN)
        at = transfer.grade_column(table, {at: found[1] for at, found in columns.items()})
        if at is None:
            raise UsageError(f"{table.file} has no grade column. {advice} with this assignment's.")
        maximum, shown = columns[at][2], columns[at][3]
        if folded(shown) in _NOT_A_NUMBER:
            raise UsageError(
                f"The column {table.header[at]} shows {shown}, not numbers. "
                "Set its primary display to Score, and download the Grade Center again."
            )
        if "%" in shown or _PERCENTAGE.search(folded(shown)):
            maximum = "100,00" if re.search(r",\d\d?$", maximum) else "100"
            transfer.notes.append("The column shows percentages, so it was given percentages.")
        score = transfer.scale(maximum)
        transfer.leave_out_excused()
        # Other grade columns stay out: uploading them would undo changes made since the download.
        kept = [each for each in range(len(table.header)) if each not in columns]
        lines = [[*(table.header[each] for each in kept), table.header[at]]]
        for grade, person in transfer.rows(roster):
            lines.append([*(inert(person.row[each]) for each in kept), score(grade)])
        return csv_text(lines)


def _title(starts: Sequence[str]) -> str:
    """Both the title and a username may hold underscores: the title is what all the names share."""
    shared = min(starts, default="").rpartition("_")[0]
    while shared and not all(start.startswith(f"{shared}_") for start in starts):
        shared = shared.rpartition("_")[0]
    if starts and not shared:
        raise UsageError("These Blackboard files belong to several assignments. Give one download at a time.")
    return shared


def _receipt(entry: Entry) -> _Receipt:
    """Its labels are translated. The first line names the sender, and it ends in two lines for each file."""
    if not entry.path or entry.path.stat().st_size > MEGABYTE:
        return _Receipt()
    first, *lines = entry.path.read_text("utf-8-sig", errors="replace").rstrip().split("\n")
    sender = re.fullmatch(r"[^:]+: (.*?)(?: \((\S+)\))?", first.strip())
    names: list[str] = []
    for line in reversed([line for line in lines if line.strip()]):
        if not (file := re.fullmatch(r"\s+[^:]+: (.+)", line.rstrip())):
            break
        names.insert(0, safe_part(file[1]))
    files = list(zip(names[::2], names[1::2], strict=True)) if len(names) % 2 == 0 else []
    return _Receipt(sender[1], sender[2] or "", files) if sender else _Receipt(files=files)
