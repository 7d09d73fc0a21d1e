"""From a proof's text to the obligations that it meets, what is wrong with it, and who decides."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from grader.maths import limits
from grader.maths.errors import MathsError, TooLarge
from grader.maths.lines import Lines, Remark
from grader.maths.notation.macros import Expanded
from grader.maths.proofs.declaration import Obligation, Pitfall
from grader.maths.proofs.excuses import EXCUSES
from grader.maths.proofs.faults import doubts, suppositions
from grader.maths.proofs.following import followed, written_out
from grader.maths.proofs.goals import is_met, proof_of
from grader.maths.proofs.kernel import Fact
from grader.maths.proofs.ledger import Ledger
from grader.maths.proofs.omissions import omissions, shortfall
from grader.maths.proofs.pitfalls import pitfalls_met
from grader.maths.proofs.theorem import Theorem
from grader.model import Finding, Json

Verdict = Literal["correct", "wording-only", "marked down", "review"]
_MOST_FINDINGS = 3
_MOST_FALSE = 2  # more false lines than this suggest that a letter has been given a new meaning
_OMISSIONS = ("bare-jump", "vector-may-be-zero", "assumes-goal", "numeric-example")
_REVIEW = Finding("proof-review", "The checker could not decide this proof, so a person will mark it.")


@dataclass(frozen=True)
class ProofMark:
    verdict: Verdict
    met: frozenset[str]
    findings: tuple[Finding, ...]
    rows: tuple[Json, ...]
    evidence: str = ""
    facts: tuple[Fact, ...] = ()


def mark(
    theorem: Theorem, duties: Mapping[str, Obligation], pitfalls: Mapping[str, Pitfall], text: str
) -> ProofMark:
    try:
        if len(text) > limits.PROOF_CHARACTERS:
            raise TooLarge(f"A proof may have at most {limits.PROOF_CHARACTERS:,} characters")
        return _marked(theorem, duties, pitfalls, text, written_out(text))
    except MathsError as error:
        shown = text[: limits.PROOF_CHARACTERS]
        rows = Lines(shown, Expanded(shown, range(len(shown) + 1))).rows(())
        return ProofMark("review", frozenset(), (Finding("proof-unread", f"{error.reason}."), _REVIEW), rows)


def _marked(
    theorem: Theorem,
    duties: Mapping[str, Obligation],
    pitfalls: Mapping[str, Pitfall],
    text: str,
    written: Expanded,
) -> ProofMark:
    plain = written.text
    checker, sized = followed(theorem, plain)
    ledger, lines, end = checker.ledger, Lines(text, written), len(written.text.rstrip()) - 1
    proofs = [proof_of(checker, goal) for goal in theorem.goals]
    remarks = [*ledger.remarks, *doubts(ledger, plain, proved=all(proofs)), *suppositions(ledger)]
    met = {name for name in duties if is_met(ledger, name)}
    skipped = [duty.text for name, duty in duties.items() if duty.waypoints and name not in met]
    unread = [each for each in remarks if each.code == "unread"]
    faults = [each for each in remarks if each.mark != "verified" and each.code != "unread"]
    if not faults and (skipped or not all(proofs)):
        faults = [shortfall(checker, skipped, end)]
        remarks += faults
    rows = lines.rows(remarks, checker.chains.typeset())
    facts = tuple(ledger.search.facts)
    if not faults:
        if not unread:
            return ProofMark("correct", frozenset(duties), (), rows, "sampling", facts)
        words = "; ".join(
            f"“{lines.quote(each)[:80]}”" for each in sorted(unread, key=lambda each: each.start)[:8]
        )
        message = (
            "The mathematics is verified and complete. A person will look "
            f"at these words, which were not read: {words}."
        )
        finding = Finding(
            "proof-wording-only", message, "Reword them or leave them out, and the proof is marked at once."
        )
        return ProofMark("wording-only", frozenset(duties), (finding,), rows, "sampling", facts)
    if not unread and not all(proofs) and not any(each.mark == "wrong" for each in faults):
        faults = omissions(checker, faults, end)
        rows = lines.rows([*faults, *remarks], checker.chains.typeset())
    final = not unread and _is_certain(ledger, faults) and not (all(proofs) and not skipped)
    findings = [
        *_findings(lines, faults, unread),
        *pitfalls_met(pitfalls, faults, sized, ledger),
        *[_REVIEW] * (not final),
    ]
    evidence = "counterexample" if any(each.detail for each in faults) else "sampling"
    return ProofMark(
        "marked down" if final else "review", frozenset(met), tuple(findings), rows, evidence, facts
    )


def _is_certain(ledger: Ledger, faults: Sequence[Remark]) -> bool:
    """A line with no meaning may be a habit of notation, and a false line that the next mends a slip of
    the pen.
    """
    if sum(bool(each.detail) for each in faults) > _MOST_FALSE:
        return False
    first = min(faults, key=lambda each: each.start)
    return (
        first.mark == "wrong"
        and (bool(first.detail) or first.code in _OMISSIONS)
        and first.hint not in EXCUSES
    )


def _findings(lines: Lines, faults: Sequence[Remark], unread: Sequence[Remark]) -> Iterator[Finding]:
    ordered = sorted(faults, key=lambda each: (each.mark != "wrong", each.code == "undecided", each.start))
    once = {(lines.number(each.start), each.code): each for each in reversed(ordered)}
    yield from (
        lines.finding("proof", each)
        for each in [each for each in ordered if each in once.values()][:_MOST_FINDINGS]
    )
    if unread:
        words = "; ".join(
            f"“{lines.quote(each)[:60]}”" for each in sorted(unread, key=lambda each: each.start)[:5]
        )
        yield Finding(
            "proof-unread", f"These words were not read: {words}.", "Reword them, or leave them out."
        )
