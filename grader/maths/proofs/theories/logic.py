"""Proof by contradiction, and the lemmas that a question lets students cite."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import product

from grader.maths.algebra import terms as t
from grader.maths.algebra.calculus import substitute
from grader.maths.algebra.statements import Eigenvalue, Property, Relation
from grader.maths.algebra.terms import Term
from grader.maths.proofs.kernel import Absurd, Claim, Fact, Kernel, Lemma, Needs, rule, terms_of, with_terms
from grader.maths.proofs.reading.phrases import Phrase, Spoken, phrase
from grader.maths.proofs.search import DEPTH, Move, Search
from grader.maths.proofs.theories.spectra import singularity_of

DENIED: dict[t.Sign, t.Sign] = {"=": "≠", "≠": "=", "<": "≥", "≥": "<", ">": "≤", "≤": ">"}


def denial(claim: Claim) -> Claim | None:
    """Where it is one statement. A claim about every entry or index has none."""
    if isinstance(claim, Relation):
        single = not claim.gap.indices and (claim.gap.is_scalar or claim.sign in "=≠")
        random = any(symbol.random for symbol in claim.gap.symbols)
        return Relation(DENIED[claim.sign], claim.left, claim.right) if single and not random else None
    if isinstance(claim, Eigenvalue | Property) and (found := singularity_of(claim)) and not found[0].indices:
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


@rule
def instance(kernel: Kernel, claim: Claim, source: Claim, index: t.Index, position: Term) -> Needs | None:
    """What holds for every index holds for the first, and under any other name for the index."""
    inside = position is t.ONE or (isinstance(position, t.Index) and position.size == index.size)
    special = with_terms(source, lambda term: substitute(term, {index: position}))
    return Needs([source]) if inside and claim == special else None


def instances(search: Search, claim: Claim) -> list[Fact]:
    """The hypotheses on every index, at the positions that `claim` speaks of."""
    entries = (part for part in t.subterms(*terms_of(claim)) if isinstance(part, t.Entry))
    positions = dict.fromkeys(each for entry in entries for each in (entry.row, entry.column) if each)
    found = []
    for fact in (each for each in search.facts if each.by == "given" and positions):
        indices = {index for term in terms_of(fact.claim) for index in term.indices}
        for index, position in product(indices if len(indices) == 1 else (), positions):
            special = with_terms(fact.claim, partial(substitute, values={index: position}))
            if special not in search.claims():
                found.append(search.kernel.infer(instance, special, (fact.claim, index, position), [fact]))
    return [each for each in found if each]


def discharged(kernel: Kernel, fact: Fact) -> Fact:
    """What follows from its own denial is true without it."""
    for supposed in fact.assumptions:
        absurd = kernel.infer(clash, Absurd(), (supposed,), [kernel.assume(supposed), fact])
        if absurd and (free := kernel.infer(by_contradiction, fact.claim, (supposed,), [absurd])):
            return free
    return fact


@rule
def lemma(kernel: Kernel, claim: Claim, cited: Lemma, values: Mapping[Term, Term]) -> Needs | None:
    plain = all(letter in cited.letters and letter.shape == value.shape for letter, value in values.items())
    if cited not in kernel.lemmas or not plain:
        return None
    # What a letter is declared to be, its value must be too.
    letters = [(each, values.get(each, each)) for each in cited.letters]
    if any(
        each.random or each.domain not in ("real", "positive") for each, value in letters if value is not each
    ):
        return None
    kinds: list[Claim] = [Property(each.structure, value) for each, value in letters if each.structure]
    kinds += [Relation(">", value, t.ZERO) for each, value in letters if each.domain == "positive"]
    given, states = (
        [with_terms(each, lambda term: substitute(term, values)) for each in part]
        for part in (cited.given, cited.states)
    )
    return Needs([*given, *kinds]) if any(kernel.same(claim, each) for each in states) else None


def _matched(pattern: Term, term: Term, cited: Lemma, values: dict[Term, Term]) -> None:
    if pattern in cited.letters:
        values.setdefault(pattern, term)
    elif type(pattern) is type(term) and len(pattern.parts) == len(term.parts):
        for pair in zip(pattern.parts, term.parts, strict=True):
            _matched(*pair, cited, values)


def tactics(search: Search, claim: Claim, depth: int) -> Iterator[Move]:
    for cited, stated in ((one, each) for one in dict.fromkeys(search.lemmas) for each in one.states):
        if type(stated) is type(claim) and (cited.letters or cited.given):
            values: dict[Term, Term] = {}
            for pair in zip(terms_of(stated), terms_of(claim), strict=False):
                _matched(*pair, cited, values)
            yield Move(lemma, (cited, values))
    if isinstance(claim, Absurd):
        if depth >= DEPTH - 1 and search.assumed:
            recent = [fact.claim for fact in reversed(search.facts) if fact.assumptions][:8]
            recent += [Relation("≥", each.value, t.ZERO) for each in recent if isinstance(each, Eigenvalue)]
            yield from (Move(clash, (each,), 0 if depth < DEPTH else 1) for each in recent)
    elif search.stated and (search.claims(Absurd) or depth == DEPTH):
        yield from (
            Move(by_contradiction, (each,), 0 if search.claims(Absurd) else 1)
            for each in reversed(search.assumed)
        )


def _denies_the_aim(said: Spoken) -> list[Claim]:
    if not (denied := denial(said.aims[0])):
        raise LookupError("no such statement")
    return [denied]


PHRASES: list[Phrase] = [
    phrase(
        r"(?:(?<=suppose )|(?<=assume )|(?<=if ))"
        r"(?:not|otherwise|the contrary|it were(?: not)?)(?= ,| then|$)",
        _denies_the_aim,
    ),
    phrase(
        r"(?:(?:which|this|that) is )?(?:a contradiction|contradiction|impossible|absurd)",
        lambda said: [Absurd()],
    ),
    phrase(r"(?:(?:which|this|that) contradicts|contradicting)(?: the fact that)?", lambda said: [Absurd()]),
    phrase(r"these (?:two )?(?:statements )?contradict each other", lambda said: [Absurd()]),
]
