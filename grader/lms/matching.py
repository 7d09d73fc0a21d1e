"""Finds the person on a roster whom a submission belongs to. In doubt, it finds nobody."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import IntEnum

from grader.lms.people import Claim, Person, folded, shares_a_word, spells, words
from grader.model import Identity

Label = tuple[str, str]  # a kind of id, and its value


class _Strength(IntEnum):
    EXACT = 0  # an LMS's account, a username or an email address
    NUMBER = 1  # a student number, which may be mistyped or of another kind
    LOOSE = 2  # an id of whatever kind
    BY_NAME = 3


def match(
    claims: Mapping[str, Claim], roster: Sequence[Person], taken: Collection[str] = ()
) -> dict[str, Person]:
    """Nobody is given to two claims, nor by name if `taken`."""
    index: dict[Label, dict[str, Person]] = defaultdict(dict)
    for person in roster:
        for label in _labels(person):
            index[label][person.student] = person
    found = {key: _candidates(claim, index) for key, claim in claims.items()}
    # An LMS's numbers tell namesakes apart only on a roster that is seen to list everyone else by them.
    numbered = [_has_number(each[0], claims[key]) for key, (_, each) in found.items() if len(each) == 1]
    by_number = bool(numbered) and all(numbered)
    rivals: dict[str, list[tuple[_Strength, str, Person]]] = defaultdict(list)
    for key, (strength, people) in found.items():
        if by_number:
            people = [person for person in people if _has_number(person, claims[key])]
        if len(people) == 1 and not (strength == _Strength.BY_NAME and people[0].student in taken):
            rivals[people[0].student].append((strength, key, people[0]))
    matched = {}
    for candidates in rivals.values():
        (strength, key, person), *others = sorted(candidates, key=lambda candidate: candidate[0])
        if not others or others[0][0] > strength:
            matched[key] = person
    return matched


def _candidates(claim: Claim, index: Mapping[Label, Mapping[str, Person]]) -> tuple[_Strength, list[Person]]:
    namesakes = index.get(("name", folded(claim.name)), {})
    for strength, label in _searches(claim):
        people = list(index.get(label, {}).values())
        if strength > _Strength.NUMBER:
            people = [person for person in people if not _contradicts(claim.identity, person.identity)]
        if strength in (_Strength.NUMBER, _Strength.LOOSE):
            people = [person for person in people if _may_be_called(person, claim.name, namesakes)]
        if people:
            return strength, people
    return _Strength.BY_NAME, []


def _has_number(person: Person, claim: Claim) -> bool:
    return person.identity.sid in claim.identity.accounts.values()


def _ids(identity: Identity) -> dict[str, str]:
    ids = {**identity.accounts, "username": identity.username, "email": identity.email, "sid": identity.sid}
    return {kind: value for kind, value in ids.items() if value}


def _contradicts(one: Identity, other: Identity) -> bool:
    theirs = _ids(other)
    return any(_loose(value) != _loose(theirs[kind]) for kind, value in _ids(one).items() if kind in theirs)


def _may_be_called(person: Person, name: str, namesakes: Collection[str]) -> bool:
    if not (person.name and name) or spells(name, person.name):
        return True
    return not namesakes and shares_a_word(name, person.name)


def _loose(value: str) -> str:
    """A spreadsheet drops the leading zeros of an id."""
    return value.lstrip("0") if value.isdigit() else value.casefold()


def _labels(person: Person) -> Iterator[Label]:
    yield "student", person.student
    yield "any", _loose(person.student)
    for kind, value in _ids(person.identity).items():
        yield kind, value if kind in person.identity.accounts else value.casefold()
        yield "any", _loose(value)
        yield "any", _loose(value.partition("@")[0])
    # Some run the names together with the surname first; the others put it last.
    parts = words(person.name)
    for turn in range(len(parts)):
        yield "name", "".join(parts[turn:] + parts[:turn])


def _searches(claim: Claim) -> Iterator[tuple[_Strength, Label]]:
    identity = claim.identity
    for kind, value in _ids(identity).items():
        strength = _Strength.NUMBER if kind == "sid" else _Strength.EXACT
        yield strength, (kind, value if kind in identity.accounts else value.casefold())
    if identity.stem:
        yield _Strength.LOOSE, ("student", identity.stem)
    for value in filter(None, (identity.stem, identity.username, identity.email, identity.sid)):
        yield _Strength.LOOSE, ("any", _loose(value))
    yield _Strength.BY_NAME, ("name", folded(claim.name or identity.stem))
