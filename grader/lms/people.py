"""A person on a roster, what a download says of a sender, and how their names compare."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache

from grader.lms.sheets import Row
from grader.model import Identity

# Only the accents of Latin, Greek and Cyrillic: in other scripts a mark is a vowel, and tells names apart.
_ACCENTS = re.compile("[\u0300-\u036f]")
GROUP_WORDS = (
    "group team groupe gruppe grupo gruppo groep grupp grupa grup skupina ryhmä csoport équipe equipo "
    "группа група ομάδα グループ 그룹 小组 小組 群組"
)
_PLAIN_LETTERS = str.maketrans({"ı": "i", "ł": "l", "ø": "o", "đ": "d"})


@dataclass(frozen=True)
class Person:
    student: str
    name: str
    identity: Identity
    row: Row = ()
    group: str = ""
    submitted_at: datetime | None = None
    extension: datetime | None = None
    note: str = ""  # for staff: what could not be read of their row


@dataclass(frozen=True)
class Claim:
    """Whose a piece of work is said to be."""

    name: str = ""
    identity: Identity = field(default_factory=Identity)
    team: str = ""  # it is this group's; the name and the identity, if any, are one member's
    together: str = ""  # the source lists it for each member, under this name
    anonymous: str = ""  # what it takes to learn whose it is


@lru_cache(maxsize=65_536)
def folded(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)
    return "".join(char for char in plain if unicodedata.category(char)[0] in "LMN")


def words(name: str) -> list[str]:
    return [word for part in re.split(r"[\s,_-]+", name) if (word := folded(part))]


def leftover(text: str, name: str) -> str:
    """What remains of `text`, in which a name may be run together, without the words of `name`."""
    rest = folded(text)
    for word in sorted(words(name), key=len, reverse=True):
        rest = rest.replace(word, " ", 1)
    return rest.strip()


def spells(text: str, name: str) -> bool:
    """Whether `text` holds nothing but words of `name`, in any order."""
    return bool(folded(text)) and not leftover(text, name)


def shares_a_word(text: str, name: str) -> bool:
    run = folded(text)
    return spells(text, name) or any(
        word in run if len(word) > 3 else len(word) > 1 and word in words(text) for word in words(name)
    )
