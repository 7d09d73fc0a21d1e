"""Whether what a sentence gives as its reason is one. Each claim may be true while the reason is not."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from grader.maths.algebra.statements import Minimum, Relation
from grader.maths.algebra.terms import Negative
from grader.maths.lines import Remark
from grader.maths.proofs.kernel import Claim, Fact, Kernel, oriented
from grader.maths.proofs.ledger import Ledger, Said
from grader.maths.proofs.reading.clauses import Clause
from grader.maths.proofs.search import is_equation, says, steps_of


def idle_reasons(ledger: Ledger, sentence: Sequence[Clause], before: int) -> Iterator[Remark]:
    """`before` is how many facts had been stated when the sentence began."""
    search, kernel = ledger.search, ledger.search.kernel
    claims = [each for each in sentence if each.kind in ("formula", "phrase")]
    for reason, claim in pairwise(claims):
        if (
            "sort" in reason.groups
            and "square" in reason.words
            and (claim.mood, claim.kind) == ("so", "formula")
        ):
            yield _remark(reason, "That a matrix is square gives no equation", "undecided")
    yield from _other_way(ledger, sentence)
    leading = [each for each in claims if each.mood in ("because", "suppose") and each.leading]
    for clause, said in ((one, each) for one in leading for each in ledger.sentence if _within(each, one)):
        earlier = any(says(kernel, fact.claim, said.claim) for fact in search.stated[:before])
        if (
            search.is_goal(said.claim)
            and not earlier
            and len(clause.stretches[0].relations if clause.stretches else ()) < 2
        ):
            yield _remark(clause, "This gives as a reason what was to be proved", "assumes-goal")
    reasons = [each for each in ledger.sentence if each.mood == "because"]
    results = [each.fact for each in ledger.sentence if each.fact and each.mood in ("plain", "so")]
    steps = [step for fact in results for step in steps_of(fact)]
    worded = any(
        each.kind == "cite" or (each.mood == "because" and each.kind == "unread") for each in sentence
    )
    if (
        not reasons
        or worded
        or any(_bears_on(kernel, each.claim, step) for each in reasons for step in steps)
    ):
        return
    unspoken = (
        step
        for step in steps
        if step.by == "given"
        and getattr(step.claim, "quality", "") != "symmetric"
        and not any(kernel.same(fact.claim, step.claim) for fact in search.stated)
    )
    # A chain of equations may give a reason at any link, but a goal in words has just the one.
    concluding = all(search.is_goal(fact.claim) and not isinstance(fact.claim, Relation) for fact in results)
    if (any(unspoken) or (results and concluding)) and not any(is_equation(each.claim) for each in reasons):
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
    return getattr(reason, "quality", "") != "symmetric" and kernel.same(reason, step.claim)


def _within(said: Said, clause: Clause) -> bool:
    return clause.start <= said.start <= clause.end


def _remark(clause: Clause, note: str, code: str) -> Remark:
    return Remark(clause.start, clause.end, "undecided", note, code)
