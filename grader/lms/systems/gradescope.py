"""Gradescope's export: a folder for each submission, and a file that says who sent each and when."""

from __future__ import annotations

from collections import Counter
from typing import Any

from grader.lms.base import Attempt, Download, Listing, Lms, contents, numbered
from grader.lms.people import Claim
from grader.model import Identity, Origin, UsageError

_METADATA = "submission_metadata.yml"


class Gradescope(Lms):
    name = "gradescope"
    title = "Gradescope"
    precedence = 0

    def names_so(self, name: str) -> bool:
        return name == _METADATA

    def read_download(self, listing: Listing) -> Download | None:
        tops = listing.tops
        if _METADATA not in tops or (path := tops[_METADATA][0].path) is None:
            return None
        import yaml

        try:
            # The base loader keeps every value as text, and with it an id's leading zeros.
            metadata: Any = yaml.load(path.read_bytes(), yaml.CBaseLoader)
            records = {top: dict(record) for top, record in metadata.items() if top in tops}
            submitters = {top: _submitters(top, record) for top, record in records.items()}
        except (yaml.YAMLError, AttributeError, TypeError, ValueError):
            raise UsageError(
                f"{_METADATA} is damaged. Export the submissions from Gradescope again."
            ) from None
        uses = Counter(claim.identity.sid for claims in submitters.values() for claim in claims)
        attempts = []
        for top, claims in submitters.items():
            for claim in claims:
                sid = claim.identity.sid if uses[claim.identity.sid] == 1 else ""
                student = claim.identity.email.lower() or sid or numbered(claim.name, top).lstrip("_")
                attempt = Attempt(Origin(self.name, student), student, contents(tops[top]), claim)
                created = records[top].get(":created_at")
                attempts.append(attempt.stamped(str(created), f"{_METADATA}, {top}") if created else attempt)
        rest = [entry for entry in listing.entries if entry.top not in records and entry.top != _METADATA]
        return Download("a Gradescope export", attempts, rest)


def _submitters(top: str, record: dict[str, Any]) -> list[Claim]:
    listed = record.get(":submitters")
    people = listed if isinstance(listed, list) and listed else [{}]
    return [
        Claim(
            _given(person.get(":name")),
            Identity(email=_given(person.get(":email")), sid=_given(person.get(":sid"))),
            together=top if len(people) > 1 else "",
        )
        for person in people
    ]


def _given(value: object) -> str:
    return value if isinstance(value, str) and value not in ("~", "null") else ""
