"""What is wrong with the claims that never followed, and with what was supposed."""

from __future__ import annotations

from collections.abc import Iterator

from grader.maths.algebra import terms as t
from grader.maths.algebra.statements import Eigenvalue, Property, Relation, conditions
from grader.maths.lines import Remark
from grader.maths.proofs.excuses import excuse
from grader.maths.proofs.kernel import Absurd, Claim, terms_of
from grader.maths.proofs.ledger import Ledger, Said
from grader.maths.proofs.products import products
from grader.maths.proofs.refutation import counterexample, narrowed
from grader.maths.proofs.search import is_equation, says
from grader.maths.proofs.theories.suppositions import exists

_MOST_REFUTED = 4


def doubts(ledger: Ledger, text: str, *, proved: bool) -> Iterator[Remark]:
    for side in ledger.loose:
        if not ledger.is_familiar(side.term):
            yield Remark(
                side.start, side.end, "undecided", "It is not clear what this is the value of", "unread"
            )
    for place, said in enumerate(ledger.doubts):
        claims = list(said.readings)
        if _has_a_stray_letter(ledger, claims[0]):
            yield Remark(
                said.start, said.end, "undecided", "This has a letter that is not explained", "unread"
            )
            continue
        if not said.sure and not any(map(ledger.search.is_goal, claims)):
            # Words that are false on their likeliest reading are more than a matter of wording.
            code = "undecided" if place < _MOST_REFUTED and _refuted(ledger, said, claims[0]) else "unread"
            yield Remark(said.start, said.end, "undecided", "It is not clear what this speaks of", code)
            continue
        examples = (
            [_refuted(ledger, said, claim) for claim in claims]
            if said.sure and place < _MOST_REFUTED
            else [None]
        )
        if all(examples):
            commuted = _is_commuted(claims[0])
            hint = excuse(ledger, said, text)
            false = "As it was read, this is false" if hint else "This is false"
            note = "Matrices do not commute" if commuted else false
            yield Remark(
                said.start,
                said.end,
                "wrong",
                note,
                "matrices-commuted" if commuted else "false-step",
                hint,
                examples[0] or "",
            )
        elif said.mood == "aim" and not proved:
            continue
        elif any(map(ledger.search.is_goal, claims)) and ledger.search.refused:
            yield Remark(said.start, said.end, "undecided", "Steps are missing before this", "bare-jump")
        else:
            code = _misuse(ledger, said, claims[0])
            yield Remark(
                said.start, said.end, "undecided", "This could not be derived from the lines before it", code
            )


def _misuse(ledger: Ledger, said: Said, claim: Claim) -> str:
    """Whether a lemma was cited for what it does not give, or an inverse was used before it was shown to
    exist.
    """
    inverted = [part.of for part in t.subterms(*ledger.search.written) if isinstance(part, t.Inverse)]
    if ledger.search.is_goal(claim) and any(Property("invertible", each) == claim for each in inverted):
        return "assumes-goal"
    everything = isinstance(claim, Property) and claim.quality.endswith("eigenvalues")
    if everything and any(each.given for each in ledger.search.lemmas):
        return "converse-needed"
    return "wrong-lemma" if said.cites else "undecided"


def _has_a_stray_letter(ledger: Ledger, claim: Claim) -> bool:
    """A letter on one side only, which is never introduced, may stand for something that makes it true."""
    if not (isinstance(claim, Relation) and is_equation(claim)):
        return False
    left, right = (ledger.own_letters(Relation("=", side, t.ZERO)) for side in (claim.left, claim.right))
    explained = ledger.universal.union(*map(ledger.own_letters, ledger.search.assumed))
    return bool((left ^ right) - explained) and t.ZERO not in (claim.left, claim.right)


def _refuted(ledger: Ledger, said: Said, claim: Claim) -> str | None:
    context = ledger.context(said, claim)
    # A letter that was never called arbitrary may be meant as some particular thing, as in Av = kv.
    shared = (
        set.intersection(*(ledger.own_letters(Relation("=", side, t.ZERO)) for side in terms_of(claim)))
        if terms_of(claim)
        else set()
    )
    explained = ledger.universal.union(
        *map(ledger.own_letters, said.supposed),
        *(ledger.own_letters(fact.claim) for fact in ledger.search.stated),
    )
    if context is None or (
        ledger.own_letters(claim) - explained
        and (not shared or any(each.is_scalar for each in ledger.own_letters(claim)))
    ):
        return None
    if ledger.own_letters(claim) & ledger.search.particular - set().union(*map(ledger.own_letters, context)):
        return None
    return counterexample(claim, narrowed(ledger.theorem.world, context))


def _is_commuted(claim: Claim) -> bool:
    if not (isinstance(claim, Relation) and is_equation(claim)):
        return False
    left, right = ({word for _, word in products(side)} for side in (claim.left, claim.right))
    unordered = [{tuple(sorted(map(id, word))) for word in side} for side in (left, right)]
    return left != right and unordered[0] == unordered[1]


def _is_refuted(ledger: Ledger, claim: Claim) -> bool:
    """Whether it is the denial of a goal, and the proof came to a contradiction."""
    return ledger.denies_a_goal(claim) and any(
        isinstance(fact.claim, Absurd) for fact in ledger.search.stated
    )


def suppositions(ledger: Ledger) -> Iterator[Remark]:
    """Those that the theorem does not grant, whether or not the proof went on to use them."""
    search = ledger.search
    for claim, said in ledger.suppositions.items():
        own = ledger.own_letters(claim)
        aimed = Eigenvalue(claim.matrix, claim.value) if isinstance(claim, Eigenvalue) else claim
        # The goal's own equation may be supposed without the goal being named.
        keys = [
            conditions(Eigenvalue(goal.matrix, goal.value, vector))[0]
            for goal in search.goals
            if isinstance(goal, Eigenvalue)
            for vector in own
            if vector.shape == (goal.matrix.shape[0], "1")
        ]
        circular = any(says(search.kernel, claim, each) for each in keys)
        if circular or (search.is_goal(aimed) and not search.prove(aimed, 0)):
            yield Remark(
                said.start, said.end, "undecided", "This supposes what was to be proved", "assumes-goal"
            )
        elif not own and claim not in ledger.discharged and not _is_refuted(ledger, claim):
            numeric = (
                isinstance(claim, Relation)
                and is_equation(claim)
                and not claim.right.free
                and isinstance(claim.left, t.Symbol)
            )
            note = (
                "One value is an example, and not a proof" if numeric else "The theorem does not grant this"
            )
            yield Remark(
                said.start, said.end, "undecided", note, "numeric-example" if numeric else "extra-assumption"
            )
        elif own and _is_unfounded(ledger, claim, said):
            note = "It is not shown that there is such a thing"
            yield Remark(said.start, said.end, "undecided", note, "extra-assumption")


def _is_unfounded(ledger: Ledger, claim: Claim, said: Said) -> bool:
    """Whether an equation on a new letter says that something exists, or pins down a symbol of the
    theorem.
    """
    search = ledger.search
    if not is_equation(claim) or claim not in search.assumed or exists(search, claim):
        return False
    if isinstance(terms_of(claim)[0], t.Norm) and terms_of(claim)[1] not in (t.ZERO, t.ONE):
        return True  # the rules know only of unit eigenvectors
    asserted = said.mood == "some" and not search.claims(Absurd) and not ledger.discharged
    return asserted or all(side.free for side in terms_of(claim))
