"""The errors that an author knows of, each with feedback of its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from grader.maths.algebra.statements import Statement
from grader.maths.errors import MathsError
from grader.maths.lines import Remark
from grader.maths.proofs.declaration import Pitfall
from grader.maths.proofs.following import Sized
from grader.maths.proofs.ledger import Ledger
from grader.maths.proofs.reading.spellings import MEMBERSHIP, membership
from grader.maths.proofs.search import says
from grader.maths.proofs.theorem import Theorem, patterns_of
from grader.model import Finding

_CODE = re.compile(r"[a-z-]+")


def _statements(when: str, theorem: Theorem) -> list[Statement]:
    return [each for pattern in patterns_of(when, theorem.setting) for each in pattern.statements]


def unread_pitfalls(theorem: Theorem, pitfalls: Mapping[str, Pitfall]) -> Iterator[str]:
    for code, pitfall in pitfalls.items():
        for when in pitfall.when:
            try:
                if not (MEMBERSHIP.search(when) or _CODE.fullmatch(when)):
                    _statements(when, theorem)
            except MathsError as error:
                yield f"the pitfall {code} can never be met, since “{when}” is not read: {error}"


def pitfalls_met(
    pitfalls: Mapping[str, Pitfall],
    faults: Sequence[Remark],
    sized: Sized,
    ledger: Ledger,
) -> Iterator[Finding]:
    codes = {code for each in faults for code in (each.code, f"proof-{each.code}")}
    said = [*(claim for each in ledger.doubts for claim in each.readings), *ledger.search.assumed]

    def is_triggered(when: str) -> bool:
        if found := MEMBERSHIP.search(when):
            return (when[: found.start()].strip(), membership(found).sizes) in sized
        if _CODE.fullmatch(when):
            return when in codes
        try:
            statements = _statements(when, ledger.theorem)
        except MathsError:  # the author's fault, which `unread_pitfalls` reports
            return False
        return any(says(ledger.search.kernel, claim, each) for claim in said for each in statements)

    yield from (
        Finding(code, each.message, each.hint)
        for code, each in pitfalls.items()
        if any(map(is_triggered, each.when))
    )
