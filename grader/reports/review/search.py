"""Finds students by whatever a marker may know of them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from grader.gradebook.standing import Standing

# Letters that Unicode does not split into a plain one and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def plain(text: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return "".join(char for char in letters if not unicodedata.combining(char))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['’]", "", plain(text)))


def accounts(standing: Standing) -> list[str]:
    """Every id but the gradebook's own."""
    identity = standing.record.identity
    return list(filter(None, (identity.email, identity.username, identity.sid, *identity.accounts.values())))


def _rank(text: str, standing: Standing) -> int | None:
    asked, name = words(text), words(standing.record.name)
    ids = [plain(each) for each in (standing.student, *accounts(standing))]
    known = [*name, *words(" ".join(ids))]
    tests = (
        text == standing.student,
        plain(text) == ids[0],
        plain(text) in ids,
        asked and sorted(asked) == sorted(name),
        asked and all(word in known for word in asked),
        asked and all(any(each.startswith(word) for each in known) for word in asked),
        asked and all(any(word in each for each in ("".join(name), *ids)) for word in asked),
    )
    return next((rank for rank, holds in enumerate(tests) if holds), None)


def search(text: str, standings: Sequence[Standing]) -> list[str]:
    """The best match first: an exact id, then a whole name in any order, then parts of either."""
    ranks = {standing.student: _rank(text.strip(), standing) for standing in standings}
    return [student for _, student in sorted((rank, one) for one, rank in ranks.items() if rank is not None)]
