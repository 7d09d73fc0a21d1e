"""Proof by contradiction."""

from __future__ import annotations

from collections.abc import Iterator

from grader.maths.algebra import terms as t
from grader.maths.algebra.statements import Eigenvalue, Property, Relation
from grader.maths.proofs.kernel import Absurd, Claim, Kernel, Needs, rule
from grader.maths.proofs.reading.phrases import Phrase, phrase
from grader.maths.proofs.search import DEPTH, Move, Search
from grader.maths.proofs.theories.spectra import pencil

_DENIED: dict[t.Sign, t.Sign] = {"=": "≠", "≠": "=", "<": "≥", "≥": "<", ">": "≤", "≤": ">"}


def denial(claim: Claim) -> Claim | None:
    """Where it is one statement. A claim about every entry or index has none."""
    if isinstance(claim, Relation):
        single = not claim.gap.indices and (claim.gap.is_scalar or claim.sign in "=≠")
        random = any(symbol.random for symbol in claim.gap.symbols)
        return Relation(_DENIED[claim.sign], claim.left, claim.right) if single and not random else None
    if isinstance(claim, Eigenvalue | Property) and (found := pencil(claim)) and not found[0].indices:
        return Property("invertible" if found[1] else "singular", found[0])
    return None


@rule
def clash(kernel: Kernel, claim: Claim, other: Claim) -> Needs | None:
    denied = denial(other)
    return Needs([other, denied]) if isinstance(claim, Absurd) and denied else None


@rule
def by_contradiction(kernel: Kernel, claim: Claim, supposed: Claim) -> Needs | None:
    denied = denial(supposed)
    return Needs([Absurd()], [supposed]) if denied and kernel.same(denied, claim) else None


def tactics(search: Search, claim: Claim, depth: int) -> Iterator[Move]:
    if isinstance(claim, Absurd):
        if depth >= DEPTH - 1 and search.assumed:
            recent = [fact.claim for fact in reversed(search.facts) if fact.assumptions][:8]
            yield from (Move(clash, (each,), 0 if depth < DEPTH else 1) for each in recent)
    elif search.stated and (search.claims(Absurd) or depth == DEPTH):
        yield from (Move(by_contradiction, (each,), 0 if search.claims(Absurd) else 1) for each in reversed(search.assumed))


PHRASES: list[Phrase] = [
    phrase(r"(?:(?:which|this|that) is )?(?:a contradiction|contradiction|impossible|absurd)", lambda said: [Absurd()]),
    phrase(r"(?:(?:which|this|that) contradicts|contradicting)(?: the fact that)?", lambda said: [Absurd()]),
    phrase(r"these (?:two )?(?:statements )?contradict each other", lambda said: [Absurd()]),
]
