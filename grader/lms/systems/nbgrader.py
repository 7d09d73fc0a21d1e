"""nbgrader's `submitted/<student>/<assignment>/`, with a timestamp in each."""

from __future__ import annotations

from collections.abc import Sequence

from grader.intake.archives import Entry, by_top, descend
from grader.lms.base import Attempt, Download, Listing, Lms
from grader.lms.people import Claim
from grader.model import Identity, Origin, UsageError

_TIMESTAMP = "timestamp.txt"
_SUBMITTED = "submitted"


class Nbgrader(Lms):
    name = "nbgrader"
    title = "nbgrader"
    precedence = 0

    def names_so(self, name: str) -> bool:
        return name == _TIMESTAMP

    def read_download(self, listing: Listing) -> Download | None:
        assignment, tops = listing.assignment, listing.tops
        if "nbgrader_config.py" in tops and _SUBMITTED in tops:  # the whole course's folder
            return self.read_download(Listing(descend(tops[_SUBMITTED]), _SUBMITTED, assignment))
        paths = [entry.name.split("/") for entry in listing.entries if not entry.is_folder]
        names = {parts[1] for parts in paths if len(parts) > 2}
        stamped = {parts[0] for parts in paths if parts[2:] == [_TIMESTAMP]}
        nested = {parts[0] for parts in paths if len(parts) > 2 and parts[1] == assignment}
        if 2 * len(stamped | nested if listing.folder == _SUBMITTED else stamped) < max(len(tops), 1):
            return None
        if assignment not in names and len(names) > 1:
            raise UsageError(
                f"This nbgrader folder holds {', '.join(sorted(names))}, and none is named {assignment}. "
                "Give the assignment's folder the name that it has in nbgrader."
            )
        chosen = assignment if assignment in names else names.pop()
        folders = {top: entries for top, entries in tops.items() if "/" in entries[0].name}
        attempts = [self._attempt(top, descend(entries), chosen) for top, entries in folders.items()]
        rest = [entry for entry in listing.entries if entry.top not in folders]
        return Download(f"nbgrader's submitted folder, assignment {chosen}", attempts, rest)

    def _attempt(self, student: str, own: Sequence[Entry], assignment: str) -> Attempt:
        entries = descend(entry for entry in own if entry.top == assignment)
        attempt = Attempt(
            Origin(self.name, student),
            student,
            tuple(entry for entry in entries if entry.name != _TIMESTAMP),
            Claim(identity=Identity(stem=student)),
            aside=tuple(f"{other} (outside {assignment}/)" for other in by_top(own) if other != assignment),
        )
        for stamp in (entry.path for entry in entries if entry.name == _TIMESTAMP and entry.path):
            text = stamp.read_text("utf-8-sig", errors="replace")
            attempt = attempt.stamped(text, f"{student}/{assignment}/{_TIMESTAMP}")
        return attempt
