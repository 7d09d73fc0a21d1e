"""Reads what an instructor points at into one submission for each student."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.intake.uploads import open_upload, student_id
from grader.lms.base import Attempt
from grader.lms.downloads import FILE, find_attempts, unused_name
from grader.lms.groups import Earlier, Party, share
from grader.lms.owners import Owner, find_owners, group_of, roster_groups
from grader.lms.people import Person
from grader.model import Group, Identity, Submission

_NOT_DOWNLOADED = "No submission here, though the roster gives a time for one. Download them all again"
_REGROUPED = "Their group is not the one whose work they were given. Grade the whole download again"


@dataclass(frozen=True)
class Intake:
    submissions: Sequence[Submission]
    sources: Sequence[str]
    notes: Sequence[str]


def read_class(
    paths: Sequence[Path],
    workspace: Path,
    *,
    assignment: str = "",
    roster: Sequence[Person] = (),
    known: Mapping[str, Earlier] | None = None,
    chosen: Mapping[str, str] | None = None,
    skip: Collection[Path] = (),
) -> Intake:
    """`known` has each student who was graded before. `chosen` says, by group, whose work counts."""
    found = find_attempts(paths, workspace, assignment, skip)
    attempts = {attempt.origin.key: attempt for attempt in found.attempts}
    earlier = {student: each for student, each in (known or {}).items() if each.origin.key not in attempts}
    # No namesake may take the place of someone whose own work came from the LMS.
    taken = {student for student, each in earlier.items() if each.origin.own and each.origin.source != FILE}
    claims = {key: (attempt.origin.source, attempt.claim) for key, attempt in attempts.items()}
    owners = find_owners(claims, roster, taken)

    used = {person.student.casefold() for person in roster}
    groups = roster_groups(roster)
    everyone = {person.student: _absent(person, groups, earlier.get(person.student)) for person in roster}
    sent: dict[str, Owner] = {}
    for key, owner in owners.items():
        attempt = attempts[key]
        student = owner.person.student if owner.person else unused_name(student_id(attempt.student), used)
        opened = open_upload(student, attempt.entries, workspace)
        everyone[student] = _handed_in(opened, attempt, owner, bool(roster))
        sent[student] = owner

    earlier = {student: each for student, each in earlier.items() if student not in sent}
    parties = _parties(everyone, sent, groups, earlier)
    shared, about_groups = share(parties, chosen or {})
    grouped = {each.student for party in parties for each in (*party.members, *party.named)}
    submissions = [*shared, *(each for each in everyone.values() if each.student not in grouped)]
    notes = [*found.notes, *(person.note for person in roster if person.note), *about_groups]
    return Intake(sorted(submissions, key=lambda each: each.student), found.sources, notes)


def _absent(person: Person, groups: Mapping[str, Group], earlier: Earlier | None) -> Submission:
    doubt = _NOT_DOWNLOADED if person.submitted_at and not earlier else ""
    if earlier and earlier.group and not earlier.origin.own:
        mates = groups[person.student].members if person.student in groups else ()
        doubt = "" if len(set(mates) & set(earlier.group.members)) > 1 else _REGROUPED
    return Submission(
        person.student,
        name=person.name,
        submitted_at=person.submitted_at,
        identity=person.identity,
        listed=True,
        extension=person.extension,
        doubt=doubt,
    )


def _handed_in(opened: Submission, attempt: Attempt, owner: Owner, has_roster: bool) -> Submission:
    claim = owner.claim
    person = owner.person or Person(opened.student, "", Identity())
    # What a roster says of a person is surer than what they typed into an LMS, or named a file.
    identity = person.identity.over(claim.identity)
    return replace(
        opened,
        name=person.name or claim.name or claim.team,
        attempt=attempt.label,
        submitted_at=attempt.time or person.submitted_at,
        flagged_late=attempt.late,
        identity=identity,
        unused=(*opened.unused, *attempt.aside),
        origin=replace(attempt.origin, own=not claim.team, unknown_owners=owner.unknown),
        listed=bool(owner.person) if has_roster else None,
        extension=person.extension,
    )


def _parties(
    everyone: Mapping[str, Submission],
    sent: Mapping[str, Owner],
    listed: Mapping[str, Group],
    earlier: Mapping[str, Earlier],
) -> list[Party]:
    """Who the source says worked together comes before what the roster says."""
    together: dict[str, list[str]] = defaultdict(list)
    named: dict[str, list[Submission]] = defaultdict(list)
    for student, owner in sent.items():
        if owner.claim.together:
            together[owner.claim.together].append(student)
        elif owner.group and not owner.person:
            named[owner.group.name].append(everyone[student])
    own_groups = [
        group_of(name, students)
        for name, students in together.items()
        if students[0] not in listed or not set(students) <= set(listed[students[0]].members)
    ]
    apart = {student for group in own_groups for student in group.members}
    apart |= {student for student, owner in sent.items() if owner.unknown}
    rest = (group_of(each.name, set(each.members) - apart) for each in dict.fromkeys(listed.values()))
    return [
        Party(
            group,
            [everyone[student] for student in group.members],
            named.get(group.name, ()),
            {student: earlier[student] for student in group.members if student in earlier},
            any(sent[student].claim.together for student in group.members if student in sent),
        )
        for group in (*own_groups, *rest)
        if group.members
    ]
