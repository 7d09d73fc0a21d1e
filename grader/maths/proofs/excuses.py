"""Why a line that is false as we read it may not be what the student meant. Then a person decides."""

from __future__ import annotations

import re

from grader.maths.algebra import terms as t
from grader.maths.algebra.statements import Relation
from grader.maths.proofs.kernel import Claim
from grader.maths.proofs.ledger import Ledger, Said

_MENDED = "The next step puts this right, so it may be a slip of the pen."
_CONDITION = "If it is a condition, or holds only under one, begin with “suppose”."
_BRACKETS = "Brackets would show how far each power, root, prime and expectation reaches."
_UNSUMMED = "Write out each sum, and write derivatives in place of differentials."
EXCUSES = (_MENDED, _CONDITION, _BRACKETS, _UNSUMMED)

_UNBRACKETED = re.compile(
    r"(?:log|ln|exp)(?:'|\^\{?\\prime)|\^-?\d+[^\W\d_]|√[^\W\d_]{2}|\bE(?: ?[A-Z]|\([^()]*\)\s?\(|²|\^)"
)
_DIFFERENTIAL = re.compile(
    r"(?:(?<![A-Za-z\\/{])(?:d|δ)|\\delta ?|\\mathrm\{d\} ?)(?:[^\W\d_]|\\[a-z]+)(?![a-z/])"
)


def excuse(ledger: Ledger, said: Said, text: str) -> str:
    line = text[text.rfind("\n", 0, said.start) + 1 : said.end]
    if _is_mended(ledger, said):
        return _MENDED
    if said.conditional or any(_is_condition(each.claim) for each in ledger.doubts):
        return _CONDITION
    if _UNBRACKETED.search(line):
        return _BRACKETS
    claim = said.claim
    unsummed = isinstance(claim, Relation) and _repeats_an_index(claim)
    return _UNSUMMED if unsummed or _DIFFERENTIAL.search(line) else ""


def _is_mended(ledger: Ledger, said: Said) -> bool:
    """Whether some later false line comes back to the value that this one left."""
    later = (each for other in ledger.doubts if other.start > said.start for each in other.readings)
    return isinstance(claim := said.claim, Relation) and any(
        isinstance(each, Relation) and ledger.search.prove(Relation("=", claim.left, each.right), 0)
        for each in later
    )


def _is_condition(claim: Claim) -> bool:
    """x > 1 and f′(x) < 0 open a case more often than they claim anything."""
    if not (isinstance(claim, Relation) and isinstance(claim.right, t.Number) and claim.left.is_scalar):
        return False
    return isinstance(claim.left, t.Symbol) or (
        isinstance(claim.left, t.Call) and claim.left.name.endswith("'")
    )


def _repeats_an_index(claim: Relation) -> bool:
    """As in Aᵢⱼxⱼ, which some write for its sum."""
    lone = {*claim.left.indices} ^ {*claim.right.indices}
    products = (each for each in t.subterms(claim.gap) if isinstance(each, t.Multiply))
    return any(lone & each.left.free & each.right.free for each in products)
