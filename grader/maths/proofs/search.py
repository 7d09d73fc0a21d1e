"""Looks for a short derivation of a claim. Nothing here is trusted: the kernel replays each step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.maths import limits
from grader.maths.algebra import terms as t
from grader.maths.algebra.effort import restates
from grader.maths.algebra.statements import Minimum, Relation
from grader.maths.algebra.terms import Term
from grader.maths.errors import TooLarge
from grader.maths.proofs.kernel import Claim, Fact, Kernel, Lemma, Rule, as_stated, symbols_in, terms_of

DEPTH = 4  # what one statement may skip: most rules cost 1, and those that only take a term apart cost 0


@dataclass(frozen=True)
class Move:
    by: Rule
    witnesses: tuple[Any, ...] = ()
    cost: int = 1
    shown: bool = False  # whether it is the work of a proof, once any equation that it rests on is shown


Tactic = Callable[["Search", Claim, int], Iterator[Move]]


@dataclass
class Search:
    """What has been established so far, and what the student has written."""

    kernel: Kernel
    tactics: Sequence[Tactic]
    goals: Sequence[Claim]
    is_shown: Callable[[Search, Term, Term], bool]
    facts: list[Fact] = field(default_factory=list)
    stated: list[Fact] = field(default_factory=list)  # those that the student wrote, and did not just suppose
    assumed: list[Claim] = field(default_factory=list)
    written: list[Term] = field(default_factory=list)
    particular: set[t.Symbol] = field(default_factory=set)  # letters that were only said to exist
    lemmas: list[Lemma] = field(default_factory=list)  # those cited so far
    citing: tuple[Lemma, ...] = ()  # and in this sentence
    refused: list[Claim] = field(
        default_factory=list
    )  # equations that a goal needed, and that were not shown
    work: int = 0
    _found: dict[Claim, Fact] = field(default_factory=dict)
    _failed: dict[Claim, int] = field(default_factory=dict)
    _open: list[Claim] = field(default_factory=list)

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.changed()

    def changed(self) -> None:
        self._failed.clear()
        self._found.clear()

    def claims(self, kind: type[Any] = object) -> list[Any]:
        """The latest first."""
        return list(
            dict.fromkeys(fact.claim for fact in reversed(self.facts) if isinstance(fact.claim, kind))
        )

    def letters(self) -> list[t.Symbol]:
        """The student's own, the latest first."""
        found = [symbol for term in reversed(self.written) for symbol in term.symbols]
        return [symbol for symbol in dict.fromkeys(found) if symbol not in self.kernel.world.symbols]

    def is_general(self, letter: t.Symbol, allowed: Sequence[Claim]) -> bool:
        """Whether the student has said no more of the letter than `allowed`, whether or not they used it."""
        about = (each for each in self.assumed if letter in symbols_in(each))
        return letter not in self.particular and all(
            any(self.kernel.same(each, ok) for ok in allowed) for each in about
        )

    def is_goal(self, claim: Claim) -> bool:
        return any(says(self.kernel, claim, goal) for goal in self.goals)

    def known(self, claim: Claim) -> Iterator[Fact]:
        latest = self.facts[::-1]
        for fact in sorted(latest, key=lambda fact: len(fact.assumptions)):
            if self.kernel.same(fact.claim, claim):
                yield fact

    def prove(self, claim: Claim, depth: int = DEPTH) -> Fact | None:
        if claim in self._found:
            return self._found[claim]
        if self._failed.get(claim, -1) >= depth or claim in self._open:
            return None
        # Equations are true long before they are shown, and are held to that where a goal needs them.
        strict = not is_equation(claim) and self.is_goal(claim)
        self._open.append(claim)
        try:
            fact = next(
                (
                    each
                    for each in self._derivations(claim, depth, strict)
                    if not strict or self.is_earned(each)
                ),
                None,
            )
        finally:
            self._open.pop()
        if fact:
            self._found[claim] = fact
        else:
            self._failed[claim] = depth
        return fact

    def _derivations(self, claim: Claim, depth: int, strict: bool) -> Iterator[Fact]:
        if not is_equation(claim):
            for fact in self.known(claim):
                if again := self.kernel.infer(as_stated, claim, (), [fact]):
                    yield again
        for move in (
            move for tactic in self.tactics for move in tactic(self, claim, depth) if move.cost <= depth
        ):
            if (work := self.work + 1) > limits.PROOF_WORK:
                raise TooLarge("This proof takes too long to check")
            self.work = work
            if found := self.attempt(move, claim, depth, strict=strict):
                yield found

    def attempt(self, move: Move, claim: Claim, depth: int = DEPTH, *, strict: bool = False) -> Fact | None:
        if (needs := move.by(self.kernel, claim, *move.witnesses)) is None:
            return None
        first = needs.premises[0] if needs.premises else None
        if (
            strict
            and move.shown
            and isinstance(first, Relation)
            and is_equation(first)
            and not isinstance(claim, Minimum)
            and not self.is_shown(self, first.left, first.right)
        ):
            self.refused += [first] * bool(self.prove(first, 0))
            return None
        premises = []
        for need in needs.premises:
            exact = next(
                (
                    fact
                    for fact in reversed(self.facts)
                    if (is_equation(need) and fact.claim == need) or fact.claim is need
                ),
                None,
            )
            if not (fact := exact or self.prove(need, depth - move.cost)):
                return None
            premises.append(fact)
        fact = self.kernel.infer(move.by, claim, move.witnesses, premises)
        if fact and strict and move.shown:
            self._earned.add(fact)
        return fact

    _earned: set[Fact] = field(default_factory=set)

    def is_earned(self, fact: Fact) -> bool:
        """Whether it rests on something that the student wrote, other than the hypotheses and the goal."""
        given = [each.claim for each in self.facts if each.by in ("given", "assumed")]
        own = [
            each
            for each in self.stated
            if not any(says(self.kernel, each.claim, idle) for idle in (*given, *self.goals))
        ]
        sides = {
            side
            for each in own
            if is_equation(each.claim) and not restates(*terms_of(each.claim))
            for side in terms_of(each.claim)
        }
        return any(
            step in self._earned
            or (
                step in own
                and (
                    not is_equation(step.claim)
                    or step.by in ("vanishing", "cancellation")
                    or any(isinstance(side, t.Determinant) for side in terms_of(step.claim))
                )
            )
            or (step.by in _BY_FORM and terms_of(step.claim)[0] in sides)
            for step in steps_of(fact)
        )


_BY_FORM = ("square", "quadratic_form", "product", "monotone", "linear")


def steps_of(fact: Fact) -> list[Fact]:
    found = {fact: None}
    for step in (waiting := [fact]):
        new = [each for each in step.premises if each not in found]
        found |= dict.fromkeys(new)
        waiting += new
    return list(found)


def is_equation(claim: Claim) -> bool:
    return isinstance(claim, Relation) and claim.sign == "="


def says(kernel: Kernel, claim: Claim, other: Claim) -> bool:
    """As `same`, but relations must have the same two sides, since every identity has the same gap."""
    if not (isinstance(claim, Relation) and isinstance(other, Relation)):
        return kernel.same(claim, other)
    pairs = [
        ((claim.left, other.left), (claim.right, other.right)),
        ((claim.left, other.right), (claim.right, other.left)),
    ]
    return any(all(restates(*pair) for pair in way) for way in pairs) and kernel.same(claim, other)
