"""Whose each piece of work is: a person's on the roster, a group's, or not known."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from grader.lms.matching import match
from grader.lms.people import GROUP_WORDS, Claim, Person, folded
from grader.lms.systems import SYSTEMS
from grader.model import Group, UsageError

_LIKE_A_GROUP = tuple(map(folded, GROUP_WORDS.split()))
MEMBERS_UNKNOWN = (
    "This looks like group work, and its members are not known. Name them in the roster's `group` column"
)


@dataclass(frozen=True)
class Owner:
    claim: Claim
    person: Person | None = None  # who handed it in
    group: Group | None = None  # which the work is named after
    unknown: str = ""  # why it may be others' too


def roster_groups(roster: Sequence[Person]) -> dict[str, Group]:
    """By student. A group may have only one member."""
    members: dict[str, list[Person]] = defaultdict(list)
    for person in roster:
        if person.group:
            members[person.group.casefold()].append(person)
    sections = [Counter(person.identity.section for person in each) for each in members.values()]
    if len(sections) > 1 and all(len(sizes) > 1 and min(sizes.values()) > 1 for sizes in sections):
        raise UsageError(
            "Every group on the roster has several members in each of several sections, as if each section "
            "numbered its own. Give such groups different names; or, if they are right, rename the column "
            "of sections."
        )
    groups = [group_of(each[0].group, [person.student for person in each]) for each in members.values()]
    return {student: group for group in groups for student in group.members}


def group_of(name: str, students: Collection[str]) -> Group:
    return Group(name, tuple(sorted(students, key=str.casefold)))


def interpreted(claims: Mapping[str, tuple[str, Claim]], roster: Sequence[Person]) -> dict[str, Claim]:
    """Each claim comes with its source, which reads it in the light of the roster."""
    read = {key: claim for key, (_, claim) in claims.items()}
    for lms in SYSTEMS.values() if roster else ():
        if own := {key: claim for key, (source, claim) in claims.items() if source == lms.name}:
            read |= lms.interpret(own, roster)
    return read


def find_owners(
    claims: Mapping[str, tuple[str, Claim]], roster: Sequence[Person], taken: Collection[str]
) -> dict[str, Owner]:
    """Nobody is the sender of two pieces of work."""
    read = interpreted(claims, roster)
    people = match(read, roster, taken)
    groups = roster_groups(roster)
    by_name: dict[str, list[Group]] = defaultdict(list)
    for group in dict.fromkeys(groups.values()):
        by_name[folded(group.name)].append(group)

    def owner(claim: Claim, person: Person | None) -> Owner:
        label = claim.team or claim.identity.stem or claim.identity.username or claim.name
        alike = by_name.get(folded(label), [])
        exact = [group for group in alike if group.name.casefold() == label.casefold()] or alike
        named = exact[0] if len(exact) == 1 else None
        if named and (not person or person.student in named.members):
            is_theirs = claim.team or not person
            return (
                Owner(replace(claim, team=named.name), person, named) if is_theirs else Owner(claim, person)
            )
        if named and claim.identity.stem:  # 7.py may be student 7's or group 7's
            return Owner(claim, unknown=f"{label} names both a student and another group. Rename the file")
        if claim.team and person and person.group and not named:
            return Owner(claim, person, groups[person.student])
        if claim.team or (roster and not person and folded(label).startswith(_LIKE_A_GROUP)):
            return Owner(claim, person, unknown=MEMBERS_UNKNOWN)
        return Owner(claim, person, unknown="" if person else claim.anonymous)

    return {key: owner(claim, people.get(key)) for key, claim in read.items()}
