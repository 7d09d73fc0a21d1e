"""Finds the person on a roster whom a submission belongs to. In doubt, it finds nobody."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.intake.roster import Person, folded

Identity = Mapping[str, str]

_ACCOUNTS = ("canvas", "moodle", "brightspace")
_IDS = (*_ACCOUNTS, "username", "email", "sid")
_EXACT, _LOOSE, _BY_NAME = range(3)


def match(
    claims: Mapping[str, tuple[str, Identity]], roster: Sequence[Person], taken: Collection[str] = ()
) -> dict[str, Person]:
    """Each claim is a name and an identity. Nobody is given to two claims, nor by name if `taken`."""
    index: dict[tuple[str, str], dict[str, Person]] = defaultdict(dict)
    for person in roster:
        for label in _labels(person):
            index[label][person.student] = person
    rivals: dict[str, list[tuple[int, str, Person]]] = defaultdict(list)
    for key, (name, identity) in claims.items():
        for strength, label in _searches(name, identity):
            found = list(index.get(label, {}).values())
            if strength != _EXACT:
                found = [person for person in found if not _contradicts(identity, person)]
            if strength == _LOOSE and name:  # a number may be an id of quite another kind
                found = [person for person in found if _may_be_called(person, name)]
            if len(found) > 1:
                numbers = {identity.get(account) for account in _ACCOUNTS} - {None}
                found = [person for person in found if person.identity.get("sid") in numbers] or found
            if len(found) == 1 and not (strength == _BY_NAME and found[0].student in taken):
                rivals[found[0].student].append((strength, key, found[0]))
            if found:
                break
    matched = {}
    for candidates in rivals.values():
        (strength, key, person), *others = sorted(candidates, key=lambda candidate: candidate[0])
        if not others or others[0][0] > strength:
            matched[key] = person
    return matched


def _contradicts(identity: Identity, person: Person) -> bool:
    shared = (field for field in _IDS if field in identity and field in person.identity)
    return any(_loose(identity[field]) != _loose(person.identity[field]) for field in shared)


def _words(name: str) -> list[str]:
    return [word for part in re.split(r"[\s,]+", name) if (word := folded(part))]


def _may_be_called(person: Person, name: str) -> bool:
    return not person.name or any(word in folded(name) for word in _words(person.name))


def _loose(value: str) -> str:
    """A spreadsheet drops the leading zeros of an id."""
    return value.lstrip("0") if value.isdigit() else value.casefold()


def _labels(person: Person) -> Iterator[tuple[str, str]]:
    yield "student", person.student
    for field in _IDS:
        if value := person.identity.get(field):
            yield field, value.casefold()
            if field != "moodle":
                yield "any", _loose(value)
                yield "any", _loose(value.partition("@")[0])
    yield "any", _loose(person.student)
    # Canvas runs the names together, surname first; the others put it last.
    words = _words(person.name)
    for turn in range(len(words)):
        yield "name", "".join(words[turn:] + words[:turn])


def _searches(name: str, identity: Identity) -> Iterator[tuple[int, tuple[str, str]]]:
    for field in _IDS:
        if field in identity:
            yield _EXACT, (field, identity[field].casefold())
    if "stem" in identity:
        yield _LOOSE, ("student", identity["stem"])
    for field in ("stem", "username", "email", "sid"):
        if field in identity:
            yield _LOOSE, ("any", _loose(identity[field]))
    yield _BY_NAME, ("name", folded(name or identity.get("stem", "")))
