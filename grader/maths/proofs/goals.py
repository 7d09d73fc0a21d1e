"""Whether a proof has reached a goal, and whether it has met an obligation on the way."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import substitute
from grader.maths.algebra.effort import alike, restates
from grader.maths.algebra.statements import Eigenvalue, Minimum, Relation
from grader.maths.algebra.terms import Term
from grader.maths.proofs.checker import Checker
from grader.maths.proofs.kernel import Absurd, Claim, Fact, terms_of, with_terms
from grader.maths.proofs.ledger import Ledger
from grader.maths.proofs.products import parts_of, summands
from grader.maths.proofs.search import Search, is_equation, says, steps_of
from grader.maths.proofs.shown import arrives, is_shown, links_of
from grader.maths.proofs.theorem import Pattern


def proof_of(checker: Checker, goal: Claim) -> Fact | None:
    """The goal as a fact that rests on nothing supposed, if the student has both shown it and arrived at
    it.
    """
    ledger, search = checker.ledger, checker.ledger.search
    if (
        isinstance(goal, Relation)
        and goal.sign == "="
        and not (
            arrives(search, goal.left, goal.right)
            if any(ledger.theorem.waypoints.values())
            else is_shown(search, goal.left, goal.right)
        )
    ):
        search.refused.append(goal)
        return None
    search.changed()
    fact = ledger.derived(goal)
    if not fact or fact.assumptions:
        return None
    said = [*(each.claim for each in search.stated), *ledger.achieved]
    said += [Eigenvalue(each.matrix, each.value) for each in said if isinstance(each, Eigenvalue)]
    if (
        is_equation(goal)
        or isinstance(goal, Minimum)
        or any(says(search.kernel, each, goal) for each in said)
    ):
        return fact
    # A contradiction concludes, and so may words that were not read: a person will see those.
    last = search.stated[-1].claim if search.stated else None
    unread = [each.start for each in ledger.remarks if each.code == "unread"]
    if isinstance(last, Absurd) or max(unread, default=-1) >= checker.letters.since:
        return fact
    partial = any(says(search.kernel, each, other) for each in said for other in search.goals)
    if ledger.theorem.shows and not (checker.concluded or (partial and fact.by == "definition")):
        return None  # the question gives marks for the conclusion
    # With no conclusion, the proof must end on what gives the goal, and not somewhere past it.
    steps = [step.claim for step in steps_of(fact) if step.by not in ("given", "assumed")]
    ending = (
        [each.claim for each in search.stated[-1 - 3 * is_equation(search.stated[-1].claim) :]]
        if len(search.goals) == 1 and search.stated
        else [each.claim for each in search.stated]
    )
    direct = [
        each
        for each in steps[:8]
        if not is_equation(each) or {"definition", "eigenvector"} & {step.by for step in steps_of(fact)[:4]}
    ]
    return fact if any(search.kernel.same(last, each) for last in ending for each in direct) else None


def is_met(ledger: Ledger, name: str) -> bool:
    search, theorem = ledger.search, ledger.theorem
    if any(_is_stated(ledger, pattern) for pattern in theorem.shows.get(name, ())):
        return True
    goals = [side for goal in theorem.goals for side in terms_of(goal)]
    # The goal's own sides show no working, however they are padded.
    sides = [
        side
        for link in links_of(search)
        if not restates(*link)
        for side in link
        if not any(restates(side, each) for each in goals) or _is_term_by_term(search, side, link, goals)
    ]
    parts = [part for side in sides for part in (side, *(each for _, each in summands(side)))]
    return any(
        part.shape == waypoint.shape
        and any(alike(form, waypoint, search.kernel.world) for form in (part, t.Negative(part)))
        for waypoint in theorem.waypoints.get(name, ())
        for part in dict.fromkeys(parts)
    )


def _is_term_by_term(search: Search, side: Term, link: Sequence[Term], goals: Sequence[Term]) -> bool:
    """Whether each term of the other side has been worked out, and they have yet to be collected."""
    own = summands(side)
    if len(own) <= max(len(summands(each)) for each in goals):
        return False
    parts = [part for other in link if other is not side for part in parts_of(other)]
    matched = {next((part for part in parts if search.kernel.equal(part, each)), None) for _, each in own}
    return None not in matched and len(matched) == len(own)


def _is_stated(ledger: Ledger, pattern: Pattern) -> bool:
    search = ledger.search
    sound = [
        fact for fact in search.facts if fact.by != "given" and all(map(ledger.own_letters, fact.assumptions))
    ]
    for choice in product(
        *([each for each in search.letters() if each.shape == letter.shape][:4] for letter in pattern.letters)
    ):
        values: dict[Term, Term] = dict(zip(pattern.letters, choice, strict=True))
        wanted = [with_terms(each, lambda term: substitute(term, values)) for each in pattern.statements]  # noqa: B023
        if all(_has(search, sound, each) for each in wanted):
            return True
    return False


def _has(search: Search, facts: Sequence[Fact], wanted: Claim) -> bool:
    symbols = {symbol for term in terms_of(wanted) for symbol in term.symbols}
    if isinstance(wanted, Relation) and wanted.sign == "=" and t.ZERO is not wanted.right:
        return is_shown(search, wanted.left, wanted.right) and bool(search.prove(wanted, 0))
    # The symbols must show too: A + λI − (k + λ)I is A − kI, and says more.
    return any(search.kernel.same(fact.claim, wanted) and _mentions(fact.claim, symbols) for fact in facts)


def _mentions(claim: Claim, symbols: set[t.Symbol]) -> bool:
    return symbols <= {part for part in t.subterms(*terms_of(claim)) if isinstance(part, t.Symbol)}
