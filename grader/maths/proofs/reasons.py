"""Whether what a sentence gives as its reason is one. Each claim may be true while the reason is not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.maths.algebra.statements import Minimum, Property, Relation
from grader.maths.algebra.terms import Negative
from grader.maths.lines import Remark
from grader.maths.proofs.kernel import Claim, Fact, Kernel, oriented
from grader.maths.proofs.ledger import Ledger
from grader.maths.proofs.reading.clauses import Clause
from grader.maths.proofs.search import is_equation, says, steps_of


def idle_reasons(ledger: Ledger, sentence: Sequence[Clause], before: int) -> Iterator[Remark]:
    """`before` is how many facts had been stated when the sentence began."""
    claims = [each for each in sentence if each.kind in ("formula", "phrase")]
    for reason, claim in pairwise(claims):
        square = "sort" in reason.groups and "square" in reason.words
        if square and (claim.mood, claim.kind) == ("so", "formula"):
            yield _remark(reason, "That a matrix is square gives no equation", "undecided")
    yield from _circular(ledger, claims, ledger.search.stated[:before])
    yield from _other_way(ledger, sentence)
    if not any(each.kind == "cite" or (each.mood, each.kind) == ("because", "unread") for each in sentence):
        yield from _beside_the_point(ledger)


def _circular(ledger: Ledger, claims: Sequence[Clause], earlier: Sequence[Fact]) -> Iterator[Remark]:
    """A goal straight after "since" or "if", unless it was shown before or a chain shows it here."""
    search = ledger.search
    for clause in (each for each in claims if each.mood in ("because", "suppose") and each.leading):
        said = (each.claim for each in ledger.sentence if clause.start <= each.start <= clause.end)
        goals = (each for each in said if search.is_goal(each))
        new = any(not any(says(search.kernel, fact.claim, goal) for fact in earlier) for goal in goals)
        if new and all(len(each.relations) < 2 for each in clause.stretches):
            yield _remark(clause, "This gives as a reason what was to be proved", "assumes-goal")


def _beside_the_point(ledger: Ledger) -> Iterator[Remark]:
    """Reasons that a step does not use, where it is the goal or rests on a hypothesis that is never named."""
    search, kernel = ledger.search, ledger.search.kernel
    reasons = [each for each in ledger.sentence if each.mood == "because"]
    results = [each.fact for each in ledger.sentence if each.fact and each.mood in ("plain", "so")]
    steps = [step for fact in results for step in steps_of(fact)]
    if any(
        is_equation(each.claim) or any(_bears_on(kernel, each.claim, step) for step in steps)
        for each in reasons
    ):
        return
    given = (step.claim for step in steps if step.by == "given" and not _is_symmetry(step.claim))
    unspoken = (each for each in given if not any(kernel.same(fact.claim, each) for fact in search.stated))
    concluding = all(search.is_goal(fact.claim) and not isinstance(fact.claim, Relation) for fact in results)
    if reasons and results and (concluding or any(unspoken)):
        note = "This is true, and is not what the step needs"
        yield Remark(reasons[0].start, reasons[0].end, "undecided", note, "undecided")


def _other_way(ledger: Ledger, sentence: Sequence[Clause]) -> Iterator[Remark]:
    """Words for a minimum where a maximum is sought, or the reverse."""
    if any("negative" in word for clause in sentence for word in clause.words):
        return
    for goal in (each for each in ledger.theorem.goals if isinstance(each, Minimum)):
        wrong = "minimi" if isinstance(goal.function.body, Negative) else "maximi"
        clauses = (each for each in sentence if any(word.startswith(wrong) for word in each.words))
        yield from (_remark(each, "The theorem asks for the opposite", "unread") for each in clauses)


def _bears_on(kernel: Kernel, reason: Claim, step: Fact) -> bool:
    if isinstance(reason, Relation) and isinstance(step.claim, Relation):
        return kernel.equal(oriented(reason)[1], oriented(step.claim)[1])
    return not _is_symmetry(reason) and kernel.same(reason, step.claim)


def _is_symmetry(claim: Claim) -> bool:
    """Definiteness needs it, and never rests on it alone."""
    return isinstance(claim, Property) and claim.quality == "symmetric"


def _remark(clause: Clause, note: str, code: str) -> Remark:
    return Remark(clause.start, clause.end, "undecided", note, code)
