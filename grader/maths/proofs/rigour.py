"""Whether the step that is the heart of the theorem was shown, and not merely asserted.

The rules accept whatever follows. That would let a student jump from the hypothesis to the goal, so a
claim that amounts to the goal must also have its working on the page.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from grader.maths.proofs import terms
from grader.maths.proofs.claims import Claim, Ledger, alike, form
from grader.maths.proofs.normal import Frozen, Poly, combine, freeze, ratio
from grader.maths.proofs.signs import coefficient_of, quadratic
from grader.maths.proofs.terms import Term


def amounts_to(claim: Claim, goal: Claim, ledger: Ledger) -> bool:
    """Whether `claim` is the goal, or the relation that defines it."""
    if claim.says(goal):
        return True
    vectors = [term for term in ledger.free.values() if term.shape == (goal.args[0].shape[0], "1")]
    if goal.kind == "eigenvalue" and goal.pencil:
        if claim.kind == "eigenvalue" or not goal.symbols <= claim.symbols:
            return False
        pencil = goal.pencil[1]
        if claim.pencil:
            return claim.pencil[0] and alike(claim.pencil[1], pencil)
        return claim.kind == "=" and any(
            ratio(coefficient_of(claim.gap, v) or {}, form(pencil)) for v in vectors
        )
    if goal.pencil and claim.pencil:
        return goal.pencil[0] == claim.pencil[0] and alike(goal.pencil[1], claim.pencil[1])
    if goal.kind in ("psd", "pd", "invertible") and claim.kind in (("≥",) if goal.kind == "psd" else (">",)):
        return any(claim.gap == quadratic(goal.args[0], vector) for vector in vectors)
    return False


def reaches(claim: Claim, goal: Claim) -> bool:
    """Whether `claim` is the goal. An equation need only arrive at its right side, in as few terms."""
    if goal.kind != "=" or claim.kind != "=":
        return claim.says(goal)
    result = goal.args[1]
    return any(
        form(arg) == form(result) and len(_summands(arg)) <= len(_summands(result)) for arg in claim.args
    )


def defines(claim: Claim, name: Claim, others: Sequence[Claim], ledger: Ledger) -> bool:
    """Whether `claim`, beside `others`, is what it means that the property `name` holds."""
    if name.pencil and claim.pencil:
        return name.pencil[0] == claim.pencil[0] and alike(name.pencil[1], claim.pencil[1])
    if name.kind == "symmetric":
        return claim.kind == "=" and bool(
            ratio(claim.gap, form(terms.minus(name.args[0], terms.transpose(name.args[0]))))
        )
    if name.kind in ("invertible", "psd", "pd") and claim.kind.startswith("spectrum"):
        wanted = {"psd": "spectrum≥", "pd": "spectrum>"}.get(name.kind, "spectrum>")
        return claim.says(Claim(wanted, (name.args[0], terms.ZERO)))
    qualified = name.kind == "psd" or any(other.kind == "≠" for other in others)
    return qualified and amounts_to(claim, name, ledger)


def is_shown(claim: Claim, goal: Claim, ledger: Ledger) -> bool:
    """For a claim that amounts to the goal, and follows."""
    sides = list(ledger.sides("="))
    if claim.kind == "symmetric":
        return any(_transposes(side, claim.args[0]) for side, _, _ in sides)
    if claim.kind in (">", "≥"):
        worked = any(form(side) == claim.gap for side, _, _ in sides)
        return worked or claim.args[0].bare.op == "add" or _is_square(claim.args[0])
    if goal.kind == "invertible":
        return not _stops_at_nonnegative(ledger)
    if goal.kind != "eigenvalue" or not goal.pencil:
        return True
    if claim.kind == "eigenvalue":
        stated = (fact.claim for fact in ledger.of("=", "singular") if fact.written)
        return any(_spells_out(each, goal, ledger) for each in stated) or _rewrote(goal, sides)
    if claim.kind == "=" and not claim.pencil:
        hypotheses = (arg for fact in ledger.of("=") if fact.claim.gap for arg in fact.claim.args)
        if any(appears(side, arg) for side in hypotheses for arg in claim.args if side.symbols):
            return True
    same_shape = [side for side, _, _ in sides if side.shape == claim.args[0].shape]
    new = goal.symbols - _given(ledger)
    earlier = (fact.claim for fact in ledger.of("=", "singular") if fact.written)
    return (
        _rewrote(goal, sides)
        or any(new and new <= side.symbols for side in same_shape)
        or any(
            form(side) == form(arg)
            for side in same_shape
            for arg in claim.args
            if form(arg) and not claim.pencil
        )
        or any(map(claim.says, earlier))
    )


def _stops_at_nonnegative(ledger: Ledger) -> bool:
    """Whether the student has only “≥ 0” for the goal's matrix, though the rules could make it “> 0”."""
    given = [fact.claim for fact in ledger.facts if not fact.written]
    own = [f.claim for f in ledger.facts if f.written and not any(map(f.claim.says, given))]
    positive = frozenset().union(*(claim.symbols for claim in given if claim.kind == ">"))
    weak = [
        claim for claim in own if claim.kind in ("≥", "spectrum≥", "psd") and claim.args[0].symbols & positive
    ]
    return any(not any(map(form, claim.args[1:])) for claim in weak) and not any(
        claim.kind in (">", "spectrum>", "pd", "false")
        or (claim.kind in ("≥", "spectrum≥") and claim.args[1].symbols & positive)
        or (claim.kind == "=" and claim.against_zero and claim.against_zero.bare.op == "symbol")
        for claim in own
    )


def _spells_out(claim: Claim, goal: Claim, ledger: Ledger) -> bool:
    """(A − λI)v = (k − λ)v rearranges to (A + λI)v = (k + λ)v, and yet it is about another matrix."""
    if not amounts_to(claim, goal, ledger):
        return False
    images = (coefficient_of(form(arg), vector) for arg in claim.args for vector in ledger.free.values())
    return bool(claim.pencil or claim.against_zero) or form(goal.args[0]) in images


def _given(ledger: Ledger) -> frozenset[str]:
    return frozenset().union(*(fact.claim.symbols for fact in ledger.facts if not fact.written))


def _rewrote(goal: Claim, sides: Sequence[tuple[Term, Term, object]]) -> bool:
    """Whether M − kI, for the goal's own M and k, is written out in some equation."""
    assert goal.pencil
    parts = (part for side, _, _ in sides for part in side.walk() if part.op == "add" and part.is_square)
    return any(goal.symbols <= part.symbols and alike(part, goal.pencil[1]) for part in parts)


def _transposes(side: Term, matrix: Term) -> bool:
    """Whether `side` is the transpose of `matrix` being worked out, or one of its entries."""
    flipped = [part.args[0].bare for part in side.walk() if part.op == "transpose"]
    if side.is_scalar:
        units = {part.name for part in side.walk() if part.op == "basis"}
        return len(units) > 1 and matrix.symbols <= side.symbols
    return form(side) == form(matrix) and any(inside.op != "symbol" for inside in flipped)


def _is_square(term: Term) -> bool:
    return any(part.op == "group" and not part.is_scalar and "1" in part.shape for part in term.walk())


def _factors(term: Term) -> list[Term]:
    term = term.bare
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "mul" else [term]


def appears(side: Term, term: Term) -> bool:
    """Whether `side` is written inside `term`, but for brackets and the place of scalar factors."""

    def split(product: Term) -> tuple[list[Poly], list[Poly]]:
        factors = [factor for factor in _factors(product) if factor.op != "eye"]
        return [form(f) for f in factors if f.is_scalar], [form(f) for f in factors if not f.is_scalar]

    numbers, word = split(side)
    for own_numbers, own in map(split, term.walk()):
        inside = any(own[start : start + len(word)] == word for start in range(len(own) + 1))
        if inside and all(number in own_numbers for number in numbers):
            return True
    return False


def has_work(goal: Claim, ledger: Ledger) -> bool:
    """Whether anything that the student verified could be working towards this goal."""
    given = [fact.claim for fact in ledger.facts if not fact.written]
    own = [fact.claim for fact in ledger.facts if fact.written and not any(map(fact.claim.says, given))]
    own = [claim for claim in own if claim.kind != "≠" and not amounts_to(claim, goal, ledger)]
    if goal.kind == "symmetric":
        return any(claim.kind == "=" and claim.args[0].is_square for claim in own)
    if goal.kind == "psd":
        return any(
            claim.kind != "symmetric" and not (claim.kind == "=" and claim.args[0].is_square) for claim in own
        )
    if goal.kind == "eigenvalue":
        new = goal.symbols - _given(ledger)
        return any(claim.symbols & new for claim in own) if new else len(own) > 1
    return bool(own)


def written_terms(ledger: Ledger, goals: Sequence[Claim]) -> Iterator[Poly]:
    """Every side and every term of the verified equations, except in the goal's own sides."""
    final = [_terms_of(arg) for goal in goals for arg in goal.args]
    for side, _, support in ledger.sides("="):
        summands = _summands(side)
        if all(premise.kind != "doubt" for premise in support) and _terms_of(side) not in final:
            yield from (form(part) for part in (side, *summands))


def _terms_of(side: Term) -> list[Frozen]:
    return sorted(freeze(form(part)) for part in _summands(side))


def _summands(term: Term) -> list[Term]:
    term = term.bare
    if term.op == "mul" and len(term.args) == 2 and term.args[0] == terms.number(-1):
        return [terms.negative(part) for part in _summands(term.args[1])]
    return [part for arg in term.args for part in _summands(arg)] if term.op == "add" else [term]


def passes(waypoint: Term, written: Sequence[Poly]) -> bool:
    return any(poly in (form(waypoint), combine({}, form(waypoint), -1)) for poly in written)
