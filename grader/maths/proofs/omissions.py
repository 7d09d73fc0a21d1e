"""What is missing from a proof that has no false line."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import gist, restates
from grader.maths.algebra.statements import Eigenvalue, Relation
from grader.maths.lines import Remark
from grader.maths.proofs.checker import Checker
from grader.maths.proofs.kernel import terms_of
from grader.maths.proofs.products import summands
from grader.maths.proofs.search import is_equation, says
from grader.maths.proofs.shown import links_of


def shortfall(checker: Checker, skipped: Sequence[str], end: int) -> Remark:
    """Why a proof with no bad line is still not complete."""
    if skipped or checker.ledger.search.refused:
        return Remark(end, end, "undecided", "Steps are missing", "bare-jump", " ".join(skipped))
    return Remark(
        end, end, "undecided", "The proof stops before it reaches all that was to be proved", "no-conclusion"
    )


def omissions(checker: Checker, faults: list[Remark], end: int) -> list[Remark]:
    """The two omissions that need no person: no working at all, and an eigenvector that may be zero."""
    ledger, search = checker.ledger, checker.ledger.search
    idle = [
        *(fact.claim for fact in search.facts if fact.by in ("given", "assumed", "unfolding")),
        *search.goals,
        *search.refused,
    ]
    trivial = all(
        (is_equation(fact.claim) and restates(*terms_of(fact.claim)))
        or any(says(search.kernel, fact.claim, each) for each in idle)
        for fact in search.stated
    )
    # Padding is no work, but it takes a person to be sure that it is only padding.
    sides = {side for link in links_of(search) if link[0] is not link[1] for side in link}
    trivial &= all(
        any(
            len(summands(side)) <= len(summands(known)) and gist(side) == gist(known)
            for each in idle
            for known in terms_of(each)
        )
        for side in sides
    )
    if (
        trivial
        and len(ledger.doubts) <= 2
        and all(
            search.is_goal(said.claim) or not (is_equation(said.claim) and ledger.own_letters(said.claim))
            for said in ledger.doubts
        )
        and not (checker.explained or ledger.loose)
        and all(each.code != "extra-assumption" for each in faults)
    ):
        coded = [
            replace(each, mark="wrong") for each in faults if each.code in ("assumes-goal", "numeric-example")
        ]
        return coded or [
            replace(
                faults[0],
                mark="wrong",
                note="This is what was to be shown, and no working leads to it",
                code="bare-jump",
            )
        ]
    for vector in (
        search.letters()
        if ledger.theorem.shows
        and any(isinstance(goal, Eigenvalue) for goal in search.goals)
        and len(ledger.doubts) == 1
        else ()
    ):
        claim = Relation("≠", vector, t.ZERO)
        if vector.is_vector and ledger.is_pinned(vector) and claim not in search.assumed:
            search.add(search.kernel.assume(claim))
            if all(map(search.prove, search.goals)):
                note = f"Nothing says that {vector.name} is not zero, and the zero vector is no eigenvector"
                return [replace(faults[0], mark="wrong", note=note, code="vector-may-be-zero")]
    return faults
